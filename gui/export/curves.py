"""The loss over the accuracy, each under its heading, as one picture."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.export.caption import caption_height, draw_caption
from gui.panels.curves import CurvePlot
from gui.theme import LIGHT, Theme
from model.frame import Frame
from model.wording import number, percent

WRITTEN = {"loss": number, "accuracy": percent}


class Curves(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._theme = LIGHT
        self._plots = {measure: CurvePlot(measure) for measure in WRITTEN}
        self._values = dict.fromkeys(WRITTEN, "")
        for plot in self._plots.values():
            plot.setParent(self)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        for plot in self._plots.values():
            plot.set_theme(theme)

    def show_frame(self, frame: Frame) -> None:
        for measure, plot in self._plots.items():
            plot.resize(self.width(), self.height() // 2 - caption_height(self._theme))
            plot.show_frame(frame)
            if frame.moment and len(frame.moments) == 1:
                step, write = frame.moment.step, WRITTEN[measure]
                self._values[measure] = write(getattr(step, measure))
                if frame.dataset.testing.any():
                    self._values[measure] += f" · held out (dashed) {write(getattr(step, f'test_{measure}'))}"

    def export(self, painter: QPainter, target: QRectF) -> None:
        for row, (measure, plot) in enumerate(self._plots.items()):
            half = QRectF(
                target.x(), target.y() + row * (self.height() // 2), self.width(), self.height() // 2
            )
            draw_caption(painter, self._theme, half, measure.title(), self._values[measure])
            plot.export(painter, half.adjusted(0, caption_height(self._theme), 0, 0))
