"""Dragging the picture."""

from collections.abc import Callable

import numpy as np

from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.canvas.tools.tool import DRAG_DISTANCE
from gui.document import Document
from model.arrays import Floats


class Pan(Gesture):
    """Calls `on_click` instead if the pointer stays where it was pressed."""

    def __init__(
        self, document: Document, scene: Scene, pixel: Floats, on_click: Callable[[], object] = lambda: None
    ) -> None:
        self._document, self._viewport, self._pressed = document, scene.viewport, pixel
        self._on_click: Callable[[], object] | None = on_click

    def move(self, scene: Scene, pixel: Floats) -> None:
        shift = pixel - self._pressed
        if self._on_click is None or np.hypot(*shift) > 2 * DRAG_DISTANCE:
            self._on_click = None
            self._document.set_view(bounds=self._viewport.panned(*shift.tolist()))

    def release(self, scene: Scene, pixel: Floats) -> None:
        if self._on_click:
            self._on_click()
