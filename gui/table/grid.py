"""The table's view, which selects rows in the document."""

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.document import Document
from model.data.editing import joined

Key, Modifier = Qt.Key, Qt.KeyboardModifier
MOVES = (
    Key.Key_Up,
    Key.Key_Down,
    Key.Key_Left,
    Key.Key_Right,
    Key.Key_Home,
    Key.Key_End,
    Key.Key_PageUp,
    Key.Key_PageDown,
)


class Grid(QTableView):
    """Qt's own selection stays empty: its ranges do not suit the scattered rows that a lasso finds."""

    copy_asked = Signal()
    row_asked = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.setObjectName("points-table")
        self.setAccessibleName("Table of points")
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setIconSize(QSize(14, 14))
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.verticalHeader().sectionPressed.connect(
            lambda row: self.pick(row, QGuiApplication.keyboardModifiers())
        )
        self.is_picking = False
        self._anchor = 0

    def pick(self, row: int, modifiers: Qt.KeyboardModifier = Modifier.NoModifier) -> None:
        selected, rows = self.document.selection, np.array([row])
        if modifiers & Modifier.ShiftModifier:
            anchor = min(self._anchor, len(self.document.dataset) - 1)
            rows = np.arange(min(anchor, row), max(anchor, row) + 1)
        else:
            self._anchor = row
            if modifiers & Modifier.ControlModifier:
                rows = selected[selected != row] if row in selected else joined(selected, rows)
        self.is_picking = True
        self.document.select(rows)
        self.is_picking = False

    def event(self, event: QEvent) -> bool:
        # In the table, digits are typed and arrows move; elsewhere they are the window's shortcuts.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            typed = (
                bool(event.text())
                and event.text().isprintable()
                and not event.modifiers() & (Modifier.ControlModifier | Modifier.AltModifier)
            )
            if typed or event.key() in (*MOVES, Key.Key_F2) or event.matches(QKeySequence.StandardKey.Copy):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, is_editing = self.currentIndex().row(), self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_asked.emit()
        elif event.key() == Key.Key_Insert:
            self.row_asked.emit()
        elif event.key() in (Key.Key_Return, Key.Key_Enter) and not is_editing:
            self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)
            if event.key() in MOVES and self.currentIndex().row() != row:
                self.pick(self.currentIndex().row(), event.modifiers() & Modifier.ShiftModifier)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if (row := self.rowAt(round(event.position().y()))) >= 0:
            self.pick(row, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        row = self.rowAt(round(event.position().y()))
        if event.buttons() & Qt.MouseButton.LeftButton and not event.modifiers() and row >= 0:
            self.pick(row, Modifier.ShiftModifier)
