import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import NearestCentroid
from sklearn.preprocessing import scale

from model import projections
from model.cuts import differs_from_plane, flattened
from model.data.dataset import UNLABELLED, Dataset
from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.field import Field
from model.frame import Frame
from model.plane import plane_for
from model.settings import Settings
from model.training import train
from model.view import View
from model.viewport import Viewport

RANDOM = np.random.default_rng(0).normal(size=(60, 4))
LABELS = np.arange(60) % 5


def table(points, labels):
    return Dataset.of(points, labels, "ABCDE")


@pytest.mark.parametrize("name", ["iris", "wine", "zoo"])
def test_the_principal_plane_is_scikit_learns(name):
    dataset = SAMPLES[name].load()
    plane, pca = plane_for(dataset, View(plane="principal")), PCA(2)
    expected = pca.fit_transform(scale(dataset.points))
    np.testing.assert_allclose(plane.positions, expected, atol=1e-9)
    beneath = dataset.scale.apply(plane.points(plane.positions))
    np.testing.assert_allclose(beneath, pca.inverse_transform(expected), atol=1e-9)


def test_hundreds_of_features_give_the_same_principal_plane():
    rng = np.random.default_rng(1)
    points = rng.normal(size=(300, 3)) * [5, 3, 1] @ rng.normal(size=(3, 400)) + rng.normal(size=(300, 400))
    plane = plane_for(table(points, np.zeros(300)), View(plane="principal"))
    np.testing.assert_allclose(
        plane.positions, PCA(2, svd_solver="full").fit_transform(scale(points)), atol=1e-6
    )


@pytest.mark.parametrize(("name", "classes"), [("iris", 3), ("wine", 3), ("penguins", 3), ("wine", 2)])
def test_without_its_ridge_the_separating_plane_is_fishers(name, classes, monkeypatch):
    monkeypatch.setattr(projections, "RIDGE", 0)
    dataset = SAMPLES[name].load()
    dataset = dataset.subset(np.flatnonzero(dataset.labels < classes))
    expected = LinearDiscriminantAnalysis().fit_transform(dataset.points, dataset.labels)
    positions = plane_for(dataset, View()).positions
    for axis in range(classes - 1):
        assert subspace_angles(positions[:, [axis]], expected[:, [axis]]) == pytest.approx(0, abs=1e-6)


def test_the_zoos_plane_keeps_all_seven_classes_apart():
    zoo = SAMPLES["zoo"].load()
    plane, predictor = plane_for(zoo, View()), Frame.computed(Experiment(zoo)).moment.predictor
    assert NearestCentroid().fit(plane.positions, zoo.labels).score(plane.positions, zoo.labels) > 0.9
    beneath = predictor.predict(plane.points(plane.positions))
    assert len(set(beneath)) == 7
    differs = differs_from_plane(predictor, plane, zoo, np.arange(len(zoo)))
    np.testing.assert_array_equal(differs, beneath != predictor.predictions)
    assert 0 < differs.sum() <= 15


DEGENERATE = {
    "no rows": table(RANDOM[:0], LABELS[:0]),
    "one row": table(RANDOM[:1], LABELS[:1]),
    "two rows": table(RANDOM[:2], LABELS[:2]),
    "one class": table(RANDOM, 0 * LABELS),
    "no labels": table(RANDOM, np.full(60, UNLABELLED)),
    "all alike": table(np.ones((60, 4)), LABELS),
    "constant columns": table(RANDOM * [1, 0, 1, 0], LABELS),
    "one varying column": table(RANDOM * [0, 0, 1, 0], LABELS),
    "on a line": table(RANDOM[:, :1] * [1, 2, 3, 4], LABELS % 2),
    "equal means": table(np.concatenate([RANDOM, -RANDOM]), np.tile(LABELS, 2)),
    "wild units": table(RANDOM * [1e-30, 1, 1e30, 1e90], LABELS),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("choice", ["separating", "principal", "features"])
@pytest.mark.parametrize("name", DEGENERATE)
def test_degenerate_data_still_gets_a_true_plane(name, choice):
    dataset = DEGENERATE[name]
    plane = plane_for(dataset, View(plane=choice))
    left, right, bottom, top = plane.fitted_bounds
    assert left < right and bottom < top
    corners = np.array([[left, bottom], [right, top]])
    np.testing.assert_allclose(plane.coordinates(plane.points(corners)), corners, atol=1e-7)
    np.testing.assert_allclose(plane.coordinates(dataset.points), plane.positions, atol=1e-7)


@pytest.mark.parametrize("choice", ["separating", "principal"])
def test_a_huge_offset_changes_nothing(choice):
    points = np.round(RANDOM * 100)
    near, far = (plane_for(table(points + shift, LABELS % 3), View(plane=choice)) for shift in (0, 1e12))
    np.testing.assert_allclose(far.positions, near.positions, atol=1e-5)


def test_held_out_rows_have_no_say_in_the_plane():
    iris = SAMPLES["iris"].load()
    more = iris.added(RANDOM * 9, 0, held_out=True)
    for view in View(), View(plane="principal"):
        np.testing.assert_allclose(plane_for(more, view).positions[:150], plane_for(iris, view).positions)


@pytest.mark.parametrize("view", [View(), View(plane="features", plane_features=(3, 1))])
def test_flattening_keeps_every_point_in_its_place(view):
    iris = SAMPLES["iris"].load()
    flat, plane = flattened(Experiment(iris, view=view)).dataset, plane_for(iris, view)
    np.testing.assert_array_equal(flat.points, plane.positions)
    assert flat.feature_names == plane.titles


@pytest.mark.parametrize("classifier", ["qda", "naive-bayes"])
@pytest.mark.parametrize("reach", [1e-6, 3, 1e6])
def test_a_gaussian_field_from_nine_samples_is_the_model_at_every_sample(classifier, reach):
    dataset = SAMPLES["wine"].load()
    predictor, plane = (
        train(dataset, Settings.of({"classifier": classifier})).predictor(),
        plane_for(dataset, View()),
    )
    viewport = Viewport(1 - reach, 1 + 2 * reach, -reach, reach, 90, 60)
    y, x = np.mgrid[-1:21, -1:31]
    pixels = 3 * (np.column_stack([x.ravel(), y.ravel()]) + 0.5)
    expected = predictor.scores(plane.points(viewport.coordinates(pixels)))
    assert Field(predictor, plane, viewport, 3).scores == pytest.approx(
        expected, abs=1e-12 * np.abs(expected).max()
    )
