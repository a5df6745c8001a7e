"""What the views that are one picture share: a switch above it, a caption below, and the export."""

import math
import time
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QStackedWidget, QWidget

from gui.canvas.canvas import Canvas
from gui.canvas.scene import Scene
from gui.document import NO_ROWS
from gui.inspector.sketch import Caption, Sketch
from gui.inspector.view import InspectorView, Tab
from gui.pacing import Latest
from gui.plot import Plot
from gui.theme import Theme
from gui.widgets import choice_button, column, row
from gui.workbench import Workbench
from model.frame import Frame
from model.plane import plane_for
from model.viewport import Viewport

NO_MODEL = "Add points of two classes to see this."
# In playback a picture takes no more than this share of the time: the canvas comes first.
SHARE_OF_TIME = 0.2
LONGEST_WAIT_SECONDS = 0.4


class Switch(QWidget):
    """Chooses one of a few values for a field of the View. It shows itself only where there is a choice."""

    def __init__(self, bench: Workbench, field: str, titles: dict[str, str]) -> None:
        super().__init__()
        self._buttons = {
            value: choice_button(
                title, f"{field}-{value}", partial(bench.document.set_view, **{field: value})
            )
            for value, title in titles.items()
        }
        self.setLayout(row(None, *self._buttons.values(), None, spacing=2, margins=(0, 3)))

    def offer(self, values: list[str], wanted: str) -> str:
        """Returns the value that is in force: the empty string if none is on offer."""
        chosen = wanted if wanted in values else next(iter(values), "")
        self._buttons[chosen or wanted].setChecked(True)
        self.setVisible(len(values) > 1)
        return chosen


class PictureView(InspectorView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.frame = bench.frame
        self.caption = Caption(f"{tab.name}-caption")
        self._pictures: list[Plot | Sketch] = []
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._presented = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.refresh)
        self.setProperty("role", "paper")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)

    def arrange(self, *pictures: Plot | Sketch, switch: Switch | None = None) -> None:
        self._pictures = list(pictures)
        for picture in pictures:
            self._stack.addWidget(picture)
            picture.installEventFilter(self)
        layout = column(*([switch] if switch else []), self._stack, self.caption, spacing=0)
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)

    def bring_up(self, picture: Plot | Sketch) -> None:
        self._stack.setCurrentWidget(picture)

    def scene_of(self, frame: Frame) -> Scene:
        """The canvas's plane and range. The canvas itself may be showing another frame, or none."""
        plane, size = plane_for(frame.dataset, frame.view), self.canvas.picture.size()
        left, right, bottom, top = frame.view.bounds or plane.fitted_bounds
        heights = plane.fitted_bounds[2:] if plane.kind == "line" else (bottom, top)
        width, height = size.toTuple() if self.canvas.isVisible() else (100, 100)
        viewport = Viewport.showing((left, right, *heights), width, height, plane.equal_axes)
        return Scene(frame, plane, viewport, self.caption.theme, NO_ROWS)

    def present(self, frame: Frame, at_once: bool) -> None:
        """`at_once` finishes the picture here and now; otherwise slow work goes to the background."""
        raise NotImplementedError

    def show_frame(self, frame: Frame) -> None:
        self.frame, picture, now = frame, self._stack.currentWidget(), time.perf_counter()
        if self.window().testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            # It is there for a file, and `export` does all the work.
            return
        cost = sum(job.seconds for job in self.findChildren(Latest))
        cost += picture.seconds if isinstance(picture, Sketch) else 0
        wait = self._presented + min(cost / SHARE_OF_TIME, LONGEST_WAIT_SECONDS) - now
        if wait > 0 and self.bench.player.playing and frame.moving:
            self._timer.start(math.ceil(1000 * wait))
        else:
            self._presented = now
            self.present(frame, at_once=False)

    def refresh(self) -> None:
        if self.isVisible():
            self.show_frame(self.frame)

    def set_theme(self, theme: Theme) -> None:
        for part in *self._pictures, self.caption:
            part.set_theme(theme)

    def export(self, painter: QPainter, target: QRectF) -> None:
        height = max(self.height() - self.caption.height(), 1)
        parts: list[Plot | Sketch] = [*self._pictures, self.caption]
        sizes = [part.size() for part in parts]
        layouts = [layout for layout in (self.layout(), self._stack.layout()) if layout]

        def fill_the_view() -> None:
            for part in parts:
                _resize(part, self.width(), height if part is not self.caption else part.height())

        try:
            for layout in layouts:
                layout.setEnabled(False)
            fill_the_view()
            self.present(self.frame, at_once=True)
            fill_the_view()
            below = target.adjusted(0, target.height() * height / self.height(), 0, 0)
            self._pictures[self._stack.currentIndex()].export(
                painter, target.adjusted(0, 0, 0, -below.height())
            )
            self.caption.export(painter, below)
        finally:
            for part, size in zip(parts, sizes, strict=True):
                _resize(part, size.width(), size.height())
            for layout in layouts:
                layout.setEnabled(True)
                layout.update()
            self.refresh()

    def rest(self) -> None:
        for job in self.findChildren(Latest):
            job.forget()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # What a picture shows depends on its size.
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._timer.start(0)
        return False


def _resize(part: Plot | Sketch, width: int, height: int) -> None:
    part.resize(width, height)
    if isinstance(part, Plot):
        # A widget that is out of sight is not told.
        QApplication.sendEvent(part.viewport(), QResizeEvent(part.size(), part.size()))
