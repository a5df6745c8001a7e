"""A model's probability as heights over the canvas's plane."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.field import Field
from model.lines import NO_LINES
from model.plane import Plane
from model.predictor import Predictor
from model.relief import cell_corners, draped, heights_at
from model.view import Bounds
from model.viewport import Viewport


@dataclass(frozen=True, eq=False)
class ProbabilitySurface:
    """In the unit square of `model.relief`."""

    heights: Floats
    # For each cell: the row of the likeliest class, and how sure the model is, from 0 to 1.
    winners: Ints
    sureness: Floats
    boundary: Floats
    boundary_heights: Floats
    contours: Floats


def probability_surface(
    predictor: Predictor, plane: Plane, bounds: Bounds, cells: int, row: int | None
) -> ProbabilitySurface:
    """Of one row of the probabilities; for None, of whichever class is likeliest."""
    left, right, bottom, top = bounds
    # A field's samples reach half a cell beyond its picture.
    dx, dy = (right - left) / cells / 2, (top - bottom) / cells / 2
    viewport = Viewport(left + dx, right - dx, bottom + dy, top - dy, cells - 1, cells - 1)
    field = Field(predictor, plane, viewport, 1)
    classes = len(field.probabilities)
    grids = np.nan_to_num(field.probabilities.T.astype(float), nan=1 / classes).reshape(*field.shape, classes)
    means = cell_corners(grids).mean(axis=1)
    if predictor.is_shifted:
        means *= [predictor.threshold, 1 - predictor.threshold]
        means /= means.sum(axis=1, keepdims=True)
    second, best = np.sort(means, axis=1)[:, -2:].T
    levels = (0.1, 0.3, 0.7, 0.9) if row is not None and predictor.learner.smooth else ()
    gap = np.full((1, 2), np.nan)
    contours = [part for level in levels for part in (field.contour(row or 0, level), gap)]
    heights = grids.max(axis=-1) if row is None else grids[..., row]
    boundary = draped((field.boundary + 0.5) / cells)
    along = heights_at(heights, boundary)
    if predictor.learner.smooth and len(boundary):
        # The grid is too coarse for a steep slope or a crease, so the model itself is asked.
        coordinates = [left, top] + np.nan_to_num(boundary) * [right - left, bottom - top]
        exact = predictor.probabilities(plane.points(coordinates))
        assert exact is not None
        along = exact.max(axis=0) if row is None else exact[row]
        if classes == 2:
            along = np.full(len(along), predictor.threshold if row else 1 - predictor.threshold)
    return ProbabilitySurface(
        heights,
        means.argmax(axis=1),
        best - second,
        boundary,
        along,
        (np.concatenate([NO_LINES, *contours]) + 0.5) / cells,
    )
