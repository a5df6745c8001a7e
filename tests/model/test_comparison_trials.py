import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from model.classifiers import CLASSIFIERS
from model.comparison.bootstrap import bootstrap
from model.comparison.cross_validation import cross_validate
from model.comparison.sweep import Sweep, sweep_values, sweepable, unfinished_note
from model.data.dataset import Dataset
from model.data.generators import generate
from model.data.samples import SAMPLES
from model.data.split import stratified_folds, with_held_out
from model.errors import InputError
from model.settings import Settings
from model.training import train

IRIS, TWO = SAMPLES["iris"].load(), SAMPLES["two_classes"].load()
NEWTON = Settings.of({"optimizer": "newton"})


def reference(l2, rows):
    return make_pipeline(StandardScaler(), LogisticRegression(C=1 / (l2 * rows), tol=1e-9, max_iter=2000))


def test_cross_validation_matches_scikit_learn_on_the_same_folds():
    ours = cross_validate(IRIS, NEWTON.changed({"l2": 0.05}), 5, seed=3)
    data = reference(0.05, 120), IRIS.points, IRIS.labels
    folds = PredefinedSplit(stratified_folds(IRIS, 5, seed=3))
    assert ours.accuracies == pytest.approx(cross_val_score(*data, cv=folds))
    losses = -cross_val_score(*data, cv=folds, scoring="neg_log_loss")
    assert [fold.held_out_loss for fold in ours.folds] == pytest.approx(losses, abs=1e-4)


def test_cross_validation_learns_nothing_from_held_out_rows_or_a_branch():
    split = with_held_out(TWO, 0.3)
    plain = cross_validate(split.removed(np.flatnonzero(split.held_out)), NEWTON)
    branched = cross_validate(split, NEWTON.starting_at(train(TWO, NEWTON).predictor().as_start(5)))
    assert branched.folds == plain.folds
    assert "from the beginning" in branched.notes[0] and not plain.notes


def test_a_class_of_one_point_counts_as_wrong_or_is_refused():
    lonely = Dataset.of(np.array([[0.0], [1], [10], [11], [30]]), np.array([0, 0, 1, 1, 2]), "ABC")
    assert cross_validate(lonely, NEWTON, 5).accuracies == [1, 1, 1, 1, 0]
    with pytest.raises(InputError, match="two points each"):
        cross_validate(lonely.without_class(0), NEWTON, 2)


def test_a_sweep_matches_scikit_learn_and_owns_up_to_its_split():
    sweep = Sweep.of(TWO, NEWTON, "l2")
    assert "60 of the 200" in sweep.notes[0]
    assert (sweep.values[0], sweep.values[-1]) == (1e-5, 10)
    training, testing = (
        (TWO.points[rows], TWO.labels[rows]) for rows in (sweep.dataset.training, sweep.dataset.testing)
    )
    for point in list(sweep)[::4]:
        model = reference(point.value, 140).fit(*training)
        assert point.trial.training_error == pytest.approx(1 - model.score(*training))
        assert point.trial.held_out_error == pytest.approx(1 - model.score(*testing))
        for loss, (x, y) in ((point.trial.training_loss, training), (point.trial.held_out_loss, testing)):
            assert loss == pytest.approx(log_loss(y, model.predict_proba(x)), abs=1e-4)
    split = with_held_out(TWO, 0.5)
    assert Sweep.of(split, NEWTON, "l2").dataset is split


def test_a_sweep_says_how_many_runs_were_cut_short():
    short, finished = (Sweep.of(TWO, run, "l2") for run in (Settings.of({"iterations": 2}), NEWTON))
    assert unfinished_note(short, list(short)).startswith("13 of 13 stopped at the iteration limit")
    assert unfinished_note(finished, list(finished)) == ""


def test_a_sweep_goes_on_past_a_value_that_is_refused():
    settings = Settings.of({"feature-map": "polynomial", "iterations": 1})
    points = list(Sweep.of(SAMPLES["wine"].load(), settings, "degree"))
    assert [point.value for point in points] == list(range(1, 13))
    assert not points[0].obstacle and "limit" in points[-1].obstacle


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_every_swept_value_is_a_valid_one(classifier):
    settings = Settings.of({"classifier": classifier})
    for name, parameter in sweepable(settings).items():
        values = list(sweep_values(parameter))
        assert values == sorted(set(values)) == [settings.changed({name: value})[name] for value in values]


def test_a_sweep_never_changes_the_optimizer():
    assert "l1" in sweepable(Settings())
    with pytest.raises(InputError, match="can be swept"):
        Sweep.of(TWO, NEWTON, "l1")


def test_bootstrap_weights_scatter_as_the_fisher_information_says():
    dataset = generate({"classes": 2, "size": 1000, "noise": 1.5})
    weights = np.array([each.data_weights[0] for each in bootstrap(dataset, NEWTON, count=150)])
    p = train(dataset, NEWTON).predictor().probabilities(dataset.points)[1]
    x = np.column_stack([dataset.points, np.ones(1000)])
    errors = np.sqrt(np.diag(np.linalg.inv((x.T * p * (1 - p)) @ x)))
    assert weights.std(axis=0) == pytest.approx(errors, rel=0.2)


@pytest.mark.parametrize("optimizer", ["gd", "cg"])
def test_bootstrap_stops_at_the_iteration_asked_for(optimizer):
    settings = Settings.of({"optimizer": optimizer, "iterations": 10})
    for predictor in bootstrap(TWO, settings, iteration=3, count=2):
        expected = train(predictor.problem.dataset, settings).predictor(3).weights
        np.testing.assert_array_equal(predictor.weights, expected)


def test_bootstrap_never_loses_a_class():
    predictors = bootstrap(SAMPLES["thirteen"].load(), Settings(), iteration=1)
    assert [predictor.classes.tolist() for predictor in predictors] == [[0, 1]] * 20
