"""A surface over the unit square, and how it looks from a camera.

A spot is (across, down) in the square, as in a picture. A grid of heights reaches its edges, top row first.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.caching import cached_property

# The height of the box, whose floor is one unit wide.
TALL = 0.66
# In order of preference: the less it is turned, the more it looks like the canvas.
TURNS = (20, -20, 70, -70, 110, -110)


def heights_at(grid: Floats, spots: Floats) -> Floats:
    """By linear interpolation; NaN outside the square."""
    side, across, along = len(grid), spots[..., 0], spots[..., 1]
    inside = np.maximum(np.abs(across - 0.5), np.abs(along - 0.5)) <= 0.5 + 1e-9
    x, y = (np.where(inside, part, 0) * (side - 1) for part in (across, along))
    column, row = np.minimum(x.astype(int), side - 2), np.minimum(y.astype(int), side - 2)
    right, down, first = x - column, y - row, row * side + column
    upper, lower = (grid.take(at) * (1 - right) + grid.take(at + 1) * right for at in (first, first + side))
    return np.where(inside, upper * (1 - down) + lower * down, np.nan)


def resampled(grid: Floats, side: int) -> Floats:
    """The same surface on a grid of another size, by the cubic through the four nearest samples."""
    if side == len(grid):
        return grid
    at = np.linspace(0, len(grid) - 1, side)
    first = np.clip(at.astype(int) - 1, 0, len(grid) - 4)
    mixture = np.zeros((side, len(grid)))
    for n in range(4):
        lagrange = np.prod([(at - first - m) / (n - m) for m in range(4) if m != n], axis=0)
        mixture[np.arange(side), first + n] = lagrange
    return np.clip(mixture @ grid @ mixture.T, grid.min(), grid.max())


def draped(spots: Floats) -> Floats:
    """A line of spots with more in between, so that it can follow the surface."""
    if len(spots) < 2:
        return spots
    with np.errstate(all="ignore"):
        gaps = np.nan_to_num(np.abs(np.diff(spots, axis=0)).max(axis=1))
        pieces = np.clip(np.ceil(gaps * 40), 1, max(1, min(80, 8_000 // len(spots))))
        marks = np.append(0, pieces.cumsum())
        return np.column_stack([np.interp(np.arange(marks[-1] + 1), marks, part) for part in spots.T])


@dataclass(frozen=True)
class Camera:
    """Looks at the middle of the box from far away, so that parallel lines stay parallel. In degrees."""

    turn: float
    tilt: float

    def moved(self, turn: float, tilt: float) -> Self:
        return replace(self, turn=(self.turn + turn) % 360, tilt=min(max(self.tilt + tilt, 0), 90))

    def from_downhill(self, spots: Floats, high: Mask) -> Self:
        """Turned to face a slope that rises towards the `high` spots, which would else be seen edge-on."""
        if high.all() or not high.any():
            return self
        uphill = spots[high].mean(axis=0) - spots[~high].mean(axis=0)
        uphill /= np.hypot(*uphill) or 1
        nearness = {turn: replace(self, turn=turn).see(0.5 + uphill, 0.5)[2] for turn in TURNS}
        facing = [turn for turn in TURNS if nearness[turn] <= 0.1]
        # Rather from the side than head-on, for then weights that slope the wrong way are seen too.
        return replace(self, turn=min(facing, key=lambda t: (abs(t), nearness[t] < -0.5), default=self.turn))

    @cached_property
    def _frame(self) -> Floats:
        """Rows: to the right, down the picture, and towards the camera."""
        c, s = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        flat, steep = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        return np.array([[c, s, 0], [-s * steep, c * steep, -flat], [-s * flat, c * flat, steep]])

    def see(self, spots: Floats, heights: Floats | float) -> Floats:
        """Right, down and nearness, from the middle of the box. Heights run from 0 to 1."""
        up = np.broadcast_to(TALL * (np.asarray(heights) - 0.5), spots.shape[:-1])
        return np.concatenate([spots - 0.5, up[..., None]], axis=-1) @ self._frame.T

    def sees(self, grid: Floats, spots: Floats, heights: Floats) -> Mask:
        """Whether the line of sight from each stays on one side of the surface. False for NaN."""
        steps = np.linspace(0.04, 1.3, 22)[:, None]
        towards = self._frame[2]
        ground = heights_at(grid, spots + steps[..., None] * towards[:2])
        clearance = heights + steps * towards[2] / TALL - ground
        return np.isfinite(heights) & ~((clearance < -0.015).any(axis=0) & (clearance > 0.015).any(axis=0))

    def facets(self, grid: Floats) -> tuple[Ints, Floats, Floats]:
        """The cells from far to near: their numbers, their corners as seen, and their light (0 to 1)."""
        ticks = np.linspace(0, 1, len(grid))
        spots = np.stack(np.meshgrid(ticks, ticks), axis=-1)
        corners = cell_corners(self.see(spots, grid))
        # Cells that stand on a grid can hide only those whose feet are further away.
        order = np.argsort(self.see(cell_corners(spots).mean(axis=1), 0)[:, 2], kind="stable")
        normals = np.cross(corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1])
        normals *= np.sign(normals[:, 2:]) / np.linalg.norm(normals, axis=1, keepdims=True)
        light = np.clip(normals @ [-0.35, -0.75, 0.56], 0, 1)
        return order, corners[order, :, :2], light[order]


def cell_corners(grid: Floats) -> Floats:
    """For each cell, row by row, the entries at its four corners, clockwise."""
    corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
    return corners.reshape(-1, 4, *grid.shape[2:])
