"""The table's cells as Qt wants them, and the editors for those that can be changed."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gui.markers import NO_CLASS, marker_icon
from gui.theme import mixed
from gui.widgets import as_html
from gui.workbench import Workbench
from model.data.dataset import UNLABELLED, Dataset
from model.errors import InputError
from model.points_table import Column, PointsTable, typed_number, with_held_out, with_value
from model.wording import number

Index = QModelIndex | QPersistentModelIndex
Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
ROOT = QModelIndex()
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
NUMERIC = ("feature", "target", "output")
FLAGS = {"feature": Flag.ItemIsEditable, "class": Flag.ItemIsEditable, "held out": Flag.ItemIsUserCheckable}
HELP = {
    "held out": "Held-out rows test the model, and teach it nothing.",
    "target": "1-of-K target: 1 for the row's own class, 0 for the others.",
    "predicted": "The model's answer at the iteration on screen. It is red where it is wrong.",
}


class Cells(QAbstractTableModel):
    # A row's values have been typed in.
    moved = Signal(int)

    def __init__(self, bench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self.bench, self.document = bench, bench.document
        self.table = PointsTable(Dataset.empty(), None)
        self.selected = np.zeros(0, bool)
        self._rows = self._columns = 0
        self._roles = {
            Role.DisplayRole: self._text,
            Role.EditRole: self._editable,
            Role.DecorationRole: self._marker,
            Role.CheckStateRole: self._tick,
            Role.ForegroundRole: self._ink,
            Role.BackgroundRole: self._paper,
            Role.TextAlignmentRole: lambda row, column: RIGHT if column.kind in NUMERIC else LEFT,
        }

    def show(self, table: PointsTable) -> None:
        """Rows and columns come and go at the end: a reset would close the editor and lose the place."""
        before, self.table = self.table, table
        rows, columns = len(table.dataset), len(table.columns)
        if rows < self._rows:
            self.beginRemoveRows(ROOT, rows, self._rows - 1)
            self._rows = rows
            self.endRemoveRows()
        if columns < self._columns:
            self.beginRemoveColumns(ROOT, columns, self._columns - 1)
            self._columns = columns
            self.endRemoveColumns()
        if rows > self._rows:
            self.beginInsertRows(ROOT, self._rows, rows - 1)
            self._rows = rows
            self.endInsertRows()
        if columns > self._columns:
            self.beginInsertColumns(ROOT, self._columns, columns - 1)
            self._columns = columns
            self.endInsertColumns()
        if before.columns != table.columns:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._columns

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        if not 0 <= section < len(self.table.columns):
            return None
        column = self.table.columns[section]
        if role == Role.TextAlignmentRole:
            return RIGHT if column.kind in NUMERIC else LEFT
        if role == Role.ToolTipRole:
            return as_html(HELP.get(column.kind, column.title))
        return column.title if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not self._holds(index):
            return Flag.NoItemFlags
        return Flag.ItemIsEnabled | FLAGS.get(self.table.columns[index.column()].kind, Flag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        answer = self._roles.get(role)  # type: ignore[call-overload]
        return (
            answer(index.row(), self.table.columns[index.column()]) if answer and self._holds(index) else None
        )

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if not self._holds(index) or self.table.dataset is not self.document.dataset:
            return False
        row, column, dataset = index.row(), self.table.columns[index.column()], self.document.dataset
        old = self.table.value(row, column)
        try:
            if column.kind == "held out":
                self.document.edit_points("change what is held out", with_held_out(dataset, row, not old))
            elif column.kind == "class" and value != dataset.labels[row]:
                self.document.edit_points("relabel point", dataset.relabelled(np.array([row]), value))
            elif column.kind == "feature" and (typed := typed_number(value)) != old:
                self.document.edit_points("edit point", with_value(dataset, row, column.place, typed))
                self.moved.emit(row)
        except InputError as error:
            self.bench.say(str(error))
            return False
        return True

    def _holds(self, index: Index) -> bool:
        return 0 <= index.row() < len(self.table.dataset) and 0 <= index.column() < len(self.table.columns)

    def _text(self, row: int, column: Column) -> str | None:
        value = self.table.value(row, column)
        if value is None or column.kind == "held out":
            return None
        if column.kind in ("class", "predicted"):
            return self.table.dataset.class_names[int(value)]
        if column.kind == "output":
            return f"{value:.4f}" if 0 <= value <= 1 else number(value)
        return f"{value:.{6 if abs(value) < 1e4 else 10}g}".replace("-", "−")

    def _editable(self, row: int, column: Column) -> str | int | None:
        if column.kind == "class":
            return int(self.table.dataset.labels[row])
        return repr(self.table.value(row, column)).removesuffix(".0") if column.kind == "feature" else None

    def _marker(self, row: int, column: Column) -> QIcon | None:
        if column.kind in ("class", "predicted") and (label := self.table.value(row, column)) is not None:
            return marker_icon(self.bench.theme, self.table.dataset.class_styles[int(label)])
        return None

    def _tick(self, row: int, column: Column) -> Qt.CheckState | None:
        if column.kind != "held out":
            return None
        return Qt.CheckState.Checked if self.table.value(row, column) else Qt.CheckState.Unchecked

    def _ink(self, row: int, column: Column) -> QColor | None:
        if column.kind == "predicted":
            label = self.table.dataset.labels[row]
            if label != UNLABELLED and self.table.value(row, column) != label:
                return self.bench.theme.run_colour(1)
        return None if column.kind in FLAGS else QColor(self.bench.theme.muted)

    def _paper(self, row: int, column: Column) -> QColor | None:
        if row < len(self.selected) and self.selected[row]:
            return mixed(QColor(self.bench.theme.paper), QColor(self.bench.theme.accent), 0.18)
        return None


class CellEditors(QStyledItemDelegate):
    """A class is picked from a list. Anything else is typed."""

    def __init__(self, cells: Cells) -> None:
        super().__init__(cells)
        self._cells = cells

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        table, theme = self._cells.table, self._cells.bench.theme
        if table.columns[index.column()].kind != "class":
            editor = super().createEditor(parent, option, index)
            editor.setStyleSheet("padding: 0 2px; border-radius: 0")
            return editor
        box = QComboBox(parent)
        box.setAccessibleName("Class")
        for label, name in enumerate(table.dataset.class_names):
            box.addItem(marker_icon(theme, table.dataset.class_styles[label]), name, label)
        box.addItem(marker_icon(theme, NO_CLASS), "No class", UNLABELLED)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 24)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findData(index.data(Role.EditRole)))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QComboBox):
            model.setData(index, editor.currentData())
        else:
            super().setModelData(editor, model, index)
