"""The command line: its commands and their options."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from model.data.split import HELD_OUT
from model.errors import InputError
from model.lessons.catalogue import is_lesson
from model.parameters import Choice, Integer, Matrix, Number, Switch, declared
from model.settings import ROOTS

COMMANDS = {
    "fit": "Trains without a window, and prints the result as JSON.",
    "render": "Writes a picture (.png, .svg, .pdf) or an animation (.gif), and needs no display.",
    "lessons": "Prints the lessons' names, one a line.",
}
READING = {
    "label": ("COL", "The column of classes, by name or by position from 1."),
    "features": ("COL,COL", "The columns to learn from."),
    "encoding": ("NAME", "The text encoding, such as utf-8 or cp1252."),
    "separator": ("CHAR", "What stands between columns, such as ; or tab."),
    "decimal": ("CHAR", "The decimal mark."),
    "sheet": ("NAME", "The sheet of a workbook."),
}
START = Matrix(name="start", label="--start", help="A linear model's first weights, bias last.", default=None)
AT = START.but(name="at", label="--at", help="Classify this point, in the data's units. Can be repeated.")
SHARE = HELD_OUT.but(label="--held-out")
PAGE = Integer(name="page", label="--page", help="The lesson's page, from 1.", default=None, low=1, high=1000)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def parse(words: Sequence[str]) -> Namespace:
    """`command` is one of COMMANDS, or "window". An option that was not given is None."""
    command = words[0] if words and words[0] in COMMANDS else "window"
    joined: list[str] = []
    for word in words[command != "window" :]:
        # argparse would take the -1,2 of "--at -1,2" for an option.
        if re.match(r"-[\d.]", word) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    arguments = parser(command).parse_args(joined, Namespace(command=command))
    if command != "lessons":
        _check_lesson(arguments)
    return arguments


def _check_lesson(arguments: Namespace) -> None:
    if arguments.file and arguments.lesson is not None:
        raise InputError("--lesson stands in place of FILE; give one of them.")
    if arguments.file and is_lesson(arguments.file):
        arguments.file, arguments.lesson = None, arguments.file
    if arguments.lesson is not None:
        refuse_reading_options(arguments, "a lesson brings its own data")
    elif arguments.page:
        raise InputError("--page needs --lesson.")


def refuse_reading_options(arguments: Namespace, reason: str) -> None:
    for name in (*READING, "header"):
        if getattr(arguments, name) is not None:
            raise InputError(f"--{name} is for reading a table, and {reason}.")


def parser(command: str) -> ArgumentParser:
    if command == "lessons":
        return _Parser(prog="boundary-lab lessons", description=COMMANDS[command])
    is_window = command == "window"
    others = " ".join(f"“boundary-lab {name}”: {text}" for name, text in COMMANDS.items())
    made = _Parser(
        prog="boundary-lab" if is_window else f"boundary-lab {command}",
        usage=f"%(prog)s {'[FILE]' if is_window else 'FILE'} [options]",
        description=COMMANDS.get(command, f"Opens the window. {others}"),
        allow_abbrev=False,
    )
    add = made.add_argument
    add(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="A table, an experiment (.blab) or a lesson (.toml).",
    )
    add("--lesson", metavar="NAME", help="A lesson's name or its file, in place of FILE.")
    add(
        "--page",
        metavar="N",
        type=PAGE.read,
        help=f"{PAGE.help} By default the {'first' if is_window else 'last'}.",
    )
    if is_window:
        add("--paused", action="store_true", help="Wait for Play.")
    if command == "fit":
        add("--save", metavar="OUT.blab", type=Path, help="Also write the experiment.")
    if command == "render":
        add("-o", "--output", metavar="OUT", type=Path, required=True, help="The file to write.")
        add("--size", metavar="WxH", type=_size, help="In pixels, such as 1600x1200.")
        add("--theme", choices=("light", "dark"), default="light", help="The colours.")
        add("--view", metavar="NAME", default="canvas", help="The view to draw; the canvas by default.")
        add("--show", metavar="OVERLAY,...", type=names_in, help="The overlays that are on.")

    add = made.add_argument_group("data").add_argument
    for name, (placeholder, text) in READING.items():
        add(f"--{name}", metavar=placeholder, help=text)
    add("--header", action=BooleanOptionalAction, help="Whether the first row names the columns.")
    add("--test", metavar="FILE", type=Path, help="Held-out rows with the same columns.")
    add("--held-out", metavar="SHARE", type=SHARE.read, help=SHARE.help)
    add("--at", metavar="X1,X2", type=AT.read, action="append", help=AT.help)

    add = made.add_argument_group("settings").add_argument
    for name, parameter in declared(ROOTS).items():
        text = parameter.help.replace("%", "%%")
        if isinstance(parameter, Switch):
            add(f"--{name}", dest=name, action=BooleanOptionalAction, help=text)
        elif isinstance(parameter, Choice):
            add(f"--{name}", dest=name, metavar="NAME", help=f"{text} ({', '.join(parameter.options)})")
        else:
            add(f"--{name}", dest=name, metavar="N" if isinstance(parameter, Number) else "LIST", help=text)
    add("--start", metavar="W1,W2,B;...", type=START.read, help=START.help)
    return made


def names_in(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())):
        raise InputError(f"--size must be a width and a height in pixels, such as 1600x1200, not “{text}”.")
    return int(found[1]), int(found[2])
