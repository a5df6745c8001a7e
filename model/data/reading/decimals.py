"""Whether 1,234 is about one or about a thousand."""

from collections.abc import Sequence
from typing import NamedTuple

from model.data.reading.dialect import Record
from model.data.reading.options import DECIMAL_MARKS, AmbiguousTableError, Remarks
from model.data.reading.spelling import number_with, split_unit
from model.errors import InputError
from model.wording import quoted


class DecimalMark(NamedTuple):
    mark: str
    # Told, or shown by a number that can be read in one way only.
    certain: bool


def mark_called(name: str) -> DecimalMark:
    mark = DECIMAL_MARKS.get(name.lower(), name)
    if mark not in DECIMAL_MARKS.values():
        raise InputError(f"The decimal mark is a point or a comma, not {quoted(name)}.")
    return DecimalMark(mark, True)


def ambiguous_number(line: int, text: str) -> AmbiguousTableError:
    return AmbiguousTableError(
        f"Line {line}: {quoted(text)} is {number_with(text, '.'):g} if the decimal mark is a point, and "
        f"{number_with(text, ','):g} if it is a comma. Choose the decimal mark (--decimal . or --decimal ,)."
    )


def guess_mark(
    rows: Sequence[Record], columns: Sequence[int], separator: str, remarks: Remarks
) -> DecimalMark:
    shown: dict[str, set[int]] = {".": set(), ",": set()}
    whole: set[int] = set()
    unclear: dict[int, tuple[int, str]] = {}
    for line, cells in rows:
        for column in columns:
            text = cells[column]
            if "." not in text and "," not in text:
                whole.add(column)
                continue
            text = split_unit(text)[0]
            marks = [mark for mark in shown if number_with(text, mark) is not None]
            if len(marks) == 1:
                shown[marks[0]].add(column)
            elif marks:
                unclear.setdefault(column, (line, text))
    marks = [mark for mark in shown if shown[mark]]
    if len(marks) == 1:
        return DecimalMark(marks[0], True)
    for column, (line, text) in unclear.items():
        # Among tabs, only a column such as 870, 1.250 hints at points between thousands.
        plain_point = separator != ";" and not (separator == "\t" and column in whole)
        if "." in text and (column in shown["."] or (plain_point and column not in shown[","])):
            continue
        if "," in text and separator == "," and not marks:
            remarks.doubt(
                f"Commas within numbers, as in {quoted(text)}, were taken to mark thousands (--decimal)."
            )
            return DecimalMark(".", True)
        raise ambiguous_number(line, text)
    return DecimalMark(".", False)
