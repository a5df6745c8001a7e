"""Rosenblatt's perceptron, 1958: go round the points in order, and correct each mistake."""

from collections.abc import Callable
from itertools import count

import numpy as np

from model.arrays import Floats, Mask
from model.batch import Batch, map_blocks
from model.classifiers.learner import Classifier, Learner, Progress, Status
from model.classifiers.optimized import score_rows, starting_weights
from model.errors import InputError
from model.optimizers.first_order import RATE
from model.outputs import PlainScores
from model.parameters import ITERATIONS
from model.problem import Problem


def margins(scores: Floats, batch: Batch) -> Floats:
    """How far each point's own class is ahead of its best rival. Zero or less is a mistake."""
    if len(scores) == 1:
        return scores[0] * (2.0 * batch.labels - 1)
    return scores.take(batch.own) - np.where(batch.targets, -np.inf, scores).max(axis=0)


class PerceptronLearner(Learner):
    output = PlainScores()
    loss_name = "perceptron criterion"
    step_name = "mistake"
    resumable = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.rows = score_rows(problem)
        self.start = starting_weights(problem, np.zeros(self.rows * (len(problem.encoder.names) + 1)))

    def train(self, record: Callable[[Progress], None]) -> Status:
        batch = self.problem.training
        blocks = batch.blocks(self.width)
        weights, point = self.start, -1
        for updates in count():
            loss, right, wrong = self._survey(weights, blocks)
            if not np.isfinite(loss):
                if updates == 0:
                    raise InputError("The scores are too large to compute. Use smaller starting weights.")
                return Status.DIVERGED
            record(Progress(weights, loss / len(batch), right / len(batch), updates, float(updates)))
            if not wrong.any():
                return Status.CONVERGED
            if updates >= self.values["iterations"]:
                break
            # The first mistake after the last one, going round to the top if need be.
            point = (point + 1 + int(np.roll(wrong, -point - 1).argmax())) % len(batch)
            weights = self._corrected(weights, batch.inputs[:, point], int(batch.labels[point]))
        return Status.LIMIT

    def _survey(self, weights: Floats, blocks: list[Batch]) -> tuple[float, int, Mask]:
        """The summed loss, how many points are classified rightly, and which are mistakes."""

        def of_block(block: Batch) -> tuple[float, int, Mask]:
            scores = self.scores(weights, block.inputs)
            ahead = margins(scores, block)
            return float(np.maximum(-ahead, 0).sum()), self.output.count_right(scores, block), ahead <= 0

        losses, rights, wrong = zip(*map_blocks(of_block, blocks), strict=True)
        return sum(losses), sum(rights), np.concatenate(wrong)

    def _corrected(self, weights: Floats, x: Floats, label: int) -> Floats:
        """w ← w + η y x. With more classes, the point's own row gains η x and its best rival's loses it."""
        rows, step = self.linear_rows(weights).copy(), self.values["rate"] * x
        if self.rows == 1:
            rows += step if label else -step
        else:
            rival = np.where(np.arange(self.rows) == label, -np.inf, rows @ x).argmax()
            rows[label] += step
            rows[rival] -= step
        return rows.ravel()

    def linear_rows(self, weights: Floats) -> Floats:
        return weights.reshape(self.rows, -1)

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        return self.linear_rows(weights) @ inputs

    def accepts(self, weights: Floats) -> bool:
        return np.shape(weights) == self.start.shape

    def point_losses(self, scores: Floats, batch: Batch) -> Floats:
        return np.maximum(-margins(scores, batch), 0)


PERCEPTRON = Classifier(
    name="perceptron",
    label="Perceptron",
    help="Turns a straight boundary towards one wrong point at a time, until none is left.",
    family="Linear",
    parameters=(
        RATE.but(default=1.0, rare=True, help="The multiple of a wrong point that is added to the weights."),
        ITERATIONS,
    ),
    build=PerceptronLearner,
)
