"""The classes: pick the one to draw with, add, rename or remove."""

from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QSizePolicy, QToolButton, QWidget

from gui.markers import marker_icon
from gui.widgets import as_caption, as_html, row, tool_button
from gui.workbench import Workbench
from model.data.dataset import Dataset
from model.errors import InputError


class _Chip(QToolButton):
    double_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setCheckable(True)
        self.setIconSize(QSize(16, 16))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()


class ClassBar(QWidget):
    """When room runs short only the active class keeps its name, and then the rest go in a menu."""

    def __init__(self, bench: Workbench, menu: QMenu) -> None:
        super().__init__()
        self.bench, self.document = bench, bench.document
        self.setObjectName("classes")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chips: list[_Chip] = []
        self._chip_row = row(spacing=1)
        self._others = QMenu(self)
        self._others.aboutToShow.connect(self._list_classes)
        self._more = tool_button("down", "All classes")
        self._more.setMenu(self._others)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        add = tool_button("plus", "Add a class", self.add)
        self.setLayout(layout := row(self._chip_row, self._more, add, None, spacing=1))
        layout.setSizeConstraints(
            layout.SizeConstraint.SetNoConstraint, layout.SizeConstraint.SetDefaultConstraint
        )
        bench.action("add-class", "&Add class", self.add, "Ctrl+Shift+A", menu)
        self._menu = QMenu(self)
        self._remove = bench.action(
            "remove-class", "Remove class and its points", self.remove, (), self._menu
        )
        self._menu.insertAction(
            self._remove, bench.action("rename-class", "Re&name class…", self.rename, "F2")
        )
        menu.addActions(self._menu.actions())
        for label in range(9):
            pick = partial(self._on_key, label)
            bench.action(f"class-{label + 1}", f"Class {label + 1}", pick, str(label + 1))
        self._shown: object = None
        for signal in self.document.changed, self.document.active_class_changed, bench.theme_changed:
            signal.connect(self._show)
        self._show()

    def _on_key(self, label: int) -> None:
        """The key after the last class's adds a class."""
        count = len(self.document.dataset.class_names)
        if label > count:
            self.bench.mentioned.emit(f"There is no class {label + 1}. Key {count + 1} adds one.")
        self.add() if label == count else self.document.set_active_class(label)

    def add(self) -> None:
        try:
            self._edit("add class", self.document.dataset.with_class())
        except InputError as error:
            self.bench.say(str(error))
        else:
            self.document.set_active_class(len(self.document.dataset.class_names) - 1)

    def rename(self) -> None:
        label = self.document.active_class
        old = self.document.dataset.class_names[label]
        name, accepted = QInputDialog.getText(self, "Rename class", "Name", text=old)
        try:
            if accepted and name != old:
                self._edit("rename class", self.document.dataset.with_class_renamed(label, name))
        except InputError as error:
            self.bench.say(str(error))

    def remove(self) -> None:
        self.document.edit_points(
            "remove class", self.document.dataset.without_class(self.document.active_class)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _edit(self, text: str, dataset: Dataset) -> None:
        self.document.edit(text, self.document.experiment.with_points(dataset))

    def _show(self) -> None:
        dataset, active, theme = self.document.dataset, self.document.active_class, self.bench.theme
        state = (dataset.class_names, dataset.class_styles, active, theme, self.width())
        if state == self._shown:
            return
        self._shown = state
        self._remove.setEnabled(len(dataset.class_names) > 1)
        while len(self.chips) < len(dataset.class_names):
            self._add_chip()
        chips = self.chips[: len(dataset.class_names)]
        for label, (chip, name) in enumerate(zip(chips, dataset.class_names, strict=True)):
            chip.setText(as_caption(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 110)))
            chip.setIcon(marker_icon(theme, dataset.class_styles[label]))
            key = f" (key {label + 1})" if label < 9 else ""
            chip.setToolTip(as_html(f"Draw with {name}{key}. Double-click to rename, right-click to remove."))
            chip.setAccessibleName(f"Class {name}")
            chip.setChecked(label == active)
            chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._fit(chips, chips[active])

    def _fit(self, chips: list[_Chip], active: _Chip) -> None:
        def overflows(room: int) -> bool:
            return sum(chip.sizeHint().width() + 1 for chip in shown) > room

        shown, button = list(chips), self._more.sizeHint().width() + 1
        if overflows(self.width() - button):
            for chip in chips:
                if chip is not active:
                    chip.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        if overflows(self.width() - button):
            while len(shown) > 1 and overflows(self.width() - 2 * button):
                shown.pop(-2 if shown[-1] is active else -1)
        for chip in self.chips:
            chip.setVisible(chip in shown)
        self._more.setVisible(len(shown) < len(chips))

    def _add_chip(self) -> None:
        chip, label = _Chip(), len(self.chips)
        chip.clicked.connect(partial(self._pick, label))
        chip.double_clicked.connect(self.rename)
        chip.customContextMenuRequested.connect(partial(self._offer, label))
        self.chips.append(chip)
        self._chip_row.addWidget(chip)

    def _pick(self, label: int, *_: object) -> None:
        self.document.set_active_class(label)
        self.chips[label].setChecked(True)

    def _offer(self, label: int, at: QPoint) -> None:
        self._pick(label)
        self._menu.popup(self.chips[label].mapToGlobal(at))

    def _list_classes(self) -> None:
        self._others.clear()
        dataset = self.document.dataset
        for label, (name, style) in enumerate(zip(dataset.class_names, dataset.class_styles, strict=True)):
            action = self._others.addAction(marker_icon(self.bench.theme, style), as_caption(name))
            action.triggered.connect(partial(self._pick, label))
