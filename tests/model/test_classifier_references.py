"""Results against scikit-learn, wherever it has the same model."""

import numpy as np
import pytest
from sklearn import discriminant_analysis, ensemble, linear_model, naive_bayes, svm
from sklearn.gaussian_process import GaussianProcessClassifier
from sklearn.gaussian_process.kernels import RBF
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from model.data.dataset import Dataset
from model.settings import Settings
from model.training import train

ROWS = 300


class Case:
    """Overlapping classes of unequal size and shape, in odd units, with their standardized twins."""

    def __init__(self, classes, features=3, gap=1.0):
        random = np.random.default_rng(classes)
        self.y = random.choice(classes, ROWS, p=np.arange(2, classes + 2) / sum(range(2, classes + 2)))
        shapes = np.eye(features) + random.normal(0, 0.3, (classes, features, features))
        noise = np.einsum("nij,nj->ni", shapes[self.y], random.normal(size=(ROWS, features)))
        points = (noise + gap * random.normal(size=(classes, features))[self.y]) * 7 + 100
        self.dataset = Dataset.of(points, self.y, "abcd"[:classes])
        self.z = (points - points.mean(axis=0)) / points.std(axis=0)
        self.z_probes = random.normal(size=(80, features))
        self.probes = self.z_probes * points.std(axis=0) + points.mean(axis=0)

    def ours(self, name, **chosen):
        return train(self.dataset, Settings.of({"classifier": name, **chosen})).predictor()

    def check(self, ours, theirs, tolerance=1e-9):
        theirs.fit(self.z, self.y)
        if ours.output.has_probabilities:
            found, expected = ours.probabilities(self.probes), theirs.predict_proba(self.z_probes).T
        else:
            found, expected = (
                ours.scores(self.probes),
                np.atleast_2d(theirs.decision_function(self.z_probes).T),
            )
        assert found == pytest.approx(expected, abs=tolerance)


@pytest.fixture(params=[2, 4], ids=["two classes", "four classes"])
def case(request):
    return Case(request.param)


def logistic(l2):
    return linear_model.LogisticRegression(C=1 / (l2 * ROWS), tol=1e-10, max_iter=1000)


def test_logistic(case):
    case.check(case.ours("logistic", optimizer="newton", l2=0.02), logistic(0.02), 1e-4)


def test_softmax(case):
    # Two opposite rows, each half the size, pay half of one row's penalty.
    l2 = 0.01 if case.y.max() == 1 else 0.02
    case.check(case.ours("softmax", optimizer="newton", l2=0.02), logistic(l2), 1e-4)


def test_one_vs_rest(case):
    case.check(
        case.ours("one-vs-rest", optimizer="newton", l2=0.02), OneVsRestClassifier(logistic(0.02)), 1e-4
    )


def test_least_squares(case):
    scores = case.ours("least-squares", optimizer="newton", l2=0.1).scores(case.probes)
    ridge = linear_model.Ridge(alpha=0.1 * ROWS).fit(case.z, np.eye(case.y.max() + 1)[case.y])
    assert scores == pytest.approx(ridge.predict(case.z_probes).T[-len(scores) :], abs=1e-8)


def test_svm(case):
    theirs = OneVsRestClassifier(svm.SVC(kernel="linear", C=1 / (0.05 * ROWS), tol=1e-4))
    case.check(case.ours("svm", optimizer="bfgs", l2=0.05), theirs, 0.02)


def test_perceptron():
    case = Case(2, gap=5)
    ours = case.ours("perceptron")
    assert not ours.mistakes.any()
    case.check(ours, linear_model.Perceptron(shuffle=False, tol=None, max_iter=100))


