import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu

from model.data.dataset import UNLABELLED, Dataset, Source
from tests.gui.user import LEFT, NO_BUTTON, RIGHT

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
CORNERS = np.array([[-2.0, -2], [-2, -1], [-2, 2], [2, -2], [2, 1], [2, 2]])
SIX = Dataset.of(CORNERS, np.repeat([0, 1], 3), "AB", source=Source(equal_axes=True))
AROUND_FIRST_TWO = (-2.3, -2.2), (-1.5, -2.2), (-1.5, 0), (-2.3, 0)


def test_a_brush_stroke_sprays_within_its_size_and_is_one_undo_step(user):
    size = user.canvas.size()
    user.key(Qt.Key.Key_B)
    assert user.find("tool-size").isVisible()
    user.find("tool-size").setValue(15)
    user.key(Qt.Key.Key_2)
    user.drag((-2, 1), (0, 1), (2, 1))
    dataset = user.document.dataset
    assert len(dataset) > 20 and set(dataset.labels) == {1}
    assert 10 < np.abs(dataset.points[:, 1] - 1).max() / user.canvas.picture_viewport.pixel_size[1] <= 15
    assert user.canvas.size() == size
    user.trigger("undo")
    assert len(user.document.dataset) == 0


def test_the_brush_shows_its_outline_under_the_pointer(user):
    user.open(SIX)
    user.key(Qt.Key.Key_B)
    before = user.picture()
    user.move((0.5, 0), NO_BUTTON)
    changed = np.argwhere((user.picture() != before).any(axis=2))
    assert np.ptp(changed, axis=0) == pytest.approx([61, 61], abs=2)


@pytest.mark.parametrize("features", [2, 3])
def test_the_brush_paints_an_unlabelled_table_and_adds_nothing(user, features):
    points = np.column_stack([CORNERS, CORNERS[:, 0]])[:, :features]
    user.open(Dataset.of(points, np.full(6, UNLABELLED), "AB"))
    places = user.canvas.current_scene().plane.positions
    user.key(Qt.Key.Key_B)
    user.drag(*places[:3])
    user.key(Qt.Key.Key_2)
    user.drag(places[2], places[5], places[3])
    user.settle()
    assert user.document.dataset.labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert user.frame.moment.step.accuracy == 1
    np.testing.assert_array_equal(user.canvas.current_scene().plane.positions, places)


def test_the_brush_leaves_probes_alone(user):
    user.open("apples_melons")
    user.key(Qt.Key.Key_P)
    user.click((11.5, 600))
    user.key(Qt.Key.Key_B)
    user.click((11.5, 600))
    labels = user.document.dataset.labels
    assert labels[6] == UNLABELLED and len(labels) > 7


def test_a_quick_eraser_takes_all_on_its_way(user):
    user.open(SIX)
    user.key(Qt.Key.Key_E)
    user.drag((-2, -2), (-2, 2))
    np.testing.assert_array_equal(user.document.dataset.points, CORNERS[3:])
    user.trigger("undo")
    np.testing.assert_array_equal(user.document.dataset.points, CORNERS)


def test_a_lasso_selects_visibly_and_escape_clears(user):
    user.open(SIX)
    plain = user.picture()
    user.key(Qt.Key.Key_S)
    user.drag(*AROUND_FIRST_TWO)
    assert user.document.selection.tolist() == [0, 1]
    assert user.find("selected-count").text().strip() == "2 selected"
    beside = 7 * user.canvas.picture_viewport.pixel_size[0]
    assert (user.colour_at((-2 + 1.4 * beside, -1)) != user.colour_at((-2 + 1.4 * beside, 2))).any()
    user.click((2, 2), modifiers=SHIFT)
    assert user.document.selection.tolist() == [0, 1, 5]
    user.key(Qt.Key.Key_Escape)
    user.settle()
    assert not user.find("tool-options").isVisible()
    np.testing.assert_array_equal(user.picture(), plain)
    user.key(Qt.Key.Key_A, CTRL)
    assert len(user.document.selection) == 6


def test_a_selection_is_moved_jittered_relabelled_and_deleted(user, qtbot):
    user.open(SIX)
    user.key(Qt.Key.Key_S)
    user.drag(*AROUND_FIRST_TWO)
    user.drag((-2, -1), (-1.5, -1), (-1, -0.5))
    moved = user.document.dataset.points
    np.testing.assert_allclose(moved - CORNERS, [[1, 0.5]] * 2 + [[0, 0]] * 4, atol=1e-9)
    qtbot.mouseClick(user.find("jitter-button"), LEFT)
    shifts = np.hypot(*(user.document.dataset.points - moved).T)
    assert (shifts > 0).tolist() == [True] * 2 + [False] * 4 and shifts.max() < 0.2
    menu = user.window.findChild(QMenu, "relabel-menu")
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    assert user.document.dataset.labels.tolist() == [1, 1, 0, 1, 1, 1]
    user.key(Qt.Key.Key_Delete)
    np.testing.assert_array_equal(user.document.dataset.points, CORNERS[2:])
    assert user.document.undo_stack.count() == 4


def test_a_probe_wears_its_predicted_class_and_teaches_nothing(user):
    user.open(SIX)
    weights = user.frame.moment.step.weights
    user.key(Qt.Key.Key_P)
    for label, place in enumerate([(-1, 0), (1, 0)]):
        user.click(place)
        user.settle()
        assert tuple(user.colour_at(place)) == QColor(user.canvas.theme.class_colours[label]).getRgb()[:3]
    np.testing.assert_array_equal(user.frame.moment.step.weights, weights)


def test_a_right_click_removes_with_any_tool(user):
    user.open(SIX)
    for count, tool in enumerate(user.window.bench.tools):
        user.trigger(f"tool-{tool}")
        user.click(CORNERS[count], RIGHT)
        assert len(user.document.dataset) == 5 - count
