"""The loss landscape and the 3-D surfaces, against formulas that are written out here."""

import numpy as np
import pytest
from scipy.special import expit, log_softmax

from model.data.dataset import Dataset
from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.frame import Frame
from model.landscape.chart import sharing, survey
from model.landscape.terrain import terrains
from model.plane import plane_for
from model.probability_surface import probability_surface
from model.problem import Start
from model.relief import Camera, heights_at, resampled
from model.settings import Settings
from model.training import train
from model.view import View


def run_on(data, start=None, **chosen):
    dataset = SAMPLES[data].load() if isinstance(data, str) else data
    return train(dataset, Settings.of(chosen, start and Start(np.array(start, float))))


def mapped(run):
    found = survey({0: run}, 0, 1)
    return found, next(terrains(run.learner, found.chart, slice(-1, None)))


def grid_weights(terrain):
    left, right, bottom, top = terrain.chart.bounds
    side = len(terrain.losses)
    places = np.stack(np.meshgrid(np.linspace(left, right, side), np.linspace(top, bottom, side)), -1)
    return terrain.chart.weights(places)


def test_two_weights_are_the_axes_and_the_losses_are_exact():
    run = run_on("snow_rain", [2, -2], standardize=False, optimizer="cg")
    found, terrain = mapped(run)
    weights = grid_weights(terrain)
    p = expit(weights[..., :1] * run.dataset.points[:, 0] + weights[..., 1:])
    assert terrain.losses == pytest.approx(-np.log(np.where(run.dataset.labels, p, 1 - p)).mean(-1))
    assert found.chart.is_exact and found.chart.equal_axes
    assert found.trails[0].places == pytest.approx(np.array([w for _, w in run.history.kept()]))
    assert found.lowest == pytest.approx([0.912059, -0.233892], abs=1e-5)


def test_each_contour_has_the_loss_on_its_label():
    run = run_on("snow_rain", [2, -2], standardize=False)
    found, terrain = mapped(run)
    left, right, bottom, top = found.chart.bounds
    assert len(terrain.levels) > 8
    for level, lines in zip(terrain.levels, terrain.contours, strict=True):
        w, b = ([left, top] + lines[np.isfinite(lines[:, 0])] * [right - left, bottom - top]).T
        scores = w[:, None] * run.dataset.points[:, 0] + b[:, None]
        losses = (np.logaddexp(0, scores) - run.dataset.labels * scores).mean(axis=1)
        assert losses == pytest.approx(level, rel=2e-3)


def test_softmax_with_a_penalty_on_a_plane_through_the_path():
    run = run_on("three_classes", standardize=False, l2=0.05)
    found, terrain = mapped(run)
    rows = grid_weights(terrain)[::8, ::8].reshape(-1, 3, 3)
    scores = rows[..., :2] @ run.dataset.points.T + rows[..., 2:]
    surprises = -log_softmax(scores, axis=1)[:, run.dataset.labels, np.arange(200)].mean(axis=1)
    assert terrain.losses[::8, ::8].ravel() == pytest.approx(
        surprises + 0.025 * (rows[..., :2] ** 2).sum((1, 2))
    )
    assert found.chart.axes @ found.chart.axes.T == pytest.approx(np.eye(2), abs=1e-9)
    assert found.chart.origin == pytest.approx(run.history.step().weights)
    assert 0.99 < found.share < 1


def test_a_network_has_its_last_loss_at_the_origin():
    run = run_on("xor", classifier="network", layers="3", iterations=5)
    _, terrain = mapped(run)
    assert terrain.loss_at(np.zeros(2)) == pytest.approx(run.history.step().loss, rel=1e-3)


def test_cross_entropy_is_steep_at_a_bad_start_and_squared_error_is_flat():
    slopes = {}
    for loss in "cross-entropy", "squared":
        found, terrain = mapped(
            run_on("two_classes", [-8, -8, 0], standardize=False, rate=1, loss=loss, iterations=2500)
        )
        around = terrain.loss_at(found.trails[0].places[0] + np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]))
        slopes[loss] = np.ptp(around) / np.ptp(terrain.losses)
    assert slopes["cross-entropy"] > 3 * slopes["squared"]


def test_big_data_begins_with_a_sample_and_ends_with_every_point(monkeypatch):
    monkeypatch.setattr("model.landscape.terrain.LOOKS", ((25, 9, 5e4), (25, 9, 2e6)))
    rng = np.random.default_rng(0)
    points = rng.normal(size=(600, 1))
    run = run_on(Dataset.of(points, (points[:, 0] > rng.normal(size=600)).astype(int), "ab", ["x"], "y"))
    rows = [terrain.rows for terrain in terrains(run.learner, survey({0: run}, 0, 1).chart)]
    assert rows[0] < rows[-1] == 600


@pytest.mark.parametrize("data", ["snow_rain", "zoo"])
def test_a_diverged_run_is_charted_where_it_began(data):
    run = run_on(data, classifier="least-squares", rate=50)
    found, terrain = mapped(run)
    assert run.history.status == "diverged"
    assert found.chart.holds(found.trails[0].places[:1])
    assert terrain.losses.max() < 1e3


def test_only_runs_with_one_objective_share_a_landscape():
    runs = tuple(
        Settings.of({"iterations": 3, **more}) for more in ({}, {"loss": "squared"}, {"optimizer": "adam"})
    )
    assert list(sharing(Frame.computed(Experiment(SAMPLES["two_classes"].load(), runs)))) == [0, 2]


def test_the_probability_surface_is_the_sigmoid():
    run = run_on("two_classes", [-1, -2, -1], standardize=False, iterations=0)
    surface = probability_surface(run.predictor(), plane_for(run.dataset, View()), (-3, 2, -1, 4), 20, 1)
    x, y = np.meshgrid(np.linspace(-3, 2, 21), np.linspace(4, -1, 21))
    assert surface.heights == pytest.approx(expit(-x - 2 * y - 1), abs=1e-6)
    x, y = ([-3, 4] + surface.boundary[np.isfinite(surface.boundary[:, 0])] * [5, -5]).T
    assert len(x) > 10
    assert x + 2 * y + 1 == pytest.approx(0, abs=1e-9)


def test_interpolation_is_exact_for_what_it_should_be():
    def grid(side, power):
        x, y = np.meshgrid(*[np.linspace(0, 1, side)] * 2)
        return x**power + 2 * y**power

    assert resampled(grid(7, 3), 40) == pytest.approx(grid(40, 3))
    assert heights_at(grid(5, 1), np.array([[0.3, 0.9], [1.2, 0]])) == pytest.approx(
        [2.1, np.nan], nan_ok=True
    )


def test_a_ridge_hides_what_is_behind_it_except_from_above():
    ridge = np.tile(1 - np.abs(np.linspace(-1, 1, 21))[:, None], 21)
    spots, heights = np.array([[0.5, 0.9], [0.5, 0.1]]), np.full(2, 0.2)
    assert Camera(0, 10).sees(ridge, spots, heights).tolist() == [True, False]
    assert Camera(180, 10).sees(ridge, spots, heights).tolist() == [False, True]
    assert Camera(0, 90).sees(ridge, spots, heights).all()
    assert Camera(0, 90).see(spots, heights)[:, :2] == pytest.approx(spots - 0.5)
