"""When an optimizer's run is over, and why."""

import math
from collections import deque
from itertools import pairwise

import numpy as np

from model.classifiers.learner import Status
from model.errors import InputError
from model.objective import Evaluation, Objective

GRADIENT_TOLERANCE = 1e-5
# A loss that has grown by this factor is not coming back.
RUNAWAY = 1e15
# An objective with kinks has stopped falling when this many iterations bring no new low worth the name.
PATIENCE = 100
# How many ever larger rises show that a loss is growing exponentially.
RISES = 8


class Referee:
    def __init__(self, objective: Objective, limit: int) -> None:
        self.objective, self.limit = objective, limit
        self.status: Status | None = None
        self._kinked = objective.l1 > 0 or not objective.loss.smooth
        # Kept so far, the start included.
        self.steps = 0
        self._first = self._lowest = math.inf
        self._lowest_at = 0
        self._recent: deque[float] = deque(maxlen=PATIENCE)

    def admits(self, here: Evaluation) -> bool:
        """Whether this step can be kept. Sets `status` if the run ends with it."""
        loss, gradient, _ = here
        squared_length = float(gradient.dot(gradient))
        if not math.isfinite(loss + squared_length):
            if self.steps == 0:
                raise InputError(
                    "The loss is too large to compute at the start. Use smaller weights, or standardize."
                )
            self.status = Status.DIVERGED
            return False
        if self.steps == 0:
            self._first = loss
        self.steps += 1
        self._recent.append(loss)
        # The length is quicker to find than the largest component, and mostly settles the matter.
        is_level = squared_length < 2 * len(gradient) * GRADIENT_TOLERANCE**2 and self._is_level(here)
        if loss > RUNAWAY * (self._first + 1):
            self.status = Status.DIVERGED
        elif is_level or (self._kinked and self._has_stopped_falling(loss)):
            self.status = Status.CONVERGED
        elif self.steps > self.limit:
            self.status = Status.DIVERGED if self._is_blowing_up() else Status.LIMIT
        return True

    def when_optimizer_gives_up(self) -> Status:
        # A line search that fails is how a hinge loss's optimum looks.
        return Status.CONVERGED if self._kinked and self.steps > 1 else Status.STALLED

    def _is_level(self, here: Evaluation) -> bool:
        return not self.objective.l1 and np.abs(here.gradient).max() <= GRADIENT_TOLERANCE

    def _has_stopped_falling(self, loss: float) -> bool:
        if loss < self._lowest * (1 - 1e-7):
            self._lowest, self._lowest_at = loss, self.steps
        if self.steps - self._lowest_at < PATIENCE:
            return False
        # A tiny rate also brings no new low, but then the latest fall is much of the whole fall.
        is_crawling = self._recent[0] - loss > 1e-3 * max(self._first - loss, 1e-12 * loss)
        return not is_crawling and max(self._recent) <= self._lowest * 1.01

    def _is_blowing_up(self) -> bool:
        """Above its start and rising faster and faster, where a loss that merely swings levels off."""
        losses = np.array(self._recent)
        if losses[-1] <= self._first or len(losses) <= 2 * RISES:
            return False
        # Every other one, for the weights change sides at each step.
        rises = np.diff(losses[::-2][RISES::-1])
        steadily = rises[0] > 1e-6 * losses[-1] and (np.diff(rises) > 0).all()
        # Mini-batches blur the single steps, but not the trend.
        quarters = [np.median(part) for part in np.array_split(losses, 4)]
        return bool(
            steadily or (quarters[0] > 100 * self._first and all(b > 1.5 * a for a, b in pairwise(quarters)))
        )
