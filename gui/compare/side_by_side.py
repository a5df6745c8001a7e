"""One small canvas a run. It needs no window, so exports use it too."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget, QWidget

from gui.canvas.canvas import Canvas
from gui.canvas.legend import Legend, colour_key
from gui.compare.run_style import draw_badge, write_name
from gui.document import NO_ROWS
from gui.theme import LIGHT, Theme
from model.arrays import Ints
from model.comparison.names import RunNames
from model.comparison.runs import alone
from model.experiment import Experiment
from model.frame import Frame
from model.view import Bounds

TITLE_HEIGHT = 21
ROOM_FOR_TICKS = 240


class _Title(QGraphicsWidget):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.index, self.text, self.selected, self.theme = index, "", False, LIGHT
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def write(self, text: str, selected: bool, theme: Theme) -> None:
        if (text, selected, theme) != (self.text, self.selected, self.theme):
            self.text, self.selected, self.theme = text, selected, theme
            self.setMinimumHeight(round(TITLE_HEIGHT * theme.scale))
            self.setMaximumHeight(round(TITLE_HEIGHT * theme.scale))
            self.update()

    def paint(self, painter: QPainter, option: Any, widget: QWidget | None = None) -> None:
        theme, box = self.theme, self.rect().adjusted(0, 0, 0, -2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_badge(painter, theme, self.index, QPointF(7 * theme.scale, box.center().y()))
        write_name(painter, theme, self.text, box.adjusted(18 * theme.scale, 0, 0, 0), self.selected, 12)
        if self.selected:
            painter.fillRect(QRectF(0, box.bottom(), box.width(), 2), theme.run_colour(self.index))


class SmallCanvas(Canvas):
    """A title takes the place of the legend and the axes' names, which all the runs share."""

    def __init__(self, index: int, parent: QWidget) -> None:
        super().__init__(f"canvas-{index + 1}", parent)
        self.title = _Title(index)
        self.grid.removeItem(self.legend)
        self.legend.hide()
        self.grid.addItem(self.title, 0, 1)
        self.grid.setContentsMargins(0, 2, 8, 0)

    def set_axes(self, bounds: Bounds, titles: tuple[str, str] = ("", ""), equal_axes: bool = False) -> None:
        super().set_axes(bounds, ("", ""), equal_axes)

    def place(self, box: QRect) -> None:
        """Where room is short it goes to the picture, and not to two or three ticks."""
        has_ticks = min(box.width(), box.height()) >= ROOM_FOR_TICKS * self.theme.scale
        if has_ticks != self.x_axis.isVisible():
            for axis in self.x_axis, self.y_axis:
                axis.setVisible(has_ticks)
            self.grid.setContentsMargins(
                0 if has_ticks else 6, 2, 8 if has_ticks else 6, 0 if has_ticks else 2
            )
        self.setGeometry(box)


class SideBySide(QWidget):
    # A SmallCanvas, when it is first needed. They are kept from then on.
    canvas_added = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("side-by-side")
        self.theme = LIGHT
        self.frame: Frame | None = None
        self.canvases: list[SmallCanvas] = []
        self._pool: list[SmallCanvas] = []
        self._selection = NO_ROWS
        self._names = RunNames()
        self._legend = Legend()
        self._footer = QRect()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self._use(len(frame.moments))
        for index, name in enumerate(self._names.of(frame.experiment.runs)):
            canvas, own = self.canvases[index], alone(frame, index)
            title = name if own.moment else f"{name}: no model"
            canvas.title.write(title, index == frame.experiment.selected, self.theme)
            canvas.show_frame(own)
        self._arrange()

    def show_selection(self, rows: Ints) -> None:
        self._selection = rows
        for canvas in self._pool:
            canvas.show_selection(rows)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for canvas in self._pool:
            canvas.set_theme(theme)
        if self.frame:
            self.show_frame(self.frame)
        self.update()

    def clear(self) -> None:
        """Lets go of the runs, which may be large."""
        self.frame = None
        self._use(0)

    def export(self, painter: QPainter, target: QRectF) -> None:
        """Paints the grid, laid out for the widget's own size, on an image, an SVG or a PDF."""
        self._arrange()
        painter.save()
        painter.fillRect(target, QColor(self.theme.paper))
        painter.translate(target.topLeft())
        painter.scale(target.width() / self.width(), target.height() / self.height())
        for canvas in self.canvases:
            canvas.export(painter, QRectF(canvas.geometry()))
        self._paint_legend(painter)
        painter.restore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(self.theme.paper))
            if event.rect().intersects(self._footer):
                self._paint_legend(painter)

    def _use(self, count: int) -> None:
        while len(self._pool) < count:
            canvas = SmallCanvas(len(self._pool), self)
            canvas.set_theme(self.theme)
            canvas.show_selection(self._selection)
            self._pool.append(canvas)
            self.canvas_added.emit(canvas)
        for canvas in self.canvases[count:]:
            canvas.hide()
            canvas.show_frame(Frame(Experiment.blank(), (None,)))
        for canvas in self._pool[len(self.canvases) : count]:
            canvas.show()
        self.canvases = self._pool[:count]

    def _arrange(self) -> None:
        if not self.canvases:
            return
        self._write_legend()
        height = self.height() - round(self._legend.minimumHeight())
        self._footer = QRect(12, height, self.width() - 24, self.height() - height)
        count = len(self.canvases)
        columns = max(range(1, count + 1), key=lambda n: min(self.width() / n, height / math.ceil(count / n)))
        wide, high = self.width() // columns, height // math.ceil(count / columns)
        for index, canvas in enumerate(self.canvases):
            canvas.place(QRect(index % columns * wide, index // columns * high, wide, high))

    def _write_legend(self) -> None:
        scenes = [canvas.current_scene() for canvas in self.canvases]
        scene = next((scene for scene in scenes if scene.moment), scenes[0])
        across, up = scene.plane.titles
        shown = zip(self.canvases, scenes, strict=True)
        keys = (layer.key(own) for canvas, own in shown for layer in canvas.shown_layers(own))
        notes = (f"across: {across[:30]}", f"up: {up[:30]}", *dict.fromkeys(key for key in keys if key))
        if len({colour_key(scene) for scene in scenes if scene.moment}) > 1:
            # Depth of colour means different things, and no one key would be true.
            scene = replace(scene, frame=replace(scene.frame, moments=(None,)))
        self._legend.show_scene(
            replace(scene, viewport=replace(scene.viewport, width=self.width() - 24)), notes
        )
        if self.frame and not self.frame.moving:
            self.update(self._footer)

    def _paint_legend(self, painter: QPainter) -> None:
        self._legend.resize(self._footer.size().toSizeF())
        painter.translate(self._footer.topLeft())
        self._legend.paint(painter, None)
