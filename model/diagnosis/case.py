"""What a check is given, and what it gives back."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from model.arrays import Floats
from model.caching import cached_property
from model.diagnosis.survey import Survey
from model.errors import Remedy
from model.training import Run

_surveys: WeakKeyDictionary[Run, Survey] = WeakKeyDictionary()


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    remedy: Remedy | None = None
    # Worth a word in the status line, and no banner.
    quiet: bool = False


class Case:
    """A run at one iteration. Nothing that it did later counts, so rewinding gives the same findings."""

    def __init__(self, run: Run, iteration: int | None) -> None:
        history = run.history
        # Read first: the training thread sets it after the last step.
        status = history.status
        last = history.last
        self.step = history.step(last if iteration is None else min(iteration, last))
        self.status = status if self.step.iteration == last else None
        self.updates = self.step.iteration - history.first
        self.losses = history.curve("loss")[: self.updates + 1]
        self.accuracies = history.curve("accuracy")[: self.updates + 1]
        self.learner, self.problem, self.values = run.learner, run.problem, run.settings.values
        if run not in _surveys:
            _surveys[run] = Survey(run.problem)
        self.survey = _surveys[run]

    @property
    def is_linear(self) -> bool:
        """In the classifier's inputs, which may come from a feature map."""
        return self.learner.linear_rows(self.step.weights) is not None

    @property
    def is_penalized(self) -> bool:
        return bool(self.values.get("l2") or self.values.get("l1"))

    @cached_property
    def scores(self) -> Floats:
        """Of the survey's sample."""
        return self.learner.scores(self.step.weights, self.survey.sample.inputs)
