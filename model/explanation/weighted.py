"""Models that are matrices of weights, bias last: the linear ones, and networks."""

import math
from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints
from model.classifiers.network import NetworkLearner
from model.explanation.account import Account
from model.explanation.gradient import gradient_blocks
from model.explanation.sheet import (
    DECIMALS,
    MOST_ROWS,
    Block,
    Cell,
    Entry,
    Formula,
    Note,
    Options,
    Words,
    brief,
    formula,
    left_out,
    maths,
    table,
    words,
)
from model.explanation.update import update_blocks
from model.frame import Moment
from model.outputs import Softmax
from model.parameters import Number
from model.wording import number

# A formula with more terms than this is clearer as a table alone.
MOST_TERMS = 4
MOST_COLUMNS = 12
MOST_NETWORK_WEIGHTS = 120
MOST_UNITS_LISTED = 3
TYPED_WEIGHT = Number(name="weight", label="A weight", help="", default=0.0, low=-1e12, high=1e12)


@dataclass(frozen=True, order=True)
class WeightPlace:
    in_data_units: bool
    # In the flat weights.
    index: int


@dataclass(frozen=True)
class Units:
    """Clicking shows a weight matrix in the data's units, or in the optimizer's."""

    in_data_units: bool


class LinearAccount(Account):
    @staticmethod
    def fits(moment: Moment) -> bool:
        return moment.run.learner.linear_rows(moment.step.weights) is not None

    def layers(self, weights: Floats) -> list[Floats]:
        rows = self.learner.linear_rows(weights)
        assert rows is not None
        return [rows]

    @property
    def has_two_units(self) -> bool:
        return self.encoder.is_linear and self.is_scaled

    def turned_layers(self, layers: list[Floats], is_change: bool = False) -> list[Floats]:
        """To score the first class of two, s becomes −s; or 1 − s where the cut is at ½. Its own inverse."""
        if len(layers[-1]) > 1 or self.scored:
            return layers
        last = -layers[-1]
        last[0, -1] += 0 if is_change else 2 * self.output.cut
        return [*layers[:-1], last]

    def shown(self, weights: Floats, in_data_units: bool) -> list[Floats]:
        first, *rest = self.turned_layers(self.layers(weights))
        return [self.encoder.scale.weights_to_data(first) if in_data_units else first, *rest]

    def typed(self, weights: Floats, place: WeightPlace, text: str) -> Floats:
        """The optimizer's weights after one is typed. The others stay as they are in that one's units."""
        flat = _flat(self.shown(weights, place.in_data_units))
        flat[place.index] = TYPED_WEIGHT.read(text)
        first, *rest = self.layers(flat)
        first = self.encoder.scale.weights_from_data(first) if place.in_data_units else first
        return _flat(self.turned_layers([first, *rest]))

    def model(self) -> list[Block]:
        rows = self.shown(self.weights, self.has_two_units)[0]
        return [*self.output_formula(len(rows)), *self.weight_blocks()]

    def weight_blocks(self) -> list[Block]:
        rows = self.shown(self.weights, self.has_two_units)[0]
        if len(rows) > 1:
            return [formula("s_[k] = w_[k] · x + b_[k]"), *self.matrices(), *self._hint()]
        units = [True, False] if self.has_two_units else [False]
        columns = [self._cells(self.shown(self.weights, unit)[0], 0, unit)[0] for unit in units]
        header = ["", "data’s units", self.scaling] if self.has_two_units else ["", "weight"]
        return [
            self._sum_of_terms(rows[0]),
            table(header, zip(_with_bias(self.names), *columns, strict=True)),
            *left_out(len(self.encoder.names), "features"),
            *self._boundary(rows[0]),
            *self._hint(),
        ]

    def layer_names(self) -> list[tuple[list[Words], list[Words]]]:
        """For each matrix, what its columns and its rows stand for."""
        return [([words(name) for name in self.names], self.row_tags(len(self.layers(self.weights)[0])))]

    def matrices(self) -> list[Block]:
        """Turned on their side, one column a unit or class, since there are more features than those."""
        in_data_units, first = self.has_two_units and self.in_data_units, 0
        blocks: list[Block] = []
        if self.has_two_units:
            titles = {True: "data’s units", False: self.scaling}
            cells = [
                Cell(words(text), Units(unit), chosen=unit == in_data_units) for unit, text in titles.items()
            ]
            blocks.append(Options("Weights", cells))
        for layer, (sources, units) in zip(
            self.shown(self.weights, in_data_units), self.layer_names(), strict=True
        ):
            columns = self._cells(layer[:MOST_COLUMNS], first, in_data_units)
            blocks.append(table(["", *units[:MOST_COLUMNS]], zip(_with_bias(sources), *columns, strict=True)))
            blocks += left_out(len(sources), "inputs") + left_out(len(units), "columns", MOST_COLUMNS)
            first += layer.size
        return blocks

    def working(self, inputs: Floats) -> list[Block]:
        rows, x = self.shown(self.weights, False)[0], inputs[:, 0]
        if len(rows) > 1:
            return [formula("s_[k] = w_[k] · {} + b_[k]", self.input_symbol), *self._which_weights()]
        w = rows[0]
        terms = zip(_with_bias(self.names), *(_ends(column) for column in (w, x, w * x)), strict=True)
        header: list[Words | str] = ["", maths("w"), self.input_symbol, maths("w {}", self.input_symbol)]
        blocks: list[Block] = [table(header, [*terms, (maths("score s"), "", "", w @ x)], has_total=True)]
        if len(w) > 2 and (length := float(np.hypot.reduce(w[:-1]))):
            dot = w[:-1] @ x[:-1]
            sum_up = "w · {} = {} =~projection~{} ×~‖w‖~{}"
            blocks.append(formula(sum_up, self.input_symbol, dot, dot / length, length))
        return blocks

    def reading(self, scores: Floats) -> list[Block]:
        # The working has ended in the single score already.
        return super().reading(scores) if len(scores) > 1 or self.output.has_probabilities else []

    @property
    def input_symbol(self) -> Words:
        return maths("φ" if not self.encoder.is_linear else "z" if self.is_scaled else "x")

    def update(self) -> list[Block]:
        def listed(weights: Floats, is_change: bool) -> Floats:
            return _flat(self.turned_layers(self.layers(weights), is_change))

        names: list[Words] = []
        layers = self.layer_names()
        for sources, targets in layers:
            for unit in targets[:MOST_ROWS]:
                prefix = (*unit, *words(": ")) if len(targets) > 1 or len(layers) > 1 else ()
                names += [prefix + source for source in [*sources[:MOST_ROWS], words("bias")]]
            if len(names) > MOST_ROWS:
                break
        units = self.scaling if self.is_scaled else ""
        return update_blocks(self.moment, names[:MOST_ROWS], listed, units, self.gradient)

    def gradient(self, weights: Floats, rows: Ints | None) -> list[Block]:
        return gradient_blocks(self, self.input_symbol, weights, rows)

    def _cells(self, layer: Floats, first: int, in_data_units: bool) -> list[list[Entry]]:
        if not self.learner.resumable:
            return [list(_ends(row)) for row in layer]
        places = first + np.arange(layer.size).reshape(layer.shape)
        return [
            [
                Cell(words(weight), WeightPlace(in_data_units, int(index)), weight)
                for weight, index in zip(_ends(row), _ends(indices), strict=True)
            ]
            for row, indices in zip(layer, places, strict=True)
        ]

    def _sum_of_terms(self, row: Floats) -> Formula:
        if len(row) > MOST_TERMS + 1:
            return formula("s = w · {} + b", maths("x" if self.encoder.is_linear else "φ"))
        line = maths("s = {}~{}", _significant(row[0]), self.names[0])
        for weight, name in zip(row[1:], [*(" " + name for name in self.names[1:]), ""], strict=True):
            line += maths(" {}~{}{}", "−" if weight < 0 else "+", _significant(abs(weight)), name)
        return Formula(line)

    def _boundary(self, row: Floats) -> list[Block]:
        """With one feature the boundary is a number, to be solved for."""
        if len(row) != 2 or not self.encoder.is_linear or row[0] == 0:
            return []
        level = self.output.cut
        if self.predictor.is_shifted and isinstance(self.output, Softmax):
            level = np.log(self.predictor.threshold / (1 - self.predictor.threshold)) * (2 * self.scored - 1)
        where = brief(level)
        return [formula("Boundary: s = {} at {}~=~{}", where, self.names[0], (level - row[1]) / row[0])]

    def _which_weights(self) -> list[Block]:
        text = f"Use z with the {self.scaling} weights, or x with those in the data’s units."
        return [Note(text)] if self.has_two_units else []

    def _hint(self) -> list[Block]:
        return [Note("Click a weight to type another.", is_hint=True)] if self.learner.resumable else []


