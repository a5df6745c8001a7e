"""From points in the data's units to a classifier's inputs: standardize, then the feature map."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from model import limits
from model.arrays import Floats
from model.data.dataset import Dataset
from model.data.scale import Scale
from model.errors import InputError
from model.feature_maps import FEATURE_MAPS, Groundwork
from model.parameters import Switch, Values

STANDARDIZE = Switch(
    name="standardize",
    label="Standardize",
    help="Give each feature mean 0 and standard deviation 1 before training.",
    default=True,
    reshapes=True,
)
CENTRE = Switch(
    name="centre",
    label="Centre",
    help="Subtract each feature's mean but keep its unit, so that it does not matter where the points lie.",
    default=False,
    reshapes=True,
    when=lambda values: not values["standardize"],
)


class Encoder:
    def __init__(self, dataset: Dataset, values: Values, measured: Mapping[str, Floats]) -> None:
        self.measured = dict(measured)
        points = dataset.training_points
        self.scale = dataset.scale if values["standardize"] else Scale.identity(dataset.dimensions)
        if values.get("centre"):
            centre = self._measure("centre", (dataset.dimensions,), lambda: points.mean(axis=0))
            self.scale = Scale(centre, self.scale.deviation)
        self.is_linear = values["feature-map"] == "none"
        scaled = self.scaled(points[:0] if self.is_linear else points)
        check_size = partial(limits.check_shape, len(dataset), subject="With this feature map the data")
        ground = Groundwork(scaled, dataset.feature_names, self.scale, values, self._measure, check_size)
        self.expansion = FEATURE_MAPS[values["feature-map"]].build(ground)

    @property
    def names(self) -> tuple[str, ...]:
        return self.expansion.names

    def scaled(self, points: Floats, out: Floats | None = None) -> Floats:
        """N × D in the data's units to D × N."""
        scaled = np.subtract(points.T, self.scale.mean[:, None], out=out, order="C")
        scaled /= self.scale.deviation[:, None]
        return scaled

    def inputs(self, points: Floats) -> Floats:
        """One column a point: its features, then a 1 for the bias to multiply."""
        inputs = np.empty((len(self.names) + 1, len(points)))
        inputs[-1] = 1
        if self.is_linear:
            self.scaled(points, out=inputs[:-1])
        else:
            self.expansion.apply_in_blocks(self.scaled(points), out=inputs[:-1])
        return inputs

    def _measure(self, name: str, shape: tuple[int, ...], take: Callable[[], Floats]) -> Floats:
        if name not in self.measured:
            self.measured[name] = take()
        elif np.shape(self.measured[name]) != shape or not np.isfinite(self.measured[name]).all():
            raise InputError("The starting weights were made for other features than these.")
        return self.measured[name]
