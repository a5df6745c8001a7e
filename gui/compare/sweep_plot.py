"""Training and held-out error, or loss, against one setting."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from gui.compare.curve_plot import Chart
from gui.drawing import draw_lines, draw_notice, draw_tag
from model.arrays import Floats
from model.classifiers.learner import Status
from model.comparison.sweep import Sweep, SweepPoint
from model.curves import FINE_STEPS, round_up
from model.parameters import Integer
from model.viewport import Viewport, padded
from model.wording import number, percent

# Losses that differ by more than this factor go on a logarithmic axis.
WIDE_RANGE = 30
LEAST_LOSS = 1e-4


class SweepPlot(Chart):
    """`measure` is "error" or "loss"."""

    chosen = Signal(float)

    def __init__(self, measure: str) -> None:
        super().__init__(f"sweep-{measure}")
        self.measure = measure
        self.y_axis.as_percent = measure == "error"
        self.setMinimumHeight(130)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.points: Sequence[SweepPoint] = ()
        self._current: float | None = None
        self._pointed: int | None = None
        # The value, and the training and held-out figure, of each point.
        self._table: Floats = np.empty((0, 3))

    def show_sweep(self, sweep: Sweep | None, points: Sequence[SweepPoint], current: float | None) -> None:
        self.points, self._current, self._pointed = tuple(points), current, None
        names = f"training_{self.measure}", f"held_out_{self.measure}"
        rows = [[point.value, *(getattr(point.trial, name) for name in names)] for point in points]
        self._table = np.array(rows, float).reshape(-1, 3)
        if sweep:
            self._fit(sweep)
        self.picture.update()

    def _fit(self, sweep: Sweep) -> None:
        sound = [point.trial.status is not Status.DIVERGED for point in self.points]
        figures = self._table[sound if any(sound) else slice(None), 1:]
        figures = figures[np.isfinite(figures)]
        high, low = float(figures.max(initial=0.01)), max(float(figures.min(initial=math.inf)), LEAST_LOSS)
        logarithmic = bool(self.measure == "loss" and high > max(WIDE_RANGE * low, 2))
        self.set_logarithmic(sweep.parameter.logarithmic and sweep.values[0] > 0, logarithmic)
        self.x_axis.whole_numbers = isinstance(sweep.parameter, Integer)
        ends = self.scaled(np.array([[sweep.values[0], low], [sweep.values[-1], high]]))
        bottom, top = (
            (math.floor(ends[0, 1]), math.ceil(ends[1, 1]))
            if logarithmic
            else (0, round_up(high, FINE_STEPS))
        )
        # The room at the top is for the words.
        heights = bottom - 0.05 * (top - bottom), top + 0.2 * (top - bottom)
        self.set_axes(
            (*padded(ends[0, 0], ends[1, 0], 0.04), *heights), (sweep.parameter.label, self.measure)
        )

    def pixels(self, column: int) -> Floats:
        """Of the training figures (1) or the held-out ones (2)."""
        viewport = self.picture_viewport
        pixels = viewport.pixels(self.scaled(self._table[:, [0, column]]))
        pixels[:, 1] = np.clip(pixels[:, 1], 4, viewport.height - 4)
        return pixels

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        theme, area = self.theme, self.picture.rect()
        if not self.points:
            draw_notice(painter, theme, "No results yet", area)
            return
        self.draw_rules(painter, viewport)
        if self._current is not None:
            x = viewport.pixels(self.scaled(np.array([self._current, 1.0])))[0]
            draw_lines(painter, np.array([[x, 0], [x, viewport.height]]), theme.pen(theme.muted, 1))
        for column, colour in (1, QColor(theme.accent)), (2, QColor(theme.ink)):
            pixels, style = (
                self.pixels(column),
                Qt.PenStyle.DashLine if column == 2 else Qt.PenStyle.SolidLine,
            )
            draw_lines(painter, pixels, theme.pen(colour, 1.7, style))
            for index, (point, (x, y)) in enumerate(zip(self.points, pixels.tolist(), strict=True)):
                if point.trial.status is Status.DIVERGED or point.obstacle:
                    self.draw_cross(painter, QPointF(x, 24 if math.isnan(y) else y), colour)
                elif not math.isnan(y):
                    radius = (4.5 if index == self._pointed and not self.exporting else 2.8) * theme.scale
                    painter.setPen(theme.pen(colour, 1.4))
                    painter.setBrush(QColor(theme.paper) if column == 2 else colour)
                    painter.drawEllipse(QPointF(x, y), radius, radius)
        self._draw_words(painter, area)

    def _draw_words(self, painter: QPainter, area: QRectF) -> None:
        theme, training, held_out = self.theme, "training", "held out (dashed)"
        left = area.topLeft() + QPointF(4, 0)
        if self._pointed is not None and not self.exporting:
            point, write = self.points[self._pointed], percent if self.measure == "error" else number
            _, first, second = self._table[self._pointed].tolist()
            training, held_out = f"at {point.value:g}: training {write(first)}", f"held out {write(second)}"
            if point.obstacle or point.trial.status is Status.DIVERGED:
                training, held_out = f"at {point.value:g}:", point.obstacle or "diverged"
        box = draw_tag(painter, theme, training, left, theme.accent, anchor=(0, 0))
        draw_tag(painter, theme, held_out, box.topRight() + QPointF(4, 0), anchor=(0, 0))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._nearest(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._nearest(event)) is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.points[index].value)

    def _point_at(self, index: int | None) -> None:
        if index != self._pointed:
            self._pointed = index
            self.picture.update()

    def _nearest(self, event: QMouseEvent) -> int | None:
        pixel = self.to_picture(event.position())
        if not self.points or not self.picture.rect().contains(*pixel.tolist()):
            return None
        return int(np.abs(self.pixels(1)[:, 0] - pixel[0]).argmin())
