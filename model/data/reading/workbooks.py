"""A sheet of an Excel or ODS workbook as tab-separated text, to be read like any other table."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from model import limits
from model.data.reading.options import DECIMAL_MARKS, ReadOptions, Remarks
from model.data.reading.spelling import looks_numeric, number_name
from model.errors import InputError
from model.interruption import Cancelled, checkpoint
from model.wording import named, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

# A ZIP archive (.xlsx, .xlsb, .ods), and the container of .xls.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class SheetError(InputError):
    """Carries the sheets' names, so that another can be chosen."""

    def __init__(self, message: str, sheets: tuple[str, ...]) -> None:
        super().__init__(message)
        self.sheets = sheets


def sheet_as_text(
    path: Path, options: ReadOptions, remarks: Remarks, most_bytes: int | None
) -> tuple[bytes, str, tuple[str, ...]]:
    """The text, its sheet's name, and the names of all sheets."""
    from python_calamine import CalamineWorkbook

    with _explaining_damage(path), path.open("rb") as file:
        _check_unpacked_size(path)
        book = CalamineWorkbook.from_filelike(file)
        names = tuple(book.sheet_names)
        if options.sheet is None:
            sheet = _first_table(book, remarks)
        else:
            sheet = _load(book, _sheet_called(options.sheet, names))
        comma = DECIMAL_MARKS.get(options.decimal or "", options.decimal) == ","
        return _as_text(sheet, "," if comma else ".", most_bytes), sheet.name, names


@contextmanager
def _explaining_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit, MemoryError, PermissionError):
        raise
    except BaseException as error:  # A panic in calamine's Rust is no Exception.
        raise InputError(
            f"{quoted(path.name)} cannot be read as a workbook: it is damaged, protected by a password, "
            "or another kind of binary file, such as an archive."
        ) from error


def _check_unpacked_size(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        parts = archive.infolist()
        limits.check(
            sum(part.file_size for part in parts), limits.FILE_BYTES, "bytes", "Unpacked, the workbook"
        )
        for part in parts:
            with archive.open(part) as content:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', content.read(4096))
            # One stray cell in a far corner makes calamine allocate the whole rectangle.
            if corner:
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(corner[1][::-1]))
                limits.check(columns * int(corner[2]), limits.CELLS, "cells", "A sheet")


def _load(book: "CalamineWorkbook", name: str) -> "CalamineSheet":
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _sheet_called(wanted: str, names: tuple[str, ...]) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise SheetError(f"There is no sheet {quoted(wanted)}. The workbook has {named(names)}.", names)


def _first_table(book: "CalamineWorkbook", remarks: Remarks) -> "CalamineSheet":
    tables = filter(_holds_table, (_load(book, name) for name in book.sheet_names))
    sheet = next(tables, None) or _load(book, book.sheet_names[0])
    if others := [name for name in book.sheet_names if name != sheet.name]:
        say = remarks.doubt if next(tables, None) else remarks.note
        say(f"Read the sheet {quoted(sheet.name)}. The workbook also has {named(others)} (--sheet).")
    return sheet


def _holds_table(sheet: "CalamineSheet") -> bool:
    checkpoint(0)
    if sheet.width < 2:
        return False
    return sum(any(looks_numeric(str(cell)) for cell in row) for row in islice(sheet.iter_rows(), 200)) >= 2


def _as_text(sheet: "CalamineSheet", decimal: str, most_bytes: int | None) -> bytes:
    def spelled(cell: object) -> str:
        if not isinstance(cell, float):
            return " ".join(str(cell).splitlines())
        name = number_name(cell)
        # A fourth decimal keeps a true 1.234 from ever being taken for 1,234.
        return (name + "0" * (name[-4:-3] == "." and "e" not in name)).replace(".", decimal)

    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for count, row in enumerate(sheet.iter_rows() if sheet.width else ()):
        if count % 500 == 0:
            checkpoint(0)
        writer.writerow(map(spelled, row))
        if most_bytes and text.tell() > most_bytes:
            break
    return text.getvalue().encode()
