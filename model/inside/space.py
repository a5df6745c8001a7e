"""The space in which a model's last step works: a feature map's features, or the last hidden layer."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.caching import cached_property
from model.classifiers.network import NetworkLearner
from model.plane import Plane
from model.predictor import Predictor
from model.view import Bounds
from model.viewport import padded

MOST_POINTS = 3_000
MOST_NUMBERS = 600_000
GRID_LINES = 11
GRID_STEPS = 41


@dataclass(frozen=True, eq=False)
class Head(Predictor):
    """The model's last step alone. Its points are places in the space."""

    @cached_property
    def data_weights(self) -> Floats | None:
        if isinstance(self.learner, NetworkLearner):
            return self.learner.layers(self.weights)[-1]
        return self.learner.linear_rows(self.weights)

    def scores(self, points: Floats, rough: bool = False) -> Floats:
        inputs = np.vstack([points.T, np.ones(len(points))])
        rows = self.data_weights
        with np.errstate(all="ignore"):
            return self.learner.scores(self.weights, inputs) if rows is None else rows @ inputs


@dataclass(frozen=True, eq=False)
class Space:
    head: Head
    dimensions: int
    # Its positions are those of `rows` of the dataset.
    plane: Plane
    rows: Ints
    # Where the lines of a square grid on the canvas go, with a row of NaN at each break.
    grid: Floats
    bounds: Bounds
    # Every point is on the side of the plane's boundary that it is on in the whole space.
    is_faithful: bool

    @property
    def has_boundary(self) -> bool:
        return self.is_faithful or self.head.data_weights is not None


def lifted(predictor: Predictor, points: Floats) -> Floats:
    """From N × D in the data's units to N places in the space."""
    learner = predictor.learner
    with np.errstate(all="ignore"):
        inputs = predictor.problem.encoder.inputs(points)
        values = inputs[:-1]
        if isinstance(learner, NetworkLearner):
            values = learner.activations(predictor.weights, inputs)[-1]
    return np.clip(np.nan_to_num(values.T), -1e100, 1e100)


def space_of(predictor: Predictor, canvas: Plane) -> Space:
    learner, dataset = predictor.learner, predictor.problem.dataset
    head = Head(learner, predictor.weights, predictor.threshold)
    most = min(MOST_POINTS, MOST_NUMBERS // max(learner.width, len(predictor.problem.encoder.names)))
    rows = np.arange(len(dataset))
    if len(rows) > most:
        rows = np.sort(np.random.default_rng(0).choice(len(rows), most, replace=False))
    places = lifted(predictor, dataset.points[rows])
    dimensions, on_canvas = places.shape[1], canvas.coordinates(dataset.points[rows])
    axes: Floats
    origin: Floats
    if dimensions <= 2:
        origin, axes, is_faithful = np.zeros(dimensions), np.eye(2, dimensions), True
        is_hidden = isinstance(learner, NetworkLearner)
        names = ("hidden unit 1", "hidden unit 2") if is_hidden else predictor.problem.encoder.names
        titles = names[0], names[1] if dimensions == 2 else ""
    else:
        origin = places.mean(axis=0)
        axes, titles, is_faithful = _directions(head, places - origin, on_canvas - on_canvas.mean(axis=0))
    positions = (places - origin) @ axes.T
    lines = _grid_lines(canvas, on_canvas)
    grid = (lifted(predictor, canvas.points(lines.reshape(-1, 2))) - origin) @ axes.T
    # A few points leave room for the whole grid; its corners can be far from a crowd.
    seen = np.vstack([positions, grid]) if len(rows) < 30 else positions
    (left, bottom), (right, top) = seen.min(axis=0).tolist(), seen.max(axis=0).tolist()
    grid = np.pad(grid.reshape(lines.shape), ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    plane = Plane("whole" if dimensions <= 2 else "cut", origin, axes, axes.T, titles, False, positions)
    bounds = (*padded(left, right), *padded(bottom, top))
    return Space(head, dimensions, plane, rows, grid.reshape(-1, 2), bounds, is_faithful)


def _grid_lines(canvas: Plane, positions: Floats) -> Floats:
    """Lines × steps × 2, across the box that the points fill."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    if canvas.kind == "line":
        return np.linspace(low, high, GRID_LINES * GRID_STEPS)[None]
    across = np.stack(np.meshgrid(np.linspace(0, 1, GRID_STEPS), np.linspace(0, 1, GRID_LINES)), axis=-1)
    return low + np.concatenate([across, across[..., ::-1]]) * (high - low)


def _directions(head: Head, offsets: Floats, on_canvas: Floats) -> tuple[Floats, tuple[str, str], bool]:
    """Two orthonormal directions, their names, and whether the decision depends on nothing else.

    Only differences between scores decide, and K classes have K − 1 of those: up to three fit in a plane.
    """
    rows = head.data_weights
    axes: Floats
    deciding = np.empty((0, offsets.shape[1]))
    if rows is not None:
        slopes = np.nan_to_num(rows[:, :-1] if len(rows) == 1 else rows[:, :-1] - rows[:, :-1].mean(axis=0))
        _, strengths, deciding = np.linalg.svd(slopes / (np.abs(slopes).max() or 1), full_matrices=False)
        deciding = deciding[strengths > 1e-9 * strengths[0]]
    if len(deciding) >= 2:
        axes = _main_directions(offsets @ deciding.T, 2) @ deciding
        titles = ("first direction that decides", "second direction that decides")
    elif len(deciding) == 1:
        rest = offsets - (offsets @ deciding.T) @ deciding
        axes = np.linalg.qr(np.vstack([deciding, _main_directions(rest, 1)]).T)[0].T
        titles = ("direction that decides", "greatest other spread")
    else:
        axes, titles = (
            _main_directions(offsets, 2),
            ("first principal component", "second principal component"),
        )
    # A direction's sign is arbitrary. Tying it to the points keeps the picture from flipping in playback.
    agreement = (offsets @ axes.T).T @ (on_canvas @ [1, 0.6])
    if rows is not None and len(deciding) == 1:
        agreement[0] = axes[0] @ slopes[-1]
    elif len(deciding) >= 2:
        # Turned so that the last class lies to the right: the principal axes would spin where they tie.
        c, s = axes @ slopes[-1] / (np.abs(slopes).max())
        if length := np.hypot(c, s):
            axes = np.array([[c, s], [-s, c]]) / length @ axes
        agreement = np.array([1, axes[1] @ slopes[0]])
    return axes * np.where(agreement < 0, -1, 1)[:, None], titles, rows is not None and len(deciding) <= 2


def _main_directions(offsets: Floats, count: int) -> Floats:
    """Rows: the directions of greatest spread."""
    scaled = offsets / (np.abs(offsets).max() or 1)
    if len(scaled) < scaled.shape[1]:
        return np.linalg.svd(scaled, full_matrices=False)[2][:count]
    return np.linalg.eigh(scaled.T @ scaled).eigenvectors.T[::-1][:count]
