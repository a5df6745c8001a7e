"""A form made from declared parameters: those that apply, with the rare ones folded away."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.panels.editors import ChoiceEditor, Editor, editor_for
from gui.widgets import column, label, quiet_button, row
from model.frame import Frame
from model.parameters import Choice, Parameter, Values


class Form(QWidget):
    # The parameter's name, and a value, typed text, or None for the default.
    edited = Signal(str, object)
    held = Signal(bool)

    def __init__(self, title: str = "", lead: str = "") -> None:
        """`lead` names a picker that heads the form, with no caption and its choice explained."""
        super().__init__()
        self.editors: dict[str, Editor] = {}
        self._lead = lead
        self._order: list[str] = []
        self._asked: object = None
        self._last: tuple[Sequence[Parameter], Values, Values] = ((), {}, {})
        self._fold = quiet_button("More", "")
        self._fold.setCheckable(True)
        self._fold.setAccessibleName(f"More {title.lower()} settings")
        self._fold.toggled.connect(lambda: self.show_values(*self._last))
        self._help = label(role="muted", wrap=True)
        self._rows = column(spacing=5)
        self.setLayout(column(row(label(title, "heading"), None, self._fold), self._rows, spacing=4))

    def show_values(
        self, parameters: Sequence[Parameter], values: Values, automatic: Mapping[str, object] = {}
    ) -> None:
        self._last = parameters, values, automatic
        unfolded = self._fold.isChecked()
        # A rare setting that has been changed stays in sight: it explains the picture.
        folded = [p for p in parameters if p.rare and values[p.name] == p.default]
        shown = [p for p in parameters if unfolded or p not in folded or self._is_in_use(p.name)]
        self._fold.setText("Less" if unfolded else "More")
        self._fold.setVisible(bool(folded))
        if [p.name for p in shown] != self._order:
            self._arrange(shown)
        for parameter in shown:
            self.editors[parameter.name].show_value(
                parameter, values[parameter.name], automatic.get(parameter.name)
            )
            if parameter.name == self._lead and isinstance(parameter, Choice):
                self._help.setText(parameter.options[values[parameter.name]].help)

    def refuse_options(self, frame: Frame) -> None:
        """Greys out those that cannot work with the selected run."""
        settings, moment = frame.experiment.settings, frame.moment
        size = (
            {"weight_count": len(moment.step.weights)} if moment and moment.run.settings == settings else {}
        )
        if (asked := (settings.values, size, self._order)) == self._asked:
            return
        self._asked = asked
        for name in self._order:
            if isinstance(editor := self.editors[name], ChoiceEditor):
                editor.refuse(lambda option: option.refusal({**settings.values, **size}))

    def _is_in_use(self, name: str) -> bool:
        editor = self.editors.get(name)
        return editor is not None and name in self._order and editor.underMouse()

    def _arrange(self, shown: Sequence[Parameter]) -> None:
        self._order = [parameter.name for parameter in shown]
        # Not `takeAt`, which leaves the label's new place in the layout with a stale height.
        for part in self._help, *self.editors.values():
            self._rows.removeWidget(part)
        for name, editor in self.editors.items():
            if name not in self._order:
                editor.hide()
        for parameter in shown:
            if parameter.name not in self.editors:
                editor = self.editors[parameter.name] = editor_for(parameter, parameter.name != self._lead)
                editor.edited.connect(partial(self.edited.emit, parameter.name))
                editor.held.connect(self.held)
            self._rows.addWidget(self.editors[parameter.name])
            self.editors[parameter.name].show()
            if parameter.name == self._lead:
                self._rows.addWidget(self._help)
        if self._help.parentWidget():
            self._help.setVisible(self._lead in self._order)
