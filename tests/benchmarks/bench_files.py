"""Saving, opening and exporting, beside NumPy's and pandas's own files of the same numbers."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from model.data.dataset import Dataset
from model.experiment import Experiment
from model.exports.tables import write_points
from model.saving import open_experiment, save_experiment
from model.settings import Settings
from model.training import train
from tests.benchmarks.harness import Row, fresh_seed, median_ms, once_ms


def rows():
    for count in (200, 1_000_000):
        with TemporaryDirectory() as folder:
            yield from _rows(count, Path(folder))


def _rows(count, folder):
    rng = np.random.default_rng(fresh_seed())
    labels = rng.integers(3, size=count)
    dataset = Dataset.of(rng.normal(size=(count, 2)) + rng.normal(size=(3, 2))[labels], labels, "ABC")
    experiment = Experiment(dataset, (Settings({"iterations": 20}),))
    run = train(dataset, experiment.settings)
    saved, arrays, table = folder / "run.blab", folder / "run.npz", folder / "points.csv"

    def numpy_save():
        with arrays.open("wb") as file:
            np.savez(file, dataset.points, dataset.labels, dataset.held_out)
            file.flush()
            os.fsync(file.fileno())

    def numpy_load():
        with np.load(arrays) as members:
            return dict(members)

    def pandas_export():
        predictor = run.predictor()
        columns = [*dataset.points.T, labels, predictor.predictions, *predictor.probabilities(dataset.points)]
        pd.DataFrame(dict(enumerate(columns))).to_csv(table, index=False)

    ours = median_ms(lambda: save_experiment(saved, experiment, [run]))
    yield Row(f"Save, {count:,} points", ours, "numpy.savez, data alone", median_ms(numpy_save))
    ours = median_ms(lambda: open_experiment(saved))
    yield Row(f"Open, {count:,} points", ours, "numpy.load, data alone", median_ms(numpy_load))
    timed = median_ms if count < 10_000 else once_ms
    ours = timed(lambda: write_points(table, run.predictor()))
    yield Row(
        f"Export CSV with predictions, {count:,} points", ours, "DataFrame.to_csv", timed(pandas_export)
    )
