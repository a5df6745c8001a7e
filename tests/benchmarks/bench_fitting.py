"""Fitting, against scikit-learn on the same freshly seeded data."""

import math
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from model.batch import THREADS
from model.classifiers import CLASSIFIERS
from model.classifiers.network import NetworkLearner
from model.data.dataset import Dataset
from model.diagnosis import diagnose
from model.errors import InputError
from model.optimizers.mini_batches import updates_per_epoch
from model.parameters import Values
from model.settings import Settings
from model.training import Run, train
from tests.benchmarks.harness import Row, fresh_seed, median_ms

SAME_LOSS = 1e-6
LAYERS = (16, 16)


def rows() -> Iterator[Row]:
    with warnings.catch_warnings(), threadpool_limits(1):
        # The peers complain of being stopped after a set number of epochs.
        warnings.simplefilter("ignore")
        yield from _iterations()
        yield _to_the_same_loss(10_000, 2, 3, target=2, repeats=9)
        yield _to_the_same_loss(1_000_000, 2, 3, target=3, repeats=2)
        yield _to_the_same_loss(100_000, 16, 7, target=2, repeats=3)
        yield from _network_epochs(200, batch=200, epochs=200)
        yield from _network_epochs(100_000, batch=100_000, epochs=5)
        yield from _network_epochs(200, batch=32, epochs=50)
        yield from _network_epochs(5_000, batch=200, epochs=2)
        for count in (200, 100_000):
            yield from _every_classifier(count)


def _blobs(count: int, features: int = 2, classes: int = 3) -> Dataset:
    """Overlapping classes, already standardized, so that the peer is given the same problem."""
    random = np.random.default_rng([fresh_seed(), count])
    labels, centres = random.integers(classes, size=count), random.normal(size=(classes, features))
    centres -= centres.mean(axis=0)
    centres *= 1.7 / np.sqrt((centres**2).sum(axis=1).mean())
    points = centres[labels] + random.normal(size=(count, features))
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    return Dataset.of(points, labels, [str(label) for label in range(classes)])


def _ms(work: Callable[[], object], repeats: int) -> float:
    return median_ms(work, repeats, warm_ups=0)


def _iterations() -> Iterator[Row]:
    for classes in (2, 3):
        work = partial(train, _blobs(200, classes=classes), Settings.of({"rate": 0.001}))
        assert work().history.last == 1000
        yield Row(f"1,000 steps of gradient descent, 200 points, {classes} classes", _ms(work, 7))


def _to_the_same_loss(count: int, features: int, classes: int, target: float, repeats: int) -> Row:
    """The peer stops at its own default tolerance; we run until our loss is as low as its."""
    data = _blobs(count, features, classes)
    peers = []
    # liblinear fits another model; newton-cg, sag and saga are slower than one of these.
    for solver, threads in product(("lbfgs", "newton-cholesky"), {1, THREADS}):
        peer = LogisticRegression(C=np.inf, solver=solver)
        with threadpool_limits(threads):
            # A large fit is tried once, and only the best is timed again.
            elapsed = _ms(partial(peer.fit, data.points, data.labels), repeats if count < 50_000 else 1)
        peers.append((elapsed, threads, peer))
    peer_ms, threads, peer = min(peers, key=lambda entry: entry[0])
    with threadpool_limits(threads):
        peer_ms = min(peer_ms, _ms(partial(peer.fit, data.points, data.labels), repeats))
    name = f"LogisticRegression, {peer.solver}, {threads} thread(s)"
    goal = log_loss(data.labels, peer.predict_proba(data.points))

    ours = []
    for optimizer in ("lbfgs", "newton"):
        losses = train(data, Settings.of({"optimizer": optimizer})).history.curve("loss")
        needed = int(np.argmax(losses <= goal + SAME_LOSS / 100)) or len(losses) - 1
        assert losses[needed] <= goal + SAME_LOSS
        settings = Settings.of({"optimizer": optimizer, "iterations": needed})
        ours.append((_ms(partial(train, data, settings), repeats), optimizer))
    ours_ms, optimizer = min(ours)
    work = f"Fit to the same loss, {count:,} × {features}, {classes} classes ({optimizer})"
    return Row(work, ours_ms, name, peer_ms, target)


