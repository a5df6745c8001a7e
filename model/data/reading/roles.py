"""What each column is for: as told, or else as guessed."""

import re
from dataclasses import dataclass

from model.data.reading import vocabulary
from model.data.reading.cells import Cells, column_called
from model.data.reading.identifiers import find_identifiers
from model.data.reading.label_guess import guess_label
from model.data.reading.options import Column, Kind, ReadOptions, Remarks, Role
from model.data.reading.parsing import Parsed
from model.data.reading.spelling import looks_numeric
from model.errors import InputError
from model.wording import named, quoted


@dataclass(frozen=True)
class Roles:
    label: list[Cells]
    features: list[Cells]
    identifiers: list[Cells]
    held_out: Cells | None = None

    def describe(self, column: Cells) -> Column:
        kind = Kind.NUMBER if column.numeric else Kind.TEXT if column.filled else Kind.EMPTY
        role = Role.HELD_OUT if column is self.held_out else Role.IGNORED
        role = Role.LABEL if column in self.label else Role.FEATURE if column in self.features else role
        return Column(column.name, Kind.IDENTIFIER if column in self.identifiers else kind, role)


def told_label(columns: list[Cells], options: ReadOptions) -> list[Cells] | None:
    names = options.label_columns if options.label is None else (options.label,)
    return None if names is None else list(dict.fromkeys(column_called(columns, name) for name in names))


def own_columns(parsed: Parsed) -> list[Cells]:
    """Without those that an export appends."""
    return parsed.columns[: parsed.layout.width - parsed.layout.appended]


def assign_roles(parsed: Parsed, options: ReadOptions, remarks: Remarks) -> Roles:
    layout, own = parsed.layout, own_columns(parsed)
    chosen = list(dict.fromkeys(column_called(parsed.columns, name) for name in options.features or ()))
    if options.features is None and not any(column.numeric for column in own):
        line, cells = layout.sample[0]
        if not any(cells[1:]) and re.search(r"\d[,;\t，]|[,;\t，]-?\d", cells[0]):
            raise InputError(
                f"Line {line} is all one cell, {quoted(cells[0])}, so there is no column of numbers. "
                "Check the separator (--separator), or use Text to Columns in a spreadsheet."
            )
        raise InputError(
            "The table has no column of numbers to use as a feature. Check the separator (--separator), "
            "or choose text columns as features (--features)."
        )
    label = told_label(parsed.columns, options)
    if label is None:
        label = _guess_label(parsed, chosen, remarks)
    if both := [column.name for column in label if column in chosen]:
        raise InputError(f"{quoted(both[0])} cannot be both the label and a feature.")
    held_out = next((c for c in parsed.columns[len(own) :] if c.title == vocabulary.HELD_OUT), None)
    rest = [column for column in own if column not in label]
    numeric = [column for column in rest if column.numeric]
    guessing = options.features is None
    identifiers = [] if held_out else find_identifiers(numeric, layout, remarks if guessing else Remarks())
    if guessing:
        if not label and told_label(parsed.columns, options) is None and any(c.word_count for c in rest):
            remarks.doubt("No column looks like a label. If one is, choose it (--label).")
        chosen = _default_features(rest, identifiers, remarks)
    return Roles(label, chosen, identifiers, held_out)


def _guess_label(parsed: Parsed, features: list[Cells], remarks: Remarks) -> list[Cells]:
    layout, own = parsed.layout, own_columns(parsed)
    if layout.exported:
        return own[-1:]
    if layout.marked_label is not None:
        return [parsed.columns[layout.marked_label]]
    if not features:
        return guess_label(own, remarks)
    # The chosen features are no candidates, but the others' places among them still count.
    first_try = Remarks()
    try:
        label = guess_label(own, first_try)
    except InputError:
        label = features
    rest = [column for column in own if column not in features and column.filled]
    if any(column in features for column in label):
        return guess_label(rest, remarks) if len(rest) > 1 else rest
    for doubt in first_try.doubts:
        remarks.doubt(doubt)
    return label


def _default_features(columns: list[Cells], identifiers: list[Cells], remarks: Remarks) -> list[Cells]:
    numeric = [column for column in columns if column.numeric and column not in identifiers]
    if not all(map(_holds_codes, numeric)):
        numeric = [column for column in numeric if not _holds_codes(column)]
    fullest = max((column.filled for column in numeric), default=0)
    sparse = [column for column in numeric if column.filled < (0.2 if column.title else 0.5) * fullest]
    texts = [column for column in columns if column.filled and column not in numeric + identifiers]
    empty = [column for column in columns if column.title and not column.filled]
    mixed = [
        c for c in texts if c.numeric or 2 * sum(map(looks_numeric, c.texts[:100])) > len(c.texts[:100]) > 2
    ]
    for group, say, reason in (
        (identifiers, remarks.note, "row numbers or identifiers"),
        (
            [c for c in texts if c not in mixed],
            remarks.note,
            "text, which is used only if chosen (--features)",
        ),
        (mixed, remarks.doubt, "numbers mixed with words, or with different units"),
        (sparse, remarks.doubt, "mostly empty (--features)"),
        (empty, remarks.note, "empty"),
    ):
        if group:
            say(f"Left out the column{'s' * (len(group) > 1)} {named([c.name for c in group])}: {reason}.")
    return [column for column in numeric if column not in sparse]


def _holds_codes(column: Cells) -> bool:
    """Tickets or postcodes, say: integers among too many different words for those to be slips."""
    return len(column.texts) > 10 and not column.unit and 6 * column.word_count > len(column) and column.whole
