"""The points and a warped grid in the space where the model's last step draws its boundary."""

from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.canvas.layers.heatmap import shading_image
from gui.canvas.scene import Scene
from gui.drawing import draw_lines, draw_notice
from gui.inspector.strokes import draw_points
from gui.plot import Plot
from gui.theme import faded
from model.field import Field
from model.inside.space import Space
from model.viewport import Viewport

# Pixels between the samples of the shading.
CELL = 4


def field_of(space: Space, viewport: Viewport) -> Field | None:
    """Ready to paint."""
    if not space.has_boundary:
        return None
    field = Field(space.head, space.plane, viewport, CELL)
    _ = field.boundary
    return field


class SpacePicture(Plot):
    def __init__(self) -> None:
        super().__init__("space-picture")
        self.space: Space | None = None
        self.notice = ""
        self._scene: Scene | None = None
        self._field: Field | None = None

    def show_space(self, space: Space, field: Field | None, scene: Scene) -> None:
        self.space, self._field, self._scene = space, field, scene
        self.x_axis.setOpacity(1)
        self.y_axis.setOpacity(space.dimensions > 1)
        self.set_axes(space.bounds, space.plane.titles)
        self.picture.update()

    def show_notice(self, notice: str) -> None:
        self.space, self.notice = None, notice
        for axis in self.x_axis, self.y_axis:
            axis.setOpacity(0)
        self.picture.update()

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        space, field, theme = self.space, self._field, self.theme
        area = QRectF(0, 0, viewport.width, viewport.height)
        if space is None or self._scene is None:
            draw_notice(painter, theme, self.notice, area)
            return
        if field:
            # The field was made for a picture of about this size.
            stretch = viewport.width / field.viewport.width, viewport.height / field.viewport.height
            painter.save()
            painter.scale(*stretch)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            rows, columns = field.shape
            if self._scene.view.shading != "none":
                image = shading_image(field, replace(self._scene, theme=theme))
                painter.drawImage(QRectF(-CELL, -CELL, columns * CELL, rows * CELL), image)
            painter.restore()
        draw_lines(painter, viewport.pixels(space.grid), theme.pen(faded(theme.ink, 0.24), 1 / theme.scale))
        if field:
            draw_lines(painter, field.boundary * stretch, theme.pen(theme.ink, 2))
        pixels = viewport.pixels(space.plane.positions)
        draw_points(painter, theme, space.head.problem.dataset, space.rows, pixels, area, self.exporting)
