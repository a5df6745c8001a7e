"""A line of words above a picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gui.theme import Theme

MARGIN = 14


def caption_height(theme: Theme) -> int:
    return round(28 * theme.scale)


def draw_caption(painter: QPainter, theme: Theme, area: QRectF, heading: str, details: str) -> None:
    """Along the top of `area`: the heading at the left, the details at the right."""
    line = QRectF(area.x() + MARGIN, area.y(), area.width() - 2 * MARGIN, caption_height(theme))
    for text, is_heading in (heading, True), (details, False):
        font = theme.font(14, bold=is_heading)
        metrics = QFontMetricsF(font)
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width())
        side = Qt.AlignmentFlag.AlignLeft if is_heading else Qt.AlignmentFlag.AlignRight
        painter.setFont(font)
        painter.setPen(QColor(theme.ink if is_heading else theme.muted))
        painter.drawText(line, side | Qt.AlignmentFlag.AlignBottom, shown)
        line.setLeft(line.left() + metrics.horizontalAdvance(shown) + MARGIN)
