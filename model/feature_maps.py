"""Feature maps: new features made from the old ones, in front of any classifier."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from model import limits
from model.arrays import Floats
from model.batch import block_slices, map_blocks
from model.data.scale import Scale
from model.errors import InputError, Remedy
from model.interruption import checkpoint
from model.parameters import Choice, Integer, Matrix, Number, Option, Values

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# A term that varies by less than this share of its size is a constant with rounding errors.
ROUNDING = 1e-13
CLUSTERED_POINTS = 2_000


@dataclass(frozen=True)
class Groundwork:
    """What a feature map is built from."""

    # The training points, standardized if that is on: D × N.
    scaled: Floats
    names: tuple[str, ...]
    scale: Scale
    values: Values
    # Takes a measurement of that name and shape, or gives back the one that a set start was made with.
    measure: Callable[[str, tuple[int, ...], Callable[[], Floats]], Floats]
    # Refuses a number of features that is past a limit.
    check_size: Callable[[int], None]


@dataclass(frozen=True)
class Expansion:
    """A feature map, ready for use: D × N in, F × N out."""

    names: tuple[str, ...]
    apply: Callable[[Floats], Floats]
    # Lines of NumPy source that do the same with one row a point: from `z`, N × D, to `features`, N × F.
    code: Callable[[], str]
    # Points that the user can drag, in the data's units.
    anchors: Floats | None = None

    def apply_in_blocks(self, scaled: Floats, out: Floats | None = None) -> Floats:
        """So that the working arrays stay small beside the result."""
        features = np.empty((len(self.names), scaled.shape[1])) if out is None else out

        def fill(block: slice) -> None:
            features[:, block] = self.apply(scaled[:, block])

        map_blocks(fill, block_slices(scaled.shape[1], len(self.names) // 2 + 1))
        return features


@dataclass(frozen=True, kw_only=True)
class FeatureMap(Option):
    build: Callable[[Groundwork], Expansion]


def _polynomial(ground: Groundwork) -> Expansion:
    dimensions, degree = len(ground.names), ground.values["degree"]
    ground.check_size(math.comb(dimensions + degree, degree) - 1)
    # Each term lists its factors: (0, 0, 1) is x₁² x₂.
    terms = [t for n in range(degree) for t in combinations_with_replacement(range(dimensions), n + 1)]
    places = {term: place for place, term in enumerate(terms)}
    # Dividing by this keeps powers from overflowing, and standardizing the terms undoes it.
    reach = ground.measure("reach", (dimensions,), lambda: np.abs(ground.scaled).max(axis=1))
    reach = np.where(reach > 0, reach, 1)

    def products(scaled: Floats) -> Floats:
        rows = np.empty((len(terms), scaled.shape[1]))
        rows[:dimensions] = scaled / reach[:, None]
        for place, term in enumerate(terms[dimensions:], dimensions):
            np.multiply(rows[places[term[:-1]]], rows[term[-1]], out=rows[place])
        return rows

    def name(term: tuple[int, ...]) -> str:
        powers = Counter(ground.names[factor] for factor in term).items()
        return "·".join(base + (str(n).translate(SUPERSCRIPTS) if n > 1 else "") for base, n in powers)

    def code() -> str:
        return (
            f"terms = {[list(term) for term in terms]}\n"
            f"unit = z / {_source(reach)}\n"
            "features = np.column_stack([unit[:, term].prod(axis=1) for term in terms])"
        )

    return _standardized(Expansion(tuple(map(name, terms)), products, code), ground)


def _distances(ground: Groundwork) -> Expansion:
    def either_side() -> Floats:
        spread = Scale.measure(ground.scaled.T)
        offset = np.where(np.ptp(ground.scaled, axis=1) > 0, spread.deviation, 0)
        return ground.scale.undo(np.stack([spread.mean - offset, spread.mean + offset]))

    dimensions, given = len(ground.names), ground.values["anchors"]
    anchors = ground.measure("anchors", (2, dimensions), either_side) if given is None else np.array(given)
    if anchors.shape[1] != dimensions:
        raise InputError(
            f"Each anchor needs one number for each feature: {dimensions}, not {anchors.shape[1]}.",
            Remedy("Place the anchors afresh", {"anchors": None}),
        )
    ground.check_size(len(anchors))
    centres = ground.scale.apply(anchors)
    return Expansion(
        tuple(f"distance to anchor {n + 1}" for n in range(len(anchors))),
        lambda scaled: np.sqrt(_squared_distances(scaled, centres)),
        lambda: (
            f"anchors = {_source(centres)}\n"
            "features = np.column_stack([np.linalg.norm(z - anchor, axis=1) for anchor in anchors])"
        ),
        anchors,
    )


def _bumps(ground: Groundwork) -> Expansion:
    count = ground.values["bumps"]
    ground.check_size(count)
    centres = ground.measure("bumps", (count, len(ground.names)), lambda: _clusters(ground.scaled, count))
    gaps = _squared_distances(centres.T, centres)
    gaps[gaps <= ROUNDING * gaps.max()] = np.inf
    spacing = float(np.median(np.sqrt(gaps.min(axis=0))))
    gamma = 0.5 / (ground.values["bump-width"] * (spacing if spacing < np.inf else 1)) ** 2
    bumps = Expansion(
        tuple(f"bump {n + 1}" for n in range(count)),
        lambda scaled: np.exp(-gamma * _squared_distances(scaled, centres)),
        lambda: (
            f"centres = {_source(centres)}\n"
            "squares = np.column_stack([((z - centre) ** 2).sum(axis=1) for centre in centres])\n"
            f"features = np.exp(-{gamma!r} * squares)"
        ),
    )
    return _standardized(bumps, ground)


def _sines(ground: Groundwork) -> Expansion:
    frequency = ground.values["frequency"]
    ground.check_size(3 * len(ground.names))
    times = "" if frequency == 1 else f"{frequency:g}·"
    waves = (f"{wave}({times}{name})" for wave in ("sin", "cos") for name in ground.names)
    return Expansion(
        (*ground.names, *waves),
        lambda scaled: np.vstack([scaled, np.sin(frequency * scaled), np.cos(frequency * scaled)]),
        lambda: f"features = np.hstack([z, np.sin({frequency!r} * z), np.cos({frequency!r} * z)])",
    )


def _standardized(raw: Expansion, ground: Groundwork) -> Expansion:
    """The same features with mean 0 and deviation 1 on the training points."""

    def take() -> Floats:
        scale = Scale.measure(raw.apply_in_blocks(ground.scaled).T)
        return np.stack([scale.mean, scale.deviation])

    mean, deviation = ground.measure("terms", (2, len(raw.names)), take)
    deviation = np.where(deviation > ROUNDING * np.abs(mean), deviation, 1)
    return Expansion(
        raw.names,
        lambda scaled: (raw.apply(scaled) - mean[:, None]) / deviation[:, None],
        lambda: f"{raw.code()}\nfeatures -= {_source(mean)}\nfeatures /= {_source(deviation)}",
    )


def _squared_distances(scaled: Floats, centres: Floats) -> Floats:
    squares = np.zeros((len(centres), scaled.shape[1]))
    for values, places in zip(scaled, centres.T, strict=True):
        checkpoint()
        squares += (values - places[:, None]) ** 2
    return squares


def _clusters(scaled: Floats, count: int) -> Floats:
    """Centres by k-means (Lloyd, 1957), from points that are as far apart as can be."""
    points = scaled[:, :: -(-scaled.shape[1] // CLUSTERED_POINTS)]
    centres = np.empty((count, len(points)))
    nearest = _squared_distances(points, points.mean(axis=1)[None])[0]
    for n in range(count):
        centres[n] = points[:, nearest.argmax()]
        squares = ((points.T - centres[n]) ** 2).sum(axis=1)
        nearest = np.minimum(nearest, squares) if n else squares
    for _ in range(5):
        members = _squared_distances(points, centres).argmin(axis=0) == np.arange(count)[:, None]
        used = members.any(axis=1)
        centres[used] = members[used] @ points.T / members[used].sum(axis=1, keepdims=True)
    return centres


def _source(array: Floats) -> str:
    return f"np.array({array.tolist()!r})"


NONE = FeatureMap(
    name="none",
    label="As they are",
    help="The classifier sees the features themselves.",
    build=lambda ground: Expansion(ground.names, lambda scaled: scaled, lambda: "features = z"),
)
POLYNOMIAL = FeatureMap(
    name="polynomial",
    label="Polynomial",
    help="Every product of the features up to a degree, each standardized in its turn.",
    parameters=(
        Integer(
            name="degree",
            label="Degree",
            help="The most factors in one term: higher bends more, and overfits sooner.",
            default=2,
            low=1,
            high=60,
            usual=(1, 12),
            reshapes=True,
        ),
    ),
    build=_polynomial,
)
DISTANCES = FeatureMap(
    name="distances",
    label="Distances",
    help="How far a point is from each of a few anchors, which you can drag.",
    parameters=(
        Matrix(
            name="anchors",
            label="Anchors",
            help="Points in the data's units, such as 0,0;1,1. Unless set, two lie either side of the mean.",
            default=None,
            reshapes=True,
        ),
    ),
    build=_distances,
)
RBF = FeatureMap(
    name="rbf",
    label="Radial bumps (RBF)",
    help="Gaussian bumps spread over the points, each standardized in its turn.",
    parameters=(
        Integer(
            name="bumps",
            label="Bumps",
            help="How many bumps there are; k-means places them.",
            default=30,
            low=1,
            high=limits.FEATURES,
            usual=(2, 100),
            reshapes=True,
        ),
        Number(
            name="bump-width",
            label="Bump width",
            help="Each bump's standard deviation, in units of the usual gap between neighbouring bumps.",
            default=0.8,
            low=0.05,
            high=100,
            usual=(0.2, 5),
            logarithmic=True,
            reshapes=True,
        ),
    ),
    build=_bumps,
)
SINE = FeatureMap(
    name="sine",
    label="Sines",
    help="Each feature with its sine and cosine, for classes that come in waves or stripes.",
    parameters=(
        Number(
            name="frequency",
            label="Frequency",
            help="Radians for each unit of a feature, after any standardizing.",
            default=2.0,
            low=1e-6,
            high=1e6,
            usual=(0.25, 8),
            logarithmic=True,
        ),
    ),
    build=_sines,
)

FEATURE_MAPS = {feature_map.name: feature_map for feature_map in (NONE, POLYNOMIAL, DISTANCES, RBF, SINE)}

FEATURE_MAP = Choice(
    name="feature-map",
    label="Features",
    help="New features made from the old ones, which let a straight model draw a curved boundary.",
    default="none",
    options=FEATURE_MAPS,
    reshapes=True,
)
