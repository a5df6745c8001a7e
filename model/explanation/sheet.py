"""What an explanation is made of: formulas, notes and tables, with no say in how they are drawn."""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from model.data.dataset import Dataset
from model.wording import number

DECIMALS = 6
LONGEST_NAME = 28
# A table is cut short after this many rows.
MOST_ROWS = 40


class Span(NamedTuple):
    text: str
    # A "space" is where a line may break.
    kind: Literal["upright", "symbol", "raised", "lowered", "space"] = "upright"


class Marker(NamedTuple):
    # An entry of Dataset.class_styles, or −1 for no class.
    style: int


class Fraction(NamedTuple):
    over: "Words"
    under: "Words"


Words = tuple[Span | Marker | Fraction, ...]


@dataclass(frozen=True)
class Look:
    """Clicking sets this field of the View."""

    field: str
    value: Hashable


@dataclass(frozen=True)
class Cell:
    words: Words
    # What a click does: a Look, or a place where a number can be typed.
    action: Hashable = None
    # For a place to type in: all the digits.
    value: float | None = None
    chosen: bool = False
    tip: str = ""


@dataclass(frozen=True)
class Formula:
    words: Words


@dataclass(frozen=True)
class Note:
    text: str
    # It tells how to work the window, and has no place in an exported picture.
    is_hint: bool = False


@dataclass(frozen=True)
class Options:
    caption: str
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Table:
    """The first column names the rows. The header may be empty."""

    header: Sequence[Words]
    rows: Sequence[Sequence[Cell]]
    # The last row is the result of the others.
    has_total: bool = False


Block = Formula | Note | Options | Table
Entry = Cell | Words | str | float

_TOKENS = re.compile(r"(\{\})|\^\[(.*?)\]|_\[(.*?)\]|(?<![A-Za-z'])([b-zA-Z])(?![A-Za-z])|( )")


@lru_cache(maxsize=512)
def _parsed(template: str) -> tuple[Span | None, ...]:
    spans: list[Span | None] = []
    done = 0
    for match in _TOKENS.finditer(template):
        gap, raised, lowered, symbol, _ = match.groups()
        spans.append(Span(template[done : match.start()]))
        done = match.end()
        if gap:
            spans.append(None)
        elif raised or lowered:
            spans.append(Span(raised, "raised") if raised else Span(lowered, "lowered"))
        else:
            spans.append(Span(symbol, "symbol") if symbol else Span(" ", "space"))
    spans.append(Span(template[done:]))
    return tuple(span and Span(span.text.replace("~", " "), span.kind) for span in spans if span != Span(""))


def maths(template: str, *fillings: Words | str | float) -> Words:
    """Lone letters are symbols, ^[…] is raised, _[…] lowered, and ~ is a space that holds.

    What fills a {} is never taken for markup.
    """
    rest = iter(fillings)
    return tuple(part for span in _parsed(template) for part in ((span,) if span else words(next(rest))))


def formula(template: str, *fillings: Words | str | float) -> Formula:
    return Formula(maths(template, *fillings))


def over(top: Words | str | float, bottom: Words | str | float) -> Words:
    return (Fraction(words(top), words(bottom)),)


def words(entry: Words | str | float) -> Words:
    if isinstance(entry, tuple):
        return entry
    if isinstance(entry, str):
        return (Span(entry),)
    text = number(entry, DECIMALS)
    return _times_ten(entry) if "e" in text and math.isfinite(entry) else (Span(text),)


def _times_ten(value: float, more_tens: int = 0) -> Words:
    digits, tens = f"{value:.4e}".split("e")
    return Span(f"{digits}×10".replace("-", "−")), Span(
        str(int(tens) + more_tens).replace("-", "−"), "raised"
    )


def brief(value: float) -> str:
    """For values in the data's own units, which need no trailing zeros."""
    text = f"{round(value, DECIMALS):.14g}" if abs(value) > 1 else f"{value + 0.0:.6g}"
    return text.replace("-", "−")


def table(header: Iterable[Words | str], rows: Iterable[Iterable[Entry]], has_total: bool = False) -> Table:
    cells = [[entry if isinstance(entry, Cell) else Cell(words(entry)) for entry in row] for row in rows]
    return Table([words(title) for title in header], cells, has_total)


def left_out(count: int, things: str, shown: int = MOST_ROWS) -> list[Block]:
    return [Note(f"The first {shown} of {count:,} {things} are shown.")] if count > shown else []


def short(name: str) -> str:
    """The middle goes, since names that are alike mostly differ at an end."""
    name, half = " ".join(name.split()), LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"


def class_tag(dataset: Dataset, label: int) -> Words:
    return Marker(dataset.class_styles[label]), Span(short(dataset.class_names[label]))


def exponential(power: float) -> Words:
    """e to that power, also where a float would overflow or be 0."""
    if power == -math.inf:
        return words(0.0)
    if not abs(power) < 1e9:
        return maths("exp({})", power)
    if -7 < power < 11:
        return words(math.exp(power))
    tens, rest = divmod(power / math.log(10), 1)
    return _times_ten(10**rest, int(tens))


def plain(line: Words) -> str:
    """For screen readers."""

    def of(part: Span | Marker | Fraction) -> str:
        if isinstance(part, Fraction):
            return " / ".join(f"({plain(side)})" if " " in plain(side) else plain(side) for side in part)
        if isinstance(part, Marker):
            return ""
        return {"raised": "^", "lowered": "_"}.get(part.kind, "") + part.text

    return "".join(map(of, line))


def as_text(blocks: Iterable[Block]) -> str:
    lines: list[str] = []
    for block in blocks:
        if isinstance(block, Table):
            rows = [block.header, *([cell.words for cell in row] for row in block.rows)]
            lines += [" | ".join(map(plain, row)) for row in rows if row]
        elif isinstance(block, Options):
            lines += [f"{block.caption} {plain(cell.words)}" for cell in block.cells if cell.chosen]
        else:
            lines.append(block.text if isinstance(block, Note) else plain(block.words))
    return "\n".join(lines)
