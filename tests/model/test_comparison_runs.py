from dataclasses import replace

import numpy as np
import pytest

from model import limits
from model.classifiers import CLASSIFIERS
from model.comparison.kinds import loss_kind, objective_key
from model.comparison.names import run_names
from model.comparison.results import results
from model.comparison.runs import branch, compare_classifiers, pin, race_optimizers, remove, select
from model.data.samples import SAMPLES
from model.data.split import with_held_out
from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.problem import Start
from model.settings import Settings
from model.training import Run, train

TWO, THREE = SAMPLES["two_classes"].load(), SAMPLES["three_classes"].load()


def experiment_with(dataset=TWO, **chosen):
    return Experiment(dataset, (Settings.of({"iterations": 30, **chosen}),))


@pytest.mark.parametrize(
    ("chosen", "names"),
    [
        ([{"l2": 1}], ["Logistic regression"]),
        ([{}, {}], ["Logistic regression", "Logistic regression (2)"]),
        ([{}, {"optimizer": "adam"}], ["Gradient descent", "Adam"]),
        ([{}, {"loss": "squared"}], ["cross-entropy", "squared error"]),
        ([{}, {"rate": 0.1}, {"rate": 2}], ["automatic rate", "rate 0.1", "rate 2"]),
        ([{}, {"optimizer": "adam", "l2": 0.1}], ["Gradient descent", "Adam, L2 penalty 0.1"]),
        ([{}, {"classifier": "svm"}], ["Logistic regression", "Linear SVM"]),
        (
            [{}, {"feature-map": "polynomial"}, {"feature-map": "polynomial", "degree": 9}],
            ["plain features", "polynomial, degree 2", "polynomial, degree 9"],
        ),
    ],
)
def test_runs_are_named_by_their_differences(chosen, names):
    assert run_names([Settings.of(each) for each in chosen]) == names


def test_every_classifier_and_setting_can_be_named():
    for classifier in CLASSIFIERS:
        base = Settings.of({"classifier": classifier})
        for name, parameter in base.parameters.items():
            for value in getattr(parameter, "options", None) or getattr(parameter, "usual", None) or ():
                other = Settings({"classifier": classifier, name: value})
                assert ("(2)" in run_names([base, other])[1]) == (other == base)


def test_a_pinned_run_stays_while_its_twin_is_edited():
    experiment = pin(experiment_with()).with_changes({"rate": 0.1})
    assert [run["rate"] for run in experiment.runs] == [None, 0.1]
    experiment = select(pin(experiment).with_changes({"rate": 2}), 1)
    assert [remove(experiment, n).settings["rate"] for n in range(3)] == [0.1, 2, 0.1]
    assert remove(select(experiment, 2), 2).settings["rate"] == 0.1
    with pytest.raises(InputError, match="only run"):
        remove(experiment_with(), 0)
    with pytest.raises(InputError, match="At most 6"):
        pin(pin(pin(pin(experiment))))


def test_an_unchanged_branch_of_gradient_descent_follows_its_parent():
    experiment = experiment_with()
    parent = train(TWO, experiment.settings)
    experiment = branch(experiment, parent.predictor(10), 10)
    child = train(TWO, experiment.settings)
    assert experiment.iteration == 10 and experiment.runs[0] == parent.settings
    np.testing.assert_array_equal(child.history.curve("loss")[:21], parent.history.curve("loss")[10:])
    assert run_names(experiment.runs) == ["Logistic regression", "from iteration 10"]
    assert objective_key(child) == objective_key(parent)


def test_a_model_without_weights_cannot_branch():
    experiment = Experiment(TWO, (Settings.of({"classifier": "tree"}),))
    with pytest.raises(InputError, match="cannot branch"):
        branch(experiment, train(TWO, experiment.settings).predictor(1), 1)


