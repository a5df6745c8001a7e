"""Pictures without axes, and the caption under a picture."""

import time

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.background import gui_turn
from gui.markers import blank_image
from gui.theme import LIGHT, Theme


class Sketch(QWidget):
    """A picture without axes. It is kept, and drawn again only after `redraw`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name)
        self.theme = LIGHT
        self.exporting = False
        # How long the last drawing took.
        self.seconds = 0.0
        self._image: QImage | None = None
        self._made_for: object = None

    def draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError

    def draw_over(self, painter: QPainter, area: QRectF) -> None:
        """What moves too often to be kept."""

    def redraw(self) -> None:
        self._image = None
        self.update()

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        wanted = self.width(), self.height(), self.devicePixelRatioF()
        if self._image is None or wanted != self._made_for:
            self._image, self._made_for = blank_image(*wanted), wanted
            began = time.perf_counter()
            with gui_turn(), QPainter(self._image) as painter:
                self._draw_on_paper(painter)
            self.seconds = time.perf_counter() - began
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw_over(painter, QRectF(self.rect()))

    def export(self, painter: QPainter, target: QRectF) -> None:
        painter.save()
        painter.translate(target.topLeft())
        painter.scale(target.width() / self.width(), target.height() / self.height())
        self.exporting = True
        try:
            painter.setClipRect(self.rect(), Qt.ClipOperation.IntersectClip)
            self._draw_on_paper(painter)
            self.draw_over(painter, QRectF(self.rect()))
        finally:
            self.exporting = False
            painter.restore()

    def _draw_on_paper(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(self.theme.paper))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter, QRectF(self.rect()))


class Caption(Sketch):
    """Always as high, so that the picture holds still whatever it says."""

    LINES = 3
    _text = _hint = ""

    def text(self) -> str:
        return self._text

    def say(self, text: str, hint: str = "") -> None:
        """The hint is about the mouse, and is left out of files."""
        if (text, hint) != (self._text, self._hint):
            self._text, self._hint = text, hint
            self.setAccessibleDescription(text)
            self.redraw()

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self.setFixedHeight(round(self.LINES * QFontMetricsF(theme.font(11)).lineSpacing()) + 6)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        room, flags = area.adjusted(10, 2, -8, 0), Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextWordWrap
        painter.setPen(QColor(self.theme.muted))
        with_hint = self._text if self.exporting else f"{self._text} {self._hint}".strip()
        for text, size in (with_hint, 11), (self._text, 11), (self._text, 9), (self._text, 7.5):
            painter.setFont(self.theme.font(size))
            if painter.boundingRect(room, flags, text).height() <= room.height():
                break
        painter.drawText(room, flags, text)
