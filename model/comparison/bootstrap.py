"""How sure is the boundary? The same model, trained on points drawn again from the ones at hand."""

from collections.abc import Iterator

import numpy as np

from model.comparison.trials import retrained
from model.data.dataset import Dataset
from model.interruption import checkpoint
from model.predictor import Predictor
from model.settings import Settings

RESAMPLES = 20


def bootstrap(
    dataset: Dataset,
    settings: Settings,
    iteration: int | None = None,
    count: int = RESAMPLES,
    seed: int = 0,
    threshold: float = 0.5,
) -> Iterator[Predictor]:
    """One model a resample, at that iteration or at its end. Each holds its resample: keep few of them."""
    for number in range(count):
        checkpoint(number / count)
        run = retrained(resampled(dataset, np.random.default_rng([seed, number])), settings, iteration)
        yield Predictor(run.learner, run.history.step().weights, threshold)


def resampled(dataset: Dataset, rng: np.random.Generator) -> Dataset:
    """The training rows, drawn with replacement. A class that the draw misses gets one of its points back."""
    rows = np.flatnonzero(dataset.training)
    drawn = rng.choice(rows, len(rows))
    counts = np.bincount(dataset.labels[drawn], minlength=len(dataset.class_names))
    missed = np.flatnonzero((counts == 0) & (dataset.class_counts > 0))
    spares = np.array([rng.choice(rows[dataset.labels[rows] == label]) for label in missed], np.intp)
    return dataset.subset(np.sort(np.concatenate([drawn, spares])))
