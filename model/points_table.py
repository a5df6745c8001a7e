"""The points as a table: its columns, what its cells say, and what typing in one does."""

import csv
import io
import math
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from model import limits
from model.answers import answers, output_titles
from model.arrays import Floats, Ints
from model.data.dataset import UNLABELLED, Dataset
from model.errors import InputError
from model.interruption import checkpoint
from model.predictor import Predictor

# The model is asked about this many rows at a time, and only about those that are looked at.
BLOCK = 32
BLOCKS_KEPT = 8
# With more features than this they follow the classes, which they would push out of sight.
LEADING_FEATURES = 3
MOST_COPIED_CELLS = 20_000_000


class Column(NamedTuple):
    kind: Literal["feature", "class", "held out", "target", "predicted", "output"]
    title: str
    # Which feature, which class, or which of the model's outputs.
    place: int = 0


class PointsTable:
    def __init__(self, dataset: Dataset, predictor: Predictor | None) -> None:
        self.dataset, self.predictor = dataset, predictor
        self._blocks: dict[int, tuple[Ints, Floats]] = {}
        features = [Column("feature", name, n) for n, name in enumerate(dataset.feature_names)]
        classes = [
            Column("class", dataset.label_name),
            Column("predicted", "predicted"),
            Column("held out", "held out"),
        ]
        self.columns = [
            *(features + classes if len(features) <= LEADING_FEATURES else classes + features),
            *(Column("target", f"t({name})", n) for n, name in enumerate(dataset.class_names)),
            *(Column("output", title, n) for n, title in enumerate(self._output_titles())),
        ]

    def value(self, row: int, column: Column) -> float | None:
        """A class is given as its label. None is an empty cell."""
        label = int(self.dataset.labels[row])
        if column.kind == "feature":
            return float(self.dataset.points[row, column.place])
        if column.kind == "held out":
            return bool(self.dataset.held_out[row])
        if column.kind in ("class", "target"):
            if label == UNLABELLED:
                return None
            return label if column.kind == "class" else int(label == column.place)
        if self.predictor is None:
            return None
        predicted, outputs = self._answers(self.predictor, row // BLOCK)
        if column.kind == "predicted":
            return int(predicted[row % BLOCK])
        return float(outputs[column.place, row % BLOCK])

    def copied(self, rows: Ints) -> str:
        """With a header, tabs between the cells and every digit, as a spreadsheet takes it."""
        from model.exports.tables import as_text

        limits.check(len(rows) * len(self.columns), MOST_COPIED_CELLS, "cells", "What is to be copied")
        names = [as_text(name) for name in self.dataset.class_names]

        def cell(row: int, column: Column) -> object:
            value = self.value(row, column)
            if value is None or not math.isfinite(value):
                return ""
            if column.kind == "held out":
                return "yes" if value else "no"
            return names[int(value)] if column.kind in ("class", "predicted") else value

        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(as_text(column.title) for column in self.columns)
        for done, row in enumerate(rows.tolist()):
            checkpoint(done / len(rows))
            writer.writerow(cell(row, column) for column in self.columns)
        return text.getvalue()

    def _output_titles(self) -> list[str]:
        if self.predictor is None:
            return []
        names = [self.dataset.class_names[label] for label in self.predictor.classes]
        return output_titles(self.predictor, names)

    def _answers(self, predictor: Predictor, block: int) -> tuple[Ints, Floats]:
        if block not in self._blocks:
            if len(self._blocks) >= BLOCKS_KEPT:
                self._blocks.clear()
            places, numbers = answers(predictor, self.dataset.points[block * BLOCK : (block + 1) * BLOCK])
            self._blocks[block] = predictor.classes[places], numbers
        return self._blocks[block]


def typed_number(text: str) -> float:
    """With a decimal point or a decimal comma."""
    from model.data.reading.spelling import number_with

    by_point, by_comma = (number_with(text.strip().replace("−", "-"), mark) for mark in ".,")
    if "," in text and None not in (by_point, by_comma) and by_point != by_comma:
        raise InputError(f"“{text}” could be {by_point:g} or {by_comma:g}. Type it without the comma.")
    value = by_comma if by_point is None else by_point
    if value is None:
        raise InputError(f"“{text[:40]}” is not a number, so the cell stays as it was.")
    return value


def with_value(dataset: Dataset, row: int, feature: int, value: float) -> Dataset:
    point = dataset.points[[row]]
    point[0, feature] = value
    return dataset.moved(np.array([row]), point)


def with_held_out(dataset: Dataset, row: int, held_out: bool) -> Dataset:
    """Like any split this measures the scale again, so that nothing is learned from a held-out row."""
    flags = dataset.held_out.copy()
    flags[row] = held_out
    return replace(dataset, held_out=flags).rescaled()
