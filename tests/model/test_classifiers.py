"""What is particular to each classifier, on examples small enough to work by hand."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from model.classifiers import CLASSIFIERS, ensembles
from model.classifiers.learner import Status
from model.classifiers.network import ACTIVATIONS
from model.data.dataset import Dataset
from model.errors import InputError
from model.optimizers import OPTIMIZERS
from model.predictor import Predictor
from model.problem import Start
from model.settings import Settings
from model.training import Run, train

ROOT = Path(__file__).parents[2]
CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def data(points, labels):
    labels = np.asarray(labels)
    points = np.asarray(points, float).reshape(len(labels), -1)
    return Dataset.of(points, labels, [str(n) for n in range(labels.max() + 1)])


def fit(dataset, name, start=None, **chosen):
    return train(dataset, Settings({"classifier": name, "standardize": False, **chosen}, start))


def xor():
    return data(CORNERS, [0, 1, 1, 0])


def xor_clouds():
    corners = np.tile(CORNERS, (40, 1))
    return data(
        3 * corners - 1.5 + np.random.default_rng(0).normal(0, 0.5, (160, 2)), corners.sum(axis=1) % 2
    )


def polar(radii, angles, labels):
    points = np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
    return data(points + np.random.default_rng(0).normal(0, 0.08, points.shape), labels)


def rings():
    labels = np.arange(100) % 2
    return polar(1 + 1.5 * labels, np.arange(100.0), labels)


def spirals():
    labels, along = np.arange(200) % 2, np.linspace(0.08, 1, 200)
    return polar(3 * along, np.pi * (4 * along + labels), labels)


@pytest.mark.parametrize("shape", [xor, xor_clouds, rings, spirals])
@pytest.mark.parametrize(("seed", "standardize"), [(0, False), (1, True)])
def test_the_default_network_solves(shape, seed, standardize):
    run = fit(shape(), "network", seed=seed, standardize=standardize, iterations=300)
    assert run.history.step().accuracy >= 0.99


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_solves_spirals(activation):
    assert fit(spirals(), "network", activation=activation, iterations=400).history.step().accuracy >= 0.99


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_network_trains_with_every_optimizer(optimizer):
    iterations = {"newton": 20, "sgd": 1500, "nelder-mead": 800}.get(optimizer, 250)
    run = fit(rings(), "network", optimizer=optimizer, layers="6", iterations=iterations)
    assert run.history.step().accuracy >= 0.9


def test_two_logistic_units_feed_a_third():
    learner = Run(xor(), Settings({"classifier": "network", "layers": "2", "activation": "sigmoid"})).learner
    weights = np.array([-2, 2, -1, 2, -2, -1, 10, 10, -6.5])
    inputs = np.vstack([np.transpose(CORNERS), np.ones(4)])
    assert [layer.tolist() for layer in learner.layers(weights)] == [
        [[-2, 2, -1], [2, -2, -1]],
        [[10, 10, -6.5]],
    ]
    (hidden,) = learner.activations(weights, inputs)
    assert hidden.round(3).tolist() == [[0.269, 0.731, 0.047, 0.269], [0.269, 0.047, 0.731, 0.269]]
    assert (learner.scores(weights, inputs)[0] > 0).tolist() == [False, True, True, False]


def test_the_perceptron_corrects_one_mistake_an_iteration():
    history = fit(data([[1, 0], [3, 2], [0, 2]], [1, 1, 0]), "perceptron").history
    # The first point scores 0, which is wrong; the second is then right, and the third wrong.
    assert [weights.tolist() for _, weights in history.kept()] == [
        [0, 0, 0],
        [1, 0, 1],
        [1, -2, 0],
        [4, 0, 1],
        [4, -2, 0],
    ]
    assert history.status is Status.CONVERGED


def test_the_perceptron_takes_from_the_best_rival():
    start = Start(np.array([0.0, 0, 1, 0, 2, 0]))
    run = fit(data([2, -1, 5], [0, 1, 2]), "perceptron", start, iterations=1, rate=0.5)
    assert run.predictor().data_weights.tolist() == [[1, 0.5], [1, 0], [1, -0.5]]


def test_the_perceptron_never_settles_on_xor():
    history = fit(xor(), "perceptron", iterations=50).history
    assert (history.status, history.last) == (Status.LIMIT, 50)


@pytest.mark.parametrize("name", ["lda", "qda", "naive-bayes"])
def test_the_gaussians_shown_are_the_model(name):
    dataset = data(xor_clouds().points * [1, 50] + 9, np.arange(160) % 4 % 3)
    predictor = fit(dataset, name).predictor()
    gaussians = predictor.learner.gaussians(predictor.weights)
    joint = np.array(
        [g.prior * multivariate_normal(g.mean, g.covariance).pdf(dataset.points) for g in gaussians]
    )
    assert predictor.probabilities(dataset.points) == pytest.approx(joint / joint.sum(axis=0))
    assert gaussians[1].mean == pytest.approx(dataset.points[dataset.labels == 1].mean(axis=0))
    assert predictor.learner.singular_classes() == ()


@pytest.mark.parametrize(("name", "singular"), [("lda", ()), ("qda", (1, 2)), ("naive-bayes", (2,))])
def test_singular_classes_are_named_and_a_constant_feature_is_not_blamed(name, singular):
    points = np.column_stack([[*CORNERS, [3, 3], [4, 5], [5, 7], [9, 0]], np.full(8, 0.1)])
    run = Run(data(points, [0, 0, 0, 0, 1, 1, 1, 2]), Settings({"classifier": name}))
    assert run.learner.singular_classes() == singular


@pytest.mark.parametrize("name", ["lda", "qda"])
def test_a_copied_feature_changes_no_probability(name):
    plain = xor_clouds().removed(np.arange(0, 100, 4))
    copied = data(np.column_stack([plain.points, 1.8 * plain.points[:, 0] + 32]), plain.labels)
    run = fit(copied, name)
    expected = fit(plain, name).predictor().probabilities(plain.points)
    assert run.predictor().probabilities(copied.points) == pytest.approx(expected)
    assert run.learner.singular_classes() == (0, 1)


def test_a_tight_class_is_not_taken_for_a_singular_one():
    tight = 1e-7 * np.array(CORNERS)
    predictor = fit(data([*tight, *(np.array(CORNERS) + 5)], [0] * 4 + [1] * 4), "qda").predictor()
    assert predictor.learner.gaussians(predictor.weights)[0].covariance * 4e14 == pytest.approx(
        np.eye(2), abs=1e-6
    )


@pytest.mark.parametrize("name", ["qda", "naive-bayes"])
def test_a_short_line_is_drawn_along_itself(name):
    predictor = fit(data([[0, 0], [0.02, 0], [4, 4], [5, 3], [6, 6]], [0, 0, 1, 1, 1]), name).predictor()
    along, across = np.diag(predictor.learner.gaussians(predictor.weights)[0].covariance)
    assert along == pytest.approx(1e-4)
    assert 0 < across < along / 10


@pytest.mark.parametrize("name", ["qda", "naive-bayes"])
def test_one_point_inside_a_large_class_keeps_its_place(name):
    points = np.random.default_rng(0).normal(size=(5000, 2))
    run = fit(data([*points, [0, 0]], [0] * 5000 + [1]), name)
    assert run.predictor().predict(np.array([[0, 0], [0.1, 0]])).tolist() == [1, 0]


@pytest.mark.parametrize("name", ["lda", "qda", "naive-bayes", "bernoulli-nb"])
def test_impossible_weights_are_not_accepted(name):
    run = fit(rings(), name)
    assert not run.learner.accepts(-run.history.step().weights)


@pytest.mark.parametrize("standardize", [True, False])
def test_naive_bayes_doubts_the_only_point_like_it(standardize):
    table = np.loadtxt(ROOT / "resources/samples/thirteen.csv", delimiter=",", skiprows=1)
    run = fit(
        data(table[:, :2], table[:, 2].astype(int) - 1), "bernoulli-nb", smoothing=0, standardize=standardize
    )
    probabilities = run.predictor().probabilities(np.array([[1, 1], [0.51, 0.51], [0.49, 1]]))
    assert probabilities[0] == pytest.approx([3 / 7, 3 / 7, 0])


def test_a_tree_is_its_cells():
    predictor = fit(spirals(), "tree").predictor()
    probes = np.random.default_rng(1).uniform(-4, 4, (300, 2))
    cells = predictor.learner.cells(predictor.weights)
    inside = np.array([((probes > cell.low) & (probes <= cell.high)).all(axis=1) for cell in cells])
    assert (inside.sum(axis=0) == 1).all()
    assert np.array_equal(predictor.probabilities(probes), np.array([c.shares for c in cells]).T @ inside)


def test_a_tree_splits_midway_even_where_the_first_split_gains_nothing():
    run = fit(xor(), "tree")
    nodes = run.learner.nodes(run.history.step().weights)
    assert nodes.feature.tolist() == [0, 1, 1, -1, -1, -1, -1]
    assert nodes.threshold[:3] == pytest.approx(0.5)
    assert nodes.children[:4].tolist() == [[1, 2], [3, 4], [5, 6], [-1, -1]]
    assert run.history.curve("accuracy").tolist() == [0.5, 0.5, 0.75, 1]
    assert run.history.status is Status.CONVERGED
    assert fit(xor(), "tree", iterations=2).history.status is Status.LIMIT


@pytest.mark.parametrize("unit", [1, 0.1, 0.7, 1e-9, 3e8])
def test_a_point_exactly_midway_goes_left_in_any_units(unit):
    predictor = fit(data(np.array([0, 1, 3, 7]) * unit, [0, 0, 1, 1]), "tree", standardize=True).predictor()
    assert predictor.predict(np.array([[2], [2.000001]]) * unit).tolist() == [0, 1]


def test_a_tree_parts_adjacent_floats_and_fifty_classes_in_a_row():
    assert not fit(data(1 + np.arange(4) * 2.0**-52, [0, 1, 0, 1]), "tree").predictor().mistakes.any()
    assert not fit(data(np.arange(150), np.arange(150) // 3), "tree").predictor().mistakes.any()


@pytest.mark.parametrize(
    ("node", "column", "value"),
    [
        (0, 0, 2),
        (0, 0, -2),
        (0, 0, 0.5),
        (0, 2, 0),
        (1, 2, 1),
        (1, 2, 5),
        (2, 2, 1e300),
        (3, 0, 0),
        (3, 2, 5),
        (3, 3, -1),
        (3, 3, 0),
    ],
)
def test_a_damaged_tree_is_not_accepted(node, column, value):
    run = fit(xor(), "tree")
    table = run.history.step().weights.reshape(7, 5).copy()
    assert run.learner.accepts(table.ravel())
    table[node, column] = value
    assert not run.learner.accepts(table.ravel())


@pytest.mark.parametrize(("smallest", "k"), [(1, 1), (2, 1), (3, 3), (4, 3), (5, 5), (20, 5)])
def test_the_smallest_class_can_win_the_automatic_vote(smallest, k):
    assert fit(data(np.arange(40), np.arange(40) // (40 - smallest)), "knn").learner.values["neighbors"] == k


def test_more_neighbours_than_points_means_all_of_them():
    run = fit(data([0, 1, 2, 9], [0, 0, 0, 1]), "knn", neighbors=50)
    assert run.predictor().probabilities(np.array([[9.0]])).ravel().tolist() == [0.75, 0.25]


def test_ties_between_copies_do_not_favour_the_top_of_the_file():
    run = fit(data(np.zeros(3000), np.repeat([0, 1], [1000, 2000])), "knn", neighbors=301)
    assert run.predictor().probabilities(np.zeros((1, 1)))[1] == pytest.approx(2 / 3, abs=0.08)


def test_many_threads_can_ask_a_fresh_learner():
    run = fit(spirals(), "knn")
    fresh = Predictor(Run(run.dataset, run.settings).learner, run.history.step().weights)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(fresh.predict, [run.dataset.points] * 8))
    assert all(np.array_equal(answer, run.predictor().predictions) for answer in answers)


@pytest.mark.parametrize(
    ("name", "rows", "features", "classes"),
    [
        ("kernel-svm", 5001, 1, 2),
        ("gaussian-process", 1001, 1, 2),
        ("knn", 100_001, 11, 2),
        ("qda", 50, 500, 50),
    ],
)
def test_data_too_large_for_the_method_is_refused_with_a_remedy(name, rows, features, classes):
    dataset, settings = (
        data(np.zeros((rows, features)), np.arange(rows) % classes),
        Settings({"classifier": name}),
    )
    with pytest.raises(InputError, match="limit") as refusal:
        Run(dataset, settings)
    assert Run(dataset, settings.changed(refusal.value.remedy.changes)).settings["classifier"] != name


@pytest.mark.parametrize("name", ["random-forest", "gradient-boosting"])
def test_ensembles_learn_large_data_from_samples(name, monkeypatch):
    whole = fit(rings(), name, iterations=40).history.step()
    monkeypatch.setattr(ensembles, "ROWS_A_TREE", 50)
    sampled = fit(rings(), name, iterations=40).history.step()
    assert sampled.loss != whole.loss
    assert sampled.accuracy == 1


def test_without_scikit_learn_its_classifiers_give_the_install_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    refused = [name for name, classifier in CLASSIFIERS.items() if classifier.refusal({})]
    assert refused == ["random-forest", "gradient-boosting", "kernel-svm", "gaussian-process"]
    with pytest.raises(InputError, match=r"pip install .*\[sklearn\]"):
        Settings.of({"classifier": "random-forest"})


def test_offering_the_classifiers_imports_no_slow_library():
    script = (
        "import sys; from model.classifiers import CLASSIFIERS;"
        "[c.refusal({}) for c in CLASSIFIERS.values()];"
        "print({'scipy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "set()"
