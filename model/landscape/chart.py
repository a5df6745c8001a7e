"""Which plane of weights to show, which part of it, and where the runs go in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Floats, Ints
from model.caching import cached_property
from model.classifiers.learner import Status
from model.classifiers.optimized import OptimizedLearner
from model.comparison.kinds import objective_key
from model.frame import Frame
from model.interruption import checkpoint
from model.landscape import has_landscape
from model.landscape.terrain import sampled
from model.training import Run
from model.view import Bounds
from model.viewport import Viewport

MOST_STEPS = 2_000
MOST_NUMBERS = 4_000_000
# A step whose loss is this many times the start's is running away, and the chart does not follow it.
RUNAWAY = 30
# On equal axes, a feature this much larger or smaller than 1 would make the valley thinner than a pixel.
LOPSIDED = 40
MARGIN = 0.3


def sharing(frame: Frame) -> dict[int, Run]:
    """The runs that minimize the selected run's objective, by their place in the experiment."""
    if frame.moment is None or not has_landscape(frame.moment.run):
        return {}
    runs = {index: moment.run for index, moment in enumerate(frame.moments) if moment}
    key = objective_key(frame.moment.run) if len(runs) > 1 else None
    return {index: run for index, run in runs.items() if key is None or objective_key(run) == key}


@dataclass(frozen=True, eq=False)
class Chart:
    """The weights at a place are origin + place @ axes. The two axes are orthonormal."""

    origin: Floats
    axes: Floats
    bounds: Bounds
    equal_axes: bool = True

    @property
    def is_exact(self) -> bool:
        return len(self.origin) == 2

    def weights(self, places: Floats) -> Floats:
        return self.origin + places @ self.axes

    def places(self, weights: Floats) -> Floats:
        """The nearest places in the plane."""
        with np.errstate(all="ignore"):
            return (weights - self.origin) @ self.axes.T

    def holds(self, places: Floats) -> bool:
        left, right, bottom, top = self.bounds
        shares = (places - [left, bottom]) / [right - left, top - bottom]
        return bool((np.abs(shares - 0.5) < 0.48).all())

    def share_of(self, weights: Floats) -> float:
        """How much of their squared distance from the origin lies in the plane."""
        whole = float(np.square(weights - self.origin).sum())
        return float(np.square(self.places(weights)).sum()) / whole if whole else 1.0


@dataclass(frozen=True, eq=False)
class Trail:
    """A run's path through a chart. A long one is thinned, though not at its beginning."""

    iterations: Ints
    places: Floats

    def until(self, iteration: int, here: Floats) -> Floats:
        return np.vstack([self.places[: np.searchsorted(self.iterations, iteration)], here])


@dataclass(frozen=True, eq=False)
class Survey:
    chart: Chart
    trails: dict[int, Trail]
    # How much of the paths lies in the plane.
    share: float
    # Where the loss is least, if the chart is exact and there is such a place.
    lowest: Floats | None


