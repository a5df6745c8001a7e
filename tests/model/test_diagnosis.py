import gc
import weakref

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs, make_circles

from model.classifiers import CLASSIFIERS
from model.data.dataset import Dataset, Source
from model.diagnosis import diagnose
from model.history import History
from model.optimizers import OPTIMIZERS
from model.problem import Start
from model.settings import Settings
from model.training import Run, train


def table(points, labels, source=None):
    return Dataset.of(np.array(points, float), np.array(labels), "ABC"[: max(labels) + 1], source=source)


def fit(dataset, start=None, **chosen):
    return train(dataset, Settings.of(chosen, start))


def kinds(run, iteration=None):
    return [finding.kind for finding in diagnose(run, iteration) if not finding.quiet]


POINTS, LABELS = make_blobs(120, centers=[[0, 0], [2, 1.5]], random_state=1)
OVERLAPPING = table(POINTS, LABELS)
IRIS = table(load_iris().data[:, :2], load_iris().target)
UNSCALED = table(POINTS * [20_000, 10] + [50_000, 40], LABELS)
RINGS = table(*make_circles(150, noise=0.08, factor=0.4, random_state=0))
XOR = table([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])
APART = table(POINTS + 9 * LABELS[:, None], LABELS)
ON_A_LINE = table(np.where(LABELS[:, None], POINTS, POINTS[:, :1]), LABELS)
CANVAS = Source(equal_axes=True)


@pytest.mark.parametrize("dataset", [OVERLAPPING, IRIS], ids=["blobs", "iris"])
@pytest.mark.parametrize(
    "chosen",
    [{"classifier": name} for name in CLASSIFIERS] + [{"optimizer": name} for name in OPTIMIZERS],
    ids=lambda chosen: next(iter(chosen.values())),
)
def test_nothing_is_said_about_a_healthy_run(dataset, chosen):
    run = fit(dataset, **chosen)
    assert [found for n in (0, 1, 20, 75, 300, None) for found in diagnose(run, n)] == []


@pytest.mark.parametrize(
    ("dataset", "chosen", "kind", "words"),
    [
        (OVERLAPPING, {"rate": 1, "l2": 10}, "diverged", "rate is too high"),
        (OVERLAPPING, {"rate": 100}, "oscillating", "back and forth"),
        (OVERLAPPING, {"rate": 300, "optimizer": "sgd"}, "oscillating", "back and forth"),
        (OVERLAPPING, {"l1": 5}, "penalty", "50% everywhere"),
        (UNSCALED, {"standardize": False}, "badly-scaled", "Standardizing"),
        (UNSCALED, {"standardize": False, "rate": 0.1, "iterations": 50}, "badly-scaled", "Standardizing"),
        (UNSCALED, {"standardize": False, "classifier": "knn"}, "badly-scaled", "“x1”"),
        (APART, {"optimizer": "newton"}, "separable", "separable"),
        (XOR, {}, "no-line", "50% everywhere"),
        (XOR, {"classifier": "perceptron"}, "no-line", "No straight line"),
        (RINGS, {}, "no-line", "No straight line"),
        (RINGS, {"classifier": "lda"}, "no-line", "No straight line"),
        (RINGS, {"classifier": "network", "activation": "relu", "rate": 10}, "dead-units", "ReLU is flat"),
        (RINGS, {"classifier": "network", "activation": "sigmoid", "rate": 10}, "saturated", "flat ends"),
        (ON_A_LINE, {"classifier": "qda"}, "singular", "of “A” is singular"),
    ],
)
def test_trouble_is_named_and_its_remedy_cures_it(dataset, chosen, kind, words):
    run = fit(dataset, **chosen)
    (finding,) = diagnose(run)
    assert (finding.kind, finding.quiet) == (kind, False)
    assert words in finding.text
    cured = train(dataset, run.settings.changed(finding.remedy.changes))
    assert kinds(cured) == []
    assert cured.history.step().accuracy > 0.8


def test_squared_error_that_is_sure_and_wrong_is_saturated():
    run = fit(OVERLAPPING, Start(np.array([-30.0, -30, 0])), loss="squared", iterations=50)
    assert kinds(run) == ["saturated"]
    assert (
        train(OVERLAPPING, run.settings.changed(diagnose(run)[0].remedy.changes)).history.step().accuracy
        > 0.8
    )


def test_a_stalled_run_is_explained():
    run = fit(OVERLAPPING, optimizer="cg", iterations=1)
    run.history.status = type(run.history.status).STALLED
    assert kinds(run) == ["stalled"]


@pytest.mark.parametrize("points", [[[-1, 0], [1, 0]], [[-3, -3], [3, 3]], [[2, 2], [2.5, 2.01]]])
def test_two_clicked_points_get_a_word_and_no_banner(points):
    (finding,) = diagnose(fit(table(points, [0, 1], CANVAS), standardize=False))
    assert finding.quiet
    assert "separable" in finding.text


def test_a_line_that_is_merely_unfinished_is_not_blamed():
    assert kinds(fit(RINGS, iterations=1)) == kinds(fit(RINGS, rate=1e-6)) == []


@pytest.mark.parametrize("repeats", [1, 2000])
def test_a_constant_feature_is_named_and_a_rare_one_is_not(repeats):
    points = np.tile(np.c_[POINTS, np.full(120, 0.1), np.zeros(120)], (repeats, 1))
    points[7, 3] = 1
    (finding,) = diagnose(fit(table(points, np.tile(LABELS, repeats)), iterations=1))
    assert finding.text.startswith("“x3” has one constant value")


def test_findings_are_the_same_during_training_as_on_rewinding():
    run, live = Run(OVERLAPPING, Settings.of({"rate": 100, "iterations": 60})), []
    assert diagnose(run) == []
    run.train(lambda step: live.append(kinds(run, step.iteration)))
    assert live == [kinds(run, n) for n in range(61)]
    assert (live[0], live[-1]) == ([], ["oscillating"])


@pytest.mark.parametrize(("dataset", "chosen"), [(RINGS, {}), (ON_A_LINE, {"classifier": "qda"})])
def test_a_restored_run_has_the_same_findings(dataset, chosen):
    run = fit(dataset, **chosen)
    restored, history = Run(dataset, run.settings), run.history
    restored.history = History.restored(0, history.numbers, dict(history.kept()[-1:]), history.status)
    assert diagnose(restored, 0) == diagnose(restored) == diagnose(run) != []


def test_diagnosing_does_not_keep_a_run_alive():
    run = fit(RINGS)
    diagnose(run)
    reference = weakref.ref(run)
    del run
    gc.collect()
    assert reference() is None


def test_a_high_degree_that_descent_cannot_finish_is_told_and_the_remedy_fits_closer():
    run = fit(OVERLAPPING, **{"feature-map": "polynomial", "degree": 20})
    [finding] = diagnose(run)
    remedied = train(OVERLAPPING, run.settings.changed(finding.remedy.changes))
    assert finding.kind == "unfinished"
    assert remedied.history.step().loss < 0.8 * run.history.step().loss
