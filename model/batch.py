"""Rows that are worked on together."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, Ints, Mask
from model.caching import cached_property
from model.interruption import checkpoint

Block = TypeVar("Block")
Result = TypeVar("Result")

# Arrays of this many numbers stay in the processor's cache.
BLOCK_CELLS = 49_152
THREADS = min(os.cpu_count() or 1, 4)

_pool = ThreadPoolExecutor(THREADS, thread_name_prefix="blocks")
# Once it has freed an array this large, glibc keeps a block's working arrays instead of handing them
# back to the system and faulting them in again at every iteration.
np.empty(2**20)
# Threads, and painting, ask for the interpreter's lock hundreds of times, and must not wait 5 ms for each.
sys.setswitchinterval(0.0005)


@dataclass(frozen=True, eq=False)
class Batch:
    # (F + 1) × n: the features, then a row of ones.
    inputs: Floats
    # From 0 to classes − 1.
    labels: Ints
    classes: int

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def features(self) -> Floats:
        return self.inputs[:-1]

    @cached_property
    def targets(self) -> Mask:
        """1-of-K coding, K × n."""
        return self.labels == np.arange(self.classes, dtype=self.labels.dtype)[:, None]

    @cached_property
    def wrong_signs(self) -> NDArray[Any]:
        """The sign of a wrong score, K × n: −1 for the point's own class, +1 for the others."""
        # Bytes where many classes would take much memory.
        return 1 - 2 * self.targets.astype(np.float64 if self.classes == 2 else np.int8)

    @cached_property
    def own(self) -> Ints:
        """Where each point's own class is in a flattened K × n array."""
        return self.labels.astype(np.intp) * len(self) + np.arange(len(self))

    def take(self, rows: Ints | slice) -> Self:
        # Unlike indexing, `take` keeps each feature's row together in memory.
        inputs = self.inputs[:, rows] if isinstance(rows, slice) else self.inputs.take(rows, axis=1)
        return type(self)(inputs, self.labels[rows], self.classes)

    def blocks(self, width: int) -> list[Self]:
        if len(self) * width <= BLOCK_CELLS:
            return [self]
        if width not in self._blocks:
            self._blocks[width] = [self.take(rows) for rows in block_slices(len(self), width)]
        return self._blocks[width]

    @cached_property
    def _blocks(self) -> dict[int, list[Self]]:
        return {}


def block_slices(count: int, width: int) -> list[slice]:
    """Cuts up work that needs `width` numbers for each of `count` points."""
    size = max(BLOCK_CELLS // width, 256)
    return [slice(first, first + size) for first in range(0, max(count, 1), size)]


def map_blocks(work: Callable[[Block], Result], blocks: Sequence[Block]) -> list[Result]:
    """The results in order, so that sums do not depend on how many threads shared the work."""
    if len(blocks) < 4:
        return [work(block) for block in blocks]

    def work_through(share: Sequence[Block]) -> list[Result]:
        results = []
        with np.errstate(all="ignore"):
            for block in share:
                checkpoint()
                results.append(work(block))
        return results

    size = -(-len(blocks) // THREADS)
    shares = [blocks[first : first + size] for first in range(0, len(blocks), size)]
    # With the caller's context, the pool's threads pause and stop when the caller does.
    futures = [_pool.submit(copy_context().run, work_through, share) for share in shares[1:]]
    results = work_through(shares[0])
    for future, share in zip(futures, shares[1:], strict=True):
        # A pool that is busy with other work must not hold this up.
        results += work_through(share) if future.cancel() else future.result()
    return results


def map_ahead(work: Callable[[Block], Result], blocks: Iterable[Block]) -> Iterator[Result]:
    """The results in order, while the other threads work on the next few blocks."""
    coming: deque[Future[Result]] = deque()
    for block in blocks:
        coming.append(_pool.submit(work, block))
        if len(coming) > THREADS:
            yield coming.popleft().result()
    while coming:
        yield coming.popleft().result()
