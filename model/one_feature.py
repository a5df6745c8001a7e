"""A model of a single feature: its curves, its boundaries, and the ranges in which classes overlap."""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np

from model.arrays import Floats, Ints
from model.data.dataset import Dataset
from model.interruption import checkpoint
from model.outputs import PlainScores, winners
from model.predictor import Predictor

# A search for boundaries asks the model about roughly this many values at a time.
GUESSES = 256
# It stops when they are known to this share of the gap between two samples.
SHARPNESS = 1e-10
MOST_EXTRA_SAMPLES = 2_000


@dataclass(frozen=True, eq=False)
class Profile:
    """A model's answers from one value of the feature to another."""

    predictor: Predictor
    values: Floats
    # The curves: for each label that has one, its height at each value.
    heights: dict[int, Floats]
    boundaries: Floats
    # The label before the first boundary, and after each. Empty where all classes tie everywhere.
    regions: Ints

    @classmethod
    def of(cls, predictor: Predictor, low: float, high: float, samples: int) -> Self:
        values = np.linspace(low, high, samples)
        if not predictor.learner.smooth:
            # A tree or a neighbour can give one point a region that is narrower than the samples' gaps.
            own = predictor.problem.dataset.points[:, 0]
            own = own[(low < own) & (own < high)]
            values = np.union1d(values, own[:: len(own) // MOST_EXTRA_SAMPLES + 1])
        with np.errstate(all="ignore"):
            scores = predictor.scores(values[:, None])
            class_scores, heights = predictor.class_scores(scores), _heights(predictor, scores)
        if (class_scores == class_scores[0]).all():
            return cls(predictor, values, heights, np.empty(0), np.empty(0, np.intp))
        labels = predictor.classes[winners(class_scores)]
        boundaries, after = _boundaries(predictor, values, labels)
        return cls(predictor, values, heights, boundaries, np.append(labels[0], after))


def score_at(output: PlainScores, height: float) -> float:
    """Scores are drawn with their cut halfway up, and their reach at the points' heights of 0 and 1."""
    return output.cut + (2 * height - 1) * output.reach


def overlaps(dataset: Dataset) -> list[tuple[float, float]]:
    """The ranges in which training points of two classes or more occur, from left to right."""
    values, labels = dataset.training_points[:, 0], dataset.labels[dataset.training]
    lows, highs = np.full(len(dataset.class_names), np.inf), np.full(len(dataset.class_names), -np.inf)
    np.minimum.at(lows, labels, values)
    np.maximum.at(highs, labels, values)
    pairs = combinations(zip(lows.tolist(), highs.tolist(), strict=True), 2)
    merged: list[tuple[float, float]] = []
    for low, high in sorted((max(one[0], other[0]), min(one[1], other[1])) for one, other in pairs):
        if low > high:
            continue
        if merged and low <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], high)
        else:
            merged.append((low, high))
    return merged


def exactly(value: float, span: float) -> str:
    """To six decimals, or as many digits of a much smaller or larger span, without trailing zeros."""
    size = math.floor(math.log10(span))
    decimals = 6 if 0 <= size <= 1 else 6 - size
    rounded = round(value, decimals) + 0.0
    text = np.format_float_positional(rounded, trim="-") if abs(size) < 9 else repr(rounded)
    return text.replace("-", "−")


def _heights(predictor: Predictor, scores: Floats) -> dict[int, Floats]:
    output, labels = predictor.output, predictor.classes.tolist()
    if not isinstance(output, PlainScores):
        return dict(zip(labels, output.probabilities(scores), strict=True))
    heights = 0.5 + (scores - output.cut) / (2 * output.reach)
    # A single score is the second class's. Its mirror image in the cut scores the first.
    return dict(zip(labels, [1 - heights[0], heights[0]] if len(scores) == 1 else heights, strict=True))


def _boundaries(predictor: Predictor, values: Floats, labels: Ints) -> tuple[Floats, Ints]:
    """Where the label changes, and to what. Each gap with a change is cut up, again and again.

    This needs no formula, so it is as exact for a tree as for a sigmoid.
    """
    gaps = np.flatnonzero(labels[:-1] != labels[1:])
    low, high, before, after = values[gaps], values[gaps + 1], labels[gaps], labels[gaps + 1]
    width = 1.0
    while len(low) and width > SHARPNESS:
        checkpoint()
        parts = max(GUESSES // len(low), 2)
        inner = low[:, None] + (high - low)[:, None] * (np.arange(1, parts) / parts)
        found = predictor.predict(inner.reshape(-1, 1)).reshape(inner.shape)
        cuts, answers = np.column_stack([low, inner, high]), np.column_stack([before, found, after])
        changes = answers[:, :-1] != answers[:, 1:]
        # Rounding makes the label flicker right at a boundary, so only its first change to a class counts.
        for label in predictor.classes:
            arrivals = changes & (answers[:, 1:] == label)
            changes &= ~(arrivals & ((arrivals.cumsum(axis=1) > 1) | (before == label)[:, None]))
        gap, part = np.nonzero(changes)
        low, high = cuts[gap, part], cuts[gap, part + 1]
        before, after = answers[gap, part], answers[gap, part + 1]
        width /= parts
    return low + (high - low) / 2, after
