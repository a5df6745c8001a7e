import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import multivariate_normal, norm

from model.comparison.bayes import truth_of
from model.data.dataset import UNLABELLED
from model.data.generators import GENERATORS, generate
from model.data.samples import SAMPLES
from model.data.split import with_held_out
from model.errors import InputError
from model.settings import Settings
from model.training import train

PLACES = np.random.default_rng(0).uniform(-4, 4, (200, 2))


def test_a_shared_covariance_gives_the_closed_form():
    dataset = generate({"generator": "imbalanced"})
    truth, first, second, variance = truth_of(dataset), np.array([-0.6, -0.4]), np.array([1.1, 0.8]), 0.8**2
    slope, log_odds = (second - first) / variance, np.log(0.08 / 0.92)
    expected = expit((PLACES - (first + second) / 2) @ slope + log_odds)
    np.testing.assert_allclose(truth.predictor.probabilities(PLACES)[1], expected, rtol=1e-9)

    def error_of(w, b):
        spread = np.linalg.norm(w) * 0.8
        return 0.92 * norm.cdf((w @ first + b) / spread) + 0.08 * norm.sf((w @ second + b) / spread)

    assert truth.error == pytest.approx(error_of(slope, log_odds - slope @ (first + second) / 2), abs=1e-3)
    model = train(dataset, Settings.of({"iterations": 1})).predictor()
    gap = truth.gap(model)
    assert gap.model_error == pytest.approx(
        error_of(model.data_weights[0, :2], model.data_weights[0, 2]), abs=2e-3
    )
    assert gap.excess > 0.01 and truth.gap(truth.predictor).excess == 0


def test_scores_are_log_joint_densities():
    truth = truth_of(generate({"generator": "unequal"}))
    for scores, gaussian in zip(truth.predictor.scores(PLACES), truth.population.classes, strict=True):
        density = multivariate_normal(gaussian.centres[0], 0.7**2 * gaussian.shape @ gaussian.shape.T)
        np.testing.assert_allclose(scores, density.logpdf(PLACES) + np.log(0.5))


@pytest.mark.parametrize("name", GENERATORS)
def test_the_stated_error_is_the_share_of_mistakes(name):
    dataset = generate({"generator": name, "size": 20_000, "noise": 0.45})
    truth = truth_of(dataset)
    assert truth.error == pytest.approx(
        (truth.predictor.predict(dataset.points) != dataset.labels).mean(), abs=0.01
    )
    assert np.isfinite(truth.predictor.scores(100 * PLACES[:, : dataset.dimensions])).all()


def test_the_truth_outlasts_probes_names_and_splits_but_no_edit():
    dataset, row, origin = generate({}), np.array([3]), np.zeros((1, 2))
    harmless = with_held_out(dataset.added(origin, UNLABELLED).with_class_renamed(0, "cats"), 0.3)
    assert truth_of(harmless) is truth_of(dataset)
    for edited in (
        dataset.moved(row, dataset.points[row] + 1e-6),
        dataset.relabelled(row, (dataset.labels[3] + 1) % 3),
        dataset.removed(row),
        dataset.added(origin, 0),
        dataset.with_features([0]),
    ):
        with pytest.raises(InputError, match="edited"):
            truth_of(edited)


def test_no_truth_is_claimed_without_densities():
    with pytest.raises(InputError, match="only for generated"):
        truth_of(SAMPLES["iris"].load())
    for name in GENERATORS:
        with pytest.raises(InputError, match="little noise"):
            truth_of(generate({"generator": name, "noise": 0}))
