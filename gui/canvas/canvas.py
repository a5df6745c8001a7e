"""The picture of a frame. It knows nothing of the document, so exports and small canvases use it too."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEngine, QPainter
from PySide6.QtWidgets import QGraphicsItem, QWidget

from gui.canvas.crowd import Crowd
from gui.canvas.fields import FieldSource
from gui.canvas.layer import Layer
from gui.canvas.layers import BASIC_LAYERS
from gui.canvas.legend import Legend
from gui.canvas.overlays import OVERLAYS
from gui.canvas.scene import Scene
from gui.canvas.tools.layers import DATA_LAYERS
from gui.compare.layers import COMPARISON_LAYERS
from gui.document import NO_ROWS
from gui.plot import Plot
from gui.theme import Theme
from model.arrays import Ints
from model.experiment import Experiment
from model.field import Field
from model.frame import Frame
from model.plane import plane_for
from model.viewport import Viewport

LAYERS = (*BASIC_LAYERS, *DATA_LAYERS, *OVERLAYS, *COMPARISON_LAYERS)


class Canvas(Plot):
    def __init__(self, name: str = "canvas", parent: QWidget | None = None) -> None:
        super().__init__(name, parent)
        self.frame = Frame(Experiment.blank(), (None,))
        self.selection: Ints = NO_ROWS
        self.layers = [layer(self) for layer in LAYERS]
        # Painted last and never exported: a tool's outline, or a unit that is being pointed at.
        self.on_top: list[Callable[[QPainter, Scene], None]] = []
        self.fields = FieldSource(self, self.picture.update, self._prepare)
        self.legend = Legend()
        self.legend.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.grid.addItem(self.legend, 3, 1)
        self._crowd: Crowd | None = None
        self.picture.widthChanged.connect(self._update_legend)

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        plane = plane_for(frame.dataset, frame.view)
        left, right, bottom, top = frame.view.bounds or plane.fitted_bounds
        heights = plane.fitted_bounds[2:] if plane.kind == "line" else (bottom, top)
        self.set_axes((left, right, *heights), plane.titles, plane.equal_axes)
        self._update_legend()
        self.picture.update()

    def show_selection(self, rows: Ints) -> None:
        self.selection = rows
        self.picture.update()

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._update_legend()

    def current_scene(self, ratio: float | None = None, vector: bool = False) -> Scene:
        plane = plane_for(self.frame.dataset, self.frame.view)
        ratio = ratio or self.devicePixelRatioF()
        selection = NO_ROWS if self.exporting else self.selection[self.selection < len(self.frame.dataset)]
        return Scene(
            self.frame, plane, self.picture_viewport, self.theme, selection, ratio, self.exporting, vector
        )

    def shown_layers(self, scene: Scene) -> list[Layer]:
        """From the bottom up."""
        wanted = (layer for layer in self.layers if not layer.name or layer.name in scene.view.overlays)
        return sorted((layer for layer in wanted if layer.applies(scene)), key=lambda layer: layer.height)

    def field(self, scene: Scene) -> Field:
        assert scene.predictor is not None
        return self.fields.field(scene, scene.predictor)

    def crowd(self, scene: Scene) -> Crowd:
        if self._crowd is None or self._crowd.made_for != (scene.plane, scene.viewport, scene.theme):
            self._crowd = Crowd(scene)
        return self._crowd

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        vector = painter.paintEngine().type() != QPaintEngine.Type.Raster
        ratio = None if not self.exporting else 1.5 if vector else painter.deviceTransform().m11()
        scene = self.current_scene(ratio, vector)
        for paint in [layer.paint for layer in self.shown_layers(scene)] + (
            [] if self.exporting else self.on_top
        ):
            painter.save()
            try:
                paint(painter, scene)
            finally:
                painter.restore()
        painter.setPen(self.theme.pen(self.theme.rule))
        painter.drawRect(QRectF(0.5, 0.5, viewport.width - 1, viewport.height - 1))

    @staticmethod
    def _prepare(field: Field, scene: Scene) -> None:
        _ = field.boundary, field.shades(scene.view.shading, scene.focus_row)

    def _update_legend(self) -> None:
        scene = self.current_scene()
        notes = dict.fromkeys(layer.key(scene) for layer in self.shown_layers(scene))
        self.legend.show_scene(scene, tuple(note for note in notes if note))
