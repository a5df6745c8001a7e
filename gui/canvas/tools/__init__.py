"""The registry of tools. The first is the one in hand at the start."""

from gui.canvas.tools.add import Add
from gui.canvas.tools.tool import Tool

TOOLS: tuple[type[Tool], ...] = (Add,)
