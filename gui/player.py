"""Plays the runs back: turns the document and the clock into frames."""

import math
import time
from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gui.background import gui_turn, stand_by
from gui.document import Document
from gui.trainer import Trainer
from model.frame import Frame, Moment
from model.settings import Settings
from model.training import Run

FRAME_SECONDS = 1 / 60
# A catch-up this quick is waited for, so that an edit and its boundary come in one frame.
AT_ONCE_SECONDS = 0.016
# A catch-up that takes longer is shown as it goes.
FAST_FORWARD_SECONDS = 0.1
# During a drag, a catch-up that takes longer waits for the pointer to rest.
FOLLOW_SECONDS = 0.4
REST_SECONDS = 0.15

# Iterations a second. The automatic pace starts slowly, where most happens, and keeps speeding up.
AUTOMATIC = 0.0
FLAT_OUT = math.inf


class Player(QObject):
    frame_changed = Signal(object)
    # Playing, or the timeline's extent, may have changed.
    state_changed = Signal()
    # The Trainer of a model that is being solved in one step. It comes at every frame until that is done.
    solving = Signal(object)

    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent)
        self.document = document
        self.frame = Frame(document.experiment, (None,) * len(document.experiment.runs))
        self.playing = False
        self.speed = AUTOMATIC
        self._trainers: list[Trainer] = []
        self._position = 0.0
        self._ticked = self._edited = 0.0
        self._is_slow = False
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.refresh)
        document.changed.connect(self._on_change)
        document.opened.connect(self._adopt)
        document.playback_requested.connect(self._on_request)

    @property
    def runs(self) -> list[Run | None]:
        """One for each of the experiment's runs, where it is up to date and has a step."""
        trainers = [self._trainer_for(settings) for settings in self.document.experiment.runs]
        return [trainer.run if trainer and trainer.has_steps else None for trainer in trainers]

    @property
    def extent(self) -> tuple[int, int]:
        """The timeline's first and last iteration."""
        runs = [moment.run for moment in self.frame.moments if moment]
        first = min((run.history.first for run in runs), default=0)
        return first, max((run.last_possible for run in runs), default=0)

    @property
    def is_catching_up(self) -> bool:
        experiment = self.document.experiment
        trainers = [self._trainer_for(settings) for settings in experiment.runs]
        return not all(trainer and trainer.has(experiment.iteration) for trainer in trainers)

    @property
    def is_fast_forwarding(self) -> bool:
        """A catch-up is taking long enough to be seen."""
        began = max((trainer.began for trainer in self._trainers), default=math.inf)
        is_long = time.perf_counter() - began > 5 * FAST_FORWARD_SECONDS
        return is_long and self.is_catching_up and not self.document.in_gesture

    @property
    def was_cancelled(self) -> bool:
        return any(trainer.was_cancelled for trainer in self._trainers)

    @property
    def is_settled(self) -> bool:
        return not self._timer.isActive()

    def play(self) -> None:
        self._keep([trainer for trainer in self._trainers if not trainer.was_cancelled])
        if self.document.experiment.iteration is None or all(
            m is None or m.is_last for m in self.frame.moments
        ):
            self.document.move_to(self.extent[0])
        self._set_playing(True)

    def pause(self) -> None:
        """Also stops a catch-up, at the iteration that it has reached."""
        if self.is_catching_up and any(self.runs):
            self.document.move_to(self.frame.iteration)
        self._set_playing(False)

    def seek(self, iteration: int | None) -> None:
        """None is the end."""
        self.document.move_to(None if iteration is None else max(iteration, self.extent[0]))
        self.playing = False
        self.refresh()

    def step(self) -> None:
        now = self.document.experiment.iteration
        if now is not None:
            ahead = [m.run.history.after(now) for m in self.frame.moments if m and not m.is_last]
            self.seek(min(ahead, default=None))

    def step_back(self) -> None:
        self.seek(self.frame.iteration - 1)

    def stop(self) -> None:
        self._timer.stop()
        self.playing = False
        self._keep([])

    def refresh(self) -> None:
        """Shows the present state now, and keeps the clock going while there is more to come."""
        with gui_turn():
            now = time.perf_counter()
            elapsed, self._ticked = now - self._ticked, now
            if self.playing:
                self._advance(min(elapsed, 0.25))
            finished = self._moments(now) if self.document.in_gesture else None
            self._retrain(now)
            if any(trainer.began >= now for trainer in self._trainers) and self._catches_up_at_once():
                stand_by(lambda: not self.is_catching_up, 1.5 * AT_ONCE_SECONDS)
            self._publish(self._moments(now, finished))
            if self.playing or self.is_catching_up or any(trainer.is_working for trainer in self._trainers):
                self._schedule()
            else:
                self._timer.stop()
            if solver := next((trainer for trainer in self._trainers if trainer.is_solving), None):
                self.solving.emit(solver)
            self.state_changed.emit()

    def _catches_up_at_once(self) -> bool:
        """Going by how long the runs on screen took."""
        moments = [m for m in self.frame.moments if m and m.can_stand_for(self.document.dataset)]
        return bool(moments) and sum(moment.step.seconds for moment in moments) < AT_ONCE_SECONDS

    def _schedule(self) -> None:
        self._timer.start(max(round(1000 * (self._ticked + FRAME_SECONDS - time.perf_counter())), 0))

    def _on_change(self) -> None:
        self._edited = time.perf_counter()
        # A mouse can report far more often than the screen can show.
        self._schedule() if self.document.in_gesture else self.refresh()

    def _on_news(self) -> None:
        self._schedule() if self.playing or self.document.in_gesture else self.refresh()

    def _on_request(self, play: bool) -> None:
        if play and self.document.experiment.iteration is None:
            return
        if play != self.playing:
            self._set_playing(play)

    def _set_playing(self, playing: bool) -> None:
        self.playing = playing
        self._ticked = time.perf_counter()
        self._position = self.document.experiment.iteration or 0
        self.refresh()

    def _adopt(self, runs: Sequence[Run | None]) -> None:
        self.playing = False
        self._keep([Trainer(self, run.dataset, run.settings, self._on_news, run) for run in runs if run])

    def _trainer_for(self, settings: Settings) -> Trainer | None:
        dataset = self.document.dataset
        return next((t for t in self._trainers if t.dataset is dataset and t.settings == settings), None)

    def _keep(self, trainers: list[Trainer]) -> None:
        for trainer in self._trainers:
            if trainer not in trainers:
                trainer.cancel()
                trainer.deleteLater()
        self._trainers = trainers

    def _retrain(self, now: float) -> None:
        experiment = self.document.experiment
        if not self._lets_drag_wait(now):
            trainers: list[Trainer] = []
            for settings in experiment.runs:
                trainer = self._trainer_for(settings)
                if trainer is None or (trainer.is_restored and not self._suffices(trainer)):
                    trainer = Trainer(self, experiment.dataset, settings, self._on_news)
                trainers.append(trainer)
            self._keep(trainers)
        ahead = 0 if not self.playing else math.inf if self.speed == FLAT_OUT else 2 + self._pace()
        for trainer in self._trainers:
            trainer.want(experiment.iteration, ahead)

    def _suffices(self, restored: Trainer) -> bool:
        return restored.is_over or (not self.playing and restored.has(self.document.experiment.iteration))

    def _lets_drag_wait(self, now: float) -> bool:
        """A drag lets a quick catch-up finish before it starts the next, and puts off a slow one."""
        if not self.document.in_gesture:
            self._is_slow = False
            return False
        behind = [t for t in self._trainers if not t.has(self.document.experiment.iteration)]
        self._is_slow |= any(now - trainer.began > FOLLOW_SECONDS for trainer in behind)
        return now - self._edited < REST_SECONDS if self._is_slow else bool(behind)

    def _pace(self) -> float:
        first, last = self.extent
        if self.speed == FLAT_OUT:
            return max(120.0, 2.0 * (last - first))
        # After a start was set the model is already near its goal, and a crawl would show nothing.
        return self.speed or max(10.0 if first else 2.0, 0.9 * (self._position - first))

    def _advance(self, seconds: float) -> None:
        iteration = self.document.experiment.iteration
        if iteration is None:
            self.playing = False
        elif not self.is_catching_up:
            if int(self._position) != iteration:
                self._position = iteration
            unfinished = [t.run.history.last for t in self._trainers if t.run and not t.is_over]
            self._position = max(self._position, self.extent[0]) + seconds * self._pace()
            if self.speed == FLAT_OUT and unfinished:
                self._position = min(unfinished)
            self._position = min([self._position, *(last + 0.999 for last in unfinished)])
            self.document.move_to(int(self._position))

    def _moments(self, now: float, earlier: Sequence[Moment | None] | None = None) -> list[Moment | None]:
        experiment = self.document.experiment
        earlier = self.frame.moments if earlier is None else earlier
        threshold, in_step = experiment.view.threshold, len(self._trainers) == len(experiment.runs)
        moments: list[Moment | None] = []
        for index in range(len(experiment.runs)):
            old = earlier[index] if index < len(earlier) else None
            trainer = self._trainers[index] if in_step else None
            moment = old
            if trainer and trainer.run and trainer.has_steps:
                resting = not self.document.in_gesture or now - self._edited > REST_SECONDS
                overdue = resting and now - trainer.began > FAST_FORWARD_SECONDS
                if overdue or trainer.has(experiment.iteration):
                    moment = Moment.of(trainer.run, experiment.iteration, threshold)
            elif trainer and trainer.is_over:
                moment = None
            if moment and not moment.can_stand_for(experiment.dataset):
                moment = None
            moments.append(old if old and moment and old.shows_the_same(moment) else moment)
        return moments

    def _publish(self, moments: list[Moment | None]) -> None:
        catching_up = self.is_catching_up
        if not catching_up and all(moment is None or moment.is_last for moment in moments):
            # From here on an edit goes to its own end, unless that is a start that was only just set.
            if self.playing or not any(
                m and m.run.settings.start and len(m.run.history) == 1 for m in moments
            ):
                self.document.move_to(None)
            self.playing = False
        experiment = self.document.experiment
        trainer = self._trainer_for(experiment.settings)
        brisk = self.playing and self._pace() > 3
        moving = brisk or catching_up or self.document.in_gesture
        frame = Frame(experiment, tuple(moments), trainer.obstacle if trainer else None, moving)
        if not frame.shows_the_same(self.frame):
            self.frame = self.document.on_screen = frame
            self.frame_changed.emit(frame)
