"""One run, training in the background as far as the player wants."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QObject

from gui.background import Background
from model.data.dataset import Dataset
from model.errors import InputError
from model.history import Step
from model.interruption import checkpoint
from model.settings import Settings
from model.training import Run

# A run may take this long unasked, so that a short one is complete and the timeline knows its length.
FREE_SECONDS = 0.5


class Trainer(Background):
    def __init__(
        self,
        parent: QObject,
        dataset: Dataset,
        settings: Settings,
        on_news: Callable[[], None],
        run: Run | None = None,
    ) -> None:
        """`run` is one that was saved: it is shown as it is, and cannot be continued."""
        super().__init__(parent)
        self.dataset, self.settings, self.run = dataset, settings, run
        self.obstacle: InputError | None = None
        self.is_restored = run is not None
        self.was_cancelled = False
        self.began = time.perf_counter()
        self._on_news = on_news
        self._shown: float = 0
        self._wanted: float = 0
        if run is None:
            self.start(self._train, lambda _: on_news(), self._refuse)

    @property
    def has_steps(self) -> bool:
        return self.run is not None and len(self.run.history) > 0

    @property
    def is_over(self) -> bool:
        if self.run is not None and self.run.history.status is not None:
            return True
        return not self.busy and not self.is_restored

    @property
    def is_working(self) -> bool:
        if self.is_over or self.is_restored:
            return False
        return self.run is None or not self.has_steps or not self._has_enough(self.run.history.step())

    @property
    def is_solving(self) -> bool:
        """In one step, so the timeline can show no progress."""
        return self.busy and self.run is not None and self.run.learner.direct and not self.has_steps

    def cancel(self) -> None:
        if self.is_solving:
            self.obstacle = InputError("Training was cancelled. Play starts it again.")
            self.was_cancelled = True
        super().cancel()

    def has(self, iteration: int | None) -> bool:
        """Whether there is nothing more to wait for before showing that iteration; None is the end."""
        if self.is_over:
            return True
        return (
            iteration is not None
            and self.run is not None
            and self.has_steps
            and self.run.history.last >= iteration
        )

    def want(self, shown: int | None, ahead: float) -> None:
        self._shown = math.inf if shown is None else shown
        self._wanted = self._shown + ahead
        if self.worker:
            self.worker.wake.set()

    def _has_enough(self, step: Step) -> bool:
        return step.iteration >= self._wanted and step.seconds > FREE_SECONDS

    def _train(self) -> None:
        self.run = Run(self.dataset, self.settings)
        self.run.train(self._on_step)

    def _on_step(self, step: Step) -> None:
        if step.iteration == self._shown:
            self.post(lambda _: self._on_news(), None)
        # A last step goes straight through, so that the run gets its status.
        while (
            self._has_enough(step)
            and self.run
            and step.iteration < self.run.last_possible
            and (worker := self.worker)
        ):
            worker.wake.wait()
            worker.wake.clear()
            checkpoint()

    def _refuse(self, error: InputError) -> None:
        self.run, self.obstacle = None, error
        self._on_news()
