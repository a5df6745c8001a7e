"""Kinds of data that break other tools, for every classifier."""

from pathlib import Path

import numpy as np
import pytest

from model.classifiers import CLASSIFIERS
from model.data.dataset import Dataset
from model.errors import TooFewClassesError
from model.experiment import Experiment
from model.settings import Settings
from model.training import train

HARD = Path(__file__).parents[1] / "fixtures" / "hard"
# Those whose answer does not depend on one unit that all the features share.
UNIT_FREE = ["lda", "qda", "naive-bayes", "bernoulli-nb", "tree", "random-forest", "gradient-boosting"]
# Those that go by distance, and so do not depend on where the origin is.
BY_DISTANCE = ["knn", "kernel-svm", "gaussian-process"]

every_classifier = pytest.mark.parametrize("name", CLASSIFIERS)
standardized_or_not = pytest.mark.parametrize("standardize", [True, False])


def table(stem, stretch=1.0, shift=0.0):
    cells = np.loadtxt(HARD / f"{stem}.csv", str, delimiter=",", skiprows=1)
    names, labels = np.unique(cells[:, -1], return_inverse=True)
    return Dataset.of(cells[:, :-1].astype(float) * stretch + shift, labels, names.tolist())


def fitted(dataset, name, standardize=True, **chosen):
    """With the defaults, but for fewer iterations where those are enough."""
    iterations = 10 if CLASSIFIERS[name].family == "scikit-learn" else 100 if name == "network" else 200
    chosen = {"classifier": name, "standardize": standardize, "iterations": iterations, **chosen}
    run = train(dataset, Settings(chosen))
    predictor = run.predictor()
    low, high = dataset.points.min(axis=0), dataset.points.max(axis=0)
    around = low + (high - low + 1e-3 * np.abs(high)) * np.random.default_rng(0).uniform(
        -1, 2, (50, len(low))
    )
    assert np.isfinite(run.history.curve("loss")).all()
    assert np.isfinite(predictor.scores(around)).all()
    if (probabilities := predictor.probabilities(around)) is not None:
        assert probabilities.sum(axis=0) == pytest.approx(1)
    return predictor


def named(predictor, *points):
    return [predictor.problem.dataset.class_names[label] for label in predictor.predict(np.array(points))]


@every_classifier
@standardized_or_not
def test_huge_offsets(name, standardize):
    predictor = fitted(table("timestamps"), name, standardize)
    # Weights that start near zero cannot reach a boundary this far from the origin in raw units.
    if standardize or name in UNIT_FREE + BY_DISTANCE:
        assert named(predictor, (1_700_000_020, 0), (1_700_000_037, 1)) == ["0", "1"]
        assert predictor.mistakes.sum() <= (2 if name == "knn" else 0)


@every_classifier
@standardized_or_not
@pytest.mark.parametrize(
    "stretch", [(1e-12, 1e-12), (1e-9, 1e9), (1e90, 1e90)], ids=["tiny", "mixed", "huge"]
)
def test_odd_scales(name, standardize, stretch):
    predictor = fitted(table("separable", np.array(stretch)), name, standardize)
    if standardize or name in UNIT_FREE or (name in BY_DISTANCE and stretch[0] == stretch[1]):
        assert not predictor.mistakes.any()


@every_classifier
@standardized_or_not
def test_a_class_of_one_point_has_a_region_that_can_be_seen(name, standardize):
    dataset = table("one_point_class")
    if name == "bernoulli-nb":
        # As bits, the single point would be the twin of these two.
        dataset = dataset.removed(np.array([3, 8]))
    # Smoothing outweighs a single point, by design.
    predictor = fitted(dataset, name, standardize, smoothing=0)
    assert named(predictor, (0, 0), (4, 0)) == ["a", "b"]
    assert named(predictor, (2, 5), (1.9, 5.1), (2.1, 4.9)) == ["c"] * 3


@every_classifier
@standardized_or_not
def test_a_class_on_a_line(name, standardize):
    predictor = fitted(table("class_on_a_line"), name, standardize)
    assert named(predictor, (3, 3), (2.95, 3.05), (4, 0)) == ["a", "a", "b"]
    assert predictor.mistakes.sum() <= (1 if name in ("knn", "bernoulli-nb") else 0)


