"""The experiment in hand, with undo. Every gesture ends up here."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, cast

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gui.background import gui_turn
from gui.data.origins import origin_of
from model.arrays import Ints
from model.data.change import Change
from model.data.dataset import Dataset
from model.experiment import Experiment
from model.frame import Frame
from model.parameters import Values
from model.plane import plane_for
from model.training import Run
from model.view import View

NO_ROWS: Ints = np.empty(0, np.intp)
_NO_DATA = Dataset.empty()


class Document(QObject):
    # The experiment is another value: its data, its runs or its view.
    changed = Signal()
    # After an edit that asks for playback to start (True) or to stop (False).
    playback_requested = Signal(bool)
    # Another experiment altogether, with any saved runs.
    opened = Signal(object)
    selection_changed = Signal()
    active_class_changed = Signal()

    def __init__(self, parent: QObject, experiment: Experiment) -> None:
        super().__init__(parent)
        self.experiment = experiment
        self.undo_stack = QUndoStack(self)
        # The player keeps this up to date; "Keep learning" takes its weights.
        self.on_screen: Frame | None = None
        self.selection = NO_ROWS
        self.active_class = 0
        self._gesture: tuple[Experiment, str | None] | None = None

    @property
    def dataset(self) -> Dataset:
        return self.experiment.dataset

    @property
    def view(self) -> View:
        return self.experiment.view

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def edits(self) -> list["Edit"]:
        """Those that Undo can take back, the oldest first."""
        return [cast(Edit, self.undo_stack.command(n)) for n in range(self.undo_stack.index())]

    def open(self, experiment: Experiment, runs: Sequence[Run | None] = (), play: bool = False) -> None:
        """Starts afresh, with nothing to undo."""
        self._gesture = None
        self.undo_stack.clear()
        # Clearing an empty stack leaves it as unclean as recovered work had made it.
        self.undo_stack.setClean()
        self.experiment = experiment
        self.select(NO_ROWS)
        self.set_active_class(0)
        self.opened.emit(runs)
        self.changed.emit()
        self.playback_requested.emit(play)

    @gui_turn()
    def edit(self, text: str, experiment: Experiment, play: bool | None = None) -> None:
        """One undo step, or part of the gesture's. `play` starts or stops playback."""
        if self._gesture:
            self._gesture = self._gesture[0], text
        elif experiment != self.experiment:
            self.undo_stack.push(Edit(self, text, self.experiment, experiment))
        self.become(experiment)
        if play is not None:
            self.playback_requested.emit(play)

    def begin_gesture(self) -> None:
        """Edits until `end_gesture` make one undo step."""
        self.end_gesture()
        self._gesture = self.experiment, None

    @gui_turn()
    def end_gesture(self) -> None:
        if self._gesture:
            (before, text), self._gesture = self._gesture, None
            if text is not None:
                self.undo_stack.push(Edit(self, text, before, self.experiment))
                self.changed.emit()

    @gui_turn()
    def undo(self) -> None:
        self.end_gesture()
        self.undo_stack.undo()

    @gui_turn()
    def redo(self) -> None:
        self.end_gesture()
        self.undo_stack.redo()

    def edit_points(self, text: str, dataset: Dataset) -> None:
        """An edit to the data in hand. The axes stay where they are."""
        if self.view.bounds is None and plane_for(self.dataset, self.view).editable:
            self.experiment = self.experiment.with_view(
                bounds=plane_for(self.dataset, self.view).fitted_bounds
            )
        experiment = self.experiment
        goes_on = experiment.keep_learning and not (self._gesture and self._gesture[1])
        if goes_on and self.on_screen:
            experiment = self.on_screen.continued(experiment)
        self.edit(text, experiment.with_points(dataset), play=True if experiment.keep_learning else None)

    def load_data(self, text: str, dataset: Dataset) -> None:
        """Other data under the same classifier, played from the start. It can be undone."""
        self.edit(text, self.experiment.with_new_data(dataset), play=True)

    def change_settings(self, changes: Values) -> None:
        """Of the selected run. Raises InputError for a value that is refused."""
        before = self.experiment.settings
        after = self.experiment.with_changes(changes)
        if after.settings != before:
            replays = any(
                before.values.get(n) != after.settings.values.get(n) for n in ("classifier", "optimizer")
            )
            names = [before.parameters[name].label.lower() for name in changes if name in before.parameters]
            self.edit(f"change {' and '.join(names)}", after, play=True if replays else None)

    def set_view(self, **changes: Any) -> None:
        """Looking is not editing, so this makes no undo step."""
        self.become(self.experiment.with_view(**changes))

    def set_overlay(self, name: str, on: bool) -> None:
        self.set_view(overlays=self.view.overlays | {name} if on else self.view.overlays - {name})

    def switch_axes(self) -> None:
        """Between the data's units and standard deviations."""
        to_standardized = not self.view.standardized_axes
        if to_standardized and not any(run["standardize"] for run in self.experiment.runs):
            # No run uses the scale, so it may date from before the points were drawn.
            self.edit("measure the scale", replace(self.experiment, dataset=self.dataset.rescaled()))
        self.set_view(standardized_axes=to_standardized, bounds=None)

    def move_to(self, iteration: int | None) -> None:
        """For the player, which shows the result itself."""
        self.experiment = replace(self.experiment, iteration=iteration)

    def select(self, rows: Ints) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def set_active_class(self, label: int) -> None:
        if label != self.active_class and 0 <= label < len(self.dataset.class_names):
            self.active_class = label
            self.active_class_changed.emit()

    def become(self, experiment: Experiment) -> None:
        """Takes on a new value, with no undo step."""
        before, self.experiment = self.dataset, experiment
        if len(self.dataset) != len(before) or self.dataset.source is not before.source:
            self.select(NO_ROWS)
        self.set_active_class(min(self.active_class, len(self.dataset.class_names) - 1))
        self.changed.emit()


