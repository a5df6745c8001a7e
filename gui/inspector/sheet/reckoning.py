"""A result that follows the frames: at once where it is quick, else as fast as a worker can keep up."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from gui.pacing import Latest
from model.frame import Moment

Result = TypeVar("Result")

# Multiplications, roughly, that take a few milliseconds.
QUICK_WORK = 1_000_000


def is_quick(moment: Moment, points: int) -> bool:
    """For scoring that many points. Only a model that is all in its weights has a cost that can be told."""
    learner, weights = moment.run.learner, moment.step.weights
    return len(weights) > 1 and points * (len(weights) / 4 + 30 * learner.width) < QUICK_WORK


class Reckoning(Generic[Result]):
    def __init__(self, parent: QObject, arrived: Callable[[], object]) -> None:
        """`arrived` is called for a result that comes later."""
        self.result: Result | None = None
        self._job, self._arrived = Latest(parent), arrived
        self._key: object = None
        self._moment: Moment | None = None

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
            self._job.request(self._key, lambda: [work()], self._finish)

    def rest(self) -> None:
        self._job.forget()
        self._key = None

    def clear(self) -> None:
        self.rest()
        self.result = self._moment = None

    def _finish(self, result: Result) -> None:
        self.result = result
        self._arrived()
