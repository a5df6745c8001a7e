"""A result that follows the frames: at once where it is quick, else as fast as a worker can keep up."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from gui.background import Background
from model.frame import Frame, Moment

Result = TypeVar("Result")

# Multiplications, roughly, that take a few milliseconds.
QUICK_WORK = 1_000_000


def no_model_notice(frame: Frame) -> str:
    if frame.obstacle is None and len(frame.dataset):
        return "Training…"
    has_two_classes = (frame.dataset.class_counts > 0).sum() > 1
    return (
        "No model yet."
        if has_two_classes
        else "Add points of two classes, and the model’s numbers appear here."
    )


def is_quick(moment: Moment, points: int) -> bool:
    """For scoring that many points. Only a model that is all in its weights has a cost that can be told."""
    learner, weights = moment.run.learner, moment.step.weights
    return len(weights) > 1 and points * (len(weights) / 4 + 30 * learner.width) < QUICK_WORK


class Latest(Generic[Result]):
    def __init__(self, parent: QObject, arrived: Callable[[], object]) -> None:
        """`arrived` is called for a result that comes later."""
        self.result: Result | None = None
        self._job, self._arrived = Background(parent), arrived
        self._key: object = None
        self._moment: Moment | None = None
        self._waiting: Callable[[], Result] | None = None

    def want(self, moment: Moment, key: object, work: Callable[[], Result], at_once: bool) -> None:
        """Meanwhile the last result stays, unless it was of other data or another kind of model."""
        if (moment, key) == self._key:
            return
        old = self._moment
        is_alike = (
            old
            and old.can_stand_for(moment.run.dataset)
            and type(old.run.learner) is type(moment.run.learner)
        )
        if at_once or not is_alike:
            self.clear()
        self._moment, self._key = moment, (moment, key)
        if at_once:
            self.result = work()
        else:
            # A job is left to finish: in playback, none that is cancelled by the next frame ever would.
            self._waiting = work
            self._start()

    def rest(self) -> None:
        self._job.cancel()
        self._key = self._waiting = None

    def clear(self) -> None:
        self.rest()
        self.result = self._moment = None

    def _start(self) -> None:
        if self._waiting and not self._job.busy:
            work, self._waiting = self._waiting, None
            self._job.start(work, self._finish)

    def _finish(self, result: Result) -> None:
        self.result = result
        self._start()
        self._arrived()
