"""Brings other data into the document, off the GUI thread. The last request wins."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from gui.background import Background
from gui.data.origins import FETCH, Origin, origin_of, set_origin
from gui.workbench import Button, Workbench
from model.data.dataset import Dataset
from model.data.split import with_held_out, without_test_file
from model.errors import InputError
from model.plane import plane_for
from model.view import View
from model.wording import counted

# The reader is imported where it is used, so that a launch without a table does not wait for it.
if TYPE_CHECKING:
    from model.data.reading import ReadOptions, Table

Result = TypeVar("Result")


def for_the_window(sentences: Iterable[str]) -> list[str]:
    """Without the reader's pointers to command-line options."""
    return [re.sub(r" \(--[a-z-]+(,? (or )?--[a-z-]+)*\)", "", sentence) for sentence in sentences]


def name_of(source: Path | str) -> str:
    return source.name if isinstance(source, Path) else "pasted cells"


class Loader(QObject):
    file_loaded = Signal(object)

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench, self.document = bench, bench.document
        self._job = Background(self)
        self.document.opened.connect(self._job.cancel)

    @property
    def is_busy(self) -> bool:
        return self._job.busy

    def run(
        self,
        title: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        self._job.start(work, done, failed or (lambda error: self.bench.say(str(error))))
        self.bench.job_started.emit(title, self._job)

    def cancel(self) -> None:
        self._job.cancel()

    def load_ready_made(self, dataset: Dataset) -> None:
        self.cancel()
        self.document.end_gesture()
        self.document.load_data(FETCH + dataset.source.title, dataset)

    def load_table(
        self, source: Path | str, options: "ReadOptions | None" = None, seen: Sequence[str] = ()
    ) -> None:
        """With no options, a doubt brings up the import dialog. `seen` are notes that need no repeating."""

        def read() -> "Table":
            from model.data.reading import GUESS, read_table

            table = read_table(source, options or GUESS)
            plane_for(table.dataset, View())
            return table

        def done(table: "Table") -> None:
            if table.doubts and options is None:
                self.ask(source, concerns=table.doubts)
                return
            is_file = isinstance(source, Path)
            set_origin(table.dataset, Origin(source, options))
            self.document.end_gesture()
            self.document.load_data(FETCH + name_of(source) if is_file else "paste cells", table.dataset)
            self.tell([note for note in table.dataset.source.notes if note not in seen])
            if is_file:
                self.file_loaded.emit(source)

        def failed(error: InputError) -> None:
            from model.data.reading import AmbiguousTableError

            if isinstance(error, AmbiguousTableError) and options is None:
                self.ask(source, concerns=[str(error)])
            else:
                self.bench.say(str(error), self.options_button(source, options))

        self.run(f"Reading {name_of(source)}", read, done, failed)

    def ask(
        self, source: Path | str, options: "ReadOptions | None" = None, concerns: Sequence[str] = ()
    ) -> None:
        """Opens the import dialog. `concerns` are about the whole table; it previews only the top."""
        from gui.data.import_dialog import ImportDialog

        # Playing behind the dialog would only slow its preview.
        self.bench.player.pause()
        dialog = ImportDialog(self.bench, source, options, concerns)
        dialog.accepted.connect(lambda: self.load_table(source, dialog.options, dialog.remarks))
        dialog.open()

    def options_button(self, source: Path | str | None, options: "ReadOptions | None") -> Button | None:
        if source is None or (isinstance(source, Path) and not source.is_file()):
            return None
        return "Import options…", partial(self.ask, source, options)

    def tell(self, notes: Sequence[str]) -> None:
        """What was left out of the data in hand, or guessed about it."""
        origin = origin_of(self.document.dataset)
        if notes:
            self.bench.say(" ".join(for_the_window(notes)), self.options_button(origin.table, origin.options))

    def load_test_file(self, path: Path) -> None:
        """Its rows take the place of any held-out share, or of an earlier test file."""
        before = self.document.dataset
        origin = origin_of(before)

        def read() -> Dataset:
            from model.data.reading import with_test_file

            training = without_test_file(before) if origin.test_file else before
            training = with_held_out(training, 0) if training.held_out.any() else training
            return with_test_file(training, path)

        def done(dataset: Dataset) -> None:
            if self.document.dataset is not before:
                self.load_test_file(path)
                return
            set_origin(dataset, replace(origin, test_file=path.name))
            self.document.edit("add the test file", self.document.experiment.with_points(dataset))
            self.bench.mentioned.emit(f"Testing on {counted(int(dataset.testing.sum()), 'row')}")
            news = [note for note in dataset.source.notes if note not in before.source.notes]
            self.bench.say(" ".join(for_the_window(news)))

        self.run(f"Reading {path.name}", read, done)

    def drop_test_file(self) -> None:
        before = self.document.dataset
        dataset = without_test_file(before)
        set_origin(dataset, replace(origin_of(before), test_file=None))
        self.document.edit("remove the test file", self.document.experiment.with_points(dataset))
