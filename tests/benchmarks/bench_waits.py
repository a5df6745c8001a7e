"""Every classifier, optimizer, feature map and overlay on small, large and wide data: the worst waits.

WAITS_SHOWN sets how many are listed for each dataset.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gui.canvas.canvas import LAYERS
from model.classifiers import CLASSIFIERS
from model.errors import InputError
from model.experiment import Experiment
from model.feature_maps import FEATURE_MAPS
from model.optimizers import OPTIMIZERS
from model.settings import Settings
from tests.benchmarks.bench_responsiveness import wide_table
from tests.benchmarks.harness import Row, once_ms
from tests.benchmarks.stage import Stage, blobs

SHOWN = int(os.environ.get("WAITS_SHOWN", 3))
PATIENCE_MS = 20_000
CHOICES = [
    *({"classifier": name} for name in CLASSIFIERS),
    *({"optimizer": name} for name in OPTIMIZERS),
    *({"feature-map": name} for name in FEATURE_MAPS),
]


def datasets():
    for size in 200, 10_000, 1_000_000:
        for classes in 2, 12:
            yield f"{size:,} points, {classes} classes", blobs(size, classes)
    yield "60,000 × 784", wide_table()


def first_picture(stage, data, choice):
    """The wait for the first iteration on screen, and the longest freeze until then. None if refused."""
    experiment = Experiment(data, (Settings.of(choice),), iteration=1)

    def is_there():
        moment = stage.frame.moment
        is_shown = moment and moment.run.settings == experiment.settings and not stage.player.is_catching_up
        return is_shown or stage.frame.obstacle or time.perf_counter() - began > PATIENCE_MS / 1000

    with stage.heartbeat() as freezes:
        began = time.perf_counter()
        stage.document.open(experiment)
        stage.waitUntil(is_there)
        stage.paint()
        wait = 1000 * (time.perf_counter() - began)
    return None if stage.frame.obstacle else (wait, max(freezes))


def in_window(stage, title, data):
    waits, freezes = {}, {}
    for choice in CHOICES:
        [name] = choice.values()
        try:
            found = first_picture(stage, data, choice)
        except InputError:
            continue
        if found:
            waits[name], freezes[name] = found
    stage.open(data, iterations=2)
    for name in dict.fromkeys(layer.name for layer in LAYERS if layer.name):
        freezes[name] = stage.longest_freeze_ms(lambda name=name: stage.document.set_overlay(name, True))
        stage.document.set_overlay(name, False)
    for what, found in ("First picture", waits), ("Freeze", freezes):
        for name in sorted(found, key=found.get, reverse=True)[:SHOWN]:
            yield Row(f"{what}, {title} ({name})", found[name])


def on_command_line(folder):
    import pandas as pd

    main = [sys.executable, str(Path(__file__).parents[2] / "main.py")]
    for size in 200, 1_000_000:
        data, table = blobs(size), folder / "points.csv"
        pd.DataFrame(data.points, columns=["x", "y"]).assign(label=data.labels).to_csv(table, index=False)
        for words in ["fit"], ["render", "-o", str(folder / "picture.png")]:
            command = [*main, *words, str(table), "--optimizer", "lbfgs"]
            elapsed = once_ms(lambda c=command: subprocess.run(c, check=True, capture_output=True))
            yield Row(f"boundary-lab {words[0]}, L-BFGS, {size:,} points", elapsed)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        yield from on_command_line(Path(folder))
    stage = Stage()
    # A library's first import is paid for once, whatever the size of the data.
    list(in_window(stage, "", blobs(100)))
    for title, data in datasets():
        yield from in_window(stage, title, data)
