"""What a layer of the canvas is."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter

from gui.canvas.scene import Scene
from gui.document import Document
from model.arrays import Floats

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

# Heights in the stack.
SHADING, LINES, POINTS, ABOVE_POINTS = 0, 10, 20, 30


class Gesture:
    """A press, its moves and its release. All of its edits make one undo step."""

    def move(self, scene: Scene, pixel: Floats) -> None:
        pass

    def release(self, scene: Scene, pixel: Floats) -> None:
        pass

    def let_go(self) -> None:
        """Comes last, even where an undo has cut the gesture short and there is no `release`."""


class Layer:
    # A layer with a name is listed in the Show menu, and is drawn while its name is in View.overlays.
    # Several layers may share a name.
    name = ""
    label = ""
    help = ""
    height = LINES
    # Angles matter to it, so turning it on standardizes axes that have different scales.
    needs_equal_axes = False

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas = canvas

    def applies(self, scene: Scene) -> bool:
        return True

    def paint(self, painter: QPainter, scene: Scene) -> None:
        raise NotImplementedError

    def grab(self, document: Document, scene: Scene, pixel: Floats) -> Gesture | None:
        """The drag that a press here would begin. Also asked on hovering, so it must change nothing."""
        return None

    def key(self, scene: Scene) -> str:
        """A few words for the legend, where the drawing does not explain itself."""
        return ""
