"""Controls near the canvas. A click on one leaves the keyboard where it was."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

Control = TypeVar("Control", bound=QWidget)


def named(control: Control, name: str, title: str, help: str = "") -> Control:
    control.setObjectName(name)
    control.setAccessibleName(title)
    control.setToolTip(help)
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return control


def text_button(name: str, text: str, help: str) -> QToolButton:
    button = named(QToolButton(), name, text, help)
    button.setText(text)
    return button
