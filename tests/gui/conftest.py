"""A real window for each test, and checks that no test leaves a warning or a thread behind."""

import threading
import warnings

import pytest
from PySide6.QtCore import QSettings

from gui.app import application
from gui.background import stop_all_workers
from gui.window import MainWindow
from tests.gui.user import User, forget_work


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture(autouse=True)
def own_folders(qapp, tmp_path, monkeypatch):
    """Keeps the tests out of the developer's own preferences and recovery files."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "config"))


@pytest.fixture(autouse=True)
def nothing_left_behind():
    # pyqtgraph turns some exceptions into warnings, and raising those inside Qt would crash.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        # As the app does. SciPy's own way of hiding this fails when two threads search at once.
        warnings.filterwarnings("ignore", "The line search algorithm", RuntimeWarning)
        yield
    stop_all_workers(60)
    assert [str(warning.message) for warning in caught] == []
    assert [thread for thread in threading.enumerate() if thread.name == "worker"] == []


@pytest.fixture
def window(qtbot, own_folders, nothing_left_behind):
    """An empty canvas at 1280×720."""
    made = MainWindow()
    qtbot.addWidget(made, before_close_func=forget_work)
    made.resize(1280, 720)
    with qtbot.waitActive(made, timeout=60_000):
        made.show()
        made.activateWindow()
    return made


@pytest.fixture
def user(window, qtbot):
    return User(window, qtbot)
