"""A surface's facets, painted from far to near."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from model.arrays import Floats
from model.interruption import checkpoint
from model.relief import Camera


def coarser(heights: Floats, colours: Floats, step: int) -> tuple[Floats, Floats]:
    """With one facet for each `step` × `step`."""
    side = (len(heights) - 1) // step
    return heights[::step, ::step], colours.reshape(side, step, side, step, 3).mean(axis=(1, 3)).reshape(
        -1, 3
    )


def draw_facets(
    painter: QPainter,
    camera: Camera,
    placed: Callable[[Floats], Floats],
    heights: Floats,
    colours: Floats,
    smooth: bool = False,
) -> None:
    """`placed` goes from what the camera sees to pixels. `smooth` is for files, and much slower."""
    order, corners, light = camera.facets(heights)
    red, green, blue = np.clip(colours[order] * (0.8 + 0.23 * light[:, None]), 0, 255).astype(int).T
    polygons = pg.functions.create_qpolygonf(4 * len(order))
    pg.functions.ndarray_from_qpolygonf(polygons)[:] = placed(corners).reshape(-1, 2)
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
    try:
        for n, rgb in enumerate((red << 16 | green << 8 | blue).tolist()):
            if n % 64 == 0:
                checkpoint()
            colour = QColor(rgb)
            if smooth:
                # An outline in the facet's own colour closes the seams that smoothing leaves.
                painter.setPen(QPen(colour, 0.6))
            painter.setBrush(colour)
            painter.drawConvexPolygon(polygons.mid(4 * n, 4))
    finally:
        painter.restore()
