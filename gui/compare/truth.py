"""The Bayes-optimal boundary of generated points, and how far the model falls short of it."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from gui.canvas.layer import ABOVE_POINTS, Layer
from gui.canvas.scene import Scene
from gui.compare.tracing import Gatherer, Tracer
from gui.drawing import draw_lines, draw_tag
from model.comparison.bayes import Gap, Truth, truth_of
from model.data.dataset import Dataset
from model.errors import InputError
from model.wording import percent

if TYPE_CHECKING:
    from gui.canvas.canvas import Canvas

# With more points than this, checking that they are still the generator's is left to the background.
QUICK_ROWS = 20_000
NARROW = 420

_verdicts: WeakKeyDictionary[Dataset, Truth | str] = WeakKeyDictionary()


def _verdict(dataset: Dataset) -> Truth | str:
    """The truth, or why it is not known."""
    if dataset not in _verdicts:
        try:
            _verdicts[dataset] = truth_of(dataset)
        except InputError as error:
            _verdicts[dataset] = str(error)
    return _verdicts[dataset]


class BayesBoundary(Layer):
    name = "bayes"
    label = "Best possible boundary"
    help = "The Bayes-optimal boundary of the generator's true densities, and the model's gap to its error."
    height = ABOVE_POINTS - 1

    def __init__(self, canvas: "Canvas") -> None:
        super().__init__(canvas)
        self._tracer = Tracer(canvas)
        self._checks: Gatherer[Truth | str] = Gatherer(canvas, self.name)
        self._gaps: Gatherer[Gap] = Gatherer(canvas, self.name)
        # What the picture says, or "" where it says nothing.
        self.statement = ""

    def applies(self, scene: Scene) -> bool:
        if scene.dataset.source.recipe is None:
            return False
        # Once it is on it stays, to say why the line has gone.
        return self.name in scene.view.overlays or not isinstance(self._known(scene), str)

    def paint(self, painter: QPainter, scene: Scene) -> None:
        dataset, theme = scene.dataset, scene.theme
        truth = self._known(scene) or next(
            iter(self._checks.answers(scene, dataset, lambda: [_verdict(dataset)])), ""
        )
        if isinstance(truth, Truth):
            lines, pen = self._tracer.boundary(scene, truth.predictor), theme.pen(theme.ink, 2)
            pen.setDashPattern([3.5, 3])
            draw_lines(painter, lines, theme.pen(theme.paper, 4))
            draw_lines(painter, lines, pen)
            self.statement = self._state_gap(scene, truth)
        else:
            self.statement = truth.replace(", so ", ", so\n").replace(". ", ".\n")
        if self.statement:
            # With one feature, the points and the overlap's label lie along the bottom.
            lift = 0.18 * scene.area.height() if scene.plane.kind == "line" else 5
            corner = scene.area.bottomRight() - QPointF(5, lift)
            draw_tag(painter, theme, self.statement, corner, theme.ink, anchor=(1, 1))

    def _known(self, scene: Scene) -> Truth | str | None:
        is_quick = len(scene.dataset) <= QUICK_ROWS
        return _verdict(scene.dataset) if is_quick else _verdicts.get(scene.dataset)

    def _state_gap(self, scene: Scene, truth: Truth) -> str:
        predictor, experiment = scene.predictor, scene.frame.experiment
        if predictor is None:
            return ""
        gaps = self._gaps.answers(scene, (truth, predictor), lambda: [truth.gap(predictor)])
        if not gaps:
            return ""
        gap = gaps[0]
        if scene.viewport.width < NARROW:
            return f"error {percent(gap.model_error)}, best (dashed) {percent(gap.bayes_error)}"
        who = f"Run {experiment.selected + 1}" if len(experiment.runs) > 1 else "This model"
        return (
            f"Best possible (dashed): {percent(gap.bayes_error, 2)} of new points wrong\n"
            f"{who}: {percent(gap.model_error, 2)}, a gap of {percent(max(gap.excess, 0), 2)}"
        )
