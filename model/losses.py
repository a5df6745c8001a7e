"""Losses, point by point, each beside its derivative with respect to the scores."""

from abc import ABC, abstractmethod

import numpy as np

from model.arrays import Floats, Mask
from model.batch import Batch
from model.outputs import sigmoid, softmax, softplus


def targets_for(scores: Floats, batch: Batch) -> Mask:
    """The 0/1 target of each score. A single score answers "is it the second class?"."""
    return batch.targets[-len(scores) :]


class Loss(ABC):
    # Losses of different names cannot be compared.
    name: str
    # The largest second derivative, from which a safe learning rate follows.
    greatest_bend: float
    smooth = True

    @abstractmethod
    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        """Each point's loss (n), and its slope along each score (R × n)."""

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        """Second derivatives, R × R × n; by central differences unless a loss knows better."""
        nudges = 1e-5 * np.eye(len(scores))[:, :, None]
        return np.stack([self(scores + h, batch)[1] - self(scores - h, batch)[1] for h in nudges]) / 2e-5


def _diagonal(bends: Floats) -> Floats:
    return np.eye(len(bends))[:, :, None] * bends


class SigmoidCrossEntropy(Loss):
    """−t ln p − (1 − t) ln(1 − p), where p = σ(s), summed over the scores."""

    name = "cross-entropy"
    greatest_bend = 0.25

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        # Turned towards the wrong answer, one formula serves both targets and loses no digits.
        signs = 1.0 - 2.0 * targets_for(scores, batch)
        losses = softplus(signs * scores)
        return losses.sum(axis=0), -signs * np.expm1(-losses)

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        return _diagonal(sigmoid(scores) * sigmoid(-scores))


class SoftmaxCrossEntropy(Loss):
    """−ln p of the point's own class, where p = softmax(s). The slope is p − t."""

    name = "cross-entropy"
    greatest_bend = 0.5

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        shifted = scores - scores.max(axis=0)
        own_scores = shifted.take(batch.own)
        probabilities = np.exp(shifted, out=shifted)
        totals = probabilities.sum(axis=0)
        probabilities /= totals
        probabilities -= batch.targets
        return np.log(totals) - own_scores, probabilities

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        p = softmax(scores)
        bends = -p[:, None] * p
        bends[np.diag_indices(len(p))] += p
        return bends


class SigmoidSquaredError(Loss):
    """½ (σ(s) − t)², summed over the scores."""

    name = "squared error"
    greatest_bend = 0.08

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        p = sigmoid(scores)
        errors = p - targets_for(scores, batch)
        return 0.5 * (errors**2).sum(axis=0), errors * p * (1 - p)


class SoftmaxSquaredError(Loss):
    """½ ‖softmax(s) − t‖²."""

    name = "squared error"
    greatest_bend = 0.32

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        p = softmax(scores)
        errors = p - batch.targets
        return 0.5 * (errors**2).sum(axis=0), p * (errors - (errors * p).sum(axis=0))


class ScoreSquaredError(Loss):
    """½ (s − t)², summed over the scores."""

    name = "squared error of the score"
    greatest_bend = 1.0

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        errors = scores - targets_for(scores, batch)
        return 0.5 * (errors**2).sum(axis=0), errors

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        return _diagonal(np.ones_like(scores))


class Hinge(Loss):
    """max(0, 1 − y s), where y = ±1, summed over the scores."""

    name = "hinge"
    greatest_bend = 1.0
    smooth = False

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        signs = 2.0 * targets_for(scores, batch) - 1.0
        shortfalls = np.maximum(1 - signs * scores, 0)
        return shortfalls.sum(axis=0), -signs * (shortfalls > 0)
