"""What goes on inside a model: a network's units, a tree's questions, and the space that it works in."""

from model.classifiers.learner import Learner
from model.classifiers.network import NetworkLearner
from model.classifiers.tree import TreeLearner


def has_units(learner: Learner) -> bool:
    return isinstance(learner, NetworkLearner)


def has_branches(learner: Learner) -> bool:
    return isinstance(learner, TreeLearner)


def has_space(learner: Learner) -> bool:
    """Whether the classes are told apart in some other space than the data's own."""
    return has_units(learner) or not learner.problem.encoder.is_linear
