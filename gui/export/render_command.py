"""`boundary-lab render`: the window's exports, with no window."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QWidget
from shiboken6 import delete

from gui.app import application
from gui.background import stop_all_workers
from gui.canvas.canvas import LAYERS
from gui.export.formats import FILM_SIZE, LARGEST_SIDE, SMALLEST_SIDE, STILL_SIZE, STILLS, Printer
from gui.export.sheet import Sheet, Size
from gui.export.subjects import SUBJECTS, Subject
from gui.style import apply_style
from gui.theme import THEMES
from model.arguments import open_as_asked
from model.errors import InputError
from model.experiment import Experiment
from model.exports.film import Film, still
from model.frame import Frame
from model.plane import plane_for


def render(arguments: Namespace) -> int:
    path, theme = arguments.output, THEMES[arguments.theme]
    kind = _kind(path)
    size = _size(arguments.size or (STILL_SIZE if kind in STILLS else FILM_SIZE))
    subject = SUBJECTS[_one_of("--view", arguments.view, SUBJECTS)]
    for name in arguments.show or ():
        _one_of("--show", name, sorted({layer.name for layer in LAYERS if layer.name} | {"none"}))

    source = open_as_asked(arguments)
    experiment = source.experiment
    if arguments.show is not None:
        experiment = _with_overlays(experiment, arguments.show)
    film = None if kind in STILLS else Film(experiment, source.runs)
    frame = film.frame(len(film) - 1) if film else still(experiment, source.runs)
    # An experiment may have been saved before it had two classes. Its points are still a picture.
    if frame.obstacle and (source.table or np.count_nonzero(frame.dataset.class_counts) > 1):
        raise frame.obstacle
    _check_applies(subject, frame)

    application()
    root = QWidget()
    try:
        apply_style(root, theme)
        sheet = Sheet(root, subject, theme, size, captioned=film is not None)
        if film:
            Printer(sheet).write_film(path, kind, film)
        else:
            Printer(sheet).write_still(path, kind, frame)
        undrawn = [name for name in arguments.show or () if name not in {"none", *sheet.overlays_drawn()}]
    finally:
        stop_all_workers()
        delete(root)
    idle = [f"--show {name} has no effect on this picture." for name in undrawn]
    for note in (*(source.table.doubts if source.table else ()), *source.notes, *idle):
        print(f"boundary-lab: {note}", file=sys.stderr)
    return 0


def _kind(path: Path) -> str:
    """Checked before training, which may take long."""
    kind = path.suffix[1:].lower()
    if kind not in (*STILLS, "gif"):
        raise InputError(f"The name of the output must end in .png, .svg, .pdf or .gif, unlike “{path}”.")
    if not path.parent.is_dir():
        raise InputError(f"“{path}” could not be written: its folder does not exist.")
    return kind


def _size(size: Size) -> Size:
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
        raise InputError(
            f"--size must be from {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side, not {size[0]}x{size[1]}."
        )
    return size


def _one_of(option: str, name: str, names: Iterable[str]) -> str:
    if name not in names:
        raise InputError(f"{option} has no “{name}”. It takes: {', '.join(names)}.")
    return name


def _with_overlays(experiment: Experiment, names: Sequence[str]) -> Experiment:
    """As in the Show menu, an overlay whose angles matter standardizes axes that have different scales."""
    experiment = experiment.with_view(overlays=frozenset(names) - {"none"})
    wants_equal_axes = any(layer.name in names and layer.needs_equal_axes for layer in LAYERS)
    if wants_equal_axes and not plane_for(experiment.dataset, experiment.view).equal_axes:
        return experiment.with_view(standardized_axes=True, bounds=None)
    return experiment


def _check_applies(subject: Subject, frame: Frame) -> None:
    if not subject.applies(frame):
        others = ", ".join(name for name, other in SUBJECTS.items() if other.applies(frame))
        raise InputError(f"--view {subject.name} has nothing to show for this model. These have: {others}.")
