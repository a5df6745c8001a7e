"""Layers that show why the model answers as it does."""

from gui.canvas.layer import Layer
from gui.canvas.overlays.geometry import (
    Cells,
    Ellipses,
    Margins,
    MiniBatch,
    Neighbours,
    SeparateLines,
    SupportVectors,
)
from gui.canvas.overlays.points import Anchors, ChosenPoint, LossShares
from gui.canvas.overlays.weights import Weights

GEOMETRY = (Ellipses, Margins, SupportVectors, SeparateLines, Cells, Neighbours, MiniBatch)
OVERLAYS: tuple[type[Layer], ...] = (Weights, *GEOMETRY, LossShares, ChosenPoint, Anchors)
