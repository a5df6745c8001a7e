"""Classifiers that an optimizer trains."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from model.arrays import Floats
from model.batch import Batch
from model.caching import cached_property
from model.classifiers.learner import Learner, Progress, Status
from model.classifiers.stopping import Referee
from model.errors import InputError, Remedy
from model.losses import (
    Loss,
    SigmoidCrossEntropy,
    SigmoidSquaredError,
    SoftmaxCrossEntropy,
    SoftmaxSquaredError,
)
from model.objective import Objective, ScoreFunction
from model.optimizers import OPTIMIZERS
from model.optimizers.mini_batches import updates_per_epoch
from model.outputs import Output
from model.parameters import Choice, Number, Option, Values
from model.problem import Problem


class _Over(StopIteration):
    """Ends the optimizer's loop. SciPy too takes a StopIteration from its callback as the end."""


LOSS = Choice(
    name="loss",
    label="Loss",
    help="How a wrong or unsure answer is charged.",
    default="cross-entropy",
    options={
        option.name: option
        for option in (
            Option(
                name="cross-entropy",
                label="Cross-entropy",
                help="Minus the log of the right class's probability.",
            ),
            Option(
                name="squared",
                label="Squared error",
                help="Half the squared gap between probability and target.",
            ),
        )
    },
    rare=True,
    misplaced="that classifier has a loss of its own.",
)
L2 = Number(
    name="l2",
    label="L2 penalty",
    help="Adds l2/2 × the sum of the squared weights to the loss, which keeps them small.",
    default=0.0,
    low=0,
    high=1e6,
    usual=(1e-5, 10),
    logarithmic=True,
)
L1 = L2.but(
    name="l1",
    label="L1 penalty",
    help="Adds l1 × the sum of the weights' sizes to the loss, which drives some to exactly zero.",
    usual=(1e-4, 1),
    rare=True,
    misplaced="an L1 penalty needs a classifier that is trained by gd or sgd.",
)


def probability_loss(values: Values, softmax: bool) -> Loss:
    if values["loss"] == "squared":
        return SoftmaxSquaredError() if softmax else SigmoidSquaredError()
    return SoftmaxCrossEntropy() if softmax else SigmoidCrossEntropy()


def score_rows(problem: Problem) -> int:
    """Two classes need only one score."""
    return 1 if len(problem.classes) == 2 else len(problem.classes)


def starting_weights(problem: Problem, usual: Floats) -> Floats:
    if problem.start is None:
        return usual
    if len(problem.start.weights) != len(usual):
        raise InputError(
            f"The start has {len(problem.start.weights)} weights, and this model has {len(usual)}."
        )
    return problem.start.weights


class OptimizedLearner(Learner):
    resumable = True

    def __init__(self, problem: Problem, function: ScoreFunction, loss: Loss, output: Output) -> None:
        super().__init__(problem)
        self.function, self.loss, self.output = function, loss, output
        self.loss_name = loss.name
        self.optimizer = OPTIMIZERS[problem.values["optimizer"]]
        self.libraries = self.optimizer.libraries
        if reason := self.optimizer.refusal({**problem.values, "weight_count": len(function.penalized)}):
            raise InputError(reason, Remedy("Use L-BFGS", {"optimizer": "lbfgs"}))
        self.start = starting_weights(problem, function.start())

    @cached_property
    def values(self) -> Values:
        given = self.problem.values
        if self.optimizer.automatic_rate is None or given["rate"] is not None:
            return given
        return {**given, "rate": self.optimizer.automatic_rate(self.objective(), given)}

    @property
    def width(self) -> int:
        return self.function.width

    def objective(self) -> Objective:
        l2, l1 = self.problem.values["l2"], self.problem.values["l1"]
        return Objective(self.function, self.loss, self.output, self.problem.training, l2, l1)

    def train(self, record: Callable[[Progress], None]) -> Status:
        objective = self.objective()
        referee = Referee(objective, self.values["iterations"])
        epoch = updates_per_epoch(self.values, len(objective.batch))

        def report(weights: Floats) -> None:
            # The loss shown is always that of all the points. Their gradient, which only tells whether
            # the run has converged, is worth its cost once an epoch.
            here = objective.glance(weights) if referee.steps % epoch else objective.evaluate(weights)
            if referee.admits(here):
                record(Progress(weights, here.loss, here.accuracy, objective.evaluations, objective.passes))
            if referee.status:
                raise _Over

        with suppress(_Over):
            report(self.start)
            self.optimizer.minimize(objective, self.start, self.values, report)
        return referee.status or referee.when_optimizer_gives_up()

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        return self.function.forward(weights.astype(inputs.dtype, copy=False), inputs)[0]

    def accepts(self, weights: Floats) -> bool:
        return np.shape(weights) == self.start.shape

    def point_losses(self, scores: Floats, batch: Batch) -> Floats:
        return self.loss(scores, batch)[0]
