"""Classifiers that fit a Gaussian to each class, and differ in what they let its covariance be."""

from abc import abstractmethod

import numpy as np

from model import limits
from model.arrays import Floats
from model.caching import cached_property
from model.classifiers.covariance import centred, kept_thin, widened
from model.classifiers.generative import PRIORS, GenerativeLearner
from model.classifiers.learner import Classifier
from model.data.scale import Scale
from model.errors import InputError, Remedy
from model.geometry import Gaussian
from model.interruption import checkpoint
from model.problem import Problem


class GaussianLearner(GenerativeLearner):
    """The weights are the means and then the covariances, both measured in `units`."""

    quadratic = True

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._singular: list[bool] | None = None
        self._factored: tuple[Floats, Floats] | None = None

    @property
    def width(self) -> int:
        return max(self.classes, self.features)

    @cached_property
    def units(self) -> Scale:
        """In these each feature has a variance near 1, whether or not the inputs are standardized."""
        problem = self.problem
        scale = Scale.measure(problem.training.features.T)
        if problem.dataset.source.equal_axes and problem.encoder.is_linear and not self.values["standardize"]:
            # A canvas has one unit, so a class of one point is a circle on it.
            spread = np.sqrt(problem.training.features.var(axis=1).mean()) or 1.0
            return Scale(scale.mean, np.full(self.features, spread))
        return scale

    @property
    def widening(self) -> float:
        """The share of the data's variance for a flat direction.

        Wide enough to be seen, and narrow enough for the rarest class to win at its own points.
        """
        return min(0.1, 0.25 * float(self.shares.min()) ** (1 / self.features)) ** 2

    @property
    @abstractmethod
    def covariance_shape(self) -> tuple[int, ...]: ...

    def estimate(self) -> Floats:
        batch = self.problem.training
        means, covariances = np.empty((self.classes, self.features)), np.zeros(self.covariance_shape)
        for label in range(self.classes):
            checkpoint(label / self.classes)
            points = batch.features.compress(batch.labels == label, axis=1)
            means[label], offsets = centred(self._in_units(points))
            self._count_in(covariances, label, offsets)
        invertible, self._singular = self._invertible(means, covariances)
        return np.concatenate([means.ravel(), invertible.ravel()])

    def _count_in(self, covariances: Floats, label: int, offsets: Floats) -> None:
        covariances[label] = offsets @ offsets.T / self.counts[label]

    def _invertible(self, means: Floats, covariances: Floats) -> tuple[Floats, list[bool]]:
        within = covariances[0] if len(covariances) == 1 else np.tensordot(self.shares, covariances, 1)
        offsets = means - self.shares @ means
        return widened(covariances, within + (offsets.T * self.shares) @ offsets, self.widening)

    def _factor(self, means: Floats, covariances: Floats) -> Floats:
        """For each covariance, the triangular A with AᵀA = Σ⁻¹."""
        return np.tril(np.linalg.inv(np.linalg.cholesky(covariances)))

    def _factors(self, weights: Floats) -> Floats:
        """What `scores` needs of the weights, worked out once for all the blocks of a picture."""
        factored = self._factored
        if factored is None or factored[0] is not weights:
            self._factored = factored = weights, self._factor(*self._moments(weights))
        return factored[1]

    def _moments(self, weights: Floats) -> tuple[Floats, Floats]:
        means, covariances = np.split(weights, [self.classes * self.features])
        return means.reshape(self.classes, -1), covariances.reshape(self.covariance_shape)

    def _in_units(self, features: Floats) -> Floats:
        return (features - self.units.mean[:, None]) / self.units.deviation[:, None]

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        """s = ln P(class) − ½ ln |Σ| − ½ (x − μ)ᵀ Σ⁻¹ (x − μ), where Σ⁻¹ = AᵀA."""
        x, means = self._in_units(inputs[:-1]), self._moments(weights)[0]
        scores = np.empty((self.classes, x.shape[1]))
        for label, factor in enumerate(self._factors(weights)):
            offsets = x - means[label][:, None]
            # A diagonal A is kept as its diagonal.
            diagonal = factor if factor.ndim == 1 else np.diag(factor)
            z = factor[:, None] * offsets if factor.ndim == 1 else factor @ offsets
            scores[label] = np.log(diagonal).sum() - 0.5 * np.einsum("fn,fn->n", z, z)
        return scores + np.log(self.priors)[:, None]

    def accepts(self, weights: Floats) -> bool:
        if np.shape(weights) != (self.classes * self.features + np.prod(self.covariance_shape),):
            return False
        try:
            with np.errstate(all="ignore"):
                return bool(np.isfinite(self._factors(weights)).all())
        except np.linalg.LinAlgError:
            return False

    def gaussians(self, weights: Floats) -> list[Gaussian]:
        means, covariances = self._moments(weights)
        squares = np.outer(self.units.deviation, self.units.deviation)
        matrices = [(np.diag(kept) if kept.ndim == 1 else kept) * squares for kept in covariances]
        return [
            Gaussian(float(self.priors[label]), self.units.undo(mean), matrices[label % len(matrices)])
            for label, mean in enumerate(means)
        ]

    def singular_classes(self) -> tuple[int, ...]:
        if self._singular is None:
            self.estimate()
        assert self._singular is not None
        return tuple(np.flatnonzero(np.broadcast_to(self._singular, self.classes)).tolist())


