"""What the diagrams of a network and of a tree share: parts that can be pointed at."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QColor, QHideEvent, QImage, QMouseEvent

from gui.inspector.sketch import Sketch
from gui.theme import Theme
from model.arrays import Floats

Part = TypeVar("Part")


def sign_colours(theme: Theme) -> tuple[QColor, QColor]:
    """For negative and for positive numbers. No class has either."""
    return theme.run_colour(1), theme.run_colour(3)


def heat_image(shares: Floats, plain: QColor, negative: QColor, positive: QColor, depth: float) -> QImage:
    """Shares from −1 to 1, where 0 is plain and the ends go `depth` of the way to their colours."""
    stops = np.array(
        [[colour.red(), colour.green(), colour.blue()] for colour in (negative, plain, positive)]
    )
    red, green, blue = (
        np.interp(shares * depth, [-1, 0, 1], channel).astype(np.uint32) for channel in stops.T
    )
    pixels = np.ascontiguousarray(0xFF000000 | red << 16 | green << 8 | blue, np.uint32)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGB32).copy()


class Diagram(Sketch, Generic[Part]):
    def __init__(self, name: str, on_pointing: Callable[[], None]) -> None:
        super().__init__(name)
        # Where each part was last drawn.
        self.boxes: dict[Part, QRectF] = {}
        self.pointed: Part | None = None
        self._on_pointing = on_pointing
        self.setMouseTracking(True)

    def part_under(self, event: QMouseEvent) -> Part | None:
        near = (
            part for part, box in self.boxes.items() if box.adjusted(-2, -2, 2, 2).contains(event.position())
        )
        return next(near, None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self.part_under(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pointed = None
        self.redraw()

    def _point_at(self, part: Part | None) -> None:
        if part != self.pointed:
            self.pointed = part
            self.redraw()
            self._on_pointing()
