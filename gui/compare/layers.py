"""Other boundaries, drawn beside the selected run's."""

from gui.canvas.layer import Layer
from gui.compare.boundaries import RunBoundaries, RunBoundariesOverCrowd, RunKey
from gui.compare.resamples import BootstrapBoundaries
from gui.compare.truth import BayesBoundary

COMPARISON_LAYERS: tuple[type[Layer], ...] = (
    RunBoundaries,
    RunBoundariesOverCrowd,
    RunKey,
    BayesBoundary,
    BootstrapBoundaries,
)
