"""The experiment that a parsed command line describes."""

from argparse import Namespace
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from model.arrays import Floats
from model.command_line import READING, names_in, refuse_reading_options
from model.data.dataset import UNLABELLED, Dataset
from model.data.split import with_held_out
from model.errors import InputError
from model.experiment import Experiment
from model.opened import Opened
from model.parameters import SEED, declared
from model.problem import Start
from model.settings import ROOTS, Settings
from model.suffixes import is_experiment
from model.training import Run

# The readers are imported where they are used, so that a launch without a file does not wait for them.
if TYPE_CHECKING:
    from model.data.reading import ReadOptions


def open_as_asked(arguments: Namespace) -> Opened:
    """FILE or a lesson's page, with the options applied. A saved run is kept unless they change it."""
    if arguments.lesson is not None:
        before = _lesson_page(arguments)
    elif arguments.file is None:
        raise InputError("Name a FILE: a table, or a saved experiment (.blab). Or give --lesson NAME.")
    elif is_experiment(arguments.file):
        from model.saving import open_experiment

        refuse_reading_options(arguments, "FILE is a saved experiment")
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
        given["features"] = names_in(given["features"])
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
