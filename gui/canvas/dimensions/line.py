"""One feature: the model as curves over the points, its regions and boundaries, and the overlap."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gui.canvas.dimensions.answers import Answers
from gui.canvas.layer import SHADING, Layer
from gui.canvas.scene import Scene
from gui.compare.run_style import run_pen
from gui.drawing import draw_lines, draw_tag
from gui.theme import faded
from model.arrays import Floats
from model.data.dataset import Dataset
from model.one_feature import Profile, exactly, overlaps, score_at
from model.outputs import PlainScores
from model.plane import focus_label

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

BIG_ROWS = 50_000
# More dashed lines than this would hide the curves; the tint still shows every region.
MOST_BOUNDARIES = 60
LABEL_SIZE = 12


class _Labels:
    """Writes each label at the first of its places where it covers no other."""

    def __init__(self, painter: QPainter, scene: Scene) -> None:
        self._painter, self._scene = painter, scene
        self._metrics = QFontMetricsF(scene.theme.font(LABEL_SIZE))
        self._taken: list[QRectF] = []

    def write(self, text: str, places: list[tuple[float, float]], colour: QColor | None = None) -> None:
        box = QRectF(0, 0, self._metrics.horizontalAdvance(text) + 10, self._metrics.height() + 2)
        for x, y in places:
            half = box.width() / 2
            box.moveCenter(QPointF(min(max(x, half + 2), self._scene.viewport.width - half - 2), y))
            if not any(box.intersects(other) for other in self._taken):
                draw_tag(self._painter, self._scene.theme, text, box.center(), colour, size=LABEL_SIZE)
                self._taken.append(box)
                return


class OneFeature(Layer):
    height = SHADING

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._profiles: Answers[dict[int, Profile]] = Answers(canvas)
        self._overlaps: tuple[Dataset, list[tuple[float, float]]] | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.plane.kind == "line"

    def key(self, scene: Scene) -> str:
        if scene.predictor is None:
            return ""
        curves = (
            "probability" if scene.predictor.output.has_probabilities else "score, on the right-hand scale"
        )
        return f"curves: {curves} · dashed: boundary"

    def profiles(self, scene: Scene) -> dict[int, Profile]:
        """For each run that is shown, by its number."""
        frame, viewport = scene.frame, scene.viewport
        predictors = {
            run: moment.predictor
            for run, moment in enumerate(frame.moments)
            if moment and (run == frame.experiment.selected or scene.view.layout == "overlaid")
        }

        def work() -> dict[int, Profile]:
            span = viewport.left, viewport.right, round(viewport.width) + 1
            return {run: Profile.of(predictor, *span) for run, predictor in predictors.items()}

        subject = scene.dataset.source, scene.dataset.class_styles, tuple(predictors)
        big = len(scene.dataset) > BIG_ROWS and not all(p.learner.smooth for p in predictors.values())
        return self._profiles.get(scene, subject, (predictors, viewport), work, big) or {}

    def paint(self, painter: QPainter, scene: Scene) -> None:
        theme, labels, others = scene.theme, _Labels(painter, scene), dict(self.profiles(scene))
        own = others.pop(scene.frame.experiment.selected, None)
        if self._overlaps is None or self._overlaps[0] is not scene.dataset:
            self._overlaps = scene.dataset, overlaps(scene.dataset)
        if own:
            _tint_regions(painter, scene, own)
        painter.setPen(theme.pen(theme.rule))
        for height in 0, 1:
            painter.drawLine(QPointF(0, _y(scene, height)), QPointF(scene.viewport.width, _y(scene, height)))
        for low, high in self._overlaps[1]:
            _shade_overlap(painter, scene, labels, low, high)
        focus = focus_label(scene.dataset, scene.view)
        for run, profile in others.items():
            _draw_boundaries(painter, scene, profile, theme.run_colour(run), 1)
            if focus in profile.heights:
                curve = _curve(scene, profile, focus)
                draw_lines(painter, curve, run_pen(theme, run, 1.6))
        if own:
            _draw_model(painter, scene, labels, own, focus)


def _x(scene: Scene, values: Floats) -> Floats:
    viewport = scene.viewport
    return (np.clip(values, viewport.left, viewport.right) - viewport.left) / viewport.pixel_size[0]


def _y(scene: Scene, height: float) -> float:
    return (scene.viewport.top - height) / scene.viewport.pixel_size[1]


def _written(scene: Scene, value: float) -> str:
    left, right, _, _ = scene.plane.fitted_bounds
    return exactly(value, min(right - left, 1000 * (scene.viewport.right - scene.viewport.left)))


def _curve(scene: Scene, profile: Profile, label: int) -> Floats:
    return scene.viewport.pixels(np.column_stack([profile.values, profile.heights[label]]))


def _tint_regions(painter: QPainter, scene: Scene, profile: Profile) -> None:
    edges = _x(scene, np.concatenate([profile.values[:1], profile.boundaries, profile.values[-1:]])).tolist()
    tints = [scene.theme.shade(style, 0.22) for style in scene.dataset.class_styles]
    for left, right, label in zip(edges, edges[1:], profile.regions.tolist(), strict=False):
        painter.fillRect(QRectF(left, 0, right - left, scene.viewport.height), tints[label])


def _shade_overlap(painter: QPainter, scene: Scene, labels: _Labels, low: float, high: float) -> None:
    if high < scene.viewport.left or low > scene.viewport.right:
        return
    (left, right), theme = _x(scene, np.array([low, high])).tolist(), scene.theme
    shade = faded(theme.ink, 0.09)
    painter.fillRect(QRectF(left, 0, max(right - left, 1), scene.viewport.height), shade)
    extent = (
        f"at {_written(scene, low)}" if low == high else f"{_written(scene, low)} to {_written(scene, high)}"
    )
    labels.write(f"overlap {extent}", [((left + right) / 2, _y(scene, height)) for height in (-0.09, 1.09)])


def _draw_boundaries(painter: QPainter, scene: Scene, profile: Profile, colour: QColor, width: float) -> None:
    if len(profile.boundaries) <= MOST_BOUNDARIES:
        painter.setPen(scene.theme.pen(colour, width, Qt.PenStyle.DashLine))
        for x in _x(scene, profile.boundaries).tolist():
            painter.drawLine(QPointF(x, _y(scene, 1.04)), QPointF(x, _y(scene, -0.04)))


def _name_boundaries(scene: Scene, labels: _Labels, profile: Profile) -> None:
    if len(profile.boundaries) <= MOST_BOUNDARIES:
        word = "boundary " if len(profile.boundaries) == 1 else ""
        for value, x in zip(profile.boundaries.tolist(), _x(scene, profile.boundaries).tolist(), strict=True):
            places = [(x, _y(scene, height)) for height in (1.08, 0.9, 0.82, 0.74, 0.26, 0.18, 0.1)]
            labels.write(word + _written(scene, value), places)


def _draw_model(painter: QPainter, scene: Scene, labels: _Labels, profile: Profile, focus: int) -> None:
    theme, dataset, output = scene.theme, scene.dataset, profile.predictor.output
    # Of two classes' scores, one is only the other's mirror image.
    alone = scene.view.shading == "one-class" or (len(profile.heights) == 2 and not output.has_probabilities)
    shown = [focus] if alone and focus in profile.heights else list(profile.heights)
    _draw_boundaries(painter, scene, profile, QColor(theme.ink), 1.6)
    for label in shown:
        colour = theme.class_colour(dataset.class_styles[label])
        draw_lines(painter, _curve(scene, profile, label), theme.pen(colour, 2.6 if label == focus else 1.6))
    if isinstance(output, PlainScores):
        for height in 0, 0.25, 0.5, 0.75, 1:
            text, y = f"{score_at(output, height):g}".replace("-", "−"), _y(scene, height)
            labels.write(text, [(scene.viewport.width, y)], QColor(theme.muted))
    _name_boundaries(scene, labels, profile)
    for label in shown:
        _name_curve(scene, labels, profile, label, theme.class_colour(dataset.class_styles[label]))


def _name_curve(scene: Scene, labels: _Labels, profile: Profile, label: int, colour: QColor) -> None:
    word = "P" if profile.predictor.output.has_probabilities else "score"
    places = _places_on(scene, _curve(scene, profile, label), profile.heights[label])
    labels.write(f"{word}({scene.dataset.class_names[label][:24]})", places, colour)


def _places_on(scene: Scene, curve: Floats, heights: Floats) -> list[tuple[float, float]]:
    """Just under the stretch where a curve is highest, clear of the points at height 1."""
    in_sight = np.where((heights >= 0) & (heights <= 1.001), heights, -1)
    top = np.flatnonzero(in_sight >= in_sight.max() - 0.04)
    spots = curve[top[[len(top) // 2, len(top) // 4, 3 * len(top) // 4]]]
    drop = 22 * scene.theme.scale
    return [
        (x, float(np.clip(np.nan_to_num(y), _y(scene, 1), _y(scene, 0.15))) + n * drop)
        for n in (1, 2)
        for x, y in spots.tolist()
    ]
