from gui.canvas.layer import Layer

DATA_LAYERS: tuple[type[Layer], ...] = ()
