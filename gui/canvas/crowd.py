"""The points that are in sight, and how large they can be drawn."""

import numpy as np

from gui.canvas.scene import Scene
from model.arrays import Floats, Ints

# With more than this in sight, shapes would only cover each other: points become dots.
MOST_MARKERS = 2_500
# An SVG or PDF with more shapes than this is too heavy for other programs.
MOST_VECTOR_MARKERS = 20_000


class Crowd:
    def __init__(self, scene: Scene) -> None:
        viewport, positions = scene.viewport, scene.plane.positions
        self.made_for = (scene.plane, viewport, scene.theme)
        x, y = positions.T
        inside = (x >= viewport.left) & (x <= viewport.right) & (y >= viewport.bottom) & (y <= viewport.top)
        self.rows: Ints = np.flatnonzero(inside)
        self.pixels: Floats = viewport.pixels(
            positions if inside.all() else positions.take(self.rows, axis=0)
        )
        self.as_markers = len(self.rows) <= MOST_MARKERS
        room = viewport.width * viewport.height / max(len(self.rows), 1)
        radius = np.interp(np.log10(room), [1.0, 2.3, 3.3, 4.3], [1.2, 2.8, 4.6, 6.5])
        small_canvas = min(1.0, 0.5 + viewport.width / 1000)
        self.radius = round(2 * float(radius) * small_canvas * scene.theme.scale) / 2

    @property
    def dot_width(self) -> int:
        return 2 if len(self.rows) > 50_000 else max(round(2 * self.radius), 3)
