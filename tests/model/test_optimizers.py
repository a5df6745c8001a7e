from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import hinge_loss, log_loss
from sklearn.svm import SVC

from model import batch, losses
from model.batch import Batch
from model.data.dataset import Dataset
from model.errors import InputError
from model.optimizers import OPTIMIZERS, first_order
from model.optimizers.mini_batches import batch_rows
from model.optimizers.newton import newton_direction
from model.outputs import Softmax
from model.settings import Settings
from model.training import Run, train


def sample(name):
    table = np.loadtxt(Path(__file__).parents[2] / "resources/samples" / name, delimiter=",", skiprows=1)
    names, labels = np.unique(table[:, -1], return_inverse=True)
    return Dataset.of(table[:, :-1], labels, list(map(str, names)))


def fit(dataset, **chosen):
    return train(dataset, Settings.of(chosen))


def standard(dataset):
    return dataset.scale.apply(dataset.points)


TWO, THREE = sample("two_classes.csv"), sample("three_classes.csv")


# Two updates on f = w², from w = 1, with η = 0.1, β = 0.5 and ρ = 0.75.
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (first_order.gradient_descent, [0.8, 0.64]),
        (first_order.momentum, [0.8, 0.8 - 0.1 - 0.16]),
        (first_order.nesterov, [0.8, 0.8 - 0.1 - 0.14]),
        (first_order.adagrad, [0.9, 0.9 - 0.18 / (4 + 3.24) ** 0.5]),
        (first_order.rmsprop, [0.8, 0.8 - 0.16 / (0.75 + 0.64) ** 0.5]),
        (first_order.adam, [0.9, 0.9 - 0.1 * (1.4 / 0.75) / ((0.75 + 0.81) / 0.4375) ** 0.5]),
    ],
)
def test_each_rule_follows_its_worked_example(rule, expected):
    steps = rule(np.ones(1), lambda w: 2 * w, {"rate": 0.1, "momentum": 0.5, "decay": 0.75})
    assert [w[0] for w in islice(steps, 2)] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("name", OPTIMIZERS)
@pytest.mark.parametrize(("dataset", "optimum"), [(TWO, 0.259403), (THREE, 0.260172)], ids=["two", "three"])
def test_each_optimizer_reaches_the_optimum(name, dataset, optimum):
    excess = fit(dataset, optimizer=name, iterations=3000).history.step().loss - optimum
    assert -1e-6 < excess < (3e-3 if name in ("sgd", "rmsprop") else 1e-5)


def test_sgd_gets_close_whatever_the_seed():
    assert max(fit(TWO, optimizer="sgd", seed=seed).history.step().loss for seed in range(6)) < 0.265


def test_an_epoch_uses_each_row_once_and_the_next_has_another_order():
    rows = [batch_rows({"batch": 4, "seed": 1}, 10, update) for update in range(6)]
    first, second = np.concatenate(rows[:3]).tolist(), np.concatenate(rows[3:]).tolist()
    assert sorted(first) == sorted(second) == list(range(10))
    assert first != second


def test_sgd_learns_from_its_batch_and_reports_the_loss_of_all():
    step = fit(TWO, optimizer="sgd", rate=0.5, batch=8, iterations=1).history.step()
    rows, inputs = batch_rows({"batch": 8, "seed": 0}, 200, 0), np.c_[standard(TWO), np.ones(200)]
    assert step.weights == pytest.approx(0.5 * (TWO.labels[rows] - 0.5) @ inputs[rows] / 8)
    assert step.loss == pytest.approx(log_loss(TWO.labels, 1 / (1 + np.exp(-inputs @ step.weights))))
    assert step.passes == 8 / 200


@pytest.mark.parametrize(
    ("hessian", "gradient", "expected"),
    [
        ([[2, 1], [1, 2]], [3, 0], [-2, 1]),
        ([[1, 1], [1, 1]], [2, 2], [-1, -1]),
        ([[2, 0], [0, -4]], [2, 2], [-1, -0.5]),
        ([[1e-20, 0], [0, 1e20]], [1e-20, 1e20], [-1, -1]),
        ([[0, 0], [0, 0]], [1, 1], [0, 0]),
    ],
    ids=["regular", "singular", "indefinite", "badly scaled", "zero"],
)
def test_newtons_direction(hessian, gradient, expected):
    assert newton_direction(np.array(hessian, float), np.array(gradient, float)) == pytest.approx(expected)


def test_newton_solves_least_squares_in_one_step_with_a_feature_twice():
    twice = TWO.with_features([0, 0, 1])
    step = fit(twice, classifier="least-squares", optimizer="newton").history.step()
    assert step.iteration == 1
    assert step.weights == pytest.approx(np.linalg.lstsq(np.c_[standard(twice), np.ones(200)], TWO.labels)[0])


