"""Which column is the label, by its name and by its values."""

import numpy as np

from model import limits
from model.data.reading import vocabulary
from model.data.reading.cells import Cells
from model.data.reading.classes import continuous_label
from model.data.reading.identifiers import counts_rows
from model.data.reading.options import Remarks
from model.errors import InputError
from model.wording import named, quoted


def guess_label(columns: list[Cells], remarks: Remarks) -> list[Cells]:
    """One column, the several of a 1-of-K code, or none for points still to be painted."""
    for column in columns:
        if vocabulary.label_rank(column.title) == 4 and not column.filled:
            return [column]
    blank = [c for c in columns if vocabulary.label_rank(c.title) == 3 and not c.filled]
    columns = [column for column in columns if column.filled]
    if len(columns) < 2:
        return []
    if label := _by_name(columns, 3, remarks):
        return label
    full = [c for c in columns if 2 * c.filled > len(c)] or columns
    if code := one_of_k(full[::-1])[::-1]:
        remarks.note(f"Read {named([column.name for column in code])} as one label, coded 1-of-K.")
        return code
    if label := _by_name(columns, 2, remarks) or _by_values(full, remarks):
        return label
    # Only some of the rows may have been labelled.
    partly = columns[-1] not in full and _by_values([*full, columns[-1]], remarks)
    return partly or blank[:1] or _without_classes(full, remarks)


def one_of_k(columns: list[Cells]) -> list[Cells]:
    """The first columns, if nearly every row has a 1 in just one of them."""
    ones = np.zeros(len(columns[0]), np.int8)
    for count, column in enumerate(columns[: min(len(columns) - 1, limits.CLASSES)], 1):
        if column.switched_on is None or not column.switched_on.any():
            break
        ones += column.switched_on
        if np.mean(ones > 1) > 0.02:
            break
        following = columns[count].switched_on if count < len(columns) - 1 else None
        goes_on = following is not None and following.any() and not ones[following].any()
        # In a few rows, two columns of 0 and 1 can be each other's opposite by chance.
        enough = len(ones) >= (count + 1 if _share_a_name(columns[:count]) or count > 2 else 8)
        if count > 1 and enough and not goes_on and np.mean(ones == 1) >= (0.9 if len(ones) >= 20 else 1):
            return columns[:count]
    return []


def _share_a_name(columns: list[Cells]) -> bool:
    return len({column.title[:1] for column in columns} - {"x"}) == 1 and all(c.title for c in columns)


def _by_name(columns: list[Cells], least_rank: int, remarks: Remarks) -> list[Cells]:
    ranks = {column: vocabulary.label_rank(column.title) for column in columns}
    likely = [column for column in reversed(columns) if ranks[column] >= least_rank]
    likely.sort(key=lambda column: -ranks[column])
    fitting = [c for c in likely if _repeats(c) or (ranks[c] >= 3 and _could_be_classes(c))]
    if not fitting:
        surely = [column for column in likely if ranks[column] == 4]
        if surely and surely[0].numeric:
            raise continuous_label(surely[0])
        return surely[:1]
    if ranks[fitting[0]] == 2 and _repeats(columns[-1]) and not columns[-1].numeric:
        fitting.insert(0, columns[-1])
    _mention_rivals(fitting[0], fitting[1:], remarks)
    return fitting[:1]


