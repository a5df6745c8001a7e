"""The exact difference between two datasets, so that undo need not keep a copy for every stroke."""

from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from model.arrays import Ints, Mask
from model.data.dataset import Dataset

Array = NDArray[Any]

ARRAYS = ("points", "labels", "held_out")
NO_ROWS: Ints = np.empty(0, np.intp)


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
    def between(cls, before: Dataset, after: Dataset) -> Self:
        if after.removal and after.removal[0]() is before:
            sides = {name: _sides_of_removal(getattr(before, name), after.removal[1]) for name in ARRAYS}
        else:
            sides = {name: _sides(getattr(before, name), getattr(after, name)) for name in ARRAYS}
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


def _sides_of_removal(before: Array, rows: Ints) -> tuple[_Side, _Side]:
    none = before[NO_ROWS]
    return _Side(rows, before[rows], NO_ROWS, none), _Side(NO_ROWS, none, NO_ROWS, none)


def _sides(before: Array, after: Array) -> tuple[_Side, _Side]:
    """Always exact, and small if rows came or went only at the end."""
    removed, added = np.arange(len(after), len(before)), np.arange(len(before), len(after))
    if before.shape[1:] == after.shape[1:] and before.dtype == after.dtype:
        old, new = _without(before, removed), _without(after, added)
        rows = NO_ROWS if old is new else np.flatnonzero(_differs(old, new))
        sides = _Side(removed, before[removed], rows, old[rows]), _Side(added, after[added], rows, new[rows])
        size = rows.nbytes + removed.nbytes + sum(side.own.nbytes + side.differing.nbytes for side in sides)
        if size < before.nbytes + after.nbytes:
            return sides
    return _Side(slice(None), before, NO_ROWS, before[:0]), _Side(slice(None), after, NO_ROWS, after[:0])


def _differs(old: Array, new: Array) -> Mask:
    """For each row, bit by bit, so that even the sign of a zero comes back."""
    if old.ndim == 1:
        return old != new
    cells = old.view(np.uint64) != new.view(np.uint64)
    # NumPy is slow to reduce short rows.
    return cells.any(axis=1) if cells.shape[1] > 8 else reduce(np.logical_or, cells.T)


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
