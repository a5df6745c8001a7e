from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt

from gui.canvas.dimensions import line, off_plane
from gui.drawing import draw_tag
from model.data.dataset import Dataset
from model.problem import Start
from model.settings import Settings
from tests.gui.user import LEFT


@pytest.fixture
def written(user, monkeypatch):
    """The labels that a fresh painting of the canvas has on it."""
    texts = []

    def noting(painter, theme, text, *place, **style):
        texts.append(text)
        return draw_tag(painter, theme, text, *place, **style)

    def paint():
        user.settle()
        texts.clear()
        user.picture()
        return list(texts)

    for module in line, off_plane:
        monkeypatch.setattr(module, "draw_tag", noting)
    return paint


def pixels_in(user, colour):
    return np.argwhere(np.abs(user.picture() - colour.getRgb()[:3]).max(axis=2) < 30)


def test_snow_and_rain(user, written):
    user.open("snow_rain", optimizer="newton", standardize=False)
    user.document.edit("start", user.document.experiment.with_start(Start(np.array([2.0, -2]), 0)))
    user.window.player.seek(None)
    assert {"boundary 0.256444", "overlap −2.5 to 1.1", "P(snow)", "P(rain)"} <= set(written())
    rain = 1 / (1 + np.exp(-(0.912059 * 2 - 0.233892)))
    assert user.colour_at((2, rain)) == pytest.approx(user.canvas.theme.class_colour(1).getRgb()[:3], abs=30)
    assert user.colour_at((-2.3, 0.5)).sum() < user.colour_at((-2.7, 0.5)).sum() - 30
    user.document.set_view(shading="one-class")
    assert "P(snow)" not in written()


def test_scores_are_not_called_probabilities(user, written):
    user.open("snow_rain", classifier="svm")
    assert {"score(rain)", "−1", "0", "1"} <= set(written())
    assert user.canvas.current_scene().plane.titles[1] == "0 = snow, 1 = rain"


def test_a_click_adds_a_point_at_its_classs_height(user):
    user.open("snow_rain")
    user.key(Qt.Key.Key_2)
    user.click((-5, 0.4))
    user.settle()
    assert user.document.dataset.points[-1] == pytest.approx([-5])
    assert tuple(user.colour_at((-5, 1))) == user.canvas.theme.class_colour(1).getRgb()[:3]


def test_another_runs_curve_has_that_runs_colour(user):
    user.open("snow_rain")
    red, experiment = user.canvas.theme.run_colour(1), user.document.experiment
    assert len(pixels_in(user, red)) == 0
    runs = (*experiment.runs, Settings.of({"classifier": "qda"}))
    user.document.edit("compare", replace(experiment, runs=runs))
    user.settle()
    assert np.ptp(pixels_in(user, red)[:, 1]) > 0.8 * user.canvas.picture_viewport.width


@pytest.mark.parametrize("rows", [150, 4000])
def test_points_that_differ_from_the_plane_are_marked_and_counted(user, written, rows):
    points = np.random.default_rng(0).normal(size=(rows, 3))
    user.open(Dataset.of(points, points[:, 0] + points[:, 2] > 0, "AB"), classifier="lda")
    user.pick("plane", "features")
    predict = user.frame.moment.predictor.predict
    beneath = np.column_stack([points[:, :2], np.full(rows, points[:, 2].mean())])
    count = (predict(points) != predict(beneath)).sum()
    assert f"{count:,} of {rows:,}" in written()[-1]
    assert len(pixels_in(user, user.canvas.theme.run_colour(1))) > count / 2


def test_sliders_move_the_cut_among_hundreds_of_features(user, qtbot):
    points = np.random.default_rng(0).normal(size=(80, 784))
    points[:, 700] += 9 * (np.arange(80) % 2)
    user.open(Dataset.of(points, np.arange(80) % 2, "AB"), iteration=3)
    user.pick("plane", "features")
    user.pick("plane-x", 1)
    assert user.document.view.plane_features == (1, 0)
    qtbot.mouseClick(user.find("plane-others"), LEFT)
    qtbot.keyClicks(user.find("cut-search"), "x701")
    pictures = []
    for key, value in (Qt.Key.Key_Home, points[:, 700].min()), (Qt.Key.Key_End, points[:, 700].max()):
        qtbot.keyClick(user.find("cut-0"), key)
        assert user.document.view.plane_cut[700] == pytest.approx(value)
        pictures.append(user.picture())
    blue_before, blue_after = (picture[..., 2].mean() for picture in pictures)
    assert blue_before > blue_after
    qtbot.mouseClick(user.find("cut-reset"), LEFT)
    assert user.document.view.plane_cut is None
    user.find("cut-sliders").close()


def test_a_cut_refuses_new_points_until_one_click_trains_on_two_features(user, qtbot):
    user.open("iris")
    iris, banner = user.document.dataset, user.window.banner
    place = user.canvas.current_scene().plane.positions[0]
    for tool, way in (
        ("add", [(-1, 0.8)]),
        ("add", [place, place + 0.5]),
        ("brush", [place]),
        ("probe", [(-1, 0.8)]),
    ):
        user.window.bench.say("")
        user.trigger(f"tool-{tool}")
        user.drag(*way)
        assert user.document.dataset is iris
        assert banner.isVisible() and "4 features" in banner.text.text()
    qtbot.mouseClick(banner.button, LEFT)
    user.window.player.seek(None)
    user.settle()
    assert not user.find("plane-bar").isVisible()
    user.click((-1, 0.8))
    assert user.document.dataset.points.shape == (151, 2)
    user.trigger("undo")
    user.trigger("undo")
    np.testing.assert_array_equal(user.document.dataset.points, iris.points)
    assert user.find("plane-bar").isVisible()
