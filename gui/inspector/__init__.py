"""The registry of the inspector's views, in the order of their tabs."""

from gui.inspector.inside import InsideView
from gui.inspector.landscape import LandscapeView
from gui.inspector.metrics import MetricsView
from gui.inspector.numbers import NumbersView
from gui.inspector.surface import SurfaceView
from gui.inspector.view import InspectorView

VIEWS: tuple[type[InspectorView], ...] = (NumbersView, LandscapeView, SurfaceView, InsideView, MetricsView)
