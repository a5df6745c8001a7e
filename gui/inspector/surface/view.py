"""The probability, or the loss, as a surface that can be turned."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QColor

from gui.canvas.canvas import Canvas
from gui.canvas.scene import Scene
from gui.inspector.landscape.source import Landscape, LandscapeSource, ground_colours
from gui.inspector.latest import Latest
from gui.inspector.pictures import NO_MODEL, PictureView, Switch
from gui.inspector.strokes import faded, is_light
from gui.inspector.subjects import surface_subjects
from gui.inspector.surface.relief import QUICK_CELLS, Relief, ReliefPicture
from gui.inspector.view import Tab
from gui.theme import Theme, mixed
from gui.workbench import Workbench
from model.arrays import Floats
from model.frame import Frame
from model.landscape.terrain import LOOKS
from model.lines import NO_LINES
from model.probability_surface import ProbabilitySurface, probability_surface
from model.relief import Camera, cell_corners, resampled

# Facets along a side: in motion, at rest, and in a file, where each is a shape.
ROUGH, FINE, IN_FILES = QUICK_CELLS, 4 * QUICK_CELLS, 64
MOST_POINTS = 1_500
HINT = "Drag to turn it."
# From the side that slopes usually face: probability rises to the right, and a path falls to the right.
CAMERAS = {"probability": Camera(20, 32), "likeliest": Camera(20, 50), "loss": Camera(-32, 28)}
# In order of preference: the less it is turned, the more it looks like the canvas.
TURNS = (20, -20, 70, -70, 110, -110)


class SurfaceView(PictureView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.picture = ReliefPicture()
        self._switch = Switch(bench, "surface", {"probability": "Probability", "loss": "Loss"})
        self._source = LandscapeSource(self, self.document, self.refresh)
        self._job = Latest(self)
        self._subject = ""
        self._made_for: object = None
        self.arrange(self.picture, switch=self._switch)

    def present(self, frame: Frame, at_once: bool) -> None:
        subject = self._switch.offer(surface_subjects(frame), frame.view.surface)
        if subject != self._subject or at_once:
            self._subject, self._made_for = subject, None
            self.rest()
        cells = IN_FILES if at_once else ROUGH if frame.moving else FINE
        if subject == "probability":
            self._show_probability(frame, cells, at_once)
        elif subject and (landscape := self._source.landscape(frame, 1, at_once)):
            # A finished landscape holds still in playback, and only the paths move.
            is_still = landscape.terrain.look == len(LOOKS) - 1 and not self.document.in_gesture
            self._show_loss(landscape, FINE if is_still and not at_once else cells)
        else:
            self._made_for = None
            self.picture.show_relief(None, "" if frame.moment else NO_MODEL)
            self.caption.say("")

    def _show_loss(self, landscape: Landscape, cells: int) -> None:
        theme, terrain = self.picture.theme, landscape.terrain
        if (terrain, theme, cells) != self._made_for:
            self._made_for = terrain, theme, cells
            self.picture.look_from(CAMERAS["loss"])
            self.picture.show_relief(_loss_relief(landscape, theme, cells))
        self.picture.show_paths([(terrain.squared(way), theme.run_colour(n)) for n, way in landscape.paths()])
        self.caption.say(landscape.caption(), HINT)

    def _show_probability(self, frame: Frame, cells: int, at_once: bool) -> None:
        scene = self.scene_of(frame)
        predictor = scene.predictor
        assert predictor is not None
        row = scene.focus_row if len(predictor.classes) == 2 or frame.view.shading == "one-class" else None

        def work() -> list[ProbabilitySurface]:
            return [probability_surface(predictor, scene.plane, scene.viewport.bounds, cells, row)]

        def show(surface: ProbabilitySurface) -> None:
            title = "P(likeliest class)" if row is None else f"P({predictor.problem.class_names[row]})"
            relief = _probability_relief(surface, scene, title)
            self.picture.look_from(
                CAMERAS["likeliest"] if row is None else _facing(relief, predictor.classes[row])
            )
            self.picture.show_paths([])
            self.picture.show_relief(relief)
            parts = [f"The height is {title}, and the heavy line is the boundary."]
            if scene.plane.kind == "cut":
                parts.append("Over the canvas's plane, with the points projected on it.")
            if len(frame.dataset) > MOST_POINTS:
                parts.append(f"Shows a sample of {MOST_POINTS:,} points.")
            self.caption.say(" ".join(parts), HINT)

        if at_once:
            show(*work())
        else:
            self._job.request((predictor, scene.plane, scene.viewport, scene.theme, cells, row), work, show)


def _facing(relief: Relief, label: int) -> Camera:
    """From downhill, or a slope is seen edge-on. It goes by the points, which hold still in playback."""
    usual = CAMERAS["probability"]
    assert relief.points is not None
    dataset, rows, spots = relief.points
    own = dataset.labels[rows] == label
    if own.all() or not own.any():
        return usual
    uphill = spots[own].mean(axis=0) - spots[~own].mean(axis=0)
    cameras = (replace(usual, turn=turn) for turn in TURNS)
    level = 0.1 * np.hypot(*uphill)
    return next((camera for camera in cameras if camera.see(0.5 + uphill, 0.5)[2] <= level), usual)


def _channels(colours: list[QColor]) -> Floats:
    return np.array([[colour.red(), colour.green(), colour.blue()] for colour in colours], float)


def _probability_relief(surface: ProbabilitySurface, scene: Scene, title: str) -> Relief:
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


def _loss_relief(landscape: Landscape, theme: Theme, cells: int) -> Relief:
    terrain = landscape.terrain
    losses = resampled(terrain.smooth, cells + 1)
    top = float(terrain.losses.max()) or 1.0
    ramp = _channels(ground_colours(theme, len(terrain.levels) + 1))
    stops, means = [terrain.losses.min(), *terrain.levels], cell_corners(losses).mean(axis=1)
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
