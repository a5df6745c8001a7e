"""What is kept from one launch to the next: recent files, and the window's layout."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings

from gui.shell import Shell

RECENT_FILES = 10


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], list)
    return [Path(name) for name in names if isinstance(name, str) and name] if isinstance(names, list) else []


def add_recent_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(known) for known in paths][:RECENT_FILES])


def forget_recent_files() -> None:
    QSettings().remove("recent")


def save_layout(window: Shell) -> None:
    """Full screen and hidden panels are for one lecture: the next launch has the layout from before."""
    if window.isFullScreen():
        return
    settings = QSettings()
    settings.setValue("layout/window", window.saveGeometry())
    for splitter in window.columns, window.right:
        # Several runs borrow room for their curves.
        is_lent = splitter is window.right and len(window.document.experiment.runs) > 1
        if all(splitter.sizes()) and not is_lent:
            settings.setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def restore_layout(window: Shell) -> None:
    for name, restore in (
        ("window", window.restoreGeometry),
        (window.columns.objectName(), window.columns.restoreState),
        (window.right.objectName(), window.right.restoreState),
    ):
        if isinstance(state := QSettings().value(f"layout/{name}"), QByteArray):
            restore(state)
