"""Trouble that lies in the features."""

from model.classifiers.learner import Status
from model.diagnosis.case import Case, Finding
from model.errors import Remedy
from model.wording import listed, quoted

# Descent slows down with the square of the ratio between the largest and the smallest scale.
SCALE_RATIO = 40
# A few steps are not enough to tell slow learning from a normal start.
GRACE = 20


def badly_scaled(case: Case) -> Finding | None:
    values, survey = case.values, case.survey
    if values["standardize"] or values["feature-map"] == "polynomial" or case.step.accuracy == 1:
        return None
    spreads = survey.spreads[survey.spreads > 0]
    if len(spreads) == 0:
        return None
    on_canvas = survey.dataset.source.equal_axes
    remedy = Remedy("Standardize", {"standardize": True, "rate": None})
    if "neighbors" in values and not on_canvas and spreads.max() > SCALE_RATIO * spreads.min():
        widest = quoted(survey.dataset.feature_names[survey.spreads.argmax()])
        text = f"The raw features are badly scaled: {widest} spreads so widely that it decides who is near."
        return Finding("badly-scaled", text, remedy)

    takes_steps = "optimizer" in values or values["classifier"] == "perceptron"
    has_failed = case.status in (Status.DIVERGED, Status.STALLED) or (
        case.status is Status.LIMIT and case.updates > 0
    )
    is_slow = case.status is None and case.updates >= GRACE and "rate" in values
    # The bias multiplies a 1, so that is one of the scales.
    largest = max(float(survey.sizes.max()), 1)
    smallest = min(float(spreads.max() if on_canvas else spreads.min()), 1)
    if not (takes_steps and (has_failed or is_slow) and largest > SCALE_RATIO * smallest):
        return None
    text = (
        f"The raw features are badly scaled: their sizes run from {smallest:.2g} to {largest:,.6g}, so no "
        "one rate suits all the weights. Standardizing gives them one scale."
    )
    return Finding("badly-scaled", text, remedy)


def singular_covariance(case: Case) -> Finding | None:
    classes = case.learner.singular_classes()
    if not classes:
        return None
    # Every class begins as a point or two while it is being drawn.
    counts = case.survey.dataset.class_counts[case.problem.classes[list(classes)]]
    if case.survey.dataset.source.equal_axes and counts.max() <= case.survey.dataset.dimensions:
        return Finding("singular", "singular covariance: too few points", quiet=True)
    is_shared = case.values["classifier"] == "lda"
    whose = (
        "that the classes share"
        if is_shared
        else "of " + listed([quoted(case.problem.class_names[n]) for n in classes], most=3)
    )
    text = (
        f"The covariance {whose} is singular: the points do not spread in every direction, so the Gaussian "
        "would be infinitely thin. It has been given a little width."
    )
    if is_shared:
        return Finding("singular", text, Remedy("Use logistic regression", {"classifier": "logistic"}))
    return Finding("singular", text, Remedy("Share one covariance (LDA)", {"classifier": "lda"}))


def constant_feature(case: Case) -> Finding | None:
    dataset, features = case.survey.dataset, case.survey.constant_features
    # Clicked points that happen to be level are no fault.
    if not features or dataset.source.equal_axes:
        return None
    names = listed([quoted(dataset.feature_names[feature]) for feature in features], most=3)
    has, tells = ("has", "it tells") if len(features) == 1 else ("each have", "they tell")
    text = f"{names} {has} one constant value in every training row, so {tells} nothing about the class."
    return Finding("constant-feature", text)
