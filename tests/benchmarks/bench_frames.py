"""Frames and clicks in the whole window."""

import statistics
import warnings

import numpy as np
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from gui.inspector import VIEWS
from model.classifiers import CLASSIFIERS
from model.comparison.runs import race_optimizers
from tests.benchmarks.harness import Row, median_ms, once_ms
from tests.benchmarks.stage import Script, Stage, blobs

PEER = "the script"


def rows():
    warnings.simplefilter("ignore")
    stage = Stage()
    yield from frames(stage)
    yield from clicks(stage)
    yield from race_and_views(stage)
    yield from classifiers(stage)


def frames(stage):
    for size, target in (200, 5), (10_000, 15), (100_000, 100):
        stage.open(data := blobs(size), iterations=130)
        yield Row(
            f"Frame, 3 classes, {size:,} points", stage.frame_ms(), PEER, Script(data).frame_ms(), target
        )
    stage.open(data := blobs(200), classifier="network", layers="16,16", iterations=130)
    script = Script(data, MLPClassifier((16, 16), activation="tanh"))
    yield Row("Frame, network 2-16-16-3, 200 points", stage.frame_ms(), PEER, script.frame_ms(), 3)


def clicks(stage):
    def click(place):
        stage.document.edit_points("add point", stage.document.dataset.added(np.array([place]), 0))
        stage.waitUntil(
            lambda: stage.frame.moment.run.dataset is stage.document.dataset and stage.frame.moment.is_last
        )
        stage.paint()

    for size, target in (200, 3), (10_000, 6), (100_000, 12):
        stage.open(blobs(size), optimizer="lbfgs")
        times = []
        for x in np.linspace(-1, 1, 9):
            times.append(once_ms(lambda x=x: click((x, 0.1))))
            stage.settle()
        script = Script(data := stage.document.dataset)
        assert (
            stage.frame.moment.step.loss
            <= log_loss(data.labels, script.estimator.predict_proba(data.points)) + 1e-6
        )
        theirs = median_ms(lambda script=script: (script.fit(), script.draw()), 5)
        yield Row(
            f"Click to refitted picture, {size:,} points",
            statistics.median(times),
            f"{PEER} with its fit",
            theirs,
            target,
        )


def race_and_views(stage):
    stage.open(data := blobs(10_000), iterations=130)
    stage.document.edit("race", race_optimizers(stage.document.experiment))
    stage.trigger("end")
    stage.settle()
    yield Row(
        "Frame, race of five, 10,000 points", stage.frame_ms(), f"{PEER}, one run", Script(data).frame_ms(), 5
    )

    for view in VIEWS:
        stage.open(data, iterations=130, **({"classifier": "network"} if view.name == "inside" else {}))
        stage.window.inspector.hide()
        bare = stage.frame_ms()
        stage.window.inspector.show()
        stage.document.set_view(tab=view.name)
        stage.settle()
        assert stage.window.inspector.current.name == view.name
        yield Row(
            f"Frame with {view.title} open, 10,000 points", stage.frame_ms(), "no view open", bare, 1 / 2
        )


def classifiers(stage):
    for size in 200, 100_000:
        data = blobs(size)
        for name in CLASSIFIERS:
            stage.open(data, classifier=name, iterations=12, iteration=12)
            if stage.frame.moment is None:
                continue
            # Under three iterations, there is no other frame to go on to.
            if stage.frame.iteration < 3:
                yield Row(f"Frame while panning, {name}, {size:,} points", median_ms(lambda: pan(stage)))
            else:
                yield Row(f"Frame, {name}, {size:,} points", stage.frame_ms(20))


def pan(stage):
    stage.document.set_view(bounds=stage.canvas.picture_viewport.panned(3, 0))
    stage.paint()
