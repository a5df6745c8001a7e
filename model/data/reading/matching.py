"""A second table, read in the terms of a dataset that is already open."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Floats, Ints, Mask
from model.data.dataset import UNLABELLED, Dataset
from model.data.reading.assembly import RowFilter, stack
from model.data.reading.cells import Cells, column_named
from model.data.reading.classes import Classes, classes_of, label_classes
from model.data.reading.header import filled_up
from model.data.reading.identifiers import find_identifiers
from model.data.reading.label_guess import one_of_k
from model.data.reading.layout import Layout
from model.data.reading.options import Matched, ReadOptions, Remarks
from model.data.reading.parsing import BLOCK_CHARACTERS, Parsed
from model.data.reading.roles import own_columns, told_label
from model.data.reading.spelling import class_key
from model.data.reading.vocabulary import label_rank
from model.errors import InputError
from model.wording import counted, named, quoted


class _Origin(NamedTuple):
    """Where a feature comes from: a column's numbers, or whether its text is `level`."""

    column: Cells
    level: str | None = None


def match(parsed: Parsed, like: Dataset, labelled: bool, options: ReadOptions, remarks: Remarks) -> Matched:
    label = told_label(parsed.columns, options)
    origins = _by_name(parsed, like) or _by_position(parsed, like, label, remarks)
    rows = RowFilter(parsed)
    features = _features(origins, rows, remarks)
    classes = Classes(np.full(len(parsed.lines), UNLABELLED), ())
    if labelled:
        used = {origin.column for origin in origins}
        label = label or _find_label([c for c in own_columns(parsed) if c not in used], like)
        name, classes = label_classes(label, remarks, like.class_names)
        rows.drop(classes.labels == UNLABELLED, f"a missing label in {quoted(name)}")
    rows.report(remarks)
    classes = classes.within(rows.usable)
    new = [name for name in classes.names if name not in like.class_names]
    if new and len(new) == len(classes.names) and like.class_counts.any():
        raise InputError(
            f"None of the file's classes ({named(new)}) is among the data's ({named(like.class_names)})."
        )
    if new:
        remarks.note(f"No training row has the class {named(new)}, so those rows count as wrong.")
    classes = classes.renumbered([*like.class_names, *new])
    limits.check(len(classes.names), limits.CLASSES, "classes")
    limits.check_shape(len(classes.labels), len(features))
    return Matched(
        stack(features, rows.usable),
        classes.labels.astype(np.int8),
        classes.names,
        rows.usable,
        parsed.layout.names,
        partial(_original_cells, parsed.layout, parsed.lines),
        tuple(remarks.notes),
    )


def _is_positional(like: Dataset) -> bool:
    return all(re.fullmatch(r"column \d+(=.*)?", name) for name in like.feature_names)


def _by_name(parsed: Parsed, like: Dataset) -> list[_Origin] | None:
    if not parsed.layout.header:
        # Names such as “column 2” hold only if the label's column is still there.
        label = column_named(parsed.columns, like.label_name)
        filled = sum(bool(column.filled) for column in parsed.columns)
        if not (_is_positional(like) and label and filled > len(_column_names(like))):
            return None
    origins = [_origin(parsed.columns, name) for name in like.feature_names]
    found = [origin for origin in origins if origin]
    if len(found) == len(origins):
        return found
    if _is_positional(like):
        return None
    missing = [name for name, origin in zip(like.feature_names, origins, strict=True) if not origin]
    raise InputError(f"The file lacks the column {named(missing)}. It has {named(parsed.layout.names)}.")


def _origin(columns: list[Cells], feature: str) -> _Origin | None:
    if column := column_named(columns, feature):
        return _Origin(column)
    for sign in re.finditer("=", feature):
        if column := column_named(columns, feature[: sign.start()]):
            return _Origin(column, feature[sign.end() :])
    return None


def _column_names(like: Dataset) -> dict[str, list[str]]:
    """The features, grouped by the column that they come from."""
    stems = [name.partition("=")[0] for name in like.feature_names]
    groups: dict[str, list[str]] = {}
    for name, stem in zip(like.feature_names, stems, strict=True):
        groups.setdefault(stem if stem and stems.count(stem) > 1 else name, []).append(name)
    return groups


