"""Keeps a landscape up to date with the frames, without holding them up."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from gui.document import Document
from gui.pacing import Latest
from model.classifiers.optimized import OptimizedLearner
from model.comparison.kinds import objective_key
from model.frame import Frame, Moment
from model.landscape.chart import Chart, Survey, sharing, survey
from model.landscape.picture import Landscape
from model.landscape.terrain import LOOKS, Terrain, terrains
from model.problem import Start

# A run that is over this soon is waited for, so that the map is drawn once and holds still.
PATIENCE_SECONDS = 0.3


class _Surveyed(NamedTuple):
    survey: Survey
    moments: dict[int, Moment]
    selected: int


class LandscapeSource(QObject):
    def __init__(self, parent: QObject, document: Document, on_news: Callable[[], None]) -> None:
        super().__init__(parent)
        self._document, self._on_news = document, on_news
        # While the runs begin from here the chart stays as it is, so that it does not move under a click.
        self.clicked: Start | None = None
        self._surveys, self._terrains = Latest(self), Latest(self)
        self._latest: _Surveyed | None = None
        self._shown: tuple[_Surveyed, Terrain] | None = None
        self._aspect = 1.0
        self._lengths: object = None
        self._reached = -1
        self._is_hurried = False
        # A run trains ahead of the frames, and they bring no word of that.
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(on_news)

    def landscape(self, frame: Frame, aspect: float, at_once: bool) -> Landscape | None:
        """The best that there is so far, which may be of earlier points."""
        runs = sharing(frame)
        if not runs:
            self._surveys.forget()
            self._terrains.forget()
            self._latest = self._shown = None
            return None
        moments = {n: moment for n, moment in enumerate(frame.moments) if moment and n in runs}
        self._is_hurried = frame.moving
        self._follow(moments, frame.experiment.selected, aspect, at_once)
        if self._shown is None:
            return None
        (found, then, selected), terrain = self._shown
        current = {n: moments[n] if runs.get(n) is moment.run else moment for n, moment in then.items()}
        return Landscape(found, terrain, current, selected)

    def _follow(self, moments: dict[int, Moment], selected: int, aspect: float, at_once: bool) -> None:
        runs = {n: moment.run for n, moment in moments.items()}
        unfinished = [run for run in runs.values() if run.history.status is None]
        lengths = [(run, len(run.history)) for run in unfinished]
        if unfinished and lengths != self._lengths and not at_once:
            self._lengths = lengths
            self._timer.start()
            is_young = all(run.history.step().seconds < PATIENCE_SECONDS for run in unfinished)
            if is_young and not self._document.in_gesture:
                return
        held = self._held(moments, selected, bool(unfinished)) if aspect == self._aspect else None
        if self._latest and any(
            n not in self._latest.survey.trails
            or m.step.iteration > self._latest.survey.trails[n].iterations[-1]
            for n, m in moments.items()
        ):
            self._reached = max(moment.step.iteration for moment in moments.values())

        def work() -> list[_Surveyed]:
            return [_Surveyed(survey(runs, selected, aspect, held, bool(unfinished)), moments, selected)]

        if at_once:
            self._surveys.forget()
            self._terrains.forget()
            (surveyed,) = work()
            if self._looks_done(surveyed) < len(LOOKS):
                self._shown = (
                    surveyed,
                    next(terrains(_learner(surveyed), surveyed.survey.chart, slice(-1, None))),
                )
            elif self._shown:
                self._shown = surveyed, self._shown[1]
            return
        self._aspect = aspect
        growth = [length.bit_length() for _, length in lengths]
        key = runs, selected, aspect, growth, self._reached, self._document.in_gesture, self._is_hurried
        self._surveys.request(key, work, self._take_survey)

    def _held(self, moments: dict[int, Moment], selected: int, unfinished: bool) -> Chart | None:
        if self._latest is None:
            return None
        run = moments[selected].run
        goes_on = unfinished and any(moment.run is run for moment in self._latest.moments.values())
        from_click = self.clicked is not None and run.settings.start is self.clicked
        return self._latest.survey.chart if goes_on or from_click or self._document.in_gesture else None

    def _take_survey(self, surveyed: _Surveyed) -> None:
        self._latest = surveyed
        if self._shown and self._looks_done(surveyed):
            self._shown = surveyed, self._shown[1]
        self._fill_in(surveyed)
        self._on_news()

    def _fill_in(self, surveyed: _Surveyed) -> None:
        key, done = _terrain_key(surveyed), self._looks_done(surveyed)
        # The last look is long, and would take time from playback.
        wanted = len(LOOKS) - self._is_hurried

        def take(terrain: Terrain) -> None:
            latest = self._latest
            self._shown = latest if latest and _terrain_key(latest) == key else surveyed, terrain
            self._on_news()

        def work() -> Iterator[Terrain]:
            return terrains(_learner(surveyed), surveyed.survey.chart, slice(done, wanted))

        if done < wanted:
            self._terrains.request((key, wanted), work, take, refines=done > 0)
        else:
            self._terrains.forget()

    def _looks_done(self, surveyed: _Surveyed) -> int:
        is_shown = self._shown is not None and _terrain_key(self._shown[0]) == _terrain_key(surveyed)
        return self._shown[1].look + 1 if self._shown and is_shown else 0


def _learner(surveyed: _Surveyed) -> OptimizedLearner:
    learner = surveyed.moments[surveyed.selected].run.learner
    assert isinstance(learner, OptimizedLearner)
    return learner


def _terrain_key(surveyed: _Surveyed) -> object:
    chart, run = surveyed.survey.chart, surveyed.moments[surveyed.selected].run
    return objective_key(run), chart.bounds, chart.origin.tobytes(), chart.axes.tobytes()
