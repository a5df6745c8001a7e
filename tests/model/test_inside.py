"""A network's units, a tree's diagram and the warped space, against independent calculations."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.tree import DecisionTreeClassifier

from model.data.samples import SAMPLES
from model.inside.branches import branches, reaching
from model.inside.space import space_of
from model.inside.units import unit_layers
from model.plane import plane_for
from model.problem import Start
from model.settings import Settings
from model.training import train
from model.view import View
from model.viewport import Viewport

CASCADE = Start(np.array([-2, 2, -1, 2, -2, -1, 9, 9, -6.0]))
SMALL = {
    "classifier": "network",
    "layers": "2",
    "activation": "sigmoid",
    "standardize": False,
    "iterations": 0,
}


def fitted(data, chosen, start=None):
    run = train(SAMPLES[data].load(), Settings.of(chosen, start))
    return run.predictor(), plane_for(run.dataset, View())


def test_the_cascade_units_on_the_corners():
    predictor, plane = fitted("xor", SMALL, CASCADE)
    _, hidden, output = unit_layers(predictor, plane, Viewport(-0.5, 1.5, -0.5, 1.5, 10, 10), 2, 16)
    expected = np.array([[[0.731, 0.269], [0.269, 0.047]], [[0.047, 0.269], [0.269, 0.731]]])
    assert hidden.maps == pytest.approx(expected, abs=5e-4)
    assert (hidden.weights.tolist(), hidden.biases.tolist()) == ([[-2, 2], [2, -2]], [-1, -1])
    assert output.maps[0] == pytest.approx(expit(9 * hidden.maps.sum(axis=0) - 6))


def test_a_hidden_layer_of_two_units_is_its_own_space():
    predictor, plane = fitted("xor", SMALL, CASCADE)
    x1, x2 = predictor.problem.dataset.points.T
    expected = expit(np.column_stack([-2 * x1 + 2 * x2 - 1, 2 * x1 - 2 * x2 - 1]))
    assert space_of(predictor, plane).plane.positions == pytest.approx(expected)


def test_distances_to_two_anchors_are_exact():
    predictor, plane = fitted("xor", {"feature-map": "distances", "anchors": "0,0;1,1", "standardize": False})
    space, points = space_of(predictor, plane), predictor.problem.dataset.points
    assert space.plane.positions == pytest.approx(np.linalg.norm(points[:, None] - [[0, 0], [1, 1]], axis=2))
    assert space.head.predict(space.plane.positions).tolist() == predictor.problem.dataset.labels.tolist()


@pytest.mark.parametrize("data", ["two_classes", "three_classes", "snow_rain"])
@pytest.mark.parametrize("chosen", [{"classifier": "network"}, {"feature-map": "polynomial", "degree": 3}])
def test_up_to_three_classes_a_projection_keeps_every_probability(data, chosen):
    predictor, plane = fitted(data, {**chosen, "iterations": 20})
    space = space_of(predictor, plane)
    in_the_plane = space.head.probabilities(space.plane.points(space.plane.positions))
    assert space.dimensions > 2 and space.is_faithful
    assert in_the_plane == pytest.approx(predictor.probabilities(predictor.problem.dataset.points))


def test_a_projection_that_loses_something_does_not_claim_to_be_faithful():
    many = space_of(*fitted("zoo", {"classifier": "network", "iterations": 5}))
    curved = space_of(*fitted("two_classes", {"classifier": "knn", "feature-map": "polynomial"}))
    assert (many.is_faithful, many.has_boundary) == (False, True)
    assert (curved.is_faithful, curved.has_boundary) == (False, False)


def test_the_tree_asks_what_scikit_learn_asks_in_the_units_of_the_data():
    predictor, _ = fitted("two_classes", {"classifier": "tree", "depth": 2})
    dataset = predictor.problem.dataset
    theirs = DecisionTreeClassifier(max_depth=2, random_state=0).fit(dataset.points, dataset.labels).tree_
    shown = branches(predictor, 0, 10, 10)
    asked = sorted(branch.question for branch in shown.values() if branch.question)
    expected = sorted(
        (dataset.feature_names[f], t) for f, t in zip(theirs.feature, theirs.threshold, strict=True) if f >= 0
    )
    assert [name for name, _ in asked] == [name for name, _ in expected]
    assert [limit for _, limit in asked] == pytest.approx([limit for _, limit in expected], abs=1e-6)
    for node, branch in shown.items():
        labels = dataset.labels[reaching(predictor, dataset.points, node)]
        assert np.bincount(labels, minlength=2).tolist() == branch.counts.tolist()


def test_a_large_tree_is_folded_and_every_split_is_accounted_for():
    predictor, _ = fitted("three_classes", {"classifier": "tree"})
    shown = branches(predictor, 0, 5, 3).values()
    leaves = [branch for branch in shown if not branch.question]
    assert len(leaves) == 5 and max(branch.depth for branch in shown) <= 3
    assert 5 + sum(leaf.folded for leaf in leaves) == len(predictor.learner.cells(predictor.weights))
    assert sum(leaf.counts.sum() for leaf in leaves) == 200


def test_the_space_needs_no_points_on_the_canvas_while_a_run_catches_up():
    predictor, _ = fitted("xor", SMALL, CASCADE)
    emptied = plane_for(predictor.problem.dataset.subset(np.arange(0)), View())
    assert space_of(predictor, emptied).grid[0] == pytest.approx(expit([-1, -1]))
