"""A run's record: every iteration's numbers, and its weights within a memory budget."""

from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from model.arrays import Floats
from model.classifiers.learner import Status

WEIGHT_BUDGET_BYTES = 32 * 2**20
# What Python spends on keeping an array, however small.
ARRAY_OVERHEAD_BYTES = 200


class Step(NamedTuple):
    iteration: int
    weights: Floats
    loss: float
    accuracy: float
    # NaN where no rows are held out. The held-out loss has no penalty in it.
    test_loss: float
    test_accuracy: float
    evaluations: float
    passes: float
    seconds: float


CURVES = Step._fields[2:]


class History:
    """One thread appends while others read: whatever `last` says is there is complete."""

    def __init__(self, first: int = 0) -> None:
        self.first = first
        self.last = first - 1
        # None until the run is over.
        self.status: Status | None = None
        self._numbers: Floats = np.empty((256, len(CURVES)))
        self._kept: list[tuple[int, Floats]] = []
        self._newest: tuple[int, Floats] | None = None
        self._stride = 1
        self._bytes = 0

    @classmethod
    def restored(
        cls, first: int, numbers: Floats, weights: dict[int, Floats], status: Status | None
    ) -> "History":
        """A saved record: one row of CURVES an iteration, and the weights of at least one iteration."""
        history = cls(first)
        history._numbers, history.last, history.status = numbers, first + len(numbers) - 1, status
        history._kept = sorted(weights.items())
        history._newest = history._kept[-1]
        return history

    def __len__(self) -> int:
        return self.last - self.first + 1

    def append(self, step: Step) -> None:
        row = step.iteration - self.first
        if row == len(self._numbers):
            self._numbers = np.concatenate([self._numbers, np.empty_like(self._numbers)])
        self._numbers[row] = step[2:]
        self._newest = step[:2]
        if row % self._stride == 0:
            self._kept.append(self._newest)
            self._bytes += step.weights.nbytes + ARRAY_OVERHEAD_BYTES
            if self._bytes > WEIGHT_BUDGET_BYTES and len(self._kept) > 2:
                self._kept, self._stride = self._kept[::2], self._stride * 2
                self._bytes = sum(weights.nbytes + ARRAY_OVERHEAD_BYTES for _, weights in self._kept)
        self.last = step.iteration

    @property
    def numbers(self) -> Floats:
        """One row of CURVES an iteration."""
        rows = len(self)
        return self._numbers[:rows]

    def curve(self, name: str) -> Floats:
        """One of CURVES, from the first iteration to the last."""
        return self.numbers[:, CURVES.index(name)]

    def kept(self) -> list[tuple[int, Floats]]:
        """The iterations whose weights are kept, with those weights."""
        newest, kept = self._newest, list(self._kept)
        return kept if newest is None or (kept and kept[-1][0] >= newest[0]) else [*kept, newest]

    def step(self, iteration: int | None = None) -> Step:
        """The last kept step at or before this iteration, else the first; for None, the newest."""
        found, kept = self._newest, self._kept
        assert found is not None, "nothing has been recorded yet"
        if iteration is not None and iteration < found[0]:
            found = kept[max(bisect_right(kept, iteration, key=lambda entry: entry[0]) - 1, 0)]
        return Step(*found, *self._numbers[found[0] - self.first].tolist())

    def after(self, iteration: int) -> int:
        """The next iteration that can be shown."""
        kept = self._kept
        place = bisect_right(kept, iteration, key=lambda entry: entry[0])
        return kept[place][0] if place < len(kept) else max(self.last, iteration + 1)
