"""Where one class's points fall: each distribution can be drawn from, and knows its density.

Points have one column each here, D × n.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.caching import cached_property

# A curve that needs more than this is so thin that its density is not worth the wait.
MOST_NODES = 600
# Below this, log densities are so large that rounding decides between them.
LEAST_NOISE = 1e-4


class Distribution(ABC):
    # Without noise, points lie on a spot or a line, where there is no density.
    noise: float

    @property
    def has_density(self) -> bool:
        return self.noise >= LEAST_NOISE

    @abstractmethod
    def draw(self, count: int, rng: np.random.Generator) -> Floats: ...

    @abstractmethod
    def log_density(self, x: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Gaussians(Distribution):
    """A mixture of Gaussians that share the covariance noise² × shape shapeᵀ."""

    centres: Sequence[Sequence[float]] | Floats
    noise: float
    # Round unless given.
    shape: Floats | None = None
    # Equal unless given.
    shares: Sequence[float] | Floats | None = None

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        centres = np.array(self.centres).T[:, spread_over(self._shares, count)]
        return centres + self._root @ rng.standard_normal(centres.shape)

    def log_density(self, x: Floats) -> Floats:
        whiten = np.linalg.inv(self._root)
        z, centres = whiten @ x, np.array(self.centres) @ whiten.T
        # −½‖z − c‖², multiplied out so that all the centres take one matrix product.
        exponents = centres @ z
        exponents += (np.log(self._shares) - 0.5 * (centres**2).sum(axis=1))[:, None]
        constant = np.linalg.slogdet(whiten)[1] - len(x) / 2 * math.log(math.tau)
        return _log_sum_exp(exponents) - 0.5 * (z**2).sum(axis=0) + constant

    @property
    def _root(self) -> Floats:
        return self.noise * (np.eye(len(self.centres[0])) if self.shape is None else self.shape)

    @property
    def _shares(self) -> Floats:
        count = len(self.centres)
        return np.full(count, 1 / count) if self.shares is None else np.asarray(self.shares)


@dataclass(frozen=True, eq=False)
class Curve(Distribution):
    """path(u) for a uniform u from 0 to 1, plus round Gaussian noise."""

    path: Callable[[Floats], Floats]
    noise: float

    @property
    def has_density(self) -> bool:
        return super().has_density and self._nodes <= MOST_NODES

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        # One point in each stretch of the curve, so that a small sample has no gaps.
        along = (np.arange(count) + rng.random(count)) / count
        return self.path(along) + rng.normal(0, self.noise, (2, count))

    def log_density(self, x: Floats) -> Floats:
        return self._quadrature.log_density(x)

    @cached_property
    def _nodes(self) -> int:
        length = np.hypot(*np.diff(self.path(np.linspace(0, 1, 200)))).sum()
        return 8 + math.ceil(min(1.5 * length / self.noise, MOST_NODES))

    @cached_property
    def _quadrature(self) -> Gaussians:
        """The integral along the curve, by the Gauss–Legendre rule."""
        nodes, weights = np.polynomial.legendre.leggauss(self._nodes)
        return Gaussians(self.path((nodes + 1) / 2).T, self.noise, shares=weights / 2)


@dataclass(frozen=True, eq=False)
class Ring(Distribution):
    """A uniform angle, and a radius with Gaussian noise."""

    radius: float
    noise: float

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        turns = (np.arange(count) + rng.random(count)) / count
        return rng.normal(self.radius, self.noise, count) * direction(math.tau * turns)

    def log_density(self, x: Floats) -> Floats:
        r = np.maximum(np.hypot(*x), 1e-12)
        # A negative radius lands on the far side of the centre.
        either_side = Gaussians([[self.radius], [-self.radius]], self.noise)
        return either_side.log_density(r[None]) - np.log(math.pi * r)


@dataclass(frozen=True, eq=False)
class Squares(Distribution):
    """Uniform over some squares, plus round Gaussian noise."""

    centres: Floats
    side: float
    noise: float

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        centres = self.centres.T[:, np.arange(count) % len(self.centres)]
        return centres + self.side * (rng.random((2, count)) - 0.5) + rng.normal(0, self.noise, (2, count))

    def log_density(self, x: Floats) -> Floats:
        from scipy.special import log_ndtr

        # Along each axis, the chance that the noise spans the way from somewhere in the square.
        distances = np.abs(x - self.centres[:, :, None])
        near, far = (log_ndtr((edge - distances) / self.noise) for edge in (self.side / 2, -self.side / 2))
        chances = near + np.log1p(-np.exp(far - near))
        return _log_sum_exp(chances.sum(axis=1)) - math.log(len(self.centres) * self.side**2)


def direction(angles: Floats | float) -> Floats:
    return np.array([np.cos(angles), np.sin(angles)])


def spread_over(shares: Floats, count: int) -> Ints:
    """`count` indices in order, each as often as its share says."""
    ends = np.rint(np.cumsum(shares) / shares.sum() * count).astype(int)
    return np.repeat(np.arange(len(shares)), np.diff(ends, prepend=0))


def _log_sum_exp(terms: Floats) -> Floats:
    largest = terms.max(axis=0)
    terms -= largest
    # Terms this small add nothing, and are slow to underflow.
    np.maximum(terms, -50, out=terms)
    return largest + np.log(np.exp(terms, out=terms).sum(axis=0))
