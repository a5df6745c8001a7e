"""Click to add a point or a probe, drag a point to move it, drag the background to pan."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.canvas.tools.pan import Pan
from gui.canvas.tools.tool import DRAG_DISTANCE, Tool, row_at
from model.arrays import Floats, Ints
from model.data.dataset import UNLABELLED


class MovePoints(Gesture):
    """Calls `on_click` instead if the pointer stays where it was pressed."""

    def __init__(
        self, tool: Tool, scene: Scene, pixel: Floats, rows: Ints, on_click: Callable[[], object]
    ) -> None:
        self._tool, self._pressed, self._rows, self._on_click = tool, pixel, rows, on_click
        self._dataset, self._held = scene.dataset, scene.points_at(pixel)
        self._moved = False

    def move(self, scene: Scene, pixel: Floats) -> None:
        self._moved |= bool(np.hypot(*(pixel - self._pressed)) >= DRAG_DISTANCE)
        if self._moved and scene.plane.editable:
            points = self._dataset.points.take(self._rows, axis=0) + (scene.points_at(pixel) - self._held)
            text = "move point" if len(self._rows) == 1 else "move points"
            self._tool.document.edit_points(text, self._tool.document.dataset.moved(self._rows, points))

    def release(self, scene: Scene, pixel: Floats) -> None:
        if not self._moved:
            self._on_click()
        elif not scene.plane.editable:
            self._tool.refuse()


class Add(Tool):
    name = "add"
    label = "Add and move"
    help = "Click to add a point, drag one to move it, right-click to remove it. Drag the background to pan."
    shortcut = "A"

    def press(self, scene: Scene, pixel: Floats, modifiers: Qt.KeyboardModifier) -> Gesture:
        if (row := row_at(scene, pixel)) is not None:
            return MovePoints(self, scene, pixel, np.array([row]), lambda: self._choose(row))
        return Pan(
            self.document,
            scene,
            pixel,
            lambda: self.add(scene.points_at(pixel[None])) if scene.plane.editable else self.refuse(),
        )

    def add(self, points: Floats) -> None:
        self.document.edit_points(
            "add point", self.document.dataset.added(points, self.document.active_class)
        )

    def cursor_at(self, scene: Scene, pixel: Floats) -> Qt.CursorShape:
        if row_at(scene, pixel) is not None:
            return (
                Qt.CursorShape.OpenHandCursor if scene.plane.editable else Qt.CursorShape.PointingHandCursor
            )
        return self.cursor if scene.plane.editable else Qt.CursorShape.ArrowCursor

    def _choose(self, row: int) -> None:
        """For the inspector."""
        self.document.set_view(chosen_point=None if self.document.view.chosen_point == row else row)


class Probe(Add):
    name = "probe"
    label = "Probe"
    help = "Click to place a point without a class. It shows the model's prediction, and teaches it nothing."
    shortcut = "P"

    def add(self, points: Floats) -> None:
        self.document.edit_points("add probe", self.document.dataset.added(points, UNLABELLED))
