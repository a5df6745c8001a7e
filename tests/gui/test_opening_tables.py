"""Tables from the menu, a drop or the clipboard, and the import dialog."""

import threading

import numpy as np
import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGraphicsView, QTableView

from model.data import reading
from model.interruption import checkpoint
from tests.gui.desktop import CTRL, banner, click, drop, loaded, open_dialog, table, type_path
from tests.gui.user import LEFT, PLAIN

CELLS = "a\tb\tkind\n1.5\t2.5\tx\n2.5\t0.5\ty\n0.5\t3.5\tx\n3.5\t1.5\ty\n"


def previewed(user):
    user.wait_until(
        lambda: open_dialog(user, "import") is not None and user.find("import-summary").text() != "Reading…"
    )
    return user.find("import-summary").text()


def listed(user, column):
    model = user.find("import-columns", QTableView).model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def use(user, role, first, last=None):
    view = user.find("import-columns", QTableView)
    for row, modifier in [(first, PLAIN), *([(last, Qt.KeyboardModifier.ShiftModifier)] if last else [])]:
        view.scrollTo(index := view.model().index(row, 0))
        user.qtbot.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
    click(user, f"use-as-{role}")


def confirm(user):
    previewed(user)
    click(user, "import-open")
    loaded(user)
    return user.document.dataset


def test_a_clear_file_opens_in_one_step_and_plays(user, tmp_path):
    user.key(Qt.Key.Key_O, CTRL)
    type_path(user, open_dialog(user, "choose-file"), table(tmp_path / "<R&D> 雪.csv"))
    user.wait_until(lambda: len(user.document.dataset) == 40)
    assert user.window.player.playing
    assert user.document.dataset.class_names == ("<=50K", ">50K")
    assert user.window.windowHandle().title() == "<R&D> 雪.csv – Boundary Lab"
    assert user.find("data").currentText() == "<R&D> 雪.csv"
    assert open_dialog(user, "import") is None


@pytest.mark.parametrize("target", ["canvas", "sidebar", "right", "l2"])
def test_a_file_can_be_dropped_anywhere(user, tmp_path, target):
    assert drop(user.find(target), table(tmp_path / "a.csv")) == Qt.DropAction.CopyAction
    loaded(user)
    assert len(user.document.dataset) == 40


def test_cells_can_be_dropped_on_a_plot_made_later(user):
    user.window.right.addWidget(plot := QGraphicsView())
    user.wait(10)
    drop(plot, CELLS)
    loaded(user)
    assert user.document.dataset.feature_names == ("a", "b")


def test_pasted_cells_are_unsaved_work(user):
    QApplication.clipboard().setText(CELLS)
    user.key(Qt.Key.Key_V, CTRL)
    loaded(user)
    assert user.document.dataset.points[1].tolist() == [2.5, 0.5]
    assert user.window.isWindowModified()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.csv", b"", "empty"), ("a.csv", bytes(range(256)) * 9, "binary"), ("a.blab", b"PK", "damaged")],
    ids=["empty", "binary", "damaged"],
)
def test_a_bad_file_leaves_the_work_in_hand(user, tmp_path, name, content, cause):
    user.click((1, 1))
    before = user.document.dataset
    (tmp_path / name).write_bytes(content)
    drop(user.canvas, tmp_path / name)
    loaded(user)
    assert cause in banner(user)
    assert user.document.dataset is before


def test_reading_can_be_cancelled(user, tmp_path, monkeypatch):
    def endless(*_):
        while not threading.Event().wait(0.005):
            checkpoint(0.5)

    monkeypatch.setattr(reading, "read_table", endless)
    drop(user.canvas, table(tmp_path / "a.csv"))
    user.wait_until(user.find("cancel-job").isVisible)
    click(user, "cancel-job")
    user.settle()
    assert len(user.document.dataset) == 0


