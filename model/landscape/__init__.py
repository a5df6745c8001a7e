"""The loss as a function of the weights: a plane to look at, the runs' paths, and the loss all over it."""

from model.classifiers.optimized import OptimizedLearner
from model.training import Run


def has_landscape(run: Run) -> bool:
    return isinstance(run.learner, OptimizedLearner)
