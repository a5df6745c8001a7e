"""How a model is explained. This much holds for any; each family adds what is its own."""

from collections.abc import Iterable

import numpy as np

from model.arrays import Floats
from model.caching import cached_property
from model.explanation.sheet import (
    Block,
    Cell,
    Entry,
    Look,
    Marker,
    Note,
    Options,
    Span,
    Words,
    class_tag,
    exponential,
    formula,
    maths,
    over,
    short,
    table,
)
from model.frame import Moment
from model.outputs import SeparateSigmoids, Softmax, sigmoid
from model.plane import focus_label
from model.view import View


class Account:
    # Whether the calculation for a point begins by standardizing it, or can stay in the data's units.
    standardizes = True

    def __init__(self, moment: Moment, view: View, in_data_units: bool = True) -> None:
        self.moment, self.predictor, self.in_data_units = moment, moment.predictor, in_data_units
        self.learner, self.weights = moment.run.learner, moment.step.weights
        self.problem, self.output = self.learner.problem, self.learner.output
        self.encoder, self.view = self.problem.encoder, view
        self.tags = [class_tag(self.problem.dataset, label) for label in self.problem.classes]
        # Of two classes, the place of the one that a single score speaks of.
        self.scored = int(focus_label(self.problem.dataset, view) != self.problem.classes[0])

    @staticmethod
    def fits(moment: Moment) -> bool:
        return True

    @cached_property
    def names(self) -> list[str]:
        return [short(name) for name in self.encoder.names]

    @property
    def is_scaled(self) -> bool:
        return bool(self.encoder.scale.mean.any() or (self.encoder.scale.deviation != 1).any())

    @property
    def scaling(self) -> str:
        return "standardized" if self.problem.values["standardize"] else "centred"

    def in_units(self, feature: int, value: float) -> float:
        """An input's value in the data's units, unless a feature map is in the way."""
        scale = self.encoder.scale
        return value * scale.deviation[feature] + scale.mean[feature] if self.encoder.is_linear else value

    def turned(self, scores: Floats) -> Floats:
        """A single score, as that of the scored class."""
        return 2 * self.output.cut - scores if len(scores) == 1 and not self.scored else scores

    def row_tags(self, rows: int) -> list[Words]:
        return [self.tags[self.scored]] if rows == 1 else self.tags

    def point_name(self, row: int) -> Cell:
        """Its marker and number, which choose it when clicked."""
        dataset = self.problem.dataset
        marker = Marker(dataset.class_styles[dataset.labels[row]] if dataset.labels[row] >= 0 else -1)
        return Cell(
            (marker, Span(str(row + 1))), Look("chosen_point", row), chosen=row == self.view.chosen_point
        )

    def model(self) -> list[Block]:
        """The formula, and the numbers that were learned."""
        rows = len(self.predictor.scores(self.problem.dataset.points[:1]))
        return [Note(self.moment.run.settings.option("classifier").help), *self.output_formula(rows)]

    def working(self, inputs: Floats) -> list[Block]:
        """From one point's inputs, (F + 1) × 1, to its scores."""
        return []

    def hidden(self, inputs: Floats) -> list[tuple[Words, Floats]]:
        """A few values on the way to the scores, one for each point, to be listed beside them."""
        return []

    def update(self) -> list[Block]:
        """What this iteration did."""
        return []

    def output_formula(self, rows: int) -> list[Block]:
        if rows == 1:
            choices = [
                Cell(tag, Look("focus_class", int(label)), chosen=place == self.scored)
                for place, (tag, label) in enumerate(zip(self.tags, self.problem.classes, strict=True))
            ]
            tag = self.tags[self.scored]
            if self.output.has_probabilities:
                rule = formula("P({}) = σ(s) = {}", tag, over("1", maths("1 + e^[−s]")))
            else:
                rule = formula("{} where s > {}", tag, f"{self.output.cut:g}")
            return [Options("Scored class", choices), rule]
        if isinstance(self.output, Softmax):
            return [formula("P(k) = softmax(s)_[k] = {}", over(maths("exp s_[k]"), maths("Σ_[j] exp s_[j]")))]
        if isinstance(self.output, SeparateSigmoids):
            return [formula("P(k) = {}", over(maths("σ(s_[k])"), maths("Σ_[j] σ(s_[j])")))]
        return [] if self.output.has_probabilities else [formula("The class with the highest s_[k] wins.")]

    def reading(self, scores: Floats) -> list[Block]:
        """From one point's scores, R × 1, to its probabilities."""
        s = self.turned(scores)[:, 0]
        if not self.output.has_probabilities:
            return [table(["", maths("score s")], zip(self.row_tags(len(s)), s, strict=True))]
        p = self.output.probabilities(scores)[:, 0]
        if len(s) == 1:
            fraction = over("1", maths("1 + {}", exponential(-s[0])))
            return [
                formula("p = σ({}) = {} =~{}", s[0], fraction, p[self.scored]),
                formula("P({}) = p,  P({})~=~1~−~p~=~{}", *self._scored_first(), p[1 - self.scored]),
            ]
        if isinstance(self.output, Softmax):
            title, middle, total = "exp s", [exponential(x) for x in s], exponential(np.logaddexp.reduce(s))
        elif isinstance(self.output, SeparateSigmoids):
            title, middle, total = "σ(s)", [maths("{}", x) for x in sigmoid(s)], maths("{}", sum(sigmoid(s)))
        else:
            return [table(["", maths("probability p")], zip(self.tags, p, strict=True))]
        rows: list[Iterable[Entry]] = [
            *zip(self.tags, s, middle, p, strict=True),
            ("sum", "", total, float(p.sum())),
        ]
        return [table(["", maths("score s"), maths(title), maths("p")], rows, has_total=True)]

    def _scored_first(self) -> tuple[Words, Words]:
        return self.tags[self.scored], self.tags[1 - self.scored]
