"""The truth about generated points: the Bayes-optimal classifier, which no model can beat."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from model.arrays import Floats
from model.caching import cached_property
from model.classifiers.learner import Learner, Progress, Status
from model.data.dataset import UNLABELLED, Dataset
from model.data.generators import GENERATORS, Population, generate, recipe_of
from model.errors import InputError
from model.outputs import Softmax
from model.parameters import Values
from model.predictor import Predictor
from model.problem import Problem
from model.settings import Settings

FRESH_POINTS = 100_000
NO_WEIGHTS = np.empty(0)


class BayesLearner(Learner):
    """Its scores are ln p(x, class), so their softmax is the true p(class | x). There is nothing to learn."""

    output = Softmax()
    direct = True
    # The terms of a curve's density, for one point.
    width = 64

    def __init__(self, problem: Problem, population: Population) -> None:
        super().__init__(problem)
        self.population = population

    def train(self, record: Callable[[Progress], None]) -> Status:
        loss, right = self.assess(NO_WEIGHTS, self.problem.training)
        record(Progress(NO_WEIGHTS, loss, right / len(self.problem.training)))
        return Status.CONVERGED

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        return self.population.log_joint(inputs[:-1])

    def accepts(self, weights: Floats) -> bool:
        return len(weights) == 0


class Gap(NamedTuple):
    """Shares of new points that are wrong."""

    model_error: float
    bayes_error: float

    @property
    def excess(self) -> float:
        """Between the two as they are written, to 0.01%, so that all three add up."""
        return round(self.model_error, 4) - round(self.bayes_error, 4)


class Truth:
    def __init__(self, recipe: Values, population: Population) -> None:
        self.population, self.seed = population, recipe["seed"]
        self.generated = generate(recipe)
        problem = Problem(self.generated, Settings({"standardize": False}).values)
        self.predictor = Predictor(BayesLearner(problem, population), NO_WEIGHTS)

    @cached_property
    def error(self) -> float:
        return float(1 - self._fresh[1].max(axis=0).mean())

    def gap(self, predictor: Predictor) -> Gap:
        """Each new point counts by its true chance of being another class than the one predicted.

        That is steadier than counting mistakes, and luck can never put a model ahead of the truth.
        """
        points, posteriors = self._fresh
        chances = posteriors[predictor.predict(points), np.arange(len(points))]
        return Gap(float(1 - chances.mean()), self.error)

    @cached_property
    def _fresh(self) -> tuple[Floats, Floats]:
        """Points that no model has seen, and their true class probabilities."""
        points, _ = self.population.draw(FRESH_POINTS, np.random.default_rng([self.seed, 1]))
        return points, self.predictor.output.probabilities(self.predictor.scores(points))

    def describes(self, dataset: Dataset) -> bool:
        """Probes, a held-out share and new names for the classes leave the truth as it was."""
        labelled = dataset.labels != UNLABELLED
        points = dataset.points if labelled.all() else dataset.points.compress(labelled, axis=0)
        original = self.generated.points
        if points.shape != original.shape or (dataset.labels[labelled] != self.generated.labels).any():
            return False
        # Points that were saved on another computer may differ in their last digit.
        return np.array_equal(points, original) or bool(np.abs(points - original).max() < 1e-12)


def truth_of(dataset: Dataset) -> Truth:
    """Raises InputError, with the reason, where the truth is not known."""
    if dataset.source.recipe is None:
        raise InputError("The best possible boundary is known only for generated points.")
    recipe = recipe_of(dataset.source.recipe)
    if np.count_nonzero(dataset.labels != UNLABELLED) == recipe["size"]:
        truth = _truth(tuple(recipe.items()))
        if truth.describes(dataset):
            return truth
    raise InputError("The points have been edited, so the best possible boundary is no longer known.")


@lru_cache(maxsize=1)
def _truth(items: tuple[tuple[str, Any], ...]) -> Truth:
    recipe = dict(items)
    population = GENERATORS[recipe["generator"]].population(recipe)
    if not all(distribution.has_density for distribution in population.classes):
        raise InputError("With so little noise there is no one best boundary to draw. Add some noise.")
    return Truth(recipe, population)
