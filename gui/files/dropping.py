"""Files and cells that are dropped anywhere on the window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class Dropping(QObject):
    def __init__(self, window: QWidget, take: Callable[[QMimeData], object]) -> None:
        super().__init__(window)
        self._window, self._take = window, take
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._window:
            # The system's window hears of a drag before any widget, even one that was made a moment ago.
            if event.type() == QEvent.Type.DragEnter:
                self._claim_drops()
        elif event.type() == QEvent.Type.Show:
            self._claim_drops()
            self._window.windowHandle().installEventFilter(self)
        elif isinstance(event, QDropEvent) and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            # Accepting a move would have a spreadsheet delete the cells.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                self._take(event.mimeData())
            return True
        return False

    def _claim_drops(self) -> None:
        """Plots and text boxes would swallow them."""
        for child in self._window.findChildren(QWidget):
            if child.window() is self._window:
                child.setAcceptDrops(False)
