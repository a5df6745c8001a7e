"""Loss and accuracy, always in view."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QShowEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from gui.compare.curve_plot import AGAINST, CurvePlot
from gui.pacing import Pacer
from gui.widgets import Readout, column, label, row, tool_button
from gui.workbench import Workbench
from model.comparison.kinds import runs_by_loss
from model.frame import Frame
from model.wording import number, percent

MOVING_MILLISECONDS = 50
CAPTIONS = {"iterations": "by iteration", "passes": "by pass", "seconds": "by second"}


class CurvesPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.setObjectName("curves")
        self.plots = {measure: CurvePlot(measure, compact=True) for measure in ("loss", "accuracy")}
        # A loss of a second kind gets axes of its own.
        self.other_loss = CurvePlot("loss", compact=True)
        self.other_loss.setObjectName("other-loss-curve")
        self._values = {measure: Readout(measure, Qt.AlignmentFlag.AlignRight) for measure in self.plots}
        self._against: dict[str, QAction] = {}
        self._options = self._options_button()
        layout = column(spacing=0, margins=(0, 3))
        layout.addLayout(row(label("Loss", "heading"), self._options, self._values["loss"], margins=(12, 0)))
        layout.addLayout(losses := row(spacing=0), 1)
        losses.addWidget(self.plots["loss"], 1)
        losses.addWidget(self.other_loss, 1)
        layout.addLayout(row(label("Accuracy", "heading"), self._values["accuracy"], margins=(12, 0)))
        layout.addWidget(self.plots["accuracy"], 1)
        self.setLayout(layout)
        self.other_loss.hide()
        for plot in *self.plots.values(), self.other_loss:
            bench.theme_changed.connect(plot.set_theme)
        self._pacer = Pacer(self, self.show_frame, MOVING_MILLISECONDS)
        bench.player.frame_changed.connect(self._pacer.offer)

    def showEvent(self, event: QShowEvent) -> None:
        self.show_frame(self.bench.frame)

    def show_frame(self, frame: Frame) -> None:
        view = frame.view
        self._against[view.curves_against].setChecked(True)
        self._logarithmic.setChecked(view.log_curves)
        if not self.isVisible():
            return
        caption = CAPTIONS[view.curves_against] + (", log" if view.log_curves else "")
        if caption != self._options.text():
            self._options.setText(caption)
        self._show_losses(frame)
        self.plots["accuracy"].show_frame(frame)
        for measure, readout in self._values.items():
            readout.setText(_reading(frame, measure))

    def _show_losses(self, frame: Frame) -> None:
        """Of more than two kinds, the first and the selected run's."""
        groups = list(runs_by_loss(frame).values())
        self.plots["loss"].show_frame(frame, groups[0] if groups else None)
        self.other_loss.setVisible(len(groups) > 1)
        if len(groups) > 1:
            chosen = next((runs for runs in groups[1:] if frame.experiment.selected in runs), groups[1])
            self.other_loss.show_frame(frame, chosen)

    def _options_button(self) -> QToolButton:
        bench, menu = self.bench, QMenu(self)
        group = QActionGroup(self)
        for name, words in AGAINST.items():
            choose = partial(bench.document.set_view, curves_against=name)
            action = self._against[name] = bench.action(
                f"against-{name}", f"Against {words}", choose, menu=menu
            )
            action.setCheckable(True)
            group.addAction(action)
        menu.addSeparator()
        self._logarithmic = bench.action("log-curves", "Loss on a log scale", self._switch_scale, menu=menu)
        self._logarithmic.setCheckable(True)
        button = tool_button("down", "The curves' axes")
        button.setObjectName("curve-options")
        button.setProperty("role", "fold")
        button.setIconSize(QSize(11, 11))
        button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setMenu(menu)
        return button

    def _switch_scale(self) -> None:
        self.bench.document.set_view(log_curves=not self.bench.document.view.log_curves)


def _reading(frame: Frame, measure: str) -> str:
    if frame.moment is None:
        return ""
    step, write = frame.moment.step, number if measure == "loss" else percent
    text = write(getattr(step, measure))
    if frame.moment.run.dataset.testing.any():
        if measure == "loss":
            # Its row has little room, and the status line has the training loss.
            return f"held out {write(step.test_loss)}"
        text += f" · held out {write(step.test_accuracy)}"
    return f"run {frame.experiment.selected + 1}: {text}" if len(frame.moments) > 1 else text
