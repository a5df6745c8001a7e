"""What can be said about a table, and what comes back from reading one."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from model.arrays import Floats, Ints, Mask
from model.data.dataset import Dataset
from model.errors import InputError

# A space stands for any run of spaces and tabs; with two, a single space stays within its cell.
SEPARATORS = {"tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " ", "two spaces": "  "}
DECIMAL_MARKS = {"point": ".", "comma": ","}


@dataclass(frozen=True)
class ReadOptions:
    """None means "guess". A column is given by its name, or by its position from 1."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    encoding: str | None = None
    # A character, or a name from SEPARATORS or DECIMAL_MARKS.
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    # A name, or a position from 1.
    sheet: str | None = None
    # Takes the place of `label`: several columns are a 1-of-K label, and () is no label at all.
    label_columns: tuple[str, ...] | None = None


class AmbiguousTableError(InputError):
    """A guess could give wrong numbers. One of the ReadOptions settles it."""


class Kind(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    IDENTIFIER = "identifier"
    EMPTY = "empty"


class Role(StrEnum):
    FEATURE = "feature"
    LABEL = "label"
    HELD_OUT = "held out"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Column:
    # Unique in its table, so it can be passed back in ReadOptions.
    name: str
    kind: Kind
    role: Role


@dataclass(frozen=True)
class Table:
    dataset: Dataset
    # Guesses that a person should confirm. They are among the dataset's notes too.
    doubts: tuple[str, ...]
    # With every guess filled in.
    options: ReadOptions
    columns: tuple[Column, ...]
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Preview:
    """The top of a table, read with some options."""

    # Data rows, without the header, each with one cell a column.
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[Column, ...]
    sheets: tuple[str, ...]
    options: ReadOptions
    # Why these options give no dataset.
    problem: str | None = None
    doubts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Matched:
    """A table's rows in the terms of another dataset."""

    # One for each usable row. Labels are UNLABELLED unless they were asked for.
    points: Floats
    labels: Ints
    # The other dataset's classes, then any new ones.
    class_names: tuple[str, ...]
    # One for each of the file's data rows, as in `cells()`.
    usable: Mask
    column_names: tuple[str, ...]
    # Every data row as the file spells it, with one cell a column.
    cells: Callable[[], Iterator[list[str]]]
    notes: tuple[str, ...]


@dataclass
class Remarks:
    """What the reader has to tell, collected as it goes."""

    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def doubt(self, sentence: str) -> None:
        self.doubts.append(sentence)
        self.note(sentence)