@pytest.mark.parametrize("priors", ["shares", "equal"])
def test_gaussians(case, priors):
    classes = case.y.max() + 1
    theirs = np.full(classes, 1 / classes) if priors == "equal" else None
    case.check(
        case.ours("naive-bayes", priors=priors), naive_bayes.GaussianNB(priors=theirs, var_smoothing=0)
    )
    # Its versions differ in dividing by n or by n − 1, so it is handed the estimator.
    qda = discriminant_analysis.QuadraticDiscriminantAnalysis(priors=theirs).fit(case.z, case.y)
    for label in range(classes):
        scalings, qda.rotations_[label] = np.linalg.eigh(np.cov(case.z[case.y == label].T, bias=True))
        qda.scalings_[label] = scalings
    found = case.ours("qda", priors=priors).probabilities(case.probes)
    assert found == pytest.approx(qda.predict_proba(case.z_probes).T, abs=1e-9)


def test_lda(case):
    case.check(case.ours("lda"), discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr"))


@pytest.mark.parametrize("smoothing", [0.1, 1, 3])
def test_bernoulli(case, smoothing):
    bits, probes = (case.z > 0.4) * 1.0, (case.z_probes > 0) * 1.0
    dataset = Dataset.of(bits, case.y, case.dataset.class_names)
    ours = train(dataset, Settings({"classifier": "bernoulli-nb", "smoothing": smoothing})).predictor()
    expected = naive_bayes.BernoulliNB(alpha=smoothing).fit(bits, case.y).predict_proba(probes)
    assert ours.probabilities(probes) == pytest.approx(expected.T)


@pytest.mark.parametrize("splits", [1, 4, 7])
def test_tree_grows_best_first(case, splits):
    theirs = DecisionTreeClassifier(max_leaf_nodes=splits + 1, random_state=0)
    case.check(case.ours("tree", iterations=splits), theirs)


def test_tree_of_limited_depth(case):
    case.check(case.ours("tree", depth=2), DecisionTreeClassifier(max_depth=2, random_state=0))


@pytest.mark.parametrize("features", [1, 3, 200])
@pytest.mark.parametrize("k", [1, 7, ROWS - 1])
def test_neighbours(features, k):
    case = Case(3, features)
    ours, theirs = case.ours("knn", neighbors=k), KNeighborsClassifier(k)
    case.check(ours, theirs)
    nearest = ours.learner.nearest(ours.problem.encoder.inputs(case.probes))
    assert np.array_equal(nearest.T, theirs.kneighbors(case.z_probes, return_distance=False))


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize(("ours", "theirs"), [("tanh", "tanh"), ("relu", "relu"), ("sigmoid", "logistic")])
def test_network_takes_the_same_steps(case, ours, theirs):
    chosen = {"layers": "5,4", "activation": ours, "optimizer": "gd", "rate": 0.2, "l2": 0.01}
    start = case.ours("network", iterations=0, **chosen)
    mlp = MLPClassifier((5, 4), theirs, solver="sgd", alpha=0.01 * ROWS, batch_size=ROWS, momentum=0)
    mlp.set_params(learning_rate_init=0.2, warm_start=True, max_iter=1).fit(case.z, case.y)
    for layer, slopes, biases in zip(
        start.learner.layers(start.weights), mlp.coefs_, mlp.intercepts_, strict=True
    ):
        slopes[:], biases[:] = layer[:, :-1].T, layer[:, -1]
    case.check(case.ours("network", iterations=8, **chosen), mlp.set_params(max_iter=8))


def test_random_forest(case):
    theirs = ensemble.RandomForestClassifier(12, max_depth=12, random_state=3)
    case.check(case.ours("random-forest", iterations=12, seed=3), theirs)


def test_gradient_boosting(case):
    theirs = ensemble.GradientBoostingClassifier(n_estimators=12, random_state=3)
    case.check(case.ours("gradient-boosting", iterations=12, seed=3), theirs)


def test_kernel_methods(case):
    length = 0.4 * np.sqrt(3)
    case.check(case.ours("kernel-svm"), OneVsRestClassifier(svm.SVC(C=10, gamma=0.5 / length**2)), 5e-3)
    case.check(
        case.ours("gaussian-process"), GaussianProcessClassifier(16 * RBF(length), optimizer=None), 1e-6
    )
