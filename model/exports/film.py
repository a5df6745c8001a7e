"""Which moments of an experiment a picture or an animation shows, and for how long."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from model.arrays import Floats
from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.history import History, Step
from model.interruption import checkpoint
from model.training import Run, train

MOST_FRAMES = 80
# In milliseconds, which a GIF counts in tens.
FILM_LENGTH, SHORTEST_FRAME, LONGEST_FRAME, LAST_FRAME = 6000, 80, 500, 2500


class _FarEnough(BaseException):
    """Ends training once it has passed the iteration that is wanted."""


def still(experiment: Experiment, known: Sequence[Run | None]) -> Frame:
    """The experiment at its iteration. Trains only the runs that `known` does not have that far."""
    runs: list[Run | None] = []
    obstacle = None
    for index, (settings, run) in enumerate(zip(experiment.runs, known, strict=True)):
        try:
            if run is None or not _reaches(run.history, experiment.iteration):
                run = _trained_until(Run(experiment.dataset, settings), experiment.iteration)
        except InputError as error:
            run, obstacle = None, error if index == experiment.selected else obstacle
        runs.append(run)
    return replace(Frame.of(experiment, runs), obstacle=obstacle)


class Film:
    """The runs from start to end. Frames are made on demand: each keeps an answer for every point."""

    def __init__(self, experiment: Experiment, known: Sequence[Run | None], most: int = MOST_FRAMES) -> None:
        end = still(replace(experiment, iteration=None), known)
        if end.obstacle:
            raise end.obstacle
        runs = [moment.run if moment else None for moment in end.moments]
        self.iterations = sampled(min(run.history.first for run in runs if run), end.iteration, most)
        self._runs = [_with_weights_at(run, self.iterations) if run else None for run in runs]
        self._experiment = experiment

    def __len__(self) -> int:
        return len(self.iterations)

    def frame(self, number: int) -> Frame:
        iteration = None if number == len(self) - 1 else self.iterations[number]
        return Frame.of(replace(self._experiment, iteration=iteration), self._runs)


def sampled(first: int, last: int, most: int) -> list[int]:
    """Gaps start at one iteration and grow by a constant factor, because most happens early."""
    if last - first < most:
        return list(range(first, last + 1))
    powers, low, high = np.arange(most - 1), 1.0, (last - first) ** (1 / (most - 2))
    for _ in range(60):
        factor = (low + high) / 2
        low, high = (factor, high) if np.sum(factor**powers) < last - first else (low, factor)
    return [first, *(first + round(offset) for offset in np.cumsum(high**powers).tolist())]


def durations(count: int) -> list[int]:
    """Milliseconds for each frame. A short run goes slowly, and the start and the end are held."""
    each = min(max(round(FILM_LENGTH // count, -1), SHORTEST_FRAME), LONGEST_FRAME)
    return [LONGEST_FRAME if n == 0 else each for n in range(count - 1)] + [LAST_FRAME]


def _reaches(history: History, iteration: int | None) -> bool:
    return history.status is not None or (iteration is not None and history.last >= iteration)


def _trained_until(run: Run, iteration: int | None) -> Run:
    def on_step(step: Step) -> None:
        if iteration is not None and step.iteration > iteration:
            raise _FarEnough
        checkpoint(step.iteration / max(iteration or run.last_possible, 1))

    with suppress(_FarEnough):
        run.train(on_step)
    return run


def _with_weights_at(run: Run, iterations: Sequence[int]) -> Run:
    """A saved run, or one that was thinned to save memory, is replayed for the weights that it lacks."""
    wanted = {n for n in iterations if run.history.first <= n <= run.history.last}
    if wanted <= {n for n, _ in run.history.kept()}:
        return run
    caught: dict[int, Floats] = {}

    def on_step(step: Step) -> None:
        if step.iteration in wanted:
            caught[step.iteration] = step.weights
        checkpoint(step.iteration / max(run.history.last, 1))

    replay = train(run.dataset, run.settings, on_step)
    history = replay.history
    replay.history = History.restored(
        history.first, history.numbers, dict(history.kept()) | caught, history.status
    )
    return replay
