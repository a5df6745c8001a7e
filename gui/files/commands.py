"""The File menu, and every way in which a file or a table reaches the window."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from gui.data.loader import Loader
from gui.data.origins import Origin, origin_of, set_origin
from gui.file_dialogs import TABLES, TABLES_AND_EXPERIMENTS, choose_file
from gui.files import recovery, remembered
from gui.files.dropping import Dropping
from gui.files.faults import Faults
from gui.files.saving import Saver
from gui.lessons.course import Lessons
from gui.shell import Shell
from gui.widgets import as_caption
from model.arguments import idle_options, open_as_asked, with_options
from model.data.samples import SAMPLES
from model.errors import InputError
from model.experiment import Experiment
from model.lessons.catalogue import SUFFIX as LESSON_SUFFIX
from model.lessons.catalogue import is_lesson
from model.opened import Opened
from model.plane import plane_for
from model.suffixes import is_experiment

FIRST_SAMPLE = "three_classes"
Keys = QKeySequence.StandardKey


class Files(QObject):
    def __init__(self, window: Shell, loader: Loader) -> None:
        super().__init__(window)
        self.window, self.bench, self.document = window, window.bench, window.document
        self.loader, self.saver = loader, Saver(window.bench)
        self.autosave = recovery.Autosave(self.saver)
        self._faults: Faults | None = None
        self._is_closing = False
        window.may_discard = self.saver.may_discard
        window.may_close.append(self._may_close)
        loader.file_loaded.connect(remembered.add_recent_file)
        Dropping(window, self.take)

        action, menu = self.bench.action, window.menus["file"]
        action("new", "&New", self.new, "Ctrl+N", menu)
        action("open", "&Open…", self._choose, "Ctrl+O", menu)
        self._recent = menu.addMenu("Open &recent")
        self._recent.setObjectName("recent")
        self._recent.aboutToShow.connect(self._list_recent)
        action("import-options", "&Import options…", self._ask_how_to_read, "Ctrl+I", menu)
        menu.addSeparator()
        action("save", "&Save", self.saver.save, "Ctrl+S", menu)
        action("save-as", "Save &as…", self.saver.save_as, "Ctrl+Shift+S", menu)
        action("paste", "&Paste a table", self._paste, Keys.Paste, window.menus["edit"])

    @property
    def _lessons(self) -> Lessons:
        lessons = self.window.findChild(Lessons)
        assert lessons is not None
        return lessons

    def begin(self, arguments: Namespace) -> None:
        """For the app's own window, before it is shown."""
        self._faults = Faults(self.window)
        self.window.installEventFilter(self)
        remembered.restore_layout(self.window)
        self.autosave.start()
        path: Path | None = arguments.file

        def failed(error: InputError) -> None:
            table = None if path is None or is_experiment(path) else path
            self.bench.say(str(error), self.loader.options_button(table, None))

        def done(opened: Opened) -> None:
            if self.window.may_discard():
                self._show(opened, path, play=not arguments.paused)
                # Notes have the banner.
                if not _notes(opened):
                    self._offer_recovery()

        if path:
            self._read(path, lambda: open_as_asked(arguments), done, failed)
            return
        sample = Experiment(SAMPLES[FIRST_SAMPLE].load())

        def fall_back(error: InputError) -> None:
            if self.window.may_discard():
                self._show(Opened(sample, ()), None, play=not arguments.paused)
            failed(error)

        if arguments.lesson is not None:
            self._lessons.begin(arguments, fall_back)
            return
        try:
            experiment = with_options(sample, arguments)
            done(Opened(experiment, (), notes=idle_options(experiment, arguments)))
        except InputError as error:
            fall_back(error)

    def new(self) -> None:
        if self.window.may_discard():
            self.document.open(Experiment.blank())

    def open(self, path: Path) -> None:
        """A table comes in under the settings in hand, and can be undone. Anything else replaces them."""

        def done(opened: Opened) -> None:
            saves = self.saver.saves
            if self.window.may_discard():
                # A save at the question may have gone to this very file.
                self._show(opened, path) if saves == self.saver.saves else self.open(path)

        if is_lesson(path):
            self._lessons.open(path)
        elif is_experiment(path):
            self._read(path, partial(_read_experiment, path), done)
        else:
            self.loader.load_table(path.absolute())

    def take(self, offered: QMimeData) -> None:
        """What was dropped or pasted."""
        paths = [Path(url.toLocalFile()) for url in offered.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self.bench.say(f"One file can be opened at a time, and these are {len(paths)}.")
        elif paths:
            self.open(paths[0])
        elif offered.hasUrls() and len(offered.text().split()) <= 1:
            self.bench.say("That is a link. Download the file, and then open it.")
        elif offered.text().strip():
            self.loader.load_table(offered.text())
        else:
            self.bench.say("There is no table to paste. Copy some cells in a spreadsheet first.")

    def recover(self, copy: recovery.Copy) -> None:
        def done(opened: Opened) -> None:
            if not copy.lock.tryLock(0):
                self.bench.say("Another window has recovered that work.")
            elif self.window.may_discard():
                self.document.open(opened.experiment, opened.runs)
                self.document.undo_stack.resetClean()
                self.autosave.adopt(copy)
            else:
                copy.lock.unlock()

        self._read(copy.path, partial(_read_experiment, copy.path), done)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Only when the window goes is it sure that nothing else has refused the closing.
        if event.type() == QEvent.Type.Hide and self._is_closing and not event.spontaneous():
            # The layout to remember is the one without a lesson.
            self._lessons.leave()
            remembered.save_layout(self.window)
            self.autosave.discard()
            if self._faults:
                self._faults.uninstall()
        return False

    def _may_close(self) -> bool:
        self._is_closing = self.saver.may_discard()
        return self._is_closing

    def _read(
        self,
        path: Path,
        read: Callable[[], Opened],
        done: Callable[[Opened], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        def read_with_plane() -> Opened:
            opened = read()
            plane_for(opened.experiment.dataset, opened.experiment.view)
            return opened

        self.loader.run(f"Opening {path.name}", read_with_plane, done, failed)

    def _show(self, opened: Opened, path: Path | None, play: bool = False) -> None:
        if path and is_experiment(path):
            self.document.open(opened.experiment, opened.runs)
            self.saver.belongs_to(path)
        else:
            if path and opened.table:
                set_origin(opened.experiment.dataset, Origin(path.absolute(), opened.table.options))
                remembered.add_recent_file(path)
            # Iteration 0 has no boundary, and the first picture should.
            first = 1 if play and path is None else 0
            self.document.open(replace(opened.experiment, iteration=first), play=play)
        self.loader.tell(_notes(opened))

    def _offer_recovery(self) -> None:
        recovery.remove_unwanted()
        found = recovery.orphans()
        if copy := next((copy for copy in found if copy.offers < recovery.OFFERS), None):
            copy.count_offer()
            more = " There is more under File > Open recent." if found[1:] else ""
            text = f"Unsaved work was kept: {copy.description}.{more}"
            self.bench.say(text, ("Recover", partial(self.recover, copy)))

    def _choose(self) -> None:
        kinds = TABLES_AND_EXPERIMENTS.replace(
            " and experiments (", f", experiments and lessons (*{LESSON_SUFFIX} "
        )
        choose_file(self.window, "Open a table, an experiment or a lesson", kinds, self.open)

    def _paste(self) -> None:
        self.take(QApplication.clipboard().mimeData() or QMimeData())

    def _ask_how_to_read(self) -> None:
        origin = origin_of(self.document.dataset)
        if origin.table is None:
            choose_file(self.window, "Choose a table to import", TABLES, self.loader.ask)
        else:
            self.loader.ask(origin.table, origin.options)

    def _list_recent(self) -> None:
        menu, paths = self._recent, remembered.recent_files()
        menu.clear()
        for copy in recovery.orphans():
            menu.addAction(as_caption(f"Recover {copy.description}"), partial(self.recover, copy))
        menu.addSeparator()
        for path in paths:
            is_twin = sum(other.name == path.name for other in paths) > 1
            text = f"{path.name} – {path.parent}" if is_twin else path.name
            menu.addAction(as_caption(text), partial(self.open, path))
        menu.addSeparator()
        forget = menu.addAction(
            "Clear the list" if paths else "No recent files", remembered.forget_recent_files
        )
        forget.setEnabled(bool(paths))


def _read_experiment(path: Path) -> Opened:
    from model.saving import open_experiment

    return open_experiment(path)


def _notes(opened: Opened) -> tuple[str, ...]:
    """A saved experiment's notes about its table were told when that was read."""
    return (opened.experiment.dataset.source.notes if opened.table else ()) + opened.notes
