"""The Landscape, Surface and Inside tabs, worked with the mouse."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QEvent, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from gui.canvas.canvas import Canvas
from gui.inspector import VIEWS
from gui.theme import LIGHT
from model.data.dataset import Dataset
from model.settings import Settings
from tests.gui.user import LEFT, NO_BUTTON, pixels_of, send_mouse


def open_tab(user, name, **view):
    user.document.set_view(tab=name, **view)
    user.settle()
    shown = user.window.inspector.current
    assert shown.name == name
    return shown


def click(widget, at):
    send_mouse(widget, QEvent.Type.MouseButtonPress, at, LEFT, LEFT)
    send_mouse(widget, QEvent.Type.MouseButtonRelease, at)


def hover(user, widget, at):
    send_mouse(widget, QEvent.Type.MouseMove, at, NO_BUTTON)
    user.settle()


def painted(widget):
    return pixels_of(widget.grab().toImage())


def on_map(view, place):
    return view.map.from_picture(view.map.picture_viewport.pixels(np.array(place, float)))


def colour_on_map(view, place):
    at = on_map(view, place)
    return tuple(painted(view.map.viewport())[int(at.y()), int(at.x())])


def twelve_classes():
    rng, labels = np.random.default_rng(0), np.arange(60) % 12
    points = rng.normal(size=(12, 16))[labels] + rng.normal(size=(60, 16))
    return Dataset.of(points, labels, [f"<{n}&" for n in range(12)], [f"f{n}" for n in range(16)], "y")


def test_a_click_on_the_map_starts_every_run_that_shares_it_there(user):
    user.open("snow_rain", standardize=False, iterations=20)
    others = [
        Settings.of({"standardize": False, "iterations": 20, **more})
        for more in ({"optimizer": "adam"}, {"loss": "squared"})
    ]
    before = replace(user.document.experiment, runs=(user.document.experiment.settings, *others))
    user.document.edit("pin", before)
    view = open_tab(user, "landscape")
    bounds = view.map.picture_viewport.bounds
    assert view.map.picture_viewport.pixel_size[0] == pytest.approx(view.map.picture_viewport.pixel_size[1])
    click(view.map.viewport(), on_map(view, (0.5, 0.2)))
    assert user.window.player.playing
    user.window.player.seek(0)
    user.settle()
    starts = [run.start for run in user.document.experiment.runs]
    assert starts[0].weights == pytest.approx([0.5, 0.2]) and starts[1] == starts[0] and starts[2] is None
    scores = 0.5 * before.dataset.points[:, 0] + 0.2
    assert user.frame.moment.step.loss == pytest.approx(
        np.mean(np.logaddexp(0, scores) - before.dataset.labels * scores)
    )
    assert view.map.picture_viewport.bounds == bounds
    user.trigger("undo")
    assert user.document.experiment.runs == before.runs


def test_the_map_holds_still_while_each_ball_follows_the_timeline(user):
    user.open("snow_rain", standardize=False, iterations=30, rate=0.05)
    experiment = user.document.experiment
    user.document.edit(
        "pin", replace(experiment, runs=(experiment.settings, experiment.settings.changed({"rate": 0.5})))
    )
    view = open_tab(user, "landscape")
    terrain = view.map.landscape.terrain
    for iteration in 3, 25:
        user.find("timeline").setValue(iteration)
        user.settle()
        assert view.map.landscape.terrain is terrain
        for index, moment in enumerate(user.frame.moments):
            assert colour_on_map(view, moment.step.weights) == LIGHT.run_colour(index).getRgb()[:3]


def test_the_map_reshapes_in_place_while_a_point_is_dragged(user):
    user.open("snow_rain", standardize=False, optimizer="newton")
    view = open_tab(user, "landscape")
    before, dataset = view.map.landscape.terrain, user.document.dataset
    user.document.begin_gesture()
    user.document.edit_points("move", dataset.moved(np.array([0]), -dataset.points[:1]))
    user.wait_until(lambda: view.map.landscape.terrain is not before)
    after = view.map.landscape.terrain
    user.document.end_gesture()
    assert after.chart.bounds == before.chart.bounds
    assert after.losses.min() != pytest.approx(before.losses.min(), rel=1e-3)


def test_dragging_turns_the_surface_and_a_double_click_turns_it_back(user):
    user.open("two_classes", optimizer="cg")
    picture = open_tab(user, "surface").picture
    home, before = picture.camera, painted(picture)
    send_mouse(picture, QEvent.Type.MouseButtonPress, QPointF(100, 20), LEFT, LEFT)
    send_mouse(picture, QEvent.Type.MouseMove, QPointF(100 - 2 * home.turn, 300), NO_BUTTON, LEFT)
    send_mouse(picture, QEvent.Type.MouseButtonRelease, QPointF(100, 300))
    user.settle()
    assert (picture.camera.turn, picture.camera.tilt) == (0, 90)
    for spot, is_orange in ([0.95, 0.05], True), ([0.05, 0.95], False):
        x, y = picture.pixels(np.array(spot), 0).astype(int)
        red, _, blue = painted(picture)[y, x]
        assert (red > blue + 30, blue > red + 30) == (is_orange, not is_orange)
    send_mouse(picture, QEvent.Type.MouseButtonDblClick, QPointF(100, 100), LEFT, LEFT)
    user.settle()
    assert (painted(picture) == before).all()


def test_the_switch_shows_the_loss_and_is_hidden_where_there_is_no_choice(user):
    user.open("snow_rain", optimizer="cg")
    view = open_tab(user, "surface")
    user.qtbot.mouseClick(user.find("surface-loss"), LEFT)
    user.settle()
    relief = view.picture.relief
    assert (user.document.view.surface, relief.titles[2]) == ("loss", "loss")
    assert relief.heights.min() * relief.levels[1] == pytest.approx(0.305816, abs=1e-3)
    user.pick("classifier", "lda")
    user.settle()
    assert view.picture.relief.titles[2] == "P(rain)" and not user.find("surface-loss").isVisible()


def test_pointing_at_a_unit_shows_it_on_the_canvas_until_the_pointer_leaves(user):
    user.open("xor", classifier="network", layers="2", activation="sigmoid", standardize=False, iterations=0)
    start = user.frame.moment.predictor.as_start(0, np.array([-2, 2, -1, 2, -2, -1, 9, 9, -6.0]))
    user.document.edit("set the start", user.document.experiment.with_start(start))
    view = open_tab(user, "inside")
    before = user.picture()
    for unit, (lit, dark) in enumerate([((0.1, 0.9), (0.9, 0.1)), ((0.9, 0.1), (0.1, 0.9))]):
        hover(user, view.network, view.network.boxes[1, unit].center())
        assert view.spotlight.title.startswith(f"layer 1, unit {unit + 1}:")
        assert user.colour_at(lit)[0] < 200 < 240 < user.colour_at(dark)[0]
    QApplication.sendEvent(view.network, QEvent(QEvent.Type.Leave))
    user.settle()
    assert (user.picture() == before).all()
    hover(user, view.network, view.network.boxes[1, 0].center())
    user.qtbot.mouseClick(user.find("inside-space"), LEFT)
    user.settle()
    assert view.space.isVisible() and (user.picture() == before).all()


def test_a_click_goes_into_a_folded_branch_and_back(user):
    user.open("three_classes", classifier="tree")
    view = open_tab(user, "inside")
    node, branch = next((node, branch) for node, branch in view.tree.branches.items() if branch.folded)
    hover(user, view.tree, view.tree.boxes[node].center())
    assert f"{branch.counts.max():.0f} of “{branch.counts.argmax()}”" in view.spotlight.title
    for top in node, 0:
        click(view.tree, view.tree.boxes[node].center())
        user.settle()
        assert next(iter(view.tree.branches)) == top


def test_the_space_of_distances_has_each_point_on_its_own_colour(user):
    user.open("xor", feature_map="distances", anchors="0,0;1,1", standardize=False)
    picture = open_tab(user, "inside").space
    dataset, pixels = user.document.dataset, painted(picture.viewport())
    for point, label in zip(dataset.points, dataset.labels, strict=True):
        at = picture.from_picture(
            picture.picture_viewport.pixels(np.linalg.norm(point - [[0, 0], [1, 1]], axis=1))
        )
        assert tuple(pixels[int(at.y()), int(at.x())]) == LIGHT.class_colour(label).getRgb()[:3]


EVERY_PICTURE = [
    ("landscape", {}),
    ("surface", {"surface": "loss"}),
    ("surface", {"surface": "probability"}),
    ("inside", {"inside": "diagram"}),
    ("inside", {"inside": "space"}),
]


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("snow_rain", {"layers": "1"}),
        (twelve_classes(), {"layers": "40,3"}),
        (
            "xor",
            {
                "layers": "4,4",
                "activation": "relu",
                "optimizer": "gd",
                "rate": 1000,
                "l2": 1000,
                "iterations": 200,
            },
        ),
    ],
    ids=["one feature", "twelve classes", "diverged"],
)
def test_every_picture_holds_up_and_then_empties(user, monkeypatch, data, settings):
    monkeypatch.setattr("model.landscape.terrain.LOOKS", ((13, 9, 1e6),))
    user.open(data, classifier="network", **{"iterations": 10, **settings})
    assert (user.frame.moment.run.history.status == "diverged") == ("rate" in settings)
    for tab, choice in EVERY_PICTURE:
        view = open_tab(user, tab, **choice)
        assert view.caption.text()
        assert (np.ptp(painted(view), axis=2) > 20).mean() > 0.01
    user.document.edit_points("clear", user.document.dataset.subset(np.arange(0)))
    for tab in "landscape", "surface", "inside":
        view = open_tab(user, tab)
        assert not view.caption.text()
        assert (np.ptp(painted(view), axis=2) > 60).mean() < 0.01


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("landscape", {}, "main direction of the path"),
        ("surface", {}, "P(1)"),
        ("inside", {"classifier": "network", "layers": "3"}, "layer 1"),
        ("inside", {"classifier": "tree"}, "yes"),
        ("inside", {"feature_map": "polynomial"}, "direction that decides"),
    ],
)
def test_a_view_that_was_never_shown_exports_a_finished_picture(user, name, settings, words):
    user.open("two_classes", iterations=10, **settings)
    canvas = Canvas()
    view = next(tab for tab in VIEWS if tab.name == name).build(user.window.bench, canvas)
    user.qtbot.addWidget(view)
    user.qtbot.addWidget(canvas)
    view.set_theme(LIGHT)
    view.resize(500, 400)
    view.show_frame(user.frame)
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setViewBox(QRect(0, 0, 500, 400))
    image = QImage(1000, 800, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.black)
    for device, target in (svg, QRectF(0, 0, 500, 400)), (image, QRectF(image.rect())):
        with QPainter(device) as painter:
            view.export(painter, target)
    text, pixels = buffer.data().toStdString(), pixels_of(image)
    assert f">{words}" in text and text.count("<path") > 10
    assert (pixels.sum(axis=2) == 0).mean() < 0.001
    coloured = np.ptp(pixels, axis=2) > 20
    assert coloured[:, :400].any() and coloured[:, 640:].any() and coloured[480:].any()


@pytest.mark.parametrize("focus", [0, 1])
def test_a_slope_is_first_seen_from_downhill_and_not_edge_on(user, focus):
    user.open("two_classes", optimizer="newton")
    user.document.set_view(tab="surface", focus_class=focus)
    user.settle()
    picture = user.find("surface-picture")
    _, corners, _ = picture.camera.facets(picture.relief.heights)
    one, other = corners[:, 2] - corners[:, 0], corners[:, 3] - corners[:, 1]
    assert (one[:, 0] * other[:, 1] > one[:, 1] * other[:, 0]).all()  # No facet shows its underside.
