"""The weight vector, which can be dragged by its tip or by the boundary, and a point's projection onto it."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from gui.canvas.layer import ABOVE_POINTS, Gesture, Layer
from gui.canvas.scene import Scene
from gui.canvas.tools.tool import REACH, row_at
from gui.document import Document
from gui.drawing import draw_arrow, draw_lines, draw_tag
from gui.theme import faded
from model.arrays import Floats
from model.comparison.runs import set_by_hand
from model.weight_vector import WeightVector, class_vectors, has_weight_vector
from model.wording import number

# The arrow is drawn to scale while it is between these shares of the picture, else scaled by a power of two.
SHORTEST, LONGEST = 0.07, 0.55


def _fitting_scale(scene: Scene, length: float) -> float:
    room = min(scene.viewport.width, scene.viewport.height) * scene.viewport.pixel_size[0]
    if not length > 0 or SHORTEST * room <= length <= LONGEST * room:
        return 1.0
    return 2.0 ** math.floor(math.log2(LONGEST * room / length))


def _scale_note(scale: float) -> str:
    return "" if scale == 1 else f", drawn ÷{1 / scale:.4g}" if scale < 1 else f", drawn ×{scale:.4g}"


def _middle(scene: Scene) -> Floats:
    """The origin, as in the textbook, if it is well inside the picture."""
    left, right, bottom, top = scene.viewport.bounds
    centre = np.array([left + right, bottom + top]) / 2
    return np.zeros(2) if (np.abs(centre) < np.array([right - left, top - bottom]) / 4).all() else centre


class _Drag(Gesture):
    def __init__(
        self, layer: "Weights", document: Document, scene: Scene, pixel: Floats, by_tip: bool
    ) -> None:
        assert scene.moment is not None
        self._layer, self._document, self._by_tip = layer, document, by_tip
        self._vector, self._tail, self._scale = layer.arrow(scene)
        self._pressed, self._iteration = scene.viewport.coordinates(pixel), scene.moment.step.iteration

    def move(self, scene: Scene, pixel: Floats) -> None:
        vector, shift = self._vector, scene.viewport.coordinates(pixel) - self._pressed
        w = vector.w + shift / self._scale if self._by_tip else vector.w
        tail = self._tail if self._by_tip else self._tail + shift
        self._layer.held = tail, self._scale
        weights = vector.weights_for(w, tail)
        dragged = set_by_hand(self._document.experiment, vector.predictor, weights, self._iteration)
        self._document.edit("drag the weights", dragged, play=False)

    def let_go(self) -> None:
        self._layer.held = None


class Weights(Layer):
    name = "weights"
    label = "Weight vector"
    help = "The arrow at a right angle to the boundary. With two classes, drag its tip or the boundary."
    height = ABOVE_POINTS
    needs_equal_axes = True
    # The tail and the scale, which must not change under the hand.
    held: tuple[Floats, float] | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.predictor is not None and has_weight_vector(scene.predictor, scene.plane)

    def arrow(self, scene: Scene) -> tuple[WeightVector, Floats, float]:
        assert scene.predictor is not None
        vector = WeightVector(scene.predictor, scene.plane, 1 if scene.focus_row else -1)
        if self.held and scene.frame.moving:
            return vector, vector.foot(self.held[0]), self.held[1]
        return vector, vector.foot(_middle(scene)), _fitting_scale(scene, math.hypot(*vector.w))

    def key(self, scene: Scene) -> str:
        return "" if scene.plane.equal_axes else "the weight vector needs standardized axes"

    def grab(self, document: Document, scene: Scene, pixel: Floats) -> Gesture | None:
        if not (scene.predictor and scene.predictor.learner.resumable and scene.plane.equal_axes):
            return None
        if len(scene.styles) > 2:
            return None
        vector, tail, scale = self.arrow(scene)
        if math.dist(pixel, scene.viewport.pixels(tail + scale * vector.w)) <= REACH + 3:
            return _Drag(self, document, scene, pixel, by_tip=True)
        nearest = scene.viewport.pixels(vector.foot(scene.viewport.coordinates(pixel)))
        if vector.w.any() and math.dist(pixel, nearest) <= REACH / 2 and row_at(scene, pixel) is None:
            return _Drag(self, document, scene, pixel, by_tip=False)
        return None

    def paint(self, painter: QPainter, scene: Scene) -> None:
        assert scene.predictor is not None
        weights = scene.predictor.data_weights
        # On unequal axes the arrow would not look perpendicular, which is all that it is there to show.
        if not scene.plane.equal_axes or weights is None or not np.abs(weights).max() < 1e100:
            return
        if len(scene.styles) > 2:
            self._paint_one_for_each_class(painter, scene)
            return
        theme, (vector, tail, scale) = scene.theme, self.arrow(scene)
        start, tip = scene.viewport.pixels(np.stack([tail, tail + scale * vector.w]))
        length = math.dist(start, tip)
        along = (tip - start) / length if length > 0 else np.array([1.0, 0.0])
        if length > 0:
            self._paint_projection(painter, scene, vector, tail)
            side, corner = 11 * along[::-1] * [1, -1], 11 * along
            draw_lines(painter, start + np.stack([side, side + corner, corner]), theme.pen(theme.ink, 1.2))
            draw_arrow(painter, theme, start, tip, theme.ink)
        if scene.predictor.learner.resumable and not scene.exporting:
            halo = faded(theme.accent, 0.25)
            painter.setPen(theme.pen(theme.accent, 1.5))
            painter.setBrush(halo)
            painter.drawEllipse(QPointF(*tip), REACH, REACH)
        text = f"w = ({number(vector.w[0], 2)}, {number(vector.w[1], 2)}){_scale_note(scale)}"
        draw_tag(
            painter,
            theme,
            text,
            QPointF(*tip) + QPointF(0, 22 if along[1] > 0 else -22),
            size=12,
            inside=scene.area,
        )

    def _paint_projection(self, painter: QPainter, scene: Scene, vector: WeightVector, tail: Floats) -> None:
        row, theme = scene.view.chosen_point, scene.theme
        if row is None or row >= len(scene.dataset):
            return
        point = scene.plane.positions[row]
        shadow, along = vector.projection(point, tail)
        pixels = scene.viewport.pixels(np.stack([point, shadow, tail]))
        draw_lines(painter, pixels[:2], theme.pen(theme.accent, 1.4, Qt.PenStyle.DashLine))
        draw_lines(painter, pixels[1:], theme.pen(theme.accent, 5))
        length = math.hypot(*vector.w)
        formula = "w·x" if abs(vector.b) < 1e-9 * length else "w·x + b"
        product = f"projection {number(along, 3)} × ‖w‖ {number(length, 3)}"
        text = f"{product}\n= {formula} = {number(along * length, 4)}"
        at = QPointF(scene.viewport.width - 8, scene.viewport.height - 8)
        draw_tag(painter, theme, text, at, theme.accent, (1, 1), 13)

    def _paint_one_for_each_class(self, painter: QPainter, scene: Scene) -> None:
        assert scene.predictor is not None
        vectors, tail = class_vectors(scene.predictor, scene.plane), _middle(scene)
        scale = _fitting_scale(scene, max(math.hypot(*w) for w in vectors))
        for w, style, name in zip(vectors, scene.styles, scene.predictor.problem.class_names, strict=True):
            start, tip = scene.viewport.pixels(np.stack([tail, tail + scale * w]))
            if math.dist(start, tip) > 4:
                draw_arrow(painter, scene.theme, start, tip, scene.theme.class_colour(style))
                at = QPointF(*tip) + QPointF(0, 14 if tip[1] > start[1] else -14)
                draw_tag(painter, scene.theme, f"w of {name[:16]}{_scale_note(scale)}", at, inside=scene.area)
