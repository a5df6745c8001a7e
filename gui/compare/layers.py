"""Other boundaries, drawn beside the selected run's."""

from gui.canvas.layer import Layer

COMPARISON_LAYERS: tuple[type[Layer], ...] = ()
