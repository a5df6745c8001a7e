"""The plane that the canvas shows, and how it lies among the features."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from model.arrays import Floats
from model.data.dataset import UNLABELLED, Dataset
from model.projections import principal_directions, sample_of, separating_directions
from model.view import Bounds, View
from model.viewport import padded

DRAWING_BOUNDS: Bounds = (-3.0, 3.0, -3.0, 3.0)


@dataclass(frozen=True, eq=False)
class Plane:
    """A point of the plane is origin + coordinates @ axes."""

    # "line": one feature, with probability upwards. "whole": two features. "cut": through three or more.
    kind: Literal["line", "whole", "cut"]
    origin: Floats
    axes: Floats
    # D × 2: coordinates = (point − origin) @ projector.
    projector: Floats
    titles: tuple[str, str]
    equal_axes: bool
    # Where each row of the dataset is drawn, N × 2.
    positions: Floats

    @property
    def editable(self) -> bool:
        return self.kind != "cut"

    def points(self, coordinates: Floats) -> Floats:
        points = coordinates @ self.axes
        return points + self.origin if self.origin.any() else points

    def coordinates(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.projector

    @cached_property
    def fitted_bounds(self) -> Bounds:
        if len(self.positions) == 0:
            return (-3.0, 3.0, -0.1, 1.1) if self.kind == "line" else DRAWING_BOUNDS
        x, y = self.positions.T
        heights = (-0.1, 1.1) if self.kind == "line" else padded(float(y.min()), float(y.max()))
        return (*padded(float(x.min()), float(x.max())), *heights)


_planes: WeakKeyDictionary[Dataset, tuple[object, Plane]] = WeakKeyDictionary()


def plane_for(dataset: Dataset, view: View) -> Plane:
    """The same object for as long as the dataset and the view's choice of plane stay the same."""
    focus = view.focus_class if dataset.dimensions == 1 else None
    choice = (view.standardized_axes, view.plane, view.plane_features, view.plane_cut, focus)
    known = _planes.get(dataset)
    if known is None or known[0] != choice:
        known = _planes[dataset] = choice, _plane(dataset, view)
    return known[1]


def focus_label(dataset: Dataset, view: View) -> int:
    """The class that is scored, or shown alone: the second that has points, unless another is chosen."""
    present = np.flatnonzero(dataset.class_counts).tolist()
    if view.focus_class in present:
        return int(view.focus_class)
    return present[1] if len(present) > 1 else 1


def _plane(dataset: Dataset, view: View) -> Plane:
    if dataset.dimensions == 1:
        return _line(dataset, view)
    if dataset.dimensions == 2:
        return _two_features(dataset, view, (0, 1), np.zeros(2))
    if view.plane == "features":
        cut = dataset.scale.mean if view.plane_cut is None else np.array(view.plane_cut)
        return _two_features(dataset, view, view.plane_features, cut)
    return _projection(dataset, view)


def _line(dataset: Dataset, view: View) -> Plane:
    heights = np.where(dataset.labels == UNLABELLED, 0.5, dataset.labels == focus_label(dataset, view))
    axes = np.array([[1.0], [0.0]])
    positions = np.column_stack([dataset.points[:, 0], heights])
    return Plane(
        "line", np.zeros(1), axes, axes.T, (dataset.feature_names[0], "probability"), False, positions
    )


def _two_features(dataset: Dataset, view: View, features: tuple[int, int], cut: Floats) -> Plane:
    shown = list(features)
    names = [dataset.feature_names[n] for n in shown]
    positions = dataset.points if dataset.dimensions == 2 else dataset.points[:, shown]
    origin, units = cut.copy(), np.ones(2)
    origin[shown] = 0
    if view.standardized_axes:
        origin[shown], units = dataset.scale.mean[shown], dataset.scale.deviation[shown]
        names = [f"{name}, standardized" for name in names]
        positions = (positions - origin[shown]) / units
    picks = np.zeros((2, dataset.dimensions))
    picks[[0, 1], shown] = 1
    kind: Literal["whole", "cut"] = "whole" if dataset.dimensions == 2 else "cut"
    equal_axes = view.standardized_axes or dataset.source.equal_axes
    return Plane(
        kind, origin, picks * units[:, None], picks.T / units, (names[0], names[1]), equal_axes, positions
    )


def _projection(dataset: Dataset, view: View) -> Plane:
    points, labels = sample_of(dataset)
    scaled = dataset.scale.apply(points)
    centre = scaled.mean(axis=0) if len(scaled) else np.zeros(dataset.dimensions)
    scaled -= centre
    classes = len(np.unique(labels))
    if view.plane == "separating" and classes > 1:
        directions = separating_directions(scaled, labels)
        titles = (
            "best separating direction",
            "second best direction" if classes > 2 else "greatest other spread",
        )
    else:
        directions = principal_directions(scaled)
        titles = ("first principal component", "second principal component")
    # Of all the planes with these coordinates, the one that passes closest to the points.
    axes = np.linalg.lstsq(scaled @ directions, scaled, rcond=1e-10)[0]
    origin, projector = dataset.scale.undo(centre), directions / dataset.scale.deviation[:, None]
    positions = dataset.points @ projector - origin @ projector
    return Plane("cut", origin, axes * dataset.scale.deviation, projector, titles, False, positions)
