import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles
from sklearn.preprocessing import PolynomialFeatures, scale

from model.data.dataset import Dataset
from model.errors import InputError
from model.feature_maps import FEATURE_MAPS
from model.problem import Start
from model.settings import Settings
from model.training import Run, train

POINTS, LABELS = make_circles(120, noise=0.05, factor=0.3, random_state=0)
RINGS = Dataset.of(POINTS * [3, 50] + [10, -400], LABELS, "AB")
XOR = Dataset.of(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1]), "AB")


def settings(name, start=None, **chosen):
    return Settings.of({"feature-map": name, **chosen}, start)


def encoder(name, dataset=RINGS, **chosen):
    return Run(dataset, settings(name, **chosen)).problem.encoder


def test_polynomial_terms_are_scikit_learns_standardized():
    expected = scale(PolynomialFeatures(4, include_bias=False).fit_transform(scale(RINGS.points)))
    assert encoder("polynomial", degree=4).inputs(RINGS.points)[:-1] == pytest.approx(expected.T)


def test_terms_have_readable_names():
    assert encoder("polynomial", degree=3).names[1:7] == ("x2", "x1²", "x1·x2", "x2²", "x1³", "x1²·x2")
    assert encoder("sine").names == ("x1", "x2", "sin(2·x1)", "sin(2·x2)", "cos(2·x1)", "cos(2·x2)")


@pytest.mark.parametrize(("degree", "size"), [(3, 1), (12, 1), (40, 1), (8, 1e90)])
def test_the_default_rate_is_stable_at_any_degree(degree, size):
    data = Dataset.of(POINTS * size, LABELS, "AB")
    run = train(data, settings("polynomial", degree=degree, standardize=False, iterations=100))
    assert (np.diff(run.history.curve("loss")) < 0).all()


def test_rounding_errors_in_a_constant_term_are_not_magnified():
    data = Dataset.of(XOR.points * 0.6 + 0.1, XOR.labels, "AB")
    assert np.abs(encoder("polynomial", data).inputs(data.points)[[2, 4]]).max() < 1e-12


def test_anchors_are_in_the_datas_units_and_distances_in_standard_ones():
    anchors = np.array([[10, -400], [12, -380], [7, -420]])
    found = encoder("distances", anchors=anchors.tolist())
    expected = cdist(anchors, RINGS.points, "seuclidean", V=RINGS.points.var(axis=0))
    assert found.inputs(RINGS.points)[:-1] == pytest.approx(expected)
    assert found.expansion.anchors == pytest.approx(anchors)


def test_automatic_anchors_solve_xor():
    step = (run := train(XOR, settings("distances", standardize=False, rate=1))).history.step()
    assert run.problem.encoder.expansion.anchors.tolist() == [[0, 0], [1, 1]]
    assert (step.loss, step.accuracy) == pytest.approx((0.061732, 1), abs=1e-6)


def test_anchors_of_the_wrong_length_are_refused():
    with pytest.raises(InputError, match="each feature: 2, not 3"):
        encoder("distances", anchors="1,2,3")


@pytest.mark.parametrize("name", [name for name in FEATURE_MAPS if name != "none"])
class TestEachMap:
    def test_lets_a_line_part_rings(self, name):
        assert train(RINGS, settings(name)).history.step().accuracy > 0.97

    def test_its_code_gives_the_same_features(self, name):
        found = encoder(name)
        script = {"np": np, "z": found.scale.apply(RINGS.points)}
        exec(found.expansion.code(), script)
        assert script["features"] == pytest.approx(found.inputs(RINGS.points)[:-1].T, abs=1e-10)

    def test_copes_with_coinciding_points(self, name):
        same = Dataset.of(np.ones((2, 2)), np.array([0, 1]), "AB")
        assert train(same, settings(name)).history.step().loss == pytest.approx(np.log(2))

    def test_a_start_keeps_its_meaning_when_points_are_added(self, name):
        before = train(RINGS, settings(name, iterations=20)).predictor()
        edited = RINGS.added(np.array([[30.0, 0]]), 1)
        after = train(edited, settings(name, before.as_start(20), iterations=0)).predictor()
        assert after.scores(RINGS.points) == pytest.approx(before.scores(RINGS.points))


@pytest.mark.parametrize("terms", [np.ones((2, 4)), np.full((2, 5), np.nan)])
def test_measurements_that_do_not_fit_are_refused(terms):
    with pytest.raises(InputError, match="other features"):
        Run(RINGS, settings("polynomial", Start(np.zeros(6), 0, {"terms": terms})))


@pytest.mark.parametrize(
    ("shape", "degree", "limit"), [((10, 300), 60, "2,000"), ((100_000, 2), 50, "100,000,000")]
)
def test_limits_are_refused_before_the_memory_is_taken(shape, degree, limit):
    data = Dataset.of(np.ones(shape), np.arange(shape[0]) % 2, "AB")
    tracemalloc.start()
    with pytest.raises(InputError, match=f"the limit is {limit}"):
        encoder("polynomial", data, degree=degree)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000_000
