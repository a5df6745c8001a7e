"""Lines into cells: which lines are comments, and which separator the rest use."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.data.reading.options import SEPARATORS, ReadOptions
from model.data.reading.sources import Text
from model.data.reading.spelling import SPREADSHEET_ERRORS, looks_numeric, tidy
from model.errors import InputError
from model.wording import quoted

_ERROR = "|".join(re.escape(error[1:]) for error in SPREADSHEET_ERRORS)
_COMMENT = re.compile(rf'^[ \ufeff]*(?:#(?!{_ERROR})|"#\s|```).*', re.M)
# For a table whose rows start with cells such as #1 or #ff0000.
_SPACED_COMMENT = re.compile(r"^ *#+ .*", re.M)
_ARFF_COMMENT = re.compile(r"^[ \t]*%.*", re.M)
_UNSPLIT = re.compile(r"[\t;|,]|\d +[-+]?\.?\d")
_HALF_A_NUMBER = re.compile(r"^\d+ | [-+]?\d[\d.\xa0]*$")
_LINES_TRIED = 120


class Record(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'
    comment: re.Pattern[str] = _COMMENT

    @property
    def delimiter(self) -> str:
        """The one character between cells, in prepared text."""
        return "\t" if self.separator == "  " else self.separator

    def prepare(self, text: str) -> str:
        """Empties comment lines and evens out runs of spaces. Every line keeps its number."""
        for padding in "\0\x1a\ufeff":
            if padding in text:
                text = text.replace(padding, "")
        if "#" in text or "%" in text or "`" in text:
            text = self.comment.sub("", text)
        if self.separator == " ":
            return re.sub(r" +\n", "\n", text.replace("\t", " ")) if " \n" in text or "\t" in text else text
        if self.separator == "  ":
            return "\n".join(re.sub(r"[ \t]{2,}", "\t", line.strip()) for line in text.split("\n"))
        return text

    def records(self, prepared: str, first_line: int = 1) -> Iterator[Record]:
        """The rows that are not blank. A quoted cell can span lines."""
        reader = csv.reader(
            io.StringIO(prepared), delimiter=self.delimiter, quotechar=self.quote, skipinitialspace=True
        )
        line = first_line
        try:
            for cells in reader:
                if any(cell.strip() for cell in cells):
                    yield Record(line, cells)
                line = first_line + reader.line_num
        except csv.Error as error:
            raise InputError(
                f"Line {line} has a cell too long for a table, or a quotation mark that is never closed."
            ) from error

    def check_quotes(self, record: Record) -> None:
        """A quotation mark left open swallows the rows below it."""
        for cell in record.cells:
            for swallowed in cell.split("\n")[1:]:
                parts = swallowed.split(self.delimiter)
                if len(parts) > 1 and 2 * sum(looks_numeric(part.strip()) for part in parts) >= len(parts):
                    raise InputError(f"Line {record.line} opens a quotation mark and does not close it.")


def find_dialect(text: Text, head: str, options: ReadOptions) -> Dialect:
    dialect = Dialect(",")
    if text.declared_names:
        dialect = Dialect(",", '"' if '"' in head and "'" not in head else "'", _ARFF_COMMENT)
    elif "\n#" in head and _rows_start_with_hashes(head):
        dialect = Dialect(",", comment=_SPACED_COMMENT)
    if text.sheets:
        return replace(dialect, separator="\t")
    if options.separator is not None:
        return replace(dialect, separator=_separator_called(options.separator))
    lines = dialect.prepare(head).split("\n")
    top = "\n".join([line for line in lines if line.strip()][:_LINES_TRIED])
    return replace(dialect, separator=_guess_separator(dialect, top))


def _separator_called(name: str) -> str:
    separator = SEPARATORS.get(name.lower(), name.replace("\\t", "\t"))
    if separator in SEPARATORS.values() or (separator in set(":/~^!&*=@") and len(separator) == 1):
        return separator
    raise InputError(f"{quoted(name)} cannot separate cells. Choose from {', '.join(SEPARATORS)}.")


def _rows_start_with_hashes(head: str) -> bool:
    lines = [line for line in head.split("\n") if line.strip()]
    last = lines[len(lines) // 4 :]
    tagged = sum(bool(re.match(r"#\w+[,;\t|].*\d", line)) for line in last)
    numbered = any(re.match(r"[-+.\d]+[,;\t|]", line) for line in last)
    return tagged >= 2 and not numbered


class _Fit(NamedTuple):
    """How well a separator splits some lines."""

    # Rows that come apart and hold a number, less the share of their digits that is still joined up.
    clean_rows: float
    # The share of those rows with the commonest number of cells, and how many rows of any kind have it.
    steadiness: float
    steady_rows: int


def _fit(dialect: Dialect, top: str, numbers_needed: bool) -> _Fit:
    try:
        rows = [cells for _, cells in dialect.records(dialect.prepare(top + "\n")) if len(cells) > 1]
    except InputError:
        rows = []
    widths: Counter[int] = Counter()
    clean = 0.0
    seen = Counter(cell for row in rows for cell in row[:40])
    for row in rows:
        cells = [tidy(cell) for cell in row[:40]]
        others = [cell for cell in cells if not looks_numeric(cell)]
        numbers = len(cells) - len(others) if numbers_needed else len(cells)
        if numbers:
            joined: float = sum(bool(_UNSPLIT.search(cell) and re.search(r"\d", cell)) for cell in others)
            if dialect.separator == ",":
                # Split at its comma, “9,5 apple” leaves “5 apple”. Unlike “type 2”, that seldom repeats.
                joined += sum(seen[cell] <= 2 and bool(_HALF_A_NUMBER.search(cell)) for cell in cells)
            elif dialect.separator.isspace():
                joined += sum(bool(re.search(r"\w,\w", cell)) for cell in others) / 2
            clean += numbers / (numbers + 2 * joined)
            widths[len(row)] += 1
    if not widths:
        return _Fit(0, 0, 0)
    width, count = widths.most_common(1)[0]
    return _Fit(clean, count / widths.total(), sum(len(row) == width for row in rows))


def _guess_separator(dialect: Dialect, top: str) -> str:
    for numbers_needed in (True, False):
        fits = {
            mark: _fit(replace(dialect, separator=mark), top, numbers_needed) for mark in SEPARATORS.values()
        }
        if best := max(fit.clean_rows for fit in fits.values()):
            break
    else:
        return ","
    # Commas and spaces also turn up within cells, so they come last among those that fit.
    fitting = [mark for mark, fit in fits.items() if fit.clean_rows > 0.6 * best]
    blanks = [mark for mark in fitting if mark.isspace()]
    if fitting[0] == "\t":
        return max(blanks, key=lambda mark: fits[mark].steadiness)
    if fitting[0] in blanks:
        return max(blanks, key=lambda mark: (fits[mark].steadiness, fits[mark].steady_rows))
    return fitting[0]
