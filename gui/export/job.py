"""An export in the background, which comes to the GUI thread only to have each frame painted."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from PySide6.QtCore import QObject
from shiboken6 import isValid

from gui.background import Background, gui_turn, on_gui_thread
from gui.export.formats import Printer
from gui.export.sheet import Sheet
from model.errors import InputError
from model.interruption import checkpoint

Result = TypeVar("Result")

POLL_SECONDS = 0.05


class PrintJob(Background):
    @classmethod
    def idle(cls, parent: QObject) -> "PrintJob":
        """So that a quick picture does not cancel a long animation."""
        return next((job for job in parent.findChildren(cls) if not job.busy), None) or cls(parent)

    def print_on(
        self,
        sheet: Sheet,
        work: Callable[[Printer], Result],
        done: Callable[[Result], object],
        failed: Callable[[InputError], object],
    ) -> None:
        """The sheet is deleted however the work ends."""

        def run() -> Result:
            try:
                return work(Printer(sheet, self._on_gui))
            except MemoryError:
                raise InputError("There is not enough memory for a picture of this size.") from None
            finally:
                on_gui_thread(lambda: sheet.release() if isValid(sheet) else None)

        self.start(run, done, failed)

    def _on_gui(self, work: Callable[[], Result]) -> Result:
        answer: Future[Result] = Future()

        def do(_: None) -> None:
            try:
                with gui_turn():
                    answer.set_result(work())
            except Exception as error:
                answer.set_exception(error)

        self.post(do, None)
        while not wait([answer], POLL_SECONDS).done:
            checkpoint()
        return answer.result()
