"""One point's whole calculation: standardize, features, scores, probabilities, target, loss."""

from dataclasses import dataclass

import numpy as np

from model import limits
from model.arrays import Floats
from model.batch import Batch
from model.data.dataset import UNLABELLED, Dataset
from model.explanation.account import Account
from model.explanation.sheet import (
    MOST_ROWS,
    Block,
    Cell,
    Entry,
    Look,
    Note,
    Options,
    brief,
    class_tag,
    formula,
    left_out,
    maths,
    short,
    table,
    words,
)
from model.losses import Hinge, ScoreSquaredError, SigmoidCrossEntropy, SigmoidSquaredError
from model.outputs import SeparateSigmoids
from model.parameters import Number

TYPED_VALUE = Number(
    name="value", label="A value", help="", default=0.0, low=-limits.MAGNITUDE, high=limits.MAGNITUDE
)
# By the loss's name: for a single score, and for one score a class.
LOSS_FORMULAS = {
    SigmoidCrossEntropy.name: ("−t ln p − (1 − t) ln(1 − p)", "−Σ_[k] t_[k] ln p_[k]"),
    SigmoidSquaredError.name: ("½ (p − t)²", "½ Σ_[k] (p_[k] − t_[k])²"),
    ScoreSquaredError.name: ("½ (s − t)²", "½ Σ_[k] (s_[k] − t_[k])²"),
    Hinge.name: ("max(0, 1 − y s)", "Σ_[k] max(0, 1 − y_[k] s_[k])"),
    "perceptron criterion": ("max(0, −y s)", "max(0, s_[rival] − s_[own])"),
}
ONE_VS_REST_FORMULAS = {
    SigmoidCrossEntropy.name: "−Σ_[k] [t_[k] ln σ(s_[k]) + (1~−~t_[k])~ln(1~−~σ(s_[k]))]",
    SigmoidSquaredError.name: "½ Σ_[k] (σ(s_[k]) − t_[k])²",
}


@dataclass(frozen=True, order=True)
class ProbePlace:
    row: int
    feature: int

    def typed(self, dataset: Dataset, text: str) -> Dataset:
        point = dataset.points[[self.row]]
        point[0, self.feature] = TYPED_VALUE.read(text)
        return dataset.moved(np.array([self.row]), point)


def point_blocks(account: Account, dataset: Dataset) -> list[Block]:
    """`dataset` is the one on screen, which can be an edit ahead of the model's."""
    row = account.view.chosen_point
    if row is None or row >= len(dataset):
        first = Cell(words("point 1"), Look("chosen_point", 0))
        return [Options("Click a point on the canvas, or take", [first])]
    point, label = dataset.points[[row]], int(dataset.labels[row])
    inputs, scores = account.encoder.inputs(point), account.predictor.scores(point)
    moves = [
        ("‹", "Previous", (row - 1) % len(dataset)),
        ("›", "Next", (row + 1) % len(dataset)),
        ("×", "None", None),
    ]
    kind = "a probe" if label == UNLABELLED else "held out" if dataset.held_out[row] else "a training point"
    answer = int(account.predictor.predict(point)[0])
    verdict = "" if label == UNLABELLED else ", which is right" if answer == label else ", which is wrong"
    if account.predictor.is_shifted:
        verdict += f" (threshold {account.predictor.threshold:g})"
    return [
        Options(
            f"Point {row + 1:,} of {len(dataset):,}, {kind}",
            [Cell(words(sign), Look("chosen_point", to), tip=tip) for sign, tip, to in moves],
        ),
        *_inputs(account, dataset, row, inputs),
        *account.working(inputs),
        *account.reading(scores),
        formula("Answer: {}{}", class_tag(dataset, answer), verdict),
        *([] if label == UNLABELLED else _loss(account, dataset, label, inputs, scores)),
    ]


def _inputs(account: Account, dataset: Dataset, row: int, inputs: Floats) -> list[Block]:
    encoder, point = account.encoder, dataset.points[row]
    is_probe = dataset.labels[row] == UNLABELLED
    values: list[Entry] = [
        Cell(words(brief(value)), ProbePlace(row, n), value) if is_probe else brief(value)
        for n, value in enumerate(point[:MOST_ROWS].tolist())
    ]
    columns: dict[str, list[Entry]] = {"x": values}
    blocks: list[Block] = []
    if account.is_scaled and (account.standardizes or not encoder.is_linear):
        divides = account.problem.values["standardize"]
        blocks.append(formula("z = (x − mean) / sd" if divides else "z = x − mean"))
        columns["mean"] = encoder.scale.mean.tolist()
        if divides:
            columns["sd"] = encoder.scale.deviation.tolist()
        columns["z"] = encoder.scale.apply(point).tolist()
    rows = zip(map(short, dataset.feature_names), *columns.values(), strict=False)
    blocks += [table(["", *map(maths, columns)], rows), *left_out(len(point), "features")]
    if not encoder.is_linear:
        features = zip(account.names[:MOST_ROWS], inputs[:, 0], strict=False)
        blocks += [table(["", "feature φ"], features), *left_out(len(encoder.names), "features")]
    return blocks


def _loss(account: Account, dataset: Dataset, label: int, inputs: Floats, scores: Floats) -> list[Block]:
    place, classes, name = (
        account.problem.places(np.array([label])),
        len(account.tags),
        account.learner.loss_name,
    )
    if place[0] < 0:
        return [Note("The model has no training points of this point's class, so the point has no loss.")]
    loss = float(account.learner.point_losses(scores, Batch(inputs, place, classes))[0])
    single, several = LOSS_FORMULAS.get(name, (name, name))
    if isinstance(account.output, SeparateSigmoids):
        several = ONE_VS_REST_FORMULAS.get(name, name)
    is_single = len(scores) == 1 and account.standardizes
    rule = single if is_single else several
    symbol, no = ("y", "−1") if "y" in rule else ("t", "0")
    targets = ["1" if k == place[0] else no for k in range(classes)]
    target = targets[account.scored] if is_single else f"({', '.join(targets)})"
    # The digits go in the template, where a long target can break across lines.
    return [
        formula(f"Its class is {{}}, so {symbol} = {target}", class_tag(dataset, label)),
        formula(f"loss = {rule} =~{{}}", loss),
    ]
