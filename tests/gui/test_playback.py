"""The timeline, the settings that drive it, and training in the background."""

import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QProgressBar

from gui.background import stop_all_workers
from gui.player import FLAT_OUT
from model.classifiers.neighbors import NeighborsLearner
from model.data.generators import generate
from model.interruption import checkpoint
from model.training import train
from tests.gui.desktop import banner


@pytest.mark.parametrize("optimizer", ["adam", "newton", "cg", "lbfgs"])
def test_a_new_optimizer_replays_its_real_iterations_from_the_start(user, optimizer):
    user.open("three_classes")
    user.pick("optimizer", optimizer)
    assert user.find("play", QAction).isChecked()
    assert user.document.experiment.iteration == 0
    user.pick("speed", FLAT_OUT)
    user.settle()
    alone = train(user.document.dataset, user.document.experiment.settings).history
    assert not user.find("play", QAction).isChecked()
    assert user.find("timeline").value() == user.find("timeline").maximum() == alone.last
    assert np.array_equal(user.frame.moment.run.history.curve("loss"), alone.curve("loss"))
    assert user.find("status").text() == "loss 0.2602 · 181 of 200 right · converged"


def test_keys_step_rewind_and_replay(user):
    user.open("three_classes", iteration=0, optimizer="newton")
    pictures = [user.picture()]
    for _ in range(2):
        user.key(Qt.Key.Key_Right)
        user.settle()
        pictures.append(user.picture())
    assert user.find("timeline").value() == 2
    assert not np.array_equal(pictures[1], pictures[2])
    user.key(Qt.Key.Key_Left)
    user.settle()
    assert np.array_equal(user.picture(), pictures[1])
    user.key(Qt.Key.Key_End)
    user.find("timeline").setValue(2)
    user.settle()
    assert np.array_equal(user.picture(), pictures[2])
    user.key(Qt.Key.Key_End)
    user.key(Qt.Key.Key_Space)
    assert (user.frame.iteration, user.window.player.playing) == (0, True)
    user.key(Qt.Key.Key_Space)
    assert not user.window.player.playing


def test_playing_shows_every_iteration_of_a_short_run(user):
    user.open("three_classes", iteration=0, optimizer="newton", iterations=3)
    seen = []
    user.window.player.frame_changed.connect(lambda frame: seen.append(frame.iteration))
    user.trigger("play")
    user.settle()
    assert list(dict.fromkeys(seen))[-3:] == [1, 2, 3]


def test_a_changed_number_catches_up_and_undo_restores_the_iteration(user):
    user.open("two_classes", iteration=5)
    loss = user.frame.moment.step.loss
    user.type("rate", "0.01")
    user.settle()
    assert user.frame.iteration == 5
    assert user.frame.moment.step.loss > loss
    user.trigger("end")
    user.trigger("undo")
    user.settle()
    assert (user.frame.iteration, user.frame.moment.step.loss) == (5, loss)


def test_a_bad_value_is_refused_in_the_banner(user):
    user.open("two_classes")
    user.type("rate", "fast")
    assert "Rate must be a number" in user.window.banner.text.text()
    assert user.find("rate").text() == ""
    assert not user.document.undo_stack.canUndo()


def test_a_diverged_run_is_explained_and_mended_in_one_click(user, qtbot):
    user.open("two_classes", rate=1, l2=10)
    banner = user.window.banner
    assert banner.isVisible()
    assert "rate" in banner.text.text()
    qtbot.mouseClick(banner.button, Qt.MouseButton.LeftButton)
    user.settle()
    assert user.frame.moment.run.history.status == "converged"
    assert banner.isHidden()


def test_a_pairing_that_cannot_work_is_not_offered(user):
    user.open("two_classes", classifier="svm")
    box = user.find("optimizer", QComboBox)
    assert not box.model().item(box.findData("newton")).isEnabled()
    user.pick("classifier", "lda")
    user.settle()
    assert not box.isVisible()
    assert user.find("position").text() == "solved directly"


def test_a_long_run_stops_on_pause_and_on_closing(user):
    data = generate({"generator": "spirals", "size": 5000, "noise": 0.9})
    user.open(data, iteration=0, classifier="network", optimizer="sgd", iterations=1_000_000)
    user.trigger("end")
    user.wait_until(lambda: user.frame.iteration > 0 and user.find("play", QAction).isChecked())
    user.trigger("play")
    user.settle()
    history = user.frame.moment.run.history
    reached = history.last
    user.wait(60)
    assert history.last == reached
    user.trigger("play")
    user.window.close()
    assert stop_all_workers(60)
    assert history.status is None


def test_a_slow_direct_fit_shows_progress_and_can_be_cancelled_and_begun_again(user, monkeypatch):
    def never_done(learner, record):
        while True:
            checkpoint(0.4)
            time.sleep(0.005)

    user.open("two_classes")
    with monkeypatch.context() as patch:
        patch.setattr(NeighborsLearner, "train", never_done)
        user.pick("classifier", "knn")
        user.wait_until(user.find("cancel-job").isVisible)
        assert user.window.status_line.findChild(QProgressBar).value() == 40
        user.qtbot.mouseClick(user.find("cancel-job"), Qt.MouseButton.LeftButton)
        user.settle()
    assert user.frame.moment is None
    assert "cancelled" in banner(user)
    user.trigger("play")
    user.settle()
    assert (user.frame.moment.run.settings["classifier"], banner(user)) == ("knn", "")
