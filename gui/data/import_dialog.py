"""How to read a table: its format and each column's role, beside a live preview."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileInfo, QItemSelection, QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFrame,
    QHeaderView,
    QPushButton,
    QTableView,
    QWidget,
)

from gui.background import Background
from gui.data.import_choices import FORMAT, as_told, with_format, with_role
from gui.data.loader import for_the_window, name_of
from gui.data.table_models import CellsModel, ColumnsModel
from gui.widgets import Picker, column, label, push_button, remove_stock_icons, row
from gui.workbench import Workbench
from model.data.reading import PREVIEW_BYTES, Preview, ReadOptions, Role, preview_table
from model.wording import counted

LONGEST_REMARKS = 600
ROLE_BUTTONS = {
    Role.FEATURE: ("Feature", "Learn from the selected columns. Text is coded 1-of-K."),
    Role.LABEL: ("Label", "The selected column holds the classes. Select several for a 1-of-K label."),
    Role.IGNORED: ("Leave out", "Do not use the selected columns."),
}
Standard = QDialogButtonBox.StandardButton


class ImportDialog(QDialog):
    def __init__(
        self, bench: Workbench, source: Path | str, options: ReadOptions | None, concerns: Sequence[str]
    ) -> None:
        super().__init__(bench.window)
        self.setObjectName("import")
        self.setWindowTitle(f"Import {name_of(source)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.source, self.options = source, options or ReadOptions()
        # What the user has been shown.
        self.remarks = self._concerns = tuple(concerns)
        self._job = Background(self)
        self.finished.connect(self._job.cancel)

        self._pickers: dict[str, Picker] = {}
        self._fields: dict[str, QWidget] = {}
        for name, (caption, _) in FORMAT.items():
            self._add_field(name, caption)
        self._columns, self._cells = ColumnsModel(self, bench.theme), CellsModel(self, bench.theme)
        self._list = _table("import-columns", "Columns", self._columns)
        self._preview = _table("import-preview", "Preview", self._cells)
        self._link_tables(bench.theme.scale)
        self._role_buttons = [self._role_button(role) for role in ROLE_BUTTONS]
        self._remarks = label(wrap=True)
        self._remarks.setObjectName("import-remarks")
        self._notice = QFrame()
        self._notice.setProperty("role", "notice")
        self._notice.setLayout(row(self._remarks, margins=(10, 6)))
        self._summary = label("Reading…", "muted")
        self._summary.setObjectName("import-summary")
        buttons = QDialogButtonBox(Standard.Open | Standard.Cancel)
        remove_stock_icons(buttons)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._open = buttons.button(Standard.Open)
        self._open.setObjectName("import-open")

        roles = column(self._list, row(label("Use as"), *self._role_buttons))
        tables = row(roles, self._preview, spacing=12)
        tables.setStretch(1, 1)
        top, bottom = row(*self._fields.values(), spacing=10), row(self._summary, None, buttons)
        self.setLayout(column(top, tables, self._notice, bottom, spacing=10, margins=(14, 12)))
        self._open.setDefault(True)
        self._list.setFocus()
        self.resize(round(920 * bench.theme.scale), min(560, bench.window.height() - 40))
        self._show_format(Preview((), (), (), self.options))
        self._notice.hide()
        self._read()

    def _add_field(self, name: str, caption: str) -> None:
        picker = self._pickers[name] = Picker()
        picker.setObjectName(f"import-{name}")
        picker.setAccessibleName(caption)
        picker.currentIndexChanged.connect(
            lambda: self._change(with_format(self.options, name, picker.currentData()))
        )
        self._fields[name] = QWidget(self)
        self._fields[name].setLayout(column(label(caption, "muted"), picker, spacing=2))

    def _link_tables(self, scale: float) -> None:
        self._list.setFixedWidth(round(330 * scale))
        self._list.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._list.setShowGrid(False)
        header = self._list.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setDefaultSectionSize(round(82 * scale))
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.selectionModel().selectionChanged.connect(self._on_selection)
        self._preview.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._preview.horizontalHeader().setDefaultSectionSize(round(108 * scale))
        self._preview.horizontalHeader().sectionClicked.connect(self._list.selectRow)
        self._preview.clicked.connect(lambda index: self._list.selectRow(index.column()))

    def _role_button(self, role: Role) -> QPushButton:
        text, tip = ROLE_BUTTONS[role]
        button = push_button(text, f"use-as-{role.value}", partial(self._give_role, role), tip)
        button.setAutoDefault(False)
        button.setEnabled(False)
        return button

    def _give_role(self, role: Role) -> None:
        columns = self._columns.columns
        chosen = {columns[index.row()].name for index in self._list.selectionModel().selectedRows()}
        options = with_role(self.options, columns, chosen, role)
        # At once, so that a second click builds on this one even if the preview is slow.
        self._columns.show(as_told(columns, options), ())
        self._change(options)

    def _on_selection(self, selected: QItemSelection) -> None:
        for button in self._role_buttons:
            button.setEnabled(self._list.selectionModel().hasSelection())
        if not selected.isEmpty():
            top = max(self._preview.rowAt(0), 0)
            self._preview.scrollTo(self._cells.index(top, selected.last().bottom()))

    def _change(self, options: ReadOptions) -> None:
        self.options, self._concerns = options, ()
        self._read()

    def _read(self) -> None:
        source, options = self.source, self.options
        self._summary.setText("Reading…")
        self._job.start(lambda: preview_table(source, options), self._show)

    def _show(self, preview: Preview) -> None:
        has_roles = any(column.role != Role.IGNORED for column in preview.columns)
        columns = preview.columns if has_roles else as_told(preview.columns, self.options)
        self._show_format(preview)
        self._columns.show(columns, ())
        self._cells.show(columns, preview.rows)
        if not self._list.selectionModel().hasSelection():
            # This also scrolls to the label, which may be the last of hundreds.
            self._list.selectRow(next((n for n, c in enumerate(columns) if c.role == Role.LABEL), 0))
        self._on_selection(QItemSelection())
        problem = [preview.problem] if preview.problem else []
        self.remarks = tuple(dict.fromkeys([*problem, *self._concerns, *preview.doubts, *preview.notes]))
        text = "\n".join(for_the_window(self.remarks))
        if len(text) > LONGEST_REMARKS:
            text, self.remarks = text[:LONGEST_REMARKS] + "…", ()
        self._remarks.setText(text)
        self._notice.setVisible(bool(text))
        uses = Counter(column.role for column in columns)
        labels = [column.name[:40] for column in columns if column.role == Role.LABEL]
        classes = f"label in {len(labels)} columns" if labels[1:] else f"label “{''.join(labels)}”"
        parts = counted(uses[Role.FEATURE], "feature"), classes if labels else "no label"
        self._summary.setText(" · ".join([*parts, f"{uses[Role.IGNORED]} left out"]))
        # A problem in the top of a big table, such as a single class, may not be one in the whole.
        self._open.setEnabled(not problem or _size(self.source) > PREVIEW_BYTES)

    def _show_format(self, preview: Preview) -> None:
        for name, picker in self._pickers.items():
            words = {sheet: sheet for sheet in preview.sheets} if name == "sheet" else FORMAT[name][1]
            _fill(picker, words, getattr(self.options, name), getattr(preview.options, name))
        is_workbook = bool(preview.sheets)
        self._fields["sheet"].setVisible(is_workbook)
        self._fields["separator"].setVisible(not is_workbook)
        self._fields["encoding"].setVisible(not is_workbook and isinstance(self.source, Path))


def _fill(picker: QComboBox, words: dict[Any, str], told: object, found: object) -> None:
    with QSignalBlocker(picker):
        picker.clear()
        is_guessed = told is None and found is not None
        picker.addItem(f"Auto: {words.get(found, found)}" if is_guessed else "Auto", None)
        for value, text in words.items():
            picker.addItem(text, value)
        if told is not None and told not in words:
            picker.addItem(str(told), told)
        picker.setCurrentIndex(0 if told is None else picker.findData(told))


def _table(name: str, spoken: str, model: CellsModel | ColumnsModel) -> QTableView:
    table = QTableView()
    table.setObjectName(name)
    table.setAccessibleName(spoken)
    table.setModel(model)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 9)
    table.horizontalHeader().setHighlightSections(False)
    table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
    return table


def _size(source: Path | str) -> int:
    return len(source) if isinstance(source, str) else QFileInfo(source).size()
