"""Strokes that several of the inspector's pictures use."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gui.canvas.dots import dots_image
from gui.drawing import FAR, draw_lines
from gui.markers import NO_CLASS, draw_marker, marker_sprite
from gui.theme import Theme
from model.arrays import Floats, Ints
from model.data.dataset import Dataset

MOST_MARKERS = 600


def fill_outlines(painter: QPainter, outlines: Floats, colour: QColor) -> None:
    """Closed lines with a row of NaN after each. One inside another is a hole."""
    if len(outlines):
        painter.fillPath(pg.arrayToQPath(outlines[:, 0], outlines[:, 1], connect="finite"), colour)


def draw_text(
    painter: QPainter,
    theme: Theme,
    text: str,
    at: QPointF,
    room: float = 1000,
    anchor: tuple[float, float] = (0.5, 0.5),
    size: float = 10,
    colour: QColor | str | None = None,
) -> None:
    """One line of plain text, shortened to `room` pixels."""
    metrics = QFontMetricsF(theme.font(size))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, room)
    shift = QPointF(
        -anchor[0] * metrics.horizontalAdvance(text), metrics.ascent() - anchor[1] * metrics.height()
    )
    painter.setFont(theme.font(size))
    painter.setPen(QColor(colour or theme.muted))
    painter.drawText(at + shift, text)


def draw_disc(painter: QPainter, at: Floats, radius: float, fill: QColor | str, rim: QColor | str) -> None:
    if (np.abs(at) < FAR).all():
        painter.setPen(pg.mkPen(QColor(rim), width=radius * 0.4))
        painter.setBrush(QColor(fill))
        painter.drawEllipse(QPointF(*at), radius, radius)


def draw_path(
    painter: QPainter, theme: Theme, pixels: Floats, colour: QColor, area: QRectF, beads: bool = True
) -> None:
    """An optimizer's way: a ring where it began, a bead at each long step, and a ball where it is."""
    with np.errstate(all="ignore"):
        offsets = pixels - area.center().toTuple()
        # Pulled in along its own direction, a step that is far out of sight still leaves the right way.
        offsets /= np.fmax(np.abs(offsets).max(axis=1, keepdims=True) / (FAR / 2), 1)
    gone = np.flatnonzero(np.abs(offsets).max(axis=1) > FAR / 4)
    pixels = offsets + area.center().toTuple()
    way = pixels[: gone[0] + 1] if len(gone) else pixels
    way = way[np.append(True, (np.diff(np.round(way), axis=0) != 0).any(axis=1))]
    # Qt takes ever longer over a path that crosses itself, so a long one goes in pieces.
    for first in range(0, len(way), 16):
        draw_lines(painter, way[first : first + 17], theme.pen(colour, 1.8 if len(way) < 500 else 1))
    if beads:
        apart = np.hypot(*np.diff(way, axis=0).T) > 6 * theme.scale
        for at in way[1:][apart][:120]:
            draw_disc(painter, at, 1.8 * theme.scale, colour, colour)
    draw_disc(painter, pixels[0], 3.6 * theme.scale, theme.paper, colour)
    draw_disc(painter, pixels[-1], 5 * theme.scale, colour, theme.paper)


def draw_points(
    painter: QPainter, theme: Theme, dataset: Dataset, rows: Ints, pixels: Floats, area: QRectF, shapes: bool
) -> None:
    """These rows of the dataset, each at its pixel. `shapes` is for files."""
    inside = ((pixels >= 0) & (pixels < area.bottomRight().toTuple())).all(axis=1)
    as_dots = len(rows) > MOST_MARKERS and not shapes
    radius = (
        round(2 * float(np.interp(np.log10(len(rows) + 1), [1, 2.3, 3.3], [5.5, 3, 1.6])) * theme.scale) / 2
    )
    rows, pixels, ratio = rows[inside], pixels[inside], painter.device().devicePixelRatioF()
    if as_dots:
        colours = [QColor(theme.muted).rgba(), *(theme.class_colour(s).rgba() for s in dataset.class_styles)]
        size = area.right(), area.bottom()
        painter.drawImage(0, 0, dots_image(pixels, dataset.labels[rows] + 1, colours, size, ratio, 3))
        return
    # The spare entry at the end is the one that UNLABELLED looks up.
    styles = np.array([*dataset.class_styles, NO_CLASS])[dataset.labels[rows]].tolist()
    for (x, y), style, hollow in zip(pixels.tolist(), styles, dataset.held_out[rows].tolist(), strict=True):
        if shapes:
            draw_marker(painter, theme, style, QPointF(x, y), radius, hollow)
        else:
            sprite = marker_sprite(theme, style, radius, hollow, ratio)
            half = sprite.width() / ratio / 2
            painter.drawImage(QPointF(x - half, y - half), sprite)
