"""Where a linear model's gradient comes from: its formula, and each point's term where they are few."""

import numpy as np

from model.arrays import Floats, Ints
from model.classifiers.optimized import OptimizedLearner
from model.explanation.account import Account
from model.explanation.likelihood import MOST_POINTS_LISTED
from model.explanation.sheet import Block, Entry, Note, Words, formula, maths, over, table
from model.losses import (
    Hinge,
    ScoreSquaredError,
    SigmoidCrossEntropy,
    SigmoidSquaredError,
    SoftmaxCrossEntropy,
    SoftmaxSquaredError,
)

MOST_FEATURES_LISTED = 3
# The slope of a point's loss along its score: for a single score, and for one score a class.
SLOPES = {
    SigmoidCrossEntropy: ("p − t", "σ(s_[k]) − t_[k]"),
    SoftmaxCrossEntropy: ("p − t", "p_[k] − t_[k]"),
    SigmoidSquaredError: ("(p − t) p (1 − p)", "(σ(s_[k]) − t_[k]) σ(s_[k]) (1 − σ(s_[k]))"),
    SoftmaxSquaredError: ("", "p_[k] (p_[k] − t_[k] − Σ_[j] p_[j] (p_[j] − t_[j]))"),
    ScoreSquaredError: ("s − t", "s_[k] − t_[k]"),
    Hinge: ("−y where y s < 1, else 0", "−y_[k] where y_[k] s_[k] < 1, else 0"),
}


def gradient_blocks(account: Account, symbol: Words, weights: Floats, rows: Ints | None) -> list[Block]:
    """`symbol` stands for a point's inputs. `rows` are a mini-batch's, counted among the training points."""
    learner, batch = account.learner, account.problem.training
    assert isinstance(learner, OptimizedLearner)
    is_single = len(weights) == len(batch.inputs)
    single, several = SLOPES.get(type(learner.loss), ("∂ loss / ∂s", "∂ loss / ∂s_[k]"))
    k, l2 = "" if is_single else "_[k]", learner.values["l2"]
    rule = maths(f"g{k} = {{}} Σ δ{k} {{}}", over("1", maths("N")), symbol)
    if l2:
        rule += maths(f" + {{}} w{k}", f"{l2:g}")
    unpenalized = " and there is no penalty" if l2 else ""
    blocks: list[Block] = [
        formula(f"{{}},  δ{k}~=~{single if is_single else several}", rule),
        Note(f"The sum is over the points. For the bias, the input is 1{unpenalized}."),
    ]
    count = len(batch) if rows is None else len(rows)
    if not is_single or count > MOST_POINTS_LISTED or len(account.names) > MOST_FEATURES_LISTED:
        return blocks
    rows = np.arange(count) if rows is None else np.sort(rows)
    batch = batch.take(rows)
    slopes = learner.loss(learner.scores(weights, batch.inputs), batch)[1][0] * (1 if account.scored else -1)
    terms = np.vstack([slopes, slopes * batch.features]).T
    names = map(account.point_name, np.flatnonzero(account.problem.dataset.training)[rows].tolist())
    lines: list[list[Entry]] = [[name, *own] for name, own in zip(names, terms.tolist(), strict=True)]
    header = [maths("δ"), *(maths("δ {}({})", symbol, name) for name in account.names)]
    return [
        *blocks,
        table(["point", *header], [*lines, ["mean", *terms.mean(axis=0).tolist()]], has_total=True),
    ]
