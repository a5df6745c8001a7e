"""Score function × loss × penalty: the one thing that an optimizer is handed."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.batch import Batch, map_blocks
from model.caching import cached_property
from model.interruption import checkpoint
from model.losses import Loss
from model.outputs import Output

BLOCKS_AT_A_TIME = 64

# From the loss's slopes along the scores (R × n) to its gradient along the weights, summed over the points.
Backward = Callable[[Floats], Floats]


class ScoreFunction(ABC):
    # 1 for each weight that the penalty applies to, 0 for each bias.
    penalized: Floats
    # The most numbers that it needs at a time for one point.
    width: int
    # Multiplies every optimizer's automatic rate.
    rate_factor = 1.0

    @abstractmethod
    def start(self) -> Floats: ...

    @abstractmethod
    def forward(self, weights: Floats, inputs: Floats) -> tuple[Floats, Backward]: ...

    def hessian(self, weights: Floats, batch: Batch, loss: Loss) -> Floats:
        """Summed over the points; by central differences of the gradient unless a model knows better."""

        def gradient(at: Floats) -> Floats:
            checkpoint()
            scores, backward = self.forward(at, batch.inputs)
            return backward(loss(scores, batch)[1])

        nudges = 1e-5 * np.eye(len(weights))
        hessian = np.stack([gradient(weights + h) - gradient(weights - h) for h in nudges]) / 2e-5
        return (hessian + hessian.T) / 2


class Evaluation(NamedTuple):
    # With the penalty.
    loss: float
    # Of the loss and the L2 penalty. L1 has its own step.
    gradient: Floats
    accuracy: float


class Objective:
    """Counts the work that the optimizer asks for, so each run has its own."""

    def __init__(
        self, function: ScoreFunction, loss: Loss, output: Output, batch: Batch, l2: float = 0, l1: float = 0
    ) -> None:
        self.function, self.loss, self.output, self.batch = function, loss, output, batch
        self.l2, self.l1 = l2, l1
        self.evaluations = 0
        self.passes = 0.0
        self._blocks = batch.blocks(function.width)
        self._count = len(batch)
        self._l2_rates = l2 * function.penalized
        self._last: tuple[bytes, Evaluation] | None = None

    def __call__(self, weights: Floats, rows: Ints | None = None) -> Evaluation:
        """For the optimizer: over all the points, or over a mini-batch."""
        self.evaluations += 1
        if rows is None:
            self.passes += 1
            return self.evaluate(weights)
        self.passes += len(rows) / self._count
        return self._over(weights, self.batch.take(rows).blocks(self.function.width), len(rows))

    def evaluate(self, weights: Floats) -> Evaluation:
        """For whoever watches: not counted, and free where the optimizer has just been."""
        key = weights.tobytes()
        if self._last is None or self._last[0] != key:
            self._last = key, self._over(weights, self._blocks, self._count)
        return self._last[1]

    def glance(self, weights: Floats) -> Evaluation:
        """For whoever watches and can do without the gradient, which is left empty."""
        return self._over(weights, self._blocks, self._count, with_gradient=False)

    def hessian(self, weights: Floats) -> Floats:
        self.evaluations += 1
        self.passes += 1
        total = np.zeros((len(weights), len(weights)))
        # A few blocks at a time, for each gives a whole matrix.
        for first in range(0, len(self._blocks), 8):
            checkpoint()
            blocks = self._blocks[first : first + 8]
            total += sum(map_blocks(lambda block: self.function.hessian(weights, block, self.loss), blocks))
        return total / len(self.batch) + np.diag(self._l2_rates)

    def penalty(self, weights: Floats) -> float:
        penalized = weights * self.function.penalized
        squares = self.l2 / 2 * float(penalized.dot(penalized))
        return squares + self.l1 * float(np.abs(penalized).sum()) if self.l1 else squares

    def shrink(self, weights: Floats, rate: float) -> Floats:
        """L1's proximal step: towards zero by rate × l1, and no further."""
        return np.sign(weights) * np.maximum(np.abs(weights) - rate * self.l1 * self.function.penalized, 0)

    @cached_property
    def sharpness(self) -> float:
        """A bound on a linear model's curvature. Gradient descent is stable at rates below 2 over this."""
        inputs = self.batch.inputs
        sample = inputs[:, :: max(1, inputs.size * len(inputs) // 200_000_000)]
        moments = sample @ sample.T / sample.shape[1]
        # Power iteration: the whole spectrum of 2,000 features would take a second.
        direction = np.sqrt(np.arange(1.0, len(moments) + 1))
        for _ in range(30):
            direction = moments @ direction
            direction /= np.abs(direction).max()
        largest = direction @ moments @ direction / (direction @ direction)
        return float(self.loss.greatest_bend * largest + self.l2)

    def _over(
        self, weights: Floats, blocks: list[Batch], count: int, with_gradient: bool = True
    ) -> Evaluation:
        if len(blocks) == 1:
            loss, gradient, right = self._sums(weights, with_gradient, blocks[0])
        else:
            loss, gradient, right = 0.0, np.zeros(len(weights) if with_gradient else 0), 0
            # A few blocks at a time, for a network's gradients are large.
            for first in range(0, len(blocks), BLOCKS_AT_A_TIME):
                some = blocks[first : first + BLOCKS_AT_A_TIME]
                for sums in map_blocks(partial(self._sums, weights, with_gradient), some):
                    loss, gradient, right = loss + sums[0], gradient + sums[1], right + sums[2]
        loss, gradient = loss / count, gradient * (1 / count)
        if self.l2 or self.l1:
            loss += self.penalty(weights)
        if self.l2 and with_gradient:
            gradient += self._l2_rates * weights
        return Evaluation(loss, gradient, right / count)

    def _sums(self, weights: Floats, with_gradient: bool, block: Batch) -> tuple[float, Floats, int]:
        scores, backward = self.function.forward(weights, block.inputs)
        right = self.output.count_right(scores, block)
        loss, slopes = self.loss.total(scores, block)
        return loss, backward(slopes) if with_gradient else np.empty(0), right
