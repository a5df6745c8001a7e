"""What a lesson can ask of the live model. Each function is one name in a figure or a goal."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from model.arrays import Floats
from model.classifiers.network import NetworkLearner
from model.classifiers.optimized import OptimizedLearner
from model.comparison.bayes import Truth, truth_of
from model.errors import InputError
from model.frame import Moment
from model.lessons.checks import one_of, place_among
from model.plane import focus_label
from model.view import View

Value = float | int | str
MOST_HESSIAN_WEIGHTS = 200


class NotReadyError(Exception):
    """The run has not got as far as the question, and still may."""


class Question:
    """A run at the iteration on screen, and the options that say which point, class or weight is meant.

    Raises InputError where there is no answer.
    """

    def __init__(self, moment: Moment, view: View, options: Mapping[str, Any]) -> None:
        self.moment, self.view, self.options = moment, view, options
        self.run, self.predictor, self.dataset = moment.run, moment.predictor, moment.run.dataset

    def nth(self, count: int, thing: str) -> int:
        return place_among(self.options.get("n", 1), count, thing)

    def curve(self, name: str) -> Floats:
        """Up to the iteration that is asked for, which the screen must have reached."""
        history, now = self.run.history, self.moment.step.iteration
        until = self.options.get("iteration", now)
        self.require_reached(history.first <= until <= now)
        return history.curve(name)[: until - history.first + 1]

    def require_reached(self, holds: object) -> None:
        if not holds:
            raise InputError("The run never gets there.") if self.moment.is_last else NotReadyError

    @property
    def row(self) -> int:
        chosen = self.view.chosen_point
        return place_among(
            self.options.get("point", None if chosen is None else chosen + 1), len(self.dataset), "point"
        )

    @property
    def point(self) -> Floats:
        point = np.array(self.options["at"] if "at" in self.options else [self.dataset.points[self.row]])
        _require(point.shape == (1, self.dataset.dimensions), "“at” needs one number for each feature.")
        return point

    @property
    def class_place(self) -> int:
        names = self.predictor.problem.class_names
        name = self.options.get("class", self.dataset.class_names[focus_label(self.dataset, self.view)])
        return names.index(one_of(name, names, "class"))

    @property
    def class_points(self) -> Floats:
        dataset = self.dataset
        return dataset.points[dataset.training & (dataset.labels == self.predictor.classes[self.class_place])]

    def of_class(self, rows: Floats) -> Floats:
        """Two classes share one row, which scores the second; the first has its negative."""
        if len(rows) > 1:
            return rows[self.class_place]
        # The last entry is a bias or a score, and least squares measures those from 0.5.
        opposite = -rows[0]
        opposite[-1] += 2 * self.predictor.output.cut
        return rows[0] if self.class_place else opposite

    @property
    def weights(self) -> Floats:
        rows = self.run.learner.linear_rows(self.predictor.weights)
        if rows is None:
            raise InputError("The model is not linear.")
        return self.of_class(rows)

    @property
    def optimized(self) -> OptimizedLearner:
        if not isinstance(self.run.learner, OptimizedLearner):
            raise InputError("The model has no optimizer.")
        return self.run.learner

    @property
    def truth(self) -> Truth:
        return truth_of(self.dataset)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def right(q: Question) -> int:
    return int(np.count_nonzero(q.dataset.training & ~q.predictor.mistakes))


def accuracy(q: Question) -> float:
    return q.curve("accuracy")[-1] if "iteration" in q.options else right(q) / q.dataset.class_counts.sum()


def held_out_accuracy(q: Question) -> float:
    _require(q.dataset.testing.any(), "No points are held out.")
    return 1 - q.predictor.mistakes[q.dataset.testing].mean()


def steps_to(q: Question) -> int:
    """The first iteration that is as good as asked."""
    good = (q.curve("accuracy") >= q.options.get("accuracy", 0)) & (
        q.curve("loss") <= q.options.get("loss", math.inf)
    )
    q.require_reached(good.any())
    return q.run.history.first + int(good.argmax())


def likelihood(q: Question) -> float:
    """The product, over the training points, of the probability of each one's own class."""
    _require(q.run.learner.loss_name == "cross-entropy", "The loss is not a log-likelihood.")
    training = q.run.problem.training
    return math.exp(-len(training) * q.run.learner.assess(q.predictor.weights, training)[0])


def score(q: Question) -> float:
    return q.of_class(q.predictor.scores(q.point))[0]


def probability(q: Question) -> float:
    probabilities = q.predictor.probabilities(q.point)
    if probabilities is None:
        raise InputError("The model gives no probabilities.")
    return probabilities[q.class_place, 0]


def model_input(q: Question) -> float:
    inputs = q.run.problem.encoder.inputs(q.point)[:-1, 0]
    return inputs[q.nth(len(inputs), "input")]


def unit(q: Question) -> float:
    learner = q.run.learner
    if not isinstance(learner, NetworkLearner):
        raise InputError("The model is not a network.")
    inputs = q.run.problem.encoder.inputs(q.point)
    outputs = learner.function.signals(learner.layers(q.predictor.weights), inputs)[1][0][:, 0]
    return outputs[q.nth(len(outputs), "unit")]


