"""Trouble between the model and the shape of the classes."""

import numpy as np

from model.classifiers.learner import Status
from model.diagnosis.case import Case, Finding
from model.errors import Remedy

# A mean loss this small leaves the points' probabilities at 0.9999 and beyond.
SATURATED_LOSS = 5e-5
# Up to this many points, neighbours say nothing about the classes' shape.
HANDFUL = 8


def separable(case: Case) -> Finding | None:
    is_unbounded = "optimizer" in case.values and case.learner.loss_name == "cross-entropy"
    if case.step.accuracy < 1 or case.is_penalized or not is_unbounded or not case.is_linear:
        return None
    remedy = Remedy("Add an L2 penalty", {"l2": 0.01})
    if case.updates == 0 and case.step.loss > SATURATED_LOSS:
        return None
    if case.step.loss > SATURATED_LOSS:
        return Finding("separable", "separable: the weights keep growing", remedy, quiet=True)
    text = (
        "The classes are separable, so larger weights always lower the loss and there is no best fit. "
        "The probabilities have been pushed to 0 and 1, and claim more than the points can show."
    )
    return Finding("separable", text, remedy)


def sure_and_wrong(case: Case) -> Finding | None:
    if case.values.get("loss") != "squared" or case.step.accuracy > 0.6 or case.updates == 0:
        return None
    own = case.learner.output.probabilities(case.scores).take(case.survey.sample.own)
    if (own < 0.02).mean() < 0.3:
        return None
    text = (
        "The output is saturated: it is sure and wrong about many points. "
        "Squared error is almost flat there, so learning crawls."
    )
    return Finding("saturated", text, Remedy("Use cross-entropy", {"loss": "cross-entropy"}))


def same_everywhere(case: Case) -> Finding | None:
    if case.status is not Status.CONVERGED or not case.is_linear or np.ptp(case.scores, axis=1).max() > 1e-3:
        return None
    if not case.survey.spreads.any():
        return None
    answer = "the same answer"
    if case.learner.output.has_probabilities:
        probabilities = case.learner.output.probabilities(case.scores[:, :1])
        if np.ptp(probabilities) < 0.005:
            answer = f"{probabilities[0, 0]:.0%}"
    if case.values.get("l1") or case.values.get("l2", 0) > 1:
        text = f"The penalty has shrunk every weight to zero, so the model gives {answer} everywhere."
        return Finding("penalty", text, Remedy("Reset the penalty", {"l1": None, "l2": None}))
    text = f"No straight line fits these classes: the best that this model can do is {answer} everywhere."
    return Finding("no-line", text, _curved_boundary(case))


def no_straight_line(case: Case) -> Finding | None:
    values, survey = case.values, case.survey
    if case.step.accuracy == 1 or not (case.problem.encoder.is_linear and _has_found_its_best_line(case)):
        return None
    accuracy = case.accuracies[-1000:].max()
    if survey.count <= HANDFUL:
        # Only a model that would have parted the points if it could is a proof.
        is_proof = values["classifier"] in ("logistic", "softmax", "perceptron") and not case.is_penalized
        # And no bend parts points that lie in one place.
        if not is_proof or accuracy > 0.75 or len(np.unique(survey.points, axis=0)) < survey.count:
            return None
    elif survey.neighbour_accuracy < max(accuracy + 0.06 + 0.9 / np.sqrt(len(survey.rows)), 0.7):
        return None
    text = "No straight line fits these classes, however long the model trains. The boundary has to bend."
    return Finding("no-line", text, _curved_boundary(case))


def _has_found_its_best_line(case: Case) -> bool:
    """Whether the mistakes can be blamed on the line, and not on how it was looked for."""
    values = case.values
    # With more classes, one score for each against the rest can miss lines that exist.
    can_be_masked = len(case.problem.classes) > 2 and values["classifier"] in (
        "one-vs-rest",
        "least-squares",
        "svm",
    )
    is_hindered = values.get("loss") == "squared" or values.get("l1") or values.get("l2", 0) > 0.01
    if can_be_masked or is_hindered or not case.is_linear:
        return False
    if case.status is Status.LIMIT:
        return case.updates >= 200 and ("optimizer" not in values or values.get("rate") is None)
    return case.status is Status.CONVERGED


def _curved_boundary(case: Case) -> Remedy:
    dimensions = case.survey.dataset.dimensions
    if dimensions > 10 or not case.problem.encoder.is_linear:
        return Remedy("Use a network", {"classifier": "network"})
    if dimensions <= 3 and case.survey.count > 50:
        return Remedy("Add radial features", {"feature-map": "rbf"})
    return Remedy("Add polynomial features", {"feature-map": "polynomial"})
