"""Samples, generators and held-out points, from the sidebar."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QComboBox, QSlider

from gui.data import remaking
from model.data.generators import generate
from tests.gui.desktop import banner, click, loaded, open_dialog, table, type_path
from tests.gui.user import LEFT, NO_BUTTON, send_mouse


def choose(user, key):
    box = user.find("data", QComboBox)
    user.qtbot.mouseClick(box, LEFT)
    view = box.view()
    view.setCurrentIndex(box.model().index(box.findData(key), 0))
    user.qtbot.keyClick(view, Qt.Key.Key_Return)
    loaded(user)


def drag_slider(user, name, *shares):
    slider = user.find(name).parent().findChild(QSlider)

    def at(share):
        return QPoint(round(7 + share * (slider.width() - 14)), slider.height() // 2)

    send_mouse(slider, QEvent.Type.MouseButtonPress, at(slider.value() / slider.maximum()), LEFT, LEFT)
    for share in shares:
        send_mouse(slider, QEvent.Type.MouseMove, at(share), NO_BUTTON, LEFT)
    send_mouse(slider, QEvent.Type.MouseButtonRelease, at(shares[-1]))
    loaded(user)


def test_a_sample_replaces_drawn_points_undoably_and_shows_its_credit(user):
    user.click((1, 1))
    picker = user.find("data", QComboBox)
    choose(user, "sample:iris")
    assert user.document.dataset.points.shape == (150, 4)
    assert user.document.undo_stack.count() == 2
    assert "Fisher" in picker.toolTip()
    assert user.find("data-shape").text() == "150 × 4"
    assert user.find("data-panel").height() <= 62
    user.trigger("undo")
    assert len(user.document.dataset) == 1
    assert picker.currentText() == "Your own points"


def test_choosing_the_sample_in_hand_brings_it_back_as_it_was(user):
    choose(user, "sample:xor")
    user.click((0.5, 0.5))
    assert len(user.document.dataset) == 5
    choose(user, "sample:xor")
    assert len(user.document.dataset) == 4


@pytest.mark.parametrize("live_cells", [remaking.LIVE_CELLS, 0])
def test_a_slider_drag_is_one_undo_step_that_keeps_the_settings(user, monkeypatch, live_cells):
    monkeypatch.setattr(remaking, "LIVE_CELLS", live_cells)
    choose(user, "generator:moons")
    user.document.change_settings({"rate": 0.25, "iterations": 20})
    user.click((0, 0))
    user.window.player.seek(7)
    before, steps = user.document.dataset, user.document.undo_stack.count()
    drag_slider(user, "data-noise", 0.5, 0.7, 0.9)
    noise = float(user.find("data-noise").text())
    assert noise > 0.7
    assert np.array_equal(user.frame.dataset.points, generate({"generator": "moons", "noise": noise}).points)
    assert user.document.undo_stack.count() == steps + 1
    assert user.document.experiment.settings["rate"] == 0.25
    user.trigger("undo")
    assert np.array_equal(user.document.dataset.points, before.points)
    assert user.find("data-noise").text() == "0.3"


def test_drawing_anew_catches_up_and_keeps_the_share_and_the_names(user):
    choose(user, "generator:moons")
    user.document.edit_points("rename", user.document.dataset.with_class_renamed(0, "R&D"))
    click(user, "data-test")
    user.type("held-out", "0.25")
    user.window.player.seek(7)
    user.type("data-size", "400")
    user.settle()
    dataset = user.frame.dataset
    assert user.frame.iteration == 7
    assert np.bincount(dataset.labels[dataset.held_out]).tolist() == [50, 50]
    assert dataset.class_names == ("R&D", "B")


def test_a_refused_value_changes_nothing(user):
    choose(user, "generator:blobs")
    before = user.document.dataset
    user.type("data-size", "2")
    assert banner(user) == "3 classes need at least 3 points."
    assert user.document.dataset is before
    assert user.find("data-size").text() == "200"


def test_the_held_out_share_follows_undo(user):
    choose(user, "sample:two_classes")
    click(user, "data-test")
    user.wait(1)
    drag_slider(user, "held-out", 0.3, 0.6, 1.0)
    assert user.frame.dataset.held_out.sum() == 100
    assert user.frame.moment.step.test_accuracy > 0.7
    user.trigger("undo")
    assert not user.document.dataset.held_out.any()
    assert user.find("held-out").text() == "0"


def test_a_test_file_takes_the_place_of_the_share_and_is_never_learned_from(user, tmp_path):
    user.window.files.open(table(tmp_path / "train.csv"))
    loaded(user)
    weights = user.frame.moment.step.weights
    click(user, "data-test")
    user.type("held-out", "0.5")
    click(user, "test-file")
    type_path(user, open_dialog(user, "choose-file"), table(tmp_path / "test.csv", rows=10, shift=9))
    loaded(user)
    assert user.frame.dataset.held_out.tolist() == [False] * 40 + [True] * 10
    assert np.allclose(user.frame.moment.step.weights, weights)
    assert not user.find("held-out").isVisible()
    user.window.files.loader.load_test_file(table(tmp_path / "other.csv", rows=6))
    loaded(user)
    assert len(user.frame.dataset) == 46
    click(user, "drop-test-file")
    assert len(user.document.dataset) == 40
    user.trigger("undo")
    assert user.find("test-file-name").text() == "Testing on other.csv"
