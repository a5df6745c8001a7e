"""The longest freeze in each kind of action on large data, and the memory that it takes."""

import subprocess
import sys
from pathlib import Path

import numpy as np

from gui.inspector import VIEWS
from model.comparison.runs import race_optimizers
from model.data.dataset import Dataset
from tests.benchmarks.harness import Row, fresh_seed, peak_mib
from tests.benchmarks.stage import Stage, blobs
from tests.gui.user import NO_BUTTON, RIGHT

FRAME_MS = 1000 / 60


def actions(stage, data):
    """Each is one event of the user's, with the work that follows from it."""
    document = stage.document

    def stroke(tool):
        def draw():
            stage.trigger(f"tool-{tool}")
            way = [(x, np.sin(3 * x)) for x in np.linspace(-1, 1, 12)]
            stage.press(way[0])
            for place in way[1:]:
                stage.wait(16)
                stage.move(place)
            stage.wait(16)
            stage.release(way[-1])
            stage.trigger("tool-add")

        return draw

    def load():
        document.load_data("load", data)
        stage.player.seek(None)

    def change(**settings):
        document.change_settings(settings)
        stage.player.seek(None)

    yield "load", load
    yield "hover", lambda: stage.move((0.3, 0.2), NO_BUTTON)
    yield "zoom", lambda: stage.wheel((0, 0), 1)
    yield "fit", lambda: stage.trigger("fit")
    yield "remove a point", lambda: stage.click((0, 0), RIGHT)
    yield "drag a point", stroke("add")
    yield "brush", stroke("brush")
    yield "erase", stroke("erase")
    yield "undo", document.undo
    yield "lasso", stroke("select")
    yield "select none", lambda: document.select(np.empty(0, int))
    yield "play", lambda: (stage.player.play(), stage.wait(600), stage.player.seek(None))
    for view in VIEWS:
        yield view.title, lambda view=view: document.set_view(tab=view.name)
    document.set_view(tab="")
    yield "table", lambda: stage.trigger("show-table")
    yield "close table", lambda: stage.trigger("show-table")
    for classifier in "qda", "tree", "logistic":
        yield classifier, lambda classifier=classifier: change(classifier=classifier, iterations=8)
    yield "race", lambda: document.edit("race", race_optimizers(document.experiment))
    yield "end of the race", lambda: stage.player.seek(None)


def freezes(stage, data):
    stage.open("three_classes", optimizer="lbfgs", iterations=15)
    return {name: stage.longest_freeze_ms(action) for name, action in actions(stage, data)}


def wide_table():
    rng = np.random.default_rng(fresh_seed())
    labels = rng.integers(10, size=60_000)
    points = rng.standard_normal((60_000, 784))
    points += 0.1 * rng.standard_normal((10, 784))[labels]
    return Dataset.of(points, labels, "0123456789")


def peak_in_window(size):
    """In a process of its own: load, train to the end, and draw."""
    stage = Stage()
    stage.open(blobs(size), optimizer="lbfgs")
    stage.wheel((0, 0), 1)
    stage.settle()
    print(peak_mib())


def rows():
    for size, ceiling in (100_000, 300), (1_000_000, 500):
        code = f"from tests.benchmarks.{Path(__file__).stem} import peak_in_window; peak_in_window({size})"
        said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        yield Row(f"Peak memory, {size:,} points", float(said), ceiling=ceiling, unit="MiB")
    stage = Stage()
    # A library's first import is paid for once, whatever the size of the data.
    first = freezes(stage, blobs(200))
    yield Row(f"Longest freeze on first use, 200 points ({max(first, key=first.get)})", max(first.values()))
    for size, classes, frames in (100_000, 3, 3), (1_000_000, 3, 6), (1_000_000, 12, 6):
        found = freezes(stage, blobs(size, classes))
        work = f"Longest freeze, {size:,} points, {classes} classes ({max(found, key=found.get)})"
        yield Row(work, max(found.values()), ceiling=frames * FRAME_MS)
    found = freezes(stage, wide_table())
    yield Row(
        f"Longest freeze, 60,000 × 784 ({max(found, key=found.get)})",
        max(found.values()),
        ceiling=6 * FRAME_MS,
    )
