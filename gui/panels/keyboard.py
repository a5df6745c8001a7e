"""Working the controls without a mouse: Tab goes in reading order, and a control keeps the keys it needs."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider, QTabBar, QWidget

Key = Qt.Key
SIDEWAYS = {Key.Key_Left, Key.Key_Right}
ENDS = {Key.Key_Home, Key.Key_End}


class Keyboard(QObject):
    def __init__(self, window: QWidget, home: QWidget) -> None:
        """Escape takes the focus back to `home`."""
        super().__init__(window)
        self._window, self._home = window, home
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Hears the keys that the control in focus has passed on."""
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() == Key.Key_Escape:
            self._home.setFocus()
        elif event.type() == QEvent.Type.ShortcutOverride:
            if event.key() in (Key.Key_Tab, Key.Key_Backtab):
                # Qt goes by the order of making, and controls are made when they are first needed.
                for one, following in pairwise(_controls(self._window)):
                    QWidget.setTabOrder(one, following)
            elif event.key() in _keys_of(self._window.focusWidget()):
                event.accept()
                return True
        return False


def _keys_of(control: QWidget | None) -> set[Qt.Key]:
    """Those that would otherwise work the playback."""
    match control:
        case QAbstractButton() if control.autoExclusive() or control.group():
            return {Key.Key_Space, *SIDEWAYS}
        case QAbstractButton():
            return {Key.Key_Space}
        case QComboBox():
            return {Key.Key_Space, *ENDS}
        case QSlider():
            return SIDEWAYS | ENDS
        case QTabBar():
            return SIDEWAYS
    return set()


def _controls(widget: QWidget) -> Iterator[QWidget]:
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
        yield widget
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    for child in _in_reading_order([one for one in children if one.isVisible() and not one.isWindow()]):
        yield from _controls(child)


def _in_reading_order(widgets: list[QWidget]) -> list[QWidget]:
    """Line by line. A line is whatever stands level with its first widget."""
    lines: list[list[QWidget]] = []
    for widget in sorted(widgets, key=QWidget.y):
        if lines and widget.y() < lines[-1][0].geometry().center().y():
            lines[-1].append(widget)
        else:
            lines.append([widget])
    return [widget for line in lines for widget in sorted(line, key=QWidget.x)]
