"""The loss over a chart: first a rough look, then better ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from model.arrays import Floats
from model.batch import BLOCK_CELLS, Batch
from model.caching import cached_property
from model.classifiers.optimized import OptimizedLearner
from model.interruption import checkpoint
from model.lines import level_lines
from model.objective import Objective
from model.relief import heights_at, resampled

if TYPE_CHECKING:
    from model.landscape.chart import Chart

# For each look: the samples along a side that it would like, the fewest it can do with, and the work it may
# take, in units of about one score of one point.
LOOKS = ((25, 9, 4e5), (97, 21, 1.5e7), (97, 29, 1.2e8))
FEWEST_ROWS = 100
SMOOTH_SIDE = 129
BANDS = 12


def sampled(learner: OptimizedLearner, most: int) -> Objective:
    """A fresh objective, over a random choice of the training points if there are more than `most`."""
    whole = learner.objective()
    if len(whole.batch) <= most:
        return whole
    rows = np.sort(np.random.default_rng(0).choice(len(whole.batch), most, replace=False))
    return Objective(whole.function, whole.loss, whole.output, whole.batch.take(rows), whole.l2, whole.l1)


@dataclass(frozen=True, eq=False)
class Terrain:
    chart: "Chart"
    # A square grid that reaches the chart's edges, from the top row down.
    losses: Floats
    # How many training points the losses are the mean of, and how many there are.
    rows: int
    all_rows: int
    # Its place in LOOKS.
    look: int

    @cached_property
    def smooth(self) -> Floats:
        return resampled(self.losses, max(SMOOTH_SIDE, len(self.losses)))

    @cached_property
    def levels(self) -> list[float]:
        """Round numbers, closer together near the bottom: on a quadratic bowl, evenly spaced rings."""
        low, high = float(self.losses.min()), float(np.quantile(self.losses, 0.97))
        if high - low <= 1e-9 * high:
            return []
        levels = low + (high - low) * (np.arange(1, BANDS) / (BANDS - 1)) ** 2
        places = np.floor(np.log10(np.diff(levels, prepend=low) / 2))
        return sorted(
            {round(level, -int(place)) for level, place in zip(levels.tolist(), places, strict=True)}
        )

    @cached_property
    def contours(self) -> list[Floats]:
        """For each level, lines in the unit square, with (0, 0) at the top left."""
        return [level_lines(self.smooth, level) / (len(self.smooth) - 1) for level in self.levels]

    @cached_property
    def bands(self) -> list[Floats]:
        """For each level, closed outlines of where the loss is above it, in the same square."""
        from contourpy import contour_generator

        generator = contour_generator(z=self.smooth, fill_type="ChunkCombinedOffset")
        outlines = []
        for level in self.levels:
            filled: Any = generator.filled(level, np.inf)
            (corners,), (offsets,) = filled
            found = (
                np.empty((0, 2)) if corners is None else np.insert(corners, offsets[1:].tolist(), np.nan, 0)
            )
            outlines.append(found / (len(self.smooth) - 1))
        return outlines

    def squared(self, places: Floats) -> Floats:
        """From the chart's coordinates to the unit square."""
        left, right, bottom, top = self.chart.bounds
        with np.errstate(all="ignore"):
            return (places - [left, top]) / [right - left, bottom - top]

    def loss_at(self, places: Floats) -> Floats:
        return heights_at(self.smooth, self.squared(places))


def terrains(learner: OptimizedLearner, chart: "Chart", looks: slice = slice(None)) -> Iterator[Terrain]:
    """Each better than the one before. The last takes in every point, unless that would take many seconds."""
    count = len(learner.problem.training)
    cost = learner.width * (1 if _is_linear(learner) else 2) + len(learner.start) / 30
    plans = []
    for most, fewest, work in LOOKS:
        side = int(np.clip(np.sqrt(work / (cost * count + _overhead(learner))), fewest, most))
        plans.append((side, min(count, max(int(work / cost / side**2), FEWEST_ROWS))))
    left, right, bottom, top = chart.bounds
    # On little data two looks can be the same, and then count as the later one.
    numbered = {plan: look for look, plan in enumerate(plans)}
    for side, rows in dict.fromkeys(plans[looks]):
        places = np.stack(np.meshgrid(np.linspace(left, right, side), np.linspace(top, bottom, side)), -1)
        with np.errstate(all="ignore"):
            losses = _losses(learner, sampled(learner, rows), chart, places.reshape(-1, 2))
        losses = np.fmin(losses, 1e300).reshape(side, side)
        terrain = Terrain(chart, losses, rows, count, numbered[side, rows])
        _ = terrain.contours, terrain.bands
        yield terrain


def _is_linear(learner: OptimizedLearner) -> bool:
    return learner.linear_rows(learner.start) is not None


def _overhead(learner: OptimizedLearner) -> float:
    """The work for each sample that does not depend on the number of points."""
    return 0 if _is_linear(learner) else 20_000 + len(learner.start) / 4


def _losses(learner: OptimizedLearner, objective: Objective, chart: "Chart", places: Floats) -> Floats:
    totals = np.zeros(len(places))
    if not _is_linear(learner):
        for n, place in enumerate(places):
            checkpoint(n / len(places))
            totals[n] = objective.glance(chart.weights(place)).loss
        return totals
    # Linear scores are linear in the place too, so three sets of scores give all the others.
    mixtures = np.column_stack([np.ones(len(places)), places])
    for block in objective.batch.blocks(learner.width):
        parts = np.stack([learner.scores(w, block.inputs) for w in (chart.origin, *chart.axes)], axis=1)
        together = max(BLOCK_CELLS // (len(parts) * len(block)), 1)
        repeated = Batch(block.inputs[:0], np.tile(block.labels, together), block.classes)
        for first in range(0, len(places), together):
            checkpoint()
            some = mixtures[first : first + together]
            batch = repeated if len(some) == together else repeated.take(slice(len(some) * len(block)))
            losses = objective.loss((some @ parts).reshape(len(parts), -1), batch)[0]
            totals[first : first + together] += losses.reshape(len(some), -1).sum(axis=1)
    totals /= len(objective.batch)
    if objective.l2 or objective.l1:
        for n, place in enumerate(places):
            checkpoint()
            totals[n] += objective.penalty(chart.weights(place))
    return totals
