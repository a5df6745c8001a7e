"""Several runs in the window, worked by hand."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from gui.compare.resamples import BootstrapBoundaries
from gui.compare.side_by_side import SideBySide
from gui.compare.truth import BayesBoundary
from model.comparison.cross_validation import cross_validate
from model.data.generators import GENERATORS, generate, recipe_of
from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.frame import Frame
from model.problem import Start
from model.settings import Settings
from model.training import train
from tests.gui.user import LEFT, pixels_of


def texts(user, column):
    return [user.find("results").cell(index, column).text() for index in range(len(user.frame.moments))]


def click_cell(user, index, column):
    table = user.find("results")
    user.qtbot.mouseClick(
        table.viewport(), LEFT, pos=table.visualItemRect(table.cell(index, column)).center()
    )


def painted_in(picture, colour):
    """The centres of the pixels of that colour, as x and y."""
    return np.argwhere(np.abs(picture - colour.getRgb()[:3]).max(axis=2) < 12)[:, ::-1] + 0.5


def layer(user, kind):
    return next(each for each in user.canvas.layers if isinstance(each, kind))


def test_pinning_brings_out_the_table_and_undo_puts_it_away(user):
    user.open("two_classes")
    assert user.window.findChild(QWidget, "results") is None
    user.qtbot.mouseClick(user.find("pin-button"), LEFT)
    user.pick("optimizer", "newton")
    user.window.player.seek(None)
    user.settle()
    assert texts(user, "name") == ["Gradient descent", "Newton's method"]
    assert (texts(user, "loss"), texts(user, "accuracy")) == (["0.2594"] * 2, ["87.5%"] * 2)
    click_cell(user, 0, "remove")
    assert [run["optimizer"] for run in user.document.experiment.runs] == ["newton"]
    for _ in range(3):
        user.trigger("undo")
    assert user.document.experiment.runs == (Settings(),) and not user.find("results").isVisible()


def test_refusals_go_to_the_banner(user):
    user.open("two_classes", classifier="lda")
    user.trigger("branch")
    assert "cannot branch" in user.window.banner.text.text()
    for _ in range(6):
        user.trigger("pin")
    user.settle()
    assert "At most 6" in user.window.banner.text.text()
    assert user.window.size().toTuple() == (1280, 720) and user.canvas.height() > 420


def test_a_racer_has_the_numbers_that_it_has_alone_and_selecting_does_not_stop_it(user):
    user.open("two_classes", iterations=40)
    user.trigger("race")
    user.wait(50)
    click_cell(user, 2, "name")
    assert user.window.player.playing and user.frame.experiment.selected == 2
    user.window.player.seek(None)
    user.settle()
    assert len(user.frame.moments) == 5
    for moment in user.frame.moments:
        alone = train(user.frame.dataset, moment.run.settings).history
        assert np.array_equal(moment.run.history.curve("loss"), alone.curve("loss"))


def test_a_divergence_leaves_the_other_run_going(user):
    user.open("two_classes", classifier="least-squares", rate=0.01, iterations=300)
    user.trigger("pin")
    user.window.bench.change_settings({"rate": 1000})
    user.settle()
    assert texts(user, "status") == ["limit reached", "diverged"] and user.frame.iteration == 300
    assert user.window.curves.plots["loss"].picture_viewport.top < 1


def test_a_run_with_no_model_says_why(user):
    runs = (Settings(), Settings({}, Start(np.zeros(7))))
    user.document.open(Experiment(SAMPLES["two_classes"].load(), runs))
    user.settle()
    assert texts(user, "loss")[1] == "The start has 7 weights, and this model has 3."


@pytest.mark.parametrize("other", ["least-squares", "qda"])
def test_another_runs_boundary_is_painted_where_it_lies(user, other):
    runs = (Settings(), Settings.of({"classifier": other}))
    user.document.open(Experiment(SAMPLES["two_classes"].load(), runs))
    user.settle()
    scene = user.canvas.current_scene()
    pixels = painted_in(user.picture(), scene.theme.run_colour(1))
    predict = user.frame.moments[1].predictor.predict
    sides = [predict(scene.points_at(pixels + step)) for step in ([1, 0], [-1, 0], [0, 1], [0, -1])]
    assert len(pixels) > 100 and np.ptp(sides, axis=0).all()


def test_overlaid_boundaries_leave_the_points_on_them_in_sight(user):
    user.open("two_classes", classifier="lda")
    user.trigger("pin")
    user.settle()
    w = user.frame.moment.predictor.data_weights[0]
    place = (-(w[2] - 2 * w[1]) / w[0], -2)
    user.click(place)
    user.settle()
    assert user.colour_at(place) == pytest.approx(user.canvas.theme.class_colour(0).getRgb()[:3], abs=12)
    assert len(painted_in(user.picture(), user.canvas.theme.run_colour(1))) > 400


def test_cross_entropy_races_where_squared_error_crawls_and_they_share_no_axis(user):
    user.open("two_classes", standardize=False, rate=1, iterations=2100)
    user.document.edit("set the start", user.document.experiment.with_start(Start(np.array([-8.0, -8, 0]))))
    user.trigger("pin")
    user.window.bench.change_settings({"loss": "squared"})
    user.window.player.seek(None)
    user.settle()
    curves = user.window.curves
    assert [int((m.run.history.curve("accuracy") >= 0.85).argmax()) for m in user.frame.moments] == [24, 2018]
    assert (curves.plots["loss"].note, curves.other_loss.note) == ("cross-entropy", "squared error")
    shown = [[c.run for c in plot.curves] for plot in (*curves.plots.values(), curves.other_loss)]
    assert shown == [[0], [0, 1], [1]] and texts(user, "kind") == ["cross-entropy", "squared error"]


def test_a_branch_goes_on_from_the_weights_on_screen(user):
    user.open("two_classes", iteration=10, iterations=30)
    user.trigger("branch")
    user.window.bench.change_settings({"rate": 0.1})
    user.window.player.seek(None)
    user.settle()
    trunk, twig = (moment.run.history for moment in user.frame.moments)
    assert twig.first == 10 and np.array_equal(twig.step(10).weights, trunk.step(10).weights)
    assert twig.step(20).loss > trunk.step(20).loss


def test_small_canvases_zoom_together_and_an_edit_reaches_every_run(user):
    user.open("two_classes", classifier="lda")
    user.trigger("pin")
    user.pick("classifier", "qda")
    user.qtbot.mouseClick(user.find("side-by-side-button"), LEFT)
    user.settle()
    user.canvas, other = user.find("side-by-side").canvases
    before = other.picture_viewport
    user.wheel((0, 0), 2)
    assert user.canvas.picture_viewport == other.picture_viewport != before
    user.click((-1.0, -0.2))
    user.settle()
    assert (user.frame.experiment.selected, len(user.frame.dataset)) == (0, 200)
    user.click((-1.0, -0.2))
    user.settle()
    assert [len(canvas.frame.moment.run.dataset) for canvas in (user.canvas, other)] == [201, 201]
    assert other.frame.experiment.settings["classifier"] == "qda"


def test_the_grid_exports_without_a_window(qtbot):
    runs = (Settings.of({"classifier": "lda"}), Settings.of({"classifier": "qda"}))
    grid, image = SideBySide(), QImage(1200, 600, QImage.Format.Format_RGB32)
    qtbot.addWidget(grid)
    grid.resize(600, 300)
    grid.show_frame(Frame.computed(Experiment(SAMPLES["two_classes"].load(), runs)))
    with QPainter(image) as painter:
        grid.export(painter, QRectF(image.rect()))
    for half in np.split(pixels_of(image), 2, axis=1):
        oranges = painted_in(half, grid.theme.class_colour(1))
        assert len(oranges) > 500 and np.median(oranges[:, 0]) > 350


def test_the_bayes_overlay_is_the_closed_form_for_gaussians(user):
    from scipy.stats import multivariate_normal

    recipe = recipe_of({"generator": "unequal"})
    user.open(generate(recipe), classifier="lda")
    without = user.picture()
    user.trigger("show-bayes")
    user.settle()
    # The generator's Gaussians, measured from a large sample and not read from the product's densities.
    points, labels = GENERATORS["unequal"].population(recipe).draw(1_000_000, np.random.default_rng(1))
    one, other = (
        multivariate_normal(own.mean(0), np.cov(own.T)) for own in (points[labels == n] for n in (0, 1))
    )
    scene = user.canvas.current_scene()
    pixels = np.argwhere((user.picture() - without)[:-50].max(axis=2) < -100)[:, ::-1] + 0.5
    around = [scene.points_at(pixels + step) for step in ([2, 0], [-2, 0], [0, 2], [0, -2])]
    assert len(pixels) > 100
    assert np.ptp([np.sign(one.logpdf(at) - other.logpdf(at)) for at in around], axis=0).all()
    stated = float(layer(user, BayesBoundary).statement.split(": ")[1].split("%")[0])
    assert stated == pytest.approx(100 * np.mean((other.pdf(points) > one.pdf(points)) != labels), abs=0.2)
    user.click((2.5, 2.5))
    user.settle()
    assert "edited" in layer(user, BayesBoundary).statement


def test_resampled_boundaries_fill_in(user):
    user.open("two_classes", classifier="lda")
    plain = user.picture()
    user.trigger("show-bootstrap")
    user.settle()
    assert len({lines.tobytes() for lines in layer(user, BootstrapBoundaries).lines}) == 20
    assert (user.picture().sum(axis=2) < plain.sum(axis=2) - 60).sum() > 3000


def test_cross_validation_fills_its_column_until_an_edit(user):
    user.open("two_classes", classifier="lda")
    user.trigger("cross-validate")
    user.settle()
    expected, size = (
        cross_validate(user.frame.dataset, Settings.of({"classifier": "lda"})),
        user.canvas.size(),
    )
    assert texts(user, "validated") == [f"{100 * expected.accuracy:.1f} ± {expected.deviation:.1%}"]
    user.click((-2, 1))
    user.settle()
    assert texts(user, "validated") == ["–"] and user.canvas.size() == size


def test_a_click_on_a_sweep_adopts_its_value(user):
    user.open(generate({"generator": "moons"}), classifier="tree")
    user.trigger("sweep")
    user.settle()
    dialog = user.find("sweep-dialog")
    points, plot = list(dialog.points), dialog.plots["error"]
    assert dialog.picker.currentData() == "depth" and dialog.windowModality() == Qt.WindowModality.NonModal
    assert points[-1].trial.training_error == 0 < points[-1].trial.held_out_error
    user.qtbot.mouseClick(plot.viewport(), LEFT, pos=plot.from_picture(plot.pixels(2)[2]).toPoint())
    assert user.document.experiment.settings["depth"] == points[2].value and dialog.points == points
    user.pick("classifier", "knn")
    user.settle()
    assert dialog.sweep.parameter.name == "neighbors" and len(dialog.points) == len(dialog.sweep.values)


def test_several_runs_borrow_room_for_their_curves(user):
    user.open("two_classes", iterations=5)
    usual = user.window.curves.height()
    user.trigger("pin")
    user.settle()
    assert user.window.curves.height() > usual + 80
    user.trigger("undo")
    user.settle()
    assert user.window.curves.height() == usual
