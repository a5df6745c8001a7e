"""The shapes that a classifier is made of, in the space of its inputs: standardized, and after the map."""

from dataclasses import dataclass

from model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Gaussian:
    """One class's fitted density."""

    prior: float
    mean: Floats
    # F × F, and never singular.
    covariance: Floats


@dataclass(frozen=True, eq=False)
class Cell:
    """A tree's leaf: the box where low < x ≤ high in every feature. An open side is infinite."""

    low: Floats
    high: Floats
    # Of the training points in the box, one a class.
    shares: Floats
