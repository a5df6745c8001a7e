"""Models that count training points: those in a tree's leaf, or the nearest ones."""

import numpy as np

from model.arrays import Floats
from model.caching import cached_property
from model.classifiers.tree import NONE, Nodes, TreeLearner
from model.explanation.account import Account
from model.explanation.sheet import (
    MOST_ROWS,
    Block,
    Entry,
    Note,
    Words,
    brief,
    formula,
    left_out,
    maths,
    over,
    table,
    words,
)
from model.frame import Moment
from model.wording import counted


def shares_table(tags: list[Words], title: str, counts: Floats) -> Block:
    rows = [(tag, f"{count:,.0f}", count / counts.sum()) for tag, count in zip(tags, counts, strict=True)]
    return table(["", title, maths("share p")], [*rows, ("sum", f"{counts.sum():,.0f}", 1.0)], has_total=True)


def gini(counts: Floats) -> float:
    return float(1 - ((counts / counts.sum()) ** 2).sum())


class TreeAccount(Account):
    standardizes = False
    learner: TreeLearner

    @staticmethod
    def fits(moment: Moment) -> bool:
        return isinstance(moment.run.learner, TreeLearner)

    @cached_property
    def nodes(self) -> Nodes:
        return self.learner.nodes(self.weights)

    def question(self, node: int) -> Words:
        feature = self.nodes.feature[node]
        return maths(
            "{} ≤ {}", self.names[feature], brief(self.in_units(feature, self.nodes.threshold[node]))
        )

    def model(self) -> list[Block]:
        nodes, splits = self.nodes, self._splits()
        share = over(maths("points of class k in the leaf"), "points in the leaf")
        rows: list[list[Entry]] = [
            [self.question(node), *(f"{nodes.counts[child].sum():,.0f}" for child in nodes.children[node])]
            for node in splits[:MOST_ROWS]
        ]
        size = f"{counted(len(splits), 'question')} and {counted(len(splits) + 1, 'leaf', 'leaves')}."
        listed = [table(["in the order of growth", "yes", "no"], rows)] if rows else []
        return [formula("P(k) = {}", share), Note(size), *listed, *left_out(len(splits), "questions")]

    def working(self, inputs: Floats) -> list[Block]:
        nodes, node, path = self.nodes, 0, []
        while nodes.feature[node] != NONE:
            is_above = inputs[nodes.feature[node], 0] > nodes.threshold[node]
            path.append((self.question(node), "no" if is_above else "yes"))
            node = nodes.children[node, int(is_above)]
        asked = [table(["from the root", ""], path)] if path else []
        return [*asked, shares_table(self.tags, "in its leaf", nodes.counts[node])]

    def reading(self, scores: Floats) -> list[Block]:
        return []

    def update(self) -> list[Block]:
        if not (splits := self._splits()):
            return [Note("No split yet: all the points share one leaf.")]
        whole, yes, no = counts = self.nodes.counts[[splits[-1], *self.nodes.children[splits[-1]]]]
        rows: list[list[Entry]] = [
            [tag, *(f"{n:,.0f}" for n in row)] for tag, row in zip(self.tags, counts.T, strict=True)
        ]
        after = (yes.sum() * gini(yes) + no.sum() * gini(no)) / whole.sum()
        return [
            formula("Split {}: {}", str(len(splits)), self.question(splits[-1])),
            table(["", "before", "yes", "no"], [*rows, ("Gini", *map(gini, counts))], has_total=True),
            formula("Gini = 1 − Σ_[k] p_[k]² falls to {} on average", after),
        ]

    def _splits(self) -> list[int]:
        inner = np.flatnonzero(self.nodes.feature != NONE)
        return inner[np.argsort(self.nodes.children[inner, 0])].tolist()


class NeighborsAccount(Account):
    @staticmethod
    def fits(moment: Moment) -> bool:
        return "neighbors" in moment.run.problem.values

    def model(self) -> list[Block]:
        count = str(self.learner.values["neighbors"])
        return [
            formula("P(k) = {}", over(maths("neighbours of class k"), count)),
            Note(
                f"Nothing is fitted: the {len(self.problem.training):,} training points are the model. "
                "A training point is its own nearest neighbour."
            ),
        ]

    def working(self, inputs: Floats) -> list[Block]:
        nearest, training = self.learner.nearest(inputs), self.problem.training
        assert nearest is not None
        places = nearest[:, 0]
        distances = np.linalg.norm(training.features[:, places] - inputs[:-1], axis=0)
        labels, numbers = training.labels[places], np.flatnonzero(self.problem.dataset.training)[places] + 1
        rows = [
            (words(f"point {number:,}"), self.tags[label], distance)
            for number, label, distance in zip(numbers[:MOST_ROWS], labels, distances, strict=False)
        ]
        votes = np.bincount(labels, minlength=len(self.tags)).astype(float)
        return [
            table(["nearest", "class", "distance"], rows),
            *left_out(len(places), "neighbours"),
            shares_table(self.tags, "votes", votes),
        ]

    def reading(self, scores: Floats) -> list[Block]:
        return []
