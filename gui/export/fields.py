"""What is costly in an exported canvas, worked out before painting and off the GUI thread."""

import math
from dataclasses import replace

from PySide6.QtGui import QPainter

from gui.canvas.canvas import Canvas
from gui.canvas.fields import FieldSource
from gui.canvas.layers.heatmap import Boundary, Contours, Heatmap
from gui.canvas.layers.marks import Marks
from gui.canvas.layers.points import Points
from gui.canvas.scene import Scene
from gui.markers import blank_image
from model.field import Field
from model.interruption import checkpoint
from model.predictor import Predictor

# Samples × classes. A larger picture stretches the shading; its boundary is a line, and stays sharp.
MOST_SCORES = 6_000_000
# As the canvas has it for the images in an SVG or a PDF.
VECTOR_RATIO = 1.5


class FinishedFields(FieldSource):
    def __init__(self, canvas: Canvas, zoom: float, vector: bool) -> None:
        super().__init__(canvas, lambda: None, lambda field, scene: None)
        self._ratio, self._vector = VECTOR_RATIO if vector else zoom, vector
        self._finished: Field | None = None

    def field(self, scene: Scene, predictor: Predictor) -> Field:
        field, wanted = self._finished, (predictor, scene.plane, scene.viewport)
        if field is None or (field.predictor, field.plane, field.viewport) != wanted:
            scores = scene.viewport.width * scene.viewport.height * len(predictor.classes)
            cell = min(max(1 / self._ratio, math.sqrt(scores / MOST_SCORES)), 1)
            field = self._finished = Field(*wanted, cell)
        return field

    def prepare(self, canvas: Canvas, scene: Scene) -> None:
        """The costly layers keep their pictures, so a rehearsal leaves them ready. It touches no widget."""
        scene = replace(scene, ratio=self._ratio, exporting=True, vector=self._vector)
        scrap = blank_image(1, 1, 1)
        with QPainter(scrap) as painter:
            for layer in canvas.shown_layers(scene):
                checkpoint()
                if isinstance(layer, Heatmap | Boundary | Contours | Points | Marks):
                    layer.paint(painter, scene)
