"""Buttons for the Data section and the dialogs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

WITHOUT_STOCK_ICONS = "QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }"


def push_button(name: str, text: str, slot: Callable[[], object], tip: str = "") -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.setObjectName(name)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: slot())
    return button
