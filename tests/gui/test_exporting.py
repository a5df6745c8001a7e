"""The Export menu, through its dialogs."""

import csv
import runpy

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QEvent, QSettings, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QSpinBox,
)

from gui.background import stop_all_workers
from gui.export.job import PrintJob
from gui.export.sheet import Sheet
from model.data.samples import SAMPLES
from tests.gui.user import LEFT, pixels_of

CONTROL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def out(user, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    QSettings().setValue("export-folder", str(folder))
    user.open("two_classes", iterations=6)
    return folder


def order(user, action, button="export-save", **choices):
    user.trigger(action)
    for name, value in {"width": 480, "height": 360, **choices}.items():
        if isinstance(value, int):
            user.find(f"export-{name}", QSpinBox).setValue(value)
        else:
            user.pick(f"export-{name}", value)
    user.qtbot.mouseClick(user.find(button, QPushButton), LEFT)


def answer(user, name=None):
    """Types a name into the file dialog, or takes the one that it offers."""
    dialog = user.find("export-place", QFileDialog)
    if name is not None:
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
    dialog.accept()
    return dialog


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheets(user):
    user.wait(1)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return user.window.findChildren(Sheet)


def test_the_dialog_saves_a_view_and_remembers_the_choices(user, out):
    order(user, "export-picture", view="curves", format="svg", width=700)
    answer(user)
    user.settle()
    assert ">accuracy" in (out / "Two-classes-curves.svg").read_text(encoding="utf-8")
    assert sheets(user) == []
    user.trigger("export-picture")
    assert [user.find(f"export-{n}", QComboBox).currentData() for n in ("view", "format")] == [
        "curves",
        "svg",
    ]
    assert user.find("export-width", QSpinBox).value() == 700


def test_the_clipboard_gets_the_same_picture_as_the_file(user, out):
    order(user, "export-picture")
    answer(user, "rate 0.1")
    user.settle()
    with user.qtbot.waitActive(user.window):
        user.window.activateWindow()
    user.key(Qt.Key.Key_C, CONTROL | SHIFT)
    user.settle()
    with Image.open(out / "rate 0.1.png") as image:
        assert image.size == (480, 360)
        assert np.array_equal(image, pixels_of(QGuiApplication.clipboard().image()))


def test_an_animation_is_not_touched_by_edits_made_meanwhile(user, out):
    for name in "calm.gif", "busy.gif":
        order(user, "export-animation")
        answer(user, name)
        if name == "busy.gif":
            user.document.load_data("load", SAMPLES["three_classes"].load())
            user.trigger("dark")
            user.window.player.pause()
        user.settle()
    assert (out / "calm.gif").read_bytes() == (out / "busy.gif").read_bytes()
    with Image.open(out / "calm.gif") as gif:
        assert gif.n_frames == 7


def test_numbered_frames_go_into_a_new_folder(user, out):
    order(user, "export-animation", format="frames")
    answer(user, out)
    user.settle()
    assert sorted(p.name for p in (out / "Two-classes-frames").iterdir()) == [
        f"frame-00{n}.png" for n in range(1, 8)
    ]


def test_cancelling_an_animation_leaves_nothing_behind(user, out):
    user.open("two_classes", rate=0.001)
    order(user, "export-animation")
    answer(user)
    job = user.window.findChild(PrintJob)
    user.wait_until(lambda: any(out.iterdir()))
    assert job.worker.progress < 1
    user.find("cancel-job", QPushButton).click()
    assert not job.busy
    assert stop_all_workers(30)
    assert (list(out.iterdir()), sheets(user)) == ([], [])


def test_replacing_the_data_s_own_file_is_asked_about(user, out):
    (out / "data.csv").write_text("mine")
    asked = []

    def refuse():
        box = QApplication.activeModalWidget()
        asked.append(box.text())
        box.button(QMessageBox.StandardButton.No).click()

    user.trigger("export-points")
    QTimer.singleShot(0, user.window, refuse)
    answer(user, "data").reject()
    user.settle()
    assert "already exists" in asked[0]
    assert (out / "data.csv").read_text() == "mine"


def test_tables_and_the_script_are_of_the_model_on_screen(user, out):
    user.window.player.seek(2)
    user.settle()
    (out / "new.csv").write_text("x1,x0\n1.5,0.25\n-1,-2\n")
    for action in "export-points", "export-history", "export-script", "predict-file":
        user.trigger(action)
        if action == "predict-file":
            answer(user, "new.csv")
        answer(user)
        user.settle()
    predictor, new = user.frame.moment.predictor, np.array([[0.25, 1.5], [-2, -1]])
    for name, points in ("Two-classes-points.csv", user.frame.dataset.points), ("new-predicted.csv", new):
        written = [float(row["P(1)"]) for row in rows(out / name)]
        assert written == pytest.approx(predictor.probabilities(points)[1])
    assert [row["iteration"] for row in rows(out / "Two-classes-history.csv")] == list("0123456")
    assert (
        pytest.approx(predictor.probabilities(new))
        == runpy.run_path(out / "model.py")["probabilities"](new).T
    )


def test_only_what_applies_is_offered(user):
    def offered():
        menus = user.window.menus["file"].findChildren(QMenu)
        menu = next(menu for menu in menus if menu.title() == "&Export")
        menu.aboutToShow.emit()
        return {action.objectName() for action in menu.actions() if action.isEnabled()} - {""}

    always = {"export-picture", "copy-picture"}
    assert offered() == always
    user.open("two_classes", classifier="knn")
    assert offered() == always | {"export-points", "predict-file"}
    user.open("two_classes")
    assert len(offered()) == 7


def test_a_failure_goes_to_the_banner(user, out):
    order(user, "export-picture")
    with user.qtbot.waitSignal(user.window.bench.said, timeout=30_000) as said:
        answer(user, "x" * 252 + ".5")
    assert "could not be written" in said.args[0]
    assert list(out.iterdir()) == []
