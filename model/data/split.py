"""Holding rows out of training: one share of them, or each fold in turn."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from model.arrays import Ints, Mask
from model.data.dataset import UNLABELLED, Dataset
from model.errors import InputError
from model.parameters import Integer, Number

HELD_OUT = Number(
    name="held-out",
    label="Held-out share",
    help="The share of each class that is kept out of training, to test on.",
    default=0.0,
    low=0,
    high=0.9,
    usual=(0, 0.5),
)
FOLDS = Integer(
    name="folds",
    label="Folds",
    help="The training points are cut into this many parts, and each is held out in turn.",
    default=5,
    low=2,
    high=100,
    usual=(2, 10),
)
NO_FOLD = -1


def with_held_out(dataset: Dataset, share: float, seed: int = 0) -> Dataset:
    """Holds out that share of every class, but never a class's last point. Replaces any earlier split."""
    share = HELD_OUT.read(share)
    held_out = np.zeros(len(dataset), bool)
    if share:
        _refuse_if_fitted_to_labels(dataset)
        classes = list(_shuffled_classes(dataset, dataset.labels != UNLABELLED, seed))
        quotas = _quotas(np.array([len(rows) for rows in classes], int), share)
        for rows, quota in zip(classes, quotas, strict=True):
            held_out[rows[:quota]] = True
    return replace(dataset, held_out=held_out).rescaled()


def without_test_file(dataset: Dataset) -> Dataset:
    notes = tuple(note for note in dataset.source.notes if not note.startswith("Test file:"))
    rest = dataset.removed(np.flatnonzero(dataset.held_out))
    return replace(rest, source=replace(dataset.source, notes=notes))


def stratified_folds(dataset: Dataset, count: int, seed: int = 0) -> Ints:
    """Each training row's fold, from 0; NO_FOLD for the other rows."""
    count, rows = FOLDS.read(count), int(dataset.class_counts.sum())
    _refuse_if_fitted_to_labels(dataset)
    if count > rows:
        raise InputError(f"{count} folds need at least {count} training points, and there are {rows}.")
    # Dealt out like cards, class after class, so that folds differ by at most one point of each.
    deck = np.concatenate(list(_shuffled_classes(dataset, dataset.training, seed)))
    folds = np.full(len(dataset), NO_FOLD, np.int8)
    folds[deck] = np.arange(rows) % count
    return folds


def with_fold_held_out(dataset: Dataset, folds: Ints, fold: int) -> Dataset:
    """The rows that are in a fold, with this one held out and the scale measured on the rest."""
    rows = np.flatnonzero(folds != NO_FOLD)
    return replace(dataset.subset(rows), held_out=folds[rows] == fold).rescaled()


def _refuse_if_fitted_to_labels(dataset: Dataset) -> None:
    if dataset.source.fitted_to_labels:
        raise InputError(
            "These two axes were chosen to separate the training points, so a test on them would flatter "
            "any model. Hold points out first, and then choose “Train on these two”."
        )


def _shuffled_classes(dataset: Dataset, among: Mask, seed: int) -> Iterator[Ints]:
    rng = np.random.default_rng(seed)
    for label in range(len(dataset.class_names)):
        yield rng.permutation(np.flatnonzero(among & (dataset.labels == label)))


def _quotas(sizes: Ints, share: float) -> Ints:
    """Rounded down, and then up where the remainders are largest, until the total is the share."""
    exact = sizes * share
    quotas = exact.astype(int)
    order = np.argsort(quotas - exact, kind="stable")
    can_spare = order[(quotas + 1 < sizes)[order]]
    quotas[can_spare[: max(round(exact.sum()), 1) - quotas.sum()]] += 1
    return quotas
