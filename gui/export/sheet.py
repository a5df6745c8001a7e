"""A view laid out for a file, apart from the window, so that edits made meanwhile do not reach it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication, QGraphicsItem, QMainWindow, QWidget

from gui.background import Background
from gui.canvas.canvas import Canvas
from gui.export.caption import caption_height, draw_caption
from gui.export.fields import FinishedFields
from gui.export.subjects import Drawing, Subject
from gui.inspector.surface.relief import ReliefPicture
from gui.inspector.view import InspectorView
from gui.plot import Plot
from gui.theme import Theme
from gui.workbench import Workbench
from model.caching import cached_property
from model.comparison.names import run_names
from model.experiment import Experiment
from model.frame import Frame
from model.summary import summary

Size = tuple[int, int]

# Less room than this would cut off the legend, so a smaller picture is a reduced one.
LEAST_ROOM = (480, 360)


class Sheet(QMainWindow):
    """Only for the GUI thread, except for the chores that `show_frame` returns."""

    def __init__(
        self, parent: QWidget, subject: Subject, theme: Theme, size: Size, captioned: bool = False
    ) -> None:
        super().__init__(parent)
        self.subject, self.theme, self.pixels = subject, theme, size
        # The window's own view of the subject, whose surface the user may have turned.
        self.original: QWidget | None = None
        width, height = size
        room = min(width / LEAST_ROOM[0], height / LEAST_ROOM[1])
        self.zoom = min(max(math.sqrt(width * height / subject.area), 1), room)
        top = caption_height(theme) if captioned else 0
        self._target = QRectF(0, top, round(width / self.zoom), round(height / self.zoom) - top)
        self._bench = Workbench(self, Experiment.blank())
        self._bench.theme = theme

    @cached_property
    def _drawing(self) -> Drawing:
        """Made for the first frame, which says how many runs there are."""
        drawing = self.subject.make(self._bench)
        assert isinstance(drawing, QWidget)
        drawing.setParent(self)
        drawing.setFixedSize(self._target.size().toSize())
        drawing.set_theme(self.theme)
        if self.original and (turned := self.original.findChild(ReliefPicture)):
            for picture in drawing.findChildren(ReliefPicture):
                picture.look_from(turned._home)
                picture.camera = turned.camera
        # Qt lays out only what is shown.
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setUpdatesEnabled(False)
        self.show()
        return drawing

    def show_frame(self, frame: Frame, vector: bool = False) -> list[Callable[[], object]]:
        """Returns the computing that painting would otherwise do itself. Any thread may do it."""
        self._bench.document.experiment = frame.experiment
        self._bench.player.frame = self._bench.document.on_screen = frame
        self._drawing.show_frame(frame)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._rest()
        for plot in self.findChildren(Plot):
            _ready_for_files(plot)
        chores: list[Callable[[], object]] = []
        for canvas in self.findChildren(Canvas):
            if canvas.isVisible():
                if not isinstance(canvas.fields, FinishedFields):
                    canvas.fields = FinishedFields(canvas, self.zoom, vector)
                chores.append(partial(canvas.fields.prepare, canvas, canvas.current_scene()))
        return chores

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        painter.fillRect(0, 0, *self.pixels, QColor(self.theme.paper))
        painter.scale(self.zoom, self.zoom)
        if self._target.top():
            frame = self._bench.frame
            details, runs = summary(frame), frame.experiment.runs
            if len(runs) > 1:
                details[0] = f"{run_names(runs)[frame.experiment.selected]}: {details[0]}"
            top = QRectF(0, 0, self._target.width(), self._target.top())
            draw_caption(painter, self.theme, top, f"Iteration {frame.iteration:,}", " · ".join(details))
        self._drawing.export(painter, self._target)
        self._rest()

    def overlays_drawn(self) -> set[str]:
        canvases = [canvas for canvas in self.findChildren(Canvas) if canvas.isVisible()]
        return {layer.name for canvas in canvases for layer in canvas.shown_layers(canvas.current_scene())}

    def _rest(self) -> None:
        """A tab starts work for the screen, which its export would only do again."""
        if isinstance(self._drawing, InspectorView):
            self._drawing.rest()

    def release(self) -> None:
        for job in self.findChildren(Background):
            job.cancel()
        self.deleteLater()


def _ready_for_files(plot: Plot) -> None:
    plot.grid.activate()
    axes: tuple[Any, ...] = plot.x_axis, plot.y_axis
    for axis in axes:
        # On screen an axis is one device pixel wide. Here it grows with the rest.
        axis.setPen(plot.theme.pen(plot.theme.rule))
        axis.setTextPen(axis.textPen())
    for item in plot.picture.parentItem().childItems():
        if item not in axes:
            # In an SVG, an item with no clip of its own would be left with that of the item before.
            item.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsToShape)
