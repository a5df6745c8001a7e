"""A class's marker: one shape and one colour, wherever it is drawn."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from gui.theme import Theme

# The style of a point that has no class.
NO_CLASS = -1
SHAPES = 12


def _star(tips: int, outer: float, inner: float | None = None, turn: float = 0) -> list[QPointF]:
    radii = [outer] * tips if inner is None else [outer, inner] * tips
    angles = (math.radians(turn) + 2 * math.pi * n / len(radii) for n in range(len(radii)))
    return [QPointF(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def _cross(turn: float) -> list[QPointF]:
    arm = [QPointF(-0.45, -1.2), QPointF(0.45, -1.2), QPointF(0.45, -0.45)]
    return [QTransform().rotate(turn + 90 * n).map(corner) for n in range(4) for corner in arm]


@cache
def shape(style: int) -> QPainterPath:
    """About one unit in radius. Past twelve classes the colours come round again, with other shapes."""
    outlines = [
        None,
        _star(3, 1.4),
        _star(4, 1.25, turn=45),
        _star(4, 1.3),
        _star(3, 1.4, turn=180),
        _cross(0),
        _star(5, 1.5, 0.7),
        _cross(45),
        _star(3, 1.4, turn=90),
        _star(5, 1.15),
        _star(3, 1.4, turn=270),
        _star(4, 1.55, 0.65),
    ]
    path = QPainterPath()
    if style == NO_CLASS or (outline := outlines[(style + style // SHAPES) % SHAPES]) is None:
        path.addEllipse(QPointF(), 1, 1)
    else:
        path.addPolygon(QPolygonF(outline))
        path.closeSubpath()
    return path


def draw_marker(
    painter: QPainter, theme: Theme, style: int, at: QPointF, radius: float, hollow: bool = False
) -> None:
    colour = QColor(theme.muted) if style == NO_CLASS else theme.class_colour(style)
    size = radius * (0.85 if hollow else 1)
    pen = QPen(colour, radius * 0.36) if hollow else QPen(QColor(theme.paper), radius * 0.2)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    painter.setBrush(QColor(theme.paper) if hollow else colour)
    painter.drawPath(QTransform(size, 0, 0, size, at.x(), at.y()).map(shape(style)))


def blank_image(width: float, height: float, ratio: float) -> QImage:
    image = QImage(
        math.ceil(width * ratio), math.ceil(height * ratio), QImage.Format.Format_ARGB32_Premultiplied
    )
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


@lru_cache(maxsize=512)
def marker_sprite(theme: Theme, style: int, radius: float, hollow: bool, ratio: float) -> QImage:
    side = 2 * math.ceil(1.7 * radius)
    image = blank_image(side, side, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, theme, style, QPointF(side / 2, side / 2), radius, hollow)
    return image


def marker_icon(theme: Theme, style: int) -> QIcon:
    return QIcon(QPixmap.fromImage(marker_sprite(theme, style, 16, False, 1)))
