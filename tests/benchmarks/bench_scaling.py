"""How time and memory grow: with the data, the window, the runs, the iterations and the hours.

SOAK_MINUTES sets how long the last row plays and edits.
"""

import gc
import os
import random
import time
import tracemalloc

import numpy as np

from gui.inspector import VIEWS
from model.comparison.runs import compare_classifiers
from model.experiment import Experiment
from model.history import History
from model.settings import Settings
from model.training import Run, train
from tests.benchmarks.harness import WINDOW_SIZE, Row, fresh_seed, median_ms, resident_mib
from tests.benchmarks.stage import Stage, blobs

SOAK_MINUTES = float(os.environ.get("SOAK_MINUTES", 1))


def rows():
    yield from ten_times_the_data()
    stage = Stage()
    yield from large_frames(stage)
    yield long_curves(stage)
    yield soak(stage)


def ten_times_the_data():
    small, large = blobs(100_000), blobs(1_000_000)
    for name in "logistic", "network", "qda", "tree", "knn":
        settings = Settings.of({"classifier": name, "iterations": 10})
        for what, cost, unit in ("Fit", _fit_ms, "ms"), ("Memory to fit", _fit_mib, "MiB"):
            tenfold = 10 * cost(small, settings)
            yield Row(f"{what} {name}, 1M points", cost(large, settings), "10 × 100,000", tenfold, unit=unit)


def _fit_ms(data, settings):
    return median_ms(lambda: train(data, settings), 3, warm_ups=0)


def _fit_mib(data, settings):
    tracemalloc.start()
    train(data, settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def large_frames(stage):
    stage.open(blobs(10_000), iterations=60)
    stage.document.edit("compare", compare_classifiers(stage.document.experiment))
    stage.player.seek(60)
    for layout in "side-by-side", "overlaid":
        stage.document.set_view(layout=layout)
        stage.settle()
        yield Row(f"Frame, six classifiers, {layout}, 10,000 points", stage.frame_ms(40))
    stage.open(blobs(200), classifier="network", layers=[64] * 6, iterations=50)
    yield Row("Frame, network of 6 × 64 units, 200 points", stage.frame_ms(40))
    stage.window.resize(3840, 2160)
    for name in "logistic", "network":
        stage.open(blobs(10_000), classifier=name, iterations=50)
        yield Row(f"Frame, 3840 × 2160 window, {name}, 10,000 points", stage.frame_ms(40))
    stage.window.resize(*WINDOW_SIZE)


def long_curves(stage):
    """A short run's numbers, repeated: a real million iterations would take minutes."""
    experiment = Experiment(blobs(200), (Settings.of({"iterations": 1_000_000}),))
    short = train(experiment.dataset, experiment.settings.changed({"iterations": 999, "rate": 0.001})).history
    run = Run(experiment.dataset, experiment.settings)
    weights = {1000 * iteration: kept for iteration, kept in short.kept()}
    run.history = History.restored(0, np.repeat(short.numbers, 1000, axis=0), weights, short.status)
    stage.document.open(experiment, [run])
    stage.settle()
    places = iter(range(500_000, 1_000_000, 1000))
    return Row(
        "Scrubbing a million iterations",
        median_ms(lambda: (stage.player.seek(next(places)), stage.paint()), 40),
    )


def soak(stage):
    """The growth over the second half, by when every library and cache is in use."""
    chance, began, halfway = random.Random(fresh_seed()), time.monotonic(), None
    stage.open(blobs(2000), iterations=200)
    while (minutes := (time.monotonic() - began) / 60) < SOAK_MINUTES:
        stage.document.change_settings({"classifier": chance.choice(["logistic", "network", "tree", "knn"])})
        stage.document.set_view(tab=chance.choice(VIEWS).name)
        stage.player.play()
        stage.wait(400)
        place = (chance.uniform(-2, 2), chance.uniform(-2, 2))
        stage.click(place)
        stage.drag(place, (0, 0), place[::-1])
        stage.wait(300)
        stage.trigger("undo")
        if halfway is None and minutes > SOAK_MINUTES / 2:
            halfway = _at_rest(stage)
    return Row(f"Memory after {SOAK_MINUTES:g} min of use", _at_rest(stage), "halfway", halfway, unit="MiB")


def _at_rest(stage):
    stage.document.change_settings({"classifier": "logistic"})
    stage.player.seek(None)
    stage.settle()
    gc.collect()
    return resident_mib()
