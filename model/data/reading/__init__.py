"""Tables as people save them, read into datasets. A source is a file's path, or a str of pasted cells.

sources → layout (dialect, header) → parsing → roles (label_guess, identifiers) → assembly or matching
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from model.data.dataset import Dataset
from model.data.reading.assembly import build_dataset
from model.data.reading.dialect import find_dialect
from model.data.reading.header import filled_up
from model.data.reading.layout import Layout, find_layout, read_head
from model.data.reading.matching import match
from model.data.reading.options import (
    DECIMAL_MARKS,
    SEPARATORS,
    AmbiguousTableError,
    Column,
    Kind,
    Matched,
    Preview,
    ReadOptions,
    Remarks,
    Role,
    Table,
)
from model.data.reading.parsing import Parsed, parse
from model.data.reading.roles import Roles, assign_roles
from model.data.reading.sources import Text, load
from model.data.reading.workbooks import SheetError
from model.errors import InputError
from model.wording import counted

__all__ = [
    "DECIMAL_MARKS",
    "SEPARATORS",
    "AmbiguousTableError",
    "Column",
    "Kind",
    "Matched",
    "Preview",
    "ReadOptions",
    "Role",
    "Table",
    "preview_table",
    "read_matching",
    "read_table",
    "with_test_file",
]

GUESS = ReadOptions()
PREVIEW_ROWS = 100
PREVIEW_BYTES = 2**21


def read_table(source: Path | str, options: ReadOptions = GUESS) -> Table:
    remarks = Remarks()
    parsed = _parse(source, options, remarks)
    roles = assign_roles(parsed, options, remarks)
    dataset = build_dataset(parsed, roles, _title(source), remarks)
    resolved = _with_roles(_with_layout(options, parsed.layout), parsed, roles)
    columns = tuple(map(roles.describe, parsed.columns))
    return Table(dataset, tuple(remarks.doubts), resolved, columns, parsed.layout.text.sheets)


def preview_table(source: Path | str, options: ReadOptions = GUESS) -> Preview:
    """Reads only the top of a big file. Never raises InputError: it shows as much as it could make out."""
    remarks = Remarks()
    shown = Preview((), (), (), options)
    text = None
    try:
        with _explaining_encoding():
            text = load(source, options, remarks, PREVIEW_BYTES)
            shown = replace(shown, sheets=text.sheets)
            layout = find_layout(text, options, remarks)
            kinds = dict.fromkeys(layout.numeric, Kind.NUMBER)
            shown = replace(
                shown,
                rows=tuple(tuple(cells) for _, cells in layout.sample[:PREVIEW_ROWS]),
                columns=tuple(
                    Column(c, kinds.get(n, Kind.TEXT), Role.IGNORED) for n, c in enumerate(layout.names)
                ),
                options=_with_layout(options, layout),
            )
            parsed = parse(layout, options, remarks)
        roles = assign_roles(parsed, options, remarks)
        columns = tuple(map(roles.describe, parsed.columns))
        shown = replace(shown, columns=columns, options=_with_roles(shown.options, parsed, roles))
        build_dataset(parsed, roles, "", remarks)
    except InputError as error:
        shown = replace(shown, problem=str(error))
        if isinstance(error, SheetError):
            shown = replace(shown, sheets=error.sheets)
        if text and not shown.rows:
            with suppress(InputError, UnicodeError):
                shown = _with_bare_cells(shown, text, options)
    return replace(shown, doubts=tuple(remarks.doubts), notes=tuple(remarks.notes))


def read_matching(source: Path | str, like: Dataset, labelled: bool, options: ReadOptions = GUESS) -> Matched:
    """Rows with the features of `like`, found by name, or by position if there is no header."""
    remarks = Remarks()
    parsed = _parse(source, replace(options, features=like.feature_names), remarks)
    return match(parsed, like, labelled, options, remarks)


def with_test_file(dataset: Dataset, source: Path | str, options: ReadOptions = GUESS) -> Dataset:
    """Appends a table's rows as held-out rows."""
    try:
        test = read_matching(source, dataset, True, options)
    except InputError as error:
        error.args = (f"Test file: {error}",)
        raise
    while len(dataset.class_names) < len(test.class_names):
        dataset = dataset.with_class()
    notes = (
        [f"Test file: {counted(len(test.points), 'row')} held out. {' '.join(test.notes)}"]
        if test.notes
        else []
    )
    source_with_notes = replace(dataset.source, notes=(*dataset.source.notes, *notes))
    dataset = replace(dataset, class_names=test.class_names, source=source_with_notes)
    return dataset.added(test.points, test.labels, held_out=True)


def _parse(source: Path | str, options: ReadOptions, remarks: Remarks) -> Parsed:
    with _explaining_encoding():
        return parse(find_layout(load(source, options, remarks), options, remarks), options, remarks)


@contextmanager
def _explaining_encoding() -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        encoding = getattr(error, "encoding", "charmap").replace("charmap", "that encoding")
        raise AmbiguousTableError(
            f"The file is not valid text in {encoding}. Choose its encoding (--encoding)."
        ) from error


def _title(source: Path | str) -> str:
    return source.name if isinstance(source, Path) else "Pasted cells"


def _with_layout(options: ReadOptions, layout: Layout) -> ReadOptions:
    text = layout.text
    return replace(
        options,
        encoding=text.encoding,
        sheet=text.sheet,
        separator=layout.dialect.separator,
        header=layout.header,
    )


def _with_roles(options: ReadOptions, parsed: Parsed, roles: Roles) -> ReadOptions:
    label = tuple(column.name for column in roles.label)
    return replace(
        options,
        decimal=parsed.decimal,
        features=tuple(column.name for column in roles.features),
        label=label[0] if len(label) == 1 else None,
        label_columns=None if len(label) == 1 else label,
    )


def _with_bare_cells(shown: Preview, text: Text, options: ReadOptions) -> Preview:
    """For text in which no table was found."""
    head = read_head(replace(text, partial=True))
    dialect = find_dialect(text, head, options)
    rows = [cells for _, cells in islice(dialect.records(dialect.prepare(head)), PREVIEW_ROWS)]
    width = min(max(map(len, rows), default=0), 100)
    return replace(
        shown,
        rows=tuple(tuple(filled_up(cells, width)) for cells in rows),
        columns=tuple(Column(f"column {n + 1}", Kind.TEXT, Role.IGNORED) for n in range(width)),
        options=replace(options, encoding=text.encoding, sheet=text.sheet, separator=dialect.separator),
    )
