import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import log_loss

from model import history as history_module
from model.data.dataset import Dataset
from model.errors import InputError
from model.history import History
from model.interruption import Cancelled, supervised
from model.problem import Start
from model.settings import Settings
from model.training import Run, train

POINTS, LABELS = make_blobs(80, centers=[[0, 0], [1, 1]], random_state=0)
OVERLAPPING = Dataset.of(POINTS, LABELS, "AB")
APART = Dataset.of(POINTS + 9 * LABELS[:, None], LABELS, "AB")
# Descent on least squares is stable below 2 over the greatest curvature.
EDGE = 2 / np.linalg.eigvalsh(np.corrcoef(POINTS.T)).max()


def fit(dataset=OVERLAPPING, start=None, **chosen):
    return train(dataset, Settings.of(chosen, start))


@pytest.mark.parametrize(
    ("dataset", "chosen", "status"),
    [
        (OVERLAPPING, {}, "converged"),
        (OVERLAPPING, {"iterations": 3}, "limit"),
        (OVERLAPPING, {"optimizer": "sgd"}, "limit"),
        (OVERLAPPING, {"rate": 30}, "limit"),
        (OVERLAPPING, {"rate": 1, "l2": 10}, "diverged"),
        (OVERLAPPING, {"classifier": "least-squares", "rate": 0.99 * EDGE}, "converged"),
        (OVERLAPPING, {"classifier": "least-squares", "rate": 1.002 * EDGE}, "diverged"),
        (OVERLAPPING, {"rate": 1, "l2": 2.01, "optimizer": "sgd"}, "diverged"),
        (OVERLAPPING, {"classifier": "svm", "rate": 1e-12}, "limit"),
        (OVERLAPPING, {"l1": 0.01, "rate": 1e-12}, "limit"),
        (OVERLAPPING, {"l1": 10}, "converged"),
        (APART, {}, "separable"),
        (APART, {"optimizer": "newton"}, "separable"),
        (APART, {"l2": 0.1}, "converged"),
        (APART, {"classifier": "least-squares"}, "converged"),
        (APART, {"classifier": "svm"}, "converged"),
    ],
)
def test_status(dataset, chosen, status):
    history = fit(dataset, **chosen).history
    assert history.status == status
    assert np.isfinite(history.curve("loss")).all()


def test_an_optimizer_that_gives_up_short_of_the_optimum_has_stalled():
    far = Dataset.of(POINTS + 1e12, LABELS, "AB")
    assert fit(far, standardize=False, optimizer="lbfgs").history.status == "stalled"


def test_converged_means_a_level_gradient_and_comes_no_later():
    run = fit()
    objective, history = run.learner.objective(), run.history
    last, before = (np.abs(objective(history.step(history.last - n).weights).gradient).max() for n in (0, 1))
    assert last <= 1e-5 < before


def test_no_iterations_evaluates_the_start():
    history = fit(iterations=0).history
    assert history.curve("loss") == pytest.approx([np.log(2)])


def test_descent_goes_on_from_a_start_as_if_unbroken():
    whole = fit(iterations=10)
    rest = fit(start=whole.predictor(4).as_start(4), iterations=6).history
    assert (rest.first, rest.last) == (4, 10)
    assert rest.curve("loss").tolist() == whole.history.curve("loss")[4:].tolist()


@pytest.mark.parametrize(("weights", "message"), [([1.0, 2], "2 weights"), ([1e300, 1, 1], "too large")])
def test_a_start_that_cannot_be_used_is_refused(weights, message):
    with pytest.raises(InputError, match=message):
        fit(start=Start(np.array(weights)), l2=1)


def test_held_out_rows_are_scored_without_the_penalty_and_not_learned_from():
    run = fit(OVERLAPPING.added(POINTS[:20] + 0.5, LABELS[:20], held_out=True), l2=0.1)
    probabilities, step = run.predictor().probabilities(POINTS[:20] + 0.5), run.history.step()
    assert step.weights.tolist() == fit(l2=0.1).history.step().weights.tolist()
    assert step.test_loss == pytest.approx(log_loss(LABELS[:20], probabilities.T))
    assert step.test_accuracy == (probabilities.argmax(axis=0) == LABELS[:20]).mean()


@pytest.mark.parametrize("optimizer", ["gd", "lbfgs", "newton"])
def test_a_cancelled_run_keeps_its_steps(optimizer):
    run = Run(OVERLAPPING, Settings.of({"optimizer": optimizer}))

    def cancel(progress):
        if run.history.last == 2:
            raise Cancelled

    with pytest.raises(Cancelled), supervised(cancel):
        run.train()
    assert (run.history.last, run.history.status) == (2, None)


def test_weights_are_thinned_evenly_and_every_loss_is_kept(monkeypatch):
    whole = fit(rate=0.01, iterations=301).history
    monkeypatch.setattr(history_module, "WEIGHT_BUDGET_BYTES", 30 * 224)
    thin = fit(rate=0.01, iterations=301).history
    assert [iteration for iteration, _ in thin.kept()] == [*range(0, 301, 16), 301]
    assert thin.curve("loss").tolist() == whole.curve("loss").tolist()
    assert (thin.step(47).iteration, thin.after(32), thin.after(288)) == (32, 48, 301)
    assert thin.step(47).weights.tolist() == whole.step(32).weights.tolist()


def test_a_restored_history_snaps_to_the_weights_that_it_has():
    whole = fit(iterations=10).history
    restored = History.restored(0, whole.numbers, {n: whole.step(n).weights for n in (3, 10)}, whole.status)
    assert [restored.step(n).iteration for n in (0, 9, 10, None)] == [3, 3, 10, 10]
    assert restored.step(9).loss == whole.step(3).loss


@pytest.mark.parametrize(
    "chosen", [{"optimizer": "cg"}, {"classifier": "knn"}, {"classifier": "random-forest"}]
)
def test_no_import_is_counted_as_training_time(chosen):
    code = f"""
import sys, time
from model.data.samples import SAMPLES
from model.settings import Settings
from model.training import train
time.thread_time = lambda: len(sys.modules)
print(train(SAMPLES["xor"].load(), Settings.of({chosen})).history.step().seconds)
"""
    assert float(subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])) < 20
