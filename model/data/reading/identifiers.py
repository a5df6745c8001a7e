"""Row numbers and identifiers: numbers that measure nothing, and often give the class away."""

import numpy as np

from model.data.reading import vocabulary
from model.data.reading.cells import Cells
from model.data.reading.layout import Layout
from model.data.reading.options import Remarks
from model.wording import quoted


def counts_rows(column: Cells) -> bool:
    """Whether it runs 0, 1, 2… or 1, 2, 3…, in any order."""
    if not column.whole:
        return False
    numbers = column.numbers[column.is_number]
    low = numbers.min()
    return bool(low in (0, 1) and numbers.max() - low == len(numbers) - 1 and _share_distinct(column) == 1)


def find_identifiers(numeric: list[Cells], layout: Layout, remarks: Remarks) -> list[Cells]:
    """Among the numeric columns that are not the label. One column is always left."""
    header = layout.header
    found = [column for column in numeric if header and _is_named_identifier(column, numeric)]
    if found or len(numeric) < 2 or layout.exported:
        return found[: len(numeric) - 1]
    first, others = numeric[0], numeric[1:]
    if vocabulary.names_a_measurement(first.title) or first.position > 1 or not first.whole:
        return []
    # In a small table, a feature may well run 1, 2, 3.
    enough_rows = len(first) >= (20 if header or len(others) < 2 else 6)
    if enough_rows and counts_rows(first):
        remarks.doubt(f"{quoted(first.name)} counts the rows, so it is not used as a feature (--features).")
        return [first]
    is_named = header and vocabulary.names_a_serial_number(first.title) and _share_distinct(first) == 1
    is_large = not header and len(others) >= 5 and len(first) >= 20 and _dwarfs(first, others)
    if is_large or (is_named and len(first) >= 6):
        remarks.doubt(f"{quoted(first.name)} looks like serial numbers, so it is not a feature (--features).")
        return [first]
    return []


def _is_named_identifier(column: Cells, numeric: list[Cells]) -> bool:
    if vocabulary.names_an_id(column.title):
        return column.whole
    if not (vocabulary.names_row_numbers(column.title) and column.whole):
        return False
    # “n”, “No” and “index” can be measurements too.
    if column is numeric[0] and column.title.lower() != "n":
        return _share_distinct(column) >= 0.9
    return len(column) >= 5 and counts_rows(column)


def _share_distinct(column: Cells) -> float:
    numbers = np.sort(column.numbers[column.is_number])
    return float(1 + np.count_nonzero(np.diff(numbers))) / len(numbers)


def _dwarfs(column: Cells, others: list[Cells]) -> bool:
    typical = np.nanmedian(column.numbers)
    if typical < 1e5 or _share_distinct(column) < 0.9:
        return False
    return all(typical > 100 * np.nanmax(np.abs(other.numbers)) for other in others)
