"""What the comparison layers share: a model's boundary, and slow answers that wait for a still picture."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from gui.background import Background
from gui.canvas.fields import FieldSource
from gui.canvas.scene import Scene
from model.arrays import Floats
from model.errors import InputError
from model.field import Field, is_straight
from model.predictor import Predictor

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

Answer = TypeVar("Answer")


class Tracer:
    """A straight boundary is solved for. A curved one is sampled, and sharpened once the picture is still."""

    def __init__(self, canvas: "Canvas") -> None:
        self._fields = FieldSource(canvas, canvas.picture.update, lambda field, _: field.boundary)

    def boundary(self, scene: Scene, predictor: Predictor) -> Floats:
        if is_straight(predictor):
            return Field(predictor, scene.plane, scene.viewport, 1).boundary
        return self._fields.field(scene, predictor).boundary


class Gatherer(Generic[Answer]):
    """Answers come in from the background while the picture is still; for an export, all at once."""

    def __init__(self, canvas: "Canvas", overlay: str) -> None:
        """The work is dropped when that overlay is switched off."""
        self._canvas, self._overlay, self._background = canvas, overlay, Background(canvas)
        self._question: object = None
        self._answers: list[Answer] = []
        # Why the answers stopped short.
        self.trouble = ""

    def answers(self, scene: Scene, question: object, work: Callable[[], Iterable[Answer]]) -> list[Answer]:
        if question == self._question and not (scene.exporting and self._background.busy):
            return self._answers
        self.stop()
        if scene.exporting:
            try:
                self._answers = list(work())
            except InputError as error:
                self.trouble = str(error)
            self._question = question
        elif not scene.frame.moving:
            self._question = question
            self._background.stream(work, self._take, failed=self._give_up)
        return self._answers

    def stop(self) -> None:
        self._background.cancel()
        self._question, self._answers, self.trouble = None, [], ""

    def _take(self, answer: Answer) -> None:
        self._answers.append(answer)
        if self._overlay not in self._canvas.frame.view.overlays or not self._canvas.isVisible():
            self.stop()
        self._canvas.picture.update()

    def _give_up(self, error: InputError) -> None:
        self.trouble = str(error)
        self._canvas.picture.update()
