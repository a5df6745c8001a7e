"""The table of the points, under the canvas. It follows the timeline, and does nothing while hidden."""

import time

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QFontMetrics, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.table.cells import CellEditors, Cells
from gui.table.grid import Grid
from gui.widgets import Readout, column, row, text_button, tool_button
from gui.workbench import Workbench
from model.errors import InputError
from model.plane import plane_for
from model.points_table import PointsTable
from model.wording import counted

SHARE_OF_WINDOW = 0.27
# Nobody reads numbers that change faster than this, and drawing them would slow the canvas.
PAUSE_SECONDS = 0.12
# The least room that a column's cells need, in letters.
LETTERS = {"feature": 11, "class": 3, "predicted": 3, "output": 7, "target": 1, "held out": 1}


class TablePanel(QWidget):
    def __init__(self, bench: Workbench, toggle: QAction) -> None:
        super().__init__()
        self.bench, self.document = bench, bench.document
        self.setObjectName("table-panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.cells, self.grid = Cells(bench, self), Grid(self.document)
        self.grid.setModel(self.cells)
        self.grid.setItemDelegate(CellEditors(self.cells))
        self._count = Readout("table-count")
        add = text_button(
            "Add a row", "add-row", "Adds a point of the chosen class, to be typed in (Insert)."
        )
        copy = text_button(
            "Copy", "copy-rows", "Copies the selected rows, or all, for a spreadsheet (Ctrl+C)."
        )
        close = tool_button("close", "Close the table", toggle.trigger)
        self.setLayout(
            column(row(self._count, add, copy, close, spacing=2, margins=(8, 0)), self.grid, spacing=0)
        )
        self._laid_out_for: object = None
        self._updated = 0.0
        for signal in add.clicked, self.grid.row_asked:
            signal.connect(self.add_row)
        for signal in copy.clicked, self.grid.copy_asked:
            signal.connect(self.copy)
        self.cells.moved.connect(self._bring_into_sight)
        bench.player.frame_changed.connect(self._show)
        bench.theme_changed.connect(self._show)
        self.document.selection_changed.connect(self._show_selection)

    def sizeHint(self) -> QSize:
        return QSize(0, round(SHARE_OF_WINDOW * self.window().height()))

    def showEvent(self, event: QShowEvent) -> None:
        self.updateGeometry()
        self._show()
        self._show_selection()

    def add_row(self) -> None:
        document, dataset = self.document, self.document.dataset
        # This commits a cell that is still being typed in.
        self.grid.setFocus()
        try:
            added = document.dataset.added(dataset.scale.mean[None], document.active_class)
        except InputError as error:
            self.bench.say(str(error))
            return
        document.edit_points("add point", added)
        first = next(n for n, column in enumerate(self.cells.table.columns) if column.kind == "feature")
        index = self.cells.index(len(added) - 1, first)
        self.grid.pick(index.row())
        self.grid.setCurrentIndex(index)
        self.grid.scrollTo(index)
        self.grid.edit(index)

    def copy(self) -> None:
        # A table of its own, because the one on screen is being read on this thread.
        table, selection = (
            PointsTable(self.cells.table.dataset, self.cells.table.predictor),
            self.document.selection,
        )
        rows = selection if len(selection) else np.arange(len(table.dataset))

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.bench.mentioned.emit(f"Copied {counted(len(rows), 'row')}")

        self.bench.run("Copying rows", lambda: table.copied(rows), done)

    def _show(self) -> None:
        if not self.isVisible():
            return
        frame, table = self.bench.frame, self.cells.table
        predictor = frame.moment.predictor if frame.moment else None
        if table.dataset is not frame.dataset or table.predictor is not predictor:
            self.cells.show(PointsTable(frame.dataset, predictor))
        self._count.setText(counted(len(frame.dataset), "point"))
        self._size_columns()
        if not frame.moving or time.monotonic() - self._updated > PAUSE_SECONDS:
            self._updated = time.monotonic()
            self.grid.viewport().update()

    def _size_columns(self) -> None:
        """By the titles alone: measuring cells would ask for a million of them."""
        table, theme = self.cells.table, self.bench.theme
        if self._laid_out_for == (table.columns, theme):
            return
        self._laid_out_for = table.columns, theme
        self.grid.setStyleSheet(
            f"QTableView::indicator:unchecked {{ border: 1px solid {theme.muted}; border-radius: 3px;"
            " width: 11px; height: 11px; }"
        )
        metrics = QFontMetrics(theme.font(13))
        digit, names = (
            metrics.horizontalAdvance("0"),
            max(map(metrics.horizontalAdvance, table.dataset.class_names), default=0),
        )
        self.grid.verticalHeader().setMinimumSectionSize(metrics.height())
        self.grid.verticalHeader().setDefaultSectionSize(metrics.height() + 6)
        for n, (kind, title, _) in enumerate(table.columns):
            cells = digit * LETTERS[kind] + (names if kind in ("class", "predicted") else 0)
            self.grid.setColumnWidth(n, min(max(metrics.horizontalAdvance(title), cells), 20 * digit) + 16)

    def _show_selection(self) -> None:
        if not self.isVisible():
            return
        rows = self.document.selection
        self.cells.selected = np.zeros(len(self.document.dataset), bool)
        self.cells.selected[rows] = True
        if len(rows) and not self.grid.is_picking:
            self.grid.verticalScrollBar().setValue(int(rows.min()))
        self.grid.viewport().update()

    def _bring_into_sight(self, row: int) -> None:
        if bounds := self.document.view.bounds:
            x, y = plane_for(self.document.dataset, self.document.view).positions[row].tolist()
            if not (bounds[0] <= x <= bounds[1] and bounds[2] <= y <= bounds[3]):
                self.document.set_view(bounds=None)
