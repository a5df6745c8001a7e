"""Made-up points, on a canvas that spans about ±3."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_uppercase

import numpy as np

from model import limits
from model.arrays import Floats, Ints
from model.data.dataset import UNLABELLED, Dataset, Source
from model.data.distributions import Curve, Distribution, Gaussians, Ring, Squares, direction, spread_over
from model.data.split import with_held_out
from model.errors import InputError
from model.interruption import checkpoint
from model.parameters import SEED, Choice, Integer, Number, Option, Parameter, Values, resolve


@dataclass(frozen=True, eq=False)
class Population:
    """What the points are a sample of."""

    classes: Sequence[Distribution]
    # In proportion to each class's prior; equal unless given.
    shares: Sequence[float] = ()

    @property
    def priors(self) -> Floats:
        shares = np.array(self.shares or [1.0] * len(self.classes))
        return shares / shares.sum()

    def draw(self, size: int, rng: np.random.Generator) -> tuple[Floats, Ints]:
        """Points and labels in a random order, each class in its share and with a point at least."""
        classes = len(self.classes)
        if size < classes:
            raise InputError(f"{classes} classes need at least {classes} points.")
        counts = np.maximum(np.bincount(spread_over(self.priors, size), minlength=classes), 1)
        counts[counts.argmax()] -= counts.sum() - size
        parts: list[Floats] = []
        for distribution, count in zip(self.classes, counts, strict=True):
            checkpoint(len(parts) / classes)
            parts.append(distribution.draw(count, rng).T)
        order = rng.permutation(size)
        labels = np.repeat(np.arange(classes, dtype=np.int8), counts)
        return np.concatenate(parts).take(order, axis=0), labels[order]

    def log_joint(self, x: Floats) -> Floats:
        """ln p(x, class), K × n, for D × n points."""
        return np.stack([each.log_density(x) for each in self.classes]) + np.log(self.priors)[:, None]


@dataclass(frozen=True, kw_only=True)
class Generator(Option):
    population: Callable[[Values], Population]


SIZE = Integer(
    name="size",
    label="Points",
    help="How many points are drawn, over all classes.",
    default=200,
    low=2,
    high=limits.ROWS,
    usual=(10, 100_000),
    logarithmic=True,
)
NOISE = Number(
    name="noise",
    label="Noise",
    help="The standard deviation of the points' scatter.",
    default=0.7,
    low=0,
    high=10,
)
CLASSES = Integer(
    name="classes",
    label="Classes",
    help="How many classes the points are shared among.",
    default=2,
    low=2,
    high=12,
    usual=(2, 6),
)


def _parameters(noise: float, classes: Integer | None = None, size: int = 200) -> tuple[Parameter, ...]:
    scatter = NOISE.but(default=noise, usual=(0, round(3 * noise, 2)))
    seed = SEED.but(help="Decides where the points fall; another seed gives another sample.")
    return (SIZE.but(default=size), scatter, *([classes] if classes else []), seed)


def _ellipse(long: float, short: float, degrees: float) -> Floats:
    angle = math.radians(degrees)
    return np.column_stack([long * direction(angle), short * direction(angle + math.pi / 2)])


def _blobs(values: Values) -> Population:
    count = values["classes"]
    angles = math.tau * (0.58 - np.arange(count) / count)
    centres = min(0.9 + 0.2 * count, 2.2) * direction(angles).T
    return Population([Gaussians([centre], values["noise"]) for centre in centres])


def _unequal(values: Values) -> Population:
    noise = values["noise"]
    narrow = Gaussians([(-0.7, 0.1)], noise, _ellipse(1.0, 0.4, 20))
    return Population([narrow, Gaussians([(0.8, -0.1)], noise, _ellipse(1.7, 1.0, 105))])


def _xor(values: Values) -> Population:
    corners = ([(-1.4, -1.4), (1.4, 1.4)], [(-1.4, 1.4), (1.4, -1.4)])
    return Population([Gaussians(pair, values["noise"]) for pair in corners])


def _rings(values: Values) -> Population:
    count = values["classes"]
    radii = np.linspace(2.0 / count, 2.6 - 0.6 / count, count)
    return Population([Ring(radius, values["noise"]) for radius in radii])


def _moons(values: Values) -> Population:
    def moon(side: int, along: Floats) -> Floats:
        return side * (1.8 * direction(math.pi * along) - [[0.9], [0.35]])

    return Population([Curve(partial(moon, side), values["noise"]) for side in (1, -1)])


def _spirals(values: Values) -> Population:
    count = values["classes"]

    def arm(number: int, along: Floats) -> Floats:
        # The root spaces points evenly along the arm. More arms turn less, to stay as far apart.
        out = np.sqrt(0.015 + 0.985 * along)
        return 2.8 * out * direction(math.tau * (2.5 * out + number) / count)

    return Population([Curve(partial(arm, number), values["noise"]) for number in range(count)])


def _checkerboard(values: Values) -> Population:
    cells, count = np.indices((4, 4)).reshape(2, -1).T, values["classes"]
    owned = [1.4 * (cells[cells.sum(axis=1) % count == label] - 1.5) for label in range(count)]
    squares = [Squares(centres, 1.4, values["noise"]) for centres in owned]
    return Population(squares, [len(centres) for centres in owned])


def _imbalanced(values: Values) -> Population:
    return Population([Gaussians([at], values["noise"]) for at in ((-0.6, -0.4), (1.1, 0.8))], (0.92, 0.08))


def _outliers(values: Values) -> Population:
    noise, shape = values["noise"], _ellipse(1.8, 1, 55)
    with_strays = Gaussians([(-1.0, 0.6), (2.4, -2.0)], noise, shape, shares=(0.75, 0.25))
    return Population([Gaussians([(-2.1, 1.4)], noise, shape), with_strays])


def _one_feature(values: Values) -> Population:
    count = values["classes"]
    reach = 2.6 * (1 - 1.2 / count)
    return Population([Gaussians([[mean]], values["noise"]) for mean in np.linspace(-reach, reach, count)])


GENERATORS = {
    generator.name: generator
    for generator in (
        Generator(
            name="blobs",
            label="Gaussian blobs",
            help="One round Gaussian a class, so the best boundaries are straight.",
            parameters=_parameters(0.7, CLASSES.but(default=3)),
            population=_blobs,
        ),
        Generator(
            name="unequal",
            label="Unequal Gaussians",
            help="Two Gaussians of different shapes, so the best boundary is curved.",
            parameters=_parameters(0.7),
            population=_unequal,
        ),
        Generator(
            name="xor",
            label="XOR",
            help="Opposite corners share a class, which no straight line can show.",
            parameters=_parameters(0.6),
            population=_xor,
        ),
        Generator(
            name="rings",
            label="Rings",
            help="One class inside another: only the distance from the centre matters.",
            parameters=_parameters(0.22, CLASSES.but(high=6)),
            population=_rings,
        ),
        Generator(
            name="moons",
            label="Moons",
            help="Two half circles that hook into each other.",
            parameters=_parameters(0.3),
            population=_moons,
        ),
        Generator(
            name="spirals",
            label="Spirals",
            help="Arms that wind around each other, a task for a network.",
            parameters=_parameters(0.13, CLASSES.but(high=6), size=300),
            population=_spirals,
        ),
        Generator(
            name="checkerboard",
            label="Checkerboard",
            help="Sixteen squares that take the classes in turn.",
            parameters=_parameters(0.08, CLASSES.but(high=4, usual=None), size=400),
            population=_checkerboard,
        ),
        Generator(
            name="imbalanced",
            label="Imbalanced",
            help="Only 8% of the points are of the second class, so accuracy flatters.",
            parameters=_parameters(0.8, size=300),
            population=_imbalanced,
        ),
        Generator(
            name="outliers",
            label="Outliers",
            help="Some points lie far out on their own class's side, and drag a least-squares line.",
            parameters=_parameters(0.27),
            population=_outliers,
        ),
        Generator(
            name="one-feature",
            label="One feature",
            help="Gaussians on a line, where the probability is a curve.",
            parameters=_parameters(0.8, CLASSES.but(high=6), size=80),
            population=_one_feature,
        ),
    )
}

GENERATOR = Choice(
    name="generator",
    label="Shape",
    help="The pattern that the points are drawn from.",
    default="blobs",
    options=GENERATORS,
)


def recipe_of(values: Values) -> Values:
    """The values that apply to the generator, checked, with defaults for the rest."""
    return resolve((GENERATOR,), values)[1]


def generate(values: Values) -> Dataset:
    recipe = recipe_of(values)
    generator = GENERATORS[recipe["generator"]]
    population = generator.population(recipe)
    points, labels = population.draw(recipe["size"], np.random.default_rng(recipe["seed"]))
    source = Source(generator.label, recipe=recipe, equal_axes=points.shape[1] > 1)
    return Dataset.of(points, labels, ascii_uppercase[: len(population.classes)], source=source)


def drawn_anew(before: Dataset, recipe: Values, share: float, seed: int) -> Dataset:
    """Other points with this held-out share, and the earlier class names and probes where they still fit."""
    dataset = generate(recipe)
    if len(dataset.class_names) == len(before.class_names):
        dataset = replace(dataset, class_names=before.class_names, class_styles=before.class_styles)
    if share:
        dataset = with_held_out(dataset, share, seed)
    probes = before.points[before.labels == UNLABELLED]
    fits = len(probes) > 0 and before.dimensions == dataset.dimensions
    return dataset.added(probes, UNLABELLED) if fits else dataset
