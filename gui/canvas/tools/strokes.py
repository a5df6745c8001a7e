"""What dragging a round tool does to the points."""

import numpy as np

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.document import Document
from model.arrays import Floats
from model.data.dataset import UNLABELLED, Dataset
from model.data.editing import jittered, rows_within

MOST_LIVE_ROWS = 100_000
# A brush of this radius sprays one point for every SPACING pixels of its way; a wider one sprays more.
USUAL_RADIUS = 30
SPACING = 7


class Stroke(Gesture):
    text: str

    def __init__(self, document: Document, scene: Scene, radius: float) -> None:
        self.document, self.radius = document, radius
        self.before, self.plane = scene.dataset, scene.plane
        self.way: list[Floats] = []
        # Otherwise the edit waits for the release: a projection would turn under the hand, and a crowd lag.
        self.is_live = scene.plane.editable and len(scene.dataset) <= MOST_LIVE_ROWS
        self._has_news = False

    def cover(self, scene: Scene, start: Floats, end: Floats) -> bool:
        """Takes in one more stretch of the way, and says whether that changes anything."""
        raise NotImplementedError

    def result(self) -> Dataset:
        raise NotImplementedError

    def move(self, scene: Scene, pixel: Floats) -> None:
        self._has_news |= self.cover(scene, self.way[-1] if self.way else pixel, pixel)
        self.way.append(pixel)
        if self.is_live:
            self._apply()

    def release(self, scene: Scene, pixel: Floats) -> None:
        self._apply()

    def _apply(self) -> None:
        if self._has_news:
            self._has_news = False
            self.document.edit_points(self.text, self.result())


class Spraying(Stroke):
    text = "brush stroke"

    def __init__(self, document: Document, scene: Scene, radius: float) -> None:
        super().__init__(document, scene, radius)
        self._label, self._rng = document.active_class, np.random.default_rng(len(self.before))
        self._dabs: list[Floats] = []
        self._owed = max(radius / SPACING, 1)

    def cover(self, scene: Scene, start: Floats, end: Floats) -> bool:
        self._owed += float(np.hypot(*(end - start))) / SPACING * (self.radius / USUAL_RADIUS) ** 0.5
        count, self._owed = int(self._owed), self._owed % 1
        pixels = jittered(
            start + self._rng.random((count, 1)) * (end - start), self.radius, (1, 1), self._rng
        )
        pixels = pixels[
            ((pixels >= 0) & (pixels <= [scene.viewport.width, scene.viewport.height])).all(axis=1)
        ]
        self._dabs.append(scene.points_at(pixels))
        return len(pixels) > 0

    def result(self) -> Dataset:
        return self.before.added(np.concatenate(self._dabs), self._label)


class Sweeping(Stroke):
    """Gathers the rows that it passes over."""

    def __init__(self, document: Document, scene: Scene, radius: float) -> None:
        super().__init__(document, scene, radius)
        self.wanted, self.touched = np.ones(len(self.before), bool), np.zeros(len(self.before), bool)

    def cover(self, scene: Scene, start: Floats, end: Floats) -> bool:
        since, now = map(tuple, scene.viewport.coordinates(np.stack([start, end])).tolist())
        rows = rows_within(self.plane.positions, now, self.radius, scene.viewport.pixel_size, since)
        rows = rows[self.wanted[rows] & ~self.touched[rows]]
        self.touched[rows] = True
        return len(rows) > 0


class Erasing(Sweeping):
    text = "erase points"

    def result(self) -> Dataset:
        return self.before.removed(np.flatnonzero(self.touched))


class Painting(Sweeping):
    text = "paint points"

    def __init__(self, document: Document, scene: Scene, radius: float) -> None:
        super().__init__(document, scene, radius)
        self.wanted, self._label = self.before.labels == UNLABELLED, document.active_class
        if (
            self.plane.kind == "cut"
            and scene.view.plane == "separating"
            and (self.before.class_counts > 0).sum() < 2
        ):
            # That is what is on screen already, and it must stay when a second class appears.
            document.set_view(plane="principal")

    def result(self) -> Dataset:
        return self.before.relabelled(np.flatnonzero(self.touched), self._label)
