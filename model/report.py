"""`boundary-lab fit`: trains, and tells the result as JSON."""

import builtins
import json
import math
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from model.arguments import asked_points, open_as_asked
from model.arrays import Floats
from model.classifiers.learner import Status
from model.data.scale import Scale
from model.diagnosis import diagnose
from model.errors import InputError
from model.frame import Moment
from model.predictor import Predictor
from model.saving import check_destination, save_experiment
from model.training import train


def fit(arguments: Namespace) -> str:
    if arguments.save:
        check_destination(arguments.save)
    seconds = {"read": 0.0, "train": 0.0}
    with _timed(seconds, "read"):
        found = open_as_asked(arguments)
    experiment, runs = found.experiment, list(found.runs)
    points = asked_points(experiment.dataset, arguments)
    if (run := runs[experiment.selected]) is None:
        with _timed(seconds, "train"):
            run = runs[experiment.selected] = train(experiment.dataset, experiment.settings)
    if arguments.save:
        save_experiment(arguments.save, experiment, runs)

    result = report(Moment.of(run, experiment.iteration, experiment.view.threshold), points)
    result["messages"] += found.notes
    result["seconds"] = seconds
    lines = (f' "{key}": {json.dumps(_strict(value), ensure_ascii=False)}' for key, value in result.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def report(moment: Moment, points: Floats) -> dict[str, Any]:
    run, step, predictor = moment.run, moment.step, moment.predictor
    dataset, history = run.dataset, run.history
    findings = diagnose(run, step.iteration)
    accuracy, test_accuracy = step.accuracy, step.test_accuracy
    if predictor.is_shifted:
        right = ~predictor.mistakes
        accuracy = right[dataset.training].mean()
        test_accuracy = right[dataset.testing].mean() if dataset.testing.any() else math.nan
    return {
        "rows": dataset.class_counts.sum(),
        "skipped_rows": dataset.source.skipped_rows,
        "features": dataset.feature_names,
        "feature_means": Scale.measure(dataset.training_points).mean,
        "label": dataset.label_name,
        "classes": run.problem.class_names,
        "class_counts": dataset.class_counts[run.problem.classes],
        # An experiment that was saved part of the way through reads like a run that was told to stop there.
        "status": history.status if moment.is_last else Status.LIMIT,
        "iterations": step.iteration,
        "loss": step.loss,
        "accuracy": accuracy,
        "test_accuracy": test_accuracy,
        "weights": predictor.data_weights,
        "at": [_answer(predictor, point[None]) for point in points],
        "messages": [*dataset.source.notes, *(finding.text for finding in findings)],
        "losses": history.curve("loss")[: step.iteration - history.first + 1],
    }


def _answer(predictor: Predictor, point: Floats) -> dict[str, Any]:
    scores, probabilities = predictor.scores(point)[:, 0], predictor.probabilities(point)
    if np.isnan(scores).any():
        raise InputError("--at is too far from the data for this model: its scores overflow.")
    return {
        "class": predictor.problem.dataset.class_names[predictor.predict(point)[0]],
        "scores": scores,
        "probabilities": None if probabilities is None else probabilities[:, 0],
    }


def _strict(value: Any) -> Any:
    """Plain data, with null for the numbers that JSON does not have."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _strict(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_strict(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


@contextmanager
def _timed(seconds: dict[str, float], name: str) -> Iterator[None]:
    """Leaves out imports: SciPy and pandas load on first use, which can take far longer than the work."""
    real_import = builtins.__import__

    def timed_import(*details: Any, **named: Any) -> Any:
        # Putting the earlier figure back counts an import within an import only once.
        before, began = seconds[name], time.perf_counter()
        try:
            return real_import(*details, **named)
        finally:
            seconds[name] = before - (time.perf_counter() - began)

    builtins.__import__, began = timed_import, time.perf_counter()
    try:
        yield
    finally:
        builtins.__import__ = real_import
        seconds[name] += time.perf_counter() - began
