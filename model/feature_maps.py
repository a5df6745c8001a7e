"""Feature maps: new features made from the old ones, in front of any classifier."""

from collections.abc import Callable
from dataclasses import dataclass

from model.arrays import Floats
from model.data.scale import Scale
from model.parameters import Choice, Option, Values


@dataclass(frozen=True)
class Groundwork:
    """What a feature map is built from."""

    # The training points, standardized if that is on: D × N.
    scaled: Floats
    names: tuple[str, ...]
    scale: Scale
    values: Values
    # Takes a named measurement of the points, or gives back the one that a set start was made with.
    measure: Callable[[str, Callable[[], Floats]], Floats]


@dataclass(frozen=True)
class Expansion:
    """A feature map, ready for use: D × N in, F × N out."""

    names: tuple[str, ...]
    apply: Callable[[Floats], Floats]
    # Points that the user can drag, in the data's units.
    anchors: Floats | None = None


@dataclass(frozen=True, kw_only=True)
class FeatureMap(Option):
    build: Callable[[Groundwork], Expansion]


NONE = FeatureMap(
    name="none",
    label="As they are",
    help="The classifier sees the features themselves.",
    build=lambda ground: Expansion(ground.names, lambda scaled: scaled),
)

FEATURE_MAPS = {feature_map.name: feature_map for feature_map in (NONE,)}

FEATURE_MAP = Choice(
    name="feature-map",
    label="Features",
    help="New features made from the old ones, which let a straight model draw a curved boundary.",
    default="none",
    options=FEATURE_MAPS,
    reshapes=True,
)
