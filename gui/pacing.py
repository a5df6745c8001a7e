"""Following frames that come faster than a view, or its background work, can keep up with."""

import time
from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QObject, QTimer

from gui.background import Background
from model.frame import Frame


class Pacer(QObject):
    """Hands a view fewer frames while things move, and always the last one."""

    def __init__(self, parent: QObject, show: Callable[[Frame], object], milliseconds: int) -> None:
        super().__init__(parent)
        self._show = show
        self._waiting: Frame | None = None
        self._timer = QTimer(self, singleShot=True, interval=milliseconds)
        self._timer.timeout.connect(self._pass_on)

    def offer(self, frame: Frame, urgent: bool = False) -> None:
        self._waiting = frame
        if urgent or not frame.moving or not self._timer.isActive():
            self._pass_on()

    def _pass_on(self) -> None:
        frame, self._waiting = self._waiting, None
        if frame:
            self._show(frame)
            self._timer.start() if frame.moving else self._timer.stop()


class Latest(Background):
    """A job gives one result before the newest request takes its place, or in playback none ever would."""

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
