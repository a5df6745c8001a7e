"""Standardizing."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model.arrays import Floats
from model.interruption import checkpoint


@dataclass(frozen=True, eq=False)
class Scale:
    """z = (x − mean) / deviation, for each feature."""

    mean: Floats
    deviation: Floats

    @classmethod
    def identity(cls, features: int) -> Self:
        return cls(np.zeros(features), np.ones(features))

    @classmethod
    def measure(cls, points: Floats) -> Self:
        """The mean and population standard deviation. A constant feature becomes exactly 0."""
        scale = cls.identity(points.shape[1])
        if len(points) == 0:
            return scale
        column = np.empty(len(points))
        for feature, values in enumerate(points.T):
            checkpoint()
            column[:] = values
            low = column.min()
            span = column.max() - low
            scale.mean[feature] = low
            if span > 0:
                # Measured between 0 and 1, huge offsets and tiny scales lose no digits.
                column -= low
                column /= span
                column -= (centre := column.mean())
                scale.mean[feature] += span * centre
                scale.deviation[feature] = span * np.sqrt(np.square(column, out=column).mean()) or span
        return scale

    def apply(self, points: Floats) -> Floats:
        return (points - self.mean) / self.deviation

    def undo(self, scaled: Floats) -> Floats:
        return scaled * self.deviation + self.mean

    def weights_to_data(self, rows: Floats) -> Floats:
        """Rows of weights on z, bias last, as the weights on x that give the same scores."""
        slopes = rows[:, :-1] / self.deviation
        return np.column_stack([slopes, rows[:, -1] - slopes @ self.mean])

    def weights_from_data(self, rows: Floats) -> Floats:
        slopes = rows[:, :-1]
        return np.column_stack([slopes * self.deviation, rows[:, -1] + slopes @ self.mean])
