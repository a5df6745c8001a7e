"""The experiment that a page sets up, built on that of the page before."""

from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

import numpy as np

from model import limits
from model.data.dataset import UNLABELLED, Dataset
from model.errors import InputError, TooFewClassesError
from model.experiment import Experiment
from model.lessons.checks import checked, one_of, place_among, within
from model.lessons.data import experiment_from
from model.parameters import ITERATIONS, Matrix, declared
from model.problem import Start
from model.saving import view_from_plain, view_to_plain
from model.settings import ROOTS, Settings
from model.training import Run
from model.view import View

KEYS = {
    "data": dict,
    "probes": list,
    "settings": dict,
    "start": list,
    "runs": list,
    "selected": int,
    "view": dict,
    "iteration": int,
}
OVERLAYS = ("mistakes", "contours", "weights", "geometry", "loss-shares", "bayes", "bootstrap")
TABS = ("numbers", "landscape", "surface", "inside", "metrics")
_VIEW_KEYS = {each.name.replace("_", "-"): object for each in fields(View)}
_ROWS = Matrix(name="", label="It", help="", default=None)


@dataclass(frozen=True, eq=False)
class State:
    # What `data` gave, and what the pages have said since.
    base: Experiment
    said: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def after(cls, before: Self | None, page: dict[str, Any], folder: Path) -> Self:
        """`data` starts afresh. Otherwise `settings` and `view` add to the last, and the rest replace."""
        if "data" in page:
            with within("data"):
                before = cls(experiment_from(page["data"], folder))
        if before is None:
            raise InputError("“data” is missing: the first page must say what the points are.")
        said = {key: value for key, value in before.said.items() if key != "iteration"}
        if "runs" in page:
            said.pop("selected", None)
        for key in KEYS.keys() & page.keys() - {"data"}:
            said[key] = said.get(key, {}) | page[key] if KEYS[key] is dict else page[key]
        return cls(before.base, said)

    def experiment(self) -> Experiment:
        dataset, said = self._dataset(), self.said
        runs = self._runs(dataset)
        with within("selected"):
            usual = 0 if said.get("runs") else self.base.selected
            selected = place_among(said.get("selected", usual + 1), len(runs), "run")
        with within("view"):
            view = _view(self.base.view, said.get("view", {}), dataset)
        with within("iteration"):
            iteration = ITERATIONS.read(said["iteration"]) if "iteration" in said else self.base.iteration
        return Experiment(dataset, runs, selected, iteration, self.base.keep_learning, view)

    def _dataset(self) -> Dataset:
        dataset = self.base.dataset
        if not self.said.get("probes"):
            return dataset
        with within("probes"):
            probes = np.array(_ROWS.read(self.said["probes"]))
            if probes.shape[1] != dataset.dimensions:
                raise InputError(f"Each needs {dataset.dimensions} numbers, one for each feature.")
            return dataset.added(probes, UNLABELLED)

    def _runs(self, dataset: Dataset) -> tuple[Settings, ...]:
        common, start, own = self.said.get("settings", {}), self.said.get("start"), self.said.get("runs")
        with within("settings"):
            checked(common, dict.fromkeys(declared(ROOTS), object))
        if not own:
            with within("settings" if not start else "settings and start"):
                return tuple(_settings(run, common, start, dataset) for run in self.base.runs)
        limits.check(len(own), limits.RUNS, "runs", "It")
        runs = []
        for number, given in enumerate(own, 1):
            with within(f"run {number}"):
                checked(given, dict.fromkeys(declared(ROOTS), object) | {"start": list})
                changes = common | {name: value for name, value in given.items() if name != "start"}
                runs.append(_settings(self.base.settings, changes, given.get("start", start), dataset))
        return tuple(runs)


def _settings(base: Settings, changes: dict[str, Any], rows: list[Any] | None, dataset: Dataset) -> Settings:
    changes = {name: None if value == "auto" else value for name, value in changes.items()}
    for name, value in changes.items():
        if value is not None:
            with within(name):
                declared(ROOTS)[name].read(value)
    kept = base.changed(changes) if base.chosen or base.start else base
    chosen = {name: value for name, value in {**kept.chosen, **changes}.items() if value is not None}
    settings = Settings.of(chosen, kept.start)
    if rows is not None:
        settings = settings.starting_at(_start(rows))
    # Whatever would keep it from training is a mistake in the file, and is better told now.
    with suppress(TooFewClassesError):
        Run(dataset, settings)
    return settings


def _start(rows: list[Any]) -> Start | None:
    """One row of numbers, or several, which in a network differ in length."""
    if not rows:
        return None
    rows = rows if isinstance(rows[0], list) else [rows]
    return Start(np.concatenate([_ROWS.but(label="The start").read([row])[0] for row in rows]))


def _view(base: View, given: dict[str, Any], dataset: Dataset) -> View:
    """As in a saved experiment, but with names for classes and features, and points counted from 1."""
    checked(given, _VIEW_KEYS | {"overlays": list, "plane-features": list})
    plain = view_to_plain(base)
    for key, value in given.items():
        name = key.replace("-", "_")
        with within(key):
            plain[name] = getattr(View(), name) if value == "auto" else _view_value(key, value, dataset)
            alone = view_from_plain({name: plain[name]}, dataset)
            if value != "auto" and getattr(alone, name) is None:
                raise InputError("It does not fit this data. Bounds are left, right, bottom and top.")
    return view_from_plain(plain, dataset)


def _view_value(key: str, value: Any, dataset: Dataset) -> Any:
    classes, features = dataset.class_names, dataset.feature_names
    match key:
        case "overlays":
            return [one_of(name, OVERLAYS, "overlay") for name in value]
        case "tab":
            return one_of(value, TABS, "tab")
        case "chosen-point":
            return place_among(value, len(dataset), "point")
        case "focus-class":
            return classes.index(one_of(str(value), classes, "class"))
        case "plane-features":
            return [features.index(one_of(name, features, "feature")) for name in value]
    return value
