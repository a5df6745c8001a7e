"""Round numbers for an axis."""

import numpy as np


def round_gap(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least this."""
    power = 10.0 ** np.floor(np.log10(least))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= least)


def multiples(gap: float, low: float, high: float) -> list[float]:
    """With any that rounding has put just outside the range."""
    return (gap * np.arange(np.ceil(low / gap - 1e-9), np.floor(high / gap + 1e-9) + 1)).tolist()
