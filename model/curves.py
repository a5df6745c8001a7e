"""The runs' curves, cut down to what a small plot can show, and axes that suit them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from model.arrays import Floats, Ints
from model.classifiers.learner import Status
from model.frame import Frame
from model.history import History

# A curve is cut into between half this many stretches and this many.
STRETCHES = 256
# Among several runs, a loss this many times the worst start has blown up, and may leave the plot.
BLOW_UP = 3
MOST_DECADES = 12
FINE_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 12)

# By curve and length of stretch: the rows of each complete stretch's lowest and highest value.
_extremes: WeakKeyDictionary[History, dict[tuple[str, int], Ints]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Curve:
    run: int
    # M × 2, all finite.
    points: Floats
    held_out: bool
    # Solved in one step: a level, and not a course.
    direct: bool
    diverged: bool


def curves_of(frame: Frame, measure: str, runs: Sequence[int]) -> list[Curve]:
    """Of "loss" or "accuracy", up to the iteration on screen."""
    curves, against = [], frame.view.curves_against
    for index in runs:
        if (moment := frame.moments[index]) is None:
            continue
        history = moment.run.history
        diverged = moment.is_last and history.status is Status.DIVERGED
        for name in (measure, f"test_{measure}") if moment.run.dataset.testing.any() else (measure,):
            points = curve_until(history, name, moment.step.iteration, against)
            points[:, 0] += _inherited(frame, history, against)
            points = points[np.isfinite(points).all(axis=1)]
            if len(points):
                curves.append(Curve(index, points, name != measure, moment.run.learner.direct, diverged))
    return curves


def curve_until(history: History, name: str, iteration: int, against: str = "iterations") -> Floats:
    """M × 2 points. A long curve keeps each stretch's highest and lowest, so that spikes show."""
    count = iteration - history.first + 1
    rows = np.arange(count) if count <= 2 * STRETCHES else _telling_rows(history, name, count)
    x = rows + history.first if against == "iterations" else history.curve(against)[rows]
    return np.column_stack([x, history.curve(name)[rows]])


def _telling_rows(history: History, name: str, count: int) -> Ints:
    """Each row is looked at once for each length of stretch, however often the curve is drawn."""
    size = 2 ** math.ceil(math.log2(count / STRETCHES))
    values, whole, known = history.curve(name), count // size, _extremes.setdefault(history, {})
    found = known.get((name, size), np.empty((0, 2), np.intp))
    if len(found) < whole:
        stretches = np.ascontiguousarray(values[len(found) * size : whole * size]).reshape(-1, size)
        places = np.column_stack([stretches.argmin(axis=1), stretches.argmax(axis=1)])
        more = places + size * np.arange(len(found), whole)[:, None]
        found = known[name, size] = np.concatenate([found, more])
    last = min(whole * size, count - 1)
    ends = [0, last + values[last:count].argmin(), last + values[last:count].argmax(), count - 1]
    return np.union1d(found[:whole], np.array(ends))


def _inherited(frame: Frame, history: History, against: str) -> float:
    """The passes or seconds that a branch's parent had spent on the weights that it starts from."""
    if against == "iterations" or history.first == 0:
        return 0.0
    start = history.step(history.first).weights
    for other in (moment.run.history for moment in frame.moments if moment):
        if other.first < history.first <= other.last:
            step = other.step(history.first)
            if np.array_equal(step.weights, start):
                return float(getattr(step, against)) + _inherited(frame, other, against)
    return 0.0


def progress_range(frame: Frame) -> tuple[float, float]:
    """The horizontal axis, which all the plots of a frame share."""
    moments, against = [moment for moment in frame.moments if moment], frame.view.curves_against
    if against != "iterations":
        spent = (getattr(m.step, against) + _inherited(frame, m.run.history, against) for m in moments)
        least = 1e-3 if against == "seconds" else 2 if all(m.is_last for m in moments) else 10
        return 0, round_up(max([least, *spent]))
    first = min((moment.run.history.first for moment in moments), default=0)
    last = max((moment.run.last_possible for moment in moments), default=0)
    return first, first + min(round_up(max(frame.iteration - first, 10)), max(last - first, 1))


def loss_range(curves: Sequence[Curve], logarithmic: bool) -> tuple[float, float]:
    """On a logarithmic axis, the powers of ten at its ends."""
    values = np.concatenate([curve.points[:, 1] for curve in curves])
    positive = values[values > 0]
    if len(positive) == 0:
        return (-1, 0) if logarithmic else (0, 1)
    highest = float(positive.max())
    if len({curve.run for curve in curves}) > 1:
        courses = [curve.points[:, 1] for curve in curves]
        worst_start = max(float(course[(course > 0).argmax()]) for course in courses)
        tame = [float(course.max()) for course in courses if course.max() <= BLOW_UP * worst_start]
        highest = highest if len(tame) == len(curves) else max([1.4 * worst_start, *tame])
    if not logarithmic:
        return 0, round_up(highest, FINE_STEPS)
    top = math.ceil(math.log10(highest))
    return min(max(math.floor(math.log10(positive.min())), min(top, 0) - MOST_DECADES), top - 1), top


def accuracy_range(curves: Sequence[Curve]) -> tuple[float, float]:
    lowest = min(float(curve.points[:, 1].min()) for curve in curves)
    return next(floor for floor in (0.8, 0.5, 0.0) if floor <= lowest), 1


def round_up(value: float, steps: Sequence[float] = (1, 2, 5, 10, 20)) -> float:
    """The next of 1, 2, 5, 10, 20, …, so that an axis grows in a few jumps and not at every frame."""
    if not 1e-300 < value < 1e300:
        return 1.0 if value < 1 else 1e300
    power = 10.0 ** math.floor(math.log10(value))
    return next(step * power for step in steps if step * power >= value)
