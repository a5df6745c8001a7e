"""Points without a class show the one that the model predicts."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.canvas.crowd import Crowd
from gui.canvas.dimensions.answers import Answers
from gui.canvas.dots import dots_image
from gui.canvas.layer import POINTS, Layer
from gui.canvas.layers.points import stamp
from gui.canvas.scene import Scene
from gui.drawing import draw_tag
from gui.markers import draw_marker
from gui.theme import mixed
from model.arrays import Floats, Ints
from model.data.dataset import UNLABELLED
from model.predictor import Predictor
from model.wording import percent

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

MOST_NAMED = 12
MOST_MARKED = 2_500

# The predicted labels, and for a few probes their probabilities.
Verdicts = tuple[Ints, Floats | None]


class Probes(Layer):
    height = POINTS + 2

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._verdicts: Answers[Verdicts] = Answers(canvas)
        self._dots: Answers[QImage] = Answers(canvas)
        self._found: tuple[Crowd, Ints] | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None and bool((scene.dataset.labels == UNLABELLED).any())

    def key(self, scene: Scene) -> str:
        return "grey: unlabelled" if len(self._places(scene)) > MOST_NAMED else ""

    def paint(self, painter: QPainter, scene: Scene) -> None:
        crowd, places, predictor = self.canvas.crowd(scene), self._places(scene), scene.predictor
        if predictor is None or len(places) == 0:
            return
        if len(places) > MOST_MARKED:
            subject = crowd, scene.ratio
            image = self._dots.get(
                scene, subject, predictor, lambda: _dots(scene, predictor, crowd, places), True
            )
            if image is not None:
                painter.drawImage(0, 0, image)
            return
        points, pixels = scene.dataset.points[crowd.rows[places]], crowd.pixels[places]
        verdicts = self._verdicts.get(scene, crowd, predictor, lambda: _verdicts(predictor, points))
        if verdicts is None:
            return
        labels, chances = verdicts
        styles = [scene.dataset.class_styles[label] for label in labels.tolist()]
        if len(places) > MOST_NAMED:
            stamp(painter, scene, pixels, styles, max(0.55 * crowd.radius, 1.5), [False] * len(styles))
            return
        for n, (x, y) in enumerate(pixels.tolist()):
            name = scene.dataset.class_names[labels[n]][:24]
            text = name if chances is None else f"{name}: {percent(chances[n])}"
            _draw_probe(painter, scene, QPointF(x, y), styles[n], text)

    def _places(self, scene: Scene) -> Ints:
        """Where the probes are among the points in sight."""
        crowd = self.canvas.crowd(scene)
        if self._found is None or self._found[0] is not crowd:
            self._found = crowd, np.flatnonzero(scene.dataset.labels[crowd.rows] == UNLABELLED)
        return self._found[1]


def _verdicts(predictor: Predictor, points: Floats) -> Verdicts:
    labels = predictor.predict(points)
    chances = predictor.probabilities(points) if len(points) <= MOST_NAMED else None
    if chances is None:
        return labels, None
    return labels, chances[np.searchsorted(predictor.classes, labels), np.arange(len(points))]


def _dots(scene: Scene, predictor: Predictor, crowd: Crowd, places: Ints) -> QImage:
    theme, size = scene.theme, (scene.viewport.width, scene.viewport.height)
    labels = predictor.predict(scene.dataset.points.take(crowd.rows[places], axis=0))
    greyed = [
        mixed(QColor(theme.muted), theme.class_colour(s), 0.3).rgba() for s in scene.dataset.class_styles
    ]
    return dots_image(crowd.pixels[places], labels, greyed, size, scene.ratio, crowd.dot_width)


def _draw_probe(painter: QPainter, scene: Scene, at: QPointF, style: int, text: str) -> None:
    """A sight around the predicted class's marker, so that it is not taken for a training point."""
    theme, radius = scene.theme, 9 * scene.theme.scale
    painter.setPen(theme.pen(theme.ink, 1.4))
    for way in QPointF(radius, 0), QPointF(0, radius):
        painter.drawLine(at - way * 1.55, at + way * 1.55)
    painter.setBrush(QColor(theme.paper))
    painter.drawEllipse(at, radius, radius)
    draw_marker(painter, theme, style, at, 0.58 * radius)
    leftwards, below = at.x() > 0.75 * scene.viewport.width, at.y() < 4 * radius
    corner = at + QPointF(-radius if leftwards else radius, radius if below else -radius)
    draw_tag(painter, theme, text, corner, anchor=(float(leftwards), float(not below)), size=12)
