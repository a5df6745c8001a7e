"""Asking a model for something to draw, without holding up the picture."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from gui.background import Background
from gui.canvas.scene import Scene

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

Answer = TypeVar("Answer")

QUICK_SECONDS = 0.02


class Answers(Generic[Answer]):
    """Quick answers come at once. Until a slow one is ready, the last on the same subject stands in."""

    def __init__(self, canvas: "Canvas") -> None:
        self._canvas, self._background = canvas, Background(canvas)
        self._subject: object = None
        self._question: object = None
        self._answer: Answer | None = None
        self._is_slow = False

    def get(
        self, scene: Scene, subject: object, question: object, work: Callable[[], Answer], big: bool = False
    ) -> Answer | None:
        """`big` says that the work is bound to be slow."""

        def timed() -> tuple[Answer, float]:
            began = time.thread_time()
            return work(), time.thread_time() - began

        def take(outcome: tuple[Answer, float]) -> None:
            self._question, self._answer, self._is_slow = question, outcome[0], outcome[1] > QUICK_SECONDS

        def take_and_show(outcome: tuple[Answer, float]) -> None:
            take(outcome)
            self._canvas.picture.update()

        if subject != self._subject:
            self._background.cancel()
            self._subject, self._question, self._answer = subject, None, None
        if question != self._question:
            if scene.exporting or not (big or self._is_slow):
                self._background.cancel()
                take(timed())
            elif not self._background.busy:
                self._background.start(timed, take_and_show)
        return self._answer
