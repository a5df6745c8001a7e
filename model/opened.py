"""What opening a file gives."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.experiment import Experiment
from model.training import Run

if TYPE_CHECKING:
    from model.data.reading import Table


@dataclass(frozen=True, eq=False)
class Opened:
    experiment: Experiment
    # One for each of the experiment's runs: as it was saved, or None where it has to be trained.
    runs: tuple[Run | None, ...]
    # For a table: what the reader made of it.
    table: "Table | None" = None
    # About the opening itself, such as an option that had no effect.
    notes: tuple[str, ...] = ()
