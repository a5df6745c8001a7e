"""One moment of an experiment: what every view is handed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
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
    is_last: bool

    @classmethod
    def of(cls, run: Run, iteration: int | None, threshold: float = 0.5) -> Self:
        is_over = run.history.status is not None
        step = run.history.step(iteration)
        predictor = Predictor(run.learner, step.weights, threshold)
        return cls(run, step, predictor, is_over and step.iteration == run.history.last)

    def shows_the_same(self, other: "Moment") -> bool:
        mine, theirs = ((m.run, m.step.iteration, m.predictor.threshold, m.is_last) for m in (self, other))
        return mine == theirs

    def can_stand_for(self, dataset: Dataset) -> bool:
        """Whether it can stay on screen while a run on these points catches up."""
        own = self.run.dataset
        same_columns = own.feature_names == dataset.feature_names and own.class_styles == dataset.class_styles
        return same_columns and own.source is dataset.source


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

    def shows_the_same(self, other: "Frame") -> bool:
        return (self.experiment, self.moments, self.obstacle, self.moving) == (
            other.experiment,
            other.moments,
            other.obstacle,
            other.moving,
        )

    def continued(self, experiment: Experiment) -> Experiment:
        """The experiment with each run set to start from its weights in this frame."""
        runs = list(experiment.runs)
        for index, (settings, moment) in enumerate(zip(runs, self.moments, strict=False)):
            if moment and moment.run.learner.resumable and moment.run.settings.values == settings.values:
                runs[index] = settings.starting_at(moment.predictor.as_start(self.iteration))
        if tuple(runs) == experiment.runs:
            return experiment
        return replace(experiment, runs=tuple(runs), iteration=self.iteration)
