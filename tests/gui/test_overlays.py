"""The weight vector, and each classifier's geometry."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from model import shapes
from model.weight_vector import WeightVector


def arrow(user):
    scene = user.canvas.current_scene()
    layer = next(layer for layer in user.canvas.layers if layer.name == "weights")
    vector, tail, scale = layer.arrow(scene)
    return vector, tail, tail + scale * vector.w, scale


@pytest.mark.parametrize("classifier", ["logistic", "softmax", "least-squares", "perceptron"])
def test_dragging_the_tip_sets_the_weights_and_play_goes_on_from_there(user, classifier):
    user.open("blue_pink", iteration=0, classifier=classifier)
    user.trigger("show-weights")
    user.settle()
    assert user.document.view.standardized_axes
    _, _, tip, _ = arrow(user)
    user.drag(tip, (0.5, 0), (1, -1))
    user.settle()
    assert arrow(user)[0].w == pytest.approx([1, -1], abs=1e-6)
    assert "6 of 6 right" in user.find("status").text()
    start = user.frame.moment.step.weights
    user.trigger("end")
    user.settle()
    assert np.array_equal(user.frame.moment.run.history.step(0).weights, start)
    user.trigger("undo")
    assert user.document.experiment.settings.start is None


def test_dragging_the_line_moves_it_and_keeps_its_direction(user):
    user.open("apples_melons", iteration=3)
    user.trigger("show-weights")
    user.settle()
    vector, tail, _, _ = arrow(user)
    held = tail + 0.5 * vector.w[::-1] * [1, -1] / np.linalg.norm(vector.w)
    user.drag(held, held + 0.1, held + 0.3)
    user.settle()
    assert arrow(user)[0].w == pytest.approx(vector.w)
    on_line = user.canvas.current_scene().plane.points((held + 0.3)[None])
    assert user.frame.moment.predictor.scores(on_line) == pytest.approx(0, abs=1e-6)
    assert user.frame.iteration == 0


def test_an_undo_in_mid_drag_lets_go_of_the_arrow(user):
    user.open("apples_melons", iteration=3)
    user.trigger("show-weights")
    user.settle()
    vector, tail, _, _ = arrow(user)
    held = tail + 0.5 * vector.w[::-1] * [1, -1] / np.linalg.norm(vector.w)
    user.press(held)
    user.move((0.5, 0))
    user.document.undo()
    user.release((0.5, 0))
    user.settle()
    user.canvas.show_frame(replace(user.frame, moving=True))
    assert arrow(user)[1] == pytest.approx(tail)


def test_a_projection_times_the_length_is_the_score(user):
    user.open("apples_melons", iteration=0)
    start = user.frame.moment.predictor.as_start(0, np.array([1.0, 1, 0]))
    user.document.edit("set weights", user.document.experiment.with_start(start))
    user.trigger("show-weights")
    user.settle()
    before, plane = user.picture(), user.canvas.current_scene().plane
    user.click(plane.positions[0])
    user.settle()
    shadow, along = WeightVector(user.frame.moment.predictor, plane, 1).projection(
        plane.positions[0], np.zeros(2)
    )
    assert along * np.sqrt(2) == pytest.approx(-2.484746, abs=1e-6)
    x, y = user.canvas.picture_viewport.pixels(shadow / 2).astype(int)
    assert (before[y, x] != user.picture()[y, x]).any()


def test_dragging_an_anchor(user):
    user.open("xor", feature_map="distances", anchors="0,0;0.8,0.8")
    user.drag((0.8, 0.8), (0.7, 0.7), (0.5, 0.4))
    user.settle()
    anchors = user.frame.moment.predictor.problem.encoder.expansion.anchors
    assert anchors == pytest.approx(np.array([[0, 0], [0.5, 0.4]]), abs=1e-6)
    assert user.document.undo_stack.count() == 1


def test_ellipses_are_one_standard_deviation_from_each_mean(user):
    user.open("three_classes", classifier="qda")
    dataset, scene = user.document.dataset, user.canvas.current_scene()
    for label, bell in enumerate(shapes.bells(scene.predictor, scene.plane)):
        points = dataset.points[dataset.labels == label]
        offsets = bell.ellipse(1) - points.mean(axis=0)
        squares = (offsets @ np.linalg.inv(np.cov(points.T, bias=True)) * offsets).sum(axis=1)
        assert squares == pytest.approx(1, abs=1e-3)


def test_support_vectors_are_scikit_learns(user):
    user.open("two_classes", classifier="svm", optimizer="bfgs", standardize=False)
    dataset = user.document.dataset
    theirs = SVC(kernel="linear", C=1 / (0.01 * 200), tol=1e-8).fit(dataset.points, dataset.labels).support_
    ours = np.flatnonzero(shapes.supports(user.frame.moment.predictor, dataset.points, dataset.labels))
    assert set(theirs) <= set(ours)
    assert len(ours) <= len(theirs) + 3


def test_a_trees_first_cell_edge_is_at_its_threshold(user):
    user.open("two_classes", classifier="tree", depth=1)
    dataset, scene = user.document.dataset, user.canvas.current_scene()
    stump = DecisionTreeClassifier(max_depth=1).fit(dataset.points, dataset.labels).tree_
    corners = scene.viewport.coordinates(shapes.cell_edges(scene.predictor, scene.plane, scene.viewport))
    assert np.isclose(corners[:, stump.feature[0]], stump.threshold[0], atol=1e-6).sum() >= 4


@pytest.mark.parametrize(
    "settings",
    [{"classifier": name} for name in ("lda", "svm", "one-vs-rest", "tree", "knn")] + [{"optimizer": "sgd"}],
)
def test_each_geometry_is_drawn_and_can_be_turned_off(user, settings):
    user.open("three_classes", iteration=8, **settings)
    user.document.set_view(chosen_point=2)
    user.settle()
    shown = user.picture()
    user.trigger("show-geometry")
    user.settle()
    assert (shown != user.picture()).any(axis=2).sum() > 100


def test_shares_of_the_loss(user):
    user.open("two_classes")
    predictor, dataset = user.frame.moment.predictor, user.document.dataset
    losses = -np.log(predictor.probabilities(dataset.points)[dataset.labels, np.arange(200)])
    assert shapes.loss_shares(predictor, np.arange(200)) == pytest.approx(losses / losses.mean())
    before = user.picture()
    user.trigger("show-loss-shares")
    user.settle()
    x, y = user.canvas.picture_viewport.pixels(dataset.points[losses.argmax()]).astype(int)
    assert (before[y + 11, x] != user.picture()[y + 11, x]).any()
