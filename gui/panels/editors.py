"""One control for each kind of declared parameter."""

import random
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QWidget,
)

from gui.widgets import Picker, Slider, as_html, row, tool_button
from model.notches import nearest_notch, notches
from model.parameters import Choice, Number, Option, Parameter, Seed, Switch

LABEL_LETTERS = 10


class _Caption(QLabel):
    """Short ones are equally wide, so that their controls line up. A long one is never cut."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return (
            super().sizeHint().expandedTo(QSize(self.fontMetrics().horizontalAdvance("n" * LABEL_LETTERS), 0))
        )


class Editor(QWidget):
    # A value, typed text, or None for the default.
    edited = Signal(object)
    # A slider has been taken hold of (True) or let go (False).
    held = Signal(bool)

    def __init__(self, parameter: Parameter) -> None:
        super().__init__()
        self.parameter = parameter

    def show_value(self, parameter: Parameter, value: Any, automatic: Any = None) -> None:
        """`automatic` is what a value of None has been worked out to be."""
        raise NotImplementedError

    def _describe(self, control: QWidget) -> None:
        control.setObjectName(self.parameter.name)
        control.setAccessibleName(self.parameter.label)
        self.setToolTip(as_html(self.parameter.help))


class ChoiceEditor(Editor):
    def __init__(self, parameter: Choice, captioned: bool = True) -> None:
        super().__init__(parameter)
        self.box = Picker()
        self._describe(self.box)
        self._options = list(parameter.options.values())
        for option in self._options:
            self.box.addItem(option.label, option.name)
        self.box.currentIndexChanged.connect(lambda: self.edited.emit(self.box.currentData()))
        self.setLayout(row(_Caption(parameter.label), self.box, spacing=4) if captioned else row(self.box))
        self.refuse(lambda option: None)

    def show_value(self, parameter: Parameter, value: Any, automatic: Any = None) -> None:
        with QSignalBlocker(self.box):
            self.box.setCurrentIndex(self.box.findData(value))

    def refuse(self, reason_for: Callable[[Option], str | None]) -> None:
        """Greys out the options that have a reason, which their tooltip gives."""
        items = self.box.model()
        assert isinstance(items, QStandardItemModel)
        for index, option in enumerate(self._options):
            reason = reason_for(option)
            items.item(index).setEnabled(reason is None)
            items.item(index).setToolTip(as_html(reason or option.help))


class SwitchEditor(Editor):
    def __init__(self, parameter: Switch) -> None:
        super().__init__(parameter)
        self.box = QCheckBox(parameter.label)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._describe(self.box)
        self.box.toggled.connect(lambda on: self.edited.emit(on))
        self.setLayout(row(self.box))

    def show_value(self, parameter: Parameter, value: Any, automatic: Any = None) -> None:
        with QSignalBlocker(self.box):
            self.box.setChecked(value)


class _Entry(QLineEdit):
    _was_clicked = True

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._was_clicked = event.reason() not in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        super().focusInEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0" * 6) + 16, super().sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Otherwise Space and the digits would go on landing here, and not play or pick a class.
        # Whoever came by Tab keeps their place.
        if self._was_clicked and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.clearFocus()


class TextEditor(Editor):
    """Any value can be typed. A number has a slider too, and a seed a die."""

    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter)
        self.entry = _Entry()
        self._describe(self.entry)
        self.entry.editingFinished.connect(self._commit)
        self._shown = ""
        self._notches: list[float] = []
        self.slider = Slider(self)
        self.slider.hide()
        layout = row(_Caption(parameter.label), self.entry, spacing=4)
        if isinstance(parameter, Seed):
            layout.addWidget(
                tool_button("dice", "Roll again", lambda: self.edited.emit(random.randrange(1, 10_000)))
            )
        elif isinstance(parameter, Number):
            self.entry.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            self.slider.setAccessibleName(f"{parameter.label} slider")
            self.slider.setPageStep(1)
            self.slider.valueChanged.connect(lambda notch: self.edited.emit(self._notches[notch]))
            self.slider.sliderPressed.connect(lambda: self.held.emit(True))
            self.slider.sliderReleased.connect(lambda: self.held.emit(False))
            layout.insertWidget(1, self.slider, 1)
            self.slider.show()
        self.setLayout(layout)

    def show_value(self, parameter: Parameter, value: Any, automatic: Any = None) -> None:
        self.parameter = parameter
        self.setToolTip(as_html(parameter.help))
        shown = "" if value is None else parameter.write(value)
        if shown != self._shown or not self.entry.isModified():
            self._shown = shown
            self.entry.setText(shown)
            self.entry.setCursorPosition(0)
        self.entry.setPlaceholderText("auto" if automatic is None else parameter.write(automatic))
        if isinstance(parameter, Number) and not isinstance(parameter, Seed):
            self._notches = notches(parameter)
            with QSignalBlocker(self.slider):
                self.slider.setMaximum(len(self._notches) - 1)
                if (number := automatic if value is None else value) is not None:
                    self.slider.setValue(nearest_notch(self._notches, number))

    def _commit(self) -> None:
        text = self.entry.text().strip()
        self.entry.setModified(False)
        if text != self._shown:
            self.edited.emit(text or None)


def editor_for(parameter: Parameter, captioned: bool = True) -> Editor:
    if isinstance(parameter, Choice):
        return ChoiceEditor(parameter, captioned)
    return SwitchEditor(parameter) if isinstance(parameter, Switch) else TextEditor(parameter)
