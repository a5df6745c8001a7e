"""Asks where an export goes, without blocking, and remembers the folder."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gui.file_dialogs import Chosen, file_dialog, offer_name

FOLDER = "export-folder"


def file_stem(title: str) -> str:
    """The data's title, as the start of a file's name on any system."""
    return re.sub(r"\W+", "-", re.sub(r"\.[a-zA-Z]{2,4}$", "", title)).strip("-")[:60] or "boundary"


def ask_file(parent: QWidget, name: str, what: str, then: Chosen, also: Sequence[str] = ()) -> None:
    """The path ends like `name`, or in one of the endings in `also`. Replacing a file is asked about."""
    suffix = Path(name).suffix

    def check(path: Path) -> None:
        if path.suffix.lower() in (suffix, *also):
            then(path)
        elif os.path.lexists(whole := path.with_name(path.name + suffix)):
            # The dialog's question was about another name.
            ask_file(parent, whole.name, what, then, also)
        else:
            then(whole)

    dialog = _dialog(parent, "Export", check)
    offer_name(dialog, name, what, suffix)
    dialog.open()


def ask_folder(parent: QWidget, then: Chosen) -> None:
    dialog = _dialog(parent, "Where to put the new folder of frames", then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def ask_table(parent: QWidget, then: Chosen) -> None:
    dialog = _dialog(parent, "Choose the rows to predict", then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def _dialog(parent: QWidget, title: str, then: Chosen) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (str(QSettings().value(FOLDER, "")), documents, str(Path.home()))
    folder = next((one for one in folders if one and Path(one).is_dir()), "")
    return file_dialog(parent, "export-place", title, folder, FOLDER, then)
