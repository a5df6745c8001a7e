"""The layers that belong to editing, and to data that has other than two features."""

from gui.canvas.dimensions.line import OneFeature
from gui.canvas.dimensions.off_plane import OffPlane
from gui.canvas.layer import Layer
from gui.canvas.tools.probes import Probes
from gui.canvas.tools.selected import Selected, SelectedDots

DATA_LAYERS: tuple[type[Layer], ...] = (OneFeature, Selected, SelectedDots, Probes, OffPlane)
