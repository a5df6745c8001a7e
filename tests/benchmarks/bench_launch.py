"""From starting the process to the first boundary on screen."""

import os
import statistics
import subprocess
import sys
import tempfile

from tests.benchmarks.harness import WINDOW_SIZE, Row, once_ms

EMPTY_WINDOW = f"""
import os
from PySide6.QtCore import QTimer
import pyqtgraph as pg

class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: os._exit(0))

app = pg.mkQApp()
plot = Plot()
plot.resize(*{WINDOW_SIZE})
plot.show()
app.exec()
"""
OURS = """
import os
import main
main.use_one_blas_thread()
main.gc.disable()
from PySide6.QtCore import QTimer
from gui.canvas.layers.heatmap import Boundary

def paint(self, painter, scene, paint=Boundary.paint):
    paint(self, painter, scene)
    if len(self.canvas.field(scene).boundary):
        QTimer.singleShot(0, lambda: os._exit(0))

Boundary.paint = paint
main.main([])
"""


def rows():
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)

        def launch_ms(code):
            return once_ms(
                lambda: subprocess.run([sys.executable, "-c", code], env=environment, check=True, timeout=60)
            )

        # In turns, and without the first, which caches the bytecode.
        pairs = [(launch_ms(OURS), launch_ms(EMPTY_WINDOW)) for _ in range(8)][1:]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    yield Row("Launch to first boundary", ours, "an empty pyqtgraph window", theirs, 1 / 1.5)
