"""Tables as people save them, read into datasets."""

import io
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.data.dataset import UNLABELLED, Dataset, Source
from model.data.reading.options import (
    DECIMAL_MARKS,
    SEPARATORS,
    AmbiguousTableError,
    Column,
    Kind,
    Matched,
    Preview,
    ReadOptions,
    Role,
    Table,
)
from model.errors import InputError

__all__ = [
    "DECIMAL_MARKS",
    "SEPARATORS",
    "AmbiguousTableError",
    "Column",
    "Kind",
    "Matched",
    "Preview",
    "ReadOptions",
    "Role",
    "Table",
    "preview_table",
    "read_matching",
    "read_table",
    "with_test_file",
]
GUESS = ReadOptions()


def read_table(source: Path | str, options: ReadOptions = GUESS) -> Table:
    import pandas as pd

    try:
        frame = pd.read_csv(
            io.StringIO(source) if isinstance(source, str) else source, float_precision="round_trip"
        )
    except (OSError, ValueError) as error:
        raise InputError(f"The table cannot be read: {error}") from error
    label = options.label or frame.columns[-1]
    features = list(options.features or frame.drop(columns=label).select_dtypes("number").columns)
    kept = frame.dropna(subset=[*features, label])
    labels, names = pd.factorize(kept[label], sort=True)
    origin = Source(
        source.name if isinstance(source, Path) else "Pasted cells", skipped_rows=len(frame) - len(kept)
    )
    dataset = Dataset.of(
        kept[features].to_numpy(float), labels, [str(n) for n in names], features, label, origin
    )
    columns = (
        *(Column(n, Kind.NUMBER, Role.FEATURE) for n in features),
        Column(label, Kind.TEXT, Role.LABEL),
    )
    return Table(dataset, (), replace(options, label=label, features=tuple(features)), columns)


def preview_table(source: Path | str, options: ReadOptions = GUESS) -> Preview:
    table = read_table(source, options)
    data = table.dataset
    rows = tuple(
        (*map(str, data.points[n]), data.class_names[data.labels[n]]) for n in range(min(len(data), 100))
    )
    return Preview(rows, table.columns, (), table.options)


def read_matching(source: Path | str, like: Dataset, labelled: bool, options: ReadOptions = GUESS) -> Matched:
    data = read_table(source, replace(options, features=like.feature_names)).dataset
    names = tuple(dict.fromkeys(like.class_names + data.class_names))
    labels = np.array([names.index(data.class_names[n]) if labelled else UNLABELLED for n in data.labels])
    usable = np.ones(len(data), bool)
    return Matched(
        data.points,
        labels,
        names,
        usable,
        data.feature_names,
        lambda: (list(map(str, row)) for row in data.points),
        (),
    )


def with_test_file(dataset: Dataset, source: Path | str, options: ReadOptions = GUESS) -> Dataset:
    matched = read_matching(source, dataset, True, options)
    return dataset.added(matched.points, matched.labels, held_out=True)
