"""Buttons for the Data section and the dialogs."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialogButtonBox, QMessageBox, QPushButton


def remove_stock_icons(box: QDialogButtonBox | QMessageBox) -> None:
    for button in box.buttons():
        button.setIcon(QIcon())


def push_button(name: str, text: str, slot: Callable[[], object], tip: str = "") -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.setObjectName(name)
    button.setToolTip(tip)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: slot())
    return button
