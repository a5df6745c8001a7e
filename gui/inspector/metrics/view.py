"""Metrics: the confusion matrix, precision, recall and F1, the ROC curve and the threshold."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import Canvas
from gui.inspector.metrics.figures import ConfusionCell, CurveArea, HeldOut, set_metrics
from gui.inspector.sheet.galley import Galley, Spot
from gui.inspector.sheet.page import Page, export_galley, no_model_notice
from gui.inspector.sheet.reckoning import Reckoning, is_quick
from gui.inspector.view import InspectorView, Tab
from gui.theme import Theme
from gui.widgets import Readout, Slider, column, label, named, row, tool_button
from gui.workbench import Workbench
from model.explanation.sheet import Look
from model.frame import Frame, Moment
from model.metrics import Metrics
from model.plane import focus_label
from model.wording import chance

NOTCHES = 100


class MetricsView(InspectorView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.page = Page(tab.title)
        self.page.activated.connect(self._activate)
        self.page.dragged.connect(self._drag)
        self.page.reshaped.connect(self._typeset)
        self.slider = named(Slider(), "threshold", "Threshold")
        self.slider.setRange(1, NOTCHES - 1)
        self.slider.valueChanged.connect(lambda notch: self.document.set_view(threshold=notch / NOTCHES))
        self._rule = Readout("threshold-rule", room="P(abcdefgh) > 0.000")
        self._reset = tool_button(
            "restart", "Threshold back to 0.5", lambda: self.document.set_view(threshold=0.5)
        )
        self._reset.setObjectName("reset-threshold")
        self._caption, self._controls = label("Threshold"), QWidget()
        self._controls.setLayout(row(self._caption, self.slider, self._rule, self._reset, margins=(12, 2)))
        self.setLayout(column(self.page, self._controls, spacing=0))
        self._frame = bench.frame
        self._held_out = False
        self._source = Reckoning[Metrics](self, self._typeset)
        self.document.selection_changed.connect(self._on_selection)

    @property
    def metrics(self) -> Metrics | None:
        return self._source.result

    def show_frame(self, frame: Frame) -> None:
        self._frame, moment = frame, frame.moment
        self._controls.setVisible(moment is not None and moment.predictor.has_threshold)
        if moment is None:
            self._source.clear()
        else:
            choices = self._choices(moment)
            work = partial(Metrics.of, moment.predictor, *choices)
            self._source.want(moment, choices, work, is_quick(moment, len(moment.run.dataset)))
            self._show_threshold(frame.view.threshold, moment.run.problem.class_names[1])
        self._typeset()

    def set_theme(self, theme: Theme) -> None:
        # In large type the slider needs the room.
        self._caption.setVisible(theme.scale <= 1)

    def rest(self) -> None:
        self._source.rest()

    def export(self, painter: QPainter, target: QRectF) -> None:
        galley, moment = Galley(self.bench.theme, max(self.width(), 200), controls=False), self._frame.moment
        if moment:
            set_metrics(galley, Metrics.of(moment.predictor, *self._choices(moment)), self.height(), None)
        export_galley(galley, "" if moment else no_model_notice(self._frame), painter, target)

    def _choices(self, moment: Moment) -> tuple[bool, int]:
        dataset = moment.run.dataset
        return self._held_out and bool(dataset.testing.any()), focus_label(dataset, self._frame.view)

    def _show_threshold(self, threshold: float, name: str) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(threshold * NOTCHES))
        self._rule.setText(f"P({name if len(name) <= 8 else name[:6] + '…'}) > {chance(threshold)}")
        self._reset.setEnabled(threshold != 0.5)

    def _typeset(self) -> None:
        galley, notice = Galley(self.bench.theme, self.page.text_width), ""
        if self.metrics:
            set_metrics(galley, self.metrics, self.page.height(), self._selected_cell(self.metrics))
        else:
            notice = "Counting…" if self._frame.moment else no_model_notice(self._frame)
        self.page.show_galley(galley, notice)

    def _selected_cell(self, metrics: Metrics) -> ConfusionCell | None:
        """The cell whose points are exactly the selection."""
        selection = self.document.selection
        if not len(selection) or (at := metrics.rows.searchsorted(selection[0])) == len(metrics.rows):
            return None
        cell = ConfusionCell(int(metrics.truths[at]), int(metrics.answers[at]))
        return cell if np.array_equal(metrics.rows_in(cell.truth, cell.answer), selection) else None

    def _on_selection(self) -> None:
        if self.isVisible():
            self._typeset()

    def _activate(self, spot: Spot | None) -> None:
        action, metrics = spot.action if spot else None, self.metrics
        if isinstance(action, ConfusionCell) and metrics:
            # The rows of a model that is still catching up with an edit may be other points by now.
            if metrics.predictor.problem.dataset is self.document.dataset:
                rows = metrics.rows_in(action.truth, action.answer)
                self.document.select(rows[:0] if action == self._selected_cell(metrics) else rows)
        elif isinstance(action, Look):
            self.document.set_view(**{action.field: action.value})
        elif isinstance(action, HeldOut):
            self._held_out = action.wanted
            self.show_frame(self.bench.frame)

    def _drag(self, spot: Spot, place: tuple[float, float]) -> None:
        if isinstance(spot.action, CurveArea) and self.metrics and spot.action.label in self.metrics.curves:
            self.document.set_view(
                threshold=self.metrics.threshold_near(spot.action.label, place[0], 1 - place[1])
            )
