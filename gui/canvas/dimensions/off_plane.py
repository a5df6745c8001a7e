"""Three features or more: the points for which the colour beneath them is not the model's answer."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter

from gui.canvas.dots import dots_image
from gui.canvas.layer import POINTS
from gui.canvas.layers.marks import Marks
from gui.canvas.scene import Scene
from gui.drawing import draw_tag
from model.arrays import Ints, Mask
from model.cuts import differs_from_plane


class OffPlane(Marks):
    height = POINTS + 3
    _red: tuple[Mask, QImage] | None = None

    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None and scene.plane.kind == "cut"

    def marked(self, scene: Scene, rows: Ints) -> Mask:
        assert scene.predictor is not None
        return differs_from_plane(scene.predictor, scene.plane, scene.dataset, rows)

    def draw_mark(self, painter: QPainter, scene: Scene, at: QPointF, radius: float) -> None:
        painter.setPen(scene.theme.pen(scene.theme.run_colour(1), min(1.3, radius / 3)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        across, down = QPointF(2.15 * radius, 0), QPointF(0, 2.15 * radius)
        painter.drawPolygon([at - across, at - down, at + across, at + down])

    def captions(self, scene: Scene) -> tuple[str, ...]:
        """In full, and for ever narrower pictures."""
        found = self._find(scene, self.canvas.crowd(scene))
        if found is None:
            return "A point's own prediction may differ from the colour beneath it.", "Points may differ"
        in_sight = " in sight" if len(found) < len(scene.dataset) else ""
        if not found.any():
            return (
                f"Every point{in_sight} is predicted as the colour beneath it.",
                "All match the colour",
            )
        share = f"{found.sum():,} of {len(found):,}"
        return (
            f"Marked red: {share} points{in_sight}, whose own prediction differs from the colour beneath.",
            f"Red: {share} predicted unlike the colour beneath",
            f"Red: {found.sum():,} unlike the colour",
        )

    def paint(self, painter: QPainter, scene: Scene) -> None:
        crowd, size = self.canvas.crowd(scene), (scene.viewport.width, scene.viewport.height)
        if crowd.as_markers:
            super().paint(painter, scene)
        elif (found := self._find(scene, crowd)) is not None:
            # Dots in ink are the mistakes'.
            if self._red is None or self._red[0] is not found:
                kinds, red = np.zeros(found.sum(), np.int8), [scene.theme.run_colour(1).rgba()]
                self._red = found, dots_image(crowd.pixels[found], kinds, red, size, scene.ratio, 1)
            painter.drawImage(0, 0, self._red[1])
        captions, width_of = self.captions(scene), QFontMetricsF(scene.theme.font(11)).horizontalAdvance
        caption = next((text for text in captions if width_of(text) < size[0] - 14), captions[-1])
        draw_tag(painter, scene.theme, caption, QPointF(4, size[1] - 4), scene.theme.muted, anchor=(0, 1))
