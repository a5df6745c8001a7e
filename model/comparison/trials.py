"""Training a run again, out of sight, on other rows or with other settings."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from model.batch import Batch
from model.classifiers.learner import Status
from model.data.dataset import Dataset
from model.history import Step
from model.settings import Settings
from model.training import Run

RESTARTED = "This run's start has already learned from the points, so it was trained from the beginning."


class _Reached(Exception):
    pass


@dataclass(frozen=True)
class Trial:
    """Errors are shares of points that are wrong. Neither loss has a penalty in it."""

    training_error: float = math.nan
    held_out_error: float = math.nan
    training_loss: float = math.nan
    held_out_loss: float = math.nan
    status: Status | None = None


def has_head_start(settings: Settings) -> bool:
    """A branch's weights have seen every point, and would carry the answers into any test."""
    return settings.start is not None and settings.start.iteration > 0


def retrained(dataset: Dataset, settings: Settings, iteration: int | None = None) -> Run:
    """Trained as far as that iteration, or to the end."""

    def stop_there(step: Step) -> None:
        if step.iteration == iteration:
            raise _Reached

    run = Run(dataset, settings.starting_at(None) if has_head_start(settings) else settings)
    with suppress(_Reached):
        run.train(stop_there)
    return run


def trial(dataset: Dataset, settings: Settings) -> Trial:
    """Trains to the end, and only then looks at the held-out rows."""
    run = retrained(dataset.subset(np.flatnonzero(dataset.training)), settings)
    weights, problem = run.history.step().weights, run.problem
    labels = dataset.labels[dataset.testing]
    # Points of a class that it has never seen are wrong, and have no loss.
    known = dataset.testing & problem.knows(dataset.labels)
    with np.errstate(all="ignore"):
        training_loss, training_right = run.learner.assess(weights, problem.training)
        loss, right = math.nan, 0
        if known.any():
            inputs = problem.encoder.inputs(dataset.points[known])
            testing = Batch(inputs, problem.places(dataset.labels[known]), len(problem.classes))
            loss, right = run.learner.assess(weights, testing)
    errors = 1 - training_right / len(problem.training), 1 - right / len(labels)
    return Trial(*errors, training_loss, loss, run.history.status)
