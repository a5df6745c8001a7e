"""A network's diagram: a small heatmap for each unit, and a line for each weight."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPainterPath

from gui.drawing import draw_tag
from gui.inspector.inside.diagram import Diagram, heat_image, sign_colours
from gui.inspector.strokes import draw_text
from gui.theme import Theme, faded
from model.arrays import Floats
from model.inside.units import UnitLayer, signed_shares
from model.wording import to_resolution

# A layer, from 0 for the inputs, and a unit in it.
Unit = tuple[int, int]

SMALLEST_TILE, LARGEST_TILE = 13, 54
# Up to these many weights between two layers, they have their numbers written on them; they are curves.
MOST_WRITTEN, MOST_CURVES = 6, 64


def unit_image(theme: Theme, values: Floats, colour: QColor | None, depth: float) -> QImage:
    """`colour` is the class's, for an output."""
    negative, positive = sign_colours(theme)
    return heat_image(signed_shares(values), QColor(theme.paper), negative, colour or positive, depth)


class NetworkDiagram(Diagram[Unit]):
    def __init__(self, on_pointing: Callable[[], None]) -> None:
        super().__init__("network-diagram", on_pointing)
        self.layers: list[UnitLayer] = []
        self._styles: list[int] = []

    @property
    def most_units(self) -> int:
        return int(np.clip((self.height() / self.theme.scale - 36) // (SMALLEST_TILE + 2), 2, 32))

    def show_layers(self, layers: list[UnitLayer], styles: list[int]) -> None:
        self.layers, self._styles = layers, styles[-layers[-1].size :]
        self.redraw()

    def colour_of(self, unit: Unit) -> QColor | None:
        return self.theme.class_colour(self._styles[unit[1]]) if unit[0] == len(self.layers) - 1 else None

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.layers:
            return
        self._lay_out(area)
        pointed = self.pointed if self.pointed in self.boxes and not self.exporting else None
        largest = max(float(np.abs(layer.weights).max()) for layer in self.layers[1:])
        for n in range(1, len(self.layers)):
            self._draw_weights(painter, n, max(largest, 1.5), pointed)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for unit, box in self.boxes.items():
            values = self.layers[unit[0]].maps[unit[1]]
            painter.drawImage(box, unit_image(self.theme, values, self.colour_of(unit), 0.85))
            painter.setPen(
                self.theme.pen(*(self.theme.ink, 2) if unit == pointed else (self.theme.muted, 0.8))
            )
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 1.5, 1.5)
        for n in range(len(self.layers)):
            self._draw_words(painter, area, n)

    def _is_roomy(self, layer: int) -> bool:
        """Whether there is room for a line of text under each unit."""
        return self.height() / self.theme.scale - 36 >= 46 * len(self.layers[layer].names)

    def _lay_out(self, area: QRectF) -> None:
        scale, last = self.theme.scale, len(self.layers) - 1
        room = area.adjusted(6, 20 * scale, -6, -16 * scale)
        metrics = QFontMetricsF(self.theme.font(10))
        # The names of the inputs and the outputs go under them, or else beside them.
        beside = {
            n: max(map(metrics.horizontalAdvance, self.layers[n].names)) + 20 * scale for n in (0, last)
        }
        margins = [min(38 * scale if self._is_roomy(n) else beside[n], room.width() / 4) for n in (0, last)]
        columns = np.linspace(room.left() + margins[0], room.right() - margins[1], last + 1).tolist()
        self.boxes = {}
        for n, (layer, x) in enumerate(zip(self.layers, columns, strict=True)):
            count = len(layer.names)
            pitch = min(room.height() / count, 2.3 * LARGEST_TILE * scale)
            side = pitch - (17 * scale if self._is_roomy(n) else max(pitch / 7, 2))
            side = max(round(min(side, LARGEST_TILE * scale, 0.55 * (columns[1] - columns[0]))), 2)
            for unit in range(count):
                y = room.center().y() + (unit - (count - 1) / 2) * pitch
                self.boxes[n, unit] = QRectF(round(x - side / 2) + 0.5, round(y - side / 2) + 0.5, side, side)

    def _draw_weights(self, painter: QPainter, n: int, largest: float, pointed: Unit | None) -> None:
        theme, weights = self.theme, self.layers[n].weights
        colours, strengths = sign_colours(theme), np.nan_to_num(np.abs(weights) / largest)
        ends = [QPointF(self.boxes[n, u].left(), self.boxes[n, u].center().y()) for u in range(len(weights))]
        sources = [self.boxes[n - 1, u] for u in range(weights.shape[1])]
        starts = [QPointF(box.right(), box.center().y()) for box in sources]
        is_few, written = weights.size <= MOST_CURVES, []
        # The strongest go on top.
        for to, source in np.column_stack(np.unravel_index(strengths.argsort(None), weights.shape)).tolist():
            strength, a, b = float(strengths[to, source]), starts[source], ends[to]
            is_lit = pointed in ((n, to), (n - 1, source))
            opacity = (0.3 + 0.6 * strength if is_few or is_lit else strength) * (
                0.2 if pointed and not is_lit else 1
            )
            colour = faded(colours[int(weights[to, source] > 0)], opacity)
            if is_few or is_lit:
                curve, middle = QPainterPath(a), (a.x() + b.x()) / 2
                curve.cubicTo(QPointF(middle, a.y()), QPointF(middle, b.y()), b)
                boldest = 4 if weights.size <= 16 else 2.5
                painter.strokePath(curve, theme.pen(colour, 0.6 + boldest * strength))
                if weights.size <= MOST_WRITTEN and b.x() - a.x() > 55 * theme.scale:
                    spot = curve.pointAtPercent(0.5 if min(weights.shape) == 1 else 0.72)
                    written.append((short(float(weights[to, source])), spot))
            elif opacity > 0.03:
                painter.setPen(theme.pen(colour, 1 / theme.scale))
                painter.drawLine(QLineF(a, b))
        for text, spot in written:
            draw_tag(painter, theme, text, spot, size=10)

    def _draw_words(self, painter: QPainter, area: QRectF, n: int) -> None:
        theme, layer, last = self.theme, self.layers[n], len(self.layers) - 1
        boxes = [self.boxes[n, unit] for unit in range(len(layer.names))]
        x = boxes[0].center().x()
        gap = min(b - a for a, b in pairwise(self.boxes[m, 0].center().x() for m in range(last + 1)))
        room = min(gap - 4, 2 * x - 4, 2 * (area.right() - x) - 4)
        hidden = f"layer {n}" if gap > 48 * theme.scale else str(n)
        heading = "in" if n == 0 else "out" if n == last else hidden
        draw_text(painter, theme, heading, QPointF(x, 2), anchor=(0.5, 0), size=11)
        if layer.size > len(boxes):
            more = f"+{layer.size - len(boxes):,}"
            draw_text(painter, theme, more, QPointF(x, area.bottom()), gap, (0.5, 1), 10 if gap > 34 else 8)
        for unit, (name, box) in enumerate(zip(layer.names, boxes, strict=True)):
            bias = f"bias {short(float(layer.biases[unit]))}"
            is_written = n > 0 and layer.weights.size <= MOST_WRITTEN
            if self._is_roomy(n):
                lines = [name] * (n in (0, last)) + [bias] * (is_written and (n < last or len(boxes) < 4))
                for place, text in enumerate(lines):
                    at = QPointF(x, box.bottom() + 1 + 12 * place * theme.scale)
                    draw_text(painter, theme, text, at, room, (0.5, 0))
            elif n == 0:
                draw_text(
                    painter, theme, name, QPointF(box.left() - 4, box.center().y()), box.left() - 8, (1, 0.5)
                )
            elif n == last:
                at = QPointF(box.right() + 4, box.center().y())
                draw_text(painter, theme, name, at, area.right() - at.x() - 2, (0, 0.5))


def short(value: float) -> str:
    return to_resolution(value, 0.01 if abs(value) < 1e4 else abs(value) / 100)
