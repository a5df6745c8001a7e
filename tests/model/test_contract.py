"""What every classifier in the registry promises."""

from functools import cache

import numpy as np
import pytest

from model.classifiers import CLASSIFIERS
from model.classifiers.network import ACTIVATIONS
from model.classifiers.optimized import OptimizedLearner
from model.data.dataset import Dataset
from model.interruption import Cancelled, supervised
from model.predictor import Predictor
from model.settings import Settings
from model.training import Run, train

PROBES = np.random.default_rng(1).normal(0, 2, (60, 3))

every_classifier = pytest.mark.parametrize("name", CLASSIFIERS)
two_and_three_classes = pytest.mark.parametrize("classes", [2, 3])


def clouds(classes, stretch=1.0, shift=0.0):
    labels = np.arange(60) % classes
    points = np.random.default_rng(0).normal(size=(60, 3)) + 2.5 * np.eye(3)[labels]
    return Dataset.of(points * stretch + shift, labels, "abc"[:classes])


def settings(name, **chosen):
    return Settings({"classifier": name, "iterations": 12, "seed": 5, **chosen})


@cache
def trained(name, classes):
    return train(clouds(classes), settings(name))


def optimized_variants():
    for name in CLASSIFIERS:
        plain = settings(name)
        if "optimizer" in plain.values:
            for loss in ("cross-entropy", "squared") if "loss" in plain.values else (None,):
                for activation in ACTIVATIONS if "activation" in plain.values else (None,):
                    yield name, loss, activation


@two_and_three_classes
@pytest.mark.parametrize(("name", "loss", "activation"), list(optimized_variants()))
def test_gradient_matches_finite_differences(name, loss, activation, classes):
    chosen = settings(name, loss=loss, activation=activation, layers="4,3", l2=0.1)
    learner = Run(clouds(classes), chosen).learner
    assert isinstance(learner, OptimizedLearner)
    objective = learner.objective()
    weights = np.random.default_rng(2).normal(0, 0.7, len(learner.start))
    nudges = 1e-6 * np.eye(len(weights))
    expected = [(objective(weights + h).loss - objective(weights - h).loss) / 2e-6 for h in nudges]
    assert objective(weights).gradient == pytest.approx(expected, abs=1e-7)


@every_classifier
@two_and_three_classes
def test_scores_are_finite_and_probabilities_sum_to_one(name, classes):
    run = trained(name, classes)
    points = np.vstack([PROBES, PROBES * 1e6, PROBES * 1e100])
    for iteration in (0, None):
        predictor = run.predictor(iteration)
        assert np.isfinite(predictor.scores(points)).all()
        if (probabilities := predictor.probabilities(points)) is not None:
            assert probabilities.shape == (classes, len(points))
            assert (probabilities >= 0).all()
            assert probabilities.sum(axis=0) == pytest.approx(1)


@every_classifier
def test_no_points_get_no_answers(name):
    assert trained(name, 3).predictor().predict(np.empty((0, 3))).shape == (0,)


@every_classifier
def test_a_seed_repeats_its_run_exactly(name):
    first, second = trained(name, 3), train(clouds(3), settings(name))
    assert np.array_equal(first.history.curve("loss"), second.history.curve("loss"))
    assert np.array_equal(first.predictor().scores(PROBES), second.predictor().scores(PROBES))


@pytest.mark.parametrize("name", ["network", "random-forest"])
def test_another_seed_gives_another_run(name):
    assert (
        train(clouds(3), settings(name, seed=6)).history.step().loss != trained(name, 3).history.step().loss
    )


@every_classifier
@two_and_three_classes
def test_units_change_no_standardized_prediction(name, classes):
    stretch, shift = np.array([1e-9, 1e7, 1]), np.array([0, -3e7, 1e4])
    moved = train(clouds(classes, stretch, shift), settings(name)).predictor()
    expected = trained(name, classes).predictor().scores(PROBES)
    assert moved.scores(PROBES * stretch + shift) == pytest.approx(expected, abs=1e-6)


@every_classifier
@two_and_three_classes
def test_each_recorded_step_describes_its_own_weights(name, classes):
    run = trained(name, classes)
    for iteration in range(run.history.last + 1):
        step = run.history.step(iteration)
        loss = run.learner.assess(step.weights, run.problem.training)[0]
        if isinstance(run.learner, OptimizedLearner):
            loss += run.learner.objective().penalty(step.weights)
        assert step.loss == pytest.approx(loss)
        assert step.accuracy == pytest.approx(1 - run.predictor(iteration).mistakes.mean())
    assert run.learner.direct == (run.history.last == 0)


@every_classifier
def test_weights_alone_restore_the_model_where_that_is_promised(name):
    run, fresh = trained(name, 3), Run(clouds(3), settings(name)).learner
    weights = run.history.step().weights.copy()
    assert fresh.accepts(weights) == fresh.restorable
    assert not fresh.accepts(weights[:-1])
    if fresh.restorable:
        assert Predictor(fresh, weights).scores(PROBES) == pytest.approx(run.predictor().scores(PROBES))


@every_classifier
def test_linear_rows_give_the_scores_in_the_data_units(name):
    predictor = trained(name, 2).predictor()
    is_linear = CLASSIFIERS[name].family == "Linear" or name == "lda"
    assert (predictor.data_weights is not None) == is_linear
    if is_linear:
        rows = predictor.data_weights
        assert len(rows) == (2 if name == "softmax" else 1)
        assert rows[:, :-1] @ PROBES.T + rows[:, -1:] == pytest.approx(predictor.scores(PROBES))


@every_classifier
def test_an_iteration_looks_the_same_during_and_after_training(name):
    run, seen = Run(clouds(3), settings(name)), []
    run.train(lambda step: seen.append(run.predictor(step.iteration).scores(PROBES)))
    for iteration, scores in enumerate(seen):
        assert np.array_equal(run.predictor(iteration).scores(PROBES), scores)


@every_classifier
def test_a_rough_picture_is_close_to_the_exact_one(name):
    predictor = trained(name, 3).predictor()
    assert predictor.scores(PROBES, rough=True) == pytest.approx(predictor.scores(PROBES), abs=1e-4)


@every_classifier
def test_no_iterations_gives_one_step(name):
    history = train(clouds(3), settings(name, iterations=0)).history
    assert len(history) == 1
    assert history.status is not None


@every_classifier
def test_training_can_be_cancelled(name):
    def cancel(progress):
        raise Cancelled

    run = Run(clouds(3), settings(name))
    with supervised(cancel), pytest.raises(Cancelled):
        run.train()
    assert run.history.status is None


@every_classifier
def test_held_out_rows_are_scored_and_not_learned(name):
    labels = np.arange(len(PROBES)) % 3
    run = train(clouds(3).added(PROBES, labels, held_out=True), settings(name))
    predicted = trained(name, 3).predictor().predict(PROBES)
    assert run.history.step().loss == pytest.approx(trained(name, 3).history.step().loss)
    assert run.history.step().test_accuracy == pytest.approx(np.mean(predicted == labels))
    assert np.isfinite(run.history.curve("test_loss")).all()


@every_classifier
def test_it_works_behind_a_feature_map(name):
    # Only the square of the feature tells these classes apart by one cut.
    points = np.array([-3, -2.8, -2.6, -2.4, -2.2, 2.2, 2.4, 2.6, 2.8, 3, *np.linspace(-1, 1, 10)])[:, None]
    dataset = Dataset.of(points, np.arange(20) // 10, "ab")
    run = train(dataset, settings(name, **{"feature-map": "polynomial", "degree": 2, "iterations": 30}))
    assert run.history.step().accuracy == 1
