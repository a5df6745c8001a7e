"""Samples a model over the picture: roughly while things move, then to the pixel in the background."""

import math
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject

from gui.background import Background, linger
from gui.canvas.scene import Scene
from model.field import Field
from model.predictor import Predictor

# Cells, in pixels. A quick model gets the first; past the second, frames are given more time.
ROUGH_CELL, COARSE_CELL, COARSEST_CELL = 4, 8, 160
ROUGH_SECONDS, COARSE_SECONDS = 0.005, 0.018
# A finer field that would take longer than this is approached in stages.
STAGE_SECONDS = 0.3
STILL_SECONDS = 0.08


class FieldSource(QObject):
    def __init__(
        self, parent: QObject, on_sharper: Callable[[], object], prepare: Callable[[Field, Scene], object]
    ) -> None:
        """`prepare` works out whatever will be wanted of a field, so that it is done off the GUI thread."""
        super().__init__(parent)
        self._on_sharper, self._prepare = on_sharper, prepare
        self._field: Field | None = None
        self._timed_for: object = None
        self._seconds_per_sample = self._least_seconds = 0.0
        self._background = Background(self)

    def field(self, scene: Scene, predictor: Predictor) -> Field:
        field, finest = self._field, 1 / scene.ratio
        wanted = (predictor, scene.plane, scene.viewport)
        if field is None or (field.predictor, field.plane, field.viewport) != wanted:
            self._background.cancel()
            field = None
        if scene.exporting and (field is None or field.cell > finest):
            field = Field(*wanted, finest)
        elif field is None:
            field = self._rough(scene, predictor)
        self._field = field
        if field.cell > finest and not scene.frame.moving and not self._background.busy:
            self._background.stream(lambda: self._stages(field, scene), self._take)
        return field

    def _rough(self, scene: Scene, predictor: Predictor) -> Field:
        problem = predictor.problem
        kind = (
            type(predictor.learner),
            predictor.learner.width,
            len(problem.encoder.names),
            problem.dataset.source,
        )
        if kind != self._timed_for:
            # What this model costs is found by trying ever finer fields.
            self._timed_for, self._seconds_per_sample = kind, math.inf
            cell, self._least_seconds = COARSEST_CELL, self._timed(scene, predictor, COARSEST_CELL)[1]
            while (cell := cell // 3) > self._rough_cell(scene) / 3 and cell > COARSE_CELL:
                self._timed(scene, predictor, cell)
        return self._timed(scene, predictor, self._rough_cell(scene))[0]

    def _rough_cell(self, scene: Scene) -> int:
        if (cell := self._cell_for(scene, ROUGH_SECONDS)) <= COARSE_CELL:
            return max(cell, ROUGH_CELL)
        return max(self._cell_for(scene, max(COARSE_SECONDS, 2 * self._least_seconds)), COARSE_CELL)

    def _cell_for(self, scene: Scene, seconds: float) -> int:
        pixels = scene.viewport.width * scene.viewport.height
        return min(math.ceil(math.sqrt(pixels * self._seconds_per_sample / seconds)), COARSEST_CELL)

    def _timed(self, scene: Scene, predictor: Predictor, cell: int) -> tuple[Field, float]:
        field, began = Field(predictor, scene.plane, scene.viewport, cell), time.perf_counter()
        rows, samples = field.scores.shape
        seconds = time.perf_counter() - began
        # Colours and outlines are still to come, and cost more with many classes. And one slow frame
        # is more likely a busy machine than a costly model.
        self._seconds_per_sample = min(seconds / samples + rows * 1.5e-8, 1.5 * self._seconds_per_sample)
        return field, seconds

    def _stages(self, rough: Field, scene: Scene) -> Iterator[Field]:
        linger(STILL_SECONDS)
        cell, finest = min(self._cell_for(scene, STAGE_SECONDS), rough.cell / 2), 1 / scene.ratio
        while True:
            field = Field(rough.predictor, rough.plane, rough.viewport, cell if cell > 1.5 else finest)
            self._prepare(field, scene)
            yield field
            if field.cell == finest:
                return
            cell /= 3

    def _take(self, field: Field) -> None:
        self._field = field
        self._on_sharper()
