"""All the points together: their likelihood, the loss, and a line for each where they are few."""

import math

import numpy as np

from model.batch import Batch, map_blocks
from model.classifiers.optimized import OptimizedLearner
from model.explanation.account import Account
from model.explanation.sheet import (
    Block,
    Entry,
    Words,
    brief,
    exponential,
    formula,
    maths,
    table,
)
from model.outputs import Softmax
from model.predictor import Predictor

MOST_POINTS_LISTED = 20


def log_likelihood(predictor: Predictor) -> float:
    """Σ ln P(each training point's own class)."""
    learner, output = predictor.learner, predictor.output

    def of_block(block: Batch) -> float:
        scores = learner.scores(predictor.weights, block.inputs)
        if isinstance(output, Softmax):
            return -float(output.surprises(scores, block).sum())
        return float(np.log(output.probabilities(scores).take(block.own)).sum())

    return sum(map_blocks(of_block, predictor.problem.training.blocks(learner.width)))


def all_points_blocks(account: Account) -> list[Block]:
    learner, loss, count = account.learner, account.moment.step.loss, len(account.problem.training)
    rows: list[tuple[Entry, Entry]] = [(maths("training points N"), f"{count:,}")]
    if account.output.has_probabilities:
        total = log_likelihood(account.predictor)
        rows += [
            (maths("likelihood L = Π P(own class)"), exponential(total)),
            (maths("ln L"), "−∞" if total == -math.inf else total),
            (maths("−ln L / N"), "∞" if total == -math.inf else -total / count),
        ]
    penalty = learner.objective().penalty(account.weights) if isinstance(learner, OptimizedLearner) else 0
    if penalty:
        rows += [(f"mean {learner.loss_name}", loss - penalty), ("penalty", penalty)]
    rows.append(("loss" if penalty else f"loss: mean {learner.loss_name}", loss))
    return [*_each_point(account), table([], rows, has_total=True), *_overlap(account)]


def _each_point(account: Account) -> list[Block]:
    dataset, problem = account.problem.dataset, account.problem
    if len(dataset) > MOST_POINTS_LISTED:
        return []
    batch = problem.batch(np.arange(len(dataset)))
    scores, known = account.learner.scores(account.weights, batch.inputs), batch.labels >= 0
    batch = Batch(batch.inputs, np.maximum(batch.labels, 0), batch.classes)

    def where_known(values: list[float]) -> list[Entry]:
        return [value if is_known else "" for value, is_known in zip(values, known, strict=True)]

    columns: list[tuple[Words, list[Entry]]] = [
        (name, h.tolist()) for name, h in account.hidden(batch.inputs)
    ]
    if len(scores) == 1:
        columns.append((maths("score s"), account.turned(scores)[0].tolist()))
    if account.output.has_probabilities:
        p = account.output.probabilities(scores)
        if len(p) == 2:
            columns.append((maths("P({})", account.tags[account.scored]), p[account.scored].tolist()))
        else:
            columns.append((maths("P(own class)"), where_known(p.take(batch.own).tolist())))
    columns.append((maths("loss"), where_known(account.learner.point_losses(scores, batch).tolist())))
    names = [account.point_name(row) for row in range(len(dataset))]
    titles, values = zip(*columns, strict=True)
    return [table(["point", *titles], zip(names, *values, strict=True))]


def _overlap(account: Account) -> list[Block]:
    """Along a single feature, the range where both of two classes occur."""
    dataset = account.problem.dataset
    if dataset.dimensions != 1 or len(account.tags) != 2:
        return []
    sides = [
        dataset.points[dataset.training & (dataset.labels == label)] for label in account.problem.classes
    ]
    low, high = max(side.min() for side in sides), min(side.max() for side in sides)
    ends = brief(low), brief(high)
    return [formula("Both classes occur from {} to {}.", *ends)] if low <= high else []
