"""A copy of unsaved work, kept up to date in the background. One that outlives its window is offered back."""

import time
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import (
    QDateTime,
    QFileInfo,
    QLocale,
    QLockFile,
    QObject,
    QSettings,
    QStandardPaths,
    QTimer,
)

from gui.background import Background
from gui.files.saving import Saver
from model.errors import InputError
from model.experiment import Experiment
from model.suffixes import EXPERIMENT_SUFFIX

DELAY_MILLISECONDS = 700
# Big data is copied less often.
CELLS_PER_MILLISECOND = 1000
LONGEST_DELAY_MILLISECONDS = 30_000
# After so many launches a copy is only listed among the recent files, and after so many days it goes.
OFFERS = 3
KEPT_DAYS = 60


def recovery_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation), "unsaved"
    )


class Copy:
    """An experiment file, a note about it, and a lock that is held for as long as its window lives."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = QLockFile(str(path.with_suffix(".lock")))
        # Only the death of its process makes a lock stale, never its age.
        self.lock.setStaleLockTime(0)

    @property
    def note(self) -> QSettings:
        return QSettings(str(self.path.with_suffix(".ini")), QSettings.Format.IniFormat)

    @property
    def written(self) -> QDateTime:
        return QFileInfo(self.path).lastModified()

    @property
    def description(self) -> str:
        when = QLocale.c().toString(self.written, "d MMMM, HH:mm")
        return f"“{self.note.value('name', 'Untitled')}” from {when}"

    @property
    def offers(self) -> int:
        times = self.note.value("offers", 0, int)
        return times if isinstance(times, int) else 0

    def count_offer(self) -> None:
        self.note.setValue("offers", self.offers + 1)

    def is_orphan(self) -> bool:
        is_free = self.lock.tryLock(0)
        self.lock.unlock()
        return is_free

    def remove(self) -> None:
        drafts = self.path.parent.glob(f".{self.path.stem}*.part")
        for path in (self.path, self.path.with_suffix(".ini"), *drafts):
            with suppress(OSError):
                path.unlink()
        self.lock.unlock()


def orphans() -> list[Copy]:
    """The copies whose windows are gone, newest first."""
    found = [
        copy for path in recovery_folder().glob(f"*{EXPERIMENT_SUFFIX}") if (copy := Copy(path)).is_orphan()
    ]
    return sorted(found, key=lambda copy: -copy.written.toMSecsSinceEpoch())


def remove_unwanted() -> None:
    for lock in recovery_folder().glob("*.lock"):
        # Its process died while it wrote the first copy.
        if (copy := Copy(lock.with_suffix(EXPERIMENT_SUFFIX))).is_orphan() and not copy.path.exists():
            copy.remove()
    for copy in orphans():
        if copy.offers >= OFFERS and time.time() - copy.written.toSecsSinceEpoch() > KEPT_DAYS * 86_400:
            copy.remove()


class Autosave(QObject):
    def __init__(self, saver: Saver) -> None:
        super().__init__(saver)
        self.saver, self.bench = saver, saver.bench
        self._copy: Copy | None = None
        self._has_complained = False
        self._work: tuple[Experiment, str] | None = None
        self._job = Background(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)

    def start(self) -> None:
        self.saver.state_changed.connect(self._on_change)
        self.bench.document.changed.connect(self._note_work)

    def adopt(self, copy: Copy) -> None:
        """Recovered work keeps its copy, so at no moment is there none."""
        self.discard()
        self._copy = copy
        self._note_work()
        copy.note.remove("offers")

    def discard(self) -> None:
        self._timer.stop()
        self._work = None
        if worker := self._job.worker:
            # Past its last checkpoint it would still put the file in place.
            self._job.cancel()
            worker.join()
        if self._copy:
            self._copy.remove()
            self._copy = None

    def _note_work(self) -> None:
        """A look at other data must not push the work before it out of the copy."""
        if self.saver.has_handwork or self.saver.left_behind is None:
            self._work = self.bench.document.experiment, self.saver.name

    def _on_change(self) -> None:
        if not self.saver.is_modified and self.saver.left_behind is None:
            self.discard()
        elif not self._timer.isActive():
            extra = self.bench.document.dataset.points.size // CELLS_PER_MILLISECOND
            self._timer.start(min(DELAY_MILLISECONDS + extra, LONGEST_DELAY_MILLISECONDS))

    def _write(self) -> None:
        if self._job.busy:
            self._on_change()
            return
        self._note_work()
        experiment, name = self._work or (self.bench.document.experiment, self.saver.name)
        if self._copy is None:
            copy = Copy(recovery_folder() / f"{uuid.uuid4().hex}{EXPERIMENT_SUFFIX}")
            with suppress(OSError):
                copy.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not copy.lock.tryLock(0):
                self._complain(InputError(f"“{copy.path.parent}” cannot be written to."))
                return
            self._copy = copy
        copy, runs = self._copy, self.bench.player.runs

        def write() -> None:
            copy.note.setValue("name", name)
            from model.saving import save_experiment

            save_experiment(copy.path, experiment, runs)

        self._job.start(write, lambda _: None, self._complain)

    def _complain(self, error: InputError) -> None:
        if not self._has_complained:
            self._has_complained = True
            self.bench.say(f"Unsaved work would not survive a crash: {error}", ("Save…", self.saver.save))
