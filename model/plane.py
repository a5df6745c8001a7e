"""The plane that the canvas shows, and how it lies among the features."""

from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from model.arrays import Floats
from model.batch import block_slices
from model.caching import cached_property
from model.data.dataset import UNLABELLED, Dataset
from model.data.scale import Scale
from model.projections import closest_plane, principal_directions, sample_of, separating_directions
from model.view import Bounds, View
from model.viewport import padded

DRAWING_BOUNDS: Bounds = (-3.0, 3.0, -3.0, 3.0)
LINE_HEIGHTS = (-0.14, 1.14)
SEPARATING_TITLE = "best separating direction"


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
            return (-3.0, 3.0, *LINE_HEIGHTS) if self.kind == "line" else DRAWING_BOUNDS
        x, y = self.positions.T
        heights = LINE_HEIGHTS if self.kind == "line" else padded(float(y.min()), float(y.max()))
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
    focus, names = focus_label(dataset, view), dataset.class_names
    heights = np.where(dataset.labels == UNLABELLED, 0.5, dataset.labels == focus)
    axes = np.array([[1.0], [0.0]])
    positions = np.column_stack([dataset.points[:, 0], heights])
    # The title speaks of the points. The curves may be probabilities or scores, and carry their own labels.
    rest = names[1 - focus][:20] if len(names) == 2 else "other"
    title = f"0 = {rest}, 1 = {names[focus][:20]}" if focus < len(names) else "class"
    if title == "0 = 0, 1 = 1":
        title = dataset.label_name
    return Plane("line", np.zeros(1), axes, axes.T, (dataset.feature_names[0], title), False, positions)


def _two_features(dataset: Dataset, view: View, features: tuple[int, int], cut: Floats) -> Plane:
    shown = list(features)
    names = [dataset.feature_names[n] for n in shown]
    positions = dataset.points if dataset.dimensions == 2 else dataset.points[:, shown]
    origin = cut.copy()
    units: Floats = np.ones(2)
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
    separating = view.plane == "separating" and np.count_nonzero(dataset.class_counts) > 1
    # The principal plane takes no notice of labels, so it holds still while rows are painted.
    points, labels = sample_of(dataset, dataset.training if separating else ~dataset.held_out)
    scale = Scale.measure(points)
    scaled, weights = scale.apply(points), np.ones(len(points))
    if separating:
        directions = separating_directions(scaled, labels)
        second = "second best direction" if len(np.unique(labels)) > 2 else "greatest other spread"
        titles = (SEPARATING_TITLE, second)
        # Each class counts the same, so that the plane passes through the small ones' regions too.
        weights /= np.bincount(labels)[labels]
    else:
        directions = principal_directions(scaled)
        titles = ("first principal component", "second principal component")
    origin, axes = closest_plane(scaled, directions, weights)
    projector = directions / scale.deviation[:, None]
    blocks = block_slices(len(dataset), dataset.dimensions)
    positions = np.concatenate([(dataset.points[rows] - scale.mean) @ projector for rows in blocks])
    # A spread of mere rounding errors would be magnified to fill the picture.
    positions[np.abs(positions) < 1e-12] = 0
    return Plane("cut", scale.undo(origin), axes * scale.deviation, projector, titles, False, positions)
