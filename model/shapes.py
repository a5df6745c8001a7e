"""A classifier's own geometry, laid on the plane that is shown, in the plane's coordinates."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.classifiers.learner import Learner
from model.classifiers.optimized import OptimizedLearner
from model.field import Field
from model.losses import Hinge
from model.optimizers.mini_batches import batch_rows
from model.outputs import SeparateSigmoids
from model.plane import Plane
from model.predictor import Predictor
from model.viewport import Viewport

# Subgradient descent ends this near the margin, and not on it.
MARGIN_SLACK = 0.02


@dataclass(frozen=True)
class Bell:
    """A class's Gaussian, as seen from the plane."""

    centre: Floats
    # 2 × 2: takes the unit circle to the ellipse one standard deviation out.
    stretch: Floats

    def ellipse(self, deviations: float) -> Floats:
        angles = np.linspace(0, 2 * np.pi, 97)
        return self.centre + deviations * np.column_stack([np.cos(angles), np.sin(angles)]) @ self.stretch.T


def bells(predictor: Predictor, plane: Plane) -> list[Bell]:
    encoder = predictor.problem.encoder
    gaussians = predictor.learner.gaussians(predictor.weights) if encoder.is_linear else None
    onto = plane.projector * encoder.scale.deviation[:, None]
    found = []
    for gaussian in gaussians or ():
        # Each axis in its own unit first: one may be a billion times the other.
        covariance = onto.T @ gaussian.covariance @ onto
        units = np.sqrt(np.maximum(np.diag(covariance), 1e-300))
        variances, directions = np.linalg.eigh(covariance / units / units[:, None])
        stretch = units[:, None] * directions * np.sqrt(np.maximum(variances, 0))
        found.append(Bell(plane.coordinates(encoder.scale.undo(gaussian.mean)), stretch))
    return found


def cell_edges(predictor: Predictor, plane: Plane, viewport: Viewport) -> Floats:
    """The outlines of a tree's leaves where the plane cuts them, as lines in pixels."""
    scale = predictor.problem.encoder.scale
    cells = predictor.learner.cells(predictor.weights) or []
    corner = scale.apply(plane.points(viewport.coordinates(np.zeros(2))))
    per_pixel = plane.axes / scale.deviation * (np.array(viewport.pixel_size) * [1, -1])[:, None]
    width, height = viewport.width, viewport.height
    outlines = [np.empty((0, 2))]
    for cell in cells:
        polygon = np.array([[-2, -2], [width + 2, -2], [width + 2, height + 2], [-2, height + 2]])
        for limits, side in (cell.low, 1), (cell.high, -1):
            for feature in np.flatnonzero(np.isfinite(limits)):
                polygon = _clipped(
                    polygon, side * (polygon @ per_pixel[:, feature] + corner[feature] - limits[feature])
                )
        outlines += [polygon, polygon[:1], np.full((1, 2), np.nan)]
    return np.concatenate(outlines)


def _clipped(polygon: Floats, inside: Floats) -> Floats:
    """The part of a convex polygon where a linear function, given at its corners, is not negative."""
    if (inside >= 0).all():
        return polygon
    kept = []
    for here in range(len(polygon)):
        before = here - 1
        if (inside[here] >= 0) != (inside[before] >= 0):
            share = inside[before] / (inside[before] - inside[here])
            kept.append(polygon[before] + share * (polygon[here] - polygon[before]))
        if inside[here] >= 0:
            kept.append(polygon[here])
    return np.reshape(kept, (-1, 2))


def has_cells(predictor: Predictor) -> bool:
    return predictor.problem.encoder.is_linear and type(predictor.learner).cells is not Learner.cells


def has_neighbours(predictor: Predictor) -> bool:
    return type(predictor.learner).nearest is not Learner.nearest


def has_margins(predictor: Predictor) -> bool:
    return isinstance(predictor.learner, OptimizedLearner) and isinstance(predictor.learner.loss, Hinge)


def has_separate_lines(predictor: Predictor) -> bool:
    """Each class has a yes-or-no score of its own."""
    if len(predictor.classes) == 2 or not isinstance(predictor.learner, OptimizedLearner):
        return False
    return isinstance(predictor.output, SeparateSigmoids) or not predictor.output.has_probabilities


def yes_counts(field: Field) -> Ints:
    """How many of the separate scores say yes at each sample."""
    return (field.scores > field.predictor.output.cut).sum(axis=0).reshape(field.shape)


def supports(predictor: Predictor, points: Floats, labels: Ints) -> Mask:
    """Which of these lie on or inside a margin, and so hold the boundary where it is."""
    scores = predictor.scores(points)
    own = predictor.problem.places(labels) == np.arange(len(predictor.classes))[-len(scores) :, None]
    return np.where(own, scores, -scores).min(axis=0) <= 1 + MARGIN_SLACK


def loss_shares(predictor: Predictor, rows: Ints) -> Floats:
    """Each of these labelled rows' loss, over the mean of them all."""
    batch = predictor.problem.batch(rows)
    with np.errstate(all="ignore"):
        losses = predictor.learner.point_losses(
            predictor.learner.scores(predictor.weights, batch.inputs), batch
        )
        return np.nan_to_num(losses / losses.mean()) if len(rows) else losses


def neighbours(predictor: Predictor, points: Floats) -> Ints | None:
    """k × n rows of the dataset."""
    places = predictor.learner.nearest(predictor.problem.encoder.inputs(points))
    return None if places is None else np.flatnonzero(predictor.problem.dataset.training)[places]


def mini_batch(predictor: Predictor, update: int) -> Ints | None:
    """The rows of the dataset that this update, counted from 0, learns from; None for all of them."""
    training = predictor.problem.dataset.training
    places = batch_rows(predictor.problem.values, int(np.count_nonzero(training)), update)
    return None if places is None else np.flatnonzero(training)[places]
