"""Facts about a run's data, taken once and from a sample, so that they cost little at any size."""

import numpy as np

from model.arrays import Floats, Ints
from model.batch import Batch
from model.caching import cached_property
from model.data.scale import Scale
from model.problem import Problem

SAMPLE_POINTS = 300
SAMPLE_CELLS = 50_000


class Survey:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.dataset = problem, problem.dataset
        self.count = int(self.dataset.class_counts.sum())

    @cached_property
    def rows(self) -> Ints:
        training = self.dataset.training
        size = min(
            SAMPLE_POINTS, SAMPLE_CELLS // max(len(self.problem.encoder.names), self.dataset.dimensions)
        )
        if self.count <= size:
            return np.flatnonzero(training)
        # At random, for sorted or alternating rows would fool a stride.
        drawn = np.random.default_rng(0).choice(len(training), size * len(training) // self.count, False)
        return drawn[training[drawn]]

    @cached_property
    def points(self) -> Floats:
        return self.dataset.points[self.rows]

    @cached_property
    def sample(self) -> Batch:
        return self.problem.batch(self.rows)

    @cached_property
    def spreads(self) -> Floats:
        """Each feature's standard deviation as the classifier sees it; 0 for a constant one."""
        return (self.points - self.points[0]).std(axis=0) / self.problem.encoder.scale.deviation

    @cached_property
    def sizes(self) -> Floats:
        """Each feature's root mean square as the classifier sees it."""
        return np.sqrt((self.problem.encoder.scaled(self.points) ** 2).mean(axis=1))

    @cached_property
    def constant_features(self) -> list[int]:
        dataset = self.dataset
        suspects = self.spreads == 0
        if dataset.points.size > 10 * SAMPLE_CELLS:
            # Measuring gave each constant feature a deviation of 1; this spares a pass over the rare ones.
            suspects &= dataset.scale.deviation == 1
        return [
            feature
            for feature in np.flatnonzero(suspects).tolist()
            if not ((dataset.points[:, feature] != self.points[0, feature]) & dataset.training).any()
        ]

    @cached_property
    def guessing_loss(self) -> float:
        """The cross-entropy of answering with the class shares, wherever the point is."""
        shares = self.dataset.class_counts[self.problem.classes] / self.count
        return float(-shares @ np.log(shares))

    @cached_property
    def neighbour_accuracy(self) -> float:
        """How often a point's nearest neighbour is of its class: about what a curved boundary can reach."""
        points = Scale.measure(self.points).apply(self.points)
        distances = (points**2).sum(axis=1) - 2 * points @ points.T
        np.fill_diagonal(distances, np.inf)
        labels = self.dataset.labels[self.rows]
        return float((labels[distances.argmin(axis=1)] == labels).mean())
