"""A surface in a box, drawn with flat facets from far to near, and turned with the mouse."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QShowEvent

from gui.drawing import draw_lines, draw_notice
from gui.inspector.sketch import Sketch
from gui.inspector.strokes import draw_path, draw_points, draw_text
from gui.inspector.surface.facets import coarser, draw_facets
from gui.markers import blank_image
from gui.pacing import Latest
from gui.theme import faded, mixed
from model.arrays import Floats, Ints, Mask
from model.data.dataset import Dataset
from model.relief import TALL, Camera, draped, heights_at
from model.ticks import multiples, round_gap
from model.view import Bounds
from model.wording import to_resolution

DEGREES_PER_PIXEL = 0.5
# Facets along a side that can be painted at every move of the mouse.
QUICK_CELLS = 24
CORNERS = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass(frozen=True, eq=False)
class Relief:
    """Everything on it is placed by its spot in the unit square of `model.relief`."""

    # From 0 to 1.
    heights: Floats
    # Red, green and blue for each cell.
    colours: Floats
    bounds: Bounds
    # What heights 0 and 1 stand for.
    levels: tuple[float, float]
    # Across, along and up. An axis without a title has no ticks.
    titles: tuple[str, str, str]
    # Each with its own heights, or None to lie on the facets.
    lines: list[tuple[Floats, Floats | None, QPen]]
    points: tuple[Dataset, Ints, Floats] | None = None


class ReliefPicture(Sketch):
    def __init__(self) -> None:
        super().__init__("surface-picture")
        self.relief: Relief | None = None
        self.notice = ""
        self.paths: list[tuple[Floats, QColor]] = []
        self.camera = self._home = Camera(0, 90)
        self._job = Latest(self)
        self._fine: tuple[object, QImage] | None = None
        self._grip: QPointF | None = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def show_relief(self, relief: Relief | None, notice: str = "") -> None:
        if (relief, notice) != (self.relief, self.notice):
            self.relief, self.notice = relief, notice
            self.redraw()

    def look_from(self, home: Camera) -> None:
        """A double click comes back here."""
        if home != self._home:
            self.camera = self._home = home
            self.redraw()

    def show_paths(self, paths: list[tuple[Floats, QColor]]) -> None:
        self.paths = paths
        self.update()

    def pixels(self, spots: Floats, heights: Floats | float) -> Floats:
        return self._placing()(self.camera.see(spots, heights)[..., :2])

    def showEvent(self, event: QShowEvent) -> None:
        # Work on the facets may have been cancelled while it was out of sight.
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip = event.position()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            moved, self._grip = (event.position() - self._grip) * DEGREES_PER_PIXEL, event.position()
            self.camera = self.camera.moved(moved.x(), moved.y())
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.redraw()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.camera = self._home
        self.redraw()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        relief, theme = self.relief, self.theme
        if relief is None:
            draw_notice(painter, theme, self.notice, area)
            return
        self._draw_box(painter, relief)
        self._draw_facets(painter, relief)
        for spots, heights, pen in relief.lines:
            pixels, seen = self._on_surface(relief, spots)
            pixels = pixels if heights is None else self.pixels(spots, heights)
            draw_lines(painter, np.where(seen[:, None], pixels, np.nan), pen)
        if relief.points:
            dataset, rows, spots = relief.points
            pixels, seen = self._on_surface(relief, spots)
            # Those behind the surface show through it faintly.
            for chosen, opacity in (~seen, 0.25), (seen, 1):
                painter.setOpacity(opacity)
                placed = np.where(chosen[:, None], pixels, np.nan)
                draw_points(painter, theme, dataset, rows, placed, area, self.exporting)
            painter.setOpacity(1)

    def draw_over(self, painter: QPainter, area: QRectF) -> None:
        if self.relief is None:
            return
        for spots, colour in self.paths:
            # A path that runs away is followed as far as the edge.
            gone = np.flatnonzero(~(np.abs(spots - 0.5) <= 0.5).all(axis=1))
            way = draped(spots[: gone[0] + 1] if len(gone) else spots)
            pixels = self.pixels(way, heights_at(self.relief.heights, way))
            draw_path(painter, self.theme, pixels, colour, area, beads=False)

    def _placing(self) -> Callable[[Floats], Floats]:
        """The size does not depend on the turn, so the box keeps it while it is turned."""
        tilt, margin = np.radians(self.camera.tilt), self.theme.scale * np.array([40, 64])
        size = np.array([self.width(), self.height()])
        unit = ((size - margin) / [2**0.5, 2**0.5 * np.sin(tilt) + TALL * np.cos(tilt)]).min()
        middle = size / 2 + self.theme.scale * np.array([8, -6])
        return lambda seen: middle + seen * max(unit, 1)

    def _on_surface(self, relief: Relief, spots: Floats) -> tuple[Floats, Mask]:
        heights = heights_at(relief.heights, spots)
        return self.pixels(spots, heights), self.camera.sees(relief.heights, spots, heights)

    def _draw_facets(self, painter: QPainter, relief: Relief) -> None:
        """Many facets take too long for this thread, so a few stand in until they are ready."""
        camera, placed, step = self.camera, self._placing(), (len(relief.heights) - 1) // QUICK_CELLS
        width, height, ratio = self.width(), self.height(), self.devicePixelRatioF()
        wanted = relief, camera, width, height, ratio

        def work() -> list[QImage]:
            # At twice the size, which smooths the edges.
            image = blank_image(width, height, 2 * ratio)
            with QPainter(image) as on_image:
                draw_facets(on_image, camera, placed, relief.heights, relief.colours)
            return [image]

        def keep(image: QImage) -> None:
            self._fine = wanted, image
            self.redraw()

        if self.exporting or step <= 1:
            draw_facets(painter, camera, placed, relief.heights, relief.colours, self.exporting)
        elif self._fine and self._fine[0] == wanted:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(0, 0, self._fine[1])
        else:
            draw_facets(painter, camera, placed, *coarser(relief.heights, relief.colours, step))
            if self._grip is None:
                self._job.request(wanted, work, keep)
        along = np.linspace(0, 1, len(relief.heights))[:, None]
        rim = np.vstack([a + along * (b - a) for a, b in zip(CORNERS, np.roll(CORNERS, -1, 0), strict=True)])
        pixels, seen = self._on_surface(relief, rim)
        draw_lines(painter, np.where(seen[:, None], pixels, np.nan), self.theme.pen(self.theme.muted, 1))

    def _draw_box(self, painter: QPainter, relief: Relief) -> None:
        """The floor and the two far walls, ruled at the ticks."""
        theme, (left, right, bottom, top) = self.theme, relief.bounds
        rule = theme.pen(faded(theme.muted, 0.28), 0.8)
        seen = self.camera.see(CORNERS, 0)
        far = int(self.camera.see(CORNERS, 0)[:, 1 if self.camera.tilt > 45 else 2].argmin())
        walls, near = CORNERS[np.arange(far - 1, far + 2) % 4], CORNERS[(far + 2) % 4]
        painter.setPen(rule)
        painter.setBrush(mixed(QColor(theme.paper), QColor(theme.panel), 0.9))
        painter.drawPolygon([QPointF(*corner) for corner in self.pixels(CORNERS, 0)])
        post = CORNERS[seen[:, 0].argmin()]
        for corner in walls:
            draw_lines(painter, self.pixels(np.stack([corner, corner]), np.array([0.0, 1])), rule)
        if self.camera.tilt < 70:
            for height, text in _ticks(*relief.levels):
                draw_lines(painter, self.pixels(walls, height), rule)
                draw_text(painter, theme, text, QPointF(*self.pixels(post, height) - [5, 0]), anchor=(1, 0.5))
        draw_text(painter, theme, relief.titles[2], QPointF(10, 2), self.width() - 20, (0, 0), 12, theme.ink)
        for axis, ends in enumerate([(left, right), (top, bottom)]):
            if relief.titles[axis]:
                self._draw_edge(painter, rule, axis, float(near[1 - axis]), ends, relief.titles[axis])

    def _draw_edge(
        self, painter: QPainter, rule: QPen, axis: int, side: float, ends: tuple[float, float], title: str
    ) -> None:
        def at(along: float, across: float) -> Floats:
            return self.pixels(np.array([along, across] if axis == 0 else [across, along]), 0)

        theme, run = self.theme, at(1, side) - at(0, side)
        if (length := float(np.hypot(*run))) < 60 * theme.scale:
            return
        run *= np.sign(run[0] or 1) / length
        outwards = np.array([-run[1], run[0]])
        outwards *= (-1 if outwards @ (at(0.5, side) - at(0.5, 0.5)) < -1e-6 else 1) * theme.scale
        for along, text in _ticks(*ends):
            draw_lines(painter, np.stack([at(along, 0), at(along, 1)]), rule)
            if 0.04 < along < 0.96:
                anchor = 0.5 - 0.5 * outwards / np.abs(outwards).max()
                draw_text(
                    painter, theme, text, QPointF(*at(along, side) + 3 * outwards), anchor=tuple(anchor)
                )
        painter.save()
        painter.translate(*at(0.5, side) + 31 * outwards)
        painter.rotate(np.degrees(np.arctan2(run[1], run[0])))
        draw_text(painter, theme, title, QPointF(), length, size=11)
        painter.restore()


def _ticks(first: float, last: float) -> list[tuple[float, str]]:
    """A few round numbers in a range: how far along each is, and its text."""
    low, high = sorted((first, last))
    if not high > low:
        return []
    gap = round_gap((high - low) / 4.5)
    return [
        ((value - first) / (last - first), to_resolution(value, gap)) for value in multiples(gap, low, high)
    ]
