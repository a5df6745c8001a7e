"""The few controls that a page puts under its text."""

from PySide6.QtWidgets import QLabel

from gui.panels.form import Form
from gui.workbench import Workbench
from model.errors import InputError
from model.lessons.controls import WEIGHTS, offered, with_weights


class Controls(Form):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.setObjectName("lesson-controls")
        self.bench, self.document = bench, bench.document
        self.names: tuple[str, ...] = ()
        self._shown: object = None
        # It needs no heading.
        for heading in self.findChildren(QLabel):
            heading.hide()
        self.edited.connect(self._edit)
        self.held.connect(self._hold)

    def refresh(self) -> None:
        frame = self.bench.frame
        settings, moment = frame.experiment.settings, frame.moment
        parameters, values = offered(self.names, frame)
        learner = moment.run.learner if moment and moment.run.settings == settings else None
        state = parameters, [values[parameter.name] for parameter in parameters], learner
        if state != self._shown:
            self._shown = state
            self.show_values(parameters, values, learner.values if learner else {})
            self.setHidden(not parameters)
            self.refuse_options(frame)

    def _edit(self, name: str, value: object) -> None:
        if name == WEIGHTS.name:
            self._set_weights(value)
        else:
            self.bench.change_settings({name: value})
        # A refused value gives way to the one in force.
        self._shown = None
        self.refresh()

    def _set_weights(self, typed: object) -> None:
        try:
            experiment = with_weights(self.document.experiment, self.bench.frame, typed)
        except InputError as error:
            self.bench.say(str(error))
        else:
            self.bench.say("")
            self.document.edit("set weights", experiment, play=False)

    def _hold(self, held: bool) -> None:
        self.document.begin_gesture() if held else self.document.end_gesture()