class NetworkAccount(LinearAccount):
    learner: NetworkLearner

    @staticmethod
    def fits(moment: Moment) -> bool:
        return isinstance(moment.run.learner, NetworkLearner)

    def layers(self, weights: Floats) -> list[Floats]:
        return self.learner.layers(weights)

    def unit_names(self) -> list[list[Words]]:
        """h₂ is the second unit; with several layers, the layer's number is raised."""
        sizes = self.problem.values["layers"]
        marks = [f"^[({n + 1})]" if len(sizes) > 1 else "" for n in range(len(sizes))]
        return [
            [maths(f"h_[{unit + 1}]{mark}") for unit in range(size)]
            for size, mark in zip(sizes, marks, strict=True)
        ]

    def layer_names(self) -> list[tuple[list[Words], list[Words]]]:
        inputs, hidden = [words(name) for name in self.names], self.unit_names()
        scores = self.row_tags(len(self.layers(self.weights)[-1]))
        return list(zip([inputs, *hidden], [*hidden, scores], strict=True))

    def model(self) -> list[Block]:
        layers = self.layers(self.weights)
        shape = "–".join(str(size) for size in [len(self.encoder.names), *map(len, layers)])
        blocks: list[Block] = [
            *self.output_formula(len(layers[-1])),
            formula("h = f(W x + b), layer by layer;  s~=~W~h~+~b"),
            formula("f(u) = " + self.learner.activation.formula.replace("z", "u")),
        ]
        if len(self.weights) > MOST_NETWORK_WEIGHTS:
            size = f"This {shape} network has {len(self.weights):,} weights."
            return [
                *blocks,
                Note(f"{size} With {MOST_NETWORK_WEIGHTS} or fewer, they can be read and typed here."),
            ]
        return [*blocks, *self.matrices(), *self._hint()]

    def working(self, inputs: Floats) -> list[Block]:
        blocks = self._which_weights()
        outputs, below = self.learner.activations(self.weights, inputs), inputs[:-1, 0]
        for layer, h, names in zip(self.layers(self.weights), outputs, self.unit_names(), strict=False):
            rows = zip(names[:MOST_ROWS], layer @ np.append(below, 1), h[:, 0], strict=False)
            blocks += [
                table(["", maths("weighted sum u"), maths("h = f(u)")], rows),
                *left_out(len(h), "units"),
            ]
            below = h[:, 0]
        last = self.shown(self.weights, False)[-1]
        if len(last) == 1:
            blocks.append(formula("s = W h + b = {}", last[0] @ np.append(below, 1)))
        return blocks

    def gradient(self, weights: Floats, rows: Ints | None) -> list[Block]:
        return [Note("The gradient comes from the chain rule, from the last layer back (backpropagation).")]

    def hidden(self, inputs: Floats) -> list[tuple[Words, Floats]]:
        last = self.learner.activations(self.weights, inputs)[-1]
        return list(zip(self.unit_names()[-1], last, strict=True)) if len(last) <= MOST_UNITS_LISTED else []


def _flat(layers: list[Floats]) -> Floats:
    return np.concatenate([layer.ravel() for layer in layers])


def _significant(weight: float) -> str | float:
    """Six digits that count, for a small weight in the data's units multiplies a large value."""
    is_small = 1e-5 <= abs(weight) < 0.1
    return number(weight, DECIMALS - 1 - math.floor(math.log10(abs(weight)))) if is_small else weight


def _ends(row: Floats) -> list[float]:
    """As many as a table shows, and the bias."""
    return [*row[:-1][:MOST_ROWS].tolist(), float(row[-1])]


def _with_bias(names: list[str] | list[Words]) -> list[Words | str]:
    return [*names[:MOST_ROWS], "bias"]
