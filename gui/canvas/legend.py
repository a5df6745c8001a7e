"""The strip under the canvas: each class's marker and name, and what the depth of colour means."""

from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter
from PySide6.QtWidgets import QGraphicsWidget, QWidget

from gui.canvas.scene import Scene
from gui.markers import draw_marker
from gui.theme import LIGHT
from model.outputs import PlainScores
from model.wording import percent

ROW = 18
RAMP = 72
CLASS_ROWS = 2


class ColourKey(NamedTuple):
    title: str
    low: str
    high: str
    styles: tuple[int, ...]


def colour_key(scene: Scene) -> ColourKey | None:
    predictor, shading = scene.predictor, scene.view.shading
    if predictor is None or scene.plane.kind == "line" or shading in ("regions", "none"):
        return None
    output, styles = predictor.output, tuple(scene.styles)
    if shading == "one-class":
        name, styles = predictor.problem.class_names[scene.focus_row][:24], (styles[scene.focus_row],)
        if isinstance(output, PlainScores):
            low, high = (f"{output.cut + side * 2 * output.reach:g}".replace("-", "−") for side in (-1, 1))
            return ColourKey(f"score of {name}", low, high, styles)
        return ColourKey(f"P({name})", "0", "100%", styles)
    if isinstance(output, PlainScores):
        title = f"score's distance from {output.cut:g}" if len(styles) == 2 else "lead in score"
        return ColourKey(title, "0", f"{2 * output.reach:g}+", styles)
    return ColourKey(
        "probability", "threshold" if predictor.is_shifted else percent(1 / len(styles), 0), "100%", styles
    )


class Legend(QGraphicsWidget):
    """Its height depends on the classes alone, so the axes hold still when a model appears."""

    def __init__(self) -> None:
        super().__init__()
        self._theme = LIGHT
        self._classes: tuple[tuple[str, int], ...] = ()
        self._key: ColourKey | None = None
        self._notes: tuple[str, ...] = ()
        self._width = 0.0
        self._places: list[tuple[QPointF, str]] = []
        self._classes_end = 0.0

    def show_scene(self, scene: Scene, notes: tuple[str, ...]) -> None:
        classes = tuple(zip(scene.dataset.class_names, scene.dataset.class_styles, strict=True))
        state = (scene.theme, classes, colour_key(scene), notes, scene.viewport.width)
        if state != (self._theme, self._classes, self._key, self._notes, self._width):
            self._theme, self._classes, self._key, self._notes, self._width = state
            self._lay_out()
            self.update()

    def _lay_out(self) -> None:
        scale, metrics = self._theme.scale, QFontMetricsF(self._theme.font(12))
        self._places, x, line = [], 0.0, 0
        for name, _ in self._classes:
            text = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, 150 * scale)
            width = metrics.horizontalAdvance(text) + 28 * scale
            if x and x + width > self._width - (50 if line == CLASS_ROWS - 1 else 0):
                if line == CLASS_ROWS - 1:
                    self._places.append((QPointF(x, line * ROW * scale), ""))
                    x += 50 * scale
                    break
                x, line = 0, line + 1
            self._places.append((QPointF(x, line * ROW * scale), text))
            x += width
        self._classes_end = x
        height = round((line + 2) * ROW * scale + 4)
        self.setMinimumHeight(height)
        self.setMaximumHeight(height)

    def paint(self, painter: QPainter, option: Any, widget: QWidget | None = None) -> None:
        theme, row = self._theme, ROW * self._theme.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(12))
        for shown, ((corner, text), (_, style)) in enumerate(zip(self._places, self._classes, strict=False)):
            if text:
                draw_marker(
                    painter, theme, style, corner + QPointF(7 * theme.scale, row / 2), 4.5 * theme.scale
                )
            words = text or f"+{len(self._classes) - shown}"
            self._write(painter, words, corner.x() + 16 * theme.scale, corner.y(), theme.ink)
        painter.setFont(theme.font(11))
        x, y = 0.0, self.size().height() - row - 2
        if key := self._key:
            x = self._write(painter, f"{key.title}:  {key.low}", x, y, theme.muted) + 4
            styles = key.styles[:4]
            for n, style in enumerate(styles):
                band = QRectF(x, y + row * (0.16 + 0.68 * n / len(styles)), RAMP, row * 0.68 / len(styles))
                ramp = QLinearGradient(band.topLeft(), band.topRight())
                ramp.setStops([(stop / 10, theme.shade(style, stop / 10)) for stop in range(11)])
                painter.fillRect(band, ramp)
            painter.setPen(QColor(theme.rule))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(QRectF(x, y + row * 0.16, RAMP, row * 0.68))
            x = self._write(painter, key.high, x + RAMP + 4, y, theme.muted) + 14
        self._write_notes(painter, x, y)

    def _write_notes(self, painter: QPainter, x: float, y: float) -> None:
        """Those that do not fit after the colour key go a line up, after the classes."""
        metrics, width = QFontMetricsF(painter.font()), self.size().width()
        fitting = len(self._notes)
        while fitting and x + metrics.horizontalAdvance(" · ".join(self._notes[:fitting])) > width:
            fitting -= 1
        self._write(painter, " · ".join(self._notes[:fitting]), x, y, self._theme.muted)
        x, y = max(x, self._classes_end), y - ROW * self._theme.scale
        rest = metrics.elidedText(" · ".join(self._notes[fitting:]), Qt.TextElideMode.ElideRight, width - x)
        self._write(painter, rest, x, y, self._theme.muted)

    def _write(self, painter: QPainter, text: str, x: float, y: float, colour: str) -> float:
        width = QFontMetricsF(painter.font()).horizontalAdvance(text)
        painter.setPen(QColor(colour))
        painter.drawText(
            QRectF(x, y, width + 4, ROW * self._theme.scale), Qt.AlignmentFlag.AlignVCenter, text
        )
        return x + width
