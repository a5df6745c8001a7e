"""One column's cells, as numbers and as words."""

import re
from dataclasses import dataclass

import numpy as np

from model import limits
from model.arrays import Floats, Ints, Mask
from model.caching import cached_property
from model.data.reading.spelling import NO_NUMBER, class_key, number_name, tidy
from model.errors import InputError
from model.wording import named, quoted

NO_TEXT = -1


@dataclass(frozen=True, eq=False)
class Cells:
    position: int
    name: str
    # The header's own word for it, if any.
    title: str
    # NaN where the cell is no number.
    numbers: Floats
    # Indices into `texts`; NO_TEXT for an empty cell, and for a plain number in a column of numbers.
    codes: Ints
    texts: list[str]
    unit: str
    decimal: str

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def is_number(self) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def number_count(self) -> int:
        return int(np.count_nonzero(self.is_number))

    @cached_property
    def word_count(self) -> int:
        """Cells that are neither numbers nor missing."""
        if not self.texts:
            return 0
        is_word = np.array([text.lower() not in NO_NUMBER - {"none"} for text in self.texts] + [False])
        return int(np.count_nonzero(is_word[self.codes] & ~self.is_number))

    @property
    def filled(self) -> int:
        return self.number_count + self.word_count

    @property
    def numeric(self) -> bool:
        return self.number_count > 0 and self.number_count >= self.word_count

    @cached_property
    def whole(self) -> bool:
        """Whether it holds integers only."""
        return self.numeric and not any(
            (part != np.floor(part))[~np.isnan(part)].any() for part in self._parts
        )

    @cached_property
    def levels(self) -> Floats:
        """Its distinct numbers; or, if those are too many for classes, just enough to show that."""
        for part in self._parts:
            levels = np.unique(part[~np.isnan(part)])
            if len(levels) > limits.CLASSES:
                break
        return levels

    @property
    def _parts(self) -> tuple[Floats, Floats]:
        """Most questions are settled by the top of a column."""
        return self.numbers[:1000], self.numbers

    @cached_property
    def distinct(self) -> int:
        if self.numeric:
            return len(self.levels)
        if len(self.texts) > 20 * limits.CLASSES:
            return len(self.texts)
        return len({class_key(text) for text in self.texts if text.lower() not in NO_NUMBER - {"none", "-"}})

    @cached_property
    def switched_on(self) -> Mask | None:
        """Where it says 1 or true, if it holds nothing but those, 0 and false."""
        if self.numeric:
            return self.numbers == 1 if set(self.levels.tolist()) <= {0, 1} else None
        if self.texts and len(self.texts) < 9 and {text.lower() for text in self.texts} <= {"true", "false"}:
            return self.says("true")
        return None

    def says(self, *words: str) -> Mask:
        return np.array([text.lower() in words for text in self.texts] + [False])[self.codes]

    def spelled(self) -> tuple[Ints, list[str]]:
        """Every cell as an index into a list of spellings; NO_TEXT if it is empty."""
        plain = self.is_number & (self.codes == NO_TEXT)
        if not plain.any():
            return self.codes, self.texts
        values = self.numbers[plain]
        levels = self.levels if len(self.levels) <= limits.CLASSES else np.unique(values)
        limits.check(len(levels), 10 * limits.FEATURES, "different values", f"The column “{self.name}”")
        codes = self.codes.copy()
        codes[plain] = len(self.texts) + np.searchsorted(levels, values)
        return codes, self.texts + [
            number_name(level).replace(".", self.decimal) for level in levels.tolist()
        ]

    def text_at(self, row: int) -> str:
        return "" if self.codes[row] == NO_TEXT else self.texts[self.codes[row]]


def column_called(columns: list[Cells], wanted: str) -> Cells:
    """By name, or by position from 1."""
    if column := column_named(columns, wanted):
        return column
    if re.fullmatch(r"[0-9]{1,6}", wanted.strip()) and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    raise InputError(
        f"There is no column {quoted(wanted)}. The table has {named([column.name for column in columns])}."
    )


def column_named(columns: list[Cells], wanted: str) -> Cells | None:
    """An exact match, or the only one apart from letter case and the marks between words."""

    def loosely(name: str) -> str:
        return re.sub(r"[\s_.]+", "", tidy(name).casefold())

    for column in columns:
        if column.name == wanted:
            return column
    alike = [column for column in columns if loosely(column.name) == loosely(wanted)]
    return alike[0] if len(alike) == 1 else None
