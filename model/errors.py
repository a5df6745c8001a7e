"""What is said to the user when something is wrong."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """A button's text and the settings that it changes; a value of None restores the default."""

    label: str
    changes: Mapping[str, Any]


class InputError(Exception):
    """Input that cannot be used. The message names the cause and is shown as it is."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class TooFewClassesError(InputError):
    """Nothing to learn yet: normal while drawing, an error in a file."""
