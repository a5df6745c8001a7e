"""The heatmap of an exported canvas, worked out before painting and off the GUI thread."""

import math

from gui.canvas.canvas import Canvas
from gui.canvas.fields import FieldSource
from gui.canvas.scene import Scene
from model.field import Field
from model.predictor import Predictor

# Samples × classes. A larger picture stretches the shading; its boundary is a line, and stays sharp.
MOST_SCORES = 6_000_000


class FinishedFields(FieldSource):
    def __init__(self, canvas: Canvas, samples_per_pixel: float) -> None:
        super().__init__(canvas, lambda: None, lambda field, scene: None)
        self._cell = 1 / samples_per_pixel
        self._finished: Field | None = None

    def field(self, scene: Scene, predictor: Predictor) -> Field:
        field, wanted = self._finished, (predictor, scene.plane, scene.viewport)
        if field is None or (field.predictor, field.plane, field.viewport) != wanted:
            scores = scene.viewport.width * scene.viewport.height * len(predictor.classes)
            cell = min(max(self._cell, math.sqrt(scores / MOST_SCORES)), 1)
            field = self._finished = Field(*wanted, cell)
        return field

    def prepare(self, canvas: Canvas, scene: Scene) -> None:
        """Touches no widget."""
        canvas.crowd(scene)
        if scene.predictor and scene.plane.kind != "line":
            field = self.field(scene, scene.predictor)
            _ = field.boundary, field.shades(scene.view.shading, scene.focus_row)
        if scene.predictor and "mistakes" in scene.view.overlays:
            _ = scene.predictor.mistakes
