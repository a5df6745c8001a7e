"""Cross-validates the runs on request, and remembers the answers for as long as they hold."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from gui.background import Background
from gui.workbench import Workbench
from model.comparison.cross_validation import CrossValidation, cross_validate
from model.data.dataset import Dataset
from model.data.split import FOLDS
from model.errors import InputError
from model.settings import Settings

Outcome = CrossValidation | InputError


class Validator(QObject):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench = bench
        self.folds: int = FOLDS.default
        # Asked for, and not dismissed. It outlasts an edit, so that the canvas keeps its size meanwhile.
        self.is_wanted = False
        self._dataset: Dataset | None = None
        self._outcomes: list[tuple[Settings, Outcome]] = []
        self._background = Background(self)
        bench.document.opened.connect(self.dismiss)

    def outcome(self, dataset: Dataset, settings: Settings) -> Outcome | None:
        known = self._outcomes if dataset is self._dataset else []
        return next((outcome for run, outcome in known if run == settings), None)

    def start(self, folds: int | None = None) -> None:
        self.folds = count = folds or self.folds
        experiment = self.bench.document.experiment
        self._dataset, self._outcomes = experiment.dataset, []

        def work() -> Iterator[tuple[Settings, Outcome]]:
            for settings in experiment.runs:
                try:
                    yield settings, cross_validate(experiment.dataset, settings, count)
                except InputError as error:
                    yield settings, error

        self._background.stream(work, self._take)
        self.bench.job_started.emit("Cross-validating", self._background)
        self.changed.emit()

    def dismiss(self, *_: object) -> None:
        self._background.cancel()
        self._dataset, self._outcomes, self.is_wanted = None, [], False
        self.changed.emit()

    def _take(self, found: tuple[Settings, Outcome]) -> None:
        self._outcomes.append(found)
        outcome = found[1]
        self.is_wanted |= isinstance(outcome, CrossValidation)
        if remark := " ".join(outcome.notes) if isinstance(outcome, CrossValidation) else str(outcome):
            several = len(self.bench.document.experiment.runs) > 1
            self.bench.say(f"Run {len(self._outcomes)}: {remark}" if several else remark)
        self.changed.emit()