class QuadraticLearner(GaussianLearner):
    """Each class has its own Σ, so the squares of x stay in the scores."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        numbers, limit = self.classes * self.features**2, limits.CELLS // 10
        if numbers > limit:
            raise InputError(
                f"A covariance for each class takes {numbers:,} numbers here; the limit is {limit:,}.",
                Remedy("Use naive Bayes", {"classifier": "naive-bayes"}),
            )

    @property
    def covariance_shape(self) -> tuple[int, ...]:
        return self.classes, self.features, self.features


class SharedCovarianceLearner(GaussianLearner):
    """With one Σ the squares of x cancel, and leave s = μᵀ Σ⁻¹ x − ½ μᵀ Σ⁻¹ μ + ln P(class)."""

    @property
    def covariance_shape(self) -> tuple[int, ...]:
        return 1, self.features, self.features

    def _count_in(self, covariances: Floats, label: int, offsets: Floats) -> None:
        covariances += offsets @ offsets.T / self.counts.sum()

    def _factor(self, means: Floats, covariances: Floats) -> Floats:
        factor = super()._factor(means, covariances)[0]
        slopes = means @ factor.T @ factor
        rows = np.column_stack([slopes, np.log(self.priors) - 0.5 * (slopes * means).sum(axis=1)])
        return self.units.weights_to_data(rows[1:] - rows[:1] if self.classes == 2 else rows)

    def linear_rows(self, weights: Floats) -> Floats:
        return self._factors(weights)

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        return self.linear_rows(weights) @ inputs


class IndependentLearner(GaussianLearner):
    """Features that are independent within a class have a diagonal Σ, so only the variances are kept."""

    @property
    def covariance_shape(self) -> tuple[int, ...]:
        return self.classes, self.features

    def _count_in(self, covariances: Floats, label: int, offsets: Floats) -> None:
        covariances[label] = (offsets**2).mean(axis=1)

    def _invertible(self, means: Floats, covariances: Floats) -> tuple[Floats, list[bool]]:
        flat = covariances == 0
        constant = flat.all(axis=0) & (means == means[0]).all(axis=0)
        widths = np.array([[kept_thin(self.widening, own)] for own in covariances.sum(axis=1)])
        # A constant feature is widened alike in every class, which favours none.
        widths = np.where(constant, self.widening, widths)
        return np.where(flat, widths, covariances), (flat & ~constant).any(axis=1).tolist()

    def _factor(self, means: Floats, covariances: Floats) -> Floats:
        return 1 / np.sqrt(covariances)


LDA = Classifier(
    name="lda",
    label="Linear discriminant (LDA)",
    help="A Gaussian for each class, all of one shape, which makes the boundary straight.",
    family="Generative",
    parameters=(PRIORS,),
    build=SharedCovarianceLearner,
)
QDA = Classifier(
    name="qda",
    label="Quadratic discriminant (QDA)",
    help="A Gaussian of its own shape for each class, which lets the boundary curve.",
    family="Generative",
    parameters=(PRIORS,),
    build=QuadraticLearner,
)
NAIVE_BAYES = Classifier(
    name="naive-bayes",
    label="Gaussian naive Bayes",
    help="A Gaussian for each class that takes the features to be independent, so it cannot tilt.",
    family="Generative",
    parameters=(PRIORS,),
    build=IndependentLearner,
)
