"""Asking for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from model.suffixes import EXPERIMENT_SUFFIX

_TABLE_PATTERNS = "*.csv *.tsv *.tab *.txt *.dat *.data *.arff *.xlsx *.xlsm *.xlsb *.xls *.ods"
TABLES = f"Tables ({_TABLE_PATTERNS})"
EXPERIMENTS = f"Experiments (*{EXPERIMENT_SUFFIX})"
TABLES_AND_EXPERIMENTS = f"Tables and experiments (*{EXPERIMENT_SUFFIX} {_TABLE_PATTERNS})"


def last_folder() -> Path:
    folder = Path(str(QSettings().value("folder", "")))
    return folder.absolute() if folder.is_dir() else Path.home()


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(last_folder()), f"{kinds};;All files (*)")
    dialog.setObjectName("choose-file")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: chosen(_remembered(dialog)))
    dialog.open()


def choose_destination(parent: QWidget, suggestion: Path) -> Path | None:
    dialog = QFileDialog(parent, "Save the experiment", str(suggestion.parent), EXPERIMENTS)
    dialog.setObjectName("choose-destination")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(EXPERIMENT_SUFFIX)
    dialog.selectFile(suggestion.name)
    path = _remembered(dialog) if dialog.exec() else None
    dialog.deleteLater()
    return path


def _remembered(dialog: QFileDialog) -> Path:
    path = Path(dialog.selectedFiles()[0])
    QSettings().setValue("folder", str(path.parent))
    return path
