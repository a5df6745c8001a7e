"""The table of results: one row a run, at the iteration on screen."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Mask
from model.classifiers.learner import Status
from model.comparison.kinds import LossKind, loss_kind
from model.comparison.names import run_names
from model.frame import Frame, Moment


@dataclass(frozen=True)
class Result:
    """None stands where there is no such number: no model, no held-out rows, no iterations."""

    name: str
    status: str
    loss: float | None = None
    loss_kind: LossKind | None = None
    accuracy: float | None = None
    held_out_accuracy: float | None = None
    iterations: int | None = None
    evaluations: int | None = None
    seconds: float | None = None


def results(frame: Frame) -> list[Result]:
    names = run_names(frame.experiment.runs)
    return [
        _result(name, moment) if moment else Result(name, "no model")
        for name, moment in zip(names, frame.moments, strict=True)
    ]


def _result(name: str, moment: Moment) -> Result:
    run, step = moment.run, moment.step
    return Result(
        name=name,
        status=_status(moment),
        loss=step.loss,
        loss_kind=loss_kind(run),
        accuracy=_accuracy(moment, run.dataset.training, step.accuracy),
        held_out_accuracy=_accuracy(moment, run.dataset.testing, step.test_accuracy),
        iterations=None if run.learner.direct else step.iteration,
        evaluations=int(step.evaluations) if "optimizer" in run.settings.values else None,
        seconds=step.seconds,
    )


def _accuracy(moment: Moment, rows: Mask, recorded: float) -> float | None:
    """Training records the accuracy at a threshold of one half."""
    if not rows.any():
        return None
    return float(1 - np.mean(moment.predictor.mistakes[rows])) if moment.predictor.is_shifted else recorded


def _status(moment: Moment) -> str:
    status = moment.run.history.status
    if not moment.is_last:
        return "learning"
    if status is Status.LIMIT:
        return "limit reached"
    return "solved directly" if moment.run.learner.direct and status is Status.CONVERGED else str(status)
