"""What every classifier is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from model.arrays import Floats, Ints
from model.batch import Batch, map_blocks
from model.geometry import Cell, Gaussian
from model.outputs import Output
from model.parameters import Option, Values
from model.problem import Problem


class Status(StrEnum):
    CONVERGED = "converged"
    LIMIT = "limit"
    SEPARABLE = "separable"
    DIVERGED = "diverged"
    STALLED = "stalled"


class Progress(NamedTuple):
    """A learner's state after an iteration, and the work that it has done so far."""

    # Flat. With the problem, they say all there is to say about the model, and are never changed.
    weights: Floats
    loss: float
    accuracy: float
    evaluations: int = 0
    passes: float = 0.0


class Learner(ABC):
    """A classifier, bound to a problem. The window asks for scores while another thread trains."""

    output: Output
    loss_name = "cross-entropy"
    # What one iteration is.
    step_name = "iteration"
    # Fitted in one step, with no iterations to show.
    direct = False
    # Training can go on from a Start.
    resumable = False
    # The weights are enough to bring the model back from a saved file; otherwise it is trained again.
    restorable = True
    # Scores change smoothly with the point, so the boundary can be interpolated between samples.
    smooth = True
    # Scores are quadratic in the inputs, so nine samples give a whole plane.
    quadratic = False
    # `scores` may be given float32 inputs for a quick picture.
    takes_float32 = False
    # The modules that training imports. They are loaded before its clock starts.
    libraries: tuple[str, ...] = ()

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    @property
    def values(self) -> Values:
        """The settings' values, with the automatic ones worked out."""
        return self.problem.values

    @property
    def width(self) -> int:
        """The most numbers that `scores` needs at a time for one point."""
        return len(self.problem.classes)

    @abstractmethod
    def train(self, record: Callable[[Progress], None]) -> Status:
        """Records the start, or the direct solution, and then each iteration."""

    @abstractmethod
    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        """R × n scores, to be read by `output`, for (F + 1) × n inputs."""

    @abstractmethod
    def accepts(self, weights: Floats) -> bool:
        """Whether finite weights from outside make a model of this problem."""

    def linear_rows(self, weights: Floats) -> Floats | None:
        """Where the scores are rows @ inputs: those R × (F + 1) rows."""
        return None

    def gaussians(self, weights: Floats) -> list[Gaussian] | None:
        """Where each class is modelled by a Gaussian: those, in class order."""
        return None

    def cells(self, weights: Floats) -> list[Cell] | None:
        """Where the scores are constant within boxes: those boxes."""
        return None

    def nearest(self, inputs: Floats) -> Ints | None:
        """Where neighbours vote: k × n places in `problem.training`, the nearest first."""
        return None

    def singular_classes(self) -> tuple[int, ...]:
        """The places in `problem.classes` of the classes whose covariance had to be widened."""
        return ()

    def point_losses(self, scores: Floats, batch: Batch) -> Floats:
        return self.output.surprises(scores, batch)

    def assess(self, weights: Floats, batch: Batch) -> tuple[float, int]:
        """The mean loss, without any penalty, and the number of points that are right."""

        def sums(block: Batch) -> tuple[float, int]:
            scores = self.scores(weights, block.inputs)
            return float(self.point_losses(scores, block).sum()), self.output.count_right(scores, block)

        losses, rights = zip(*map_blocks(sums, batch.blocks(self.width)), strict=True)
        return sum(losses) / len(batch), sum(rights)

    def progress(self, weights: Floats, passes: float = 1.0) -> Progress:
        """How these weights do on the training points."""
        loss, right = self.assess(weights, self.problem.training)
        return Progress(weights, loss, right / len(self.problem.training), passes=passes)


@dataclass(frozen=True, kw_only=True)
class Classifier(Option):
    build: Callable[[Problem], Learner]
    # The heading that it stands under in the picker.
    family: str