class _Path:
    def __init__(self, run: Run) -> None:
        diverged, kept = run.history.status == Status.DIVERGED, run.history.kept()
        half = max(min(MOST_STEPS, MOST_NUMBERS // len(kept[0][1])) // 2, 3)
        picks = np.union1d(np.arange(min(half, len(kept))), np.linspace(0, len(kept) - 1, half).astype(int))
        self.iterations = np.array([kept[n][0] for n in picks])
        self.weights = np.stack([kept[n][1] for n in picks])
        losses = run.history.curve("loss")[self.iterations - run.history.first]
        wild = losses > RUNAWAY * max(losses[0], 1)
        # A run that comes back from far away is followed all the way.
        lost = wild.any() and (diverged or wild[-1])
        self.tame = self.weights[: wild.argmax()] if lost else self.weights
        self.tame = self.tame[np.abs(self.tame).max(axis=1) <= max(1e100, np.abs(self.tame[0]).max())]

    @cached_property
    def landmarks(self) -> Floats:
        """Steps evenly spread along the way, so that a long crawl at the end counts for little."""
        way = np.append(0, np.linalg.norm(np.diff(self.tame, axis=0), axis=1).cumsum())
        return self.tame[np.unique(np.searchsorted(way, np.linspace(0, way[-1], 60)))]


def survey(
    runs: dict[int, Run], selected: int, aspect: float, held: Chart | None = None, growing: bool = False
) -> Survey:
    """A chart `aspect` times as wide as high, with every path in it.

    `held` is kept for as long as it shows the paths. `growing` leaves room for steps that are yet to come.
    """
    learner = runs[selected].learner
    assert isinstance(learner, OptimizedLearner)
    with np.errstate(all="ignore"):
        paths = {index: _Path(run) for index, run in runs.items()}
        landmarks = np.vstack([path.landmarks for path in paths.values()])
        checkpoint()
        lowest = lowest_point(learner) if len(learner.start) == 2 else None
        chart = _plane(learner, paths[selected].tame[-1], landmarks)
        if held and len(held.origin) == len(chart.origin) and _serves(held, chart, landmarks):
            chart = held
        seen = np.vstack([chart.places(path.tame) for path in paths.values()])
        if chart is not held or not chart.holds(seen):
            seen = seen if lowest is None else np.vstack([seen, lowest])
            chart = _framed(chart, learner, seen, aspect, 2 * MARGIN if growing else MARGIN)
        trails = {index: Trail(path.iterations, chart.places(path.weights)) for index, path in paths.items()}
        return Survey(chart, trails, chart.share_of(landmarks), lowest)


def lowest_point(learner: OptimizedLearner) -> Floats | None:
    """By Newton's method. None where the loss has corners, or keeps falling for ever."""
    objective = sampled(learner, 20_000)
    if objective.l1 or not objective.loss.smooth:
        return None
    weights = np.zeros(len(learner.start))
    for _ in range(25):
        checkpoint()
        here, hessian = objective.evaluate(weights), objective.hessian(weights)
        if not np.isfinite(hessian).all() or np.linalg.det(hessian) <= 0 or hessian[0, 0] <= 0:
            return None
        step = np.linalg.solve(hessian, here.gradient)
        if np.abs(step).max() < 1e-7 * (1 + np.abs(weights).max()):
            return weights
        halved = (weights - step / 2**n for n in range(12))
        weights = next((w for w in halved if objective.glance(w).loss <= here.loss + 1e-14), weights)
    return None


def weight_names(run: Run) -> tuple[str, str]:
    """Of a model with only two weights."""
    standardized = ", standardized" if run.settings["standardize"] else ""
    return f"weight of {run.problem.encoder.names[0]}{standardized}", "bias"


def _serves(held: Chart, best: Chart, landmarks: Floats) -> bool:
    return held.share_of(landmarks) >= best.share_of(landmarks) - 0.1


def _plane(learner: OptimizedLearner, end: Floats, landmarks: Floats) -> Chart:
    if len(end) == 2:
        return Chart(np.zeros(2), np.eye(2), (0, 1, 0, 1))
    offsets = landmarks - end
    offsets /= np.abs(offsets).max() or 1
    strengths, mixtures = np.linalg.eigh(offsets @ offsets.T)
    strong = mixtures[:, strengths > 1e-12 * strengths[-1]]
    axes = _orthonormal(list(strong.T[::-1][:2] @ offsets))
    if len(axes) < 2:
        # A path that is a point or a line leaves the choice open: downhill, then the first weights.
        downhill = -np.nan_to_num(sampled(learner, 2_000).evaluate(end).gradient)
        axes = _orthonormal([*axes, downhill, *np.eye(3, len(end))])
    # A direction's sign is arbitrary. This way the path runs to the right, and bulges upwards.
    first, second = axes[:2]
    signs = [[-1 if offsets[0] @ first > 0 else 1], [-1 if offsets.mean(axis=0) @ second < 0 else 1]]
    return Chart(end, np.stack([first, second]) * signs, (0, 1, 0, 1))


def _orthonormal(directions: Sequence[Floats]) -> list[Floats]:
    """Gram–Schmidt, passing over any direction that adds nothing."""
    found: list[Floats] = []
    for direction in directions:
        scaled = direction / (np.abs(direction).max() or 1)
        rest = scaled - sum((scaled @ axis) * axis for axis in found)
        if (length := np.linalg.norm(rest)) > 1e-6:
            found.append(rest / length)
    return found


def _framed(chart: Chart, learner: OptimizedLearner, places: Floats, aspect: float, margin: float) -> Chart:
    sizes = np.abs(sampled(learner, 2_000).batch.inputs).mean(axis=1)
    lopsided = chart.is_exact and sizes[0] > 0 and not 1 / LOPSIDED < sizes[0] < LOPSIDED
    # A change of weights that moves the scores by about 1.
    units = 1 / sizes if lopsided else np.full(2, 1 / sizes.max())
    low, high = places.min(axis=0) / units, places.max(axis=0) / units
    x, y = (low + high) / 2
    reach = max(float((high - low).max()) * margin, 0.4 if len(places) > 1 else 3, 1e-6 * (abs(x) + abs(y)))
    wanted = (low[0] - reach, high[0] + reach, low[1] - reach, high[1] + reach)
    shown = np.array(Viewport.showing(wanted, 100 * aspect, 100, equal_axes=True).bounds) * units.repeat(2)
    left, right, bottom, top = shown.tolist()
    return replace(chart, bounds=(left, right, bottom, top), equal_axes=not lopsided)
