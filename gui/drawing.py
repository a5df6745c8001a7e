"""Strokes and text for pictures that are painted in pixels."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from gui.theme import Theme, faded
from model.arrays import Floats

# Qt's rasterizer works in fixed point, and draws nonsense beyond this.
FAR = 30_000
# Its time grows with the square of a path's vertices.
VERTICES_AT_ONCE = 500
# Lines longer than this in all would blot out the picture, so they are drawn thin.
TANGLE_PIXELS = 25_000


def draw_lines(painter: QPainter, lines: Floats, pen: QPen) -> None:
    """M × 2 pixel positions, with a row of NaN at each break."""
    lines = np.clip(lines, -FAR, FAR)
    if len(lines) > TANGLE_PIXELS / 8 and np.nansum(np.hypot(*np.diff(lines, axis=0).T)) > TANGLE_PIXELS:
        pen = QPen(pen)
        pen.setWidth(1)
    for first in range(0, len(lines), VERTICES_AT_ONCE):
        x, y = lines[first : first + VERTICES_AT_ONCE + 1].T
        if np.count_nonzero(np.isfinite(x + y)) > 1:
            painter.strokePath(pg.arrayToQPath(x, y, connect="finite"), pen)


def draw_arrow(painter: QPainter, theme: Theme, start: Floats, tip: Floats, colour: QColor | str) -> None:
    length = np.hypot(*(tip - start))
    head = (tip - start) / length * min(13 * theme.scale, length)
    barb = 0.42 * head[::-1] * [1, -1]
    draw_lines(painter, np.stack([start, tip - head]), theme.pen(theme.paper, 5))
    draw_lines(painter, np.stack([start, tip - head]), theme.pen(colour, 2.6))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon([QPointF(*corner) for corner in (tip, tip - head + barb, tip - head - barb)])


def draw_tag(
    painter: QPainter,
    theme: Theme,
    text: str,
    at: QPointF,
    colour: QColor | str | None = None,
    anchor: tuple[float, float] = (0.5, 0.5),
    size: float = 11,
    inside: QRectF | None = None,
) -> QRectF:
    """Plain text on a pale patch. `anchor` is its spot, from (0, 0) to (1, 1), that lies `at`."""
    font = theme.font(size)
    box = QFontMetricsF(font).boundingRect(QRectF(), Qt.AlignmentFlag.AlignLeft, text).adjusted(-3, 0, 3, 0)
    box.moveTopLeft(at - QPointF(anchor[0] * box.width(), anchor[1] * box.height()))
    if inside is not None and inside.intersects(box.adjusted(-20, -20, 20, 20)):
        box.moveLeft(max(min(box.left(), inside.right() - box.width() - 2), inside.left() + 2))
        box.moveTop(max(min(box.top(), inside.bottom() - box.height() - 2), inside.top() + 2))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.paper, 0.82))
    painter.drawRoundedRect(box, 3, 3)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme.ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return box


def draw_notice(painter: QPainter, theme: Theme, text: str, area: QRectF) -> None:
    """What an empty picture says."""
    painter.setFont(theme.font(14))
    painter.setPen(QColor(theme.muted))
    painter.drawText(
        area.adjusted(12, 0, -12, 0), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text
    )
