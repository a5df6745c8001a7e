"""What to do next, while there is nothing to learn from."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.canvas.layer import ABOVE_POINTS, Layer
from gui.canvas.scene import Scene
from gui.drawing import draw_notice, draw_tag


class Hint(Layer):
    height = ABOVE_POINTS + 9

    def applies(self, scene: Scene) -> bool:
        return not scene.exporting and int((scene.dataset.class_counts > 0).sum()) < 2

    def paint(self, painter: QPainter, scene: Scene) -> None:
        dataset = scene.dataset
        if len(dataset) == 0 and scene.plane.editable:
            draw_notice(painter, scene.theme, "Click to add a point, or drop a CSV file here.", scene.area)
            return
        missing = [label for label, count in enumerate(dataset.class_counts) if count == 0]
        if not dataset.class_counts.any() or not scene.plane.editable:
            text = "Two classes are needed. Pick a class above, and paint points with the brush."
        elif not missing:
            text = "Two classes are needed. Add one with + above."
        else:
            key = f" (key {missing[0] + 1})" if missing[0] < 9 else ""
            text = f"Now pick class {dataset.class_names[missing[0]][:30]}{key} and click to add its points."
        draw_tag(
            painter, scene.theme, text, QPointF(scene.viewport.width / 2, 24), scene.theme.muted, size=14
        )