def boundary(q: Question) -> float:
    """With one feature and two classes: where w x + b reaches the cut, solved for x."""
    rows = q.predictor.data_weights
    if rows is None or rows.shape != (1, 2) or q.predictor.is_shifted:
        raise InputError("The boundary is not a single point.")
    return (q.predictor.output.cut - rows[0, 1]) / rows[0, 0]


def class_values(q: Question) -> Floats:
    """One feature's values in one class's training points."""
    return q.class_points[:, q.nth(q.dataset.dimensions, "feature")]


def points_at(q: Question) -> int:
    """How many training points of one class lie exactly there."""
    return int((q.class_points == q.point).all(axis=1).sum())


def slope(q: Question) -> float:
    """The gradient's length."""
    iteration = q.run.history.first + len(q.curve("loss")) - 1
    step = q.run.history.step(iteration)
    _require(step.iteration == iteration, "That iteration's weights were not kept.")
    return math.hypot(*q.optimized.objective().evaluate(step.weights).gradient)


def condition(q: Question) -> float:
    """The loss's greatest curvature over its least."""
    _require(len(q.predictor.weights) <= MOST_HESSIAN_WEIGHTS, "There are too many weights.")
    hessian = q.optimized.objective().hessian(q.predictor.weights)
    _require(np.isfinite(hessian).all(), "The curvature is too large.")
    curvatures = np.linalg.eigvalsh(hessian)
    _require(curvatures[0] > 1e-12 * curvatures[-1], "The loss is not a bowl here.")
    return curvatures[-1] / curvatures[0]


def status(q: Question) -> str:
    ending = q.run.history.status
    return ending.value if ending and q.moment.is_last else "running"


@dataclass(frozen=True)
class Quantity:
    answer: Callable[[Question], Value]
    options: tuple[str, ...] = ()
    digits: int = 3
    is_share: bool = False
    is_text: bool = False


POINT = ("at", "point")
QUANTITIES = {
    "points": Quantity(lambda q: int(q.dataset.class_counts.sum())),
    "held-out-points": Quantity(lambda q: int(q.dataset.testing.sum())),
    "features": Quantity(lambda q: q.dataset.dimensions),
    "classes": Quantity(lambda q: len(q.predictor.classes)),
    "mean": Quantity(lambda q: q.dataset.scale.mean[q.nth(q.dataset.dimensions, "feature")], ("n",), 1),
    "deviation": Quantity(
        lambda q: q.dataset.scale.deviation[q.nth(q.dataset.dimensions, "feature")], ("n",), 1
    ),
    "class-points": Quantity(lambda q: len(class_values(q)), ("class",)),
    "points-at": Quantity(points_at, (*POINT, "class")),
    "class-mean": Quantity(lambda q: float(class_values(q).mean()), ("class", "n")),
    "class-lowest": Quantity(lambda q: float(class_values(q).min()), ("class", "n"), 1),
    "class-highest": Quantity(lambda q: float(class_values(q).max()), ("class", "n"), 1),
    "iteration": Quantity(lambda q: q.moment.step.iteration),
    "status": Quantity(status, is_text=True),
    "loss": Quantity(lambda q: q.curve("loss")[-1], ("iteration",), 4),
    "held-out-loss": Quantity(lambda q: q.curve("test_loss")[-1], ("iteration",), 4),
    "right": Quantity(right),
    "wrong": Quantity(lambda q: int(q.dataset.class_counts.sum()) - right(q)),
    "accuracy": Quantity(accuracy, ("iteration",), 1, is_share=True),
    "held-out-accuracy": Quantity(held_out_accuracy, (), 1, is_share=True),
    "true-error": Quantity(lambda q: q.truth.gap(q.predictor).model_error, (), 1, is_share=True),
    "bayes-error": Quantity(lambda q: q.truth.error, (), 1, is_share=True),
    "steps-to": Quantity(steps_to, ("accuracy", "loss")),
    "likelihood": Quantity(likelihood),
    "slope": Quantity(slope, ("iteration",), 4),
    "condition": Quantity(condition, (), 1),
    "weights": Quantity(lambda q: len(q.predictor.weights)),
    "weight": Quantity(lambda q: q.weights[q.nth(len(q.weights) - 1, "weight")], ("class", "n")),
    "bias": Quantity(lambda q: q.weights[-1], ("class",)),
    "length": Quantity(lambda q: math.hypot(*q.weights[:-1]), ("class",)),
    "boundary": Quantity(boundary),
    "feature": Quantity(lambda q: q.point[0, q.nth(q.dataset.dimensions, "feature")], (*POINT, "n"), 1),
    "input": Quantity(model_input, (*POINT, "n")),
    "unit": Quantity(unit, (*POINT, "n")),
    "score": Quantity(score, (*POINT, "class")),
    "exp-score": Quantity(lambda q: np.exp(score(q)), (*POINT, "class")),
    "projection": Quantity(lambda q: score(q) / np.hypot.reduce(q.weights[:-1]), (*POINT, "class")),
    "sigmoid-score": Quantity(lambda q: 1 / (1 + np.exp(-score(q))), (*POINT, "class")),
    "probability": Quantity(probability, (*POINT, "class")),
    "answer": Quantity(lambda q: q.dataset.class_names[q.predictor.predict(q.point)[0]], POINT, is_text=True),
}
