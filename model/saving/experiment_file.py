"""An experiment and its runs, to a file and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from model import limits
from model.arrays import Floats
from model.classifiers.learner import Status
from model.data.dataset import UNLABELLED, Dataset, Source
from model.data.scale import Scale
from model.errors import InputError
from model.experiment import Experiment
from model.history import CURVES, History
from model.opened import Opened
from model.problem import Start
from model.saving.archive import Archive, Array, reading, write_archive
from model.saving.plain import (
    as_chosen,
    from_plain,
    settings_from_plain,
    settings_to_plain,
    to_plain,
    view_from_plain,
)
from model.settings import Settings
from model.training import Run

# For each run. Past it the saved iterations are thinned evenly.
WEIGHT_BUDGET_BYTES = 8 * 2**20
LAST_ITERATION = 2**31 - 1


@dataclass(frozen=True)
class _Data:
    rows: int
    # Sums round differently down rows and along them, so the points come back laid out as they were.
    by_feature: bool
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    class_styles: tuple[int, ...]
    label_name: str
    source: Source


@dataclass(frozen=True)
class _Start:
    iteration: int
    # Each measurement's shape.
    measured: dict[str, tuple[int, ...]]


@dataclass(frozen=True)
class _Record:
    status: str | None
    # The iterations whose weights are saved, and how many weights each has.
    iterations: tuple[int, ...]
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class _Run:
    settings: dict[str, Any]
    chosen: tuple[str, ...]
    start: _Start | None
    record: _Record | None


@dataclass(frozen=True)
class _Document:
    data: _Data
    runs: tuple[_Run, ...]
    selected: int
    iteration: int | None
    keep_learning: bool
    view: dict[str, Any]


def save_experiment(path: Path, experiment: Experiment, runs: Sequence[Run | None] = ()) -> None:
    """The runs may still be training. One that belongs to earlier points or settings is left out."""
    dataset = experiment.dataset
    by_feature = not dataset.points.flags.c_contiguous
    arrays: dict[str, Array] = {
        "points.f64": dataset.points.T if by_feature else dataset.points,
        "labels.i8": dataset.labels,
        "held_out.i8": dataset.held_out,
        "scale.f64": np.array([dataset.scale.mean, dataset.scale.deviation]),
    }
    saved = []
    for number, settings in enumerate(experiment.runs):
        folder = f"runs/{number}"
        run = next((run for run in runs if run and run.dataset is dataset and run.settings == settings), None)
        start = _pack_start(settings.start, folder, arrays) if settings.start else None
        record = _pack_record(run, experiment.iteration, folder, arrays) if run else None
        saved.append(_Run(settings_to_plain(settings), tuple(settings.chosen), start, record))
    names = dataset.feature_names, dataset.class_names, dataset.class_styles, dataset.label_name
    document = _Document(
        _Data(len(dataset), by_feature, *names, dataset.source),
        tuple(saved),
        experiment.selected,
        experiment.iteration,
        experiment.keep_learning,
        to_plain(experiment.view),
    )
    write_archive(path, to_plain(document), arrays)


def _pack_start(start: Start, folder: str, arrays: dict[str, Array]) -> _Start:
    arrays[f"{folder}/start.f64"] = start.weights
    for number, measurement in enumerate(start.measured.values()):
        arrays[f"{folder}/measured/{number}.f64"] = measurement
    return _Start(start.iteration, {name: np.shape(array) for name, array in start.measured.items()})


def _pack_record(run: Run, on_screen: int | None, folder: str, arrays: dict[str, Array]) -> _Record | None:
    history = run.history
    # In this order, a run that ends meanwhile is saved as unfinished, never as finished too soon.
    status, numbers = history.status, history.numbers
    last = history.first + len(numbers) - 1
    if len(numbers) == 0 or not getattr(run.learner, "restorable", True):
        return None
    if status is None and (on_screen is None or on_screen > last):
        return None
    kept = [(iteration, weights) for iteration, weights in history.kept() if iteration <= last]
    stride = 1 + sum(8 * weights.size + 40 for _, weights in kept) // WEIGHT_BUDGET_BYTES
    shown = history.step(on_screen)
    chosen = dict(sorted({**dict(kept[::stride] + kept[-1:]), shown.iteration: shown.weights}.items()))
    arrays[f"{folder}/curves.f64"] = numbers[: max(chosen) - history.first + 1]
    arrays[f"{folder}/weights.f64"] = np.concatenate(list(chosen.values()))
    return _Record(status, tuple(chosen), tuple(len(weights) for weights in chosen.values()))


def open_experiment(path: Path) -> Opened:
    """A run that was saved before it ended comes back with a status of None."""
    with reading(path) as archive:
        content = {key: value for key, value in archive.document.items() if key not in ("format", "version")}
        document: _Document = from_plain(_Document, content, "experiment")
        limits.check(len(document.runs), limits.RUNS, "runs", "It")
        _require(0 <= document.selected < len(document.runs), "the selected run is not there")
        _require(0 <= (document.iteration or 0) <= LAST_ITERATION, "the iteration is out of range")
        dataset = _dataset(document.data, archive)
        all_settings, runs = [], []
        for number, saved in enumerate(document.runs):
            folder = f"runs/{number}"
            start = _start(saved.start, folder, archive) if saved.start else None
            settings = as_chosen(settings_from_plain(saved.settings, start), saved.chosen)
            all_settings.append(settings)
            runs.append(_run(dataset, settings, saved.record, folder, archive))
        view = view_from_plain(document.view, dataset)
    place = document.selected, document.iteration, document.keep_learning
    return Opened(Experiment(dataset, tuple(all_settings), *place, view), tuple(runs))


def _dataset(data: _Data, archive: Archive) -> Dataset:
    features, classes = len(data.feature_names), len(data.class_names)
    limits.check_shape(data.rows, features)
    limits.check(classes, limits.CLASSES, "classes")
    _require(data.rows >= 0 and features > 0 and classes > 0, "it has no features or no classes")
    _require(len(set(data.class_names)) == classes, "two classes have one name")
    styles = data.class_styles
    _require(len(styles) == len(set(styles) & set(range(1000))) == classes, "the class styles are wrong")
    points = archive.array("points.f64", data.rows * features)
    points = points.reshape((data.rows, features), order="F" if data.by_feature else "C")
    _require(_within(points, limits.MAGNITUDE), "a point is not a number in range")
    labels = archive.array("labels.i8", data.rows)
    _require(((labels >= UNLABELLED) & (labels < classes)).all(), "a label names no class")
    scale = Scale(*archive.array("scale.f64", 2, features))
    is_sound = _within(np.array([scale.mean, scale.deviation]), 2 * limits.MAGNITUDE)
    _require(is_sound and (scale.deviation > 0).all(), "the scale is out of range")
    held_out = archive.array("held_out.i8", data.rows) != 0
    names = data.feature_names, data.class_names, styles, data.label_name
    return Dataset(points, labels, held_out, *names, scale, data.source)


def _start(saved: _Start, folder: str, archive: Archive) -> Start:
    weights = archive.array(f"{folder}/start.f64", -1)
    _require(len(saved.measured) <= 16, "a start has too many measurements")
    measured = {
        name: archive.array(f"{folder}/measured/{number}.f64", *shape)
        for number, (name, shape) in enumerate(saved.measured.items())
    }
    _require(
        all(np.isfinite(array).all() for array in (weights, *measured.values())), "a start is not finite"
    )
    _require(0 <= saved.iteration <= LAST_ITERATION, "a start's iteration is out of range")
    return Start(weights, saved.iteration, measured)


def _run(
    dataset: Dataset, settings: Settings, record: _Record | None, folder: str, archive: Archive
) -> Run | None:
    if record is None and settings.start is None:
        return None
    try:
        run = Run(dataset, settings)
    except InputError:
        # The data still opens, and training says what is wrong.
        return None
    # Measurements of the wrong shape fail here, and not in the middle of a picture.
    with np.errstate(all="ignore"):
        run.problem.encoder.inputs(dataset.points[:3])
    if record is None or not getattr(run.learner, "restorable", True):
        return None
    first, numbers = run.history.first, archive.array(f"{folder}/curves.f64", -1, len(CURVES))
    iterations, last = record.iterations, first + len(numbers) - 1
    is_ordered = bool(iterations) and list(iterations) == sorted(set(iterations))
    _require(is_ordered and iterations[0] >= first and iterations[-1] == last, "the curves are incomplete")
    _require(np.isfinite(numbers[:, CURVES.index("accuracy")]).all(), "an accuracy is not a number")
    _require(len(record.sizes) == len(iterations) and min(record.sizes) >= 0, "the weights are incomplete")
    flat = archive.array(f"{folder}/weights.f64", sum(record.sizes))
    weights = np.split(flat, np.cumsum(record.sizes)[:-1])
    fits = np.isfinite(flat).all() and all(map(run.learner.accepts, weights))
    _require(fits, "the weights do not fit the model")
    status = None if record.status is None else Status(record.status)
    run.history = History.restored(first, numbers, dict(zip(iterations, weights, strict=True)), status)
    return run


def _within(array: Floats, limit: float) -> bool:
    return bool(-limit <= array.min(initial=0) and array.max(initial=0) <= limit)


def _require(holds: bool | np.bool_, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
