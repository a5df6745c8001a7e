from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from model.data.dataset import Dataset
from tests.gui.user import LEFT, pixels_of

Key, CTRL, SHIFT = Qt.Key, Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def grid(user):
    user.open("two_classes")
    user.key(Key.Key_T, CTRL)
    user.settle()
    return user.find("points-table")


def row_of(grid, row):
    cells = grid.model()
    columns = range(cells.columnCount())
    return {cells.headerData(n, Qt.Orientation.Horizontal): cells.index(row, n).data() for n in columns}


def click(user, grid, row, column=0, modifiers=Qt.KeyboardModifier.NoModifier):
    cell = grid.visualRect(grid.model().index(row, column))
    user.qtbot.mouseClick(grid.viewport(), LEFT, modifiers, cell.center())


def press(user, *keys):
    for key in keys:
        for one in key if isinstance(key, str) else [key]:
            user.qtbot.keyClick(QApplication.focusWidget(), one)
        user.wait(1)


def test_it_shows_targets_and_follows_the_timeline(user, grid):
    dataset, label = user.document.dataset, user.document.dataset.labels[0]
    score = user.frame.moment.predictor.data_weights[0] @ [*dataset.points[0], 1]
    cells = row_of(grid, 0)
    assert (cells[f"t({label})"], cells[f"t({1 - label})"]) == ("1", "0")
    assert (cells["predicted"], cells["P(1)"]) == (str(int(score > 0)), f"{1 / (1 + np.exp(-score)):.4f}")
    user.find("timeline").setValue(0)
    assert row_of(grid, 0)["P(1)"] == "0.5000"


def test_it_does_no_work_while_hidden(user, grid):
    user.trigger("show-table")
    table = grid.model().table
    user.open("iris")
    assert grid.model().table is table
    user.trigger("show-table")
    assert grid.model().rowCount() == 150


def test_clicks_and_arrows_select_on_the_canvas(user, grid):
    click(user, grid, 0)
    click(user, grid, 2, modifiers=SHIFT)
    click(user, grid, 1, modifiers=CTRL)
    assert user.canvas.selection.tolist() == [0, 2]
    press(user, Key.Key_Down, Key.Key_Down)
    assert user.canvas.selection.tolist() == [3]
    press(user, Key.Key_Delete)
    assert grid.model().rowCount() == 199


def test_a_lasso_among_a_million_shows_in_the_table(user, grid):
    points = np.random.default_rng(0).uniform(-1, 1, (1_000_000, 2))
    points[:900_000, 0] = -np.abs(points[:900_000, 0])
    user.open(Dataset.of(points, np.zeros(len(points)), "AB"))
    user.key(Key.Key_S)
    user.drag((0, 0), (1.05, 0), (1.05, 1.05), (0, 1.05))
    inside = (points > 0).all(axis=1)
    np.testing.assert_array_equal(user.document.selection, np.flatnonzero(inside))
    first, picture = grid.rowAt(0), pixels_of(grid.viewport().grab().toImage())
    assert first == inside.argmax()
    shaded = [picture[grid.rowViewportPosition(first + n) + 3, 3].min() < 250 for n in range(4)]
    assert shaded == inside[first : first + 4].tolist()


def test_a_row_is_added_and_typed_with_the_keyboard(user, grid):
    press(user, Key.Key_Insert, "-1,5", Key.Key_Tab, "12", Key.Key_Return)
    assert user.document.dataset.points[200].tolist() == [-1.5, 12]
    assert user.canvas.picture_viewport.top > 12
    press(user, Key.Key_Right, Key.Key_Return, Key.Key_Down, Key.Key_Return)
    assert user.document.dataset.labels[200] == 1
    press(user, Key.Key_Right, Key.Key_Right, Key.Key_Space)
    assert np.flatnonzero(user.document.dataset.held_out).tolist() == [200]


@pytest.mark.parametrize("text", ["abc", "nan", "1e200", "1,234"])
def test_a_bad_number_is_refused_with_a_reason(user, grid, text):
    dataset = user.document.dataset
    click(user, grid, 0)
    press(user, text, Key.Key_Return)
    assert user.document.dataset is dataset
    assert user.window.banner.isVisible()


def test_opening_a_cell_and_leaving_it_changes_nothing(user, grid):
    click(user, grid, 0)
    press(user, Key.Key_F2, Key.Key_Return)
    assert user.document.undo_stack.count() == 0


def test_copied_rows_keep_every_digit_and_run_no_formula(user, grid, qtbot):
    dataset = replace(user.document.dataset, class_names=("=1+1", "=2+2"))
    user.open(dataset)
    click(user, grid, 1)
    qtbot.keyClick(grid, Key.Key_C, CTRL)
    user.settle()
    header, cells = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert header[:2] == list(dataset.feature_names)
    assert [float(cell) for cell in cells[:2]] == dataset.points[1].tolist()
    assert cells[2] == "'" + dataset.class_names[dataset.labels[1]]
