"""Training: the one path that the window and the command line share."""

import math
import time
from collections.abc import Callable

import numpy as np

from model.classifiers import CLASSIFIERS
from model.classifiers.learner import Progress
from model.data.dataset import Dataset
from model.errors import InputError
from model.history import History, Step
from model.interruption import checkpoint
from model.predictor import Predictor
from model.problem import Problem
from model.settings import Settings


class Run:
    """One classifier on one dataset, and what it has learned so far. May raise InputError."""

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self.dataset, self.settings = dataset, settings
        with np.errstate(all="ignore"):
            self.problem = Problem(dataset, settings.values, settings.start)
            self.learner = CLASSIFIERS[settings["classifier"]].build(self.problem)
        if settings.start and not self.learner.resumable:
            raise InputError(f"{settings['classifier']} cannot start from given weights.")
        self.history = History(settings.start.iteration if settings.start else 0)

    @property
    def last_possible(self) -> int:
        """The iteration at which the run has ended, or must end."""
        if self.history.status or self.learner.direct:
            return max(self.history.last, self.history.first)
        return max(self.history.first + self.settings.values.get("iterations", 0), self.history.last)

    def predictor(self, iteration: int | None = None) -> Predictor:
        return Predictor(self.learner, self.history.step(iteration).weights)

    def train(self, on_step: Callable[[Step], None] = lambda step: None) -> None:
        history = self.history
        held_out = int(np.count_nonzero(self.dataset.testing))
        for library in self.learner.libraries:
            __import__(library)
        # This thread's own clock stands still while it is parked or another run has its turn.
        began = time.thread_time()

        def record(progress: Progress) -> None:
            nonlocal began
            seconds = time.thread_time() - began
            test_loss = test_accuracy = math.nan
            if held_out:
                testing = self.problem.testing
                test_loss, right = (
                    self.learner.assess(progress.weights, testing) if len(testing) else (math.nan, 0)
                )
                test_accuracy = right / held_out
                began = time.thread_time() - seconds
            weights, loss, accuracy, evaluations, passes = progress
            step = Step(
                history.last + 1,
                weights,
                loss,
                accuracy,
                test_loss,
                test_accuracy,
                evaluations,
                passes,
                seconds,
            )
            history.append(step)
            on_step(step)
            checkpoint()

        # Overflow is looked for in the results, and reported as divergence.
        with np.errstate(all="ignore"):
            history.status = self.learner.train(record)


def train(dataset: Dataset, settings: Settings, on_step: Callable[[Step], None] = lambda step: None) -> Run:
    run = Run(dataset, settings)
    run.train(on_step)
    return run
