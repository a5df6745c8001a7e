"""Work off the GUI thread. It gives way to painting, and can be cancelled at any checkpoint."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from model.errors import InputError
from model.interruption import Cancelled, checkpoint, supervised

Result = TypeVar("Result")

# Work and painting fight over the interpreter's lock, so work waits; but it is sure of a slice now and then.
SLICE_SECONDS = 0.002
LONGEST_WAIT_SECONDS = 0.1

_gui_is_idle = threading.Event()
_gui_is_idle.set()
_workers: set["Worker"] = set()
_started: WeakSet["Background"] = WeakSet()


@contextmanager
def gui_turn() -> Iterator[None]:
    """Workers wait at their next checkpoint while the GUI thread does this."""
    outermost = _gui_is_idle.is_set()
    _gui_is_idle.clear()
    try:
        yield
    finally:
        if outermost:
            _gui_is_idle.set()


def stand_by(is_done: Callable[[], bool], seconds: float) -> None:
    """From the GUI thread: gives the workers the interpreter, for this long at most."""
    was_busy, deadline = not _gui_is_idle.is_set(), time.perf_counter() + seconds
    _gui_is_idle.set()
    while not is_done() and time.perf_counter() < deadline:
        time.sleep(0.0004)
    if was_busy:
        _gui_is_idle.clear()


class Worker(threading.Thread):
    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__(daemon=True, name="worker")
        self.cancelled = False
        self.progress: float | None = None
        self.wake = threading.Event()
        self._work = work
        self._resumed = 0.0

    def start(self) -> None:
        _workers.add(self)
        super().start()

    def run(self) -> None:
        try:
            with supervised(self._checkpoint):
                self._work()
        except Cancelled:
            pass
        finally:
            del self._work
            _workers.discard(self)

    def cancel(self) -> None:
        self.cancelled = True
        self.wake.set()

    def _checkpoint(self, progress: float | None) -> None:
        if progress is not None:
            self.progress = progress
        if not _gui_is_idle.is_set() and time.perf_counter() - self._resumed > SLICE_SECONDS:
            _gui_is_idle.wait(LONGEST_WAIT_SECONDS)
            self._resumed = time.perf_counter()
        if self.cancelled:
            raise Cancelled


def linger(seconds: float) -> None:
    """From inside a job: waits, in case a newer job is about to replace it."""
    worker = threading.current_thread()
    assert isinstance(worker, Worker)
    worker.wake.wait(seconds)
    checkpoint()


def unfinished_jobs() -> list["Background"]:
    return [job for job in _started if job.busy and isValid(job)]


def stop_all_workers(patience: float = 2.0) -> bool:
    """Cancels them and waits; False if one is still inside a library's call."""
    workers, deadline = list(_workers), time.monotonic() + patience
    for worker in workers:
        worker.cancel()
    for worker in workers:
        worker.join(max(deadline - time.monotonic(), 0))
    return not _workers


class _Mailbox(QObject):
    """It outlives every job. A job's own signal could be destroyed while its worker is sending it."""

    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._open, Qt.ConnectionType.QueuedConnection)

    def _open(self, letter: Callable[[], object]) -> None:
        letter()


_mailbox = _Mailbox()


def on_gui_thread(letter: Callable[[], object]) -> None:
    """From any thread: has this called there, soon."""
    _mailbox.posted.emit(letter)


class Background(QObject):
    """One job at a time: a new one cancels the last and drops its results. Calls back on the GUI thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker: Worker | None = None

    @property
    def busy(self) -> bool:
        return self.worker is not None

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        results: list[Result] = []
        self.stream(lambda: [work()], results.append, lambda: done(results.pop()), failed)

    def stream(
        self,
        work: Callable[[], Iterable[Result]],
        each: Callable[[Result], object],
        done: Callable[[], object] = lambda: None,
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        """For work that yields results one by one. Unexpected errors are raised on the GUI thread."""

        def end(error: Exception | None) -> None:
            self.worker = None
            if error is None:
                done()
            elif failed and isinstance(error, InputError):
                failed(error)
            else:
                raise error

        def run() -> None:
            try:
                for result in work():
                    self.post(each, result)
            except Exception as error:
                self.post(end, error)
            else:
                self.post(end, None)

        self.cancel()
        _started.add(self)
        self.worker = Worker(run)
        self.worker.start()

    def post(self, callback: Callable[[Result], object], result: Result) -> None:
        """From inside the job: has the callback run on the GUI thread."""
        worker = threading.current_thread()
        assert isinstance(worker, Worker)
        if worker.cancelled or not isValid(self):
            raise Cancelled
        on_gui_thread(lambda: self._deliver(worker, lambda: callback(result)))

    def cancel(self) -> None:
        if self.worker:
            self.worker.cancel()
            self.worker = None

    def _deliver(self, worker: Worker, callback: Callable[[], object]) -> None:
        if worker is self.worker and not worker.cancelled and isValid(self):
            with gui_turn():
                callback()
