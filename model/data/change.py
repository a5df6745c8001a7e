"""The exact difference between two datasets, so that undo need not keep a copy for every stroke."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Ints, Mask
from model.data.dataset import Dataset

Array = NDArray[Any]

ARRAYS = ("points", "labels", "held_out")
NO_ROWS: Ints = np.empty(0, np.intp)
# Each round of the search for removed rows clears about four in five of the wrong suspects.
ROUNDS = 14


class _Side(NamedTuple):
    """What one of two arrays has that the other has not."""

    # Its rows that the other lacks, and their values.
    own_rows: Ints | slice
    own: Array
    # Its values in the shared rows that differ, which are counted among the shared rows.
    differing_rows: Ints
    differing: Array

    def restored(self, array: Array, other: "_Side") -> Array:
        """This side's array, from the other side's."""
        if isinstance(self.own_rows, slice):
            return self.own
        if len(other.own):
            array = _without(array, other.own_rows)
        if len(self.differing):
            array = array.copy()
            array[self.differing_rows] = self.differing
        return _with(array, self.own_rows, self.own) if len(self.own) else array


@dataclass(frozen=True, eq=False)
class Change:
    # Before and after without their rows: the names, the scale and the source.
    shells: tuple[Dataset, Dataset]
    # Before and after, for each of ARRAYS.
    sides: dict[str, tuple[_Side, _Side]]

    @classmethod
    def between(cls, before: Dataset, after: Dataset, removed: Ints = NO_ROWS) -> Self:
        """Naming the rows that were removed saves the search for them."""
        removed, added = np.unique(removed), np.arange(len(before), len(after))
        if len(after) >= len(before):
            removed = NO_ROWS
        elif len(removed) != len(before) - len(after):
            removed = _removed_rows(before.points, after.points)
        sides = {name: _sides(getattr(before, name), getattr(after, name), removed, added) for name in ARRAYS}
        return cls((before.subset(NO_ROWS), after.subset(NO_ROWS)), sides)

    def apply(self, before: Dataset) -> Dataset:
        return self._towards(1, before)

    def revert(self, after: Dataset) -> Dataset:
        return self._towards(0, after)

    @property
    def nbytes(self) -> int:
        parts = (part for pair in self.sides.values() for side in pair for part in side)
        return sum(part.nbytes for part in parts if isinstance(part, np.ndarray))

    def _towards(self, end: int, dataset: Dataset) -> Dataset:
        arrays: dict[str, Any] = {
            name: pair[end].restored(getattr(dataset, name), pair[1 - end])
            for name, pair in self.sides.items()
        }
        return replace(self.shells[end], **arrays)


def _sides(before: Array, after: Array, removed: Ints, added: Ints) -> tuple[_Side, _Side]:
    """Exact whichever rows are said to be removed and added; small if they are the right ones."""
    if before.shape[1:] == after.shape[1:] and before.dtype == after.dtype:
        old, new = _without(before, removed), _without(after, added)
        rows = NO_ROWS if old is new else np.flatnonzero(_differs(old, new))
        sides = _Side(removed, before[removed], rows, old[rows]), _Side(added, after[added], rows, new[rows])
        size = rows.nbytes + removed.nbytes + sum(side.own.nbytes + side.differing.nbytes for side in sides)
        if size < before.nbytes + after.nbytes:
            return sides
    return _Side(slice(None), before, NO_ROWS, before[:0]), _Side(slice(None), after, NO_ROWS, after[:0])


def _removed_rows(before: Floats, after: Floats) -> Ints:
    """As many rows as `before` has more; those that were removed, where that can be told."""
    count = len(before) - len(after)
    if before.shape[1] != after.shape[1] or not (shifted := _differs(before[: len(after)], after)).any():
        return np.arange(len(after), len(before))
    first = int(shifted.argmax())
    if not _differs(before[first + count :], after[first:]).any():
        return np.arange(first, first + count)
    # Hash the rows into buckets: one that is as full after as before has lost nothing.
    rng, bits = np.random.default_rng(0), max((4 * count).bit_length(), 12)
    suspects, keys = np.arange(len(before)), [_keys(before), _keys(after)]
    for _ in range(ROUNDS):
        stir = rng.integers(2**64, dtype=np.uint64) | np.uint64(1)
        old, new = ((each * stir >> np.uint64(64 - bits)).view(np.int64) for each in keys)
        has_lost = np.bincount(old, minlength=2**bits) > np.bincount(new, minlength=2**bits)
        still = np.flatnonzero(has_lost[old])
        suspects, keys = suspects[still], [keys[0][still], keys[1].compress(has_lost[new])]
        if len(suspects) <= count:
            break
    return suspects[:count]


def _keys(points: Floats) -> NDArray[np.uint64]:
    keys = np.zeros(len(points), np.uint64)
    for column in points.T:
        keys ^= column.view(np.uint64)
        keys ^= keys >> np.uint64(32)
        keys *= np.uint64(0x9E3779B97F4A7C15)
    return keys


def _differs(old: Array, new: Array) -> Mask:
    """For each row, bit by bit, so that even the sign of a zero comes back."""
    if old.ndim == 1:
        return old != new
    differs = np.zeros(len(old), bool)
    for column in (old.view(np.uint64) != new.view(np.uint64)).T:
        differs |= column
    return differs


def _are_last(rows: Ints, count: int) -> bool:
    return bool(rows[0] == count - len(rows))


def _others(rows: Ints, count: int) -> Mask:
    others = np.ones(count, bool)
    others[rows] = False
    return others


def _without(array: Array, rows: Ints | slice) -> Array:
    assert not isinstance(rows, slice)
    if len(rows) == 0:
        return array
    if _are_last(rows, len(array)):
        return array[: rows[0]]
    others = _others(rows, len(array))
    return array[others] if array.ndim == 1 else array.compress(others, axis=0)


def _with(array: Array, rows: Ints, values: Array) -> Array:
    count = len(array) + len(rows)
    if _are_last(rows, count):
        return np.concatenate([array, values])
    # The places to be filled repeat a neighbour at first: one gather is much quicker than a scatter.
    whole = array.take(np.cumsum(_others(rows, count)) - 1, axis=0)
    whole[rows] = values
    return whole
