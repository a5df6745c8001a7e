"""A table's preview as Qt's views want it: its cells, and a list of its columns."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from gui.theme import Theme, mixed
from gui.widgets import as_html
from model.data.reading import Column, Kind, Role

Index = QModelIndex | QPersistentModelIndex
Asked = Qt.ItemDataRole
ROOT = QModelIndex()
USES = {Role.FEATURE: "feature", Role.LABEL: "label", Role.HELD_OUT: "held out", Role.IGNORED: "left out"}
KINDS = {Kind.NUMBER: "numbers", Kind.TEXT: "text", Kind.IDENTIFIER: "identifiers", Kind.EMPTY: "nothing"}
LONGEST_CELL = 200


class _PreviewModel(QAbstractTableModel):
    def __init__(self, parent: QObject, theme: Theme) -> None:
        super().__init__(parent)
        self.theme = theme
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[Sequence[str]] = ()

    def show(self, columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> None:
        """The selection and the scroll position stay if only the roles have changed."""
        if columns and (len(columns), len(rows)) == (len(self.columns), len(self.rows)):
            self.columns, self.rows = columns, rows
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
        else:
            self.beginResetModel()
            self.columns, self.rows = columns, rows
            self.endResetModel()

    def _colour(self, column: Column, role: int) -> QColor | None:
        paper = QColor(self.theme.paper)
        if role == Asked.ForegroundRole and column.role == Role.IGNORED:
            return mixed(QColor(self.theme.muted), paper, 0.2)
        if role == Asked.BackgroundRole and column.role == Role.LABEL:
            return QColor(self.theme.notice)
        return None


class CellsModel(_PreviewModel):
    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Asked.DisplayRole) -> Any:
        column, cells = self.columns[index.column()], self.rows[index.row()]
        if role == Asked.DisplayRole:
            return cells[index.column()][:LONGEST_CELL] if index.column() < len(cells) else ""
        if role == Asked.TextAlignmentRole:
            return _alignment(column)
        return self._colour(column, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Asked.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        if role == Asked.TextAlignmentRole:
            return _alignment(self.columns[section])
        return self.columns[section].name if role == Asked.DisplayRole else None


class ColumnsModel(_PreviewModel):
    TITLES = ("Column", "Holds", "Used as")

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.TITLES)

    def data(self, index: Index, role: int = Asked.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if role == Asked.DisplayRole:
            return (column.name, KINDS[column.kind], USES[column.role])[index.column()]
        return as_html(column.name) if role == Asked.ToolTipRole else self._colour(column, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Asked.DisplayRole) -> Any:
        is_title = orientation == Qt.Orientation.Horizontal and role == Asked.DisplayRole
        return self.TITLES[section] if is_title else None


def _alignment(column: Column) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.kind == Kind.NUMBER else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter
