"""What can be chosen in the import dialog, and the ReadOptions that each choice leads to."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from model.data.reading import DECIMAL_MARKS, SEPARATORS, Column, ReadOptions, Role

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS)",
    "cp1250": "Central European",
    "iso8859-2": "Central European (ISO)",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic (Windows)",
    "koi8-r": "Cyrillic (KOI8)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
# For each field of ReadOptions: its caption, and the words for its values.
FORMAT: dict[str, tuple[str, dict[Any, str]]] = {
    "sheet": ("Sheet", {}),
    "encoding": ("Encoding", ENCODINGS),
    "separator": ("Separator", {mark: name.capitalize() for name, mark in SEPARATORS.items()}),
    "decimal": ("Decimal mark", {mark: name.capitalize() for name, mark in DECIMAL_MARKS.items()}),
    "header": ("First row", {True: "Column names", False: "Data"}),
}


def with_format(options: ReadOptions, name: str, value: Any) -> ReadOptions:
    """Roles go by name, so they are guessed anew when the names may change."""
    if name == "sheet":
        return ReadOptions(sheet=value)
    if name != "decimal":
        options = replace(options, label=None, label_columns=None, features=None)
    return replace(options, **{name: value})


def with_role(
    options: ReadOptions, columns: Sequence[Column], chosen: Collection[str], role: Role
) -> ReadOptions:
    """Several columns chosen as the label are a 1-of-K label."""

    def having(wanted: Role) -> tuple[str, ...]:
        return tuple(c.name for c in columns if (role if c.name in chosen else c.role) == wanted)

    # While the reader cannot tell the roles, choosing one must not settle the others as "left out".
    was_known = {column.role for column in columns}
    features = having(Role.FEATURE)
    if role == Role.LABEL:
        label = tuple(column.name for column in columns if column.name in chosen)
        is_guessed = options.features is None and not any(
            c.role == Role.FEATURE and c.name not in chosen for c in columns
        )
        return replace(options, label=None, label_columns=label, features=None if is_guessed else features)
    if Role.LABEL in was_known:
        options = replace(options, label=None, label_columns=having(Role.LABEL))
    return replace(options, features=features)


def as_told(columns: Sequence[Column], options: ReadOptions) -> list[Column]:
    """The reader gives no roles along with a problem, but those that the user chose should stay in sight."""
    told = dict.fromkeys(options.features or (), Role.FEATURE)
    told |= dict.fromkeys(options.label_columns or (), Role.LABEL)
    return [replace(column, role=told.get(column.name, column.role)) for column in columns]
