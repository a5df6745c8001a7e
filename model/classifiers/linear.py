"""Linear classifiers: one score function, combined with different losses."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats
from model.batch import Batch
from model.classifiers.learner import Classifier, Progress, Status
from model.classifiers.optimized import L1, L2, LOSS, OptimizedLearner, probability_loss, score_rows
from model.losses import Hinge, Loss, ScoreSquaredError
from model.objective import Backward, ScoreFunction
from model.optimizers import OPTIMIZER
from model.outputs import Output, PlainScores, SeparateSigmoids, Softmax
from model.parameters import ITERATIONS
from model.problem import Problem


def _row_products(left: Floats, right: Floats) -> Floats:
    """left @ right.T, which for a few long rows is several times faster as separate dot products."""
    return np.vecdot(left[:, None], right) if len(right) <= 8 else left @ right.T


class LinearScores(ScoreFunction):
    """s = W x, where x ends in a 1, so that each row of W ends in its bias."""

    def __init__(self, rows: int, features: int) -> None:
        self.shape = (rows, features + 1)
        self.width = max(rows, 3)
        self.penalized = np.tile(np.append(np.ones(features), 0.0), rows)

    def start(self) -> Floats:
        return np.zeros_like(self.penalized)

    def forward(self, weights: Floats, inputs: Floats) -> tuple[Floats, Backward]:
        return weights.reshape(self.shape) @ inputs, lambda slopes: _row_products(slopes, inputs).ravel()

    def hessian(self, weights: Floats, batch: Batch, loss: Loss) -> Floats:
        rows, columns = self.shape
        bends = loss.bends(self.forward(weights, batch.inputs)[0], batch)
        hessian = np.empty((rows, columns, rows, columns))
        for j in range(rows):
            for k in range(j + 1):
                hessian[j, :, k] = hessian[k, :, j] = _row_products(batch.inputs * bends[j, k], batch.inputs)
        return hessian.reshape(len(weights), len(weights))


class LinearLearner(OptimizedLearner):
    def __init__(self, problem: Problem, rows: int, loss: Loss, output: Output) -> None:
        super().__init__(problem, LinearScores(rows, len(problem.encoder.names)), loss, output)
        self.rows = rows

    def linear_rows(self, weights: Floats) -> Floats:
        return weights.reshape(self.rows, -1)

    def train(self, record: Callable[[Progress], None]) -> Status:
        all_right = False

        def watch(progress: Progress) -> None:
            nonlocal all_right
            all_right = progress.accuracy == 1
            record(progress)

        status = super().train(watch)
        unbounded = self.loss.name == "cross-entropy" and not self.values["l2"] and not self.values["l1"]
        if unbounded and all_right and status in (Status.CONVERGED, Status.LIMIT):
            return Status.SEPARABLE
        return status


def _logistic(problem: Problem) -> LinearLearner:
    rows = score_rows(problem)
    return LinearLearner(problem, rows, probability_loss(problem.values, softmax=rows > 1), Softmax())


def _softmax(problem: Problem) -> LinearLearner:
    return LinearLearner(
        problem, len(problem.classes), probability_loss(problem.values, softmax=True), Softmax()
    )


def _one_vs_rest(problem: Problem) -> LinearLearner:
    rows = score_rows(problem)
    output = SeparateSigmoids() if rows > 1 else Softmax()
    return LinearLearner(problem, rows, probability_loss(problem.values, softmax=False), output)


def _least_squares(problem: Problem) -> LinearLearner:
    return LinearLearner(problem, score_rows(problem), ScoreSquaredError(), PlainScores(cut=0.5, reach=0.5))


def _svm(problem: Problem) -> LinearLearner:
    return LinearLearner(problem, score_rows(problem), Hinge(), PlainScores())


LOGISTIC = Classifier(
    name="logistic",
    label="Logistic regression",
    help="A straight boundary with probabilities: a sigmoid for two classes, softmax for more.",
    family="Linear",
    parameters=(LOSS, L2, L1, OPTIMIZER, ITERATIONS),
    build=_logistic,
)
SOFTMAX = Classifier(
    name="softmax",
    label="Softmax regression",
    help="One linear score for each class, turned into probabilities that sum to 1.",
    family="Linear",
    parameters=LOGISTIC.parameters,
    build=_softmax,
)
ONE_VS_REST = Classifier(
    name="one-vs-rest",
    label="One-vs-rest",
    help="A separate yes-or-no logistic regression for each class; the surest yes wins.",
    family="Linear",
    parameters=LOGISTIC.parameters,
    build=_one_vs_rest,
)
LEAST_SQUARES = Classifier(
    name="least-squares",
    label="Least squares",
    help="Linear regression on targets of 0 and 1; its scores are not probabilities.",
    family="Linear",
    parameters=(L2, L1, OPTIMIZER, ITERATIONS),
    build=_least_squares,
)
SVM = Classifier(
    name="svm",
    label="Linear SVM",
    help="The straight boundary with the widest margin, which only the nearest points decide.",
    family="Linear",
    parameters=(L2.but(default=0.01), L1, OPTIMIZER, ITERATIONS),
    build=_svm,
)
