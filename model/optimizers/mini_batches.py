"""Which rows each iteration learns from."""

from functools import lru_cache

import numpy as np

from model.arrays import Ints
from model.parameters import Values


def updates_per_epoch(values: Values, count: int) -> int:
    return -(-count // (values.get("batch") or count))


def batch_rows(values: Values, count: int, update: int) -> Ints | None:
    """The training rows behind an update, counted from 0; None for all of them.

    Each epoch goes through the rows once in a fresh order, and its last batch may be short.
    """
    size = values.get("batch")
    if not size or size >= count:
        return None
    epoch, place = divmod(update, updates_per_epoch(values, count))
    return _order(values["seed"], epoch, count)[place * size : (place + 1) * size]


@lru_cache(maxsize=6)
def _order(seed: int, epoch: int, count: int) -> Ints:
    return np.random.default_rng([seed, epoch]).permutation(count)
