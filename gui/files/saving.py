"""Which file the work belongs to, whether it has changed since, and saving it."""

import re
from itertools import count, takewhile
from pathlib import Path

from PySide6.QtCore import QEventLoop, QFileInfo, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from gui.background import Background
from gui.data.origins import FETCH, origin_of
from gui.document import Edit
from gui.file_dialogs import choose_destination, last_folder
from gui.files.remembered import add_recent_file
from gui.widgets import remove_stock_icons
from gui.workbench import Workbench
from model.errors import InputError
from model.suffixes import EXPERIMENT_SUFFIX, is_experiment

Answer = QMessageBox.StandardButton


class Saver(QObject):
    # After every edit, undo and save.
    state_changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench, self.document = bench, bench.document
        # The file, and the family of data that it holds.
        self._home: tuple[Path, object] | None = None
        self._edits = self.saves = 0
        self._job = Background(self)
        self.document.undo_stack.indexChanged.connect(self._on_edit)
        self.document.undo_stack.cleanChanged.connect(self._announce)
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._show_title)
        self._show_title()

    @property
    def path(self) -> Path | None:
        """Other data has none, so that Save cannot put it over the earlier experiment."""
        if self._home and self._home[1] is origin_of(self.document.dataset).family:
            return self._home[0]
        return None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.document.dataset.source.title

    @property
    def is_modified(self) -> bool:
        """Looking at one sample or table after another is not work."""
        stack = self.document.undo_stack
        if not 0 <= stack.cleanIndex() <= stack.index():
            return True
        return any(not stack.text(n).startswith(FETCH) for n in range(stack.cleanIndex(), stack.index()))

    @property
    def has_handwork(self) -> bool:
        """The points in hand have been edited since they were loaded or saved."""
        return any(edit.is_handwork for edit in self._edits_of_this_data())

    @property
    def left_behind(self) -> int | None:
        """If other data replaced points that were edited and not saved: their place in the undo stack."""
        place, is_edited = None, False
        for index, edit in enumerate(self.document.edits):
            if edit.loads_data and is_edited:
                place = index
            is_edited = not edit.loads_data and (is_edited or edit.is_handwork)
        return place

    def _edits_of_this_data(self) -> list[Edit]:
        return list(takewhile(lambda edit: not edit.loads_data, reversed(self.document.edits)))

    def belongs_to(self, path: Path) -> None:
        self._home = path.absolute(), origin_of(self.document.dataset).family
        add_recent_file(path)
        self._announce()

    def save(self) -> None:
        self.save_to(self.path) if self.path else self.save_as()

    def save_as(self) -> None:
        path = choose_destination(self.bench.window, self.path or self._suggestion())
        if path and not is_experiment(path):
            path = path.with_name(path.name + EXPERIMENT_SUFFIX)
            # The dialog has not asked about replacing this one.
            path = choose_destination(self.bench.window, path) if path.exists() else path
        if path:
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        from model.saving import save_experiment

        self.wait()
        self.document.end_gesture()
        experiment, runs, edits = self.document.experiment, self.bench.player.runs, self._edits
        family = origin_of(experiment.dataset).family

        def done(_: None) -> None:
            self._home = path.absolute(), family
            self.saves += 1
            add_recent_file(path)
            if edits == self._edits:
                for edit in self._edits_of_this_data():
                    edit.is_handwork = False
                self.document.undo_stack.setClean()
            elif self.path:
                self.document.undo_stack.resetClean()
            self._announce()
            self.bench.mentioned.emit(f"Saved {path.name}")

        def failed(error: InputError) -> None:
            self.bench.say(str(error), ("Save as…", self.save_as))

        self._job.start(lambda: save_experiment(path, experiment, runs), done, failed)
        self.bench.job_started.emit(f"Saving {path.name}", self._job)

    def wait(self) -> bool:
        """For a save that is under way; the window goes on painting. False if there was none."""
        if not self._job.busy:
            return False
        loop = QEventLoop(self)
        timer = QTimer(loop, interval=10)
        timer.timeout.connect(lambda: self._job.busy or loop.quit())
        timer.start()
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        timer.stop()
        loop.deleteLater()
        return True

    def may_discard(self) -> bool:
        self.wait()
        self.document.end_gesture()
        if (place := self.left_behind) is not None:
            text = f"The points that you edited before “{self.name}” was loaded are not saved."
            answer = self._ask(text, Answer.Open, "&Go back to them")
            if answer == Answer.Open:
                self.document.undo_stack.setIndex(place)
            if answer != Answer.Discard or not (self.has_handwork or self.path):
                return answer == Answer.Discard
        if not self.is_modified:
            return True
        answer = self._ask(f"Save the changes to “{self.name}”?", Answer.Save, "&Save")
        if answer == Answer.Save:
            self.save()
            self.wait()
            return not self.is_modified
        return answer == Answer.Discard

    def _ask(self, text: str, keep: Answer, caption: str) -> int:
        box = QMessageBox(self.bench.window)
        box.setObjectName("unsaved")
        box.setWindowTitle("Unsaved work")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        box.setStandardButtons(keep | Answer.Discard | Answer.Cancel)
        box.button(keep).setText(caption)
        box.button(Answer.Discard).setText("&Don’t save")
        box.setDefaultButton(keep)
        remove_stock_icons(box)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _suggestion(self) -> Path:
        """A name that is free, beside the table if there is one."""
        table = origin_of(self.document.dataset).table
        folder = table.parent if isinstance(table, Path) else last_folder()
        stem = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", re.sub(r"\.\w{1,4}$", "", self.name))[:60] or "Untitled"
        names = (f"{stem}{f' {n}' if n > 1 else ''}{EXPERIMENT_SUFFIX}" for n in count(1))
        return next(folder / name for name in names if not QFileInfo(folder / name).exists())

    def _on_opened(self) -> None:
        self._home = None
        self._on_edit()

    def _on_edit(self) -> None:
        self._edits += 1
        self._announce()

    def _announce(self) -> None:
        self._show_title()
        self.bench.window.setWindowModified(self.is_modified)
        self.state_changed.emit()

    def _show_title(self) -> None:
        self.bench.window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – Boundary Lab")