def test_newton_only_ever_descends_in_a_network():
    run = fit(TWO, classifier="network", layers="3", optimizer="newton", iterations=15)
    curve = run.history.curve("loss")
    assert (np.diff(curve) < 0).all()
    assert curve[-1] < 0.26


def test_l1_gives_exact_zeros_where_scikit_learn_does():
    noise = np.random.default_rng(0).normal(size=(200, 4))
    data = Dataset.of(np.c_[TWO.points, noise], TWO.labels, "AB")
    peer = LogisticRegression(C=1 / (0.05 * 200), l1_ratio=1, solver="saga", tol=1e-9, max_iter=9999)
    peer.fit(standard(data), data.labels)
    history = fit(data, l1=0.05).history
    assert history.status == "converged"
    assert history.step().weights == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-4)
    assert history.step().weights[2:6].tolist() == [0, 0, 0, 0]


@pytest.mark.parametrize("name", ["gd", "adam", "bfgs", "lbfgs", "cg"])
def test_svm_reaches_scikit_learns_objective(name):
    peer = SVC(kernel="linear", C=1 / (0.01 * 200), tol=1e-8).fit(standard(TWO), TWO.labels)
    optimum = hinge_loss(TWO.labels, peer.decision_function(standard(TWO))) + 0.005 * (peer.coef_**2).sum()
    history = fit(TWO, classifier="svm", optimizer=name).history
    assert history.step().loss == pytest.approx(optimum, rel=1e-3)
    assert history.status == "converged"


@pytest.mark.parametrize("classifier", ["logistic", "one-vs-rest", "least-squares"])
@pytest.mark.parametrize("dataset", [TWO, THREE], ids=["two", "three"])
def test_the_hessian_is_the_gradients_derivative(classifier, dataset):
    learner = Run(dataset, Settings.of({"classifier": classifier, "l2": 0.1})).learner
    objective, weights = learner.objective(), np.cos(np.arange(len(learner.start)))
    expected = approx_fprime(weights, lambda at: objective(at).gradient)
    assert objective.hessian(weights) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("size", [0, 1, 1e4])
def test_softmax_loss_is_right_with_fifty_classes_and_any_scores(size):
    scores, labels = size * np.random.default_rng(0).normal(size=(50, 999)), np.arange(999) % 50
    expected, points = -log_softmax(scores, axis=0)[labels, np.arange(999)], Batch(scores, labels, 50)
    assert losses.SoftmaxCrossEntropy()(scores, points)[0] == pytest.approx(expected)
    assert losses.SoftmaxCrossEntropy().total(scores, points)[0] == pytest.approx(expected.sum(), rel=1e-12)
    assert Softmax().count_right(scores, points) == (scores.argmax(axis=0) == labels).sum()


def test_sigmoid_loss_keeps_its_digits_at_both_ends():
    scores = np.array([[-1e9, -705, -40, 0, 40, 1e9]])
    found, slopes = losses.SigmoidCrossEntropy()(scores, Batch(scores, np.ones(6, np.int8), 2))
    assert found == pytest.approx(np.logaddexp(0, -scores[0]), rel=1e-14, abs=0)
    assert slopes[0] == pytest.approx([-1, -1, -1, -0.5, -np.exp(-40), 0], rel=1e-14, abs=0)


def test_blocks_and_threads_do_not_change_the_result(monkeypatch):
    large = THREE.subset(np.tile(np.arange(200), 400))
    expected = fit(THREE, iterations=3).history.step().weights
    threaded = fit(large, iterations=3).history.step().weights
    monkeypatch.setattr(batch, "THREADS", 1)
    assert threaded == pytest.approx(expected, rel=1e-10)
    assert threaded.tolist() == fit(large, iterations=3).history.step().weights.tolist()


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"classifier": "svm", "optimizer": "newton"}, "newton cannot go with svm"),
        ({"optimizer": "adam", "l1": 0.1}, "adam cannot go with an L1"),
        ({"classifier": "perceptron", "optimizer": "cg"}, "cg cannot go with perceptron"),
        *(
            ({"classifier": "network", "layers": "99,99", "optimizer": name}, f"{name} needs.*5,000.*lbfgs")
            for name in ("bfgs", "newton", "nelder-mead")
        ),
    ],
)
def test_pairings_that_cannot_work_are_refused_by_name(chosen, message):
    with pytest.raises(InputError, match=message):
        fit(TWO, **chosen)
