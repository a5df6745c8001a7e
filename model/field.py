"""A model's answers across the picture: the heatmap, the boundary and the contours."""

import math

import numpy as np

from model.arrays import Floats, Ints
from model.batch import block_slices
from model.caching import cached_property
from model.interruption import checkpoint
from model.lines import NO_LINES, bisected, level_lines, straight_boundary, straight_lines
from model.outputs import PlainScores, winners
from model.plane import Plane
from model.predictor import Predictor
from model.viewport import Viewport

# Depths of colour for each class.
DEPTHS = 128
# A coarser field is that of a model too slow to ask again.
BISECTED_CELL = 7


def is_straight(predictor: Predictor) -> bool:
    return predictor.data_weights is not None


def affine_scores(predictor: Predictor, plane: Plane, viewport: Viewport) -> Floats:
    """For a straight model: each score as a x + b y + c of the pixel position, R × 3."""
    rows = predictor.data_weights
    assert rows is not None
    dx, dy = viewport.pixel_size
    corner = predictor.scores(plane.points(viewport.coordinates(np.zeros((1, 2)))))
    with np.errstate(all="ignore"):
        return np.column_stack([rows[:, :-1] @ plane.axes.T * [dx, -dy], corner])


class Field:
    """Samples `cell` pixels apart, at the centres of cells that reach one beyond each edge of the picture."""

    def __init__(self, predictor: Predictor, plane: Plane, viewport: Viewport, cell: float) -> None:
        self.predictor, self.plane, self.viewport, self.cell = predictor, plane, viewport, cell
        self.shape = (math.ceil(viewport.height / cell) + 2, math.ceil(viewport.width / cell) + 2)
        self._rough = cell > 1
        self._shades: dict[tuple[str, int], Ints] = {}
        self._contours: dict[tuple[int, float], Floats] = {}

    @cached_property
    def scores(self) -> Floats:
        """R × samples, row by row from the top."""
        y, x = (self._pixels(np.arange(count, dtype=float)) for count in self.shape)
        with np.errstate(all="ignore"):
            if is_straight(self.predictor):
                a, b, c = affine_scores(self.predictor, self.plane, self.viewport).T[..., None, None]
                across, down = _single(a * x), _single(b * y[:, None] + c)
                return (across + down).reshape(len(a), -1)
            if self.predictor.learner.quadratic and self.predictor.problem.encoder.is_linear:
                (few_x, across), (few_y, down) = _parabolas(x), _parabolas(y)
                few = self._scores_at(_grid(few_x, few_y)).reshape(-1, 3, 3)
                return (down.T @ few @ across).reshape(len(few), -1)
            return self._scores_at(_grid(x, y))

    @cached_property
    def class_scores(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.predictor.class_scores(self.scores)

    @cached_property
    def winners(self) -> Ints:
        return winners(self.class_scores)

    @cached_property
    def probabilities(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.predictor.output.probabilities(self.scores)

    def shades(self, shading: str, focus: int = 0) -> Ints:
        """For each sample, its class × DEPTHS + its depth of colour. `focus` is a row of the scores."""
        if (shading, focus) not in self._shades:
            self._shades[shading, focus] = self._shade(shading, focus)
        return self._shades[shading, focus]

    def _shade(self, shading: str, focus: int) -> Ints:
        with np.errstate(all="ignore"):
            depths = self._one_class(focus) if shading == "one-class" else self._confidence()
            if shading == "regions":
                depths = np.where(depths > 0, 0.7, 0) if self._is_undecided() else np.full_like(depths, 0.7)
            shades = np.fmin(np.fmax(depths * (DEPTHS - 1) + 0.5, 0), DEPTHS - 1).astype(np.int16)
        shades += focus * DEPTHS if shading == "one-class" else self.winners.astype(np.int16) * DEPTHS
        return shades.reshape(self.shape)

    @cached_property
    def boundary(self) -> Floats:
        if is_straight(self.predictor):
            rows = affine_scores(self.predictor, self.plane, self.viewport)
            with np.errstate(all="ignore"):
                slopes = np.concatenate([0 * rows, rows])[:, :2] if len(rows) == 1 else rows[:, :2]
                class_scores = np.column_stack([slopes, self.predictor.class_scores(rows[:, 2:])])
                return straight_boundary(class_scores, self.viewport.width, self.viewport.height)
        present = np.flatnonzero(np.bincount(self.winners)).tolist()
        with np.errstate(all="ignore"):
            outlines = [self._outline(label, present) for label in present[:-1]]
        return self._pixels(np.concatenate([NO_LINES, *outlines]))

    def contour(self, row: int, level: float) -> Floats:
        """Where one class has this probability."""
        if (row, level) not in self._contours:
            self._contours[row, level] = self._pixels(
                level_lines(self.probabilities[row].reshape(self.shape), level)
            )
        return self._contours[row, level]

    def score_contour(self, row: int, level: float) -> Floats:
        if is_straight(self.predictor):
            score = affine_scores(self.predictor, self.plane, self.viewport)[[row]] - [0, 0, level]
            return straight_lines(score, self.viewport.width, self.viewport.height)
        return self._pixels(level_lines(self.scores[row].reshape(self.shape), level))

    def _pixels(self, grid_positions: Floats) -> Floats:
        return (grid_positions - 0.5) * self.cell

    def _scores_at(self, pixels: Floats) -> Floats:
        parts = []
        for rows in block_slices(len(pixels), max(1, len(self.plane.origin) // 8)):
            checkpoint()
            points = self.plane.points(self.viewport.coordinates(pixels[rows]))
            parts.append(self.predictor.scores(points, self._rough))
        return np.concatenate(parts, axis=1)

    def _is_undecided(self) -> bool:
        return bool((self.class_scores == self.class_scores[0]).all())

    def _confidence(self) -> Floats:
        """0 where the model has no idea, 1 where it is sure."""
        output = self.predictor.output
        if isinstance(output, PlainScores):
            best = self.class_scores.max(axis=0)
            rows = np.arange(len(self.class_scores))[:, None]
            lead = best - np.where(rows == self.winners, -np.inf, self.class_scores).max(axis=0)
            return lead / (2 * output.reach)
        p = self.probabilities
        if self.predictor.is_shifted:
            above = p[1] - self.predictor.threshold
            return np.maximum(above / (1 - self.predictor.threshold), -above / self.predictor.threshold)
        return (p.max(axis=0) * len(p) - 1) / (len(p) - 1)

    def _one_class(self, row: int) -> Floats:
        output = self.predictor.output
        if not isinstance(output, PlainScores):
            return self.probabilities[row]
        single = len(self.scores) == 1
        above = (self.scores[0] - output.cut) * (2 * row - 1) if single else self.scores[row] - output.cut
        return 0.5 + above / (4 * output.reach)

    def _outline(self, label: int, present: list[int]) -> Floats:
        """The edge of one class's region, less what it shares with earlier classes, in grid positions."""
        others = [other for other in present if other != label]
        if self.predictor.learner.smooth:
            lead = np.nan_to_num(self.class_scores[label] - self.class_scores[others].max(axis=0))
            lines = level_lines(lead.reshape(self.shape), 0)
        else:
            lines = level_lines((self.winners == label).reshape(self.shape).astype(np.float32), 0.5)
        if len(lines) == 0:
            return lines
        grid = self.winners.reshape(self.shape)
        ends = np.nan_to_num(lines)
        low, high = np.floor(ends + 1e-6).astype(int), np.ceil(ends - 1e-6).astype(int)
        kept = np.minimum(grid[low[:, 1], low[:, 0]], grid[high[:, 1], high[:, 0]]) >= label
        # One more vertex at each end, so that lines meet where three regions do.
        kept = np.convolve(kept, [1, 1, 1])[1:-1] > 0
        if not self.predictor.learner.smooth and self.cell <= BISECTED_CELL:
            lines = bisected(lines, grid, label, self._winner_at, 2 + math.ceil(math.log2(max(self.cell, 1))))
        return np.concatenate([np.where(kept[:, None], lines, np.nan), np.full((1, 2), np.nan)])

    def _winner_at(self, grid_positions: Floats) -> Ints:
        return winners(self.predictor.class_scores(self._scores_at(self._pixels(grid_positions))))


def _grid(x: Floats, y: Floats) -> Floats:
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)


def _parabolas(places: Floats) -> tuple[Floats, Floats]:
    """The first, middle and last place, and how much each counts at every place (Lagrange), 3 × n."""
    t = np.linspace(-1, 1, len(places))
    return np.linspace(places[0], places[-1], 3), np.stack([t * (t - 1) / 2, 1 - t**2, t * (t + 1) / 2])


def _single(values: Floats) -> Floats:
    """In float32, which is plenty for colours, unless that would overflow."""
    return values.astype(np.float32) if np.abs(values).max() < 1e30 else values