def test_what_was_left_out_is_told_and_can_be_brought_in(user, tmp_path):
    lines = [
        f"{n * 0.37 % 3:.2f},{['red', 'blue', 'tan'][n % 3]},{n * 0.91 % 5:.2f},{'ab'[n % 2]}"
        for n in range(30)
    ]
    (tmp_path / "a.csv").write_text("\n".join(["R&D,<b>shade,雪,class", *lines]), encoding="utf-8")
    drop(user.canvas, tmp_path / "a.csv")
    loaded(user)
    assert "<b>shade" in banner(user)
    assert "--features" not in banner(user)
    click(user, "remedy")
    previewed(user)
    assert listed(user, 0) == ["R&D", "<b>shade", "雪", "class"]
    assert listed(user, 2) == ["feature", "left out", "feature", "label"]
    use(user, "feature", 1)
    use(user, "ignored", 0)
    assert confirm(user).dimensions == 4
    assert "R&D" not in user.document.dataset.feature_names

    user.trigger("import-options")
    previewed(user)
    assert listed(user, 2) == ["left out", "feature", "feature", "label"]
    use(user, "label", 1)
    assert confirm(user).class_names == ("blue", "red", "tan")


def test_a_guessed_encoding_is_asked_about(user, tmp_path):
    drop(user.canvas, table(tmp_path / "a.csv", header="рост,вес,класс", encoding="koi8-r"))
    previewed(user)
    assert "encoding" in user.find("import-remarks").text()
    assert len(user.document.dataset) == 0
    user.pick("import-encoding", "utf-8")
    previewed(user)
    assert not user.find("import-open").isEnabled()
    user.pick("import-encoding", "koi8-r")
    assert confirm(user).feature_names == ("рост", "вес")


def test_escape_leaves_the_dialog_and_the_data_alone(user, tmp_path):
    user.window.files.loader.ask(table(tmp_path / "a.csv"))
    previewed(user)
    user.pick("import-header", False)
    previewed(user)
    assert listed(user, 0) == ["column 1", "column 2", "column 3"]
    user.qtbot.keyClick(open_dialog(user, "import"), Qt.Key.Key_Escape)
    loaded(user)
    assert len(user.document.dataset) == 0


def test_hundreds_of_columns_take_a_few_clicks(user, tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (30, 784))
    header = ",".join([*(f"p{n}" for n in range(784)), "label"])
    np.savetxt(tmp_path / "a.csv", np.c_[pixels, np.arange(30) % 3], "%d", ",", header=header, comments="")
    user.window.files.loader.ask(tmp_path / "a.csv")
    assert previewed(user) == "784 features · label “label” · 0 left out"
    use(user, "ignored", 2, 781)
    assert np.array_equal(confirm(user).points, pixels[:, [0, 1, 782, 783]])


def test_a_workbook_offers_its_sheets(user, tmp_path):
    book = Workbook()
    for sheet, classes in (book.active, "ab"), (book.create_sheet("R&D 雪"), "xy"):
        sheet.append(["u", "v", "class"])
        for n in range(12):
            sheet.append([n * 0.37 % 3, n * 0.91 % 5, classes[n % 2]])
    book.save(tmp_path / "a.xlsx")
    user.window.files.loader.ask(tmp_path / "a.xlsx")
    previewed(user)
    assert not user.find("import-encoding").isVisible()
    user.pick("import-sheet", "R&D 雪")
    assert confirm(user).class_names == ("x", "y")


def test_a_table_with_no_classes_can_be_opened_for_painting(user):
    drop(
        user.canvas,
        "x,y,price\n" + "".join(f"{n * 0.7 % 9:.1f},{n % 7}.25,{n * 1.37:.2f}\n" for n in range(90)),
    )
    loaded(user)
    assert "continuous" in banner(user)
    click(user, "remedy")
    previewed(user)
    use(user, "ignored", 2)
    dataset = confirm(user)
    assert dataset.feature_names == ("x", "y")
    assert not dataset.training.any()
