"""A model at one iteration, asked about points in the data's units."""

import math
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.batch import block_slices, map_blocks
from model.caching import cached_property
from model.classifiers.learner import Learner
from model.outputs import Output, Softmax, winners
from model.problem import Problem, Start


@dataclass(frozen=True, eq=False)
class Predictor:
    """Rows of scores and probabilities follow `classes`; `predict` answers with the dataset's labels."""

    learner: Learner
    weights: Floats
    # With two classes and probabilities: the second class is chosen above this one.
    threshold: float = 0.5

    @property
    def problem(self) -> Problem:
        return self.learner.problem

    @property
    def output(self) -> Output:
        return self.learner.output

    @property
    def classes(self) -> Ints:
        return self.problem.classes

    @property
    def has_threshold(self) -> bool:
        return len(self.classes) == 2 and self.output.has_probabilities

    @property
    def is_shifted(self) -> bool:
        return self.has_threshold and self.threshold != 0.5

    def scores(self, points: Floats, rough: bool = False) -> Floats:
        """`rough` allows float32, which is enough for a moving picture."""
        encoder = self.problem.encoder
        precision = np.float32 if rough and self.learner.takes_float32 else np.float64

        def of_block(rows: slice) -> Floats:
            return self.learner.scores(
                self.weights, encoder.inputs(points[rows]).astype(precision, copy=False)
            )

        width = max(self.learner.width, len(encoder.names) // 4)
        with np.errstate(all="ignore"):
            return np.concatenate(map_blocks(of_block, block_slices(len(points), width)), axis=1)

    def class_scores(self, scores: Floats) -> Floats:
        """One row a class; the highest wins, with the threshold taken into account."""
        class_scores = self.output.class_scores(scores)
        if not self.is_shifted:
            return class_scores
        odds = self.threshold / (1 - self.threshold)
        if isinstance(self.output, Softmax):
            return class_scores - np.array([[0], [math.log(odds)]])
        return self.output.probabilities(scores) * np.array([[odds], [1]])

    def probabilities(self, points: Floats) -> Floats | None:
        with np.errstate(all="ignore"):
            return self.output.probabilities(self.scores(points)) if self.output.has_probabilities else None

    def predict(self, points: Floats) -> Ints:
        return self.classes.astype(np.int8)[winners(self.class_scores(self.scores(points)))]

    @cached_property
    def predictions(self) -> Ints:
        """For every row of the dataset."""
        return self.predict(self.problem.dataset.points)

    @cached_property
    def mistakes(self) -> Mask:
        labels = self.problem.dataset.labels
        return (self.predictions != labels) & (labels >= 0)

    @cached_property
    def data_weights(self) -> Floats | None:
        """For a model that is linear in the features: rows of weights in the data's units, bias last."""
        rows = self.learner.linear_rows(self.weights)
        if rows is None or not self.problem.encoder.is_linear:
            return None
        with np.errstate(all="ignore"):
            rows = self.problem.encoder.scale.weights_to_data(rows)
        return rows if np.isfinite(rows).all() else None

    def as_start(self, iteration: int, weights: Floats | None = None) -> Start:
        """To go on from these weights, or from others in the same space."""
        flat = np.ravel(self.weights if weights is None else weights).astype(np.float64)
        return Start(flat, iteration, self.problem.encoder.measured)
