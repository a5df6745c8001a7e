"""Small widgets as this app likes them. Users' text stays plain in all of them."""

import html
from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QPushButton, QSizePolicy, QSlider, QToolButton, QWidget

from gui.icons import icon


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


def push_button(text: str, name: str, slot: Callable[[], object]) -> QPushButton:
    button = QPushButton(text)
    button.setObjectName(name)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(lambda: slot())
    return button


def tool_button(icon_name: str, name: str, slot: Callable[[], object] | None = None) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(icon_name))
    button.setIconSize(QSize(18, 18))
    button.setToolTip(name)
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
