"""Asks where an export goes, without blocking, and remembers the folder."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

FOLDER = "export-folder"

Chosen = Callable[[Path], object]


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
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{what} (*{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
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
    dialog = QFileDialog(parent, title, next((f for f in folders if f and Path(f).is_dir()), ""))
    dialog.setObjectName("export-place")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue(FOLDER, str(path if path.is_dir() else path.parent))
        then(path)

    dialog.accepted.connect(accepted)
    return dialog
