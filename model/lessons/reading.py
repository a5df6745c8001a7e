"""From a TOML file to a Lesson. Every page is checked before the first is shown."""

import re
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from model import limits
from model.errors import InputError
from model.experiment import Experiment
from model.interruption import checkpoint
from model.lessons import state
from model.lessons.catalogue import locate
from model.lessons.checks import checked, one_of, place_among, within
from model.lessons.controls import CONTROLS
from model.lessons.figures import Condition, Figure
from model.lessons.lesson import Goal, Lesson, Page
from model.lessons.markup import Text

MOST_BYTES = 1_000_000
MOST_PAGES = 100
# Every page's points are held at once, and a line of text can ask a generator for millions.
MOST_NUMBERS = 50_000_000
KEYS_TRIED = 30
# The parts of the window that a lesson can put away.
PARTS = ("settings", "data", "curves", "inspector", "tools", "classes", "show", "compare", "playback")
LEADS = {"text": "", "try": "Try", "notice": "Notice"}
LESSON_KEYS = {"title": str, "hide": list, "page": list}
PAGE_KEYS = {
    "title": str,
    **dict.fromkeys(LEADS, str),
    "goal": dict,
    "play": bool,
    "controls": list,
    "hide": list,
}
GOAL_KEYS = {"text": str, "when": list, "hint": str, "done": str, "any-points": bool}


def read_lesson(name_or_path: str | Path) -> Lesson:
    path = locate(name_or_path)
    with within(path.name):
        lesson = checked(_toml(path), LESSON_KEYS, needed=("title", "page"))
        limits.check(len(lesson["page"]), MOST_PAGES, "pages", "It")
        hidden, pages, so_far = _parts(lesson), [], None
        for number, page in enumerate(lesson["page"], 1):
            checkpoint(number / len(lesson["page"]))
            with within(f"page {number}"):
                checked(page, PAGE_KEYS | state.KEYS, needed=("title", "text"))
                so_far = state.State.after(so_far, page, path.parent)
                pages.append(_page(page, so_far.experiment(), hidden))
                tables = {id(p.experiment.dataset): p.experiment.dataset.points.size for p in pages}
                limits.check(sum(tables.values()), MOST_NUMBERS, "numbers in its data", "The lesson")
    return Lesson(path.absolute(), lesson["title"], tuple(pages))


def title_of(path: Path) -> str:
    """Without the work of setting up the pages."""
    with within(path.name):
        return checked(_toml(path), LESSON_KEYS, needed=("title",))["title"]


def _toml(path: Path) -> dict[str, Any]:
    try:
        if not path.is_file():
            raise InputError(
                "It is a folder; name the lesson's file." if path.is_dir() else "There is no such file."
            )
        limits.check(path.stat().st_size, MOST_BYTES, "bytes", "The lesson")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(
            "A lesson is a text file in UTF-8, and this is not. Save it in that encoding."
        ) from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = str(error)
    if "end of document" in cause and (line := _line_left_open(text)):
        cause = f"a quote or bracket on line {line} is never closed"
    raise InputError(f"It is not valid TOML: {cause}.")


def _line_left_open(text: str) -> int | None:
    """The parser notices only at the end. It is the last key before which all is well."""
    for key in reversed(list(re.finditer(r"^[ \t]*[\w-]+ *=", text, re.MULTILINE))[-KEYS_TRIED:]):
        checkpoint()
        with suppress(ValueError, RecursionError):
            tomllib.loads(before := text[: key.start()])
            return before.count("\n") + 1
    return None


def _parts(table: dict[str, Any]) -> frozenset[str]:
    with within("hide"):
        return frozenset(one_of(name, PARTS, "part") for name in table.get("hide", ()))


def _page(page: dict[str, Any], experiment: Experiment, hidden: frozenset[str]) -> Page:
    plays = page.get("play", False)
    if plays and "iteration" not in page:
        experiment = replace(experiment, iteration=0)
    texts = tuple(_text(page, key, experiment, lead) for key, lead in LEADS.items() if key in page)
    with within("controls"):
        controls = tuple(
            dict.fromkeys(one_of(name, CONTROLS, "control") for name in page.get("controls", ()))
        )
    with within("goal"):
        goal = _goal(page["goal"], experiment) if "goal" in page else None
    return Page(page["title"], texts, goal, experiment, plays, controls, hidden | _parts(page))


def _text(table: dict[str, Any], key: str, experiment: Experiment, lead: str = "") -> Text:
    with within(key):
        text = Text.parse(table.get(key, ""), lead)
        for figure in text.figures:
            _check_fit(figure, experiment)
    return text


def _goal(table: dict[str, Any], experiment: Experiment) -> Goal:
    checked(table, GOAL_KEYS, needed=("text", "when"))
    with within("when"):
        conditions = tuple(map(Condition.parse, table["when"]))
        for condition in conditions:
            _check_fit(condition.figure, experiment)
    text, hint, done = (_text(table, key, experiment) for key in ("text", "hint", "done"))
    return Goal(text, hint, done, conditions, None if table.get("any-points") else experiment.dataset)


def _check_fit(figure: Figure, experiment: Experiment) -> None:
    """A figure must not name a run, class or point that the page does not have."""
    options, dataset = figure.options, experiment.dataset
    with within(figure.name):
        place_among(options.get("run", 1), len(experiment.runs), "run")
        if "point" in options:
            place_among(options["point"], len(dataset), "point")
        if "class" in options:
            one_of(options["class"], dataset.class_names, "class")
        if "at" in options and [len(row) for row in options["at"]] != [dataset.dimensions]:
            raise InputError(f"“at” needs {dataset.dimensions} numbers, one for each feature.")