def _by_position(parsed: Parsed, like: Dataset, label: list[Cells] | None, remarks: Remarks) -> list[_Origin]:
    groups = _column_names(like)
    columns = [column for column in own_columns(parsed) if column.filled and column not in (label or ())]
    if len(columns) > len(groups) and label is None and (label := _holding_classes(columns, like)):
        columns = [column for column in columns if column not in label]
    if len(columns) > len(groups) and len(groups) == like.dimensions:
        columns = [column for column in columns if column.numeric]
    if len(columns) > len(groups):
        identifiers = find_identifiers([c for c in columns if c.numeric], parsed.layout, remarks)
        columns = [column for column in columns if column not in identifiers]
    if len(columns) != len(groups):
        raise InputError(
            f"The file's columns cannot be matched by name, and it has {counted(len(columns), 'column')} for "
            f"the data's {len(groups)}: {named(list(groups))}. Give it a header with those names."
        )
    remarks.note(f"Matched the columns by position, as {named(list(groups))}.")
    origins = {
        name: _Origin(column, None if name == stem else name[len(stem) + 1 :])
        for column, (stem, names) in zip(columns, groups.items(), strict=True)
        for name in names
    }
    return [origins[name] for name in like.feature_names]


def _holding_classes(columns: list[Cells], like: Dataset) -> list[Cells]:
    """The 1-of-K code at the end, or else the column that most often names a known class."""
    if len(code := one_of_k(columns[::-1])[::-1]) == len(like.class_names):
        return code
    known = {class_key(name) for name in like.class_names}

    def share_known(column: Cells) -> float:
        if column.distinct > limits.CLASSES:
            return 0
        codes, spellings = column.spelled()
        return np.array([class_key(text, column.decimal) in known for text in spellings] + [False])[
            codes
        ].mean()

    best = max(reversed(columns), key=share_known)
    return [best] if share_known(best) else []


def _find_label(unused: list[Cells], like: Dataset) -> list[Cells]:
    if column := column_named(unused, like.label_name):
        return [column]
    switches = [column for column in unused if column.switched_on is not None and column.title]
    code = [c for c in switches if any(c.title.endswith(name) for name in like.class_names)]
    if len(code) == len(like.class_names) > 1:
        return code
    # Any column of 0 and 1 names known classes, so among several only a telling name will do.
    candidates = [c for c in unused if c.filled and (not c.title or label_rank(c.title) or not c.numeric)]
    candidates = candidates or (unused if len(unused) == 1 else [])
    if len(switches := [c for c in candidates if not c.title]) == len(like.class_names) > 1 and all(
        column.switched_on is not None for column in switches
    ):
        return switches
    if label := candidates and _holding_classes(candidates, like):
        return label
    raise InputError(
        f"The file has no label column: it needs {quoted(like.label_name)}, with the data's classes."
    )


def _features(origins: list[_Origin], rows: RowFilter, remarks: Remarks) -> list[Floats | Mask]:
    coded: dict[Cells, Classes] = {}
    for column in dict.fromkeys(origin.column for origin in origins):
        levels = [level for other, level in origins if other is column and level is not None]
        if not levels:
            rows.need_numbers(column)
            continue
        values = classes_of(column, remarks, levels)
        rows.drop(values.labels == UNLABELLED, f"a missing value in {quoted(column.name)}")
        if unseen := [name for name in values.names if name not in levels]:
            remarks.note(
                f"No feature stands for {named(unseen)} in {quoted(column.name)}; it is coded as zeros."
            )
        coded[column] = values.renumbered(levels)
    return [
        column.numbers if level is None else coded[column].labels == coded[column].names.index(level)
        for column, level in origins
    ]


def _original_cells(layout: Layout, lines: Ints) -> Iterator[list[str]]:
    wanted = iter(lines.tolist())
    line = next(wanted, None)
    for first_line, block, _ in layout.blocks(BLOCK_CHARACTERS):
        for record in layout.dialect.records(layout.dialect.prepare(block), first_line):
            while line is not None and line <= record.line:
                yield filled_up(record.cells if line == record.line else [], layout.width)
                line = next(wanted, None)
    if line is not None:
        yield from (filled_up([], layout.width) for _ in (line, *wanted))
