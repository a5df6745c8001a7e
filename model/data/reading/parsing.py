"""The whole table into columns. pandas does the parsing, a block at a time."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from model import limits
from model.arrays import Floats, Ints, Mask
from model.batch import map_ahead
from model.data.reading import decimals
from model.data.reading.cells import NO_TEXT, Cells
from model.data.reading.layout import Layout
from model.data.reading.options import ReadOptions, Remarks
from model.data.reading.spelling import MULTIPLIERS, has_two_readings, number, split_unit, tidy
from model.errors import InputError
from model.interruption import checkpoint
from model.wording import counted

if TYPE_CHECKING:
    import pandas as pd

BLOCK_CHARACTERS = 3 * 2**20
_COMMON_GAPS = ["", "NA", "?", "NaN", "nan", "N/A", "n/a", "#N/A"]


@dataclass(frozen=True, eq=False)
class Parsed:
    layout: Layout
    decimal: str
    columns: list[Cells]
    # For each row that is not blank: its line in the file, and whether it has cells past the last column.
    lines: Ints
    overlong: Mask


def parse(layout: Layout, options: ReadOptions, remarks: Remarks) -> Parsed:
    _check_size(layout, options)
    dialect = layout.dialect
    decimal = (
        decimals.mark_called(options.decimal)
        if options.decimal
        else decimals.guess_mark(layout.sample, layout.numeric, dialect.separator, remarks)
    )
    numeric = set(layout.numeric)
    if layout.exported:
        numeric.discard(layout.exported_label)
    builders = [_ColumnBuilder(layout, column, decimal, column in numeric) for column in range(layout.width)]
    types = {column: _text_type(layout, column) for column in range(layout.width) if column not in numeric}
    lines: list[Ints] = []
    overlong: list[Mask] = []
    comments = 0

    def parse_one(piece: tuple[int, str, float]) -> tuple["pd.DataFrame", Ints, int, float]:
        first_line, raw, progress = piece
        block, left_out = dialect.prepare(raw), 0
        if len(block) < len(raw) and not layout.text.declared_names:
            left_out = sum("#" in comment for comment in dialect.comment.findall(raw))
        frame, rows = _parse_block(layout, block, first_line, dict(types), decimal.mark)
        return frame, (first_line + rows).astype(np.int32), left_out, progress

    # Each block costs pandas some time for every column.
    pieces = layout.blocks(BLOCK_CHARACTERS * min(1 + layout.width // 200, 4))
    # Over many columns, threads would spend their time handing each other the interpreter's lock.
    parsed = map_ahead(parse_one, pieces) if layout.width <= 20 else map(parse_one, pieces)
    for frame, line_numbers, left_out, progress in parsed:
        comments += left_out
        lines.append(line_numbers)
        overlong.append(_has_text(frame[layout.width]))
        _check_shape(sum(map(len, lines)), layout)
        for column, builder in enumerate(builders):
            builder.add(frame[column], line_numbers)
        checkpoint(0.9 * progress)
    if not sum(map(len, lines)):
        raise InputError("The table is empty: it has no rows of data.")
    if comments:
        remarks.note(f"Left out {counted(comments, 'line')} starting with # among the data.")
    columns = [builder.finish() for builder in builders]
    return Parsed(layout, decimal.mark, columns, np.concatenate(lines), np.concatenate(overlong))


def _text_type(layout: Layout, column: int) -> str:
    """Words that repeat are parsed fastest as categories."""
    return "category" if len({cells[column] for _, cells in layout.sample}) <= limits.CLASSES else "object"


def _check_size(layout: Layout, options: ReadOptions) -> None:
    """Refuses a table past a limit before any of it is parsed."""
    features = len(layout.numeric) - (len(layout.numeric) == layout.width)
    # Which of the numbers are features is not known yet, so a near miss is refused later.
    if options.features is None and features > limits.FEATURES + 2 * limits.CLASSES + 2:
        limits.check(features, limits.FEATURES, "features")
    most_rows = min(limits.ROWS, limits.CELLS // max(layout.width - 1, 1))
    if len(layout.text.content) > most_rows and layout.text.most_lines > most_rows:
        blank = re.compile(r'\n[ \t,;|"]*(?=\n)')
        rows = 0
        for _, raw, _ in layout.blocks(BLOCK_CHARACTERS):
            checkpoint(0)
            block = layout.dialect.prepare(raw)
            rows += block.count("\n") - len(blank.findall("\n" + block))
        _check_shape(rows, layout)


def _check_shape(rows: int, layout: Layout) -> None:
    limits.check(rows, limits.ROWS, "rows")
    limits.check(rows * (layout.width - layout.appended - 1), limits.CELLS, "cells")


def _parse_block(
    layout: Layout, block: str, first_line: int, text_types: dict[int, str], decimal: str
) -> tuple["pd.DataFrame", Ints]:
    """The rows that are not blank, with one more column for surplus cells; and their places in the block."""
    import pandas as pd

    dialect = layout.dialect
    columns = range(layout.width + 1)

    def read(text: str) -> pd.DataFrame:
        # A full header tells pandas the width. It would take the surplus cells of an overlong
        # first row for an index, so that row is a blank one.
        top = dialect.delimiter.join(map(str, columns)) + "\n\n"
        gaps: Any = {
            column: [""] if column in text_types or column == layout.width else _COMMON_GAPS
            for column in columns
        }
        return pd.read_csv(
            io.BytesIO((top + text).encode(errors="replace")),
            sep=dialect.delimiter,
            quotechar=dialect.quote,
            skipinitialspace=True,
            skip_blank_lines=False,
            header=0,
            names=list(columns),
            decimal=decimal if decimal != dialect.delimiter else "\x01",
            dtype=text_types,
            keep_default_na=False,
            na_values=gaps,
            low_memory=False,
        )

    try:
        frame = read(block)
        regular = dialect.quote not in block or len(frame) == block.count("\n") + 1
    except (pd.errors.ParserError, OverflowError):
        regular = False
    if not regular:
        block = _one_row_a_line(layout, block, first_line)
        frame = read(block)
    # pandas turns categories such as 007 or TRUE into values, and their spelling is lost.
    respelled = [
        column
        for column, kind in text_types.items()
        if kind == "category" and not all(isinstance(text, str) for text in frame[column].cat.categories)
    ]
    if respelled:
        text_types.update(dict.fromkeys(respelled, "object"))
        frame = read(block)
    frame = frame.iloc[1:]
    filled = np.zeros(len(frame), bool)
    for column in columns:
        filled |= _has_text(frame[column])
        if filled.all():
            return frame, np.arange(len(frame))
    # A row of “?” is not blank, though nothing came of it.
    texts = block.split("\n")
    for row in np.flatnonzero(~filled):
        filled[row] = bool(tidy(texts[row].replace(dialect.delimiter, "").replace(dialect.quote, "")))
    return frame[filled], np.flatnonzero(filled)


def _one_row_a_line(layout: Layout, block: str, first_line: int) -> str:
    """Rewrites a block that has line breaks within cells, or rows far too long."""
    dialect, width = layout.dialect, layout.width
    text = io.StringIO()
    writer = csv.writer(
        text, delimiter=dialect.delimiter, quotechar=dialect.quote, lineterminator="\n", quoting=csv.QUOTE_ALL
    )
    next_line = first_line
    for record in dialect.records(block, first_line):
        dialect.check_quotes(record)
        text.write("\n" * (record.line - next_line))
        # pandas overflows on an integer of hundreds of digits.
        cells = [re.sub(r"^[-+]?\d{300,}$", "inf", cell.replace("\n", " ")) for cell in record.cells]
        writer.writerow([*cells[:width], "".join(cells[width:])])
        next_line = record.line + 1
    return text.getvalue()


def _has_text(series: "pd.Series[Any]") -> Mask:
    if series.dtype.kind in "fiub":
        return series.notna().to_numpy()
    codes, spellings = _factorized(series)
    if not any(map(str.isspace, spellings)):
        return codes >= 0
    return np.array([not spelling.isspace() for spelling in spellings] + [False])[codes]


def _factorized(series: "pd.Series[Any]") -> tuple[Ints, list[str]]:
    if series.dtype == "category":
        return series.cat.codes.to_numpy(), series.cat.categories.tolist()
    codes, values = series.factorize()
    return codes, [str(value) for value in values.tolist()]


class _ColumnBuilder:
    def __init__(self, layout: Layout, position: int, decimal: decimals.DecimalMark, numeric: bool) -> None:
        self.layout, self.position, self.decimal, self.numeric = layout, position, decimal, numeric
        self.numbers: list[Floats] = []
        self.codes: list[Ints] = []
        self.texts: dict[str, int] = {}
        top = [cells[position] for _, cells in layout.sample[:50] if cells[position]] if numeric else []
        units = Counter(
            split_unit(text)[1] for text in top if not text[-1].isdigit() or not text[0].isdigit()
        )
        unit, count = max(((u, n) for u, n in units.items() if u), key=lambda pair: pair[1], default=("", 0))
        self.unit = unit if 2 * count > len(top) else ""

    def add(self, series: "pd.Series[Any]", lines: Ints) -> None:
        if series.dtype.kind in "fiu":
            numbers = series.to_numpy(np.float64, copy=True)
            codes = np.broadcast_to(np.int32(NO_TEXT), len(series))
            if (huge := np.abs(numbers) > limits.MAGNITUDE).any():
                codes = codes.copy()
                codes[huge] = [self._code(repr(value)) for value in numbers[huge].tolist()]
                numbers[huge] = np.nan
        else:
            found, spellings = _factorized(series)
            texts = [tidy(spelling) for spelling in spellings]
            values = [self._value(text) for text in texts]
            if self.numeric and not self.decimal.certain:
                self._check_commas(texts, found, lines)
            found = found.astype(np.intp)
            numbers = np.array([*values, np.nan]).take(found)
            kept = [
                self._code(text) if text and (value != value or not self.numeric or self.unit) else NO_TEXT
                for text, value in zip(texts, values, strict=True)
            ]
            codes = np.array([*kept, NO_TEXT], np.int32).take(found)
        self.numbers.append(numbers)
        self.codes.append(codes)

    def _code(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def _value(self, text: str) -> float:
        unit = ""
        if self.numeric and not (text[:1].isdigit() and text[-1].isdigit()):
            digits, unit = split_unit(text)
            text = digits if unit in ("", self.unit) else text
        value = None if text[:1].isalpha() else number(text, self.decimal.mark)
        if value and self.unit and not unit and self.unit.lstrip("$€£¥₹") in MULTIPLIERS:
            return np.nan
        return value if value is not None and abs(value) <= limits.MAGNITUDE else np.nan

    def _check_commas(self, texts: list[str], found: Ints, lines: Ints) -> None:
        """The top of the table may not have shown the decimal mark."""
        for code, text in enumerate(texts):
            if "," in text and has_two_readings(text):
                raise decimals.ambiguous_number(int(lines[np.argmax(found == code)]), text)

    def finish(self) -> Cells:
        checkpoint(0.9)
        numbers = np.concatenate(self.numbers)
        codes = np.concatenate(self.codes) if self.texts else np.broadcast_to(np.int32(NO_TEXT), len(numbers))
        self.numbers, self.codes = [], []
        name, title = self.layout.names[self.position], self.layout.titles[self.position]
        return Cells(
            self.position, name, title, numbers, codes, list(self.texts), self.unit, self.decimal.mark
        )
