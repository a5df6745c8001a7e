"""Changes to an experiment's list of runs."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from model import limits
from model.arrays import Floats
from model.classifiers import CLASSIFIERS
from model.classifiers.optimized import OptimizedLearner
from model.data.dataset import UNLABELLED, Dataset
from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.optimizers import OPTIMIZERS
from model.predictor import Predictor
from model.settings import Settings
from model.training import Run

# In order of preference; the rest of each registry stands in for those that are refused.
RACERS = ("gd", "momentum", "adam", "cg", "newton", "lbfgs")
CONTENDERS = ("logistic", "network", "tree", "knn", "qda", "lda")
RACE_SIZE = 5
# Past this, one step of Newton's method would hold up the whole race.
NEWTON_WEIGHTS = 300


def pin(experiment: Experiment) -> Experiment:
    """Leaves the selected run as it is, and selects a twin of it to be changed."""
    return _with_run(experiment, experiment.settings)


def branch(experiment: Experiment, predictor: Predictor, iteration: int) -> Experiment:
    """Keeps the selected run, and selects another that goes on from its model at that iteration."""
    if not predictor.learner.resumable:
        label = experiment.settings.option("classifier").label
        raise InputError(f"{label} cannot go on from given weights, so it cannot branch. Pin it instead.")
    return pin(experiment).with_start(predictor.as_start(iteration))


def set_by_hand(experiment: Experiment, predictor: Predictor, weights: Floats, iteration: int) -> Experiment:
    """Counts from 0 again, unless that would rewind the other runs under the user's hand."""
    return experiment.with_start(predictor.as_start(iteration if len(experiment.runs) > 1 else 0, weights))


def select(experiment: Experiment, index: int) -> Experiment:
    return replace(experiment, selected=range(len(experiment.runs))[index])


def remove(experiment: Experiment, index: int) -> Experiment:
    if len(experiment.runs) == 1:
        raise InputError("The only run cannot be removed.")
    runs = experiment.runs[:index] + experiment.runs[index + 1 :]
    selected = min(experiment.selected - (index < experiment.selected), len(runs) - 1)
    return replace(experiment, runs=runs, selected=selected)


def keep_only(experiment: Experiment, index: int) -> Experiment:
    return replace(experiment, runs=(experiment.runs[index],), selected=0)


def alone(frame: Frame, index: int) -> Frame:
    """The frame as it would be if that run were the only one."""
    obstacle = frame.obstacle if index == frame.experiment.selected else None
    return Frame(keep_only(frame.experiment, index), (frame.moments[index],), obstacle, frame.moving)


def race_optimizers(experiment: Experiment) -> Experiment:
    """The selected model from one start under several optimizers; logistic regression if it takes none."""
    base = experiment.settings
    if "optimizer" not in base.values:
        base = base.changed({"classifier": None})
    known = {**base.values, "weight_count": _weight_count(experiment.dataset, base)}
    names = [name for name in dict.fromkeys([*RACERS, *OPTIMIZERS]) if not OPTIMIZERS[name].refusal(known)]
    # Away from a convex loss, Newton's method is as happy with a saddle as with a minimum.
    if known["weight_count"] > NEWTON_WEIGHTS or "layers" in known:
        names = [name for name in names if name != "newton"]
    racers = _variants(base, "optimizer", names)[:RACE_SIZE]
    return _replaying(experiment, racers, base)


def compare_classifiers(experiment: Experiment) -> Experiment:
    """The selected classifier among others of different kinds, all on the same features."""
    base = experiment.settings.starting_at(None)
    names = dict.fromkeys([base["classifier"], *CONTENDERS, *CLASSIFIERS])
    contenders = _variants(base, "classifier", names)[: limits.RUNS]
    contenders.sort(key=lambda run: list(CLASSIFIERS).index(run["classifier"]))
    return _replaying(experiment, contenders, base)


def _with_run(experiment: Experiment, settings: Settings) -> Experiment:
    if len(experiment.runs) >= limits.RUNS:
        raise InputError(f"At most {limits.RUNS} runs can be compared. Remove one first.")
    return replace(experiment, runs=(*experiment.runs, settings), selected=len(experiment.runs))


def _variants(base: Settings, picker: str, names: Iterable[str]) -> list[Settings]:
    variants = []
    for name in names:
        with suppress(InputError):
            variants.append(base.changed({picker: name}))
    return variants


def _replaying(experiment: Experiment, runs: list[Settings], base: Settings) -> Experiment:
    selected = runs.index(base) if base in runs else 0
    iteration = base.start.iteration if base.start else 0
    return replace(experiment, runs=tuple(runs), selected=selected, iteration=iteration)


def _weight_count(dataset: Dataset, settings: Settings) -> int:
    """0 while there is no model."""
    # One point of each class tells, and a feature map on them all would take long.
    labels = np.where(dataset.training, dataset.labels, UNLABELLED)
    few = np.array([np.argmax(labels == label) for label in np.flatnonzero(dataset.class_counts)], np.intp)
    with suppress(InputError):
        learner = Run(dataset.subset(few), settings.changed({"optimizer": "gd"})).learner
        if isinstance(learner, OptimizedLearner):
            return len(learner.start)
    return 0
