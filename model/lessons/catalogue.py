"""The lessons that come with the product."""

from pathlib import Path

from model.errors import InputError
from resources import FOLDER

SUFFIX = ".toml"


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def shipped() -> dict[str, Path]:
    """By name, in the course's order. The files are called 01-name.toml and so on."""
    return {path.stem.partition("-")[2]: path for path in sorted((FOLDER / "lessons").glob(f"*{SUFFIX}"))}


def locate(lesson: str | Path) -> Path:
    """From a shipped lesson's name or number, or a file's path."""
    known = shipped()
    numbered = {str(number): path for number, path in enumerate(known.values(), 1)}
    if isinstance(lesson, str) and (path := (known | numbered).get(lesson.lower())):
        return path
    if isinstance(lesson, str) and not Path(lesson).suffix and len(Path(lesson).parts) < 2:
        raise InputError(f"There is no lesson called “{lesson[:60]}”. The lessons are {', '.join(known)}.")
    return Path(lesson)
