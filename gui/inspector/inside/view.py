"""The inside of a model: a network's or a tree's diagram, or the space in which the classes come apart."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QColor, QImage

from gui.canvas.canvas import Canvas
from gui.canvas.scene import Scene
from gui.inspector.inside.network import NetworkDiagram, short, unit_image
from gui.inspector.inside.space import SpacePicture, field_of
from gui.inspector.inside.spotlight import Spotlight
from gui.inspector.inside.tree import TreeDiagram, description, veil_image
from gui.inspector.pictures import NO_MODEL, PictureView, Switch
from gui.inspector.subjects import inside_subjects
from gui.inspector.view import Tab
from gui.pacing import Latest
from gui.workbench import Workbench
from model.arrays import Floats
from model.field import Field
from model.frame import Frame
from model.inside import has_units
from model.inside.branches import Branch, branches, reaching
from model.inside.space import Space, space_of
from model.inside.units import UnitLayer, unit_layers, unit_map
from model.predictor import Predictor
from model.viewport import Viewport
from model.wording import counted

Result = TypeVar("Result")

# Samples along the side of a unit's small heatmap.
TILE_SIDE = 24


class InsideView(PictureView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.network, self.tree = NetworkDiagram(self.refresh), TreeDiagram(self.refresh)
        self.space = SpacePicture()
        self.spotlight = Spotlight(self, canvas)
        self._switch = Switch(bench, "inside", {"diagram": "Diagram", "space": "Space"})
        self._job = Latest(self)
        self._at_once = False
        self._run: object = None
        # The learner whose units the network's diagram shows.
        self._drawn: object = None
        self.arrange(self.space, self.network, self.tree, switch=self._switch)

    def present(self, frame: Frame, at_once: bool) -> None:
        subject, self._at_once = self._switch.offer(inside_subjects(frame), frame.view.inside), at_once
        if frame.moment is None or not subject:
            self.rest()
            self.bring_up(self.space)
            self.space.show_notice("" if frame.moment else NO_MODEL)
            self.caption.say("")
            return
        if frame.moment.run is not self._run:
            self._run = frame.moment.run
            self.tree.go_to_top()
        scene, predictor = self.scene_of(frame), frame.moment.predictor
        if subject == "space":
            self.spotlight.forget()
            self._show_space(scene, predictor)
        elif has_units(predictor.learner):
            self._show_network(scene, predictor)
        else:
            self._show_tree(scene, predictor)

    def _compute(self, key: object, work: Callable[[], Result], show: Callable[[Result], None]) -> None:
        if self._at_once:
            self._job.forget()
            show(work())
        else:
            self._job.request(key, lambda: [work()], show)

    def _show_network(self, scene: Scene, predictor: Predictor) -> None:
        diagram, most = self.network, self.network.most_units

        def show(layers: list[UnitLayer]) -> None:
            diagram.show_layers(layers, scene.styles)
            self._drawn = predictor.learner
            self.bring_up(diagram)
            text = "Each square is a unit's output across the canvas. Teal is positive and red is negative."
            if any(layer.size > most for layer in layers):
                text += f" A layer shows its first {most} units."
            self.caption.say(text, "Point at a unit to see it large.")

        key = predictor, scene.plane, scene.viewport, most
        self._compute(key, lambda: unit_layers(predictor, scene.plane, scene.viewport, TILE_SIDE, most), show)
        unit = diagram.pointed
        if unit is None or unit not in diagram.boxes or self._drawn is not predictor.learner:
            self.spotlight.forget()
            return
        name, colour = diagram.layers[unit[0]].names[unit[1]], diagram.colour_of(unit)

        def portrait(points: Floats, side: int) -> tuple[QImage, str]:
            values = unit_map(predictor, points, *unit).reshape(side, side)
            title = f"{name}: from {short(float(values.min()))} to {short(float(values.max()))}"
            return unit_image(scene.theme, values, colour, 0.55), title

        self.spotlight.shine((predictor, unit), scene, 64 if scene.frame.moving else 160, portrait)

    def _show_tree(self, scene: Scene, predictor: Predictor) -> None:
        diagram, root, room = self.tree, self.tree.root, self.tree.room

        def show(shown: dict[int, Branch]) -> None:
            diagram.show_branches(shown, scene.styles)
            self.bring_up(diagram)
            text, hint = (
                "Yes goes left. A pie shows a leaf's training points.",
                "Point at a node to see its region.",
            )
            if 0 not in shown:
                text, hint = f"One branch of the tree. {text}", "Click its top to go back."
            elif folded := sum(branch.folded for branch in shown.values()):
                text, hint = (
                    f"{text} {counted(folded, 'more split')} under the + signs.",
                    "Click one to go in.",
                )
            self.caption.say(text, hint)

        self._compute((predictor, root, room), lambda: branches(predictor, root, *room), show)
        node = diagram.pointed
        if node is None or node not in diagram.branches:
            self.spotlight.forget()
            return
        title = description(diagram.branches[node], predictor.problem.class_names)

        def portrait(points: Floats, side: int) -> tuple[QImage, str]:
            inside = reaching(predictor, points, node).reshape(side, side)
            return veil_image(inside, QColor(scene.theme.paper)), title

        self.spotlight.shine((predictor, node, title), scene, 600, portrait)

    def _show_space(self, scene: Scene, predictor: Predictor) -> None:
        size = self.space.width(), self.space.height()

        def work() -> tuple[Space, Field | None]:
            space = space_of(predictor, scene.plane)
            return space, field_of(space, Viewport.showing(space.bounds, *size))

        def show(found: tuple[Space, Field | None]) -> None:
            self.space.show_space(*found, scene)
            self.bring_up(self.space)
            self.caption.say(_space_caption(found[0]))

        key = predictor, scene.plane, size, scene.view.shading, scene.focus_row
        self._compute(key, work, show)


def _space_caption(space: Space) -> str:
    cause = "the last hidden layer" if has_units(space.head.learner) else "the feature map"
    parts = [f"The points and a square grid, as {cause} moves them."]
    if space.dimensions > 2:
        parts.append(f"Projected from {space.dimensions:,} dimensions")
        if space.is_faithful:
            parts[-1] += ", with every point on its true side."
        elif space.has_boundary:
            parts[-1] += "; a point may seem to be on the wrong side."
        else:
            parts[-1] += ", where no line can stand for the boundary."
    if len(space.rows) < len(space.head.problem.dataset):
        parts.append(f"A sample of {len(space.rows):,} points.")
    return " ".join(parts)
