"""Lessons in the window."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from gui.canvas.canvas import LAYERS
from gui.inspector import VIEWS
from main import main
from model.command_line import parse
from model.lessons.catalogue import shipped
from model.lessons.state import OVERLAYS, TABS
from tests.gui.desktop import Answer, answering, banner, click, drop, open_dialog, table, type_path
from tests.gui.user import pixels_of

OWN = """title = "R&D <b>"
[[page]]
title = "<i>One</i>"
data = { file = "points.csv", credit = "<a>Me</a>" }
hide = ["data", "tools", "classes", "show", "curves"]
text = "There are {{points}} <b>points</b>."
"""


def arrive(user):
    user.wait_until(lambda: not user.window.files.loader.is_busy)
    if user.window.player.playing:
        user.window.player.seek(None)
    user.settle()


def begin(user, name, page=1):
    user.window.lessons.open(name, page)
    arrive(user)
    return user.window.lessons.panel


def shown(user, name="lesson-text"):
    label = user.find(name)
    return QTextDocumentFragment.fromHtml(label.text()).toPlainText() if label.isVisible() else ""


def is_met(user):
    user.settle()
    return "met" in user.window.lessons.panel.goal.mark.text()


@pytest.fixture
def own_lesson(tmp_path):
    table(tmp_path / "points.csv")
    path = tmp_path / "own.toml"
    path.write_text(OWN, encoding="utf-8")
    return path


def test_every_page_of_every_lesson(user):
    window, lessons, walked = user.window, user.window.lessons, []
    user.trigger("lesson-line")
    while True:
        arrive(user)
        page, panel, where = lessons.page, lessons.panel, (lessons.lesson.path.name, lessons.place + 1)
        walked.append(lessons.lesson.path)
        experiment = page.experiment
        assert user.frame.experiment == replace(
            experiment, iteration=None if page.plays else experiment.iteration
        )
        assert all(user.frame.moments), where
        assert panel.title.text() == page.title
        assert panel.written == page.written(user.frame), where
        assert "…" not in shown(user) + shown(user, "lesson-tasks") + shown(user, "lesson-task"), where
        assert not panel.written.is_met, where
        assert {name for name, editor in panel.controls.editors.items() if editor.isVisible()} == set(
            page.controls
        )
        assert panel.scroll_area.verticalScrollBar().maximum() == 0, where
        assert (window.width(), window.height()) == (1280, 720), where
        assert window.stage.width() > 1.5 * max(
            panel.width(), window.right.isVisible() * window.right.width()
        )
        if window.inspector.isVisible():
            assert window.inspector.current.name == experiment.view.tab, where
        # Only these are about a model in trouble.
        assert ("50% everywhere" in banner(user)) == (where in [("12-xor.toml", 2), ("12-xor.toml", 4)])
        assert not banner(user) or where[0] in ("12-xor.toml", "15-overfitting.toml"), where
        if panel.next.isEnabled():
            click(user, "lesson-next")
        elif panel.onward.isVisible():
            click(user, "lesson-onward")
        else:
            break
    assert list(dict.fromkeys(walked)) == list(shipped().values())


def test_a_lesson_can_name_every_overlay_and_tab():
    assert set(OVERLAYS) == {layer.name for layer in LAYERS if layer.name}
    assert list(TABS) == [view.name for view in VIEWS]


def test_the_menu_lists_the_course(user):
    menu = user.window.menus["lessons"]
    menu.aboutToShow.emit()
    texts = [action.text() for action in menu.actions()]
    assert (texts[0], texts[14]) == ("1. A line and a vector", "15. Overfitting")
    assert not user.find("leave-lesson", QAction).isVisible()


def test_a_goal_follows_the_learner(user):
    begin(user, "by-hand")
    assert "3 of 6" in shown(user, "lesson-task").replace("\N{NO-BREAK SPACE}", " ")
    assert (is_met(user), shown(user, "lesson-remark")) == (False, "")
    click(user, "lesson-hint")
    assert "to the right, and down" in shown(user, "lesson-remark")
    user.drag((1, 1), (1, 0), (1, -1))
    assert is_met(user)
    assert "what training does" in shown(user, "lesson-remark")
    user.type("weights", "1, 1")
    assert "has 3 weights" in banner(user)
    user.type("weights", "1, 1, 0")
    assert not is_met(user)
    user.type("weights", "1, -1, 0")
    assert is_met(user)
    user.click((-1.5, 0.8))
    assert not is_met(user)
    assert "own points" in shown(user, "lesson-remark")


def test_a_control_changes_the_model_and_the_text(user):
    begin(user, "zoo", 4)
    assert "682" in shown(user)
    user.type("rate", "0.5")
    assert is_met(user)
    assert "rate of 0.5" in shown(user)
    assert "682" not in shown(user)


def test_the_gestures_that_the_pages_ask_for_meet_their_goals(user):
    user.window.may_discard = lambda: True
    for name, page, drags in (
        ("one-vs-rest", 2, [[(0.45, 0.05), (2.5, 1.2)]]),
        ("xor", 4, [[(0.5, 0.2), (1, 0)], [(0.5, 1.1), (0, 1)]]),
        ("line", 5, [[(-0.245, -0.747), (1.3, 0)]]),
    ):
        user.trigger("tool-erase")
        begin(user, name, page)
        for places in drags:
            user.drag(*places)
            user.settle()
        assert is_met(user), name


def test_another_sample_keeps_both_runs_and_needs_no_question(user):
    begin(user, "generative", 4)
    before = shown(user)
    click(user, "lesson-settings")
    entry = next(e for e in user.find("data-panel").findChildren(QLineEdit) if "seed" in e.objectName())
    entry.setText("1")
    user.qtbot.keyClick(entry, Qt.Key.Key_Return)
    arrive(user)
    assert shown(user) != before
    assert "–" not in shown(user)
    answering(user, lambda: click(user, "lesson-next"))
    assert user.window.lessons.place == 4


def test_turning_restores_the_page_and_keeps_the_learner_s_changes_within_reach(user):
    begin(user, "by-hand")
    first = user.document.experiment
    user.type("weights", "2, -3, 0")
    mine = user.document.experiment
    for away, back in ("lesson-next", "lesson-back"), ("lesson-reset", "lesson-reset"):
        click(user, away)
        click(user, back)
        assert user.document.experiment == first
        user.settle()
        click(user, "lesson-restore")
        assert user.document.experiment == mine
        assert user.window.isWindowModified()


def test_the_keyboard_turns_pages_and_reaches_the_panel(user):
    panel = begin(user, "by-hand")
    user.key(Qt.Key.Key_PageDown)
    assert panel.position.text() == "2 of 3"
    reached = set()
    for _ in range(60):
        user.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget().objectName())
    assert {"weights", "lesson-hint", "lesson-reset", "lesson-back", "lesson-next", "lesson-leave"} <= reached
    user.key(Qt.Key.Key_PageUp)
    assert panel.position.text() == "1 of 3"


def test_leaving_keeps_the_experiment_and_gives_the_window_back(user):
    window, sizes = user.window, user.window.columns.sizes()
    parts = window.sidebar_scroll, window.curves, window.inspector, window.transport, user.find("pin-button")
    panel = begin(user, "line", 3)
    assert not any(part.isVisible() for part in parts)
    click(user, "lesson-settings")
    click(user, "lesson-next")
    user.settle()
    assert window.sidebar_scroll.isVisible()
    experiment = user.document.experiment
    click(user, "lesson-leave")
    user.settle()
    assert user.document.experiment == experiment
    assert all(part.isVisible() for part in parts)
    assert not panel.isVisible()
    assert window.columns.sizes() == sizes


def test_a_new_file_ends_the_lesson(user):
    panel = begin(user, "line")
    user.trigger("new")
    assert not panel.isVisible()
    assert user.window.sidebar_scroll.isVisible()


def test_opening_a_lesson_loses_no_work(user, tmp_path):
    user.click((0, 0))
    answering(user, lambda: user.trigger("lesson-xor"), Answer.Cancel)
    assert (len(user.document.dataset), user.window.lessons.lesson) == (1, None)
    answering(user, lambda: user.trigger("lesson-xor"), Answer.Save, tmp_path / "mine.blab")
    assert (tmp_path / "mine.blab").exists()
    assert user.window.lessons.lesson.title == "XOR"


def test_turning_asks_about_work_on_other_data(user):
    begin(user, "xor")
    user.pick("data", "sample:two_classes")
    arrive(user)
    user.click((-2, -2.4))
    answering(user, lambda: click(user, "lesson-next"), Answer.Cancel)
    assert (len(user.document.dataset), user.window.lessons.place) == (201, 0)


def test_a_teacher_s_lesson_is_dropped_and_its_words_stay_text(user, own_lesson):
    drop(user.canvas, own_lesson)
    arrive(user)
    panel = user.window.lessons.panel
    assert shown(user) == "There are 40 <b>points</b>."
    for label, text in (
        (panel.lesson_title, "R&D <b>"),
        (panel.title, "<i>One</i>"),
        (panel.credit, "Data: <a>Me</a>"),
    ):
        assert (label.text(), label.textFormat(), label.isVisible()) == (text, Qt.TextFormat.PlainText, True)
    assert not any(
        user.find(name).isVisible() for name in ("data-panel", "tools", "classes", "show", "curves")
    )
    assert user.window.inspector.isVisible()
    assert user.window.sidebar_scroll.isVisible()
    assert not panel.onward.isVisible()


@pytest.mark.parametrize("action", ["open", "open-lesson"])
def test_a_lesson_with_a_mistake_is_mended_and_tried_again(user, own_lesson, action):
    own_lesson.write_text(OWN.replace("{{points}}", "{{pints}}"), encoding="utf-8")
    user.trigger(action)
    type_path(user, open_dialog(user, "choose-file"), own_lesson)
    arrive(user)
    assert banner(user).startswith("own.toml, page 1, text")
    own_lesson.write_text(OWN, encoding="utf-8")
    click(user, "remedy")
    arrive(user)
    assert "40" in shown(user)


def test_a_teacher_starts_from_the_experiment_in_hand(user, tmp_path):
    user.open("iris", classifier="lda")
    answering(user, lambda: user.trigger("write-lesson"), tmp_path / "flowers.blab")
    arrive(user)
    path = tmp_path / "flowers.toml"
    assert "147\N{NO-BREAK SPACE}of\N{NO-BREAK SPACE}150" in user.find("lesson-text").text()
    assert str(path) in banner(user)
    click(user, "lesson-next")
    path.write_text(path.read_text(encoding="utf-8").replace("A task", "Edited"), encoding="utf-8")
    user.trigger("reload-lesson")
    arrive(user)
    assert user.window.lessons.panel.title.text() == "Edited"


def test_the_text_follows_the_theme_and_grows_for_a_projector(user):
    panel = begin(user, "plane")
    height, light = panel.text.height(), np.median(pixels_of(panel.text.grab().toImage()))
    user.trigger("dark")
    user.trigger("presentation")
    user.settle()
    pixels = pixels_of(user.window.grab().toImage())[40:400, : panel.width()]
    assert np.median(pixels) < 60 < 200 < light
    assert pixels.max() > 200
    assert panel.text.height() > 1.3 * height
    assert user.window.stage.width() > max(panel.width(), user.window.right.width())


def test_the_command_line_opens_a_page_with_its_options(user):
    user.window.files.begin(parse(["--lesson", "zoo", "--page", "2", "--rate", "0.2", "--paused"]))
    user.settle()
    assert (user.window.lessons.place, user.frame.iteration) == (1, 0)
    assert "is 0.2." in shown(user)


def test_an_unknown_lesson_leaves_a_window_that_works(user):
    user.window.files.begin(parse(["--lesson", "nothing", "--paused"]))
    user.settle()
    assert "There is no lesson called “nothing”" in banner(user)
    assert len(user.document.dataset) == 200


def test_render_draws_the_last_page_unless_told_another(tmp_path):
    pictures = []
    for page in [], ["--page", "3"], ["--page", "1"]:
        assert (
            main(["render", "--lesson", "by-hand", *page, "--size", "400x300", "-o", str(tmp_path / "a.png")])
            == 0
        )
        pictures.append((tmp_path / "a.png").read_bytes())
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_page_greys_out_the_same_optimizers_as_the_settings(user, own_lesson):
    settings = 'settings = { classifier = "network", layers = "64,64,64", iterations = 1 }'
    own_lesson.write_text(f'{OWN}{settings}\ncontrols = ["optimizer"]\n', encoding="utf-8")
    begin(user, own_lesson)
    boxes = user.window.findChildren(QComboBox, "optimizer")
    assert [box.model().item(box.findData("bfgs")).isEnabled() for box in boxes] == [False, False]
