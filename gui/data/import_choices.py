"""What can be chosen in the import dialog, and the ReadOptions that each choice leads to."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from model.data.reading import DECIMAL_MARKS, SEPARATORS, Column, Kind, ReadOptions, Role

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

    label = tuple(c.name for c in columns if c.name in chosen) if role == Role.LABEL else having(Role.LABEL)
    # Once it is told of a label that it could not find, the reader can tell features from identifiers.
    goes_on_guessing = role == Role.LABEL and options.features is None and not _has_label(columns)
    features = None if goes_on_guessing else having(Role.FEATURE)
    return replace(options, label=None, label_columns=label, features=features)


def as_told(columns: Sequence[Column], options: ReadOptions) -> list[Column]:
    """The roles that the options ask for: to show before the reader has answered, or if it cannot."""
    label = options.label_columns or (options.label,)

    def role_of(column: Column) -> Role:
        if column.name in label:
            return Role.LABEL
        is_feature = (
            column.kind == Kind.NUMBER if options.features is None else column.name in options.features
        )
        return Role.FEATURE if is_feature else Role.IGNORED

    return [c if c.role == Role.HELD_OUT else replace(c, role=role_of(c)) for c in columns]


def _has_label(columns: Sequence[Column]) -> bool:
    return any(column.role == Role.LABEL for column in columns)
