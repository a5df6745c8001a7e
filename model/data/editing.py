"""The geometry of the drawing tools.

Points are N × 2, in the plane's coordinates. Radii are in pixels, and `pixel` is one pixel's width and
height in the plane, so that a circle on the screen is an ellipse here.
"""

import math

import numpy as np

from model.arrays import Floats, Ints

Pair = tuple[float, float]

# A lasso sorts the points into this many horizontal bands.
BANDS = 255


def jittered(points: Floats, radius: float, pixel: Pair, rng: np.random.Generator) -> Floats:
    """Each point moved to a random place within the radius."""
    distances = radius * np.sqrt(rng.random(len(points)))
    angles = math.tau * rng.random(len(points), np.float32)
    return points + np.column_stack([distances * np.cos(angles), distances * np.sin(angles)]) * pixel


def rows_within(points: Floats, centre: Pair, radius: float, pixel: Pair, since: Pair | None = None) -> Ints:
    """The rows under the brush, or under its whole way from `since`: a quick hand skips pixels."""
    return _near(points, centre, since or centre, radius, pixel)[0]


def nearest_row(points: Floats, position: Pair, radius: float, pixel: Pair) -> int | None:
    """Of equally near points the last, which was added most recently."""
    rows, distances = _near(points, position, position, radius, pixel)
    return int(rows[::-1][distances[::-1].argmin()]) if len(rows) else None


def rows_inside(points: Floats, polygon: Floats) -> Ints:
    """The rows that a lasso winds around, once or more. It closes itself."""
    if len(polygon) < 3 or np.ptp(polygon[:, 1]) == 0:
        return np.empty(0, np.intp)
    low, high = polygon.min(axis=0), polygon.max(axis=0)

    def band(y: Floats) -> Ints:
        return ((y - low[1]) * (BANDS / (high[1] - low[1]))).astype(np.uint8)

    # In order of height, each edge need only meet the points that are level with it.
    rows = _in_box(points, low, high)
    bands = band(points[:, 1][rows])
    rows = rows[np.argsort(bands, kind="stable")]
    starts = np.append(0, np.cumsum(np.bincount(bands, minlength=BANDS + 1)))
    xs, ys = points.take(rows, axis=0).T
    windings = np.zeros(len(rows), np.int16)
    for edge in np.stack([polygon, np.roll(polygon, -1, axis=0)], axis=1):
        (x0, y0), (x1, y1) = edge
        if y0 != y1:
            first, last = sorted(band(edge[:, 1]).tolist())
            level = slice(starts[first], starts[last + 1])
            x, y = xs[level], ys[level]
            crossed = ((y0 <= y) != (y1 <= y)) & (x - x0 < (y - y0) * ((x1 - x0) / (y1 - y0)))
            windings[level] += crossed * np.int16(1 if y1 > y0 else -1)
    inside = np.zeros(len(points), bool)
    inside[rows] = windings != 0
    return np.flatnonzero(inside)


def joined(rows: Ints, more: Ints) -> Ints:
    """In order and once each, like `np.union1d`, which takes far longer over a million."""
    return np.flatnonzero(np.bincount(np.concatenate([rows, more])))


def _near(points: Floats, start: Pair, end: Pair, radius: float, pixel: Pair) -> tuple[Ints, Floats]:
    """The rows within the radius of a line segment, and their squared distances from it."""
    reach = radius * np.abs(pixel)
    rows = _in_box(points, np.minimum(start, end) - reach, np.maximum(start, end) + reach)
    offsets, way = (points.take(rows, axis=0) - start) / pixel, np.subtract(end, start) / pixel
    if way.any():
        offsets -= np.clip(offsets @ way / (way @ way), 0, 1)[:, None] * way
    distances = offsets[:, 0] ** 2 + offsets[:, 1] ** 2
    close = distances <= radius**2
    return rows[close], distances[close]


def _in_box(points: Floats, low: Floats, high: Floats) -> Ints:
    x, y = points.T
    return np.flatnonzero((low[0] <= x) & (x <= high[0]) & (low[1] <= y) & (y <= high[1]))
