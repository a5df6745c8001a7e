"""Losses, point by point, each beside its derivative with respect to the scores."""

import math
from abc import ABC, abstractmethod

import numpy as np

from model.arrays import Floats, Mask
from model.batch import Batch
from model.outputs import sigmoid, softmax

# NumPy takes up a constant faster when it is an array already.
ONE = np.array(1.0)
LARGEST_EXPONENT = np.array(700.0)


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

    def total(self, scores: Floats, batch: Batch) -> tuple[float, Floats]:
        """The same, with the losses summed."""
        losses, slopes = self(scores, batch)
        return float(np.add.reduce(losses)), slopes

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        """Second derivatives, R × R × n; by central differences unless a loss knows better."""
        nudges = 1e-5 * np.eye(len(scores))[:, :, None]
        return np.stack([self(scores + h, batch)[1] - self(scores - h, batch)[1] for h in nudges]) / 2e-5


def _per_point(losses: Floats) -> Floats:
    return losses[0] if len(losses) == 1 else losses.sum(axis=0)


def _diagonal(bends: Floats) -> Floats:
    return np.eye(len(bends))[:, :, None] * bends


class SigmoidCrossEntropy(Loss):
    """−t ln p − (1 − t) ln(1 − p), where p = σ(s), summed over the scores."""

    name = "cross-entropy"
    greatest_bend = 0.25

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        # Turned towards the wrong answer, one formula serves both targets and loses no digits.
        signs = batch.wrong_signs[-len(scores) :]
        errors = signs * scores
        odds = np.exp(np.minimum(errors, LARGEST_EXPONENT))
        # ln(1 + eˣ) is never below x, and equals it where the exponent was capped.
        losses = np.maximum(np.log1p(odds), errors)
        return _per_point(losses), signs * odds / (ONE + odds)

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        odds = np.exp(-np.abs(scores))
        return _diagonal(odds / (1 + odds) ** 2)


class SoftmaxCrossEntropy(Loss):
    """−ln p of the point's own class, where p = softmax(s). The slope is p − t."""

    name = "cross-entropy"
    greatest_bend = 0.5

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        totals, own_scores, slopes = self._parts(scores, batch)
        return np.log(totals) - own_scores, slopes

    def total(self, scores: Floats, batch: Batch) -> tuple[float, Floats]:
        totals, own_scores, slopes = self._parts(scores, batch)
        # ln a + ln b = ln ab, and products are cheap. Totals lie between 1 and K, so 128 cannot overflow.
        products = np.multiply.reduceat(totals, np.arange(0, len(totals), 128))
        return sum(map(math.log, products.tolist())) - float(np.add.reduce(own_scores)), slopes

    def _parts(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats, Floats]:
        shifted = scores - np.maximum.reduce(scores)
        own_scores = shifted.take(batch.own)
        probabilities = np.exp(shifted, out=shifted)
        totals = np.add.reduce(probabilities)
        probabilities *= ONE / totals
        probabilities -= batch.targets
        return totals, own_scores, probabilities

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        p = softmax(scores)
        bends = -p[:, None] * p
        for k, row in enumerate(p):
            bends[k, k] += row
        return bends


class SigmoidSquaredError(Loss):
    """½ (σ(s) − t)², summed over the scores."""

    name = "squared error"
    greatest_bend = 0.08

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        p = sigmoid(scores)
        errors = p - targets_for(scores, batch)
        return 0.5 * _per_point(errors**2), errors * p * (1 - p)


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
        return 0.5 * _per_point(errors**2), errors

    def bends(self, scores: Floats, batch: Batch) -> Floats:
        return _diagonal(np.ones_like(scores))


class Hinge(Loss):
    """max(0, 1 − y s), where y = ±1, summed over the scores."""

    name = "hinge"
    greatest_bend = 1.0
    smooth = False

    def __call__(self, scores: Floats, batch: Batch) -> tuple[Floats, Floats]:
        signs = batch.wrong_signs[-len(scores) :]
        shortfalls = np.maximum(ONE + signs * scores, 0)
        return _per_point(shortfalls), signs * np.sign(shortfalls)
