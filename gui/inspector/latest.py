"""Background work that follows the frames."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject

from gui.background import Background


class Latest(Background):
    """A job gives one result before the newest request takes its place."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # How long the last job took to give its first result.
        self.seconds = self._began = 0.0
        self._key: object = None
        self._has_result = False
        self._waiting: Callable[[], None] | None = None

    def request(
        self,
        key: object,
        work: Callable[[], Iterable[Any]],
        each: Callable[[Any], object],
        refines: bool = False,
    ) -> None:
        """Does nothing if the key is that of the last request. Work that only `refines` gives way at once."""

        def deliver(result: object) -> None:
            if not self._has_result:
                self.seconds = time.perf_counter() - self._began
            self._has_result = True
            each(result)
            self._go_on()

        def begin() -> None:
            self.stream(work, deliver, self._go_on)
            self._has_result, self._began = refines, time.perf_counter()

        if key != self._key:
            self._key, self._waiting = key, begin
            if self._has_result or not self.busy:
                self._go_on()

    def forget(self) -> None:
        self._key = self._waiting = None
        self.seconds = 0.0
        self.cancel()

    def _go_on(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting()
