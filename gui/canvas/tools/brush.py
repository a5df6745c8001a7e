"""The round tools: the brush and the eraser."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.canvas.scene import Scene
from gui.canvas.tools.strokes import Erasing, Painting, Spraying, Stroke
from gui.canvas.tools.tool import Tool
from gui.document import Document
from gui.drawing import draw_lines
from model.arrays import Floats
from model.data.dataset import UNLABELLED, Dataset, Source


class RoundTool(Tool):
    # In pixels.
    radius = 30
    _stroke: Stroke | None = None

    def stroke(self, scene: Scene) -> Stroke | None:
        raise NotImplementedError

    def colour(self, scene: Scene) -> QColor:
        return QColor(scene.theme.muted)

    def press(self, scene: Scene, pixel: Floats, modifiers: Qt.KeyboardModifier) -> Stroke | None:
        self._stroke = self.stroke(scene)
        if self._stroke:
            self._stroke.move(scene, pixel)
        return self._stroke

    def paint(self, painter: QPainter, scene: Scene, pointer: Floats | None) -> None:
        colour, veil = self.colour(scene), self.colour(scene)
        if not self.document.in_gesture:
            self._stroke = None
        if self._stroke and not self._stroke.is_live:
            veil.setAlphaF(0.35)
            trail = scene.theme.pen(veil, 2 * self.radius / scene.theme.scale)
            trail.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            draw_lines(painter, np.array(self._stroke.way), trail)
        if pointer is not None:
            veil.setAlphaF(0.1)
            painter.setPen(scene.theme.pen(colour, 1.5))
            painter.setBrush(veil)
            painter.drawEllipse(QPointF(*pointer), self.radius, self.radius)


class Brush(RoundTool):
    name = "brush"
    label = "Brush"
    help = "Drag to spray points of the chosen class, or to paint a table's unlabelled rows with it."
    shortcut = "B"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._choice: tuple[Source, bool] | None = None
        document.changed.connect(self._notice_data)
        self._notice_data()

    def paints(self, dataset: Dataset) -> bool:
        """Whether a stroke labels the rows that are there, and adds none."""
        wanted = dataset.dimensions > 2 or bool(self._choice and self._choice[1])
        return wanted and bool((dataset.labels == UNLABELLED).any())

    def choose_painting(self, painting: bool) -> None:
        self._choice = self.document.dataset.source, painting

    def stroke(self, scene: Scene) -> Stroke | None:
        if self.paints(scene.dataset):
            return Painting(self.document, scene, self.radius)
        if scene.plane.editable:
            return Spraying(self.document, scene, self.radius)
        self.refuse()
        return None

    def colour(self, scene: Scene) -> QColor:
        return scene.theme.class_colour(self.document.dataset.class_styles[self.document.active_class])

    def _notice_data(self) -> None:
        """Unlabelled rows that come with a table are there to be painted. Those added later are probes."""
        dataset = self.document.dataset
        if self._choice is None or self._choice[0] is not dataset.source:
            self.choose_painting(not dataset.source.equal_axes and bool((dataset.labels == UNLABELLED).any()))


class Eraser(RoundTool):
    name = "erase"
    label = "Eraser"
    help = "Drag over points to remove them."
    shortcut = "E"
    radius = 20

    def stroke(self, scene: Scene) -> Stroke:
        return Erasing(self.document, scene, self.radius)
