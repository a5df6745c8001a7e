"""Marks on the points about which the model has something to say."""

import math
import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.background import Background
from gui.canvas.crowd import Crowd
from gui.canvas.dots import dots_image
from gui.canvas.layer import POINTS, Layer
from gui.canvas.scene import Scene
from gui.markers import blank_image
from model.arrays import Ints, Mask

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

QUICK_SECONDS = 0.01
MOST_AT_ONCE = 20_000


class Marks(Layer):
    """Marks for a few points are found at every frame. For a crowd they wait until the picture is still."""

    height = POINTS + 1

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._background = Background(canvas)
        self._asked: object = None
        self._found: Mask | None = None
        self._dots: QImage | None = None
        self._slow: object = None

    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None

    def marked(self, scene: Scene, rows: Ints) -> Mask:
        """Which of these rows get the mark. May run off the GUI thread."""
        raise NotImplementedError

    def draw_mark(self, painter: QPainter, scene: Scene, at: QPointF, radius: float) -> None:
        """Within twice the point's radius, and two pixels more."""
        raise NotImplementedError

    def paint(self, painter: QPainter, scene: Scene) -> None:
        crowd = self.canvas.crowd(scene)
        found = self._find(scene, crowd)
        if found is None:
            return
        if not crowd.as_markers:
            if self._dots is None:
                # Just the dots that are on top, or a few marks in a million would blot out all the rest.
                size, veil = (scene.viewport.width, scene.viewport.height), QColor(scene.theme.ink).rgba()
                self._dots = dots_image(crowd.pixels, found, [0, veil], size, scene.ratio, crowd.dot_width)
            painter.setOpacity(0.55)
            painter.drawImage(0, 0, self._dots)
        elif scene.exporting:
            for x, y in crowd.pixels[found].tolist():
                self.draw_mark(painter, scene, QPointF(x, y), crowd.radius)
        else:
            half = math.ceil(2 * crowd.radius + 3)
            sprite = blank_image(2 * half, 2 * half, scene.ratio)
            with QPainter(sprite) as drawing:
                drawing.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw_mark(drawing, scene, QPointF(half, half), crowd.radius)
            for x, y in (crowd.pixels[found] - half).tolist():
                painter.drawImage(QPointF(x, y), sprite)

    def _find(self, scene: Scene, crowd: Crowd) -> Mask | None:
        assert scene.moment is not None
        question = (crowd, scene.predictor, scene.ratio)
        if question == self._asked and (self._found is not None or not scene.exporting):
            return self._found
        self._background.cancel()
        self._asked = self._found = self._dots = None
        if scene.exporting or self._is_quick(scene, crowd):
            began = time.thread_time()
            self._asked, self._found = question, self.marked(scene, crowd.rows)
            self._slow = scene.moment.run.settings if time.thread_time() - began > 2 * QUICK_SECONDS else None
        elif not scene.frame.moving:
            self._asked = question
            self._background.start(lambda: self.marked(scene, crowd.rows), self._take)
        return self._found

    def _is_quick(self, scene: Scene, crowd: Crowd) -> bool:
        """Going by what a pass over the points cost in training, and by the last time here."""
        assert scene.moment is not None
        step, run = scene.moment.step, scene.moment.run
        expected = step.seconds / max(step.passes, 1) * len(crowd.rows) / len(run.dataset)
        is_few = crowd.as_markers or (len(crowd.rows) <= MOST_AT_ONCE and not scene.frame.moving)
        return is_few and expected < 5 * QUICK_SECONDS and self._slow != run.settings

    def _take(self, found: Mask) -> None:
        self._found = found
        self.canvas.picture.update()


class Mistakes(Marks):
    name = "mistakes"
    label = "Misclassified points"
    help = "Rings the points that the model gets wrong."

    def marked(self, scene: Scene, rows: Ints) -> Mask:
        assert scene.predictor is not None
        labels = scene.dataset.labels[rows]
        return (scene.predictor.predict(scene.dataset.points.take(rows, axis=0)) != labels) & (labels >= 0)

    def draw_mark(self, painter: QPainter, scene: Scene, at: QPointF, radius: float) -> None:
        painter.setPen(scene.theme.pen(scene.theme.ink, min(1.2, radius / 3.5)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(at, 1.65 * radius, 1.65 * radius)

    def key(self, scene: Scene) -> str:
        return (
            "ring: misclassified"
            if self.canvas.crowd(scene).as_markers
            else "greyed when paused: misclassified"
        )
