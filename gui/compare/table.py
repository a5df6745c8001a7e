"""The table of results under the canvas, which is also the list of runs."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QIcon, QKeyEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from gui.compare.columns import COLUMNS, DISPENSABLE
from gui.compare.commands import Commands
from gui.compare.run_style import SWATCH_WIDTH, draw_swatch
from gui.compare.validation import Validator
from gui.markers import blank_image
from gui.pacing import Pacer
from gui.theme import Theme
from gui.trainer import Trainer
from gui.widgets import as_html, choice_button, row
from gui.workbench import Workbench
from model import limits
from model.comparison.results import Result, results
from model.frame import Frame
from model.settings import Settings

MOVING_MILLISECONDS = 250
ROW_HEIGHT = 19
# Room for the two buttons that head the names.
NAME_WIDTH = 185
WIDEST_TEXT = 200
PLACES = {name: place for place, name in enumerate(["name", *COLUMNS, "remove"])}
LAYOUTS = {"overlaid": "Overlaid", "side-by-side": "Side by side"}
Align = Qt.AlignmentFlag


class ResultsTable(QTableWidget):
    def __init__(self, bench: Workbench, commands: Commands, validator: Validator) -> None:
        super().__init__(limits.RUNS, len(PLACES))
        self.bench, self._commands, self._validator = bench, commands, validator
        self.setObjectName("results")
        self.setAccessibleName("Runs and their results")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for switch in self.setShowGrid, self.setWordWrap, self.setTabKeyNavigation, self.setAutoScroll:
            switch(False)
        self.verticalHeader().hide()
        self._fill()
        self._layouts = {
            name: choice_button(text, f"{name}-button", partial(bench.document.set_view, layout=name))
            for name, text in LAYOUTS.items()
        }
        self.horizontalHeader().setLayout(row(*self._layouts.values(), None, spacing=2, margins=(6, 1)))
        # The number of runs and the columns that have something to say.
        self._shape: tuple[int, tuple[str, ...]] = (0, ())
        # The names and the kinds of loss, which set their columns' widths.
        self._texts: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
        self._pacer = Pacer(self, self.show_frame, MOVING_MILLISECONDS)
        self.hide()
        self._set_theme(bench.theme)
        self.cellClicked.connect(self._on_click)
        bench.player.frame_changed.connect(self._on_frame)
        bench.theme_changed.connect(self._set_theme)
        validator.changed.connect(self.refresh)

    def cell(self, index: int, column: str) -> QTableWidgetItem:
        item = self.item(index, PLACES[column])
        assert item is not None
        return item

    def show_frame(self, frame: Frame) -> None:
        runs = frame.experiment.runs
        if len(runs) == 1 and not self._validator.is_wanted:
            self._shape = (0, ())
            self.hide()
            return
        found = results(frame)
        wanted = {
            "kind": len({result.loss_kind for result in found if result.loss_kind}) > 1,
            "held-out": frame.dataset.testing.any(),
            "validated": self._validator.is_wanted,
        }
        shape = (len(runs), tuple(name for name in COLUMNS if wanted.get(name, True)))
        texts = tuple(r.name for r in found), tuple(r.loss_kind.label for r in found if r.loss_kind)
        if (shape, texts) != (self._shape, self._texts):
            self._shape, self._texts = shape, texts
            self._arrange()
        for index, result in enumerate(found):
            self._write_row(frame, index, result)
        self.model().setHeaderData(
            PLACES["validated"], Qt.Orientation.Horizontal, f"{self._validator.folds}-fold"
        )
        self.selectRow(frame.experiment.selected)
        for name, button in self._layouts.items():
            button.setVisible(len(runs) > 1)
            button.setChecked(name == frame.view.layout)
        self.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step:
            experiment = self.bench.document.experiment
            self._commands.select((experiment.selected + step) % len(experiment.runs))
        else:
            event.ignore()

    def _on_frame(self, frame: Frame) -> None:
        is_same_list = (len(frame.moments), frame.experiment.selected) == (self._shape[0], self.currentRow())
        self._pacer.offer(frame, urgent=not is_same_list)

    def refresh(self) -> None:
        self._pacer.offer(self.bench.frame, urgent=True)

    def _on_click(self, index: int, place: int) -> None:
        if place != PLACES["remove"]:
            self._commands.select(index)
        elif len(self.bench.document.experiment.runs) == 1:
            self._validator.dismiss()
        else:
            self._commands.remove(index)
        self.refresh()

    def _write_row(self, frame: Frame, index: int, result: Result) -> None:
        settings, has_model = frame.experiment.runs[index], frame.moments[index] is not None
        outcome = self._validator.outcome(frame.dataset, settings)
        texts = {name: column.text(result, outcome) for name, column in COLUMNS.items()}
        details = "; ".join(f"{COLUMNS[name].title.lower()} {texts[name]}" for name in self._shape[1])
        if not has_model:
            texts["loss"] = details = self._why_no_model(settings)
        span = 1 if has_model else len(COLUMNS)
        if self.columnSpan(index, PLACES["loss"]) != span:
            self.setSpan(index, PLACES["loss"], 1, span)
            side = Align.AlignRight if has_model else Align.AlignLeft
            self.cell(index, "loss").setTextAlignment(side | Align.AlignVCenter)
        for name, text in {"name": result.name, **texts}.items():
            self.cell(index, name).setText(text)
        if not frame.moving:
            for name in "name", "loss", "kind":
                self.cell(index, name).setToolTip(as_html(f"{result.name}: {details}"))
        self.cell(index, "remove").setToolTip("Remove this run" if self._shape[0] > 1 else "Close the table")

    def _why_no_model(self, settings: Settings) -> str:
        trainers = self.bench.player.findChildren(Trainer)
        own = (t for t in trainers if t.dataset is self.bench.document.dataset and t.settings == settings)
        return next((str(trainer.obstacle) for trainer in own if trainer.obstacle), "Training…")

    def _arrange(self) -> None:
        count, names = self._shape
        theme = self.bench.theme
        metrics, height = QFontMetrics(theme.font(12)), round(ROW_HEIGHT * theme.scale)
        run_names, kinds = self._texts

        def width_for(*texts: str) -> int:
            return min(max(map(metrics.horizontalAdvance, texts)) + 10, round(WIDEST_TEXT * theme.scale))

        widths = {
            name: width_for(COLUMNS[name].title, *(kinds if name == "kind" else [COLUMNS[name].room]))
            for name in names
        }
        for_names = max(NAME_WIDTH * theme.scale, width_for("", *run_names) + self.iconSize().width() + 6)
        widths["remove"] = height + 4
        for name in DISPENSABLE:
            if sum(widths.values()) + for_names > self.width():
                widths.pop(name, None)
        widths["name"] = self.width() - sum(widths.values())
        for name, place in PLACES.items():
            self.setColumnHidden(place, name not in widths)
            self.setColumnWidth(place, widths.get(name, 0))
        for index in range(self.rowCount()):
            self.setRowHidden(index, index >= count)
            self.setRowHeight(index, height)
        self.horizontalHeader().setFixedHeight(height + 4)
        self.setFixedHeight((count + 1) * height + 4)

    def _fill(self) -> None:
        for header in self.horizontalHeader(), self.verticalHeader():
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        for name, place in PLACES.items():
            column = COLUMNS.get(name)
            side = Align.AlignRight if column else Align.AlignLeft
            items = [QTableWidgetItem("×" if name == "remove" else "") for _ in range(self.rowCount())]
            title = QTableWidgetItem(column.title if column else "")
            title.setToolTip(as_html(column.help) if column else "")
            for item in title, *items:
                item.setTextAlignment(Align.AlignCenter if name == "remove" else side | Align.AlignVCenter)
            self.setHorizontalHeaderItem(place, title)
            for index, item in enumerate(items):
                self.setItem(index, place, item)

    def _set_theme(self, theme: Theme) -> None:
        self.setStyleSheet(
            f"QWidget {{ font-size: {theme.font(12).pixelSize()}px; outline: none; }}"
            "QHeaderView::section { padding: 0 3px; } QToolButton { padding: 0 2px; }"
        )
        size = QSize(round((SWATCH_WIDTH + 4) * theme.scale), round(14 * theme.scale))
        self.setIconSize(size)
        for index in range(self.rowCount()):
            image = blank_image(size.width(), size.height(), self.devicePixelRatioF())
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_swatch(painter, theme, index, QPointF(3, size.height() / 2))
            icon = QIcon(QPixmap.fromImage(image))
            icon.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Selected)
            self.cell(index, "name").setIcon(icon)
        self._arrange()
