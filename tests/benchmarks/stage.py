"""A real window to time, and the script that people use today."""

import atexit
import gc
import statistics
import tempfile
import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer

from gui.app import application
from gui.background import stop_all_workers
from gui.window import MainWindow
from model.data.generators import generate
from tests.benchmarks.harness import WINDOW_SIZE, fresh_seed, median_ms, once_ms
from tests.gui.user import User, forget_work

TIMEOUT_SECONDS = 300


def blobs(size, classes=3):
    return generate({"generator": "blobs", "size": size, "classes": classes, "seed": fresh_seed()})


class Stage(User):
    def __init__(self):
        self.app = application()
        self._folder = tempfile.TemporaryDirectory()
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, self._folder.name)
        window = MainWindow()
        window.resize(*WINDOW_SIZE)
        window.show()
        super().__init__(window, self)
        self.player = window.player
        self.wait(200)
        # As the app does once it has started.
        gc.freeze()
        atexit.register(self.close)

    def close(self):
        forget_work(self.window)
        self.window.close()
        stop_all_workers()

    def waitUntil(self, condition, timeout=1000 * TIMEOUT_SECONDS):
        """As pytest-qt's, but it returns within a millisecond."""
        loop, deadline = QEventLoop(), time.monotonic() + timeout / 1000
        timer = QTimer(loop, interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: (condition() or time.monotonic() > deadline) and loop.quit())
        timer.start()
        loop.exec()
        timer.stop()
        assert condition(), "timed out"

    def paint(self):
        """To the end of painting, and of the X server's share of it."""
        self.app.processEvents()
        self.app.sync()

    def frame_ms(self, frames=120):
        """The mean, so that a view which is refreshed only now and then is counted. The run is trained."""
        first, last = self.player.extent
        times = []
        for frame in range(frames + 5):
            self.document.move_to(first + 1 + frame % max(last - first - 1, 1))
            # As in playback, but each frame as soon as the last is done.
            self.player.playing, self.player.speed = True, 4.0
            times.append(once_ms(lambda: (self.player.refresh(), self.paint())))
        self.player.pause()
        return statistics.mean(times[5:])

    @contextmanager
    def heartbeat(self):
        """Gives a list, which ends up holding the gaps between the event loop's turns, in milliseconds."""
        beats, gaps = [time.perf_counter()], []
        timer = QTimer(self.window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: beats.append(time.perf_counter()))
        timer.start()
        yield gaps
        timer.stop()
        gaps.extend(1000 * np.diff([*beats, time.perf_counter()]))

    def longest_freeze_ms(self, action):
        """From the action until the picture is final."""
        with self.heartbeat() as gaps:
            action()
            self.settle()
        return max(gaps)


class Script:
    """scikit-learn's DecisionBoundaryDisplay and a scatter, drawn by Agg at 900×700."""

    def __init__(self, dataset, estimator=None):
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from sklearn.linear_model import LogisticRegression

        self.points, self.labels = dataset.points, dataset.labels
        self.estimator = estimator or LogisticRegression(C=np.inf)
        self.canvas = FigureCanvasAgg(Figure(figsize=(9, 7), dpi=100))
        self.axes = self.canvas.figure.subplots()
        self.fit()

    def fit(self):
        self.estimator.fit(self.points, self.labels)

    def draw(self):
        from sklearn.inspection import DecisionBoundaryDisplay

        self.axes.clear()
        DecisionBoundaryDisplay.from_estimator(
            self.estimator, self.points, response_method="predict_proba", ax=self.axes
        )
        self.axes.scatter(*self.points.T, c=self.labels)
        self.canvas.draw()

    def frame_ms(self):
        return median_ms(self.draw, 5)
