"""The probability and the loss, coloured and titled as reliefs."""

import numpy as np
from PySide6.QtGui import QColor

from gui.canvas.scene import Scene
from gui.inspector.landscape.colours import ground_colours
from gui.inspector.surface.relief import Relief
from gui.theme import Theme, faded, is_light, mixed
from model.arrays import Floats
from model.landscape.picture import Landscape
from model.lines import NO_LINES
from model.probability_surface import ProbabilitySurface
from model.relief import cell_corners, resampled

MOST_POINTS = 1_500


def _channels(colours: list[QColor]) -> Floats:
    return np.array([[colour.red(), colour.green(), colour.blue()] for colour in colours], float)


def probability_relief(surface: ProbabilitySurface, scene: Scene, title: str) -> Relief:
    theme, plane, viewport, count = scene.theme, scene.plane, scene.viewport, len(scene.dataset)
    hues = _channels([theme.class_colour(style) for style in scene.styles])[surface.winners]
    plain = QColor(theme.paper) if is_light(theme) else mixed(QColor(theme.rule), QColor(theme.muted), 0.3)
    pale, depth = _channels([plain]), 0.5 if is_light(theme) else 0.62
    colours = pale + (hues - pale) * depth * (0.15 + 0.85 * surface.sureness[:, None])
    rows = np.random.default_rng(0).choice(count, min(count, MOST_POINTS), replace=False)
    spots = viewport.pixels(plane.positions[rows]) / np.array([viewport.width, viewport.height])
    titles = (*plane.titles, title)
    if plane.kind == "line":
        # Nothing changes from front to back, and each class has its own lane.
        spots[:, 1], titles = 0.25 + spots[:, 1] / 2, (plane.titles[0], "", title)
    lines = [
        (surface.contours, None, theme.pen(faded(theme.ink, 0.3), 0.8)),
        (surface.boundary, surface.boundary_heights, theme.pen(theme.ink, 1.8)),
    ]
    return Relief(
        surface.heights, colours, viewport.bounds, (0, 1), titles, lines, (scene.dataset, rows, spots)
    )


def loss_relief(landscape: Landscape, theme: Theme, cells: int) -> Relief:
    terrain = landscape.terrain
    losses = resampled(terrain.smooth, cells + 1)
    top = float(terrain.losses.max()) or 1.0
    ramp = _channels(ground_colours(theme, len(terrain.levels) + 1))
    stops, means = np.append(terrain.losses.min(), terrain.levels), cell_corners(losses).mean(axis=1)
    colours = np.column_stack([np.interp(means, stops, channel) for channel in ramp.T])
    gap = np.full((1, 2), np.nan)
    contours = np.vstack([NO_LINES, *(part for lines in terrain.contours for part in (lines, gap))])
    return Relief(
        losses / top,
        colours,
        terrain.chart.bounds,
        (0, top),
        (*landscape.titles, "loss"),
        [(contours, None, theme.pen(faded(theme.ink, 0.28), 0.8))],
    )
