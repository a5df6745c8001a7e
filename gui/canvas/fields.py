"""Samples a model over the picture: roughly while things move, then to the pixel in the background."""

import math
import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer

from gui.background import Background
from gui.canvas.scene import Scene
from model.field import Field
from model.predictor import Predictor

ROUGH_CELL = 4
ROUGHEST_CELL = 48
ROUGH_SECONDS = 0.005
# A finer field that would take longer than this is approached in stages.
STAGE_SECONDS = 0.4
STILL_MILLISECONDS = 80


class FieldSource(QObject):
    def __init__(
        self, parent: QObject, on_sharper: Callable[[], object], prepare: Callable[[Field, Scene], object]
    ) -> None:
        """`prepare` works out whatever will be wanted of a field, so that it is done off the GUI thread."""
        super().__init__(parent)
        self._on_sharper, self._prepare = on_sharper, prepare
        self._field: Field | None = None
        self._scene: Scene | None = None
        self._seconds_per_sample = 0.0
        self._background = Background(self)
        self._timer = QTimer(self, singleShot=True, interval=STILL_MILLISECONDS)
        self._timer.timeout.connect(self._sharpen)

    @property
    def is_settled(self) -> bool:
        return not self._timer.isActive() and not self._background.busy

    def field(self, scene: Scene, predictor: Predictor) -> Field:
        field = self._field
        wanted = (predictor, scene.plane, scene.viewport)
        if field is None or (field.predictor, field.plane, field.viewport) != wanted:
            self._background.cancel()
            self._timer.stop()
            if field is None or field.predictor.problem.values != predictor.problem.values:
                self._seconds_per_sample = 0
            field = None
        if scene.exporting and (field is None or field.cell > 1 / scene.ratio):
            field = Field(*wanted, 1 / scene.ratio)
        elif field is None:
            if not self._seconds_per_sample:
                self._timed(Field(*wanted, ROUGHEST_CELL), scene)
            field = self._timed(Field(*wanted, max(self._cell_for(scene, ROUGH_SECONDS), ROUGH_CELL)), scene)
        self._field, self._scene = field, scene
        if field.cell > 1 / scene.ratio and not scene.frame.moving and self.is_settled:
            self._timer.start()
        return field

    def _cell_for(self, scene: Scene, seconds: float) -> int:
        pixels = scene.viewport.width * scene.viewport.height
        return min(math.ceil(math.sqrt(pixels * self._seconds_per_sample / seconds)), ROUGHEST_CELL)

    def _timed(self, field: Field, scene: Scene) -> Field:
        began = time.perf_counter()
        samples = field.scores.shape[1] + 2000
        cost = (time.perf_counter() - began) * max(1, len(field.scores) / 3) / samples
        # One slow frame is more likely a busy machine than a costly model.
        self._seconds_per_sample = min(cost, 1.3 * self._seconds_per_sample or cost)
        return field

    def _sharpen(self) -> None:
        rough, scene = self._field, self._scene
        assert rough is not None and scene is not None
        finest = 1 / scene.ratio

        def stages() -> Iterator[Field]:
            cell = min(self._cell_for(scene, STAGE_SECONDS), rough.cell / 2)
            while True:
                field = Field(rough.predictor, rough.plane, rough.viewport, cell if cell > 1.5 else finest)
                self._prepare(field, scene)
                yield field
                if field.cell == finest:
                    return
                cell /= 2

        self._background.stream(stages, self._take)

    def _take(self, field: Field) -> None:
        self._field = field
        self._on_sharper()
