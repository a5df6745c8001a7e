"""The part of a plane that is on screen, and its pixels."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from model import limits
from model.arrays import Floats
from model.view import Bounds

# Zooming stops while neighbouring pixels still differ in float64.
FINEST_SHARE = 1e-11
FINEST_SPAN = 1e-200


@dataclass(frozen=True)
class Viewport:
    """Pixels count from the top left corner."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float

    @classmethod
    def showing(cls, bounds: Bounds, width: float, height: float, equal_axes: bool = False) -> Self:
        left, right, bottom, top = bounds
        width, height = max(width, 1), max(height, 1)
        if equal_axes:
            unit = max((right - left) / width, (top - bottom) / height)
            extra_x, extra_y = (unit * width - (right - left)) / 2, (unit * height - (top - bottom)) / 2
            left, right, bottom, top = left - extra_x, right + extra_x, bottom - extra_y, top + extra_y
        return cls(left, right, bottom, top, width, height)

    @property
    def bounds(self) -> Bounds:
        return self.left, self.right, self.bottom, self.top

    @property
    def pixel_size(self) -> tuple[float, float]:
        return (self.right - self.left) / self.width, (self.top - self.bottom) / self.height

    def pixels(self, coordinates: Floats) -> Floats:
        dx, dy = self.pixel_size
        pixels = np.empty(np.shape(coordinates))
        with np.errstate(over="ignore"):
            pixels[..., 0] = (coordinates[..., 0] - self.left) / dx
            pixels[..., 1] = (self.top - coordinates[..., 1]) / dy
        return pixels

    def coordinates(self, pixels: Floats) -> Floats:
        dx, dy = self.pixel_size
        return np.stack([self.left + pixels[..., 0] * dx, self.top - pixels[..., 1] * dy], axis=-1)

    def panned(self, right: float, down: float) -> Bounds:
        """The bounds after the picture is dragged by so many pixels."""
        dx, dy = self.pixel_size
        x, y = -right * dx, down * dy
        return self.left + x, self.right + x, self.bottom + y, self.top + y

    def zoomed(self, factor: float, about: Floats) -> Bounds:
        """The bounds after magnifying, with the pixel `about` staying where it is."""
        x, y = self.coordinates(about).tolist()
        left, right = x + (self.left - x) / factor, x + (self.right - x) / factor
        bottom, top = y + (self.bottom - y) / factor, y + (self.top - y) / factor
        for low, high in (left, right), (bottom, top):
            size = max(abs(low), abs(high))
            too_fine = factor > 1 and high - low < max(size * FINEST_SHARE, FINEST_SPAN)
            if too_fine or (factor < 1 and size > limits.MAGNITUDE):
                return self.bounds
        return left, right, bottom, top


def padded(low: float, high: float, margin: float = 0.08) -> tuple[float, float]:
    """A range with room around it, also where it is a single value."""
    room = (high - low) * margin or (1.0 if abs(low) < 1e9 else abs(low) * 1e-3)
    room = max(room, abs(low) * FINEST_SHARE, FINEST_SPAN)
    return low - room, high + room
