"""Sweep a setting: a small window beside the main one, which follows the selected run."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QProgressBar

from gui.background import Background
from gui.compare.sweep_plot import SweepPlot
from gui.widgets import column, label, push_button, row
from gui.workbench import Workbench
from model.comparison.sweep import Sweep, SweepPoint, best_point, sweepable, unfinished_note
from model.errors import InputError
from model.frame import Frame
from model.wording import percent

# Offered first, because they are what overfitting turns on.
FAVOURITES = ("degree", "depth", "neighbors", "l2", "rate")
SIZE = (344, 520)


class SweepDialog(QDialog):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench.window)
        self.bench = bench
        self.setObjectName("sweep-dialog")
        self.setWindowTitle("Sweep a setting")
        self.sweep: Sweep | None = None
        self.points: list[SweepPoint] = []
        self._question: object = None
        self._offered_for: object = None
        self._background = Background(self)
        self.picker = QComboBox()
        self.picker.setAccessibleName("Setting to sweep")
        self.picker.setObjectName("swept")
        self.plots = {measure: SweepPlot(measure) for measure in ("error", "loss")}
        self.verdict, self.notes = label(wrap=True), label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.button = push_button("Cancel", "sweep-cancel", self._cancel_or_repeat)
        self.button.setAutoDefault(False)
        top = row(label("Setting"), self.picker, None, self.progress, self.button, spacing=8)
        self.setLayout(layout := column(top, margins=(10, 10)))
        for plot in self.plots.values():
            layout.addWidget(plot, 1)
            plot.set_theme(bench.theme)
            plot.chosen.connect(self._adopt)
            bench.theme_changed.connect(plot.set_theme)
        layout.addWidget(self.verdict)
        layout.addWidget(self.notes)
        self.picker.currentIndexChanged.connect(self._follow)
        bench.player.frame_changed.connect(self._on_frame)
        # Over the right-hand column, so that the boundary stays in sight.
        self.resize(*(round(side * bench.theme.scale) for side in SIZE))
        corner = bench.window.mapToGlobal(bench.window.rect().bottomRight())
        self.move(corner - QPoint(self.width() + 4, self.height() + 34))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._background.busy:
            self._background.cancel()
            self._question = None

    def _on_frame(self, frame: Frame) -> None:
        if self.isVisible() and not self.bench.document.in_gesture:
            self._follow()

    def _follow(self, *_: object) -> None:
        """Sweeps again whenever anything but the swept setting has changed."""
        dataset, settings = self.bench.document.dataset, self.bench.document.experiment.settings
        if settings is not self._offered_for:
            self._offer()
        name = self.picker.currentData()
        others = {key: value for key, value in settings.values.items() if key != name}
        start = None if name and settings.parameters[name].reshapes else settings.start
        if (dataset, name, others, start) != self._question:
            self._question = (dataset, name, others, start)
            self._start()
        elif not self.bench.frame.moving:
            self._show()

    def _offer(self) -> None:
        settings = self._offered_for = self.bench.document.experiment.settings
        offered, before = sweepable(settings), self.picker.currentData()
        names = [name for name in dict.fromkeys([*FAVOURITES, *offered]) if name in offered]
        if names != [self.picker.itemData(n) for n in range(self.picker.count())]:
            is_news = bool(names) and self.picker.findData(names[0]) < 0
            with QSignalBlocker(self.picker):
                self.picker.clear()
                for name in names:
                    self.picker.addItem(offered[name].label, name)
                self.picker.setCurrentIndex(0 if is_news else max(self.picker.findData(before), 0))
        self.picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

    def _start(self) -> None:
        experiment, name = self.bench.document.experiment, self.picker.currentData()

        def work() -> Iterator[Sweep | SweepPoint]:
            if name is None:
                raise InputError("This classifier has no number to sweep.")
            sweep = Sweep.of(experiment.dataset, experiment.settings, name)
            yield sweep
            yield from sweep

        self.sweep, self.points = None, []
        self.notes.clear()
        self._background.stream(work, self._take, self._show, self._refuse)
        self._show()

    def _take(self, found: Sweep | SweepPoint) -> None:
        if isinstance(found, Sweep):
            self.sweep = found
        else:
            self.points.append(found)
        if sweep := self.sweep:
            notes = ["Click a point to use its value.", *sweep.notes, unfinished_note(sweep, self.points)]
            self.notes.setText(" ".join(notes).strip())
        self._show()

    def _refuse(self, error: InputError) -> None:
        self._show()
        self.notes.setText(str(error))

    def _show(self) -> None:
        name, frame = self.picker.currentData(), self.bench.frame
        current = frame.experiment.settings.values.get(name)
        if current is None and frame.moment and frame.moment.run.settings == frame.experiment.settings:
            current = frame.moment.run.learner.values.get(name)
        for plot in self.plots.values():
            plot.show_sweep(self.sweep, self.points, current)
        self.progress.setMaximum(len(self.sweep.values) if self.sweep else 1)
        self.progress.setValue(len(self.points))
        self.progress.setVisible(self._background.busy)
        self.button.setText("Cancel" if self._background.busy else "Again")
        self.button.setVisible(self._background.busy or len(self.points) < self.progress.maximum())
        if best := best_point(self.points):
            so_far = " so far" if len(self.points) < self.progress.maximum() else ""
            error = percent(best.trial.held_out_error)
            self.verdict.setText(f"Least held-out error{so_far}: {error}, at {best.value:g}.")
        else:
            self.verdict.setText(next((point.obstacle for point in self.points), ""))

    def _cancel_or_repeat(self) -> None:
        if self._background.busy:
            self._background.cancel()
            self._show()
        else:
            self._start()

    def _adopt(self, value: float) -> None:
        if self.sweep:
            self.bench.change_settings({self.sweep.parameter.name: value})
