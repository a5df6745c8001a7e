"""k nearest neighbours: the training points are the model."""

from collections.abc import Callable
from threading import Lock

import numpy as np

from model.arrays import Floats, Ints
from model.batch import map_blocks
from model.classifiers.learner import Classifier, Learner, Progress, Status
from model.classifiers.neighbor_search import Search, full_search, tree_search
from model.errors import InputError, Remedy
from model.interruption import checkpoint
from model.outputs import Shares
from model.parameters import Integer, Values
from model.problem import Problem

USUAL_NEIGHBORS = 5
# With more features than this, a k-d tree visits nearly every point, and slowly.
TREE_FEATURES = 10
# Without a tree, the time grows with the square of the rows.
FULL_SEARCH_ROWS = 100_000

NEIGHBORS = Integer(
    name="neighbors",
    label="Neighbours",
    help=f"How many of the nearest points vote. Unless you set it: {USUAL_NEIGHBORS}, or fewer if a class "
    "has fewer points.",
    default=None,
    low=1,
    high=1000,
    usual=(1, 50),
    logarithmic=True,
)


class NeighborsLearner(Learner):
    """The only weight is k."""

    output = Shares()
    direct = True
    smooth = False
    libraries = ("scipy.spatial",)

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        counts = problem.dataset.class_counts[problem.classes]
        rows = int(counts.sum())
        # Odd, against ties, and small enough for the smallest class to win a vote.
        automatic = min(USUAL_NEIGHBORS, (int(counts.min()) - 1) | 1)
        self.k: int = min(problem.values["neighbors"] or automatic, rows)
        self._has_tree = len(problem.encoder.names) <= TREE_FEATURES
        if not self._has_tree and rows > FULL_SEARCH_ROWS:
            raise InputError(
                f"With more than {TREE_FEATURES} features, the limit for nearest neighbours is "
                f"{FULL_SEARCH_ROWS:,} training rows, and the data has {rows:,}.",
                Remedy("Use a decision tree", {"classifier": "tree"}),
            )
        self._search: Search | None = None
        self._building = Lock()

    @property
    def values(self) -> Values:
        return {**self.problem.values, "neighbors": self.k}

    @property
    def width(self) -> int:
        return max(self.k, len(self.problem.classes), len(self.problem.encoder.names), 8)

    def train(self, record: Callable[[Progress], None]) -> Status:
        batch, weights = self.problem.training, np.array([float(self.k)])
        # Queries that follow one another through space find their part of the tree in the cache.
        rows = np.argsort(batch.features[0])

        def sums(some: Ints) -> tuple[float, int]:
            mean_loss, right = self.assess(weights, batch.take(some))
            return mean_loss * len(some), right

        blocks, found = np.split(rows, range(1024, len(rows), 1024)), []
        for first in range(0, len(blocks), 16):
            checkpoint(first / len(blocks))
            found += map_blocks(sums, blocks[first : first + 16])
        loss, right = (np.sum(found, axis=0) / len(batch)).tolist()
        record(Progress(weights, loss, right, passes=1.0))
        return Status.CONVERGED

    def nearest(self, inputs: Floats) -> Ints:
        points = self.problem.training.features.T
        with self._building:
            if self._search is None:
                self._search = (tree_search if self._has_tree else full_search)(points, self.k)
        return self._search(inputs[:-1].T).T

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        batch, count = self.problem.training, inputs.shape[1]
        ballots = batch.labels.take(self.nearest(inputs)).astype(np.intp) * count + np.arange(count)
        votes = np.bincount(ballots.ravel(), minlength=batch.classes * count)
        return votes.reshape(batch.classes, count) / self.k

    def accepts(self, weights: Floats) -> bool:
        return np.array_equal(weights, [self.k])


KNN = Classifier(
    name="knn",
    label="Nearest neighbours",
    help="A point gets the class that most of the training points nearest to it have.",
    family="Trees and neighbours",
    parameters=(NEIGHBORS,),
    build=NeighborsLearner,
)
