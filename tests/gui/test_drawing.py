"""Placing, moving and removing points with the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from model.frame import Frame
from tests.gui.user import RIGHT


def two_clicks(user, a=(-1, -1), b=(1, 0.5)):
    user.click(a)
    user.key(Qt.Key.Key_2)
    user.click(b)
    user.settle()


@pytest.mark.parametrize("a, b", [((-1, -1), (1, 0.5)), ((2.5, 2), (2.5, 2.6)), ((-2.8, 2.8), (2.8, -2.8))])
def test_two_clicks_give_their_perpendicular_bisector_and_no_banner(user, a, b):
    two_clicks(user, a, b)
    a, b = user.document.dataset.points
    (*w, bias), across = user.frame.moment.predictor.data_weights[0], b - a
    assert np.dot(w, across) == pytest.approx(np.linalg.norm(w) * np.linalg.norm(across))
    assert np.dot(w, (a + b) / 2) + bias == pytest.approx(0, abs=1e-9)
    shades = {tuple(user.colour_at(a + share * across)) for share in np.linspace(0.2, 0.8, 13)}
    assert len(shades) >= 10
    assert user.window.banner.isHidden()
    assert "separable" in user.window.status_line.status.text().lower()


def test_the_axes_hold_still_while_drawing(user):
    viewport = user.canvas.picture_viewport
    two_clicks(user)
    user.trigger("add-class")
    user.click((2.9, -2.9))
    user.settle()
    assert user.canvas.picture_viewport == viewport
    assert user.document.dataset.labels.tolist() == [0, 1, 2]


def test_the_boundary_follows_a_drag_which_is_one_undo_step(user):
    two_clicks(user)
    before = user.picture()
    user.press((1, 0.5))
    for place in (1, 1), (0, 2), (-1, 2):
        user.move(place)
    user.wait_until(
        lambda: user.frame.moment.run.dataset is user.document.dataset and user.frame.moment.is_last
    )
    assert user.frame.moment.predictor.data_weights[0, 0] == pytest.approx(0, abs=1e-6)
    user.release((-1, 2))
    user.key(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    user.settle()
    assert np.array_equal(user.picture(), before)
    user.trigger("redo")
    assert user.document.dataset.points[1] == pytest.approx([-1, 2])


def test_a_right_click_removes_the_point_under_it_and_no_other(user):
    two_clicks(user)
    user.click((0, 2), RIGHT)
    assert len(user.document.dataset) == 2
    user.click((-1, -1), RIGHT)
    user.settle()
    assert user.document.dataset.labels.tolist() == [1]
    assert user.frame.moment is None
    assert [type(layer).__name__ for layer in user.canvas.shown_layers(user.canvas.current_scene())][
        -1
    ] == "Hint"


def test_dragging_the_background_pans_and_adds_nothing(user):
    left = user.canvas.picture_viewport.left
    user.press((0, 0))
    user.move((1, 0))
    user.release((1, 0))
    assert len(user.document.dataset) == 0
    assert user.canvas.picture_viewport.left == pytest.approx(left - 1)
    user.key(Qt.Key.Key_F)
    assert user.canvas.picture_viewport.left == pytest.approx(left)


def test_a_class_keeps_its_colour_when_another_is_removed(user, monkeypatch):
    user.open("three_classes")
    colour = user.colour_at((2, -2))
    user.trigger("remove-class")
    user.key(Qt.Key.Key_2)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<=50K R&D", True))
    user.trigger("rename-class")
    user.settle()
    assert user.document.dataset.class_names == ("1", "<=50K R&D")
    assert user.find("classes").chips[1].text() == "<=50K R&&D"
    assert user.colour_at((2, -2)) == pytest.approx(colour, abs=4)
    user.trigger("undo")
    user.trigger("undo")
    assert user.document.dataset.class_counts.tolist() == [76, 82, 42]


def test_an_edit_catches_up_to_the_iteration_on_screen(user):
    user.open("three_classes", iteration=7)
    user.click((-2.5, 1.5))
    user.settle()
    assert len(user.frame.moment.run.dataset) == 201
    assert user.frame.iteration == 7
    fresh = Frame.computed(user.document.experiment)
    assert np.array_equal(user.frame.moment.step.weights, fresh.moment.step.weights)


def test_keep_learning_goes_on_from_the_weights_on_screen(user):
    user.open("two_classes", iteration=30, iterations=40)
    weights = user.frame.moment.step.weights
    user.find("keep-learning").click()
    user.click((2, 1.5))
    user.window.player.seek(None)
    user.settle()
    history = user.frame.moment.run.history
    assert (history.first, history.last) == (30, 70)
    assert np.array_equal(history.step(30).weights, weights)
    user.trigger("add-class")
    user.click((-2, 1.5))
    assert user.document.experiment.settings.start is None
