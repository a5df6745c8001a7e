"""From the top of a table: its width, its header, and the line where its data start."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO, cast

from model import limits
from model.caching import cached_property
from model.data.reading import vocabulary
from model.data.reading.dialect import Dialect, Record, find_dialect
from model.data.reading.header import Top, filled_up
from model.data.reading.options import ReadOptions, Remarks
from model.data.reading.sources import Text, count_bytes
from model.data.reading.spelling import looks_numeric, tidy
from model.errors import InputError
from model.interruption import checkpoint
from model.wording import lines_named

_HEAD_CHARACTERS = 2**15
_LONGEST_LINE = 2**21
_SAMPLE_ROWS = 300
_SAMPLE_CELLS = 10_000
# Wider than the most features, so that some can be picked from a wide table.
_MOST_COLUMNS = 10 * limits.FEATURES


@dataclass(frozen=True)
class Layout:
    text: Text
    dialect: Dialect
    # As the file spells them: empty without a header, and perhaps not unique.
    titles: tuple[str, ...]
    header: bool
    # The first data rows, tidied and filled up to the table's width.
    sample: list[Record]
    numeric: tuple[int, ...]
    # The column that a row of roles below the header marks as the class.
    marked_label: int | None

    @property
    def width(self) -> int:
        return len(self.titles)

    @cached_property
    def names(self) -> tuple[str, ...]:
        names: dict[str, None] = {}
        for position, title in enumerate(self.titles, 1):
            name = title or f"column {position}"
            while name in names:
                name += f" ({position})"
            names[name] = None
        return tuple(names)

    @cached_property
    def appended(self) -> int:
        return vocabulary.appended_columns(self.titles)

    @property
    def exported_label(self) -> int:
        return self.width - self.appended - 1

    @cached_property
    def exported(self) -> bool:
        """Written by this program: the features, the label, then the appended columns."""
        if not self.appended or vocabulary.HELD_OUT in self.titles:
            return bool(self.appended)
        if not self.text.content.startswith(codecs.BOM_UTF8):
            return False
        # A file of predictions may have no label, and so end with a feature.
        spellings = {cells[self.exported_label] for _, cells in self.sample} - {""}
        predicted = {cells[self.titles.index("predicted")] for _, cells in self.sample}
        return not spellings or (
            any(name in predicted or f"P({name})" in self.titles for name in spellings)
            and (len(spellings) <= limits.CLASSES)
        )

    def blocks(self, characters: int) -> Iterator[tuple[int, str, float]]:
        """The data in whole rows: each block's first line, its text, and the share read so far."""
        with self.text.open() as stream:
            line = self.sample[0].line
            for _ in range(line - 1):
                stream.readline()
            while block := stream.read(characters):
                block += stream.readline()
                quote = self.dialect.quote
                if quote in block and block.count(quote) % 2:
                    for rest in islice(iter(stream.readline, ""), 1000):
                        block += rest
                        if rest.count(quote) % 2:
                            break
                if not block.endswith("\n"):
                    block = block[: block.rfind("\n") + 1] if self.text.partial else block + "\n"
                yield line, block, cast(BinaryIO, stream.buffer).tell() / len(self.text.content)
                line += count_bytes(block.encode(errors="replace"), "\n")


def read_head(text: Text) -> str:
    """The first lines, whole."""
    with text.open() as stream:
        lines = ["\n" for _ in range(text.declaration_lines) if stream.readline()]
        size = filled = 0
        while (size < _HEAD_CHARACTERS or filled < 50) and (line := stream.readline(_LONGEST_LINE)):
            if len(line) == _LONGEST_LINE:
                raise InputError(
                    f"Line {len(lines) + 1} is too long: the limit is {limits.FEATURES:,} features."
                )
            if len(lines) % 10_000 == 0:
                checkpoint(0)
                limits.check(len(lines), limits.ROWS, "lines before its first rows", "The file")
            lines.append(line)
            size += len(line)
            filled += not line.isspace() and line[0] != "#"
    return "".join(lines) + "\n"


def find_layout(text: Text, options: ReadOptions, remarks: Remarks) -> Layout:
    head = read_head(text)
    dialect = find_dialect(text, head, options)
    rows = _sample(dialect, head)
    if not rows:
        raise InputError("The table is empty: it has no rows of data.")
    top = Top(rows)
    titles: list[str] = list(text.declared_names)
    start = 0
    if not titles:
        position = top.header(options.header, remarks)
        start = top.data_start(position)
        if position is not None:
            titles = top.titles(position)
        elif options.header is not False:
            top.check_no_narrow_header(start)
            titles = _commented_header(dialect, head, top, rows[start].line)
        if start == len(rows):
            raise InputError("The table has a header but no rows of data.")
        left_out = [row.line for n, row in enumerate(rows[:start]) if n != position]
        if left_out:
            remarks.note(f"Left out {lines_named(left_out)} above the data: titles, units or notes.")
    width = len(titles) if text.declared_names else max(top.width, len(titles))
    roles = next((cells for _, cells in rows[1:start] if "class" in cells and "" in cells), [])
    return Layout(
        text,
        dialect,
        titles=tuple(filled_up(titles, width)),
        header=bool(titles),
        sample=[Record(line, filled_up(cells, width)) for line, cells in rows[start:]],
        numeric=tuple(column for column in top.numeric if column < width),
        marked_label=roles.index("class") if "class" in roles[:width] else None,
    )


def _sample(dialect: Dialect, head: str) -> list[Record]:
    rows: list[Record] = []
    cells = 0
    for record in islice(dialect.records(dialect.prepare(head)), _SAMPLE_ROWS):
        limits.check(len(record.cells), _MOST_COLUMNS, f"columns, far more than {limits.FEATURES:,} features")
        dialect.check_quotes(record)
        row = [tidy(cell) for cell in record.cells]
        if any(row) and not (record.line == 1 and row[0].startswith("sep=")):
            rows.append(Record(record.line, row))
        cells += len(row)
        if cells > _SAMPLE_CELLS and len(rows) >= 20:
            break
    return rows


def _commented_header(dialect: Dialect, head: str, top: Top, first_line: int) -> list[str]:
    """NumPy writes “# x,y,label”; a spreadsheet may call its first column “#”."""
    above = head.split("\n", first_line)[: first_line - 1]
    line = next((line.strip() for line in reversed(above) if line.strip()), "")
    if not line.startswith("#"):
        return []
    for text in (line.lstrip("# "), '"#"' + line[1:]):
        for _, cells in dialect.records(dialect.prepare(text + "\n")):
            titles = [tidy(cell) for cell in cells]
            if sum(map(bool, titles)) == len(top.used) and not any(map(looks_numeric, titles)):
                return titles
    return []
