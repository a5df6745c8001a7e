"""The command line: its options, and the experiment that they describe."""

import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from model.arrays import Floats
from model.data.dataset import UNLABELLED, Dataset
from model.data.split import with_held_out
from model.errors import InputError
from model.experiment import Experiment
from model.lessons.catalogue import is_lesson
from model.opened import Opened
from model.parameters import SEED, Choice, Integer, Matrix, Number, Switch, declared
from model.problem import Start
from model.saving import is_experiment, open_experiment
from model.settings import ROOTS, Settings
from model.training import Run

# The reader is imported where it is used, so that a launch without a table does not wait for it.
if TYPE_CHECKING:
    from model.data.reading import ReadOptions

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
HELD_OUT = Number(
    name="held-out", label="--held-out", help="The share of rows to test on.", default=0, low=0, high=0.9
)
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
        _refuse_reading_options(arguments, "a lesson brings its own data")
    elif arguments.page:
        raise InputError("--page needs --lesson.")


def _refuse_reading_options(arguments: Namespace, reason: str) -> None:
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
        add("--show", metavar="OVERLAY,...", type=_names, help="The overlays that are on.")

    add = made.add_argument_group("data").add_argument
    for name, (placeholder, text) in READING.items():
        add(f"--{name}", metavar=placeholder, help=text)
    add("--header", action=BooleanOptionalAction, help="Whether the first row names the columns.")
    add("--test", metavar="FILE", type=Path, help="Held-out rows with the same columns.")
    add("--held-out", metavar="SHARE", type=HELD_OUT.read, help=HELD_OUT.help)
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


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def _size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text.strip())):
        raise InputError(f"--size must be a width and a height in pixels, such as 1600x1200, not “{text}”.")
    return int(found[1]), int(found[2])


def opened(arguments: Namespace) -> Opened:
    """FILE or a lesson's page, with the options applied. A saved run is kept unless they change it."""
    if arguments.lesson is not None:
        before = _lesson_page(arguments)
    elif arguments.file is None:
        raise InputError("Name a FILE: a table, or a saved experiment (.blab). Or give --lesson NAME.")
    elif is_experiment(arguments.file):
        _refuse_reading_options(arguments, "FILE is a saved experiment")
        before = open_experiment(arguments.file)
    else:
        from model.data.reading import read_table

        table = read_table(arguments.file, _read_options(arguments))
        before = Opened(Experiment(table.dataset), (None,), table)
    experiment = with_options(before.experiment, arguments)
    runs = tuple(
        None
        if run is None or _splits(arguments) or run.settings != settings
        else _on(experiment.dataset, run)
        for run, settings in zip(before.runs, experiment.runs, strict=True)
    )
    return Opened(experiment, runs, before.table, before.notes + idle_options(experiment, arguments))


def _lesson_page(arguments: Namespace) -> Opened:
    """As it is once it has settled: a page that plays has played to the end."""
    from model.lessons.reading import read_lesson

    lesson = read_lesson(arguments.lesson)
    page = lesson.pages[lesson.place_of(arguments.page or len(lesson.pages))]
    experiment = replace(page.experiment, iteration=None) if page.plays else page.experiment
    return Opened(experiment, (None,) * len(experiment.runs))


def with_options(experiment: Experiment, arguments: Namespace) -> Experiment:
    """The options applied to the data and to the selected run."""
    before, given = experiment.settings, _given(arguments)
    if _splits(arguments):
        experiment = replace(experiment, dataset=_split(experiment.dataset, arguments), iteration=None)
    if given:
        kept = before.changed(given) if before.chosen or before.start else before
        settings = Settings.of({**kept.chosen, **given}, kept.start)
        if settings["standardize"] and not any(run["standardize"] for run in experiment.runs):
            experiment = replace(experiment, dataset=experiment.dataset.rescaled())
        experiment = experiment.with_settings(settings)
    if arguments.start:
        experiment = experiment.with_start(_start(experiment, np.array(arguments.start)))
    if experiment.settings != before:
        experiment = replace(experiment, iteration=None)
    probes = asked_points(experiment.dataset, arguments)
    if len(probes) and arguments.command != "fit":
        experiment = experiment.with_points(experiment.dataset.added(probes, UNLABELLED))
    return experiment


def idle_options(experiment: Experiment, arguments: Namespace) -> tuple[str, ...]:
    """A sentence for each option that was given and does not apply."""
    used = {*experiment.settings.parameters, *(["seed"] if arguments.held_out else [])}
    idle = {name: value for name, value in _given(arguments).items() if name not in used}
    for name, value in idle.items():
        declared(ROOTS)[name].read(value)
    return tuple(f"--{name} has no effect with these settings." for name in idle)


def asked_points(dataset: Dataset, arguments: Namespace) -> Floats:
    points = [point for rows in arguments.at or () for point in rows]
    for point in points:
        if len(point) != dataset.dimensions:
            names = ", ".join(dataset.feature_names[:8]) + (", …" if dataset.dimensions > 8 else "")
            raise InputError(
                f"--at needs {dataset.dimensions} numbers, one for each feature ({names}), not {len(point)}."
            )
    return np.array(points).reshape(len(points), dataset.dimensions)


def _given(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in declared(ROOTS) if (value := getattr(arguments, name)) is not None}


def _read_options(arguments: Namespace) -> "ReadOptions":
    from model.data.reading import ReadOptions

    given = {name: value for name in (*READING, "header") if (value := getattr(arguments, name)) is not None}
    if "features" in given:
        given["features"] = _names(given["features"])
    return ReadOptions(**given)


def _splits(arguments: Namespace) -> bool:
    return arguments.test is not None or arguments.held_out is not None


def _split(dataset: Dataset, arguments: Namespace) -> Dataset:
    if arguments.test is None:
        return with_held_out(dataset, arguments.held_out, SEED.read(arguments.seed or SEED.default))
    if arguments.held_out is not None:
        raise InputError("--test and --held-out both say which rows to test on; give one of them.")
    from model.data.reading import with_test_file

    return with_test_file(dataset, arguments.test, _read_options(arguments))


def _start(experiment: Experiment, rows: Floats) -> Start:
    learner = Run(experiment.dataset, experiment.settings.starting_at(None)).learner
    columns = len(learner.problem.encoder.names) + 1
    # The number of rows is not known beforehand: it is the one whose weights the model accepts.
    sizes = (np.zeros(count * columns) for count in (1, len(learner.problem.classes)))
    zeros = next((weights for weights in sizes if learner.resumable and learner.accepts(weights)), None)
    wanted = None if zeros is None else learner.linear_rows(zeros)
    if wanted is None:
        name = experiment.settings["classifier"]
        raise InputError(f"--start is for linear models that learn step by step, and {name} is not one.")
    if rows.shape != wanted.shape:
        raise InputError(
            f"--start needs {len(wanted)} × {columns} numbers here (a row for each score, the bias last), "
            f"not {rows.shape[0]} × {rows.shape[1]}."
        )
    return Start(rows.ravel())


def _on(dataset: Dataset, run: Run) -> Run:
    """The same run, on the same training rows with probes added."""
    if dataset is run.dataset:
        return run
    moved = Run(dataset, run.settings)
    moved.history = run.history
    return moved
