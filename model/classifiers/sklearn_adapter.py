"""scikit-learn's models as learners. A model is a sum of parts: its trees, or the one that it has."""

from abc import abstractmethod
from collections.abc import Callable
from importlib.util import find_spec

import numpy as np

from model.arrays import Floats
from model.batch import Batch, block_slices, map_blocks
from model.caching import cached_property
from model.classifiers.learner import Learner, Progress, Status
from model.data.scale import Scale
from model.parameters import Values
from model.problem import Problem

# From n × F points to R × n scores. It never changes once it is fitted.
Part = Callable[[Floats], Floats]


def refusal(values: Values) -> str | None:
    if find_spec("sklearn") is None:
        return "This classifier needs scikit-learn. In Boundary Lab's folder, run: pip install '.[sklearn]'"
    return None


class SklearnLearner(Learner):
    """The only weight is how many of the parts are in use, so earlier iterations stay as they were."""

    restorable = False

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._parts: list[Part] = []
        # For the training and the held-out rows: how many parts have been added up, and their sum.
        self._sums: dict[Batch, tuple[int, Floats | float]] = {}

    @abstractmethod
    def fit(self, points: Floats, add: Callable[[Part], None]) -> None:
        """Hands over each part as soon as it is fitted."""

    def combined(self, total: Floats, parts: int) -> Floats:
        """The scores, from the sum of that many parts."""
        return total

    @cached_property
    def units(self) -> Scale:
        """scikit-learn's trees round to float32, and its kernels lose digits far from the origin."""
        return Scale.measure(self.problem.training.features.T)

    def points(self, inputs: Floats) -> Floats:
        # Inside float32's range, which scikit-learn insists on.
        return np.clip(np.nan_to_num(self.units.apply(inputs[:-1].T)), -1e30, 1e30)

    def train(self, record: Callable[[Progress], None]) -> Status:
        def add(part: Part) -> None:
            self._parts.append(part)
            record(self.progress(np.array([float(len(self._parts))]), passes=len(self._parts)))

        self._parts, self._sums = [], {}
        self.fit(self.points(self.problem.training.inputs), add)
        self._sums = {}
        return Status.CONVERGED

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        parts = int(weights[0])
        return self.combined(self._sum(inputs, 0, parts), parts)

    def assess(self, weights: Floats, batch: Batch) -> tuple[float, int]:
        """Adds only the newest tree to what the earlier ones said."""
        parts = int(weights[0])
        done, total = self._sums.get(batch, (0, 0.0))
        if done >= parts:
            done, total = 0, 0.0
        blocks = block_slices(len(batch), self.width)
        total = total + np.hstack(
            map_blocks(lambda rows: self._sum(batch.inputs[:, rows], done, parts), blocks)
        )
        if batch is self.problem.training or batch is self.problem.testing:
            self._sums[batch] = parts, total
        scores = self.combined(total, parts)
        return float(self.point_losses(scores, batch).mean()), self.output.count_right(scores, batch)

    def accepts(self, weights: Floats) -> bool:
        return np.shape(weights) == (1,) and weights[0] in range(1, len(self._parts) + 1)

    def _sum(self, inputs: Floats, first: int, last: int) -> Floats:
        # scikit-learn refuses an empty table.
        count = inputs.shape[1]
        points = self.points(inputs if count else np.zeros((len(inputs), 1)))
        total = np.array(self._parts[first](points), order="C")
        for part in self._parts[first + 1 : last]:
            total += part(points)
        return total[:, :count]
