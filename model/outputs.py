"""How a model's scores are read as a class and as probabilities.

Scores have one row a class, or a single row that scores the second of two classes.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.batch import Batch


def sigmoid(scores: Floats) -> Floats:
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-scores))


def softplus(scores: Floats) -> Floats:
    """ln(1 + eˢ), without overflow."""
    return np.maximum(scores, 0) + np.log1p(np.exp(-np.abs(scores)))


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=0))
    powers /= powers.sum(axis=0)
    return powers


def winners(class_scores: Floats) -> Ints:
    """The row of each column's maximum, the first on a tie: argmax, which is slow down columns."""
    rows = len(class_scores)
    countdown = np.arange(rows, 0, -1, dtype=np.int8)[:, None]
    first = ((class_scores == class_scores.max(axis=0)) * countdown).max(axis=0)
    # A column that has overflowed to NaN matches no row, and goes to the last.
    return rows - np.maximum(first, 1)


class Output(ABC):
    has_probabilities = True
    # The value of a single score at which the class changes.
    cut = 0.0

    def class_scores(self, scores: Floats) -> Floats:
        """One row a class; the highest wins."""
        return np.concatenate([np.full_like(scores, self.cut), scores]) if len(scores) == 1 else scores

    def predict(self, scores: Floats) -> Ints:
        return (scores[0] > self.cut).view(np.int8) if len(scores) == 1 else winners(scores)

    def count_right(self, scores: Floats, batch: Batch) -> int:
        if len(scores) == 1:
            return int(np.count_nonzero((scores > self.cut) == batch.targets[1:]))
        highest = scores == np.maximum.reduce(scores)
        # Without ties there is no need to find out which class won.
        if np.count_nonzero(highest) == scores.shape[1]:
            return int(np.count_nonzero(highest & batch.targets))
        return int(np.count_nonzero(self.predict(scores) == batch.labels))

    @abstractmethod
    def probabilities(self, scores: Floats) -> Floats:
        """One row a class, each column summing to 1."""

    def surprises(self, scores: Floats, batch: Batch) -> Floats:
        """−ln of the probability of each point's own class, with a floor so that a flat 0 stays finite."""
        return -np.log(np.maximum(self.probabilities(scores).take(batch.own), 1e-15))


class Softmax(Output):
    """Scores are log-probabilities, up to a constant. For a single score this is the sigmoid."""

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(self.class_scores(scores))

    def surprises(self, scores: Floats, batch: Batch) -> Floats:
        shifted = self.class_scores(scores)
        shifted = shifted - shifted.max(axis=0)
        return np.log(np.exp(shifted).sum(axis=0)) - shifted.take(batch.own)


class SeparateSigmoids(Output):
    """One yes-or-no probability a class, divided by their sum."""

    def probabilities(self, scores: Floats) -> Floats:
        return softmax(-softplus(-scores))


class Shares(Output):
    """The scores, one row a class, are probabilities already: shares of a vote or of a leaf."""

    def probabilities(self, scores: Floats) -> Floats:
        return scores


@dataclass(frozen=True)
class PlainScores(Output):
    """Scores that are not probabilities of any kind."""

    cut: float = 0.0
    # How far from the cut a score counts as decided: the SVM's margin, or the target of least squares.
    reach: float = 1.0
    has_probabilities = False

    def probabilities(self, scores: Floats) -> Floats:
        raise TypeError("This model has scores and no probabilities.")
