"""The registry of tools. The first is the one in hand at the start."""

from gui.canvas.tools.add import Add, Probe
from gui.canvas.tools.brush import Brush, Eraser
from gui.canvas.tools.lasso import Select
from gui.canvas.tools.tool import Tool

TOOLS: tuple[type[Tool], ...] = (Add, Brush, Eraser, Select, Probe)
