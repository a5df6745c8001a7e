"""The registry of the inspector's tabs, in order. A view is imported when its tab is first opened."""

from gui.inspector.subjects import inside_subjects, surface_subjects
from gui.inspector.view import InspectorView, Tab
from model.landscape import has_landscape


def _numbers() -> type[InspectorView]:
    from gui.inspector.numbers import NumbersView

    return NumbersView


def _landscape() -> type[InspectorView]:
    from gui.inspector.landscape.view import LandscapeView

    return LandscapeView


def _surface() -> type[InspectorView]:
    from gui.inspector.surface.view import SurfaceView

    return SurfaceView


def _inside() -> type[InspectorView]:
    from gui.inspector.inside.view import InsideView

    return InsideView


def _metrics() -> type[InspectorView]:
    from gui.inspector.metrics.view import MetricsView

    return MetricsView


VIEWS = (
    Tab(
        "numbers",
        "Numbers",
        "The formula with its weights, and every step of the calculation, to check by hand.",
        _numbers,
    ),
    Tab(
        "landscape",
        "Landscape",
        "The loss as a map of the weights, with the optimizer's path. Click to start from somewhere else.",
        _landscape,
        lambda frame: frame.moment is not None and has_landscape(frame.moment.run),
    ),
    Tab(
        "surface",
        "Surface",
        "The probability over the points, or the loss over the weights, as a surface. Drag to turn it.",
        _surface,
        lambda frame: bool(surface_subjects(frame)),
    ),
    Tab(
        "inside",
        "Inside",
        "A network's units, a tree's questions, or the space in which the boundary is straight.",
        _inside,
        lambda frame: bool(inside_subjects(frame)),
    ),
    Tab(
        "metrics",
        "Metrics",
        "Which points are mistaken for which, precision and recall, and the ROC curve.",
        _metrics,
    ),
)
