import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display.")
ROOT = Path(__file__).parents[2]
START = """
from gui.display import explain_failures_to_start
explain_failures_to_start(needs_display={})
from PySide6 import QtCore, QtWidgets
application = QtWidgets.QApplication([])
QtCore.qWarning("still heard")
"""


def run(*words, **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    environment = {name: value for name, value in os.environ.items() if name not in hidden} | variables
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=60)


def test_no_display_is_named_as_the_cause():
    done = run("-c", START.format(True))
    assert done.returncode == 2
    assert "no display to open" in done.stderr
    assert "xcb" not in done.stderr


def test_a_library_that_the_window_system_needs_is_named(tmp_path):
    (tmp_path / "libxcb-icccm.so.4").touch()
    done = run("-c", START.format(True), DISPLAY="not a display", LD_LIBRARY_PATH=str(tmp_path))
    assert done.returncode == 2
    assert "libxcb-icccm.so.4" in done.stderr


def test_a_library_that_qt_itself_needs_is_named(tmp_path):
    (tmp_path / "libEGL.so.1").touch()
    done = run("main.py", LD_LIBRARY_PATH=str(tmp_path))
    assert done.returncode == 2
    assert "libEGL.so.1" in done.stderr
    assert "Traceback" not in done.stderr


def test_rendering_needs_no_display_and_warnings_still_get_through():
    done = run("-c", START.format(False))
    assert done.returncode == 0
    assert "still heard" in done.stderr
