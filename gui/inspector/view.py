"""What a tab of the inspector is."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import Canvas
from gui.theme import Theme
from gui.workbench import Workbench
from model.frame import Frame


@dataclass(frozen=True)
class Tab:
    # What View.tab calls it.
    name: str
    title: str
    help: str
    # Imports the view's class.
    load: Callable[[], type["InspectorView"]]
    # Asked only of frames that have a model, and at every one, so it must be quick.
    applies: Callable[[Frame], bool] = lambda frame: True

    def build(self, bench: Workbench, canvas: Canvas) -> "InspectorView":
        return self.load()(self, bench, canvas)


class InspectorView(QWidget):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        """Made when its tab is first opened. `canvas` is there for `on_top`."""
        super().__init__()
        self.name, self.bench, self.document, self.canvas = tab.name, bench, bench.document, canvas
        self.setObjectName(tab.name)

    def show_frame(self, frame: Frame) -> None:
        """Called only while the tab is in sight. `frame.moment` may be None."""
        raise NotImplementedError

    def set_theme(self, theme: Theme) -> None:
        """Called before the first frame, and on each change."""

    def export(self, painter: QPainter, target: QRectF) -> None:
        """Paints the view, finished and without its controls, on an image, an SVG or a PDF.

        The view is as large as the picture should be, but may be out of sight, with no event loop running.
        """
        raise NotImplementedError

    def rest(self) -> None:
        """The tab has gone out of sight: cancel any work."""
