"""The loss over two weights as a map, with the optimizers' paths."""

from dataclasses import replace

from gui.canvas.canvas import Canvas
from gui.inspector.landscape.contour_map import ContourMap
from gui.inspector.landscape.source import LandscapeSource
from gui.inspector.pictures import NO_MODEL, PictureView
from gui.inspector.view import Tab
from gui.workbench import Workbench
from model.arrays import Floats
from model.comparison.names import run_names
from model.frame import Frame
from model.landscape.chart import sharing


class LandscapeView(PictureView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.source = LandscapeSource(self, self.document, self.refresh)
        self.map = ContourMap(self._start_at)
        self._named: object = None
        self.arrange(self.map)

    def present(self, frame: Frame, at_once: bool) -> None:
        # Not from the picture itself, whose width depends on the numbers along its axis.
        scale = self.map.theme.scale
        aspect = max(self.map.width() - 30 - 45 * scale, 50) / max(self.map.height() - 10 - 38 * scale, 50)
        landscape = self.source.landscape(frame, round(aspect, 2), at_once)
        if frame.experiment.runs is not self._named:
            self._named, self.map.names = frame.experiment.runs, run_names(frame.experiment.runs)
        self.map.show_landscape(landscape, "" if frame.moment else NO_MODEL)
        self.caption.say(*(landscape.caption(), "Click to set the start.") if landscape else ("",))

    def _start_at(self, place: Floats) -> None:
        landscape, frame, experiment = self.map.landscape, self.bench.frame, self.document.experiment
        # Just after a change of settings the map can still be of other weights.
        if not landscape or landscape.moment.run.settings.values != experiment.settings.values:
            return
        if landscape.moment.run.dataset is not experiment.dataset:
            return
        start = landscape.moment.predictor.as_start(0, landscape.survey.chart.weights(place))
        shared = sharing(frame)
        runs = tuple(run.starting_at(start) if n in shared else run for n, run in enumerate(experiment.runs))
        self.source.clicked = start
        self.document.edit("set the start", replace(experiment, runs=runs).with_start(start), play=True)
