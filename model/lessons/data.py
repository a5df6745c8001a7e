"""A page's `data`: a sample, a generator, or a table or saved experiment in the lesson's own folder."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from model.data.generators import GENERATORS, generate
from model.data.samples import SAMPLES
from model.data.split import with_held_out
from model.errors import InputError
from model.experiment import Experiment
from model.lessons.checks import checked, one_of, place_among, within
from model.saving import open_experiment
from model.settings import Settings
from model.suffixes import is_experiment

READING = {
    **dict.fromkeys(("label", "encoding", "separator", "decimal", "sheet"), str),
    "features": list,
    "header": bool,
}
COMMON = {"held-out": object, "credit": str, "colours": list}
MARKERS = 12
SOURCES = ("sample", "generator", "file", "blank")


def experiment_from(data: dict[str, Any], folder: Path) -> Experiment:
    named = [source for source in SOURCES if source in data]
    if len(named) != 1:
        raise InputError(f"It needs exactly one of {', '.join(SOURCES)}.")
    own = {key: value for key, value in data.items() if key not in COMMON}
    checked({key: data[key] for key in data.keys() - own.keys()}, COMMON)
    experiment = _source(named[0], own, folder)
    dataset = experiment.dataset
    if "held-out" in data:
        dataset = with_held_out(dataset, data["held-out"])
    if "credit" in data:
        dataset = replace(dataset, source=replace(dataset.source, credit=data["credit"]))
    if "colours" in data:
        with within("colours"):
            styles = tuple(place_among(number, MARKERS, "colour") for number in data["colours"])
            if not len(set(styles)) == len(styles) == len(dataset.class_names):
                raise InputError(f"It needs {len(dataset.class_names)} different numbers, one a class.")
        dataset = replace(dataset, class_styles=styles)
    return replace(experiment, dataset=dataset)


def _source(kind: str, data: dict[str, Any], folder: Path) -> Experiment:
    if kind == "blank":
        checked(data, {"blank": bool})
        return Experiment.blank()
    if kind == "sample":
        checked(data, {"sample": str})
        return Experiment(SAMPLES[one_of(data["sample"], SAMPLES, "sample")].load())
    if kind == "generator":
        generator = GENERATORS[one_of(data["generator"], GENERATORS, "generator")]
        checked(data, {"generator": str} | {parameter.name: object for parameter in generator.parameters})
        return Experiment(generate(data), (Settings({"standardize": False}),))
    checked(data, {"file": str, **READING})
    with within("file"):
        path = _inside(folder, data["file"])
    if is_experiment(path):
        checked(data, {"file": str})
        return open_experiment(path).experiment
    from model.data.reading import ReadOptions, read_table

    options = {key: value for key, value in data.items() if key in READING}
    if "features" in options:
        options["features"] = tuple(map(str, options["features"]))
    return Experiment(read_table(path, ReadOptions(**options)).dataset)


def _inside(folder: Path, name: str) -> Path:
    """The name is judged before the disk is touched, since a Windows path can name another machine."""
    relative = Path(name.replace("\\", "/"))
    outside = InputError(f"“{name[:80]}” is outside the lesson's folder. Copy it there, and give its name.")
    if relative.anchor or ".." in relative.parts or "://" in name:
        raise outside
    try:
        path = (folder / relative).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise outside
        if path.is_file():
            return path
    except (OSError, ValueError, RuntimeError):
        pass
    raise InputError(f"There is no file called “{name[:80]}” in the lesson's folder.")
