"""Layers that single points out: the chosen one, their shares of the loss, and a feature map's anchors."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QTransform

from gui.canvas.layer import ABOVE_POINTS, POINTS, Gesture, Layer
from gui.canvas.scene import Scene
from gui.canvas.tools.tool import REACH
from gui.document import Document
from gui.drawing import draw_tag
from gui.markers import shape
from gui.theme import faded
from model.arrays import Floats
from model.shapes import loss_shares


class ChosenPoint(Layer):
    height = ABOVE_POINTS + 1

    def applies(self, scene: Scene) -> bool:
        return scene.view.chosen_point is not None and scene.view.chosen_point < len(scene.dataset)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        at = QPointF(*scene.viewport.pixels(scene.plane.positions[scene.view.chosen_point]))
        radius = max(2.2 * self.canvas.crowd(scene).radius, 9)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in (scene.theme.paper, 5), (scene.theme.accent, 2.5):
            painter.setPen(scene.theme.pen(colour, width))
            painter.drawEllipse(at, radius, radius)


class LossShares(Layer):
    name = "loss-shares"
    label = "Points sized by their loss"
    help = "Each point's area shows its share of the loss."
    height = POINTS - 1

    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None

    def paint(self, painter: QPainter, scene: Scene) -> None:
        assert scene.moment is not None
        dataset, crowd = scene.moment.run.dataset, self.canvas.crowd(scene)
        if not crowd.as_markers or len(dataset) != len(scene.dataset):
            return
        trained = dataset.training[crowd.rows]
        rows, pixels = crowd.rows[trained], crowd.pixels[trained]
        radii = 1.5 * crowd.radius * np.sqrt(loss_shares(scene.moment.predictor, rows))
        for (x, y), radius, label in zip(pixels.tolist(), radii.tolist(), dataset.labels[rows], strict=True):
            if radius > crowd.radius:
                style = dataset.class_styles[label]
                colour = scene.theme.class_colour(style)
                painter.setPen(scene.theme.pen(colour, 1))
                colour.setAlphaF(0.4)
                painter.setBrush(colour)
                painter.drawPath(QTransform(radius, 0, 0, radius, x, y).map(shape(style)))

    def key(self, scene: Scene) -> str:
        return (
            "area: share of the loss"
            if self.canvas.crowd(scene).as_markers
            else "zoom in to see shares of the loss"
        )


class _MoveAnchor(Gesture):
    def __init__(self, document: Document, scene: Scene, pixel: Floats, anchors: Floats, index: int) -> None:
        self._document, self._anchors, self._index, self._held = (
            document,
            anchors,
            index,
            scene.points_at(pixel),
        )

    def move(self, scene: Scene, pixel: Floats) -> None:
        anchors = self._anchors.copy()
        anchors[self._index] += scene.points_at(pixel) - self._held
        self._document.change_settings({"anchors": anchors.tolist()})


class Anchors(Layer):
    height = ABOVE_POINTS + 2

    def applies(self, scene: Scene) -> bool:
        return self._anchors(scene) is not None

    def _anchors(self, scene: Scene) -> Floats | None:
        used = scene.predictor.problem.encoder.expansion.anchors if scene.predictor else None
        # During a drag the settings are ahead of the model.
        given = scene.frame.experiment.settings.values.get("anchors")
        return np.array(given) if given and used is not None and np.shape(given) == used.shape else used

    def grab(self, document: Document, scene: Scene, pixel: Floats) -> Gesture | None:
        anchors = self._anchors(scene)
        assert anchors is not None
        for index, at in enumerate(scene.pixels_of(anchors)):
            if math.dist(at, pixel) <= REACH + 4:
                return _MoveAnchor(document, scene, pixel, anchors, index)
        return None

    def paint(self, painter: QPainter, scene: Scene) -> None:
        anchors, theme = self._anchors(scene), scene.theme
        assert anchors is not None
        for index, (x, y) in enumerate(scene.pixels_of(anchors).tolist()):
            halo = faded(theme.accent, 0.15)
            painter.setPen(theme.pen(theme.accent, 2))
            painter.setBrush(halo)
            painter.drawEllipse(QPointF(x, y), REACH + 4, REACH + 4)
            draw_tag(painter, theme, f"anchor {index + 1}", QPointF(x, y + 24), theme.accent)
