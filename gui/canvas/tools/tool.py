"""What a tool is: a meaning for the left mouse button."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.document import Document
from model.arrays import Floats
from model.data.editing import nearest_row

# How near, in pixels, the pointer must be to take hold of a point.
REACH = 9
# A press that moves less than this is a click.
DRAG_DISTANCE = 4


class Tool:
    name: str
    label: str
    help: str
    shortcut: str
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, document: Document) -> None:
        self.document = document
        # Called when the user tries to add or move points on a plane where that has no meaning.
        self.refuse: Callable[[], object] = lambda: None

    def press(self, scene: Scene, pixel: Floats, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        raise NotImplementedError

    def cursor_at(self, scene: Scene, pixel: Floats) -> Qt.CursorShape:
        return self.cursor

    def paint(self, painter: QPainter, scene: Scene, pointer: Floats | None) -> None:
        """Feedback on top of the picture. `pointer` is None while it is elsewhere."""


def row_at(scene: Scene, pixel: Floats) -> int | None:
    x, y = scene.viewport.coordinates(pixel).tolist()
    return nearest_row(scene.plane.positions, (x, y), REACH * scene.theme.scale, scene.viewport.pixel_size)
