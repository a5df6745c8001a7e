"""The canvas's basic layers."""

from gui.canvas.layer import Layer
from gui.canvas.layers.heatmap import Boundary, Contours, Heatmap
from gui.canvas.layers.hint import Hint
from gui.canvas.layers.marks import Mistakes
from gui.canvas.layers.points import Points
from gui.canvas.layers.stacks import StackCounts

BASIC_LAYERS: tuple[type[Layer], ...] = (Heatmap, Boundary, Points, Mistakes, StackCounts, Contours, Hint)
