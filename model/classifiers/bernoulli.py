"""Naive Bayes for features that are on or off."""

import numpy as np

from model.arrays import Floats
from model.caching import cached_property
from model.classifiers.generative import PRIORS, GenerativeLearner
from model.classifiers.learner import Classifier
from model.interruption import checkpoint
from model.parameters import Number

# Stands for a probability of 0, so that a point that no class allows goes to those it contradicts least.
IMPOSSIBLE = 1e-100

SMOOTHING = Number(
    name="smoothing",
    label="Smoothing",
    help="Added to every count, so that a value never seen in a class is not impossible.",
    default=1.0,
    low=0,
    high=1e6,
    usual=(0, 5),
)


def cut(values: Floats) -> float:
    """Midway between the values on either side of the mean: 0.5 for 0s and 1s, in whatever units."""
    offsets = values - values.min()
    if not offsets.any():
        return np.inf
    # A value at the mean is off, whichever way the mean was rounded.
    on = offsets > offsets.mean() * (1 + 1e-9)
    return float(values[~on].max() + values[on].min()) / 2


class BernoulliLearner(GenerativeLearner):
    """The weights are P(feature is on | class), one row a class."""

    smooth = False

    @property
    def width(self) -> int:
        return max(self.classes, self.features)

    @cached_property
    def cuts(self) -> Floats:
        """A feature is on above its cut."""
        return np.array([cut(values) for values in self.problem.training.features])

    def estimate(self) -> Floats:
        batch, smoothing = self.problem.training, self.values["smoothing"]
        on = np.empty((self.classes, self.features))
        for feature, values in enumerate(batch.features):
            checkpoint(feature / self.features)
            on[:, feature] = np.bincount(batch.labels[values > self.cuts[feature]], minlength=self.classes)
        return ((on + smoothing) / (self.counts[:, None] + 2 * smoothing)).ravel()

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        chances = weights.reshape(self.classes, -1)
        if_on, if_off = np.log(np.maximum([chances, 1 - chances], IMPOSSIBLE))
        on = (inputs[:-1] > self.cuts[:, None]).astype(np.float64)
        return np.log(self.priors)[:, None] + if_on @ on + if_off @ (1 - on)

    def accepts(self, weights: Floats) -> bool:
        is_sized = np.shape(weights) == (self.classes * self.features,)
        return is_sized and bool(((weights >= 0) & (weights <= 1)).all())


BERNOULLI_NB = Classifier(
    name="bernoulli-nb",
    label="Bernoulli naive Bayes",
    help="Reads each feature as on or off, and multiplies how often each class has it so.",
    family="Generative",
    parameters=(SMOOTHING, PRIORS),
    build=BernoulliLearner,
)
