"""Tells a header from titles, units and data."""

from collections import Counter

from model.data.reading import vocabulary
from model.data.reading.dialect import Record
from model.data.reading.options import AmbiguousTableError, Remarks
from model.data.reading.spelling import NO_NUMBER, looks_numeric, number


def filled_up(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


class Top:
    """The first rows, with what most of them have in common."""

    def __init__(self, rows: list[Record]) -> None:
        self.rows = rows
        self.numbers = [{n for n, cell in enumerate(cells) if looks_numeric(cell)} for _, cells in rows]
        body = [n for n, numbers in enumerate(self.numbers) if numbers] or list(range(len(rows)))
        # Counted from the bottom, so that in a tie the data outvote the titles.
        self.width = Counter(len(rows[n].cells) for n in reversed(body)).most_common(1)[0][0]
        body = [n for n in body if len(rows[n].cells) == self.width]
        self.values = [Counter(rows[n].cells[column] for n in body) for column in range(self.width)]
        self.body = set(body)
        numbers = Counter(column for n in body for column in self.numbers[n])
        present = [
            sum(count for cell, count in values.items() if cell.lower() not in NO_NUMBER)
            for values in self.values
        ]
        self.used = [column for column in range(self.width) if 2 * present[column] > len(body)]
        self.numeric = [c for c in range(self.width) if numbers[c] and 2 * numbers[c] >= present[c]]
        self._measured = set(self.numeric) & set(self.used) or set(self.numeric)
        self.first_clean = next((n for n in range(len(rows)) if self._is_clean(n)), len(rows))

    def _is_clean(self, row: int) -> bool:
        return self._measured <= self.numbers[row] and self._is_full(row)

    def _is_full(self, row: int) -> bool:
        """Index columns may go without a name, but a title does not fill a row."""
        filled = sum(map(bool, self.rows[row].cells))
        return filled >= min(len(self.used), max(2, (len(self.used) + 1) * 2 // 3))

    def _repeats_text(self, row: int) -> bool:
        """Whether most of its words come again below, as a class's name does."""
        cells = self.rows[row].cells
        again = [
            self.values[column][cells[column]] > (row in self.body)
            for column in self.used
            if column not in self.numeric and column < len(cells) and cells[column]
        ]
        return 2 * sum(again) > len(again)

    def _names(self, row: int) -> set[str]:
        cells = self.rows[row].cells
        return {c for n, c in enumerate(cells) if n not in self.numbers[row] and c.lower() not in NO_NUMBER}

    def _names_the_label(self, row: int) -> bool:
        return any(vocabulary.label_rank(name) >= 3 for name in self._names(row))

    def _adjoins_next(self, row: int) -> bool:
        return row + 1 < len(self.rows) and self.rows[row].line + 1 == self.rows[row + 1].line

    def _could_be_header(self, row: int) -> bool:
        if not self._is_full(row) or len(self.rows[row].cells) < max(self.used, default=0):
            return False
        if len(self.rows[row].cells) <= max(self.used, default=0) and not self._adjoins_next(row):
            return False
        cells = filled_up(self.rows[row].cells, self.width)
        names = self._names(row)
        worded = sum(cells[column] in names for column in self._measured)
        if worded and (worded == len(self._measured) > 1 or self._names_the_label(row)):
            return True
        return worded > len(self._measured & self.numbers[row]) and not self._repeats_text(row)

    def header(self, told: bool | None, remarks: Remarks) -> int | None:
        if told is False:
            return None
        candidates = [n for n in range(min(self.first_clean, 100)) if self._could_be_header(n)]
        if candidates:
            return max(candidates, key=self._header_merit)
        first = self.data_start(None)
        if self._names_the_label(first) and not self._repeats_text(first):
            return first
        if not self._measured and not self._repeats_text(first):
            return first
        if told:
            return max(first - 1, 0) if len(self.rows[max(first - 1, 0)].cells) > 1 else first
        return first if self._has_numbers_for_names(first, remarks) else None

    def _header_merit(self, row: int) -> tuple[bool, int, bool]:
        """A row of names has more to say than one of groups or units, and no blank line below."""
        last = min(self.first_clean, len(self.rows) - 1)
        adjoins = self.rows[last].line - self.rows[row].line == last - row
        marks_roles = row > 0 and sum(map(bool, self.rows[row].cells)) < len(self.used) - 1
        names = sum(not vocabulary.is_unit(name) for name in self._names(row))
        return self._names_the_label(row) and not marks_roles, names, adjoins

    def _has_numbers_for_names(self, row: int, remarks: Remarks) -> bool:
        """pandas names columns 0, 1, 2…, and people name them by year."""
        line, cells = self.rows[row]
        names = [cells[column] for column in sorted(self.numbers[row])]
        below = self.rows[row + 1 :]
        if len(names) < 2 or len(below) < 3 or not all(name.isdecimal() and len(name) < 5 for name in names):
            return False
        first = int(names[0])
        if [int(name) for name in names] != list(range(first, first + len(names))) or self._repeats_text(row):
            return False
        values = [number(cell) for _, others in below for cell in others[:50]]
        fractional = any(value is not None and not value.is_integer() for value in values)
        unlike = sum(self.values[column][cells[column]] <= 1 for column in self.used if column < len(cells))
        header = (
            (fractional or first > 1900) and (first == 0 or first > 1900) and unlike >= len(self.used) - 1
        )
        header = header and (len(names) > 2 or len(self.used) > len(names))
        if header:
            remarks.doubt(f"Line {line} counts up from {first}, so it was taken for a header (--no-header).")
        elif first == 0 and len(names) > 2:
            remarks.doubt(f"Line {line} counts up from 0, but was taken for data (--header).")
        return header

    def data_start(self, header: int | None) -> int:
        """Rows with gaps or slips just above the first clean one are data too."""
        if header is not None:
            below = range(header + 1, len(self.rows))
            return next(
                (n for n in below if n >= self.first_clean or self._is_flawed_data(n)), len(self.rows)
            )
        if self.first_clean == len(self.rows):
            return min(self.body)
        start = self.first_clean
        while start and self._is_flawed_data(start - 1) and len(self.rows[start - 1].cells) >= self.width:
            start -= 1
        return start

    def _is_flawed_data(self, row: int) -> bool:
        return (
            bool(self._measured & self.numbers[row])
            or self._repeats_text(row)
            or (not self._names(row) and not any(map(vocabulary.is_unit, self.rows[row].cells)))
        )

    def titles(self, header: int) -> list[str]:
        cells = self.rows[header].cells
        if len(cells) > max(self.used, default=0):
            return cells[: max(self.width, *(n + 1 for n, cell in enumerate(cells) if cell))]
        # R and pandas print no name above the row names.
        if len(cells) == self.width - 1 and max(self.values[0].values()) == 1 and self._has_row_names():
            return ["", *cells]
        raise self._mismatch(header)

    def _has_row_names(self) -> bool:
        names = [self.rows[n].cells[0] for n in sorted(self.body)]
        if 0 not in self.numeric:
            return True
        return all(name.isdecimal() and len(name) < 10 for name in names) and (
            len(names) > 10 or (names == sorted(names, key=int) and int(names[0]) <= 1)
        )

    def check_no_narrow_header(self, start: int) -> None:
        if start and self._adjoins_next(start - 1):
            cells = self.rows[start - 1].cells
            if 1 < len(cells) < self.width and all(cells) and not self.numbers[start - 1]:
                raise self._mismatch(start - 1)

    def _mismatch(self, header: int) -> AmbiguousTableError:
        line, cells = self.rows[header]
        return AmbiguousTableError(
            f"Line {line} names {len(cells)} columns, but the rows below have {self.width} cells. If values "
            "contain the separator, as decimal commas do, put them in quotes or save with another separator. "
            f"If line {line} is a title, say that there is no header (--no-header)."
        )
