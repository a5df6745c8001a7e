"""Training and held-out error against one setting."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from model.classifiers.learner import Status
from model.comparison.trials import RESTARTED, Trial, has_head_start, trial
from model.data.dataset import Dataset
from model.data.split import with_held_out
from model.errors import InputError
from model.interruption import checkpoint
from model.parameters import Choice, Integer, Number, Seed
from model.settings import Settings

STEPS = 13
OWN_SHARE = 0.3


@dataclass(frozen=True)
class SweepPoint:
    value: float
    trial: Trial
    # Why this value could not be trained; the trial's numbers are then NaN.
    obstacle: str = ""


@dataclass(frozen=True)
class Sweep:
    """Iterate over it to train with each value in turn."""

    dataset: Dataset
    settings: Settings
    parameter: Number
    values: tuple[float, ...]
    # What the reader of the plot should know, in sentences.
    notes: tuple[str, ...]

    @classmethod
    def of(cls, dataset: Dataset, settings: Settings, name: str, seed: int = 0) -> Self:
        parameter = sweepable(settings).get(name)
        if parameter is None:
            raise InputError(f"This run has no setting “{name}” that can be swept.")
        notes = [RESTARTED] if has_head_start(settings) else []
        if not dataset.testing.any():
            dataset = with_held_out(dataset, OWN_SHARE, seed)
            held_out, labelled = dataset.testing.sum(), dataset.testing.sum() + dataset.training.sum()
            if not held_out:
                raise InputError("A sweep needs points to hold out, and no class has one to spare.")
            notes.append(f"No points were held out, so the sweep holds out {held_out:,} of the {labelled:,}.")
        if parameter.reshapes:
            settings = settings.starting_at(None)
        return cls(dataset, settings, parameter, sweep_values(parameter), tuple(notes))

    def __iter__(self) -> Iterator[SweepPoint]:
        for done, value in enumerate(self.values):
            checkpoint(done / len(self.values))
            try:
                settings = self.settings.changed({self.parameter.name: value})
                point = SweepPoint(value, trial(self.dataset, settings))
            except InputError as error:
                point = SweepPoint(value, Trial(), str(error))
            yield point


def best_point(points: Iterable[SweepPoint]) -> SweepPoint | None:
    """The one with the least held-out error; of equals, the one with the least held-out loss."""
    trained = (point for point in points if math.isfinite(point.trial.held_out_error))
    return min(
        trained, key=lambda point: (point.trial.held_out_error, point.trial.held_out_loss), default=None
    )


def unfinished_note(sweep: Sweep, points: Sequence[SweepPoint]) -> str:
    """A model that was cut short can pass for one that is too simple."""
    count = sum(point.trial.status is Status.LIMIT for point in points)
    if not count or sweep.parameter.name == "iterations":
        return ""
    return (
        f"{count} of {len(points)} stopped at the iteration limit, and may fit more closely "
        "with more iterations or a faster optimizer."
    )


def sweepable(settings: Settings) -> dict[str, Number]:
    """The run's numbers that can be varied with nothing else changing, as L1 would change the optimizer."""
    pickers = [name for name, parameter in settings.parameters.items() if isinstance(parameter, Choice)]

    def varies_alone(parameter: Number) -> bool:
        try:
            varied = settings.changed({parameter.name: sweep_values(parameter)[-1]})
        except InputError:
            return False
        return all(varied.values.get(picker) == settings[picker] for picker in pickers)

    return {
        name: parameter
        for name, parameter in settings.parameters.items()
        if isinstance(parameter, Number) and not isinstance(parameter, Seed) and varies_alone(parameter)
    }


def sweep_values(parameter: Number) -> tuple[float, ...]:
    """Round values across the usual range."""
    low, high = parameter.usual or (parameter.low, parameter.high)
    spaced = (np.geomspace if parameter.logarithmic and low > 0 else np.linspace)(low, high, STEPS)
    if isinstance(parameter, Integer):
        every_one = high - low < 2 * STEPS
        return tuple(range(int(low), int(high) + 1) if every_one else sorted({round(n) for n in spaced}))
    return (low, *sorted({float(f"{value:.2g}") for value in spaced[1:-1]} - {low, high}), high)
