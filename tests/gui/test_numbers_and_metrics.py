"""The Numbers and Metrics views, worked with the mouse and the keyboard."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from scipy.special import expit

from gui.inspector.metrics.figures import ConfusionCell, CurveArea, HeldOut
from gui.inspector.sheet import reckoning
from model.data.dataset import Dataset
from model.data.samples import SAMPLES
from model.data.split import with_held_out
from model.explanation import MODEL
from model.explanation.point import ProbePlace
from model.explanation.sheet import Look
from model.explanation.weighted import Units, WeightPlace
from tests.gui.user import LEFT, NO_BUTTON, pixels_of, send_mouse

Key = Qt.Key


def view_of(user, tab):
    user.document.set_view(tab=tab)
    user.settle()
    assert user.window.inspector.current.name == tab
    return user.window.inspector.current


def click(user, view, action):
    spot = view.page.spot_for(action)
    view.page.reveal(spot)
    user.qtbot.mouseClick(view.page.viewport(), LEFT, pos=view.page.on_screen(spot).center().toPoint())
    user.settle()


def type_numbers(user, view, first, *numbers):
    click(user, view, first)
    for place, number in enumerate(numbers, 1):
        user.qtbot.keyClicks(view.entry, str(number))
        user.qtbot.keyClick(view.entry, Key.Key_Return if place == len(numbers) else Key.Key_Tab)
    user.settle()


def test_six_fruits_and_an_unknown_one_are_scored_with_typed_weights(user):
    user.open(SAMPLES["apples_melons"].load().added(np.array([[12.0, 600.0]]), -1), iteration=0)
    view = view_of(user, "numbers")
    type_numbers(user, view, WeightPlace(False, 0), 1, 1)
    for score in "−2.484746", "−1.446638", "−1.814861", "1.616930", "1.483945", "2.645369":
        assert f"| {score} |" in view.text()
    click(user, view, Look("chosen_point", 6))
    type_numbers(user, view, ProbePlace(6, 0), 11.5, 443)
    assert "score s |  |  | −0.992186" in view.text()
    assert "Answer: apple" in view.text()


def test_typed_weights_are_one_undo_step_each_and_play_goes_on_from_them(user):
    user.open("blue_pink", iteration=0, iterations=5)
    view = view_of(user, "numbers")
    type_numbers(user, view, WeightPlace(False, 0), 1, 1)
    assert user.frame.moment.step.accuracy == 0.5
    type_numbers(user, view, WeightPlace(False, 1), -1)
    assert user.frame.moment.step.accuracy == 1
    assert not view.entry.isVisible()
    user.trigger("step")
    user.settle()
    assert "| 1.000000 |" in view.text().split("w before")[1]
    user.trigger("undo")
    user.settle()
    assert user.frame.moment.step.weights.tolist() == [1, 1, 0]


def test_a_half_typed_weight_and_the_scroll_position_outlast_playback(user):
    user.open("three_classes", iteration=0, iterations=40)
    view = view_of(user, "numbers")
    click(user, view, Units(False))
    view.page.verticalScrollBar().setValue(30)
    click(user, view, WeightPlace(False, 4))
    user.qtbot.keyClicks(view.entry, "-2.")
    before = view.text()
    user.window.player.speed = 400
    user.window.player.play()
    user.settle()
    assert (view.entry.text(), view.entry.isVisible(), view.page.top) == ("-2.", True, 30)
    assert view.text() != before
    user.qtbot.keyClicks(view.entry, "5")
    user.qtbot.keyClick(view.entry, Key.Key_Return)
    user.settle()
    assert (user.frame.iteration, user.frame.moment.step.weights[4]) == (0, -2.5)


def test_a_bad_weight_is_refused_and_escape_changes_nothing(user):
    user.open("blue_pink", iterations=3)
    view, said = view_of(user, "numbers"), []
    user.window.bench.said.connect(lambda text, button: said.append(text))
    type_numbers(user, view, WeightPlace(True, 0), "1,5")
    assert view.entry.isVisible()
    assert "not “1,5”" in said[-1]
    user.qtbot.keyClick(view.entry, Key.Key_Escape)
    assert not view.entry.isVisible()
    assert user.document.undo_stack.count() == 0


def test_a_weight_can_be_reached_with_the_keyboard_alone(user):
    user.open("three_classes", iteration=2, iterations=3, standardize=False)
    view = view_of(user, "numbers")
    view.page.setFocus()
    for key in Key.Key_Right, Key.Key_Return:
        user.qtbot.keyClick(view.page, key)
    user.qtbot.keyClicks(view.entry, "7")
    user.qtbot.keyClick(view.entry, Key.Key_Return)
    user.settle()
    assert (user.frame.iteration, user.frame.moment.step.weights[0]) == (0, 7)
    assert view.page.hasFocus()


def test_the_cascade_for_xor_can_be_typed_into_a_network(user):
    user.open("xor", iteration=0, classifier="network", layers="2", activation="sigmoid", iterations=1)
    view = view_of(user, "numbers")
    type_numbers(user, view, WeightPlace(True, 0), -2, 2, -1, 2, -2, -1, -9, -9, 6)
    for sums in (-1, -1), (1, -3), (-3, 1):
        assert "| {:.6f} | {:.6f} |".format(*expit(sums)) in view.text()
    assert user.frame.moment.step.accuracy == 1


def test_the_scored_class_flips_the_signs_and_a_section_folds(user):
    user.open("two_classes", optimizer="cg", standardize=False)
    view = view_of(user, "numbers")
    assert "s = 3.0900" in view.text()
    click(user, view, Look("focus_class", 0))
    assert "P(0) = σ(s)" in view.text()
    assert "s = −3.0900" in view.text()
    click(user, view, MODEL)
    assert "σ(s)" not in view.text()


def test_clicking_a_point_brings_its_calculation_into_sight(user):
    user.open("apples_melons", iterations=3)
    view = view_of(user, "numbers")
    user.click(user.document.dataset.points[3])
    user.settle()
    assert "Its class is melon" in view.text()
    assert 0 <= view.page.on_screen(view.page.spot_for(Look("chosen_point", None))).top() < 60


@pytest.mark.parametrize("tab", ["numbers", "metrics"])
def test_a_worker_gives_the_same_picture_as_the_quick_way(user, monkeypatch, tab):
    pictures = []
    for allowance in reckoning.QUICK_WORK, 0:
        monkeypatch.setattr(reckoning, "QUICK_WORK", allowance)
        user.open("two_classes", iterations=5)
        pictures.append(pixels_of(view_of(user, tab).grab().toImage()))
    assert np.array_equal(*pictures)


def test_a_cell_of_the_confusion_matrix_selects_its_points(user):
    dataset = with_held_out(SAMPLES["two_classes"].load(), 0.4)
    user.open(dataset, iterations=20)
    view = view_of(user, "metrics")
    weights = user.frame.moment.predictor.data_weights[0]
    false_alarms = (dataset.points @ weights[:2] + weights[2] > 0) & (dataset.labels == 0)
    for held_out in False, True:
        click(user, view, HeldOut(held_out))
        click(user, view, ConfusionCell(0, 1))
        expected = np.flatnonzero(false_alarms & (dataset.held_out == held_out))
        assert user.document.selection.tolist() == expected.tolist() != []
    click(user, view, ConfusionCell(0, 1))
    assert len(user.document.selection) == 0


def drag(user, widget, start, end):
    send_mouse(widget, QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    send_mouse(widget, QEvent.Type.MouseMove, end, NO_BUTTON, LEFT)
    send_mouse(widget, QEvent.Type.MouseButtonRelease, end)
    user.settle()


def test_dragging_along_the_curve_or_the_slider_moves_the_boundary(user):
    user.open("two_classes", iterations=30)
    view, picture = view_of(user, "metrics"), user.picture()
    chart = view.page.on_screen(view.page.spot_for(CurveArea(1)))
    drag(user, view.page.viewport(), chart.center(), chart.topLeft() + QPointF(0, chart.height() * 0.7))
    assert view.metrics.operating_point(1) == pytest.approx((0, 0.3), abs=0.02)
    assert 0.9 < user.document.view.threshold < 1
    assert not np.array_equal(user.picture(), picture)

    user.qtbot.mouseClick(user.find("reset-threshold"), LEFT)
    middle = view.slider.rect().center()
    drag(user, view.slider, middle, middle - QPoint(500, 0))
    assert user.document.view.threshold == 0.01
    p = user.frame.moment.predictor.probabilities(user.document.dataset.points)[1]
    assert view.metrics.confusion[:, 1].sum() == np.count_nonzero(p > 0.01)


def test_scores_alone_have_a_curve_and_no_threshold(user):
    user.open("two_classes", classifier="svm", iterations=20)
    view = view_of(user, "metrics")
    assert view.metrics.curves[1].area > 0.9
    assert not view.slider.isVisible()
    assert view.page.spot_for(CurveArea(1)) is None


def twelve_classes():
    labels = np.arange(120) % 12
    points = np.random.default_rng(0).normal(size=(120, 2)) + labels[:, None]
    return Dataset.of(points, labels, [f"<b>R&D 雪 {{}} {'long ' * n}" for n in range(12)])


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("snow_rain", {}),
        ("zoo", {}),
        (twelve_classes(), {}),
        ("wine", {"classifier": "least-squares", "rate": 1000, "standardize": False}),
    ],
    ids=["1 feature", "16 features", "12 classes", "diverged"],
)
def test_both_views_paint_and_export_awkward_runs(user, data, settings):
    user.open(data, iterations=10, **settings)
    user.document.set_view(chosen_point=1)
    for tab in "numbers", "metrics":
        view = view_of(user, tab)
        assert not view.page.notice
        assert all(0 <= spot.box.left() < spot.box.right() <= view.width() for spot in view.page.galley.spots)
        image = QImage(700, 800, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            view.export(painter, QRectF(image.rect()))
        for picture in image, view.page.viewport().grab().toImage():
            assert picture.pixelColor(1, 1) == QColor(user.window.bench.theme.paper)
            assert (pixels_of(picture).max(axis=2) < 160).sum() > 300


@pytest.mark.parametrize("tab", ["numbers", "metrics"])
def test_an_empty_canvas_says_what_to_do(user, tab):
    assert "Add points" in view_of(user, tab).page.notice


@pytest.mark.parametrize("text", ["0.30", "0.996", "0.999999", "0.000001"])
def test_a_threshold_near_an_end_does_not_read_as_0_or_1(user, text):
    user.open("two_classes")
    user.document.set_view(tab="metrics", threshold=float(text))
    user.settle()
    assert f"threshold {text} " in user.find("status").text()
    assert user.find("threshold-rule").text().endswith(f"> {text}")
