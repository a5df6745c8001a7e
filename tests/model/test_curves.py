import numpy as np
import pytest

from model.comparison.runs import branch
from model.curves import curve_until, curves_of, loss_range, progress_range
from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.frame import Frame
from model.history import CURVES, History
from model.settings import Settings


def frame_of(*chosen, **view):
    runs = tuple(Settings.of(values) for values in chosen)
    return Frame.computed(Experiment(SAMPLES["two_classes"].load(), runs).with_view(**view))


def test_a_million_iterations_keep_their_spikes_in_a_few_points():
    numbers = np.random.default_rng(0).random((1_000_001, len(CURVES)))
    numbers[[7, 123_456, 999_990], 0] = 5, -5, 9
    history = History.restored(0, numbers, {0: np.zeros(1)}, None)
    for iteration in 600, 900_000, 1_000_000, 700_000, 1023:
        x, y = curve_until(history, "loss", iteration).T
        seen = numbers[: iteration + 1, 0]
        assert len(x) < 520 and (x[0], x[-1]) == (0, iteration)
        assert (y.min(), y.max()) == (seen.min(), seen.max())
        assert np.array_equal(y, seen[x.astype(int)])


def test_a_line_search_costs_more_passes_than_a_descent_step():
    frame = frame_of({"iterations": 5}, {"optimizer": "cg", "iterations": 5}, curves_against="passes")
    descent, conjugate = (curve.points[-1, 0] for curve in curves_of(frame, "loss", [0, 1]))
    assert 2 * descent <= conjugate <= progress_range(frame)[1]


@pytest.mark.parametrize("logarithmic", [False, True])
def test_a_blow_up_does_not_flatten_the_other_curves(logarithmic):
    frame = frame_of({"classifier": "least-squares"}, {"classifier": "least-squares", "rate": 50})
    calm, wild = curves_of(frame, "loss", [0, 1])
    top = loss_range([calm, wild], logarithmic)[1]
    assert wild.diverged and wild.points[:, 1].max() > 1000
    assert calm.points[:, 1].max() <= (10**top if logarithmic else top) <= 1


def test_a_branch_goes_on_from_the_passes_that_its_parent_spent():
    parent = frame_of({"iterations": 30}, curves_against="passes")
    frame = Frame.computed(branch(parent.experiment, parent.moment.run.predictor(12), 12))
    trunk, twig = curves_of(Frame.of(frame.experiment, [m.run for m in frame.moments]), "loss", [0, 1])
    assert twig.points[0] == pytest.approx(trunk.points[12], abs=1e-12)
