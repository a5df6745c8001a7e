"""The probability, or the loss, as a surface that can be turned."""

from gui.canvas.canvas import Canvas
from gui.inspector.landscape.source import LandscapeSource
from gui.inspector.pictures import NO_MODEL, PictureView, Switch
from gui.inspector.subjects import surface_subjects
from gui.inspector.surface.colouring import MOST_POINTS, loss_relief, probability_relief
from gui.inspector.surface.relief import QUICK_CELLS, Relief, ReliefPicture
from gui.inspector.view import Tab
from gui.pacing import Latest
from gui.workbench import Workbench
from model.frame import Frame
from model.landscape.picture import Landscape
from model.landscape.terrain import LOOKS
from model.probability_surface import ProbabilitySurface, probability_surface
from model.relief import Camera

# Facets along a side: in motion, at rest, and in a file, where each is a shape.
ROUGH, FINE, IN_FILES = QUICK_CELLS, 4 * QUICK_CELLS, 64
HINT = "Drag to turn it."
# From the side that slopes usually face: probability rises to the right, and a path falls to the right.
CAMERAS = {"probability": Camera(20, 32), "likeliest": Camera(20, 50), "loss": Camera(-32, 28)}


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
            self.picture.show_relief(loss_relief(landscape, theme, cells))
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
            relief = probability_relief(surface, scene, title)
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
    """It goes by the points, which hold still in playback."""
    assert relief.points is not None
    dataset, rows, spots = relief.points
    return CAMERAS["probability"].from_downhill(spots, dataset.labels[rows] == label)
