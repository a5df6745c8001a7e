"""Asking for a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from model.suffixes import EXPERIMENT_SUFFIX

_TABLE_PATTERNS = "*.csv *.tsv *.tab *.txt *.dat *.data *.arff *.xlsx *.xlsm *.xlsb *.xls *.ods"
TABLES = f"Tables ({_TABLE_PATTERNS})"
TABLES_AND_EXPERIMENTS = f"Tables and experiments (*{EXPERIMENT_SUFFIX} {_TABLE_PATTERNS})"


Chosen = Callable[[Path], object]


def last_folder() -> Path:
    folder = Path(str(QSettings().value("folder", "")))
    return folder.absolute() if folder.is_dir() else Path.home()


def file_dialog(
    parent: QWidget, name: str, title: str, folder: Path | str, memory: str, then: Chosen
) -> QFileDialog:
    """The folder that is chosen is kept in the preferences, under the key `memory`."""
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setObjectName(name)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue(memory, str(path if path.is_dir() else path.parent))
        then(path)

    dialog.accepted.connect(accepted)
    return dialog


def offer_name(dialog: QFileDialog, name: str, kind: str, suffix: str) -> None:
    """Makes it a dialog for saving."""
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"{kind} (*{suffix})")
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)


def choose_file(parent: QWidget, title: str, kinds: str, then: Chosen) -> None:
    dialog = file_dialog(parent, "choose-file", title, last_folder(), "folder", then)
    dialog.setNameFilter(f"{kinds};;All files (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.open()


def choose_destination(parent: QWidget, suggestion: Path) -> Path | None:
    """Waits for the answer, on which closing the window may depend."""
    chosen: list[Path] = []
    dialog = file_dialog(
        parent, "choose-destination", "Save the experiment", suggestion.parent, "folder", chosen.append
    )
    offer_name(dialog, suggestion.name, "Experiments", EXPERIMENT_SUFFIX)
    dialog.exec()
    return chosen[0] if chosen else None
