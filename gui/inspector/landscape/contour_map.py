"""The landscape as a map: shaded bands, labelled levels and the runs' paths."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter

from gui.drawing import draw_lines, draw_notice, draw_tag
from gui.inspector.landscape.colours import ground_colours
from gui.inspector.strokes import draw_path, fill_outlines
from gui.markers import blank_image
from gui.plot import Plot
from gui.theme import faded
from model.arrays import Floats
from model.landscape.picture import Landscape
from model.viewport import Viewport
from model.wording import number, to_resolution


class ContourMap(Plot):
    def __init__(self, on_click: Callable[[Floats], None]) -> None:
        super().__init__("landscape-map")
        self.landscape: Landscape | None = None
        self.notice = ""
        # Of the runs, where there are several.
        self.names: list[str] = []
        self._on_click = on_click
        self._pointer: Floats | None = None
        self._ground, self._made_for = QImage(), object()
        self.setMouseTracking(True)

    @property
    def picture_viewport(self) -> Viewport:
        """On equal axes, as much of the chart as fills the picture."""
        whole = super().picture_viewport
        if not self._equal_axes:
            return whole
        left, right, bottom, top = self._bounds
        factor = max((whole.right - whole.left) / (right - left), (whole.top - whole.bottom) / (top - bottom))
        middle = np.array([whole.width, whole.height]) / 2
        return Viewport(*whole.zoomed(factor, middle), whole.width, whole.height)

    def show_landscape(self, landscape: Landscape | None, notice: str) -> None:
        self.landscape, self.notice = landscape, notice
        for axis in self.x_axis, self.y_axis:
            axis.setOpacity(1 if landscape else 0)
        if landscape:
            self.set_axes(landscape.survey.chart.bounds, landscape.titles, landscape.survey.chart.equal_axes)
        self.picture.update()

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        landscape, theme = self.landscape, self.theme
        area = QRectF(0, 0, viewport.width, viewport.height)
        if landscape is None:
            draw_notice(painter, theme, self.notice, area)
            return
        if self.exporting:
            self._paint_ground(painter, viewport, landscape)
        else:
            wanted = landscape.terrain, landscape.survey, viewport, theme, self.devicePixelRatioF()
            if wanted != self._made_for:
                self._ground, self._made_for = blank_image(area.width(), area.height(), wanted[-1]), wanted
                with QPainter(self._ground) as on_image:
                    on_image.setRenderHint(QPainter.RenderHint.Antialiasing)
                    self._paint_ground(on_image, viewport, landscape)
            painter.drawImage(0, 0, self._ground)
        for index, places in landscape.paths():
            draw_path(painter, theme, viewport.pixels(places), theme.run_colour(index), area)
        # In the window, the table of results names the runs.
        if len(landscape.moments) > 1 and self.exporting:
            corner = QPointF(4, 4)
            for index in (n for n in landscape.moments if n < len(self.names)):
                name, colour = f"● {self.names[index]}", theme.run_colour(index)
                corner = draw_tag(painter, theme, name, corner, colour, (0, 0), 10).bottomLeft()
        if self._pointer is not None and not self.exporting:
            place = viewport.coordinates(self._pointer)
            x, y = (to_resolution(*pair) for pair in zip(place.tolist(), viewport.pixel_size, strict=True))
            text = f"loss about {number(float(landscape.terrain.loss_at(place)), 3)} at ({x}, {y})"
            draw_tag(painter, theme, text, area.bottomRight() - QPointF(4, 4), anchor=(1, 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = self._pixel_under(event)
        shape = Qt.CursorShape.ArrowCursor if self._pointer is None else Qt.CursorShape.CrossCursor
        self.viewport().setCursor(shape)
        self.picture.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.picture.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pixel = self._pixel_under(event)
        if pixel is not None and event.button() == Qt.MouseButton.LeftButton:
            self._on_click(self.picture_viewport.coordinates(pixel))

    def _pixel_under(self, event: QMouseEvent) -> Floats | None:
        inside = self.landscape and self.picture.geometry().contains(event.position())
        return self.to_picture(event.position()) if inside else None

    def _paint_ground(self, painter: QPainter, viewport: Viewport, landscape: Landscape) -> None:
        terrain, theme = landscape.terrain, self.theme
        left, right, bottom, top = terrain.chart.bounds
        first, last = viewport.pixels(np.array([[left, top], [right, bottom]]))
        floor, *colours = ground_colours(theme, len(terrain.levels) + 1)
        painter.fillRect(QRectF(0, 0, viewport.width, viewport.height), floor)
        for outlines, colour in zip(terrain.bands, colours, strict=True):
            fill_outlines(painter, first + outlines * (last - first), colour)
        contours = [first + lines * (last - first) for lines in terrain.contours]
        for lines in contours:
            draw_lines(painter, lines, theme.pen(faded(theme.ink, 0.22), 0.8))
        self._label_levels(painter, viewport, landscape, contours)
        if landscape.survey.lowest is not None:
            cross = np.array([[-1, -1], [1, 1], [np.nan, np.nan], [-1, 1], [1, -1]]) * 4 * theme.scale
            draw_lines(painter, viewport.pixels(landscape.survey.lowest) + cross, theme.pen(theme.muted, 1.5))

    def _label_levels(
        self, painter: QPainter, viewport: Viewport, landscape: Landscape, contours: list[Floats]
    ) -> None:
        """Each as near to the one before as it can be, clear of the paths and the edges."""
        size, scale = np.array([viewport.width, viewport.height]), self.theme.scale
        paths = [viewport.pixels(trail.places) for trail in landscape.survey.trails.values()]
        taken = np.vstack([path[:: len(path) // 150 + 1] for path in paths])
        if len(paths) > 1 and self.exporting:
            # The corner where the runs are named.
            taken = np.vstack(
                [
                    taken,
                    *(np.array([[20, y], [60, y], [100, y]]) * scale for y in range(8, 14 * len(paths), 14)),
                ]
            )
        before = size * [0.6, 0.9]
        for level, lines in zip(landscape.terrain.levels, contours, strict=True):
            spots = lines[(np.abs(lines - size / 2) < size / 2 - [22 * scale, 12 * scale]).all(axis=1)][::3]
            with np.errstate(all="ignore"):
                spots = spots[~(np.abs(spots[:, None] - taken) < [34 * scale, 18 * scale]).all(2).any(1)]
            if len(spots):
                before = spots[np.square(spots - before).sum(axis=1).argmin()]
                taken = np.vstack([taken, before])
                draw_tag(
                    painter, self.theme, f"{level:.8g}", QPointF(*before), QColor(self.theme.muted), size=10
                )
