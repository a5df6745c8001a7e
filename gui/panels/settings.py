"""The selected run's settings."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from gui.panels.form import Form
from gui.widgets import as_html, column, label, push_button, row
from gui.workbench import Workbench
from model.frame import Frame
from model.parameters import Parameter, Values
from model.settings import Settings


def _sections(settings: Settings) -> dict[str, list[Parameter]]:
    """Parameters come in order, each after the picker that brings it in."""
    sections: dict[str, list[Parameter]] = {"classifier": [], "optimizer": [], "feature-map": []}
    current = "classifier"
    for name, parameter in settings.parameters.items():
        current = name if name in sections else current
        sections[current].append(parameter)
    return sections


class SettingsPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench, self.document = bench, bench.document
        self.forms = {
            "classifier": Form("Classifier", "classifier"),
            "optimizer": Form("Optimizer", "optimizer"),
            "feature-map": Form("Inputs"),
        }
        for name, form in self.forms.items():
            form.setObjectName(f"{name}-settings")
            form.edited.connect(self._edit)
            form.held.connect(self._hold)
        self._keep_learning = QCheckBox("Keep learning")
        self._keep_learning.setObjectName("keep-learning")
        self._keep_learning.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._keep_learning.setToolTip(
            as_html("After an edit, go on from the weights on screen and not from the start.")
        )
        self._keep_learning.toggled.connect(self._set_keep_learning)
        self._start_note = label(role="muted", wrap=True)
        forget = push_button(
            "Reset", "forget-start", self._forget_start, "Go back to the usual starting weights"
        )
        self._start = QWidget()
        self._start.setLayout(starts := row(self._start_note, forget))
        starts.setStretch(0, 1)
        inputs = column(self.forms["feature-map"], self._keep_learning, self._start, spacing=5)
        self.setLayout(column(self.forms["classifier"], self.forms["optimizer"], inputs, spacing=14))
        self._shown: object = None
        bench.player.frame_changed.connect(self.show_frame)
        self.show_frame(bench.frame)

    def show_frame(self, frame: Frame) -> None:
        settings, moment = frame.experiment.settings, frame.moment
        learner = moment.run.learner if moment and moment.run.settings == settings else None
        state = (settings, learner, frame.experiment.keep_learning)
        if state == self._shown:
            return
        self._shown = state
        automatic: Values = learner.values if learner else {}
        for name, parameters in _sections(settings).items():
            form = self.forms[name]
            form.show_values(parameters, settings.values, automatic)
            form.setHidden(not parameters)
            form.refuse_options(frame)
        with QSignalBlocker(self._keep_learning):
            self._keep_learning.setChecked(frame.experiment.keep_learning)
        if learner:
            self._keep_learning.setHidden(not learner.resumable)
        self._start.setHidden(settings.start is None)
        if settings.start:
            where = f" at iteration {settings.start.iteration:,}" if settings.start.iteration else ""
            self._start_note.setText(f"Starts from set weights{where}; the optimizer's memory begins afresh.")

    def _edit(self, name: str, value: object) -> None:
        self.bench.change_settings({name: value})
        # A refused value, or one that changes nothing, gives way to the one in force.
        self._shown = None
        if not self.document.in_gesture:
            self.show_frame(self.bench.frame)

    def _hold(self, held: bool) -> None:
        self.document.begin_gesture() if held else self.document.end_gesture()

    def _set_keep_learning(self, on: bool) -> None:
        self.document.edit("switch Keep learning", replace(self.document.experiment, keep_learning=on))

    def _forget_start(self) -> None:
        self.document.edit("reset the start", self.document.experiment.with_start(None), play=True)
