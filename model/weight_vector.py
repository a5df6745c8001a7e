"""A straight model's weights as an arrow on the plane, and back again when the arrow is dragged."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.plane import Plane
from model.predictor import Predictor


@dataclass(frozen=True, eq=False)
class WeightVector:
    """score = w · coordinates + b, for the class in focus; the boundary is where that is 0."""

    predictor: Predictor
    plane: Plane
    # +1 when the second class is the one that is scored, −1 for the first.
    sign: int

    @property
    def _rows(self) -> Floats:
        rows = self.predictor.data_weights
        assert rows is not None
        return rows

    @property
    def _row(self) -> Floats:
        """In the data's units. Two softmax rows act only through their difference."""
        rows = self._rows
        row = rows[1] - rows[0] if len(rows) == 2 else rows[0] - [0, 0, self.predictor.output.cut]
        return self.sign * row

    @property
    def w(self) -> Floats:
        return self.plane.axes @ self._row[:-1]

    @property
    def b(self) -> float:
        return float(self._row[:-1] @ self.plane.origin + self._row[-1])

    def foot(self, near: Floats) -> Floats:
        """The point of the boundary that is nearest to this one; itself while there is no boundary."""
        w = self.w
        return near - w * (w @ near + self.b) / (w @ w) if w @ w > 0 else near

    def projection(self, coordinates: Floats, tail: Floats) -> tuple[Floats, float]:
        """Where a point falls on the line of the arrow, and how far along it that is from the tail."""
        unit = self.w / np.linalg.norm(self.w)
        along = float((coordinates - tail) @ unit)
        return tail + along * unit, along

    def weights_for(self, w: Floats, through: Floats) -> Floats:
        """The optimizer's weights for this arrow, with the boundary through that point."""
        slopes = self.plane.projector @ w
        row = self.sign * np.append(slopes, -w @ through - slopes @ self.plane.origin)
        middle = self._rows.mean(axis=0)
        cut = [0, 0, self.predictor.output.cut]
        rows = np.stack([middle - row / 2, middle + row / 2]) if len(self._rows) == 2 else (row + cut)[None]
        return self.predictor.problem.encoder.scale.weights_from_data(rows)


def has_weight_vector(predictor: Predictor, plane: Plane) -> bool:
    return plane.kind == "whole" and predictor.data_weights is not None


def class_vectors(predictor: Predictor, plane: Plane) -> Floats:
    """K × 2: the direction in which each class's score rises."""
    rows = predictor.data_weights
    assert rows is not None
    return rows[:, :-1] @ plane.axes.T