def test_a_racer_has_exactly_the_numbers_that_it_has_alone():
    start = Start(np.array([-2.0, 1.0, 0.5]))
    frame = Frame.computed(race_optimizers(experiment_with(l2=0.01).with_start(start)))
    assert [run["optimizer"] for run in frame.experiment.runs] == ["gd", "momentum", "adam", "cg", "newton"]
    assert len({objective_key(moment.run) for moment in frame.moments}) == 1
    for moment in frame.moments:
        chosen = {"iterations": 30, "l2": 0.01, "optimizer": moment.run.settings["optimizer"]}
        alone = train(TWO, Settings.of(chosen, start))
        np.testing.assert_array_equal(moment.run.history.curve("loss"), alone.history.curve("loss"))


def test_a_race_leaves_out_what_is_refused():
    assert [run["optimizer"] for run in race_optimizers(experiment_with(l1=0.1)).runs] == ["gd", "sgd"]
    wide = experiment_with(SAMPLES["zoo"].load(), **{"feature-map": "polynomial"})
    assert race_optimizers(wide).runs[-1]["optimizer"] == "lbfgs"
    assert len(race_optimizers(Experiment.blank()).runs) == 5


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_races_and_comparisons_start_from_any_classifier(classifier):
    experiment = Experiment(THREE, (Settings.of({"classifier": classifier}).changed({"seed": 7}),))
    race = race_optimizers(experiment)
    runs = [Run(THREE, settings) for settings in race.runs]
    assert len({run.settings["optimizer"] for run in runs}) == 5
    assert len({(objective_key(run), run.learner.start.tobytes()) for run in runs}) == 1
    compared = compare_classifiers(experiment)
    assert compared.settings == experiment.settings
    assert len({run["classifier"] for run in compared.runs}) == limits.RUNS


@pytest.mark.parametrize(
    ("dataset", "first", "second", "same_objective", "comparable"),
    [
        (TWO, {}, {"optimizer": "sgd", "seed": 3}, True, True),
        (TWO, {}, {"classifier": "one-vs-rest"}, True, True),
        (THREE, {}, {"classifier": "softmax"}, True, True),
        (TWO, {"l2": 0.1}, {"l2": 0.1, "optimizer": "cg"}, True, True),
        (TWO, {}, {"classifier": "softmax"}, False, True),
        (TWO, {}, {"standardize": False}, False, True),
        (TWO, {"feature-map": "rbf"}, {"feature-map": "rbf", "bump-width": 2}, False, True),
        (TWO, {"classifier": "network"}, {"classifier": "network", "seed": 1}, True, True),
        (TWO, {"classifier": "network"}, {"classifier": "network", "activation": "sigmoid"}, False, True),
        (TWO, {"classifier": "lda"}, {"classifier": "qda"}, False, True),
        (TWO, {}, {"classifier": "perceptron"}, False, False),
        (THREE, {}, {"classifier": "one-vs-rest"}, False, False),
        (TWO, {}, {"loss": "squared"}, False, False),
        (TWO, {"loss": "squared"}, {"loss": "squared", "classifier": "softmax"}, False, False),
        (TWO, {}, {"l2": 0.1}, False, False),
        (TWO, {"l2": 0.1}, {"l2": 0.1, "standardize": False}, False, False),
    ],
)
def test_only_like_is_compared_with_like(dataset, first, second, same_objective, comparable):
    one, other = Run(dataset, Settings.of(first)), Run(dataset, Settings.of(second))
    assert (objective_key(one) == objective_key(other)) == same_objective
    assert (loss_kind(one) == loss_kind(other)) == comparable


def test_the_table_shows_a_divergence_beside_a_run_that_goes_on():
    dataset = with_held_out(TWO, 0.25)
    experiment = pin(experiment_with(dataset, classifier="least-squares", rate=100))
    frame = Frame.computed(experiment.with_changes({"rate": 0.01}))
    wild, calm = results(frame)
    assert (wild.name, wild.status, calm.status, calm.iterations) == (
        "rate 100",
        "diverged",
        "limit reached",
        30,
    )
    assert calm.held_out_accuracy == (~frame.moment.predictor.mistakes[dataset.held_out]).mean()
    rewound = Frame.of(replace(frame.experiment, iteration=3), [None, frame.moment.run])
    assert [(row.status, row.iterations) for row in results(rewound)] == [("no model", None), ("learning", 3)]
