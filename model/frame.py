"""One moment of an experiment: what every view is handed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from model.data.dataset import Dataset
from model.errors import InputError
from model.experiment import Experiment
from model.history import Step
from model.predictor import Predictor
from model.training import Run, train
from model.view import View


@dataclass(frozen=True, eq=False)
class Moment:
    """One run at one iteration."""

    run: Run
    step: Step
    predictor: Predictor

    @classmethod
    def of(cls, run: Run, iteration: int | None, threshold: float = 0.5) -> Self:
        step = run.history.step(iteration)
        return cls(run, step, Predictor(run.learner, step.weights, threshold))

    @property
    def is_last(self) -> bool:
        history = self.run.history
        return history.status is not None and self.step.iteration == history.last


@dataclass(frozen=True, eq=False)
class Frame:
    """While a run catches up with an edit, its moment is still that of the earlier points or settings.

    So take rows, names and labels that must agree with a model from `moment.run.dataset`.
    """

    experiment: Experiment
    # One for each of the experiment's runs; None where there is no model.
    moments: tuple[Moment | None, ...]
    # Why the selected run has no model.
    obstacle: InputError | None = None
    # Another frame is about to follow, so a quick picture is better than a perfect one.
    moving: bool = False

    @classmethod
    def of(cls, experiment: Experiment, runs: Sequence[Run | None]) -> Self:
        iteration, threshold = experiment.iteration, experiment.view.threshold
        return cls(experiment, tuple(Moment.of(run, iteration, threshold) if run else None for run in runs))

    @classmethod
    def computed(cls, experiment: Experiment) -> Self:
        """Trains every run to its end, here and now."""
        return cls.of(experiment, [train(experiment.dataset, settings) for settings in experiment.runs])

    @property
    def dataset(self) -> Dataset:
        return self.experiment.dataset

    @property
    def view(self) -> View:
        return self.experiment.view

    @property
    def moment(self) -> Moment | None:
        """The selected run's."""
        return self.moments[self.experiment.selected]

    @property
    def iteration(self) -> int:
        return max((moment.step.iteration for moment in self.moments if moment), default=0)
