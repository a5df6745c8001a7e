"""How an experiment is looked at. Nothing here changes what is learned."""

from dataclasses import dataclass
from typing import Literal

# Left, right, bottom, top, in the plane's coordinates.
Bounds = tuple[float, float, float, float]


@dataclass(frozen=True)
class View:
    # What must be in sight; None fits the data.
    bounds: Bounds | None = None
    # The names of the canvas's optional layers that are on.
    overlays: frozenset[str] = frozenset({"mistakes", "geometry"})
    shading: Literal["probability", "regions", "one-class", "none"] = "probability"
    # The label whose probability "one-class" shades; of two classes, also the one that the formulas score.
    # None is the second class.
    focus_class: int | None = None
    threshold: float = 0.5
    standardized_axes: bool = False

    # With three features or more: the plane that is shown.
    plane: Literal["separating", "principal", "features"] = "separating"
    plane_features: tuple[int, int] = (0, 1)
    # For the "features" plane: where it cuts each feature, in the data's units; None is at the means.
    plane_cut: tuple[float, ...] | None = None

    # The name of the inspector's open tab; empty for its first.
    tab: str = ""
    # The row whose calculation is shown.
    chosen_point: int | None = None
    # What the Surface tab shows.
    surface: Literal["probability", "loss"] = "probability"
    # What the Inside tab shows: a network's or tree's diagram, or the space where the boundary is straight.
    inside: Literal["diagram", "space"] = "diagram"

    layout: Literal["overlaid", "side-by-side"] = "overlaid"
    curves_against: Literal["iterations", "passes", "seconds"] = "iterations"
    log_curves: bool = False
