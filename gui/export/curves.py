"""The loss over the accuracy, as one picture. Each kind of loss has axes of its own."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.compare.curve_plot import CurvePlot
from gui.theme import Theme
from gui.widgets import column, row
from model.comparison.kinds import runs_by_loss
from model.frame import Frame


class Curves(QWidget):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self._losses = [(CurvePlot("loss"), runs) for runs in runs_by_loss(frame).values()]
        self._accuracy = CurvePlot("accuracy")
        self._plots = [*(plot for plot, _ in self._losses), self._accuracy]
        layout = column(row(*self._plots[:-1], spacing=0), self._accuracy, spacing=0)
        for plot in self._plots:
            plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(layout)

    def set_theme(self, theme: Theme) -> None:
        for plot in self._plots:
            plot.set_theme(theme)

    def show_frame(self, frame: Frame) -> None:
        for plot, runs in self._losses:
            plot.show_frame(frame, runs)
        self._accuracy.show_frame(frame)

    def export(self, painter: QPainter, target: QRectF) -> None:
        for plot in self._plots:
            plot.export(painter, QRectF(plot.geometry()).translated(target.topLeft()))
