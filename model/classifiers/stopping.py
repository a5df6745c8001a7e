"""When an optimizer's run is over, and why."""

import math
from collections import deque

import numpy as np

from model.arrays import Floats
from model.classifiers.learner import Status
from model.errors import InputError
from model.objective import Evaluation, Objective

GRADIENT_TOLERANCE = 1e-5
# A loss that has grown by this factor is not coming back.
RUNAWAY = 1e15
# An objective with kinks has stopped falling when this many iterations bring no new low worth the name.
PATIENCE = 100


class Referee:
    def __init__(self, objective: Objective, limit: int) -> None:
        self.objective, self.limit = objective, limit
        self.status: Status | None = None
        self._kinked = objective.l1 > 0 or not objective.loss.smooth
        self._updates = -1
        self._first = self._lowest = math.inf
        self._lowest_at = 0
        self._recent: deque[float] = deque(maxlen=PATIENCE)

    def admits(self, weights: Floats, here: Evaluation) -> bool:
        """Whether this step can be kept. Sets `status` if the run ends with it."""
        steepest = np.abs(here.gradient).max()
        if not math.isfinite(here.loss + steepest):
            if self._updates < 0:
                raise InputError(
                    "The loss is too large to compute at the start. Use smaller weights, or standardize."
                )
            self.status = Status.DIVERGED
            return False
        self._updates += 1
        if self._updates == 0:
            self._first = here.loss
        is_level = steepest <= GRADIENT_TOLERANCE and not self.objective.l1
        if here.loss > RUNAWAY * max(self._first, 1):
            self.status = Status.DIVERGED
        elif is_level or self._has_stopped_falling(here.loss):
            self.status = Status.CONVERGED
        elif self._updates >= self.limit:
            self.status = Status.LIMIT
        return True

    def when_optimizer_gives_up(self) -> Status:
        # A line search that fails is how a hinge loss's optimum looks.
        return Status.CONVERGED if self._kinked and self._updates > 0 else Status.STALLED

    def _has_stopped_falling(self, loss: float) -> bool:
        if not self._kinked:
            return False
        self._recent.append(loss)
        if loss < self._lowest * (1 - 1e-7):
            self._lowest, self._lowest_at = loss, self._updates
        return self._updates - self._lowest_at >= PATIENCE and max(self._recent) <= self._lowest * 1.01
