import numpy as np
import pytest
from matplotlib.path import Path
from scipy.spatial.distance import cdist

from model.data.editing import jittered, nearest_row, rows_inside, rows_within

PIXEL = (0.01, 5.0)
POINTS = np.random.default_rng(0).uniform(-100, 100, (5000, 2)) * PIXEL


def pixels_from(position, points=POINTS):
    return cdist(points / PIXEL, [np.divide(position, PIXEL)])[:, 0]


def test_a_dab_fills_a_circle_on_the_screen_evenly():
    distances = pixels_from((1, 2), jittered(np.tile((1, 2), (4000, 1)), 20, PIXEL, np.random.default_rng(0)))
    assert 19.9 < distances.max() <= 20.001
    assert (distances < 10).mean() == pytest.approx(0.25, abs=0.02)


def test_jitter_moves_every_point_a_little():
    moves = pixels_from((0, 0), jittered(POINTS, 5, PIXEL, np.random.default_rng(0)) - POINTS)
    assert moves.min() > 0 and moves.max() <= 5.001


def test_the_eraser_takes_what_is_under_it_and_along_its_way():
    under = np.flatnonzero(pixels_from((0.2, 50)) <= 30)
    np.testing.assert_array_equal(rows_within(POINTS, (0.2, 50), 30, PIXEL), under)
    way = np.min([pixels_from(at) for at in np.linspace((-0.5, -200), (0.2, 50), 500)], axis=0)
    swept = rows_within(POINTS, (0.2, 50), 10, PIXEL, since=(-0.5, -200))
    np.testing.assert_array_equal(swept, np.flatnonzero(way <= 10))


def test_the_nearest_point_is_the_nearest_on_the_screen():
    assert nearest_row(POINTS, (0.3, 70), 10, PIXEL) == pixels_from((0.3, 70)).argmin()
    assert nearest_row(POINTS, (5, 0), 10, PIXEL) is None
    assert nearest_row(POINTS[:0], (0, 0), 10, PIXEL) is None
    assert nearest_row(np.zeros((3, 2)), (0, 0), 10, PIXEL) == 2


@pytest.mark.parametrize("corners", [3, 7, 400])
def test_the_lasso_agrees_with_matplotlib_however_often_it_goes_round(corners):
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    radii = np.random.default_rng(corners).uniform(20, 120, (corners, 1))
    polygon = radii * np.column_stack([np.cos(angles), np.sin(angles)]) * PIXEL
    expected = np.flatnonzero(Path(polygon).contains_points(POINTS))
    assert len(expected) > 100
    for lasso in (polygon, polygon[::-1], np.tile(polygon, (2, 1))):
        np.testing.assert_array_equal(rows_inside(POINTS, lasso), expected)


def test_a_lasso_without_area_holds_nothing():
    assert len(rows_inside(POINTS, POINTS[:2])) == len(rows_inside(POINTS, np.zeros((5, 2)))) == 0
