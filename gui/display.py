"""A true message where Qt cannot start. Left alone it aborts, and blames one library whatever the cause."""

import atexit
import ctypes
import os
import sys
from pathlib import Path

from model.errors import InputError

CANNOT_START = 2
# What Qt needs on Debian and Ubuntu. The Makefile installs the same.
PACKAGES = (
    "libegl1 libgl1 libx11-6 libdbus-1-3 libfontconfig1 libfreetype6 libglib2.0-0 libxkbcommon0 libx11-xcb1 "
    "libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 libxcb-keysyms1 libxcb-randr0 "
    "libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1 libxcb-util1 libxcb-xfixes0 libxcb-xkb1"
)
WITHOUT_DISPLAY = "“boundary-lab fit” and “boundary-lab render” need no display."


def explain_failures_to_start(needs_display: bool = True) -> None:
    """Call this before anything else imports Qt. Raises InputError if Qt cannot be loaded."""
    if not needs_display and sys.platform not in ("win32", "darwin"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        from PySide6 import QtCore, QtWidgets
    except ImportError as error:
        raise InputError(_missing_library(error)) from None

    held_back: list[str] = []

    def on_message(kind: QtCore.QtMsgType, context: QtCore.QMessageLogContext, text: str) -> None:
        if QtWidgets.QApplication.screens():
            QtCore.qInstallMessageHandler(None)
            print(text, file=sys.stderr)
        elif kind == QtCore.QtMsgType.QtFatalMsg:
            plugins = QtCore.QLibraryInfo.path(QtCore.QLibraryInfo.LibraryPath.PluginsPath)
            print(f"boundary-lab: {_cause(Path(plugins), [*held_back, text])}", file=sys.stderr, flush=True)
            # Qt aborts as soon as this returns, and no exception can pass through it.
            os._exit(CANNOT_START)
        else:
            held_back.append(text)

    QtCore.qInstallMessageHandler(on_message)
    atexit.register(QtCore.qInstallMessageHandler, None)


def _cause(plugins: Path, said: list[str]) -> str:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform.startswith("linux") and platform in ("", "xcb", "wayland"):
        x11, wayland = os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")
        if not x11 and not wayland:
            return f"There is no display to open the window on: DISPLAY is not set. {WITHOUT_DISPLAY}"
        if x11 and platform != "wayland":
            try:
                ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
            except OSError as error:
                return _missing_library(error)
        return f"The display “{x11 or wayland}” does not answer, or refuses this user. {WITHOUT_DISPLAY}"
    return f"Qt could not start. {said[0].strip()}"


def _missing_library(error: Exception) -> str:
    message = f"Qt cannot load a library that it needs: {error}."
    if isinstance(error, ModuleNotFoundError) or not sys.platform.startswith("linux"):
        return f"{message} Install Boundary Lab again."
    return f"{message}\nOn Debian or Ubuntu: sudo apt-get install {PACKAGES}"
