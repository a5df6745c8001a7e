"""A decision tree, grown best first: each iteration makes the one split that helps most."""

import heapq
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.classifiers.learner import Classifier, Learner, Progress, Status
from model.classifiers.splits import Split, best_split, divided, sorted_rows
from model.geometry import Cell
from model.outputs import Shares
from model.parameters import ITERATIONS, Integer

DEPTH = Integer(
    name="depth",
    label="Depth",
    help="The most questions that a tree may ask about one point.",
    default=12,
    low=1,
    high=64,
    usual=(1, 20),
)

# The weights are a table with one row a node, the root first. These are its columns.
FEATURE, THRESHOLD, LEFT = range(3)
COUNTS = slice(3, None)
# A leaf's feature and children.
NONE = -1


class Nodes(NamedTuple):
    """One entry a node, the root first. A point goes left if its feature is at most the threshold."""

    feature: Ints
    threshold: Floats
    # Nodes × 2: left and right, which come after their parent.
    children: Ints
    # Nodes × classes: the training points that reach it.
    counts: Floats

    @property
    def shares(self) -> Floats:
        return self.counts / self.counts.sum(axis=1, keepdims=True)


class TreeLearner(Learner):
    output = Shares()
    step_name = "split"
    smooth = False

    def train(self, record: Callable[[Progress], None]) -> Status:
        batch = self.problem.training
        # A heap of the leaves that can be split: minus the gain, the node, its depth, split and points.
        waiting: list[tuple[float, int, int, Split, Ints]] = []

        # Each node's part in the loss and in the accuracy, while it is a leaf.
        losses: list[float] = []
        rights: list[int] = []

        def leaf(labels: Ints) -> list[float]:
            counts = np.bincount(labels, minlength=batch.classes).tolist()
            losses.append(sum(count * math.log(len(labels) / count) for count in counts if count))
            rights.append(max(counts))
            return [NONE, 0.0, NONE, *counts]

        def report() -> None:
            record(Progress(table.ravel(), sum(losses) / len(batch), sum(rights) / len(batch)))

        def consider(node: int, depth: int, orders: Ints) -> None:
            if depth < self.values["depth"] and (split := best_split(batch, orders, table[node, COUNTS])):
                heapq.heappush(waiting, (-split.gain, node, depth, split, orders))

        table = np.array([leaf(batch.labels)])
        report()
        consider(0, 0, sorted_rows(batch))
        while waiting and len(table) // 2 < self.values["iterations"]:
            _, node, depth, split, orders = heapq.heappop(waiting)
            sides, left = divided(batch, orders, split), len(table)
            table = np.concatenate([table, [leaf(batch.labels.take(side[0])) for side in sides]])
            table[node, [FEATURE, THRESHOLD, LEFT]] = split.feature, split.threshold, left
            losses[node] = rights[node] = 0
            report()
            for child, side in enumerate(sides, left):
                consider(child, depth + 1, side)
        return Status.LIMIT if waiting else Status.CONVERGED

    def nodes(self, weights: Floats) -> Nodes:
        table = weights.reshape(-1, COUNTS.start + len(self.problem.classes))
        left = table[:, LEFT, None].astype(np.intp)
        children = np.where(left == NONE, NONE, left + np.arange(2))
        return Nodes(table[:, FEATURE].astype(np.intp), table[:, THRESHOLD], children, table[:, COUNTS])

    def scores(self, weights: Floats, inputs: Floats) -> Floats:
        nodes, count = self.nodes(weights), inputs.shape[1]
        is_leaf = nodes.feature == NONE
        # A leaf sends every point to itself, so all the points can step down together.
        left = np.where(is_leaf, np.arange(len(is_leaf)), nodes.children[:, 0])
        thresholds = np.where(is_leaf, np.inf, nodes.threshold)
        firsts, columns, values = np.maximum(nodes.feature, 0) * count, np.arange(count), inputs.ravel()
        at = np.zeros(count, np.intp)
        while not is_leaf.take(at).all():
            at = left.take(at) + (values.take(firsts.take(at) + columns) > thresholds.take(at))
        return nodes.shares.T.take(at, axis=1)

    def cells(self, weights: Floats) -> list[Cell]:
        nodes = self.nodes(weights)
        high = np.full((len(nodes.feature), len(self.problem.encoder.names)), np.inf)
        low, shares = -high, nodes.shares
        for node in np.flatnonzero(nodes.feature != NONE):
            left, right = children = nodes.children[node]
            low[children], high[children] = low[node], high[node]
            high[left, nodes.feature[node]] = low[right, nodes.feature[node]] = nodes.threshold[node]
        return [Cell(low[node], high[node], shares[node]) for node in np.flatnonzero(nodes.feature == NONE)]

    def accepts(self, weights: Floats) -> bool:
        columns = COUNTS.start + len(self.problem.classes)
        if weights.ndim != 1 or not len(weights) or len(weights) % columns:
            return False
        table = weights.reshape(-1, columns)
        inner = np.flatnonzero(table[:, FEATURE] != NONE)
        lefts, counts = table[inner, LEFT], table[:, COUNTS]
        return bool(
            np.isin(table[inner, FEATURE], np.arange(len(self.problem.encoder.names))).all()
            and (np.delete(table[:, LEFT], inner) == NONE).all()
            # Every node but the root has one parent, which comes before it: there is no way round.
            and len(table) == 2 * len(inner) + 1
            and np.array_equal(np.sort(lefts), np.arange(1, len(table), 2))
            and (lefts > inner).all()
            and ((counts >= 0) & (counts <= len(self.problem.dataset))).all()
            and (counts.sum(axis=1) >= 1).all()
        )


TREE = Classifier(
    name="tree",
    label="Decision tree",
    help="Cuts the space into boxes, by one yes-or-no question about one feature at a time.",
    family="Trees and neighbours",
    parameters=(DEPTH, ITERATIONS),
    build=TreeLearner,
)
