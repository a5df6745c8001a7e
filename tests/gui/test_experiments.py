"""Saving and opening experiments, and the question before work is dropped."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from model.saving import open_experiment
from model.training import Run
from tests.gui.desktop import CTRL, Answer, answering, banner, loaded, table


def draw(user):
    user.click((-1, 1))
    user.key(Qt.Key.Key_2)
    user.click((1, -0.5))
    user.settle()


def save(user, *answers):
    return answering(user, lambda: user.key(Qt.Key.Key_S, CTRL), *answers)


def test_a_saved_experiment_comes_back_to_the_pixel_without_training(user, tmp_path, monkeypatch):
    draw(user)
    user.wheel((0, 0), 2)
    user.window.player.seek(5)
    user.settle()
    picture = user.picture()
    assert user.window.windowHandle().title() == "Untitled* – Boundary Lab"
    save(user, tmp_path / "R&D 雪")
    assert user.window.windowHandle().title() == "R&D 雪.blab – Boundary Lab"
    answering(user, lambda: user.key(Qt.Key.Key_N, CTRL))
    user.settle()
    assert len(user.document.dataset) == 0

    monkeypatch.setattr(Run, "train", lambda *_: pytest.fail("trained"))
    recent = user.find("recent", QMenu)
    recent.aboutToShow.emit()
    next(action for action in recent.actions() if action.text() == "R&&D 雪.blab").trigger()
    user.settle()
    assert (user.frame.iteration, user.window.player.playing) == (5, False)
    assert np.array_equal(user.picture(), picture)


def test_save_asks_for_a_name_once_and_undo_moves_the_mark(user, tmp_path):
    draw(user)
    save(user, tmp_path / "a.blab")
    user.click((2, 2))
    save(user)
    assert len(open_experiment(tmp_path / "a.blab").experiment.dataset) == 3
    user.trigger("undo")
    assert user.window.isWindowModified()
    user.trigger("redo")
    assert not user.window.isWindowModified()


def test_save_never_goes_over_the_table(user, tmp_path):
    content = (path := table(tmp_path / "a.csv")).read_bytes()
    user.window.files.open(path)
    loaded(user)
    assert save(user, None) == [str(tmp_path / "a.blab")]
    user.window.files.saver.save_to(path)
    loaded(user)
    assert ".blab" in banner(user)
    assert path.read_bytes() == content


def test_other_data_does_not_inherit_the_file_but_the_same_data_drawn_anew_does(user, tmp_path):
    user.pick("data", "generator:moons")
    save(user, tmp_path / "Moons.blab")
    user.type("data-size", "50")
    save(user)
    user.pick("data", "generator:rings")
    user.pick("data", "generator:moons")
    assert save(user, None) == [str(tmp_path / "Moons 2.blab")]
    assert len(open_experiment(tmp_path / "Moons.blab").experiment.dataset) == 50
    user.trigger("undo")
    user.trigger("undo")
    assert user.window.windowHandle().title() == "Moons.blab – Boundary Lab"


def test_looking_at_samples_brings_no_question(user):
    user.pick("data", "sample:iris")
    user.pick("data", "generator:xor")
    user.wheel((0, 0), 1)
    answering(user, user.window.close)
    assert not user.window.isVisible()


def test_work_behind_a_sample_still_brings_the_question(user, tmp_path):
    draw(user)
    drawn = user.document.dataset.points
    user.pick("data", "sample:iris")
    user.pick("classifier", "tree")
    save(user, tmp_path / "iris.blab")
    assert "before “iris.blab”" in answering(user, user.window.close, Answer.Open)[0]
    assert user.window.isVisible()
    assert np.array_equal(user.document.dataset.points, drawn)


def test_work_that_was_saved_before_a_sample_is_not_asked_about(user, tmp_path):
    draw(user)
    save(user, tmp_path / "a.blab")
    user.pick("data", "sample:iris")
    answering(user, user.window.close)
    assert not user.window.isVisible()


def test_work_on_both_sides_of_a_sample_brings_both_questions(user):
    draw(user)
    user.pick("data", "sample:xor")
    user.click((0.5, 0.5))
    assert "Save the changes" in answering(user, user.window.close, Answer.Discard, Answer.Cancel)[1]
    assert user.window.isVisible()


def test_the_window_closes_only_once_the_work_is_safe(user, tmp_path):
    draw(user)
    answering(user, user.window.close, Answer.Save, None)
    assert user.window.isVisible()
    answering(user, user.window.close, Answer.Save, tmp_path / "a.blab")
    assert not user.window.isVisible()
    assert len(open_experiment(tmp_path / "a.blab").experiment.dataset) == 2


def test_a_failed_save_keeps_the_window_and_the_mark(user, tmp_path):
    draw(user)
    (folder := tmp_path / "stick").mkdir()
    save(user, folder / "a.blab")
    folder.rename(tmp_path / "unplugged")
    user.click((2, 2))
    answering(user, user.window.close, Answer.Save)
    assert user.window.isVisible()
    assert user.window.isWindowModified()
    assert "could not be written" in banner(user)


def test_an_edit_during_a_save_is_still_unsaved(user, tmp_path):
    draw(user)
    user.window.files.saver.save_to(tmp_path / "a.blab")
    user.click((2, 2))
    loaded(user)
    assert user.window.isWindowModified()


@pytest.mark.parametrize(("answer", "points"), [(Answer.Save, 3), (Answer.Discard, 2)])
def test_opening_the_file_in_hand_again_shows_what_it_now_holds(user, tmp_path, answer, points):
    draw(user)
    save(user, tmp_path / "a.blab")
    user.click((2, 2))
    answering(user, lambda: user.window.files.open(tmp_path / "a.blab"), answer)
    assert len(user.document.dataset) == points
    assert not user.window.isWindowModified()
