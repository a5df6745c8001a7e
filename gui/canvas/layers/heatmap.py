"""The model's answer everywhere: shading, boundary and contours."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gui.canvas.layer import LINES, SHADING, Layer
from gui.canvas.scene import Scene
from gui.drawing import draw_lines, draw_tag
from gui.theme import Theme
from model.arrays import Ints
from model.field import DEPTHS, Field
from model.lines import label_spot


@lru_cache(maxsize=128)
def _ramp(theme: Theme, style: int) -> Ints:
    return np.array([theme.shade(style, depth / (DEPTHS - 1)).rgb() for depth in range(DEPTHS)], np.uint32)


def shading_image(field: Field, scene: Scene) -> QImage:
    colours = np.concatenate([_ramp(scene.theme, style) for style in scene.styles])
    pixels = colours.take(field.shades(scene.view.shading, scene.focus_row))
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


class FieldLayer(Layer):
    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None and scene.plane.kind != "line"


class Heatmap(FieldLayer):
    height = SHADING
    _made_for: object = None
    _image = QImage()

    def applies(self, scene: Scene) -> bool:
        return super().applies(scene) and scene.view.shading != "none"

    def paint(self, painter: QPainter, scene: Scene) -> None:
        field = self.canvas.field(scene)
        wanted = (field, scene.theme, scene.view.shading, scene.focus_row)
        if wanted != self._made_for:
            self._made_for, self._image = wanted, shading_image(field, scene)
        rows, columns = field.shape
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(
            QRectF(-field.cell, -field.cell, columns * field.cell, rows * field.cell), self._image
        )


class Boundary(FieldLayer):
    height = LINES + 5

    def paint(self, painter: QPainter, scene: Scene) -> None:
        draw_lines(painter, self.canvas.field(scene).boundary, scene.theme.pen(scene.theme.ink, 2))


class Contours(FieldLayer):
    name = "contours"
    label = "Probability contours"
    help = "Lines along which a class has the probability written on them."
    # Over the boundary, which would strike through the label of 0.5.
    height = Boundary.height + 1

    def applies(self, scene: Scene) -> bool:
        return (
            super().applies(scene)
            and scene.predictor is not None
            and scene.predictor.output.has_probabilities
        )

    def paint(self, painter: QPainter, scene: Scene) -> None:
        field, theme, styles = self.canvas.field(scene), scene.theme, scene.styles
        if len(styles) == 2 or scene.view.shading == "one-class":
            wanted = [(scene.focus_row, level) for level in (0.1, 0.3, 0.5, 0.7, 0.9)]
        else:
            wanted = [(row, level) for row in range(len(styles)) for level in (0.5, 0.9)]
        taken: list[tuple[float, float]] = []
        for row, level in wanted:
            lines = field.contour(row, level)
            pen = theme.pen(theme.class_colour(styles[row]), 1.3, Qt.PenStyle.DashLine)
            if not (len(styles) == 2 and level == scene.view.threshold == 0.5):
                draw_lines(painter, lines, pen)
            if spot := label_spot(lines, scene.viewport.width, scene.viewport.height, taken):
                taken.append(spot)
                draw_tag(painter, theme, f"{level:g}", QPointF(*spot))

    def key(self, scene: Scene) -> str:
        if len(scene.styles) > 2 or scene.moment is None:
            return ""
        return f"contours: P({scene.moment.run.problem.class_names[scene.focus_row]})"
