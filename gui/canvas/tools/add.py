"""The first tool: click to add a point, drag a point to move it, drag the background to pan."""

import numpy as np
from PySide6.QtCore import Qt

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.canvas.tools.pan import Pan
from gui.canvas.tools.tool import DRAG_DISTANCE, Tool, row_at
from gui.document import Document
from model.arrays import Floats, Ints


class MovePoints(Gesture):
    """A click that does not move them chooses the first, for the inspector."""

    def __init__(self, document: Document, scene: Scene, pixel: Floats, rows: Ints) -> None:
        self._document, self._pressed, self._rows = document, pixel, rows
        self._points, self._held = scene.dataset.points[rows], scene.points_at(pixel)
        self._moved = False

    def move(self, scene: Scene, pixel: Floats) -> None:
        self._moved |= scene.plane.editable and bool(np.hypot(*(pixel - self._pressed)) >= DRAG_DISTANCE)
        if self._moved:
            moved = self._document.dataset.moved(
                self._rows, self._points + (scene.points_at(pixel) - self._held)
            )
            self._document.edit_points("move point" if len(self._rows) == 1 else "move points", moved)

    def release(self, scene: Scene, pixel: Floats) -> None:
        if not self._moved:
            row = int(self._rows[0])
            self._document.set_view(chosen_point=None if self._document.view.chosen_point == row else row)


class Add(Tool):
    name = "add"
    label = "Add and move"
    help = "Click to add a point, drag one to move it, right-click to remove it. Drag the background to pan."
    shortcut = "A"

    def press(self, scene: Scene, pixel: Floats, modifiers: Qt.KeyboardModifier) -> Gesture:
        if (row := row_at(scene, pixel)) is not None:
            return MovePoints(self.document, scene, pixel, np.array([row]))
        return Pan(self.document, scene, pixel, lambda: self.add(scene, pixel))

    def add(self, scene: Scene, pixel: Floats) -> None:
        document = self.document
        if scene.plane.editable:
            document.edit_points(
                "add point", document.dataset.added(scene.points_at(pixel[None]), document.active_class)
            )

    def cursor_at(self, scene: Scene, pixel: Floats) -> Qt.CursorShape:
        if row_at(scene, pixel) is not None:
            return (
                Qt.CursorShape.OpenHandCursor if scene.plane.editable else Qt.CursorShape.PointingHandCursor
            )
        return self.cursor if scene.plane.editable else Qt.CursorShape.ArrowCursor
