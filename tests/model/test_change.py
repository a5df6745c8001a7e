import gc
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from model.data.change import ARRAYS, Change
from model.data.dataset import Dataset
from model.data.generators import generate
from model.data.samples import SAMPLES
from model.data.split import with_held_out


def some(dataset, rng):
    return np.flatnonzero(rng.random(len(dataset)) < rng.choice([0.02, 0.3, 1]))


EDITS = [
    lambda data, rng: data.added(rng.integers(0, 2, (rng.integers(9), data.dimensions)) * 1.0, -1),
    lambda data, rng: data.removed(some(data, rng)),
    lambda data, rng: data.moved(rows := some(data, rng), -data.points[rows]),
    lambda data, rng: data.relabelled(some(data, rng), -1),
    lambda data, rng: data.with_class(),
    lambda data, rng: data.without_class(0),
    lambda data, rng: data.with_features([1, 0]),
    lambda data, rng: data.subset(rng.permutation(len(data))),
    lambda data, rng: with_held_out(data, 0.3),
    lambda data, rng: Dataset.empty(),
    lambda data, rng: SAMPLES["zoo"].load(),
]


def contents(dataset):
    arrays = [*(getattr(dataset, name) for name in ARRAYS), dataset.scale.mean, dataset.scale.deviation]
    names = dataset.feature_names, dataset.class_names, dataset.class_styles, dataset.source
    return [(array.shape, array.dtype, array.tobytes()) for array in arrays], names


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from(["zoo", "three_classes", "thirteen"]),
    st.lists(st.lists(st.sampled_from(EDITS), max_size=2), min_size=1, max_size=4),
    st.integers(0, 999),
)
def test_any_edits_can_be_undone_and_redone_to_the_bit(name, steps, seed):
    rng, states = np.random.default_rng(seed), [SAMPLES[name].load()]
    for edits in steps:
        states.append(states[-1])
        for edit in edits:
            states[-1] = edit(states[-1], rng)
    changes = list(map(Change.between, states, states[1:]))
    expected, dataset = list(map(contents, states)), states[-1]
    for change, earlier in zip(changes[::-1], expected[-2::-1], strict=True):
        assert contents(dataset := change.revert(dataset)) == earlier
    for change, later in zip(changes, expected[1:], strict=True):
        assert contents(dataset := change.apply(dataset)) == later


@pytest.mark.parametrize(
    "edit",
    [
        lambda data, rows: data.added(np.zeros((len(rows), 2)), 0),
        lambda data, rows: data.moved(rows, np.zeros((len(rows), 2))),
        lambda data, rows: data.relabelled(rows, 1),
        lambda data, rows: data.removed(rows),
    ],
)
@pytest.mark.parametrize("count", [1, 2, 500])
def test_a_stroke_keeps_only_the_rows_that_it_touched(edit, count):
    before = generate({"size": 20_000})
    after = edit(before, np.random.default_rng(0).choice(len(before), count, replace=False))
    change, arrays = Change.between(before, after), [weakref.ref(before.points), weakref.ref(after.points)]
    assert change.nbytes <= 64 * count
    del before, after
    gc.collect(0)
    assert all(array() is None for array in arrays)


def test_a_wrong_list_of_removed_rows_does_no_harm():
    before = Dataset.of(np.arange(40.0).reshape(20, 2), np.arange(20) % 2, "ab")
    after = before.removed(np.array([3])).removed(np.array([7]))
    change = Change.between(before, after)
    assert np.array_equal(change.revert(after).points, before.points)
    assert np.array_equal(change.apply(before).points, after.points)
