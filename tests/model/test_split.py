from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.cuts import flattened
from model.data.dataset import UNLABELLED, Dataset
from model.data.samples import SAMPLES
from model.data.split import NO_FOLD, stratified_folds, with_held_out
from model.errors import InputError
from model.experiment import Experiment


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(0, 30), min_size=1, max_size=5), st.floats(0.01, 0.9), st.integers(0, 9))
def test_each_class_gives_its_share_and_keeps_a_point(sizes, share, seed):
    labels = np.append(np.repeat(np.arange(len(sizes)), sizes), UNLABELLED)
    dataset = Dataset.of(np.arange(len(labels), dtype=float)[:, None], labels, "ABCDE"[: len(sizes)])
    split = with_held_out(dataset, share, seed)
    assert (np.abs(sizes - split.class_counts - np.multiply(sizes, share)) <= 1).all()
    assert ((split.class_counts > 0) == (dataset.class_counts > 0)).all()
    assert not split.held_out[-1]


def test_a_split_is_seeded_and_scaled_by_its_training_rows():
    iris = SAMPLES["iris"].load()
    split = with_held_out(iris, 0.3, 1)
    assert split.class_counts.tolist() == [35, 35, 35]
    assert (with_held_out(split, 0.3, 1).held_out == split.held_out).all()
    assert (with_held_out(iris, 0.3, 2).held_out != split.held_out).any()
    assert split.scale.mean == pytest.approx(iris.points[~split.held_out].mean(axis=0))
    cleared = with_held_out(split, 0)
    assert not cleared.held_out.any()
    assert cleared.scale.deviation == pytest.approx(iris.points.std(axis=0))


def test_folds_are_even_and_leave_held_out_rows_alone():
    wine = with_held_out(SAMPLES["wine"].load(), 0.2)
    folds = stratified_folds(wine, 5)
    assert ((folds == NO_FOLD) == wine.held_out).all()
    counts = np.array([np.bincount(wine.labels[folds == fold]) for fold in range(5)])
    assert np.ptp(counts, axis=0).max() <= 1 and np.ptp(counts.sum(axis=1)) <= 1


def test_impossible_splits_are_refused():
    xor = SAMPLES["xor"].load()
    with pytest.raises(InputError, match="there are 4"):
        stratified_folds(xor, 5)
    with pytest.raises(InputError, match="Held-out share"):
        with_held_out(xor, 1)


def test_axes_that_were_fitted_to_the_labels_cannot_be_tested_on():
    noise = Dataset.of(np.random.default_rng(0).normal(size=(60, 40)), np.arange(60) % 2, "AB")
    fitted = flattened(Experiment(noise)).dataset
    for split in partial(with_held_out, share=0.3), partial(stratified_folds, count=5):
        with pytest.raises(InputError, match="flatter"):
            split(fitted)
    principal = flattened(Experiment(noise).with_view(plane="principal")).dataset
    assert with_held_out(principal, 0.3).testing.sum() == 18
    assert flattened(Experiment(with_held_out(noise, 0.3))).dataset.testing.sum() == 18
