"""Layers that show why the model answers as it does."""

from gui.canvas.layer import Layer

OVERLAYS: tuple[type[Layer], ...] = ()
