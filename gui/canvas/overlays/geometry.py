"""Each classifier's own geometry. They share one switch, and each appears where it applies."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gui.canvas.layer import ABOVE_POINTS, LINES, Layer
from gui.canvas.layers.marks import Marks
from gui.canvas.scene import Scene
from gui.drawing import draw_lines
from gui.theme import faded
from model import shapes
from model.arrays import Floats, Ints, Mask
from model.data.dataset import UNLABELLED
from model.predictor import Predictor

MOST_PROBES = 12
Dash = Qt.PenStyle.DashLine


class Geometry(Layer):
    name = "geometry"
    label = "The classifier's geometry"
    help = "Ellipses, margins, separate lines, cells, neighbours or the mini-batch: whatever this model has."
    height = LINES + 1

    def applies(self, scene: Scene) -> bool:
        return (
            scene.predictor is not None and scene.plane.kind != "line" and self.suits(scene.predictor, scene)
        )

    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        raise NotImplementedError

    def paint(self, painter: QPainter, scene: Scene) -> None:
        assert scene.predictor is not None
        self.draw(painter, scene, scene.predictor)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        raise NotImplementedError


class Ellipses(Geometry):
    height = ABOVE_POINTS
    _made_for: object = None
    _bells: tuple[shapes.Bell, ...] = ()

    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        if self._made_for != (predictor, scene.plane):
            self._made_for, self._bells = (
                (predictor, scene.plane),
                tuple(shapes.bells(predictor, scene.plane)),
            )
        return bool(self._bells)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        theme = scene.theme
        for bell, style in zip(self._bells, scene.styles, strict=True):
            colour = theme.class_colour(style)
            for deviations, width in (1, 2), (2, 1.2):
                draw_lines(painter, scene.viewport.pixels(bell.ellipse(deviations)), theme.pen(colour, width))
            cross = scene.viewport.pixels(bell.centre) + 7 * np.array(
                [[-1, 0], [1, 0], [np.nan] * 2, [0, -1], [0, 1]]
            )
            draw_lines(painter, cross, theme.pen(theme.paper, 5))
            draw_lines(painter, cross, theme.pen(theme.ink, 2))

    def key(self, scene: Scene) -> str:
        return "ellipses: 1 and 2 σ"


class Margins(Geometry):
    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        return shapes.has_margins(predictor)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        field, theme = self.canvas.field(scene), scene.theme
        for row in range(len(field.scores)):
            colour = theme.ink if len(field.scores) == 1 else theme.class_colour(scene.styles[row])
            pen = theme.pen(colour, 1.2, Dash if len(field.scores) == 1 else Qt.PenStyle.DotLine)
            for level in -1, 1:
                draw_lines(painter, field.score_contour(row, level), pen)


class SupportVectors(Marks):
    name, label, help = Geometry.name, Geometry.label, Geometry.help

    def applies(self, scene: Scene) -> bool:
        return (
            scene.predictor is not None
            and shapes.has_margins(scene.predictor)
            and self.canvas.crowd(scene).as_markers
        )

    def marked(self, scene: Scene, rows: Ints) -> Mask:
        assert scene.predictor is not None
        dataset = scene.dataset
        return (
            shapes.supports(scene.predictor, dataset.points[rows], dataset.labels[rows])
            & dataset.training[rows]
        )

    def draw_mark(self, painter: QPainter, scene: Scene, at: QPointF, radius: float) -> None:
        painter.setPen(scene.theme.pen(scene.theme.muted, 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(at.x() - 1.7 * radius, at.y() - 1.7 * radius, 3.4 * radius, 3.4 * radius))

    def key(self, scene: Scene) -> str:
        return "box: support vector"


class SeparateLines(Geometry):
    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        return shapes.has_separate_lines(predictor)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        field, theme = self.canvas.field(scene), scene.theme
        if predictor.output.has_probabilities and field.scores.any():
            counts = shapes.yes_counts(field)
            self._stripe(painter, scene, counts == 0, field.cell, crossed=False)
            self._stripe(painter, scene, counts > 1, field.cell, crossed=True)
        for row, style in enumerate(scene.styles):
            lines = field.score_contour(row, predictor.output.cut)
            draw_lines(painter, lines, theme.pen(theme.class_colour(style), 2, Dash))

    def _stripe(self, painter: QPainter, scene: Scene, where: Mask, cell: float, crossed: bool) -> None:
        rows, columns = where.shape
        gap = max(round(12 / cell), 3)
        tile = np.eye(gap, dtype=bool)[::-1] | np.eye(gap, dtype=bool) * crossed
        stripes = np.tile(tile, (rows // gap + 1, columns // gap + 1))[:rows, :columns]
        colour = faded(scene.theme.ink, 0.3 / max(cell, 1))
        pixels = (where & stripes) * np.uint32(colour.rgba())
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_ARGB32).copy()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(-cell, -cell, columns * cell, rows * cell), image)

    def key(self, scene: Scene) -> str:
        if scene.predictor and scene.predictor.output.has_probabilities:
            return "stripes: no class says yes · mesh: several do"
        return "dashed: each class's yes or no"


class Cells(Geometry):
    _made_for: object = None
    _edges: Floats = np.empty((0, 2))

    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        return shapes.has_cells(predictor)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        if self._made_for != (predictor, scene.plane, scene.viewport):
            self._made_for = predictor, scene.plane, scene.viewport
            self._edges = shapes.cell_edges(predictor, scene.plane, scene.viewport)
        draw_lines(painter, self._edges, scene.theme.pen(scene.theme.muted, 0.7))


class Neighbours(Geometry):
    def suits(self, predictor: Predictor, scene: Scene) -> bool:
        return shapes.has_neighbours(predictor)

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        dataset, chosen = scene.dataset, scene.view.chosen_point
        probes = np.flatnonzero(dataset.labels == UNLABELLED)
        rows = (probes.tolist() if len(probes) <= MOST_PROBES else []) + ([] if chosen is None else [chosen])
        if not rows or (found := shapes.neighbours(predictor, dataset.points[rows])) is None:
            return
        voters = predictor.problem.dataset
        for row, nearest in zip(rows, found.T, strict=True):
            start = scene.viewport.pixels(scene.plane.positions[row])
            for end, label in zip(
                scene.pixels_of(voters.points[nearest[:200]]), voters.labels[nearest], strict=False
            ):
                colour = scene.theme.class_colour(voters.class_styles[label])
                draw_lines(painter, np.stack([start, end]), scene.theme.pen(colour, 1.6))


class MiniBatch(Geometry):
    MOST_DRAWN = 600

    def applies(self, scene: Scene) -> bool:
        return (
            scene.predictor is not None
            and 0 < scene.predictor.problem.values.get("batch", 0) <= self.MOST_DRAWN
        )

    def draw(self, painter: QPainter, scene: Scene, predictor: Predictor) -> None:
        moment = scene.moment
        assert moment is not None
        rows = shapes.mini_batch(predictor, moment.step.iteration - moment.run.history.first)
        if rows is None or moment.is_last or moment.run.dataset is not scene.dataset:
            return
        glow, radius = QColor(scene.theme.ink), 2.4 * max(self.canvas.crowd(scene).radius, 3)
        glow.setAlphaF(0.22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(glow)
        for x, y in scene.viewport.pixels(scene.plane.positions[rows]).tolist():
            painter.drawEllipse(QPointF(x, y), radius, radius)

    def key(self, scene: Scene) -> str:
        return "halo: next mini-batch"
