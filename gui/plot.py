"""Two axes around a picture that a subclass paints in pixels. The canvas and every chart stand on this."""

import sys
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsGridLayout, QGraphicsItem, QGraphicsWidget, QWidget

from gui.theme import LIGHT, Theme
from gui.widgets import as_html
from model.arrays import Floats
from model.ticks import multiples, round_gap
from model.view import Bounds
from model.viewport import Viewport
from model.wording import to_resolution

CACHED, NOT_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache


class Axis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, maxTextLevel=0, tickTextOffset=3, hideOverlappingLabels=False)
        self.letter = 11
        self.as_percent = False
        self.whole_numbers = False
        self._shows_ticks = True

    def set_logarithmic(self, wanted: Any) -> None:
        if self.logMode != wanted:
            self.setLogMode(wanted)

    def show_ticks(self, wanted: bool) -> None:
        if self._shows_ticks != wanted:
            self._shows_ticks = wanted
            self.setStyle(showValues=wanted)

    def tickSpacing(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, float]]:
        span = abs(maxVal - minVal)
        if not span > 0:
            return []
        digits = max(len(to_resolution(end, span / 5)) for end in (minVal, maxVal))
        letter = self.letter
        room = letter * (2.2 if self.orientation == "left" else 2 + 0.7 * digits)
        least = max(span / max(min(size / room, 10), 1), 1 if self.whole_numbers or self.logMode else 0)
        return [(round_gap(least), 0)]

    def tickValues(self, minVal: float, maxVal: float, size: float) -> list[tuple[float, list[float]]]:
        low, high = sorted((minVal, maxVal))
        return [(gap, multiples(gap, low, high)) for gap, _ in self.tickSpacing(low, high, size)]

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [
                f"{10**value:g}" if abs(value) < 4 else f"1e{value:.0f}".replace("-", "−") for value in values
            ]
        if self.as_percent:
            return [to_resolution(100 * value, 100 * spacing) + "%" for value in values]
        return [to_resolution(value, spacing) for value in values]


class _Picture(QGraphicsWidget):
    def __init__(self, plot: "Plot") -> None:
        super().__init__()
        self._plot = plot
        self.setMinimumSize(10, 10)

    def paint(self, painter: QPainter, option: Any, widget: QWidget | None = None) -> None:
        painter.save()
        try:
            painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._plot.paint_picture(painter, self._plot.picture_viewport)
        except Exception:
            # An exception that gets into Qt's painting is a crash with no message.
            sys.excepthook(*sys.exc_info())
        finally:
            painter.restore()


class Plot(pg.GraphicsView):
    def __init__(self, name: str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.theme = LIGHT
        # True while `export` paints: cached pixels will not do, and nothing can be put off until later.
        self.exporting = False
        self._bounds: Bounds = (0, 1, 0, 1)
        self._equal_axes = False
        self._titles = ("", "")
        self.whole = cast(QGraphicsWidget, self.centralWidget)
        self.picture = _Picture(self)
        self.x_axis, self.y_axis = Axis("bottom"), Axis("left")
        self.grid = QGraphicsGridLayout()
        self.grid.setSpacing(0)
        self.grid.setContentsMargins(4, 8, 14, 2)
        self.grid.addItem(self.y_axis, 1, 0)
        self.grid.addItem(self.picture, 1, 1)
        self.grid.addItem(self.x_axis, 2, 1)
        self.grid.setRowStretchFactor(1, 100)
        self.grid.setColumnStretchFactor(1, 100)
        self.whole.setLayout(self.grid)
        self.picture.geometryChanged.connect(self._fit_axes)
        self._cache_decorations(True)
        self._dress()

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        """(0, 0) is the top left corner between the axes."""
        raise NotImplementedError

    @property
    def picture_viewport(self) -> Viewport:
        size = self.picture.size()
        return Viewport.showing(self._bounds, size.width(), size.height(), self._equal_axes)

    def to_picture(self, position: QPointF) -> Floats:
        """From a mouse event's position to the picture's pixels."""
        return np.array((position - self.picture.scenePos()).toTuple())

    def from_picture(self, pixel: Floats) -> QPointF:
        return self.picture.scenePos() + QPointF(*pixel)

    def set_theme(self, theme: Theme) -> None:
        if theme != self.theme:
            self.theme = theme
            self._dress()

    def _dress(self) -> None:
        theme = self.theme
        self.setBackground(theme.paper)
        for axis in self.x_axis, self.y_axis:
            axis.setPen(pg.mkPen(theme.rule))
            axis.setTextPen(pg.mkPen(theme.muted))
            axis.setTickFont(theme.font(11))
            axis.letter = theme.font(11).pixelSize()
        self._dress_titles()
        self.picture.update()

    def set_axes(self, bounds: Bounds, titles: tuple[str, str] = ("", ""), equal_axes: bool = False) -> None:
        """Costs nothing when nothing changes. The titles are plain text."""
        if titles != self._titles:
            self._titles = titles
            self._dress_titles()
        if (bounds, equal_axes) != (self._bounds, self._equal_axes):
            self._bounds, self._equal_axes = bounds, equal_axes
            self._make_room()
            self.picture.update()

    def export(self, painter: QPainter, target: QRectF) -> None:
        """Paints the whole plot on an image, an SVG or a PDF."""
        self.exporting = True
        self._cache_decorations(False)
        try:
            # A widget out of sight hears nothing of its new size.
            self.whole.setGeometry(QRectF(self.rect()))
            self.grid.activate()
            painter.fillRect(target, QColor(self.theme.paper))
            self.scene().render(painter, target, QRectF(QRect(0, 0, self.width(), self.height())))
        finally:
            self.exporting = False
            self._cache_decorations(True)

    def _cache_decorations(self, cached: bool) -> None:
        for item in self.scene().items():
            if item not in (self.picture, self.whole):
                item.setCacheMode(CACHED if cached else NOT_CACHED)

    def _dress_titles(self) -> None:
        for axis, title in zip((self.x_axis, self.y_axis), self._titles, strict=True):
            style: dict[str, Any] = {
                "color": self.theme.muted,
                "font-size": f"{self.theme.font(12).pixelSize()}px",
            }
            axis.setLabel(as_html(title[:60]) if title else None, **style)
        self.x_axis.setHeight(round((38 if self._titles[0] else 20) * self.theme.scale))
        self._make_room()
        for axis in self.x_axis, self.y_axis:
            # Only this centres a title.
            axis.resizeEvent()
            if axis.label.cacheMode() == CACHED:
                # Qt keeps stale pixels of a title that is longer than the plot.
                axis.label.setCacheMode(NOT_CACHED)
                axis.label.setCacheMode(CACHED)

    def _make_room(self) -> None:
        """The width goes by the bounds and not by the ticks, so that the picture holds still."""
        _, _, bottom, top = self._bounds
        digits = max(len(to_resolution(end, (top - bottom) / 10)) for end in (bottom, top))
        letters = 5 if self.y_axis.logMode else max(digits, 4)
        text = QFontMetricsF(self.theme.font(11)).horizontalAdvance("0" * letters)
        self.y_axis.setWidth(round(text + 12 + (18 * self.theme.scale if self._titles[1] else 0)))
        self.grid.activate()
        self._fit_axes()

    def _fit_axes(self) -> None:
        left, right, bottom, top = self.picture_viewport.bounds
        for axis, ends in (self.x_axis, [left, right]), (self.y_axis, [bottom, top]):
            if list(axis.range) != ends:
                axis.setRange(*ends)
