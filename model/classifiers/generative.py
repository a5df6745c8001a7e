"""What generative classifiers share: P(class | x) ∝ P(class) p(x | class), each fitted by counting."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from model.arrays import Floats
from model.classifiers.learner import Learner, Progress, Status
from model.outputs import Softmax
from model.parameters import Choice, Option
from model.problem import Problem

PRIORS = Choice(
    name="priors",
    label="Priors",
    help="How likely each class is taken to be before the point is seen.",
    default="shares",
    options={
        option.name: option
        for option in (
            Option(name="shares", label="Class shares", help="Each class's share of the training points."),
            Option(name="equal", label="Equal", help="The same for every class, however few points it has."),
        )
    },
)


class GenerativeLearner(Learner):
    output = Softmax()
    direct = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.classes, self.features = len(problem.classes), len(problem.encoder.names)
        self.counts = problem.dataset.class_counts[problem.classes]
        self.shares: Floats = self.counts / self.counts.sum()
        is_equal = problem.values["priors"] == "equal"
        self.priors: Floats = np.full(self.classes, 1 / self.classes) if is_equal else self.shares

    @abstractmethod
    def estimate(self) -> Floats:
        """The weights that describe p(x | class)."""

    def train(self, record: Callable[[Progress], None]) -> Status:
        record(self.progress(self.estimate()))
        return Status.CONVERGED
