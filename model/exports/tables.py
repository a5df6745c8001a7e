"""CSV files that open rightly in a spreadsheet, and come back in unchanged."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from model.answers import answers, output_titles
from model.arrays import Floats
from model.atomic import replacing
from model.data.reading import ReadOptions, read_matching
from model.errors import InputError
from model.history import CURVES, History
from model.interruption import checkpoint
from model.predictor import Predictor

# Few enough that the window gets its turn between two blocks.
BLOCK_CELLS = 8_000
FORMULA = re.compile(r"[=+\-@\t\r]")
NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
HEADINGS = {"test_loss": "held-out loss", "test_accuracy": "held-out accuracy"}

Row = Sequence[Any]


def as_text(text: str) -> str:
    """A spreadsheet would run =1+1. After an apostrophe it stays text."""
    return f"'{text}" if FORMULA.match(text) and not NUMBER.fullmatch(text) else text


def write_points(path: Path, predictor: Predictor) -> None:
    """Every point with its class and the model's answer. A probe has an empty class."""
    dataset = predictor.problem.dataset
    # The last entry is the one that UNLABELLED looks up.
    names = np.array([*map(as_text, dataset.class_names), ""], object)
    is_split = bool(dataset.held_out.any())
    header = [*dataset.feature_names, dataset.label_name, *["held out"] * is_split, *_headings(predictor)]

    def blocks() -> Iterator[Iterable[Row]]:
        for rows in _slices(len(dataset), len(header)):
            points = dataset.points[rows]
            columns = [*points.T.tolist(), names[dataset.labels[rows]].tolist()]
            if is_split:
                columns.append(np.where(dataset.held_out[rows], "yes", "no").tolist())
            yield zip(*columns, *_answers(predictor, points), strict=True)

    _write(path, header, blocks())


def write_history(path: Path, history: History) -> None:
    """One row an iteration."""
    numbers = history.numbers
    used = [n for n in range(len(CURVES)) if not np.isnan(numbers[:, n]).all()]
    header = ["iteration", *(HEADINGS.get(CURVES[n], CURVES[n]) for n in used)]
    iterations = range(history.first, history.first + len(numbers))
    blocks = (
        zip(iterations[rows], *_cells(numbers[rows, used].T), strict=True)
        for rows in _slices(len(numbers), len(header))
    )
    _write(path, header, blocks)


def predict_file(
    source: Path, path: Path, predictor: Predictor, options: ReadOptions | None = None
) -> tuple[str, ...]:
    """Writes the rows of `source`, each with the model's answer. Returns sentences for the user."""
    if path.exists() and source.exists() and path.samefile(source):
        raise InputError(f"The predictions would replace “{source.name}” itself. Give them another name.")
    matched = read_matching(source, predictor.problem.dataset, False, options or ReadOptions())
    added = _headings(predictor)
    while set(added) & set(matched.column_names):
        added = [f"new {heading}" for heading in added]
    header, blank = [*matched.column_names, *added], [""] * len(added)

    def blocks() -> Iterator[Iterable[Row]]:
        cells, done = matched.cells(), 0
        for rows in _slices(len(matched.usable), len(header)):
            usable = matched.usable[rows].tolist()
            points = matched.points[done : done + sum(usable)]
            done += len(points)
            found = zip(*_answers(predictor, points), strict=True) if len(points) else iter(())
            yield [
                [*map(as_text, row), *(next(found) if is_usable else blank)]
                for row, is_usable in zip(islice(cells, len(usable)), usable, strict=True)
            ]

    _write(path, header, blocks())
    summary = f"Predicted {len(matched.points):,} of {len(matched.usable):,} rows."
    return (summary, *matched.notes)


def _headings(predictor: Predictor) -> list[str]:
    return ["predicted", *output_titles(predictor, predictor.problem.class_names)]


def _answers(predictor: Predictor, points: Floats) -> list[list[Any]]:
    """The columns under `_headings`."""
    names = np.array([as_text(name) for name in predictor.problem.class_names], object)
    places, numbers = answers(predictor, points)
    return [names[places].tolist(), *_cells(numbers)]


def _cells(columns: Floats) -> list[list[Any]]:
    """Python's floats, which are written with every digit that matters. What is no number is left empty."""
    if np.isfinite(columns).all():
        return columns.tolist()
    return [[number if math.isfinite(number) else "" for number in column] for column in columns.tolist()]


def _slices(count: int, width: int) -> Iterator[slice]:
    size = max(BLOCK_CELLS // width, 1)
    for first in range(0, count, size):
        checkpoint(first / count)
        yield slice(first, first + size)


def _write(path: Path, header: Sequence[str], blocks: Iterable[Iterable[Row]]) -> None:
    with replacing(path) as file:
        # Without the byte order mark, Excel takes UTF-8 for the local code page.
        text = io.TextIOWrapper(file, "utf-8-sig", errors="replace", newline="")
        writer = csv.writer(text)
        writer.writerow(map(as_text, header))
        for block in blocks:
            writer.writerows(block)
        text.detach()
