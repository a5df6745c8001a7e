"""Measures and draws one line of words: symbols, indices, fractions and class markers."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from gui.markers import draw_marker
from gui.theme import Theme
from model.explanation.sheet import Fraction, Marker, Span, Words

# Digits have one width, so a number that changes need not be measured again.
_ZEROS = str.maketrans("123456789", "0" * 9)


class Lettering:
    def __init__(self, theme: Theme, pixels: float, bold: bool = False) -> None:
        self.theme, self.size = theme, pixels * theme.scale
        self._fonts: dict[str, QFont] = {}
        for kind in "upright", "space", "symbol", "raised", "lowered":
            font = theme.font(pixels * (0.78 if kind in ("raised", "lowered") else 1), bold)
            font.setItalic(kind == "symbol")
            font.setFeature(QFont.Tag("tnum"), 1)
            self._fonts[kind] = font
        self._metrics = {kind: QFontMetricsF(font) for kind, font in self._fonts.items()}
        self._widths: dict[tuple[str, str], float] = {}

    def width(self, words: Words) -> float:
        return sum(map(self._width, words))

    def height(self, words: Words) -> float:
        return self.size * (3.1 if any(isinstance(part, Fraction) for part in words) else 1.6)

    def elided(self, words: Words, room: float) -> Words:
        """Takes what is needed out of the longest piece of text."""
        spans = [part for part in words if isinstance(part, Span)]
        if not spans or (excess := self.width(words) - room) <= 0.5:
            return words
        longest = max(spans, key=self._width)
        text = self._metrics[longest.kind].elidedText(
            longest.text, Qt.TextElideMode.ElideMiddle, self._width(longest) - excess
        )
        return tuple(Span(text, longest.kind) if part is longest else part for part in words)

    def lines(self, words: Words, room: float) -> list[Words]:
        """Broken at spaces to fit the room."""
        groups: list[Words] = [()]
        for part in words:
            if isinstance(part, Span) and part.kind == "space":
                groups.append(())
            groups[-1] += (part,)
        lines = groups[:1]
        for group in groups[1:]:
            if self.width(lines[-1] + group) <= room:
                lines[-1] += group
            elif group[1:]:
                lines.append(group[1:])
        return [self.elided(line, room) for line in lines]

    def draw(self, painter: QPainter, words: Words, x: float, middle: float, colour: QColor | str) -> None:
        size = self.size
        for part in words:
            width = self._width(part)
            if isinstance(part, Marker):
                draw_marker(painter, self.theme, part.style, QPointF(x + 0.5 * size, middle), 0.36 * size)
            elif isinstance(part, Fraction):
                for side, shift in (part.over, -0.78), (part.under, 0.78):
                    self.draw(
                        painter, side, x + (width - self.width(side)) / 2, middle + shift * size, colour
                    )
                painter.setPen(self.theme.pen(colour, 0.9))
                painter.drawLine(
                    QPointF(x + 1, round(middle) + 0.5), QPointF(x + width - 1, round(middle) + 0.5)
                )
            elif part.kind != "space":
                drop = {"raised": -0.04, "lowered": 0.58}.get(part.kind, 0.36)
                painter.setFont(self._fonts[part.kind])
                painter.setPen(QColor(colour))
                painter.drawText(QPointF(x, round(middle + drop * size)), part.text)
            x += width

    def _width(self, part: Span | Marker | Fraction) -> float:
        if isinstance(part, Marker):
            return 1.2 * self.size
        if isinstance(part, Fraction):
            return max(self.width(part.over), self.width(part.under)) + 0.6 * self.size
        key = part.text.translate(_ZEROS), part.kind
        if key not in self._widths:
            slant = 0.08 * self.size if part.kind == "symbol" else 0
            self._widths[key] = self._metrics[part.kind].horizontalAdvance(key[0]) + slant
        return self._widths[key]
