"""Every run's boundary on one canvas, and a key that names them."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from gui.canvas.layer import ABOVE_POINTS, POINTS, Layer
from gui.canvas.scene import Scene
from gui.compare.run_style import draw_key, key_size, run_pen
from gui.compare.tracing import Tracer
from gui.drawing import draw_lines
from model.comparison.names import run_names

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

MARGIN = 5
CROWD = 500
# Enough points to tell which corner is the emptiest.
SAMPLE = 2_000


def _has_several(scene: Scene) -> bool:
    return len(scene.frame.moments) > 1 and any(scene.frame.moments)


class RunBoundaries(Layer):
    """Under the points, for those that a boundary bends around must be seen."""

    height = POINTS - 2
    for_crowds = False

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._tracers: list[Tracer] = []

    def applies(self, scene: Scene) -> bool:
        is_crowd = len(scene.dataset) > CROWD
        return _has_several(scene) and scene.plane.kind != "line" and is_crowd == self.for_crowds

    def key(self, scene: Scene) -> str:
        return "" if scene.view.shading == "none" else f"shaded: run {scene.frame.experiment.selected + 1}"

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


class RunBoundariesOverCrowd(RunBoundaries):
    """Over the points, where so many would hide the very part that matters."""

    height = ABOVE_POINTS - 2
    for_crowds = True


class RunKey(Layer):
    """For exports. In the window the table of results is the key, and covers no points."""

    height = ABOVE_POINTS + 5

    def applies(self, scene: Scene) -> bool:
        return scene.exporting and _has_several(scene)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        experiment, theme = scene.frame.experiment, scene.theme
        names = run_names(experiment.runs)
        size = key_size(theme, names, 0.55 * scene.viewport.width)
        draw_key(painter, theme, names, QRectF(self._emptiest_corner(scene, size), size), experiment.selected)

    def _emptiest_corner(self, scene: Scene, size: QSizeF) -> QPointF:
        pixels = self.canvas.crowd(scene).pixels
        pixels = pixels[:: len(pixels) // SAMPLE + 1]
        right = scene.viewport.width - size.width() - MARGIN
        bottom = scene.viewport.height - size.height() - MARGIN
        if scene.plane.kind == "line":
            return QPointF(MARGIN, bottom / 2)  # Between the two rows of points.
        corners = [(MARGIN, bottom), (MARGIN, MARGIN), (right, MARGIN)]
        if "bayes" not in scene.view.overlays:
            corners.insert(1, (right, bottom))

        def covered(corner: tuple[float, float]) -> int:
            offsets = pixels - corner
            return int(np.count_nonzero(((offsets > -8) & (offsets < np.add(size.toTuple(), 8))).all(axis=1)))

        return QPointF(*min(corners, key=covered))
