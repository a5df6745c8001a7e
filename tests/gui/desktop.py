"""What a person does around the canvas: drops, dialogs and the sidebar's controls."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from tests.gui.user import LEFT, PLAIN

CTRL = Qt.KeyboardModifier.ControlModifier
Answer = QMessageBox.StandardButton


def table(path, rows=40, header="R&D,雪,income", classes=("<=50K", ">50K"), encoding="utf-8", shift=0.0):
    lines = [f"{n * 0.37 % 3 + n % 2 + shift:.2f},{n * 0.91 % 5:.2f},{classes[n % 2]}" for n in range(rows)]
    path.write_text("\n".join([header, *lines]) + "\n", encoding=encoding)
    return path


def drop(widget, what):
    """Through the system's window, as a real drag arrives. Returns the action that was taken."""
    offered = QMimeData()
    offered.setText(what) if isinstance(what, str) else offered.setUrls([QUrl.fromLocalFile(what)])
    at = QPointF(widget.mapTo(widget.window(), widget.rect().center()))
    rest = (
        Qt.DropAction.CopyAction | Qt.DropAction.MoveAction,
        offered,
        LEFT,
        Qt.KeyboardModifier.ShiftModifier,
    )
    for event in QDragEnterEvent(at, *rest), QDragMoveEvent(at, *rest), QDropEvent(at, *rest):
        QApplication.sendEvent(widget.window().windowHandle(), event)
    return event.dropAction() if event.isAccepted() else None


def click(user, name):
    user.qtbot.mouseClick(user.find(name), LEFT)


def loaded(user):
    """Waits for reading and saving, and then skips to the end of the run."""
    user.wait_until(lambda: not user.window.files.loader.is_busy)
    user.window.files.saver.wait()
    user.window.player.seek(None)
    user.settle()


def banner(user):
    shown = user.window.banner
    return shown.text.text() if shown.isVisible() else ""


def open_dialog(user, name):
    found = [dialog for dialog in user.window.findChildren(QDialog, name) if dialog.isVisible()]
    return found[0] if found else None


def type_path(user, dialog, path):
    entry = dialog.findChild(QLineEdit, "fileNameEdit")
    entry.setText(str(path))
    user.qtbot.keyClick(entry, Qt.Key.Key_Return, PLAIN)


def answering(user, action, *answers):
    """Answers each modal dialog that the action brings up with a button or a path. Returns the questions."""
    waiting, asked = list(answers), []

    def answer():
        dialog = QApplication.activeModalWidget()
        if dialog is None:
            return
        asked.append(dialog.selectedFiles()[0] if isinstance(dialog, QFileDialog) else dialog.text())
        if not waiting or waiting[0] is None:
            del waiting[:1]
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            type_path(user, dialog, waiting.pop(0))
        else:
            user.qtbot.mouseClick(dialog.button(waiting.pop(0)), LEFT)

    timer = QTimer(user.window, interval=5, timeout=answer)
    timer.start()
    action()
    user.wait_until(lambda: not waiting and not user.window.files.loader.is_busy)
    timer.stop()
    timer.deleteLater()
    user.window.files.saver.wait()
    assert len(asked) == len(answers), asked
    if user.window.isVisible():
        focus(user)
    return asked


def focus(user):
    user.window.activateWindow()
    user.wait_until(user.window.isActiveWindow)
