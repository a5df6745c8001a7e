"""Lines in the picture. A set of lines is M × 2 pixel positions, with a row of NaN at each break."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats, Ints

NO_LINES: Floats = np.empty((0, 2))


def straight_lines(
    functions: Floats, width: float, height: float, conditions: Floats | None = None
) -> Floats:
    """Where each a x + b y + c of `functions` (P × 3) is zero, within the picture.

    `conditions` (P × C × 3) keep only the part of each line where they are not negative.
    """
    edges = np.array([[1, 0, 2], [-1, 0, width + 2], [0, 1, 2], [0, -1, height + 2]], float)
    limits = np.broadcast_to(edges, (len(functions), 4, 3))
    if conditions is not None:
        limits = np.concatenate([limits, conditions], axis=1)
    with np.errstate(all="ignore"):
        unit = functions / np.hypot(functions[:, 0], functions[:, 1])[:, None]
        foot, along = -unit[:, :2] * unit[:, 2:], unit[:, 1::-1] * [-1, 1]
        at_foot = np.einsum("pcd,pd->pc", limits[..., :2], foot) + limits[..., 2]
        slopes = np.einsum("pcd,pd->pc", limits[..., :2], along)
        crossings = -at_foot / slopes
        first = np.where(slopes > 0, crossings, -np.inf).max(axis=1)
        last = np.where(slopes < 0, crossings, np.inf).min(axis=1)
        seen = (first < last) & np.isfinite(first + last) & ~((slopes == 0) & (at_foot < 0)).any(axis=1)
        distances = np.column_stack([first, last, np.full_like(first, np.nan)])
        return (foot[:, None] + distances[..., None] * along[:, None])[seen].reshape(-1, 2)


def straight_boundary(class_scores: Floats, width: float, height: float) -> Floats:
    """The exact boundary of scores a x + b y + c (K × 3): where two classes tie and no other beats them."""
    one, other = np.triu_indices(len(class_scores), 1)
    leads = class_scores[one, None] - class_scores
    leads[np.arange(len(one)), other] = 0
    return straight_lines(class_scores[one] - class_scores[other], width, height, leads)


def level_lines(grid: Floats, level: float) -> Floats:
    """Where a grid of values crosses a level, as (column, row) positions in the grid."""
    from contourpy import contour_generator

    if not grid.min() < level < grid.max():
        return NO_LINES
    found = contour_generator(z=grid, line_type="ChunkCombinedNan").lines(level)[0][0]
    return NO_LINES if found is None else np.asarray(found)


def bisected(
    lines: Floats, winners: Ints, label: int, winner_at: Callable[[Floats], Ints], rounds: int
) -> Floats:
    """Moves each vertex along its grid edge to where the model really changes its mind about `label`."""
    real = ~np.isnan(lines[:, 0])
    low, high = np.floor(lines[real] + 1e-6), np.ceil(lines[real] - 1e-6)
    low_is_inside = winners[low[:, 1].astype(int), low[:, 0].astype(int)] == label
    for _ in range(rounds):
        middle = (low + high) / 2
        like_low = ((winner_at(middle) == label) == low_is_inside)[:, None]
        low, high = np.where(like_low, middle, low), np.where(like_low, high, middle)
    moved = lines.copy()
    moved[real] = (low + high) / 2
    return moved


def label_spot(
    lines: Floats, width: float, height: float, taken: list[tuple[float, float]]
) -> tuple[float, float] | None:
    """A place on the lines for a label: towards the foot, clear of the edges and of other labels."""
    free = (np.abs(lines - [width / 2, height / 2]) < [width / 2 - 24, height / 2 - 14]).all(axis=1)
    for other in taken:
        free &= (np.abs(lines - other) > [30, 18]).any(axis=1)
    if not free.any():
        return None
    x, y = lines[free][np.abs(lines[free, 1] - 0.9 * height).argmin()].tolist()
    return x, y
