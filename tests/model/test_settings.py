import numpy as np
import pytest

from model.errors import InputError
from model.problem import Start
from model.settings import Settings

START = Start(np.zeros(3))


def test_the_default_optimizer_depends_on_the_classifier():
    assert Settings()["optimizer"] == "gd"
    assert Settings().changed({"classifier": "network"})["optimizer"] == "adam"


@pytest.mark.parametrize(
    ("chosen", "changes", "expected"),
    [
        ({"rate": 3, "l2": 0.5}, {"classifier": "softmax"}, {"rate": 3, "l2": 0.5}),
        ({"rate": 3, "l2": 0.5}, {"optimizer": "adam"}, {"rate": None, "l2": 0.5}),
        ({"rate": 3}, {"classifier": "network"}, {"rate": None}),
        ({"rate": 3}, {"rate": None}, {"rate": None}),
        ({"l2": 0.5}, {"classifier": "svm"}, {"l2": 0.01}),
        ({"feature-map": "polynomial", "degree": 5}, {"classifier": "tree"}, {"degree": 5}),
        ({"optimizer": "newton"}, {"classifier": "svm"}, {"optimizer": "gd"}),
        ({"optimizer": "adam"}, {"l1": 0.1}, {"optimizer": "gd", "l1": 0.1}),
        ({}, {"feature-map": "polynomial", "degree": 4}, {"degree": 4}),
    ],
)
def test_values_carry_over_only_where_they_mean_the_same(chosen, changes, expected):
    changed = Settings.of(chosen).changed(changes)
    assert {name: changed[name] for name in expected} == expected


def test_a_change_that_does_not_apply_is_ignored():
    assert Settings().changed({"degree": 4}) == Settings()


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({"rate": 2}, True),
        ({"optimizer": "adam"}, True),
        ({"degree": 2}, True),
        ({"degree": 3}, False),
        ({"feature-map": "rbf"}, False),
        ({"standardize": False}, False),
        ({"classifier": "softmax"}, False),
    ],
)
def test_a_start_lasts_while_its_weights_keep_their_meaning(changes, kept):
    assert (Settings.of({"feature-map": "polynomial"}, START).changed(changes).start is START) == kept


def test_picking_an_optimizer_that_cannot_work_is_refused():
    with pytest.raises(InputError, match="newton cannot go with svm"):
        Settings.of({"classifier": "svm"}).changed({"optimizer": "newton"})


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"speed": 1}, "no setting called “speed”"),
        ({"rate": "nan"}, "Rate must be a number"),
        ({"rate": 0}, "Rate must be a number"),
        ({"iterations": 2.5}, "whole number"),
        ({"iterations": 1_000_001}, "1,000,000"),
        ({"optimizer": "lion"}, "one of gd, sgd"),
        ({"feature-map": "distances", "anchors": "0,0;1"}, "equally long rows"),
    ],
)
def test_bad_values_are_refused_with_what_is_expected(chosen, message):
    with pytest.raises(InputError, match=message):
        Settings.of(chosen)
