"""What the views that are one picture share: a switch above, a caption below, and work in the background."""

import math
import time
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QButtonGroup, QSizePolicy, QStackedWidget, QToolButton, QWidget

from gui.background import Background, gui_turn
from gui.canvas.canvas import Canvas
from gui.canvas.scene import Scene
from gui.document import NO_ROWS
from gui.inspector.view import InspectorView
from gui.markers import blank_image
from gui.plot import Plot
from gui.theme import LIGHT, Theme
from gui.widgets import column, row
from gui.workbench import Workbench
from model.frame import Frame
from model.plane import plane_for
from model.viewport import Viewport

NO_MODEL = "Add points of two classes to see this."
# In playback a picture takes no more than this share of the time: the canvas comes first.
SHARE_OF_TIME = 0.2
LONGEST_WAIT_SECONDS = 0.4


class Latest(Background):
    """Work that follows the frames. A job gives one result before the newest request takes its place."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # How long the last job took to give its first result.
        self.seconds = self._began = 0.0
        self._key: object = None
        self._has_result = False
        self._waiting: Callable[[], None] | None = None

    def request(
        self,
        key: object,
        work: Callable[[], Iterable[Any]],
        each: Callable[[Any], object],
        refines: bool = False,
    ) -> None:
        """Does nothing if the key is that of the last request. Work that only `refines` gives way at once."""

        def deliver(result: object) -> None:
            if not self._has_result:
                self.seconds = time.perf_counter() - self._began
            self._has_result = True
            each(result)
            self._go_on()

        def begin() -> None:
            self.stream(work, deliver, self._go_on)
            self._has_result, self._began = refines, time.perf_counter()

        if key != self._key:
            self._key, self._waiting = key, begin
            if self._has_result or not self.busy:
                self._go_on()

    def forget(self) -> None:
        self._key = self._waiting = None
        self.seconds = 0.0
        self.cancel()

    def _go_on(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()


class Sketch(QWidget):
    """A picture without axes. It is kept, and drawn again only after `redraw`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.theme = LIGHT
        self.exporting = False
        # How long the last drawing took.
        self.seconds = 0.0
        self._image: QImage | None = None
        self._made_for: object = None

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def draw_over(self, painter: QPainter, area: QRectF) -> None:
        """What moves too often to be kept."""

    def redraw(self) -> None:
        self._image = None
        self.update()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted = self.width(), self.height(), self.devicePixelRatioF()
        if self._image is None or wanted != self._made_for:
            self._image, self._made_for = blank_image(*wanted), wanted
            began = time.perf_counter()
            with gui_turn(), QPainter(self._image) as painter:
                self._draw_on_paper(painter)
            self.seconds = time.perf_counter() - began
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_over(painter, QRectF(self.rect()))

    def export(self, painter: QPainter, target: QRectF) -> None:
        painter.save()
        painter.translate(target.topLeft())
        painter.scale(target.width() / self.width(), target.height() / self.height())
        self.exporting = True
        try:
            painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
            self._draw_on_paper(painter)
            self.draw_over(painter, QRectF(self.rect()))
        finally:
            self.exporting = False
            painter.restore()

    def _draw_on_paper(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(self.theme.paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter, QRectF(self.rect()))


class Caption(Sketch):
    """Always as high, so that the picture holds still whatever it says."""

    LINES = 3
    _text = _hint = ""

    def text(self) -> str:
        return self._text

    def say(self, text: str, hint: str = "") -> None:
        """The hint is about the mouse, and is left out of files."""
        if (text, hint) != (self._text, self._hint):
            self._text, self._hint = text, hint
            self.setAccessibleDescription(text)
            self.redraw()

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self.setFixedHeight(round(self.LINES * QFontMetricsF(theme.font(11)).lineSpacing()) + 6)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        room, flags = area.adjusted(10, 2, -8, 0), Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
        painter.setPen(QColor(self.theme.muted))
        with_hint = self._text if self.exporting else f"{self._text} {self._hint}".strip()
        for text, size in (with_hint, 11), (self._text, 11), (self._text, 9), (self._text, 7.5):
            painter.setFont(self.theme.font(size))
            if painter.boundingRect(room, flags, text).height() <= room.height():
                break
        painter.drawText(room, flags, text)


class Switch(QWidget):
    """Chooses one of a few values for a field of the View. It shows itself only where there is a choice."""

    def __init__(self, bench: Workbench, field: str, titles: dict[str, str]) -> None:
        super().__init__()
        group = QButtonGroup(self)
        self._buttons = {value: QToolButton() for value in titles}
        for value, button in self._buttons.items():
            button.setText(titles[value])
            button.setCheckable(True)
            button.setObjectName(f"{field}-{value}")
            button.setAccessibleName(titles[value])
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, value=value: bench.document.set_view(**{field: value}))
            group.addButton(button)
        self.setLayout(row(None, *self._buttons.values(), None, spacing=2, margins=(0, 3)))

    def offer(self, values: list[str], wanted: str) -> str:
        """Returns the value that is in force: the empty string if none is on offer."""
        chosen = wanted if wanted in values else next(iter(values), "")
        self._buttons[chosen or wanted].setChecked(True)
        self.setVisible(len(values) > 1)
        return chosen


class PictureView(InspectorView):
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(bench, canvas)
        self.frame = bench.frame
        self.caption = Caption(f"{self.name}-caption")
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
