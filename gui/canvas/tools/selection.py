"""What can be done with the selected points."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from gui.document import NO_ROWS
from gui.markers import NO_CLASS, marker_icon
from gui.shell import Shell
from gui.widgets import as_caption
from model.data.dataset import UNLABELLED
from model.data.editing import jittered
from model.errors import InputError

JITTER_PIXELS = 12


class SelectionActions(QObject):
    def __init__(self, window: Shell, refuse: Callable[[], object]) -> None:
        super().__init__(window)
        self.bench, self.document, self._canvas, self._refuse = (
            window.bench,
            window.document,
            window.canvas,
            refuse,
        )
        bench, menu = window.bench, window.menus["edit"]
        menu.addSeparator()
        bench.action("select-all", "Select a&ll", self._select_all, "Ctrl+A", menu)
        self.clear = bench.action(
            "select-none", "Select n&one", lambda: self.document.select(NO_ROWS), "Esc", menu
        )
        self.classes = QMenu("Rela&bel selection", window)
        self.classes.setObjectName("relabel-menu")
        self.classes.aboutToShow.connect(self._list_classes)
        menu.addMenu(self.classes)
        self.jitter = bench.action(
            "jitter",
            "&Jitter selection",
            self._jitter,
            "J",
            menu,
            help="Moves each point a little, at random.",
        )
        self.delete = bench.action("delete", "&Delete selection", self._delete, ["Del", "Backspace"], menu)
        self.jitter.setIconText("Jitter")
        self.delete.setIconText("Delete")
        self.document.selection_changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for action in self.clear, self.classes.menuAction(), self.jitter, self.delete:
            action.setEnabled(len(self.document.selection) > 0)

    def _select_all(self) -> None:
        self.document.select(np.arange(len(self.document.dataset)))

    def _list_classes(self) -> None:
        self.classes.clear()
        dataset = self.document.dataset
        classes = enumerate(zip(dataset.class_names, dataset.class_styles, strict=True))
        for label, (name, style) in (*classes, (UNLABELLED, ("No class", NO_CLASS))):
            action = self.classes.addAction(marker_icon(self.bench.theme, style), as_caption(name))
            action.triggered.connect(partial(self._relabel, label))

    def _relabel(self, label: int, *_: object) -> None:
        dataset, rows = self.document.dataset, self.document.selection
        if (dataset.labels[rows] != label).any():
            self.document.edit_points("relabel points", dataset.relabelled(rows, label))

    def _jitter(self) -> None:
        scene, dataset, rows = self._canvas.current_scene(), self.document.dataset, self.document.selection
        if not scene.plane.editable:
            self._refuse()
            return
        rng = np.random.default_rng(self.document.undo_stack.index())
        shifts = jittered(np.zeros((len(rows), 2)), JITTER_PIXELS, scene.viewport.pixel_size, rng)
        try:
            moved = dataset.moved(rows, dataset.points.take(rows, axis=0) + shifts @ scene.plane.axes)
        except InputError as error:
            self.bench.say(str(error))
        else:
            self.document.edit_points("jitter points", moved)

    def _delete(self) -> None:
        # The rows that a drag has in hand must not vanish from under it.
        self.document.end_gesture()
        self.document.edit_points("delete points", self.document.dataset.removed(self.document.selection))
