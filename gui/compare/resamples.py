"""Faint boundaries of the same model, trained on bootstrap resamples."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.canvas.layer import LINES, Layer
from gui.canvas.scene import Scene
from gui.compare.tracing import Gatherer
from gui.drawing import draw_lines, draw_tag
from gui.theme import faded
from model.arrays import Floats
from model.comparison.bootstrap import RESAMPLES, bootstrap
from model.field import Field
from model.predictor import Predictor

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

CELL = 3
# A model holds its resample. Up to this size all are kept, so that zooming trains nothing again.
MOST_KEPT_BYTES = 2**21


class BootstrapBoundaries(Layer):
    name = "bootstrap"
    label = "How sure is the boundary?"
    help = f"The boundaries of {RESAMPLES} models, each trained on points drawn again from yours (bootstrap)."
    height = LINES + 2

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._gatherer: Gatherer[Floats] = Gatherer(canvas, self.name)
        self._subject: object = None
        self._models: list[Predictor] = []
        self._drawn_for: object = None
        # In the plane's coordinates, so that they can stand in while a zoom is traced again.
        self.lines: list[Floats] = []

    def applies(self, scene: Scene) -> bool:
        return scene.moment is not None

    def paint(self, painter: QPainter, scene: Scene) -> None:
        moment, theme = scene.moment, scene.theme
        assert moment is not None
        subject = (moment.run, moment.step.iteration, moment.is_last, moment.predictor.threshold)
        if subject != self._subject:
            self._subject, self._models = subject, []
        if (subject, scene.plane) != self._drawn_for:
            self._drawn_for, self.lines = (subject, scene.plane), []
        models = self._models
        fresh = self._gatherer.answers(
            scene, (subject, scene.plane, scene.viewport), lambda: self._trace(scene, models)
        )
        self.lines[: len(fresh)] = fresh
        colour = faded(theme.ink, 0.3)
        for lines in self.lines:
            draw_lines(painter, scene.viewport.pixels(lines), theme.pen(colour, 1))
        if len(self.lines) < RESAMPLES:
            progress = "when paused" if scene.frame.moving else f"{len(self.lines)} of {RESAMPLES}"
            text = self._gatherer.trouble or f"resampling {progress}"
            draw_tag(painter, theme, text, QPointF(scene.viewport.width - 5, 5), theme.muted, anchor=(1, 0))

    def key(self, scene: Scene) -> str:
        return f"faint: {RESAMPLES} resamples"

    def _trace(self, scene: Scene, kept: list[Predictor]) -> Iterator[Floats]:
        moment = scene.moment
        assert moment is not None
        run, iteration = moment.run, None if moment.is_last else moment.step.iteration
        models: Iterable[Predictor] = kept or bootstrap(
            run.dataset, run.settings, iteration, threshold=moment.predictor.threshold
        )
        small = []
        for model in models:
            if model.problem.training.inputs.nbytes <= MOST_KEPT_BYTES:
                small.append(model)
            yield scene.viewport.coordinates(Field(model, scene.plane, scene.viewport, CELL).boundary)
        if len(small) == RESAMPLES:
            kept[:] = small
