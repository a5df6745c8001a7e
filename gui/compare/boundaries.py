"""Every run's boundary on one canvas, and a key that names them."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from gui.canvas.layer import ABOVE_POINTS, Layer
from gui.canvas.scene import Scene
from gui.compare.run_style import draw_key, key_size, run_pen
from gui.compare.tracing import Tracer
from gui.drawing import draw_lines
from gui.markers import blank_image
from model.comparison.names import RunNames

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

MARGIN = 5
# Enough points to tell which corner is the emptiest.
SAMPLE = 2_000


class _Overlaid(Layer):
    def applies(self, scene: Scene) -> bool:
        return len(scene.frame.moments) > 1 and scene.plane.kind != "line" and any(scene.frame.moments)


class RunBoundaries(_Overlaid):
    # Over the points, or a crowd of them would hide the very part that matters.
    height = ABOVE_POINTS - 2

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._tracers: list[Tracer] = []

    def paint(self, painter: QPainter, scene: Scene) -> None:
        theme, moments, selected = scene.theme, scene.frame.moments, scene.frame.experiment.selected
        self._tracers += [Tracer(self.canvas) for _ in moments[len(self._tracers) :]]
        lines = {
            index: self.canvas.field(scene).boundary
            if index == selected
            else self._tracers[index].boundary(scene, moment.predictor)
            for index, moment in enumerate(moments)
            if moment
        }
        if selected in lines:
            draw_lines(painter, lines[selected], theme.pen(theme.paper, 5))
        # The first run's line is unbroken, so the others go over it.
        for index, boundary in lines.items():
            draw_lines(painter, boundary, run_pen(theme, index, 3 if index == selected else 2))


class RunKey(_Overlaid):
    height = ABOVE_POINTS + 5

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._names = RunNames()
        self._made_for: object = None
        self._corner, self._image = QPointF(), QImage()

    def paint(self, painter: QPainter, scene: Scene) -> None:
        experiment, theme = scene.frame.experiment, scene.theme
        names = self._names.of(experiment.runs)
        wanted = (names, experiment.selected, theme, scene.viewport, scene.ratio, scene.view.overlays)
        if scene.exporting or wanted != self._made_for:
            size = key_size(theme, names, 0.55 * scene.viewport.width)
            self._made_for, self._corner = wanted, self._emptiest_corner(scene, size)
            self._image = blank_image(size.width(), size.height(), scene.ratio)
            with QPainter(self._image) as drawing:
                drawing.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_key(drawing, theme, names, QRectF(QPointF(), size), experiment.selected)
            if scene.exporting:
                draw_key(painter, theme, names, QRectF(self._corner, size), experiment.selected)
                return
        painter.drawImage(self._corner.toPoint(), self._image)

    def key(self, scene: Scene) -> str:
        return "" if scene.view.shading == "none" else f"shaded: run {scene.frame.experiment.selected + 1}"

    def _emptiest_corner(self, scene: Scene, size: QSizeF) -> QPointF:
        pixels = self.canvas.crowd(scene).pixels
        pixels = pixels[:: len(pixels) // SAMPLE + 1]
        right = scene.viewport.width - size.width() - MARGIN
        bottom = scene.viewport.height - size.height() - MARGIN
        corners = [(MARGIN, bottom), (MARGIN, MARGIN), (right, MARGIN)]
        if "bayes" not in scene.view.overlays:
            corners.insert(1, (right, bottom))

        def covered(corner: tuple[float, float]) -> int:
            offsets = pixels - corner
            return int(np.count_nonzero(((offsets > -8) & (offsets < np.add(size.toTuple(), 8))).all(axis=1)))

        return QPointF(*min(corners, key=covered))
