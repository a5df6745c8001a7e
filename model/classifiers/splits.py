"""The search for a tree's best split."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.batch import Batch
from model.interruption import checkpoint

# Features are searched together until they come to this many values.
VALUES_AT_ONCE = 65_536
# A hair past the middle, so that a point exactly midway goes left in any units, however they round.
MIDWAY = 0.5 + 1e-9


class Split(NamedTuple):
    # The fall in Gini impurity, times the number of points.
    gain: float
    # The size of the smaller side. It settles ties, which keeps the tree shallow.
    balance: int
    feature: int
    threshold: float
    # How many points go left.
    size: int


def sorted_rows(batch: Batch) -> Ints:
    """F × n: for each feature, the points in its order. Splitting keeps the order, so one sort is enough."""
    orders = np.empty(batch.features.shape, np.int32)
    for feature, values in enumerate(batch.features):
        checkpoint()
        orders[feature] = np.argsort(values)
    return orders


def best_split(batch: Batch, orders: Ints, counts: Floats) -> Split | None:
    """For the points of one node; None if they are of one class, or all in one place.

    n × Gini = n − Σ count² / n, so the best split has the greatest Σ count² / n over its two sides.
    """
    present, points = np.flatnonzero(counts).tolist(), orders.shape[1]
    if len(present) < 2:
        return None
    sizes = np.arange(1.0, points)
    best: Split | None = None
    together = max(VALUES_AT_ONCE // points, 1)
    for first in range(0, len(orders), together):
        rows = orders[first : first + together]
        values = batch.inputs.take(rows + len(batch) * np.arange(first, first + len(rows))[:, None])
        labels = batch.labels.take(rows[:, :-1])
        left_squares, right_squares = np.zeros(labels.shape), np.zeros(labels.shape)
        for label in present:
            checkpoint()
            left = np.cumsum(labels == label, axis=1, dtype=np.int32).astype(np.float64)
            left_squares += left**2
            right_squares += (counts[label] - left) ** 2
        purity = left_squares / sizes + right_squares / sizes[::-1]
        purity[values[:, 1:] == values[:, :-1]] = 0
        if (highest := purity.max()) == 0:
            continue
        features, places = np.nonzero(purity == highest)
        balances = np.minimum(places + 1, points - places - 1)
        feature, place = int(features[balances.argmax()]), int(places[balances.argmax()])
        low, high = values[feature, place : place + 2]
        threshold = min(low + MIDWAY * (high - low), np.nextafter(high, low))
        gain = highest - counts @ counts / points
        split = Split(float(gain), int(balances.max()), first + feature, float(threshold), place + 1)
        if best is None or split[:2] > best[:2]:
            best = split
    return best


def divided(batch: Batch, orders: Ints, split: Split) -> tuple[Ints, Ints]:
    """The sorted rows of the two sides."""
    # Only this node's points are set and read, so a small node costs little in large data.
    is_left = np.empty(len(batch), bool)
    is_left[orders[split.feature]] = np.arange(orders.shape[1]) < split.size
    goes_left = is_left.take(orders).ravel()
    left, right = orders.compress(goes_left), orders.compress(~goes_left)
    return left.reshape(len(orders), -1), right.reshape(len(orders), -1)
