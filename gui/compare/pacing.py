"""Hands a view fewer frames while things move, and always the last one."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from model.frame import Frame


class Pacer(QObject):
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
