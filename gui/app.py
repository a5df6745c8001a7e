"""Starts the window."""

import gc
import os
import sys
from argparse import Namespace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from gui.background import stop_all_workers
from gui.window import MainWindow

FIRST_SIZE = QSize(1400, 860)
# At most what a system adds: borders and a title bar.
FRAME_SIZE = QSize(16, 40)


def application() -> QApplication:
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setOrganizationName("Boundary Lab")
    app.setApplicationName("Boundary Lab")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "app.svg")))
    return app


def run_window(arguments: Namespace) -> int:
    app = application()
    window = MainWindow()
    room = app.primaryScreen().availableSize() - FRAME_SIZE
    window.resize(FIRST_SIZE.boundedTo(room))
    if room.width() < FIRST_SIZE.width() and room.height() < FIRST_SIZE.height():
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.files.begin(arguments)
    window.show()
    # What exists now lasts as long as the app, and searching it for garbage would drop frames.
    gc.freeze()
    gc.enable()
    status = app.exec()
    if not stop_all_workers(0.5):
        # A worker is inside a library's call. Nothing of its is worth waiting for, and Python would wait.
        os._exit(status)
    return status
