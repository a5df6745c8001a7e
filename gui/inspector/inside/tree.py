"""A tree's diagram: its questions from the top down, and its leaves as pies."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QMouseEvent, QPainter, QPainterPath

from gui.inspector.inside.diagram import Diagram
from gui.inspector.strokes import draw_text
from gui.theme import faded, mixed
from model.arrays import Mask
from model.inside.branches import Branch

LEAF_ROOM, LEVEL_ROOM = 36, 46


class TreeDiagram(Diagram[int]):
    def __init__(self, on_change: Callable[[], None]) -> None:
        super().__init__("tree-diagram", on_change)
        self.branches: dict[int, Branch] = {}
        # The node at the top. A click on a folded branch goes down into it.
        self.root = 0
        self._roots: list[int] = []
        self._styles: list[int] = []

    @property
    def room(self) -> tuple[int, int]:
        """For so many leaves, so many questions down."""
        width, height = self.width() / self.theme.scale, self.height() / self.theme.scale
        return max(int((width - 16) // LEAF_ROOM), 2), max(int((height - 66) // LEVEL_ROOM), 1)

    def show_branches(self, branches: dict[int, Branch], styles: list[int]) -> None:
        self.branches, self._styles = branches, styles
        self.redraw()

    def go_to_top(self) -> None:
        self.root, self._roots = 0, []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self.part_under(event)
        if node is not None and node in self.branches and self.branches[node].folded:
            self._roots.append(self.root)
            self.root = node
        elif node == self.root and self._roots:
            self.root = self._roots.pop()
        self.pointed = None
        self._on_pointing()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if not self.branches:
            return
        scale, top = self.theme.scale, next(iter(self.branches.values()))
        room = area.adjusted(8, 22 * scale, -8, -42 * scale)
        deepest = max(branch.depth for branch in self.branches.values())
        drop = min(room.height() / max(deepest, 1), 90 * scale)
        first = room.center().y() - drop * deepest / 2
        places = {
            node: QPointF(room.left() + branch.across * room.width(), first + branch.depth * drop)
            for node, branch in self.branches.items()
        }
        for node, branch in self.branches.items():
            if branch is not top:
                share = float(branch.counts.sum() / top.counts.sum())
                self._draw_bough(painter, branch, places[branch.parent], places[node], share)
        self.boxes = {}
        for node, branch in self.branches.items():
            at = places[node]
            beside = [abs(p.x() - at.x()) for other, p in places.items() if other != node and p.y() == at.y()]
            width = min(*(gap - 4 for gap in beside), 2 * at.x() - 4, 2 * (area.right() - at.x()) - 4)
            is_lit = node == self.pointed and not self.exporting
            draw = self._draw_question if branch.question else self._draw_leaf
            self.boxes[node] = draw(painter, branch, at, width, is_lit)

    def _colour(self, branch: Branch) -> QColor:
        """The commonest class's, paler the more mixed the points are."""
        shares, even = branch.counts / branch.counts.sum(), 1 / len(branch.counts)
        colour = self.theme.class_colour(self._styles[int(shares.argmax())])
        return mixed(QColor(self.theme.rule), colour, 0.75 * float(shares.max() - even) / (1 - even))

    def _draw_bough(self, painter: QPainter, branch: Branch, a: QPointF, b: QPointF, share: float) -> None:
        curve, middle = QPainterPath(a), a.y() + 0.6 * (b.y() - a.y())
        curve.cubicTo(QPointF(a.x(), middle), QPointF(b.x(), middle - 0.2 * (b.y() - a.y())), b)
        painter.strokePath(curve, self.theme.pen(self._colour(branch), 1.3 + 14 * share))
        if branch.depth == 1:
            side = -1 if b.x() < a.x() else 1
            at = curve.pointAtPercent(0.68) + QPointF(side * 8, -8 - 5 * share) * self.theme.scale
            draw_text(painter, self.theme, "yes" if side < 0 else "no", at, anchor=(0.5 - side / 2, 0.5))

    def _draw_question(
        self, painter: QPainter, branch: Branch, at: QPointF, room: float, lit: bool
    ) -> QRectF:
        assert branch.question is not None
        theme, (name, threshold) = self.theme, branch.question
        metrics, limit = QFontMetricsF(theme.font(10)), f"≤ {threshold_text(threshold)}"
        lines = [f"{name} {limit}"]
        if metrics.horizontalAdvance(lines[0]) + 10 > min(room, 80 * theme.scale):
            lines = [name, limit]
        width = max(
            min(max(map(metrics.horizontalAdvance, lines)) + 10, room), metrics.horizontalAdvance(limit) + 6
        )
        box = QRectF(0, 0, width, 12 * theme.scale * len(lines) + 6)
        box.moveCenter(at)
        painter.setPen(theme.pen(theme.ink, 2) if lit else theme.pen(theme.muted, 0.8))
        painter.setBrush(QColor(theme.paper))
        painter.drawRoundedRect(box, 4, 4)
        for place, text in enumerate(lines):
            shift = QPointF(0, 12 * theme.scale * (place - (len(lines) - 1) / 2))
            size = 10 if metrics.horizontalAdvance(text) <= width - 4 else 8.4
            draw_text(painter, theme, text, at + shift, width - 3, size=size, colour=theme.ink)
        return box

    def _draw_leaf(self, painter: QPainter, branch: Branch, at: QPointF, room: float, lit: bool) -> QRectF:
        theme, total = self.theme, float(branch.counts.sum())
        box = QRectF(0, 0, 20 * theme.scale, 20 * theme.scale)
        box.moveCenter(at)
        painter.setPen(Qt.PenStyle.NoPen)
        angle = 90.0
        for style, count in zip(self._styles, branch.counts.tolist(), strict=True):
            painter.setBrush(theme.class_colour(style))
            if count == total:
                painter.drawEllipse(box)
            elif count:
                painter.drawPie(box, round(16 * angle), round(16 * 360 * count / total))
            angle += 360 * count / total
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(theme.pen(theme.ink, 2) if lit else theme.pen(theme.paper, 1))
        painter.drawEllipse(box)
        below = QPointF(at.x(), box.bottom() + 1)
        size = f"{total:.0f}" if total < 1e5 else f"{total / 1000:.0f}k"
        draw_text(painter, theme, size, below, room + 4, (0.5, 0))
        if branch.folded:
            below += QPointF(0, 11 * theme.scale)
            draw_text(painter, theme, f"+{branch.folded}", below, room + 4, (0.5, 0), colour=theme.accent)
        return box


def description(branch: Branch, class_names: list[str]) -> str:
    """Its commonest classes with their counts, and its question in full."""
    counts = zip(branch.counts.tolist(), class_names, strict=False)
    present = sorted(((count, name) for count, name in counts if count), key=lambda pair: -pair[0])
    text = ", ".join(
        [f"{count:,.0f} of “{name}”" for count, name in present[:3]] + ["…"] * (len(present) > 3)
    )
    return (
        f"{text}\n{branch.question[0]} ≤ {threshold_text(branch.question[1])}?" if branch.question else text
    )


def threshold_text(value: float) -> str:
    digits = f"{value:.0f}" if 1e4 <= abs(value) < 1e10 else f"{value:.4g}"
    return digits.replace("-", "−")


def veil_image(inside: Mask, paper: QColor) -> QImage:
    """Clear over a node's region, and all but opaque everywhere else."""
    pixels = np.where(inside, 0, faded(paper, 0.9).rgba()).astype(np.uint32)
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], QImage.Format.Format_ARGB32).copy()
