"""A column's values as classes."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Ints, Mask
from model.data.dataset import UNLABELLED
from model.data.reading.cells import Cells
from model.data.reading.options import Remarks
from model.data.reading.spelling import NO_VALUE, class_key, number
from model.errors import InputError
from model.wording import named, quoted

_CODES_FOR_MISSING = ("na", "null")


class Classes(NamedTuple):
    # One for each row: an index into `names`, or UNLABELLED.
    labels: Ints
    names: tuple[str, ...]

    def renumbered(self, names: Sequence[str]) -> "Classes":
        """With these classes, in this order. Rows of any other become UNLABELLED."""
        places = {name: place for place, name in enumerate(names)}
        new = np.array([*(places.get(name, UNLABELLED) for name in self.names), UNLABELLED], np.int32)
        return Classes(new[self.labels], tuple(names))

    def within(self, rows: Mask) -> "Classes":
        """These rows, and only the classes that they have."""
        labels = self.labels if rows.all() else self.labels[rows]
        counts = _counts(labels, len(self.names))
        kept = Classes(labels, self.names)
        return kept if counts.all() else kept.renumbered([self.names[n] for n in np.flatnonzero(counts)])


def in_class_order(names: Sequence[str]) -> list[str]:
    if all(number(name) is not None for name in names):
        return sorted(names, key=lambda name: number(name) or 0)
    return sorted(names)


def classes_as_written(column: Cells) -> Classes:
    return Classes(column.codes, tuple(column.texts)).renumbered(in_class_order(column.texts))


def classes_of(column: Cells, remarks: Remarks, known: Sequence[str] = ()) -> Classes:
    """Spellings of one class are merged, under its known name or else the commonest."""
    codes, spellings = column.spelled()
    limits.check(
        len(spellings), 10 * limits.FEATURES, "different values", f"The column {quoted(column.name)}"
    )
    counts = _counts(codes, len(spellings))
    groups: dict[str, list[int]] = defaultdict(list)
    known_by_key = {class_key(name): name for name in known}
    for code in np.argsort(-counts, kind="stable").tolist():
        key = class_key(spellings[code], column.decimal)
        if counts[code] and (key not in NO_VALUE or key in known_by_key):
            groups[key].append(code)
    sizes = {key: int(counts[group].sum()) for key, group in groups.items()}
    for key in _CODES_FOR_MISSING:
        if key in groups and key not in known_by_key:
            others = {spellings[group[0]]: sizes[other] for other, group in groups.items() if other != key}
            if not known and _is_a_class(sizes[key], others):
                remarks.doubt(
                    f"{quoted(spellings[groups[key][0]])} in {quoted(column.name)} was taken for a name. "
                    "If it means a missing value, leave those cells empty."
                )
            else:
                del groups[key]
    names = [""] * len(spellings)
    for key, group in groups.items():
        commonest = spellings[group[0]]
        name = known_by_key.get(key, key if number(commonest) is not None else commonest)
        for code in group:
            names[code] = spellings[code] if spellings[code] in known else name
        if len(group) > 1 and number(key) is None and len(groups) <= limits.CLASSES:
            remarks.note(f"Read {named([spellings[code] for code in group])} as one value, {quoted(name)}.")
    return Classes(codes, tuple(names)).renumbered(in_class_order(list(set(names) - {""})))


def _is_a_class(size: int, others: dict[str, int]) -> bool:
    """NA is a class among codes such as EU and AS, or when it is as common as the other words."""
    if not others or all(number(name) is not None for name in others):
        return False
    if all(len(name) == 2 and name.isalpha() and name.isupper() and name != "NO" for name in others):
        return True
    return size >= max(2, 0.75 * sum(others.values()) / len(others))


def label_classes(
    columns: Sequence[Cells], remarks: Remarks, known: Sequence[str] = ()
) -> tuple[str, Classes]:
    """The label's name and classes, from one column or from a 1-of-K code."""
    if len(columns) > 1:
        return _decode_one_of_k(columns)
    column = columns[0]
    if column.numeric and column.distinct > limits.CLASSES:
        raise continuous_label(column)
    return column.name, classes_of(column, remarks, known)


def continuous_label(column: Cells) -> InputError:
    count = len(np.unique(column.numbers[column.is_number]))
    many = f"{count:,} different numbers"
    if count > limits.CLASSES:
        many += f", and the limit is {limits.CLASSES} classes"
    return InputError(
        f"{quoted(column.name)} is continuous: it has {many}. "
        "Choose a column of classes as the label (--label)."
    )


def _decode_one_of_k(columns: Sequence[Cells]) -> tuple[str, Classes]:
    switches = [column.switched_on for column in columns if column.switched_on is not None]
    if len(switches) < len(columns):
        wrong = next(column for column in columns if column.switched_on is None)
        raise InputError(f"Several label columns must hold only 0 and 1, and {quoted(wrong.name)} does not.")
    on = np.array(switches)
    labels = np.where(on.sum(axis=0) == 1, on.argmax(axis=0), UNLABELLED)
    titles = [column.name for column in columns]
    if not all(column.title for column in columns):
        return "class", Classes(labels, tuple(str(n + 1) for n in range(len(columns))))
    # “species_setosa” and “species_virginica” share “species_”, and “y0” and “y1” share “y”.
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*titles, strict=False))
    shared = "".join(letters[0] for letters in alike)
    if not all(title[len(shared) :].isdigit() for title in titles) or shared[-1:].isdigit():
        shared = shared[: max(shared.rfind(mark) for mark in "_=.-: ") + 1]
    names = [title[len(shared) :].strip() or title for title in titles]
    names = names if len(set(names)) == len(names) else titles
    name = shared.rstrip("_=.-: ") if len(shared) > 3 or shared[:1] == "y" else ""
    return name or "class", Classes(labels, tuple(names)).renumbered(in_class_order(names))


def _counts(codes: Ints, size: int) -> Ints:
    return np.bincount(np.add(codes, 1, dtype=np.intp), minlength=size + 1)[1:]