@every_classifier
@standardized_or_not
def test_a_constant_feature(name, standardize):
    predictor = fitted(table("constant_column"), name, standardize)
    assert named(predictor, (1, 7), (3, 7), (5, 7), (7, 7)) == ["0", "0", "1", "1"]


@pytest.mark.parametrize("name", UNIT_FREE)
def test_a_constant_feature_has_no_say(name):
    predictor = fitted(table("constant_column").removed(np.array([0])), name)
    probabilities = predictor.probabilities(np.array([[3.9, 7], [3.9, 0], [3.9, 30]]))
    assert probabilities[0] == pytest.approx(probabilities[0, 0])


@every_classifier
@standardized_or_not
def test_four_classes_with_odd_names(name, standardize):
    predictor = fitted(table("label_values"), name, standardize)
    assert named(predictor, (0, 0), (4, 0), (0, 4), (4, 4)) == ["-1", "2", "10", "100"]


@every_classifier
@standardized_or_not
def test_twelve_classes(name, standardize):
    chosen = {"iterations": 10_000} if name == "perceptron" else {}
    if name == "network":
        chosen["iterations"] = 500
    elif not standardize:
        # Far from the origin, plain descent needs more steps than a test should take.
        chosen["optimizer"] = "lbfgs"
    predictor = fitted(table("twelve_classes"), name, standardize, **chosen)
    assert len(predictor.scores(np.zeros((1, 2)))) == 12
    if name in ("one-vs-rest", "least-squares", "svm", "bernoulli-nb"):
        # No line parts an inner class from all the rest, and two bits tell only four classes apart.
        assert len(set(named(predictor, (0, 0), (12, 0), (0, 8), (12, 8)))) == 4
    else:
        assert not predictor.mistakes.any()


@every_classifier
@standardized_or_not
def test_an_emptied_class_is_never_predicted(name, standardize):
    dataset = table("one_point_class")
    predictor = fitted(dataset.removed(np.flatnonzero(dataset.labels == 0)), name, standardize, smoothing=0)
    assert named(predictor, (4, 0), (2, 5)) == ["b", "c"]
    assert "a" not in named(predictor, *np.random.default_rng(0).uniform(-5, 9, (100, 2)))


@every_classifier
@standardized_or_not
def test_one_place_with_different_labels(name, standardize):
    dataset = Dataset.of(np.full((20, 2), 1.5), np.arange(20) // 15, "ab")
    predictor = fitted(dataset, name, standardize, neighbors=20)
    if (probabilities := predictor.probabilities(dataset.points[:1])) is not None:
        assert probabilities[:, 0] == pytest.approx([0.75, 0.25], abs=0.04)
    # The perceptron ends wherever its last mistake left it.
    assert name == "perceptron" or named(predictor, (1.5, 1.5)) == ["a"]


@every_classifier
@standardized_or_not
def test_one_point_in_each_class(name, standardize):
    dataset = Dataset.of(np.array([[1.0, 2], [2.5, 0.5]]), np.arange(2), "ab")
    assert named(fitted(dataset, name, standardize), (1, 2), (2.5, 0.5)) == ["a", "b"]


@pytest.mark.parametrize("name", ["logistic", "lda", "qda", "naive-bayes", *BY_DISTANCE])
def test_two_clicks_get_their_perpendicular_bisector(name):
    blank = Experiment.blank()
    dataset = blank.dataset.added(np.array([[0.5, 1], [2.5, 1.2]]), np.arange(2))
    predictor = train(dataset, blank.settings.changed({"classifier": name})).predictor()
    bisector = np.array([1.5, 1.1]) + np.outer([-5, 0, 5], [-0.1, 1]) * 0.2
    nudge = np.array([0.01, 0])
    assert named(predictor, *(bisector - nudge)) == ["A"] * 3
    assert named(predictor, *(bisector + nudge)) == ["B"] * 3


@every_classifier
def test_one_class_is_refused(name):
    with pytest.raises(TooFewClassesError, match="two classes"):
        fitted(table("one_class"), name)
