"""A tree as a diagram: as many of its first splits as there is room for."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Mask
from model.classifiers.tree import NONE, Nodes, TreeLearner
from model.predictor import Predictor


@dataclass(frozen=True, eq=False)
class Branch:
    node: int
    # The node that it hangs from in the diagram, or NONE.
    parent: int
    depth: int
    # From 0 to 1.
    across: float
    # The training points of each class that reach it.
    counts: Floats
    # Where it is shown split: the feature's name, and the most that it may be to go left.
    question: tuple[str, float] | None
    # How many splits under it are left out.
    folded: int


def branches(predictor: Predictor, root: int, most_leaves: int, most_depth: int) -> dict[int, Branch]:
    """By node, parents first. The tree grew best first, so the earliest splits are those that matter most."""
    nodes = _nodes(predictor)
    root = root if root < len(nodes.feature) else 0
    children = nodes.children.tolist()
    splits = [0] * len(children)
    for node in reversed(range(len(children))):
        left, right = children[node]
        splits[node] = 0 if left == NONE else 1 + splits[left] + splits[right]
    depths, parents, opened = {root: 0}, {root: NONE}, set[int]()
    while len(opened) + 1 < most_leaves:
        waiting = [n for n in depths if splits[n] and n not in opened and depths[n] < most_depth]
        if not waiting:
            break
        node = min(waiting, key=lambda n: children[n][0])
        opened.add(node)
        for child in children[node]:
            depths[child], parents[child] = depths[node] + 1, node
    across: dict[int, float] = {}

    def place(node: int, leaves_before: int) -> int:
        if node not in opened:
            across[node] = (leaves_before + 0.5) / (len(opened) + 1)
            return leaves_before + 1
        left, right = children[node]
        leaves = place(right, place(left, leaves_before))
        across[node] = (across[left] + across[right]) / 2
        return leaves

    place(root, 0)
    return {
        node: Branch(
            node,
            parents[node],
            depth,
            across[node],
            nodes.counts[node],
            _question(predictor, nodes, node) if node in opened else None,
            0 if node in opened else splits[node],
        )
        for node, depth in depths.items()
    }


def reaching(predictor: Predictor, points: Floats, node: int) -> Mask:
    """Which points pass through a node."""
    nodes, inputs = _nodes(predictor), predictor.problem.encoder.inputs(points)
    passing = np.full(len(points), node < len(nodes.feature))
    while 0 < node < len(nodes.feature):
        parent, side = np.argwhere(nodes.children == node)[0].tolist()
        passing &= (inputs[nodes.feature[parent]] > nodes.threshold[parent]) == side
        node = parent
    return passing


def _nodes(predictor: Predictor) -> Nodes:
    assert isinstance(predictor.learner, TreeLearner)
    return predictor.learner.nodes(predictor.weights)


def _question(predictor: Predictor, nodes: Nodes, node: int) -> tuple[str, float]:
    """In the data's units, unless a feature map has made the feature."""
    encoder, feature, threshold = predictor.problem.encoder, nodes.feature[node], nodes.threshold[node]
    if encoder.is_linear:
        mean, deviation = encoder.scale.mean[feature], encoder.scale.deviation[feature]
        threshold = threshold * deviation + mean
        # Undoing the scale turns an exact 0 into a rounding error.
        threshold *= abs(threshold) > 1e-12 * deviation
    return encoder.names[feature], float(threshold)
