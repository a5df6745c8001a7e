"""The painted pixels against the model."""

import numpy as np
import pytest

from gui.theme import LIGHT
from model.data.dataset import Dataset
from model.data.generators import generate
from tests.gui.user import NO_BUTTON


def centres(user):
    """The data's coordinates of every pixel."""
    rows, columns = user.picture().shape[:2]
    pixels = np.stack(np.meshgrid(np.arange(columns) + 0.5, np.arange(rows) + 0.5), axis=-1)
    return user.canvas.picture_viewport.coordinates(pixels)


def assert_boundary_within_a_pixel(user):
    from scipy.ndimage import distance_transform_edt

    user.document.set_view(shading="none", overlays=frozenset())
    user.settle()
    picture, places = user.picture(), centres(user)
    truth = user.frame.moment.predictor.predict(places.reshape(-1, 2)).reshape(places.shape[:2])
    across, down = truth[:, 1:] != truth[:, :-1], truth[1:] != truth[:-1]
    edge = np.zeros(truth.shape, bool)
    for changes, first, second in (across, edge[:, 1:], edge[:, :-1]), (down, edge[1:], edge[:-1]):
        first |= changes
        second |= changes
    ink = (picture.max(axis=2) < 110) & (np.ptp(picture, axis=2) < 30)
    clear = np.zeros(truth.shape, bool)
    clear[4:-4, 4:-4] = True
    for x, y in user.canvas.picture_viewport.pixels(user.document.dataset.points).clip(-99, 9999).astype(int):
        clear[max(y - 11, 0) : max(y + 12, 0), max(x - 11, 0) : max(x + 12, 0)] = False
    assert (edge & clear).sum() > 200
    assert distance_transform_edt(~edge)[ink & clear].max() <= 1
    assert distance_transform_edt(~ink)[edge & clear].max() <= 1.5


def test_each_region_has_its_class_colour_at_the_depth_of_its_probability(user):
    user.open("three_classes", optimizer="cg")
    for place, label in ((-2.7, -1), 0), ((1.8, 1.7), 1), ((2.1, -2.2), 2), ((0.5, -2.45), 0):
        p = user.frame.moment.predictor.probabilities(np.array([place], float))[:, 0]
        expected = LIGHT.shade(label, (3 * p[label] - 1) / 2).getRgb()[:3]
        assert p.argmax() == label
        assert user.colour_at(place) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize(
    "settings",
    [
        {"optimizer": "newton"},
        {"classifier": "qda"},
        {"classifier": "tree", "depth": 3},
        {"classifier": "network", "iterations": 100},
    ],
)
def test_the_boundary_is_true_also_after_zooming(user, settings):
    user.open("three_classes", **settings)
    assert_boundary_within_a_pixel(user)
    for notches in 12, 30:
        lines = user.canvas.field(user.canvas.current_scene()).boundary
        nearest = lines[np.nanargmin(np.linalg.norm(lines - 280, axis=1))]
        user.wheel(user.canvas.picture_viewport.coordinates(nearest), notches)
        assert_boundary_within_a_pixel(user)


@pytest.mark.parametrize("offset", [0, 1.7e9])
def test_a_vertical_boundary(user, offset):
    points = np.add([[1, 0], [1, 5], [4, 0], [4, 5]], [offset, 0])
    user.open(Dataset.of(points, np.array([0, 0, 1, 1]), "ab"))
    assert_boundary_within_a_pixel(user)
    lines = user.canvas.field(user.canvas.current_scene()).boundary
    assert user.canvas.picture_viewport.coordinates(lines[:2])[:, 0] - offset == pytest.approx(2.5, abs=1e-5)
    axis = user.canvas.x_axis
    [(spacing, values)] = axis.tickValues(*axis.range, axis.width())
    assert len(set(axis.tickStrings(values, 1, spacing))) == len(values) > 1


def test_the_heatmap_fills_the_view_when_zoomed_out(user):
    user.open("two_classes")
    user.wheel((0, 0), -25)
    user.settle()
    picture = user.picture()
    assert picture[-3, 2] == pytest.approx(LIGHT.shade(0, 1).getRgb()[:3], abs=2)
    assert picture[2, -3] == pytest.approx(LIGHT.shade(1, 1).getRgb()[:3], abs=2)


def test_only_misclassified_points_are_ringed(user):
    points = np.array([[-2, 1], [-2, -1], [-1, 0], [2, 0], [2, 1.5], [2, -1.5], [1, 1], [1, -1]])
    user.open(Dataset.of(points, np.array([0, 0, 0, 0, 1, 1, 1, 1]), "ab"))
    ringed = user.picture()
    user.trigger("show-mistakes")
    user.settle()
    changed = centres(user)[(ringed != user.picture()).any(axis=2)]
    assert len(changed) > 40
    assert np.abs(changed - [2, 0]).max() < 0.2


def test_a_crowd_is_drawn_as_dots_in_its_classes_colours(user):
    dataset = generate({"generator": "blobs", "size": 30_000, "classes": 3, "noise": 0.1})
    user.open(dataset, classifier="lda")
    user.document.set_view(overlays=frozenset())
    user.settle()
    for label in range(3):
        middle = dataset.points[dataset.labels == label].mean(axis=0)
        assert tuple(user.colour_at(middle)) == LIGHT.class_colour(label).getRgb()[:3]


def test_the_probabilities_under_the_pointer(user):
    user.open("three_classes", classifier="lda")
    user.move((0.2, 0.3), held=NO_BUTTON)
    assert user.find("pointer").text() == "P(0) = 0.251  P(1) = 0.627  P(2) = 0.122  at (0.20, 0.30)"
    user.pick("classifier", "svm")
    user.window.player.seek(None)
    user.settle()
    assert user.find("pointer").text().startswith("score(0)")


def test_contours_lie_at_their_probabilities(user):
    user.open("two_classes")
    plain = user.picture()
    user.trigger("show-contours")
    user.settle()
    changed = centres(user)[(plain != user.picture()).any(axis=2)]
    p = user.frame.moment.predictor.probabilities(changed)[1]
    for level in 0.1, 0.3, 0.7, 0.9:
        assert (np.abs(p - level) < 0.01).sum() > 200


def test_points_that_hide_each_other_are_counted(user):
    def beside_the_origin(points, labels):
        user.open(Dataset.of(np.array(points, float), labels, "AB"))
        user.document.set_view(shading="none", overlays=frozenset(), bounds=(-1, 9, -1, 1))
        user.settle()
        x, y = user.canvas.picture_viewport.pixels(np.zeros(2)).astype(int)
        return user.picture()[y - 8 : y + 8, x + 12 : x + 60].reshape(-1, 3)

    assert beside_the_origin([[0, 0], [8, 0]], [0, 1]).min() == 255
    stacked = beside_the_origin([[0, 0], [0, 0], [0, 0], [8, 0], [8, 0]], [0, 0, 1, 1, 1])
    for style in 0, 1:
        assert np.abs(stacked - LIGHT.class_colour(style).getRgb()[:3]).max(axis=1).min() < 50
