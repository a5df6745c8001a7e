"""What a page can put under its text: any setting, and the weights."""

from dataclasses import replace
from typing import Any

import numpy as np

from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.parameters import Matrix, Parameter, declared
from model.settings import ROOTS

WEIGHTS = Matrix(
    name="weights",
    label="Weights",
    help="The weights as the optimizer sees them, with the bias last. Type others, and press Enter.",
    default=None,
)
CONTROLS = (*declared(ROOTS), WEIGHTS.name)
MOST_WEIGHTS = 30


def offered(names: tuple[str, ...], frame: Frame) -> tuple[list[Parameter], dict[str, Any]]:
    """Those that apply to the selected run, none of them folded away, and their values."""
    settings = frame.experiment.settings
    parameters, values = dict(settings.parameters), dict(settings.values)
    moment = frame.moment
    if moment and moment.run.learner.resumable and len(moment.step.weights) <= MOST_WEIGHTS:
        rows = moment.run.learner.linear_rows(moment.step.weights)
        if rows is not None:
            parameters[WEIGHTS.name], values[WEIGHTS.name] = WEIGHTS, (rows.round(2) + 0.0).tolist()
    return [replace(parameters[name], rare=False) for name in names if name in parameters], values


def with_weights(experiment: Experiment, frame: Frame, typed: object) -> Experiment:
    """Starts from the weights that were typed; from the usual ones if that is None."""
    moment = frame.moment
    if typed is None or moment is None:
        return experiment.with_start(None)
    weights, needed = np.ravel(WEIGHTS.read(typed)), len(moment.step.weights)
    if len(weights) != needed:
        raise InputError(
            f"This model has {needed} weights, with the bias last, and these are {len(weights)}."
        )
    return experiment.with_start(moment.predictor.as_start(0, weights))
