"""The tool that selects points, and moves those that are selected."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.canvas.tools.add import MovePoints
from gui.canvas.tools.tool import DRAG_DISTANCE, Tool, row_at
from gui.document import NO_ROWS, Document
from gui.theme import faded
from model.arrays import Floats
from model.data.editing import joined, rows_inside


class Lasso(Gesture):
    """A click selects the point under it, or nothing."""

    def __init__(self, document: Document, pixel: Floats, adding: bool) -> None:
        self._document, self._adding = document, adding
        self.corners = [pixel]

    def move(self, scene: Scene, pixel: Floats) -> None:
        if np.hypot(*(pixel - self.corners[-1])) >= DRAG_DISTANCE:
            self.corners.append(pixel)

    def release(self, scene: Scene, pixel: Floats) -> None:
        corners, self.corners, kept = np.array(self.corners), [], self._document.selection
        if len(corners) > 2:
            rows = rows_inside(scene.plane.positions, scene.viewport.coordinates(corners))
        else:
            row = row_at(scene, corners[0])
            rows = NO_ROWS if row is None else np.array([row])
            if self._adding and row is not None and row in kept:
                rows, kept = NO_ROWS, kept[kept != row]
        self._document.select(joined(kept, rows) if self._adding else rows)


class Select(Tool):
    name = "select"
    label = "Select"
    help = "Draw around points to select them; Shift adds more. Drag a selected point to move them all."
    shortcut = "S"
    _lasso: Lasso | None = None

    def press(self, scene: Scene, pixel: Floats, modifiers: Qt.KeyboardModifier) -> Gesture:
        adding, row = bool(modifiers & Qt.KeyboardModifier.ShiftModifier), self._selected_at(scene, pixel)
        if row is not None and not adding:
            return MovePoints(
                self, scene, pixel, scene.selection, lambda: self.document.select(np.array([row]))
            )
        self._lasso = Lasso(self.document, pixel, adding)
        return self._lasso

    def cursor_at(self, scene: Scene, pixel: Floats) -> Qt.CursorShape:
        movable = scene.plane.editable and self._selected_at(scene, pixel) is not None
        return Qt.CursorShape.OpenHandCursor if movable else self.cursor

    def paint(self, painter: QPainter, scene: Scene, pointer: Floats | None) -> None:
        if not self.document.in_gesture:
            self._lasso = None
        if self._lasso:
            veil = faded(scene.theme.accent, 0.12)
            painter.setPen(scene.theme.pen(scene.theme.ink, 1.2, Qt.PenStyle.DashLine))
            painter.setBrush(veil)
            outline = QPolygonF([QPointF(*corner) for corner in self._lasso.corners])
            painter.drawPolygon(outline, Qt.FillRule.WindingFill)

    @staticmethod
    def _selected_at(scene: Scene, pixel: Floats) -> int | None:
        row = row_at(scene, pixel) if len(scene.selection) else None
        return row if row is not None and row in scene.selection else None
