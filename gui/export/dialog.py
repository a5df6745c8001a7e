"""Asks what to export, in which format and how large."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QDialog, QFormLayout, QLayout, QSpinBox, QWidget

from gui.export.formats import FILM_SIZE, FILMS, LARGEST_SIDE, SMALLEST_SIDE, STILL_SIZE, STILLS
from gui.export.sheet import Size
from gui.export.subjects import CANVAS, SUBJECTS, Subject
from gui.widgets import column, label, push_button, row
from model.frame import Frame

HINTS = {
    "png": "For slides. Type and lines grow with the size.",
    "svg": "Sharp at any size, and can be edited.",
    "pdf": "Sharp at any size; for print and LaTeX.",
    "gif": "The whole run, with its iteration and loss.",
    "frames": "The whole run, in a new folder of images.",
}


class Order(NamedTuple):
    subject: Subject
    # A key of STILLS or FILMS.
    kind: str
    size: Size


def remembered(animated: bool) -> Order:
    """What was last chosen for a picture, or for an animation."""
    kinds, usual = (FILMS, FILM_SIZE) if animated else (STILLS, STILL_SIZE)
    settings = QSettings()
    settings.beginGroup(_group(animated))
    kind = str(settings.value("format"))
    width, height = (
        int(text) if text.isdecimal() and SMALLEST_SIDE <= int(text) <= LARGEST_SIDE else side
        for text, side in zip((str(settings.value(key)) for key in ("width", "height")), usual, strict=True)
    )
    subject = SUBJECTS.get(str(settings.value("view")), CANVAS)
    return Order(subject, kind if kind in kinds else next(iter(kinds)), (width, height))


def _group(animated: bool) -> str:
    return "export-animation" if animated else "export-picture"


class ExportDialog(QDialog):
    save_requested = Signal(object)
    copy_requested = Signal(object)

    def __init__(self, parent: QWidget, frame: Frame, animated: bool) -> None:
        super().__init__(parent)
        self.setObjectName("export-dialog")
        self.setWindowTitle("Export animation" if animated else "Export picture")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._animated, last = animated, remembered(animated)
        offered = {name: subject.title for name, subject in SUBJECTS.items() if subject.applies(frame)}
        self._view = _choice("view", offered, last.subject.name)
        self._format = _choice("format", FILMS if animated else STILLS, last.kind)
        self._width, self._height = _side("width", last.size[0]), _side("height", last.size[1])
        self._hint = label(HINTS[last.kind], "muted")
        self._hint.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, HINTS.values())) + 20)
        self._format.currentIndexChanged.connect(self._explain)

        form = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        form.addRow("&View", self._view)
        form.addRow("&Format", self._format)
        form.addRow("", self._hint)
        form.addRow("Size", row(self._width, label("×"), self._height, label("pixels"), None))
        copy = push_button(
            "&Copy to clipboard", "export-copy", lambda: self.copy_requested.emit(self._close())
        )
        save = push_button("&Save…", "export-save", lambda: self.save_requested.emit(self._close()))
        layout = column(spacing=16, margins=(16, 14))
        layout.addLayout(form)
        layout.addLayout(row(copy, None, push_button("Cancel", "export-cancel", self.reject), save))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        copy.setVisible(not animated)
        save.setDefault(True)

    def _explain(self) -> None:
        self._hint.setText(HINTS[self._format.currentData()])

    def _close(self) -> Order:
        for side in self._width, self._height:
            side.interpretText()
        view, kind = self._view.currentData(), self._format.currentData()
        width, height = self._width.value(), self._height.value()
        for key, value in {"view": view, "format": kind, "width": width, "height": height}.items():
            QSettings().setValue(f"{_group(self._animated)}/{key}", value)
        self.accept()
        return Order(SUBJECTS[view], kind, (width, height))


def _choice(name: str, titles: Mapping[str, str], chosen: str) -> QComboBox:
    box = QComboBox()
    box.setObjectName(f"export-{name}")
    box.setAccessibleName(name)
    for key, title in titles.items():
        box.addItem(title, key)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


def _side(name: str, pixels: int) -> QSpinBox:
    box = QSpinBox(minimum=SMALLEST_SIDE, maximum=LARGEST_SIDE, value=pixels, singleStep=100)
    box.setObjectName(f"export-{name}")
    box.setAccessibleName(name)
    box.setToolTip(f"From {SMALLEST_SIDE} to {LARGEST_SIDE}")
    box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
    box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
    return box
