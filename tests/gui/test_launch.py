"""The app's own window: the command line, the layout, recovery and unexpected exceptions."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from gui.files import recovery
from gui.window import MainWindow
from main import main
from model.command_line import parse
from model.saving import open_experiment, save_experiment
from tests.gui.desktop import Answer, answering, banner, click, open_dialog, table
from tests.gui.user import User, forget_work, wait_until

DRAWS_UNTIL_KILLED = """
import sys
from gui.app import application
from gui.files import recovery
from gui.window import MainWindow
from model.command_line import parse
from pathlib import Path
from tests.gui.user import User

app = application()
recovery.recovery_folder = lambda: Path(sys.argv[1])
window = MainWindow()
window.files.begin(parse(["--paused"]))
window.show()
user = User(window, None)
user.trigger("new")
user.wait(50)
for x in (-1, 0, 1):
    user.click((x, 1))
user.wait(50)
user.press((2, -2))
user.move((1, -2))
app.exec()
"""


@pytest.fixture
def launch(qtbot, own_folders, nothing_left_behind, monkeypatch, tmp_path):
    monkeypatch.setattr(recovery, "DELAY_MILLISECONDS", 10)
    # Only on Linux does the environment move the folder.
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "data"))

    def launched(*words):
        window = MainWindow()
        qtbot.addWidget(window, before_close_func=forget_work)
        window.resize(1280, 720)
        window.files.begin(parse([str(word) for word in words]))
        # Restoring keeps a window within the screen, and the offscreen one is only 800 wide.
        window.resize(1280, window.height())
        window.show()
        wait_until(qtbot, lambda: not window.files.loader.is_busy)
        return User(window, qtbot)

    hook = sys.excepthook
    yield launched
    sys.excepthook = hook


def copies():
    return sorted(recovery.recovery_folder().glob("*.blab"))


def test_with_no_file_a_sample_is_learning(launch):
    user = launch()
    assert user.find("data").currentText() == "Three classes"
    assert user.window.player.playing
    assert not user.window.isWindowModified()


def test_a_table_waits_at_iteration_0_when_paused(launch, tmp_path):
    user = launch(table(tmp_path / "a.csv"), "--paused", "--optimizer", "cg", "--depth", "3")
    user.settle()
    assert (user.frame.iteration, user.frame.experiment.settings["optimizer"]) == (0, "cg")
    assert banner(user) == "--depth has no effect with these settings."


def test_an_experiment_opens_paused_where_it_was_saved(launch, user, tmp_path):
    user.open("two_classes", iteration=9)
    save_experiment(tmp_path / "a.blab", user.document.experiment, user.window.player.runs)
    again = launch(tmp_path / "a.blab")
    assert not again.window.player.playing
    again.settle()
    assert again.frame.iteration == 9
    assert again.window.files.saver.path == tmp_path / "a.blab"


@pytest.mark.parametrize("words", [["none.csv"], ["a.csv", "--rate", "fast"], ["a.csv", "--label", "z"]])
def test_bad_input_gets_the_message_of_fit_over_a_usable_window(launch, tmp_path, capsys, words):
    table(tmp_path / "a.csv")
    words = [str(tmp_path / words[0]), *words[1:]]
    assert main(["fit", *words]) == 2
    user = launch(*words)
    assert capsys.readouterr().err == f"boundary-lab: {banner(user)}\n"
    user.click((0, 0))
    assert len(user.document.dataset) == 1


def test_the_layout_is_remembered(launch):
    first = launch("--paused").window
    first.resize(1280, 700)
    first.right.setSizes([400, 260])
    sizes = first.right.sizes()
    first.close()
    second = launch("--paused").window
    assert second.height() == first.height()
    assert second.right.sizes() == sizes


def test_work_survives_a_kill_in_mid_drag(launch, qtbot):
    command = [sys.executable, "-c", DRAWS_UNTIL_KILLED, str(recovery.recovery_folder())]
    process = subprocess.Popen(command, cwd=Path(__file__).parents[2])
    try:
        wait_until(qtbot, lambda: bool(copies()))
        assert recovery.orphans() == []
    finally:
        process.kill()
        process.wait()

    ignoring = launch("--paused")
    assert "Untitled" in banner(ignoring)
    ignoring.window.close()
    user = launch("--paused")
    click(user, "remedy")
    user.settle()
    assert user.document.dataset.points[:3].round(1).tolist() == [[-1, 1], [0, 1], [1, 1]]
    assert user.window.isWindowModified()
    assert len(copies()) == 1
    assert recovery.orphans() == []
    answering(user, user.window.close, Answer.Discard)
    assert list(recovery.recovery_folder().iterdir()) == []


def test_two_windows_keep_their_own_copies_and_rest_when_idle(launch, qtbot, tmp_path):
    first = launch("--paused")
    first.click((0, -2))
    first.pick("data", "sample:iris")
    first.pick("classifier", "tree")
    first.window.player.pause()
    wait_until(qtbot, lambda: len(copies()) == 1)
    second = launch("--paused")
    assert banner(second) == ""
    second.click((0, -2))
    wait_until(qtbot, lambda: len(copies()) == 2)
    second.window.files.saver.save_to(tmp_path / "a.blab")
    second.settle()
    assert [len(open_experiment(path).experiment.dataset) for path in copies()] == [201]
    assert not any(timer.isActive() for timer in first.window.files.saver.findChildren(QTimer))


def test_an_offer_that_is_ignored_again_and_again_moves_to_the_menu(launch, user):
    user.open("xor")
    recovery.recovery_folder().mkdir(parents=True)
    save_experiment(recovery.recovery_folder() / "left.blab", user.document.experiment)
    for _ in range(recovery.OFFERS - 1):
        recovery.orphans()[0].count_offer()
    assert "Unsaved work" in banner(launch("--paused"))
    last = launch("--paused")
    assert banner(last) == ""
    recent = last.find("recent", QMenu)
    recent.aboutToShow.emit()
    recent.actions()[0].trigger()
    last.settle()
    assert len(last.document.dataset) == 4


def test_an_exception_at_every_paint_is_told_once_and_the_work_goes_on(launch, capsys):
    class Broken(QWidget):
        def paintEvent(self, event):
            raise ZeroDivisionError("<b>雪")

    user = launch("--paused")
    user.window.sidebar.addWidget(broken := Broken(minimumHeight=5))
    for _ in range(3):
        broken.update()
        user.wait(20)
    assert not open_dialog(user, "fault").isModal()
    click(user, "copy-details")
    assert QApplication.clipboard().text().count("ZeroDivisionError: <b>雪") == 1
    click(user, "carry-on")
    broken.update()
    user.wait(20)
    assert not user.find("fault", QDialog).isVisible()
    broken.hide()
    user.click((0, -2))
    assert len(user.document.dataset) == 201
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_a_launch_imports_nothing_that_the_first_picture_does_without():
    code = (
        "import sys; from gui.app import MainWindow, application; from model.command_line import parse;"
        "app = application(); window = MainWindow(); window.files.begin(parse(['--paused']));"
        "print(*sys.modules, flush=True); window.close()"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    later = {"explanation", "saving", "exports", "metrics", "points_table", "data.reading", "lessons.reading"}
    assert "gui.window" in loaded
    assert not {"scipy", "pandas", "gui.compare.table", *(f"model.{name}" for name in later)} & set(loaded)
