"""Small widgets as this app likes them. Users' text stays plain in all of them."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QDialogButtonBox,
    QLabel,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QToolButton,
    QWidget,
)

from gui.icons import icon

Control = TypeVar("Control", bound=QWidget)


def as_html(text: str) -> str:
    """For tooltips, axis titles and whatever else would guess that plain text is markup."""
    return f"<span>{html.escape(text)}</span>"


def as_caption(text: str) -> str:
    """For buttons and menus, which take an ampersand for a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """`role` is "heading", "muted" or nothing."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def named(control: Control, name: str, title: str = "", help: str = "") -> Control:
    """Tests find it by `name`, and screen readers say `title`. A click leaves the keyboard where it was."""
    control.setObjectName(name)
    control.setAccessibleName(title)
    control.setToolTip(help)
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return control


def push_button(
    text: str, name: str, slot: Callable[[], object] | None = None, help: str = ""
) -> QPushButton:
    button = named(QPushButton(text), name, help=help)
    if slot:
        button.clicked.connect(lambda: slot())
    return button


def text_button(text: str, name: str, help: str = "") -> QToolButton:
    button = named(QToolButton(), name, text, help)
    button.setText(text)
    return button


def quiet_button(text: str, name: str, help: str = "") -> QToolButton:
    """Looks like a link."""
    button = text_button(text, name, help)
    button.setProperty("role", "fold")
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    return button


def choice_button(text: str, name: str, slot: Callable[[], object]) -> QToolButton:
    """Of those with one parent, one is down."""
    button = text_button(text, name)
    button.setCheckable(True)
    button.setAutoExclusive(True)
    button.clicked.connect(lambda: slot())
    return button


def tool_button(icon_name: str, title: str, slot: Callable[[], object] | None = None) -> QToolButton:
    button = named(QToolButton(), "", title, title)
    button.setIcon(icon(icon_name))
    button.setIconSize(QSize(18, 18))
    if slot:
        button.clicked.connect(lambda: slot())
    return button


def action_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(20, 20))
    button.setAccessibleName(action.iconText())
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


def remove_stock_icons(box: QDialogButtonBox | QMessageBox) -> None:
    for button in box.buttons():
        button.setIcon(QIcon())


def row(
    *items: QWidget | QBoxLayout | None, spacing: int = 6, margins: tuple[int, int] = (0, 0)
) -> QBoxLayout:
    """Side by side; None is a stretch."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight)
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QWidget):
            layout.addWidget(item)
        else:
            layout.addLayout(item)
    return layout


def column(
    *items: QWidget | QBoxLayout | None, spacing: int = 6, margins: tuple[int, int] = (0, 0)
) -> QBoxLayout:
    layout = row(*items, spacing=spacing, margins=margins)
    layout.setDirection(QBoxLayout.Direction.TopToBottom)
    return layout


class Picker(QComboBox):
    """Scrolling past it must not change it."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(30)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """As Qt's, but a name that does not fit ends in an ellipsis and not in half a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()


class Slider(QSlider):
    """A click on its groove goes straight there, as on any player. Scrolling past changes nothing."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Qt would jump first and take hold after, and the jump would be an undo step of its own.
        self.setSliderDown(self.maximum() > self.minimum())
        # Fusion has the jump on the middle button.
        button = Qt.MouseButton.MiddleButton
        places = event.position(), event.globalPosition()
        super().mousePressEvent(QMouseEvent(event.type(), *places, button, button, event.modifiers()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Readout(QWidget):
    """One line that changes at every frame. Unlike a QLabel, it never causes a new layout."""

    def __init__(
        self, name: str, alignment: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft, room: str = ""
    ) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(name)
        self._text, self._alignment, self._room = "", alignment, room
        wide = QSizePolicy.Policy.Fixed if room else QSizePolicy.Policy.Expanding
        self.setSizePolicy(wide, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._room) + 4, self.fontMetrics().height() + 2)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self._text, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self._alignment | Qt.AlignmentFlag.AlignVCenter, shown)
