"""The points themselves. They do not move between iterations, so their picture is kept."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from gui.canvas.crowd import MOST_VECTOR_MARKERS
from gui.canvas.dots import dots_image
from gui.canvas.layer import POINTS, Layer
from gui.canvas.scene import Scene
from gui.markers import NO_CLASS, blank_image, draw_marker, marker_sprite
from gui.theme import mixed
from model.arrays import Floats


def stamp(
    painter: QPainter, scene: Scene, pixels: Floats, styles: list[int], radius: float, hollow: list[bool]
) -> None:
    """Markers at these pixels: true shapes for a file, copies of a small image for the screen."""
    sprites: dict[tuple[int, bool], tuple[QImage, float]] = {}
    for (x, y), style, is_hollow in zip(pixels.tolist(), styles, hollow, strict=True):
        if scene.exporting:
            draw_marker(painter, scene.theme, style, QPointF(x, y), radius, is_hollow)
            continue
        if (style, is_hollow) not in sprites:
            sprite = marker_sprite(scene.theme, style, radius, is_hollow, scene.ratio)
            sprites[style, is_hollow] = sprite, sprite.width() / scene.ratio / 2
        sprite, half = sprites[style, is_hollow]
        painter.drawImage(QPointF(x - half, y - half), sprite)


class Points(Layer):
    height = POINTS
    _made_for: object = None
    _image = QImage()

    def paint(self, painter: QPainter, scene: Scene) -> None:
        crowd = self.canvas.crowd(scene)
        if scene.vector and len(crowd.rows) <= MOST_VECTOR_MARKERS:
            self._paint_markers(painter, scene)
            return
        if self._made_for != (crowd, scene.ratio, scene.exporting):
            self._made_for = crowd, scene.ratio, scene.exporting
            self._image = self._markers(scene) if crowd.as_markers else self._dots(scene)
        painter.drawImage(0, 0, self._image)

    def key(self, scene: Scene) -> str:
        if not scene.dataset.testing.any():
            return ""
        return "hollow: held out" if self.canvas.crowd(scene).as_markers else "pale: held out"

    def _paint_markers(self, painter: QPainter, scene: Scene) -> None:
        crowd, dataset = self.canvas.crowd(scene), scene.dataset
        # The spare entry at the end is the one that UNLABELLED looks up.
        styles = np.array([*dataset.class_styles, NO_CLASS])[dataset.labels[crowd.rows]]
        stamp(
            painter, scene, crowd.pixels, styles.tolist(), crowd.radius, dataset.held_out[crowd.rows].tolist()
        )

    def _markers(self, scene: Scene) -> QImage:
        image = blank_image(scene.viewport.width, scene.viewport.height, scene.ratio)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_markers(painter, scene)
        return image

    def _dots(self, scene: Scene) -> QImage:
        crowd, dataset, theme = self.canvas.crowd(scene), scene.dataset, scene.theme
        solid = [QColor(theme.muted), *map(theme.class_colour, dataset.class_styles)]
        pale = [mixed(colour, QColor(theme.paper), 0.4) for colour in solid]
        kinds = (dataset.labels + 1 + dataset.held_out * np.int8(len(solid)))[crowd.rows]
        size = scene.viewport.width, scene.viewport.height
        return dots_image(
            crowd.pixels, kinds, [c.rgba() for c in solid + pale], size, scene.ratio, crowd.dot_width
        )