class Edit(QUndoCommand):
    """Holds the difference between two datasets, and not the datasets: they can be large."""

    def __init__(self, document: Document, text: str, before: Experiment, after: Experiment) -> None:
        super().__init__(text)
        self._document = document
        self._change = (
            None if before.dataset is after.dataset else Change.between(before.dataset, after.dataset)
        )
        self._before, self._after = replace(before, dataset=_NO_DATA), replace(after, dataset=_NO_DATA)
        old, new = before.dataset, after.dataset
        other_data = old.source is not new.source or old.dimensions != new.dimensions
        self.loads_data = origin_of(old).family is not origin_of(new).family
        # Work that exists nowhere else, until it is saved.
        self.is_handwork = not other_data and not (
            old.points is new.points and old.labels is new.labels and old.class_names == new.class_names
        )
        self._view_fields = [
            field.name
            for field in fields(View)
            if other_data or getattr(before.view, field.name) != getattr(after.view, field.name)
        ]
        self._is_done = True

    def undo(self) -> None:
        now = self._document.experiment
        self._after = replace(now, dataset=_NO_DATA)
        self._restore(self._before, self._change.revert(now.dataset) if self._change else now.dataset)
        self._is_done = False

    def redo(self) -> None:
        if not self._is_done:
            dataset = self._document.dataset
            self._restore(self._after, self._change.apply(dataset) if self._change else dataset)

    def _restore(self, state: Experiment, dataset: Dataset) -> None:
        """Zooming and the like that came after the edit are left as they are."""
        view = replace(self._document.view, **{name: getattr(state.view, name) for name in self._view_fields})
        if view.chosen_point is not None and view.chosen_point >= len(dataset):
            view = replace(view, chosen_point=None)
        if view.focus_class is not None and view.focus_class >= len(dataset.class_names):
            view = replace(view, focus_class=None)
        self._document.become(replace(state, dataset=dataset, view=view))
        self._document.playback_requested.emit(False)
