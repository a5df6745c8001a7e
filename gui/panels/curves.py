"""Loss and accuracy, up to the iteration on screen."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from gui.drawing import draw_lines, draw_notice
from gui.plot import Plot
from gui.widgets import Readout, column, label, row
from gui.workbench import Workbench
from model.arrays import Floats
from model.curves import curve_until, round_up
from model.frame import Frame
from model.viewport import Viewport
from model.wording import number, percent


class CurvePlot(Plot):
    """`measure` is "loss" or "accuracy"."""

    def __init__(self, measure: str) -> None:
        super().__init__(f"{measure}-curve")
        self.measure = measure
        self.y_axis.as_percent = measure == "accuracy"
        self.x_axis.whole_numbers = True
        self.setMinimumHeight(70)
        self._curves: list[tuple[Floats, bool]] = []

    def show_frame(self, frame: Frame) -> None:
        self._curves = []
        if moment := frame.moment:
            for name in self.measure, f"test_{self.measure}":
                points = curve_until(moment.run.history, name, moment.step.iteration)
                if np.isfinite(points).all():
                    self._curves.append((points, name != self.measure))
            first, highest = moment.run.history.first, max(float(c[:, 1].max()) for c, _ in self._curves)
            reach = min(
                round_up(max(moment.step.iteration - first, 10)), max(moment.run.last_possible - first, 1)
            )
            top = 1.0 if self.measure == "accuracy" else round_up(highest / 1.25) * 1.25
            self.set_axes((first - 0.01 * reach, first + 1.02 * reach, -0.04 * top, 1.05 * top))
        self.picture.update()

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        if not self._curves:
            draw_notice(painter, self.theme, "No model yet", self.picture.rect())
        for points, held_out in self._curves:
            colour = QColor(self.theme.muted if held_out else self.theme.accent)
            pixels = viewport.pixels(points)
            draw_lines(
                painter,
                pixels,
                self.theme.pen(colour, 1.6, Qt.PenStyle.DashLine if held_out else Qt.PenStyle.SolidLine),
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawEllipse(QPointF(*pixels[-1]), 3, 3)


class CurvesPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setObjectName("curves")
        self.plots = {measure: CurvePlot(measure) for measure in ("loss", "accuracy")}
        self._values = {measure: Readout(measure, Qt.AlignmentFlag.AlignRight) for measure in self.plots}
        layout = column(spacing=0, margins=(0, 4))
        for measure, plot in self.plots.items():
            layout.addLayout(row(label(measure.title(), "heading"), self._values[measure], margins=(12, 0)))
            layout.addWidget(plot, 1)
            bench.theme_changed.connect(plot.set_theme)
        self.setLayout(layout)
        bench.player.frame_changed.connect(self.show_frame)

    def show_frame(self, frame: Frame) -> None:
        for measure, plot in self.plots.items():
            plot.show_frame(frame)
            write, text = number if measure == "loss" else percent, ""
            if frame.moment:
                text = write(getattr(frame.moment.step, measure))
                if frame.dataset.testing.any():
                    text += f" · held out {write(getattr(frame.moment.step, f'test_{measure}'))}"
            self._values[measure].setText(text)
