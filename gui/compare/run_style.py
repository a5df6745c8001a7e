"""A run has one colour, one pattern of dashes and one number, wherever it appears."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from gui.theme import Theme, faded

# In line widths. The lengths differ, so that boundaries which coincide still show through each other.
DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (7, 4),
    (0.3, 2.6),
    (6, 3, 0.3, 3),
    (2, 4),
    (4, 3, 0.3, 2.5, 0.3, 3),
)
BADGE_RADIUS = 6.5
SWATCH_WIDTH = 46
KEY_ROW = 16


def run_pen(theme: Theme, index: int, width: float = 2) -> QPen:
    pen = theme.pen(theme.run_colour(index), width)
    if dashes := DASHES[index % len(DASHES)]:
        pen.setDashPattern(dashes)
    return pen


def draw_badge(painter: QPainter, theme: Theme, index: int, at: QPointF) -> None:
    radius = BADGE_RADIUS * theme.scale
    box = QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.run_colour(index))
    painter.drawEllipse(box)
    painter.setFont(theme.font(10, bold=True))
    painter.setPen(QColor(theme.paper))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(index + 1))


def draw_swatch(painter: QPainter, theme: Theme, index: int, left: QPointF) -> None:
    """The run's number and a piece of its line, SWATCH_WIDTH across."""
    draw_badge(painter, theme, index, left + QPointF(7 * theme.scale, 0))
    painter.setPen(run_pen(theme, index))
    painter.drawLine(left + QPointF(18 * theme.scale, 0), left + QPointF((SWATCH_WIDTH - 2) * theme.scale, 0))


def key_size(theme: Theme, names: Sequence[str], room: float) -> QSizeF:
    text = max(map(QFontMetricsF(theme.font(11, bold=True)).horizontalAdvance, names))
    return QSizeF(
        min(text + (SWATCH_WIDTH + 16) * theme.scale, room), (KEY_ROW * len(names) + 6) * theme.scale
    )


def draw_key(
    painter: QPainter, theme: Theme, names: Sequence[str], box: QRectF, selected: int, lines: bool = True
) -> None:
    """Names the runs, in a box of `key_size`. Without `lines`, only their numbers stand before them."""
    patch = faded(theme.paper, 0.85)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(patch)
    painter.drawRoundedRect(box, 4, 4)
    height, indent = KEY_ROW * theme.scale, ((SWATCH_WIDTH if lines else 14) + 9) * theme.scale
    for index, name in enumerate(names):
        line = QRectF(box.left(), box.top() + 3 * theme.scale + index * height, box.width(), height)
        if lines:
            draw_swatch(painter, theme, index, QPointF(line.left() + 4 * theme.scale, line.center().y()))
        else:
            draw_badge(painter, theme, index, QPointF(line.left() + 11 * theme.scale, line.center().y()))
        write_name(painter, theme, name, line.adjusted(indent, 0, 0, 0), index == selected)


def write_name(painter: QPainter, theme: Theme, name: str, box: QRectF, bold: bool, size: float = 11) -> None:
    painter.setFont(theme.font(size, bold))
    painter.setPen(QColor(theme.ink))
    text = QFontMetricsF(painter.font()).elidedText(name, Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
