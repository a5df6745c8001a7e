"""Shows on the canvas the unit or the node that is being pointed at."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, QPointF
from PySide6.QtGui import QImage, QPainter

from gui.canvas.canvas import Canvas
from gui.canvas.layer import POINTS
from gui.canvas.scene import Scene
from gui.drawing import draw_tag
from gui.pacing import Latest
from model.arrays import Floats
from model.inside.units import grid_points

# From points in the data's units, in a square grid of that side, to their picture and its title.
Portrait = Callable[[Floats, int], tuple[QImage, str]]
MOST_NUMBERS = 2_000_000


class Spotlight(Latest):
    def __init__(self, parent: QObject, canvas: Canvas) -> None:
        super().__init__(parent)
        self._canvas = canvas
        self.title = ""
        self._image = QImage()

    def shine(self, key: object, scene: Scene, side: int, portrait: Portrait) -> None:
        side = min(side, int(np.sqrt(MOST_NUMBERS / scene.dataset.dimensions)))
        self.request(
            (key, scene.plane, scene.viewport, scene.theme),
            lambda: [portrait(grid_points(scene.plane, scene.viewport, side), side)],
            self._show,
        )

    def forget(self) -> None:
        super().forget()
        if self._paint in self._canvas.on_top:
            self._canvas.on_top.remove(self._paint)
            self._canvas.picture.update()

    def _show(self, portrait: tuple[QImage, str]) -> None:
        self._image, self.title = portrait
        if self._paint not in self._canvas.on_top:
            self._canvas.on_top.append(self._paint)
        self._canvas.picture.update()

    def _paint(self, painter: QPainter, scene: Scene) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(scene.area, self._image)
        for layer in self._canvas.shown_layers(scene):
            if layer.height == POINTS:
                painter.save()
                layer.paint(painter, scene)
                painter.restore()
        draw_tag(
            painter, scene.theme, self.title, QPointF(scene.area.center().x(), 8), anchor=(0.5, 0), size=13
        )
