"""An unexpected exception is told once, with details to copy, and the window carries on."""

import platform
import sys
import traceback
from types import TracebackType

from PySide6 import __version__ as pyside_version
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QWidget

from gui.widgets import column, label, push_button, row

INTERRUPTED = 130


class FaultDialog(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("fault")
        self.setWindowTitle("Something went wrong")
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setObjectName("fault-details")
        self.details.setAccessibleName("Details")
        self.details.setPlainText(
            f"Python {platform.python_version()}, PySide {pyside_version}, {platform.platform()}\n"
        )
        copy = push_button("Copy details", "copy-details", self._copy)
        close = push_button("Carry on", "carry-on", self.close)
        close.setDefault(True)
        heading = label("Boundary Lab ran into a fault of its own.", "heading")
        advice = label(
            "Your work is still there, and can be saved. The details help to fix the fault.", wrap=True
        )
        self.setLayout(column(heading, advice, self.details, row(copy, None, close), margins=(14, 12)))
        self.resize(620, 340)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.details.toPlainText())


class Faults(QObject):
    # Queued, because the exception may come in the middle of painting, or from another thread.
    _caught = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._dialog: FaultDialog | None = None
        self._seen: set[object] = set()
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._earlier_hook, sys.excepthook = sys.excepthook, self._catch

    def uninstall(self) -> None:
        if sys.excepthook == self._catch:
            sys.excepthook = self._earlier_hook

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            QApplication.exit(INTERRUPTED)
            return
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        if (key := (kind, *places[-1:])) not in self._seen:
            self._seen.add(key)
            sys.__excepthook__(kind, error, trace)
            self._caught.emit("".join(traceback.format_exception(kind, error, trace)))

    def _show(self, details: str) -> None:
        self._dialog = self._dialog or FaultDialog(self._window)
        self._dialog.details.appendPlainText(details)
        self._dialog.show()
