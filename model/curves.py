"""A run's curves, cut down to what a small plot can show."""

import math

import numpy as np

from model.arrays import Floats
from model.history import History

BUCKETS = 300


def progress_axis(history: History, against: str, rows: int) -> Floats:
    if against == "iterations":
        return np.arange(history.first, history.first + rows, dtype=float)
    return history.curve(against)[:rows]


def curve_until(history: History, name: str, iteration: int, against: str = "iterations") -> Floats:
    """M × 2 points up to an iteration. A long curve keeps each stretch's highest and lowest, so spikes show."""
    rows = iteration - history.first + 1
    x, y = progress_axis(history, against, rows), history.curve(name)[:rows]
    if rows > 4 * BUCKETS:
        size = rows // BUCKETS
        buckets = y[: size * (rows // size)].reshape(-1, size)
        firsts = np.arange(len(buckets)) * size
        kept = np.unique(
            [*(firsts + buckets.argmin(axis=1)), *(firsts + buckets.argmax(axis=1)), 0, rows - 1]
        )
        x, y = x[kept], y[kept]
    return np.column_stack([x, y])


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, …, so that an axis grows in a few jumps and not at every frame."""
    if not 0 < value < 1e300:
        return 1.0 if value <= 0 else 1e300
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value)