def _by_values(columns: list[Cells], remarks: Remarks) -> list[Cells]:
    numeric = [c for c in columns if c.numeric and not vocabulary.names_an_id(c.title)]
    usable = [c for c in columns if _repeats(c) and any(other is not c for other in numeric or columns)]
    if len(numeric) == 2:
        # Two columns of integers are more likely coordinates.
        usable = [c for c in usable if not c.numeric or _is_coded(c) or 4 * c.distinct <= len(c)]
    varied = [column for column in usable if column.distinct > 1]
    texts = [column for column in varied if not column.numeric]
    start = next((c for c in columns if not counts_rows(c) and (c.numeric or _repeats(c))), columns[0])
    end = next((c for c in reversed(columns) if c.numeric or c in varied), columns[-1])
    has_x = any(column.title.lower() == "x" for column in columns)
    hinted = [c for c in varied if vocabulary.label_rank(c.title) and not (has_x and c.title.lower() == "y")]
    ends = [column for column in (end, start) if column in varied]
    candidates = list(dict.fromkeys(ends + hinted + texts[::-1]))
    if not candidates:
        return []

    def merit(column: Cells) -> tuple[bool, bool, bool]:
        if not column.numeric:
            return True, column in hinted, column is end
        outdone = any(column.distinct > (10 if column.title else text.distinct) for text in texts)
        return (_is_coded(column) or column in hinted) and not outdone, column in hinted, column is end

    label = max(candidates, key=merit)
    # Where many columns are codes, as in a questionnaire, the first is nothing special.
    plain = sum(column.numeric for column in varied) > 2 or not label.numeric or not _is_coded(start)
    rivals = [c for c in candidates if not (c is start and c.numeric and plain) and (merit(c)[0] or c is end)]
    if label is end and (not label.numeric or label in hinted):
        rivals = [c for c in rivals if c in hinted or not label.title]
    if not _mention_rivals(label, rivals, remarks) and label.numeric and not merit(label)[0]:
        remarks.doubt(f"Took {quoted(label.name)} for the label, though it could be a measurement (--label).")
    return [label]


def _without_classes(columns: list[Cells], remarks: Remarks) -> list[Cells]:
    """No column repeats two or more values."""
    if code := one_of_k(columns):
        remarks.doubt(f"Read {named([column.name for column in code])} as one label, coded 1-of-K.")
        return code
    numeric = [c for c in columns if c.numeric and not vocabulary.names_an_id(c.title)]
    if len(numeric) == 3 and len(numeric[0]) >= 8 and counts_rows(numeric[0]):
        del numeric[0]
    texts = [column for column in reversed(columns) if not column.numeric]
    for text in texts:
        few_rows = len(text) < 10 and text is columns[-1] and not vocabulary.names_an_id(text.title)
        if few_rows or 2 * text.distinct <= text.filled:
            return [text]
    if len(numeric) <= 2:
        coded = numeric[1:] and _is_coded(numeric[1]) and numeric[1].distinct <= 2 and not numeric[0].whole
        return numeric[1:] if coded else []
    last = numeric[-1]
    if last.whole and (last.distinct == 1 or (len(last) <= 2 * limits.CLASSES and _is_coded(last))):
        return [last]
    raise InputError(f"No column looks like a label. {continuous_label(last)}")


def _mention_rivals(label: Cells, candidates: list[Cells], remarks: Remarks) -> bool:
    rivals = list(dict.fromkeys(column.name for column in candidates if column is not label))
    if rivals:
        remarks.doubt(f"Took {quoted(label.name)} for the label; {named(rivals)} could be one too (--label).")
    return bool(rivals)


def _could_be_classes(column: Cells) -> bool:
    if column.distinct > limits.CLASSES:
        return False
    if not column.numeric or 2 * column.distinct <= column.filled:
        return True
    return column.whole and (column.distinct <= 5 or _is_coded(column))


def _repeats(column: Cells) -> bool:
    """Whether it holds a few values many times over."""
    if column.numeric and not column.whole:
        return False
    return column.distinct <= min(limits.CLASSES, max(2, column.filled * (0.5 if column.numeric else 0.67)))


def _is_coded(column: Cells) -> bool:
    """Whether it holds numbers such as people give to classes: 0, 1, 2…, or −1 and 1."""
    if not column.whole or column.distinct > limits.CLASSES:
        return False
    levels = column.levels
    return bool(-1 <= levels[0] <= 3 and levels[-1] - levels[0] <= len(levels) * 1.2)
