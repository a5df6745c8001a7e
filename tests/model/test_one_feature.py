import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import norm
from sklearn.tree import DecisionTreeClassifier

from model.data.dataset import Dataset
from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.frame import Frame
from model.one_feature import Profile, exactly, overlaps
from model.settings import Settings

SNOW = SAMPLES["snow_rain"].load()


def line(values, labels):
    return Dataset.of(np.array(values, float)[:, None], np.array(labels), "ABCD")


def profile(dataset, low=-10, high=10, samples=100, iteration=None, **settings):
    frame = Frame.computed(Experiment(dataset, (Settings.of(settings),), iteration=iteration))
    return Profile.of(frame.moment.predictor, low, high, samples)


def test_the_boundary_between_snow_and_rain_is_solved_for():
    found = profile(SNOW, samples=5, optimizer="newton")
    ((slope, bias),) = found.predictor.data_weights
    assert found.boundaries == pytest.approx([-bias / slope], abs=1e-9)
    assert found.boundaries == pytest.approx([0.256444], abs=2e-5)
    assert found.regions.tolist() == [0, 1]
    assert overlaps(SNOW) == [(-2.5, 1.1)]


def test_two_gaussians_cross_twice():
    narrow, wide = [-1, 0, 1, 2], [-6, -2, 3, 7]
    one, other = (norm(np.mean(values), np.std(values)) for values in (narrow, wide))
    expected = [brentq(lambda x: one.pdf(x) - other.pdf(x), 0.5, end) for end in (-9, 9)]
    found = profile(line(narrow + wide, [0] * 4 + [1] * 4), classifier="qda")
    assert found.boundaries == pytest.approx(expected, abs=1e-4)
    assert found.regions.tolist() == [1, 0, 1]


def test_a_trees_regions_are_found_however_narrow():
    dataset = line([-3, 0, 2**-12, 2**-11, 4, 5], [0, 0, 1, 0, 2, 2])
    tree = DecisionTreeClassifier().fit(dataset.points, dataset.labels).tree_
    found = profile(dataset, classifier="tree")
    assert found.boundaries == pytest.approx(np.sort(tree.threshold[tree.feature >= 0]), abs=1e-8)


def test_a_region_between_two_samples_is_found():
    found = profile(line([-2, 0, -1, 1, 0, 2], [0, 0, 1, 1, 2, 2]), samples=2, classifier="lda")
    assert found.boundaries == pytest.approx([-0.5, 0.5])
    assert found.regions.tolist() == [0, 1, 2]


@pytest.mark.parametrize("classifier", ["softmax", "least-squares", "perceptron", "svm", "network", "knn"])
def test_the_regions_are_the_models_predictions(classifier):
    found = profile(SNOW, classifier=classifier)
    values = np.random.default_rng(0).uniform(-10, 10, 500)
    regions = found.regions[np.searchsorted(found.boundaries, values)]
    np.testing.assert_array_equal(regions, found.predictor.predict(values[:, None]))
    np.testing.assert_allclose(found.heights[0] + found.heights[1], 1)


def test_least_squares_is_drawn_as_the_regression_line():
    found = profile(SNOW, classifier="least-squares", optimizer="newton")
    expected = np.polyval(np.polyfit(SNOW.points[:, 0], SNOW.labels, 1), found.values)
    np.testing.assert_allclose(found.heights[1], expected, atol=1e-6)


def test_an_undecided_model_has_no_regions():
    found = profile(SNOW, iteration=0)
    assert len(found.boundaries) == len(found.regions) == 0


def test_overlaps_of_several_classes_are_merged():
    assert overlaps(line([0, 3, 2, 6, 5, 9], [0, 0, 1, 1, 2, 2])) == [(2, 3), (5, 6)]
    assert overlaps(line([0, 4, 2, 6, 3, 9], [0, 0, 1, 1, 2, 2])) == [(2, 6)]
    assert overlaps(line([0, 1, 2, 3], [0, 0, 1, 1])) == overlaps(line([], [])) == []


@pytest.mark.parametrize(
    ("value", "span", "text"),
    [
        (-2.5, 16, "−2.5"),
        (-1e-13, 6, "0"),
        (2.6439855123, 6.8, "2.643986"),
        (1.5e-20, 1e-19, "1.5e−20"),
        (1200, 1e7, "1200"),
        (1e9 + 0.25, 20, "1000000000.25"),
    ],
)
def test_values_are_written_with_the_digits_that_count(value, span, text):
    assert exactly(value, span) == text
