"""Columns with roles into points, labels and an account of the rows left out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from model import limits
from model.arrays import Floats, Mask
from model.data.dataset import UNLABELLED, Dataset, Source
from model.data.reading import vocabulary
from model.data.reading.cells import Cells
from model.data.reading.classes import Classes, classes_as_written, classes_of, label_classes
from model.data.reading.options import Remarks
from model.data.reading.parsing import Parsed
from model.data.reading.roles import Roles
from model.data.reading.spelling import NO_NUMBER
from model.errors import InputError
from model.interruption import checkpoint
from model.wording import counted, lines_named, listed, named, quoted

_NUMBERS_FOR_MISSING = (-999, -999.9, -999.25, -9999, -99999)


class RowFilter:
    """Keeps track of the usable rows, and of why the others are not."""

    def __init__(self, parsed: Parsed) -> None:
        self.lines = parsed.lines
        self.usable: Mask = np.ones(len(self.lines), bool)
        self.reasons: list[str] = []
        self.drop(parsed.overlong, f"more cells than the table's {parsed.layout.width} columns")

    def drop(self, rows: Mask, reason: str) -> None:
        if (rows := rows & self.usable).any():
            self.usable &= ~rows
            self.reasons.append(f"{reason} ({lines_named(self.lines[rows].tolist())})")

    def need_numbers(self, column: Cells) -> None:
        if column.number_count == len(column):
            return
        unreadable = ~column.is_number & ~column.says(*NO_NUMBER) & (column.codes >= 0) & self.usable
        if unreadable.any():
            example = quoted(column.text_at(int(unreadable.argmax())))
            self.drop(unreadable, f"an unreadable number in {quoted(column.name)}, such as {example}")
        self.drop(~column.is_number, f"a missing value in {quoted(column.name)}")

    def report(self, remarks: Remarks) -> int:
        """Returns the number of rows left out."""
        skipped = int(np.count_nonzero(~self.usable))
        reasons = "; ".join(self.reasons[:5]) + ("; and more" if self.reasons[5:] else "")
        if skipped == len(self.usable):
            raise InputError(f"No row can be used. The rows have {reasons}.")
        if skipped:
            say = remarks.doubt if 3 * skipped > len(self.usable) else remarks.note
            say(f"Left out {counted(skipped, 'row')} of {len(self.usable):,}, with {reasons}.")
        return skipped


def stack(features: Sequence[Floats | Mask], rows: Mask) -> Floats:
    """The chosen rows of these columns, as points."""
    points = np.empty((np.count_nonzero(rows), len(features)))
    # A band of rows at a time stays in the processor's cache.
    step = max(1000, 500_000 // len(features))
    done = 0
    for start in range(0, len(rows), step):
        checkpoint(0.9 + 0.1 * start / len(rows))
        band = np.array([feature[start : start + step] for feature in features]).T
        kept = rows[start : start + step]
        band = band if kept.all() else band[kept]
        points[done : done + len(band)] = band
        done += len(band)
    return points


def build_dataset(parsed: Parsed, roles: Roles, title: str, remarks: Remarks) -> Dataset:
    if not roles.features:
        raise InputError("There is no feature: the table needs a column of numbers besides the label.")
    rows = RowFilter(parsed)
    coded: dict[Cells, Classes] = {}
    for column in roles.features:
        if column.numeric:
            rows.need_numbers(column)
            _mention_code_for_missing(column, remarks)
        else:
            coded[column] = classes_of(column, remarks)
            rows.drop(coded[column].labels == UNLABELLED, f"a missing value in {quoted(column.name)}")
    if units := [f"{quoted(c.name)} in {c.unit}" for c in roles.features if c.unit]:
        remarks.note(f"Read the numbers without their units: {listed(units)}.")
    label_name, classes = _labels(parsed, roles, rows, remarks)
    skipped = rows.report(remarks)
    levels = {column: values.within(rows.usable).names for column, values in coded.items()}
    limits.check_shape(
        len(parsed.lines) - skipped, len(roles.features) + sum(len(n) - 1 for n in levels.values())
    )
    names: list[str] = []
    features: list[Floats | Mask] = []
    for column in roles.features:
        if column in coded:
            names += [f"{column.name}={level}" for level in levels[column]]
            features += [coded[column].labels == coded[column].names.index(level) for level in levels[column]]
        else:
            names.append(column.name)
            features.append(column.numbers)
    source = Source(title, notes=tuple(remarks.notes), skipped_rows=skipped)
    dataset = Dataset.of(
        stack(features, rows.usable), classes.labels, classes.names, names, label_name, source
    )
    if roles.held_out is None:
        return dataset
    return replace(dataset, held_out=roles.held_out.says("yes", "true", "1")[rows.usable]).rescaled()


def _mention_code_for_missing(column: Cells, remarks: Remarks) -> None:
    lowest = np.fmin.reduce(column.numbers)
    if lowest not in _NUMBERS_FOR_MISSING:
        return
    others = column.numbers[column.numbers > lowest]
    if len(others) and others.min() > lowest / 5:
        remarks.note(
            f"{lowest:g} in {quoted(column.name)} was taken for a number. "
            "If it means a missing value, leave those cells empty."
        )


def _labels(parsed: Parsed, roles: Roles, rows: RowFilter, remarks: Remarks) -> tuple[str, Classes]:
    """The label's name, and the classes of the usable rows."""
    if not any(column.filled or (column.texts and parsed.layout.exported) for column in roles.label):
        remarks.note("The table has no labels. Paint the points to give them classes.")
        name = roles.label[0].name if roles.label else "class"
        return name, Classes(np.full(np.count_nonzero(rows.usable), UNLABELLED), ("A", "B"))
    if parsed.layout.exported and [c.position for c in roles.label] == [parsed.layout.exported_label]:
        name, classes = roles.label[0].name, classes_as_written(roles.label[0]).within(rows.usable)
        # The columns of probabilities or scores keep the classes' order, and the classes without points.
        for start in ("P(", "score("):
            titles = parsed.layout.titles[-parsed.layout.appended :]
            order = list(dict.fromkeys(title[len(start) : -1] for title in titles if title.startswith(start)))
            if len(order) > 1 and set(classes.names) <= set(order):
                return name, classes.renumbered(order)
        return name, classes
    name, classes = label_classes(roles.label, remarks)
    rows.drop(classes.labels == UNLABELLED, f"a missing label in {quoted(name)}")
    _drop_summaries(classes, rows)
    classes = classes.within(rows.usable)
    limits.check(len(classes.names), limits.CLASSES, "classes", f"The label column {quoted(name)}")
    counts = np.bincount(classes.labels)
    if len(classes.labels) >= 20 and (lone := [classes.names[n] for n in np.flatnonzero(counts == 1)]):
        remarks.note(f"Only one row has the class {named(lone)}; check for a slip in typing.")
    return name, classes


def _drop_summaries(classes: Classes, rows: RowFilter) -> None:
    """A last row called “Total” or “Mean” is no class."""
    for label, name in enumerate(classes.names):
        if name.lower().rstrip(":") in vocabulary.SUMMARY_NAMES:
            members = classes.labels == label
            if members.sum() == 1 and members[-3:].any() and len(members) > 4:
                rows.drop(members, f"the summary {quoted(name)}")
