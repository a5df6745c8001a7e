"""What a file's name says that it is. Anything else is a table."""

from pathlib import Path

EXPERIMENT_SUFFIX = ".blab"


def is_experiment(path: Path) -> bool:
    return path.suffix.lower() == EXPERIMENT_SUFFIX