def _network_epochs(count: int, batch: int, epochs: int) -> Iterator[Row]:
    data = _blobs(count)
    chosen = {"classifier": "network", "layers": LAYERS, "activation": "tanh", "rate": 0.01, "batch": batch}
    updates = epochs * updates_per_epoch(chosen, count)
    settings = Settings.of({**chosen, "iterations": updates})
    peer = MLPClassifier(LAYERS, "tanh", alpha=0, batch_size=batch, learning_rate_init=0.01, max_iter=epochs)
    peer.set_params(n_iter_no_change=epochs, random_state=0)
    peer_ms = math.inf
    for threads in {1, THREADS}:
        with threadpool_limits(threads):
            peer_ms = min(peer_ms, _ms(partial(peer.fit, data.points, data.labels), 3) / epochs)

    history = train(data, settings).history
    assert (history.last, peer.n_iter_) == (updates, epochs)
    # The two start from different weights, so they can only be asked to have learned about as much.
    assert history.step().loss < log_loss(data.labels, peer.predict_proba(data.points)) + 0.15
    work = f"Network epoch, 2-16-16-3, {count:,} points, batches of {batch:,}"
    yield Row(work, _ms(partial(train, data, settings), 3) / epochs, "MLPClassifier", peer_ms, 2)
    if batch < count:
        # The row above includes the loss of all the points after each update, which the peer never finds.
        alone_ms = _ms(partial(_updates_alone, data, settings), 3) / epochs
        yield Row(f"{work}, updates alone", alone_ms, "MLPClassifier", peer_ms)


def _updates_alone(data: Dataset, settings: Settings) -> None:
    learner = Run(data, settings).learner
    assert isinstance(learner, NetworkLearner)
    allowed = iter(range(1, settings["iterations"]))
    try:
        learner.optimizer.minimize(
            learner.objective(), learner.start, learner.values, lambda _: next(allowed)
        )
    except StopIteration:
        return


def _peer_for(name: str, values: Values, count: int) -> Any:
    logistic = LogisticRegression(C=np.inf)
    return {
        "logistic": logistic,
        "softmax": logistic,
        "one-vs-rest": OneVsRestClassifier(logistic),
        "least-squares": RidgeClassifier(alpha=0),
        "svm": LinearSVC(loss="hinge", C=1 / (0.01 * count), intercept_scaling=10),
        "lda": LinearDiscriminantAnalysis(),
        "qda": QuadraticDiscriminantAnalysis(),
        "naive-bayes": GaussianNB(),
        "tree": DecisionTreeClassifier(max_depth=values.get("depth")),
        "knn": KNeighborsClassifier(values.get("neighbors", 1)),
    }.get(name)


def _every_classifier(count: int) -> Iterator[Row]:
    """Each fit ends with the training accuracy, for the peer too."""
    data, repeats = _blobs(count), 3 if count < 1000 else 1
    slowest_diagnosis = 0.0
    for name in CLASSIFIERS:
        try:
            settings = Settings.of({"classifier": name})
            peer, how = _peer_for(name, Run(data, settings).learner.values, count), ""
            if peer and "optimizer" in settings.values:
                settings, how = settings.changed({"optimizer": "lbfgs"}), " by lbfgs"
            elif not peer and "iterations" in settings.values and count > 1000:
                settings, how = settings.changed({"iterations": 10}), ", 10 iterations"
            run, elapsed = _timed_fit(data, settings, repeats)
        except InputError:
            # Kernel methods refuse this many points.
            continue
        slowest_diagnosis = max(slowest_diagnosis, _ms(partial(diagnose, run), 5))
        work = f"Fit {name}{how}, {count:,} points"
        if peer is None:
            yield Row(work, elapsed)
            continue
        accuracies: list[float] = []
        peer_ms = _ms(partial(_fit_peer, clone(peer), data, accuracies), repeats)
        assert abs(accuracies[0] - run.history.step().accuracy) < 0.03, name
        yield Row(work, elapsed, type(peer).__name__, peer_ms)
    yield Row(f"Diagnosis of the slowest classifier, {count:,} points", slowest_diagnosis)


def _timed_fit(data: Dataset, settings: Settings, repeats: int) -> tuple[Run, float]:
    runs: list[Run] = []
    elapsed = _ms(lambda: runs.append(train(data, settings)), repeats)
    return runs[0], elapsed


def _fit_peer(peer: Any, data: Dataset, accuracies: list[float]) -> None:
    accuracies.append(peer.fit(data.points, data.labels).score(data.points, data.labels))
