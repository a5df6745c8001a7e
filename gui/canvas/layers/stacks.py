"""A count beside points that hide one another."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.canvas.layer import POINTS, Layer
from gui.canvas.scene import Scene
from gui.drawing import draw_tag
from model.stacks import stacks

# Among more, nobody counts the points, and the numbers would be clutter.
MOST_POINTS = 30


class StackCounts(Layer):
    height = POINTS + 2

    def applies(self, scene: Scene) -> bool:
        return len(scene.dataset) <= MOST_POINTS

    def paint(self, painter: QPainter, scene: Scene) -> None:
        theme, styles = scene.theme, scene.dataset.class_styles
        gap = 1.7 * self.canvas.crowd(scene).radius + 2
        for place, counts in stacks(scene.plane.positions, scene.dataset.labels).items():
            at = QPointF(*scene.viewport.pixels(np.array(place)))
            if not scene.area.contains(at):
                continue
            at += QPointF(gap, 0)
            for label, count in sorted(counts.items()):
                colour = theme.class_colour(styles[label]) if label >= 0 else theme.muted
                at += QPointF(draw_tag(painter, theme, f"×{count}", at, colour, (0, 0.5), 12).width(), 0)
