"""The selection, whichever view made it."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.canvas.dots import dots_image
from gui.canvas.layer import POINTS, Layer
from gui.canvas.layers.points import stamp
from gui.canvas.scene import Scene
from gui.markers import NO_CLASS, blank_image
from gui.theme import faded, mixed

# Among dots, a selection this small would be hard to find without its halos.
MOST_HALOS = 300


class Selected(Layer):
    """The rest of the picture fades, and the selected points are drawn again above it."""

    height = POINTS
    _made_for: tuple[object, ...] = (None,)
    _image = QImage()

    def applies(self, scene: Scene) -> bool:
        return len(scene.selection) > 0 and self.canvas.crowd(scene).as_markers

    def paint(self, painter: QPainter, scene: Scene) -> None:
        crowd = self.canvas.crowd(scene)
        if self._made_for[0] is not self.canvas.selection or self._made_for[1:] != (crowd, scene.ratio):
            self._made_for, self._image = (self.canvas.selection, crowd, scene.ratio), self._draw(scene)
        veil = faded(scene.theme.paper, 0.3 if crowd.as_markers else 0.65)
        painter.fillRect(scene.area, veil)
        painter.drawImage(0, 0, self._image)

    def _draw(self, scene: Scene) -> QImage:
        crowd, dataset, theme = self.canvas.crowd(scene), scene.dataset, scene.theme
        selected = np.zeros(len(dataset), bool)
        selected[scene.selection] = True
        places = np.flatnonzero(selected[crowd.rows])
        rows, pixels = crowd.rows[places], crowd.pixels.take(places, axis=0)
        size = scene.viewport.width, scene.viewport.height
        if not crowd.as_markers and len(rows) > MOST_HALOS:
            colours = [
                c.rgba() for c in (QColor(theme.muted), *map(theme.class_colour, dataset.class_styles))
            ]
            return dots_image(pixels, dataset.labels[rows] + 1, colours, size, scene.ratio, crowd.dot_width)
        image, radius = blank_image(*size, scene.ratio), max(crowd.radius, 3)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            # All the rims first, so that neighbours share one outline.
            for colour, reach in (
                (QColor(theme.accent), 1.5),
                (mixed(QColor(theme.paper), QColor(theme.accent), 0.3), 0),
            ):
                painter.setBrush(colour)
                for x, y in pixels.tolist():
                    painter.drawEllipse(QPointF(x, y), 1.9 * radius + reach, 1.9 * radius + reach)
            styles = np.array([*dataset.class_styles, NO_CLASS])[dataset.labels[rows]]
            stamp(painter, scene, pixels, styles.tolist(), radius, dataset.held_out[rows].tolist())
        return image


class SelectedDots(Selected):
    """In a crowd the dots that mark mistakes would hide the selection, so it goes above them."""

    height = POINTS + 4

    def applies(self, scene: Scene) -> bool:
        return len(scene.selection) > 0 and not self.canvas.crowd(scene).as_markers
