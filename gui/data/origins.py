"""What the window knows about a dataset's past, beyond what is saved with it."""

import weakref
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from model.data.dataset import Dataset

if TYPE_CHECKING:
    from model.data.reading import ReadOptions

# The name of an undo step begins with this if it only fetches data that can be fetched again.
FETCH = "load "


@dataclass(frozen=True)
class Origin:
    # A file, or pasted cells, and what the user said about reading it.
    table: Path | str | None = None
    options: "ReadOptions | None" = None
    # The name of the file that the held-out rows came from.
    test_file: str | None = None
    # Shared by all that is made from one loading: edited, split or drawn anew.
    family: object = field(default_factory=object)


# Kept by the Source's identity, which edits leave alone and undo brings back.
_origins: dict[int, Origin] = {}


def origin_of(dataset: Dataset) -> Origin:
    if id(dataset.source) not in _origins:
        set_origin(dataset, Origin())
    return _origins[id(dataset.source)]


def set_origin(dataset: Dataset, origin: Origin) -> None:
    _origins[id(dataset.source)] = origin
    weakref.finalize(dataset.source, _origins.pop, id(dataset.source), None)
