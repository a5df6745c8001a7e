"""The look of the window, and access to it."""

from dataclasses import dataclass

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QLabel, QTextBrowser
from scipy.spatial.distance import pdist

from gui.markers import shape
from gui.theme import DARK, LIGHT
from gui.window import MainWindow
from model import limits
from model.classifiers import CLASSIFIERS
from model.classifiers.learner import Classifier, Learner, Status
from model.data.generators import generate
from model.optimizers import OPTIMIZERS
from model.optimizers.first_order import first_order
from model.outputs import Softmax
from model.parameters import Number
from tests.colour_vision import VISIONS, lab
from tests.gui.user import User, forget_work


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISIONS)
def test_twelve_classes_can_be_told_apart_by_anyone(theme, vision):
    colours = [QColor(colour).getRgb()[:3] for colour in (*theme.class_colours, theme.paper)]
    assert pdist(lab(colours, vision)).min() > 17


def test_no_two_classes_share_both_colour_and_shape():
    looks = [(LIGHT.class_colour(style), shape(style)) for style in range(limits.CLASSES)]
    assert all(look not in looks[:place] for place, look in enumerate(looks))


@pytest.mark.parametrize("large", [False, True], ids=["plain", "presentation"])
def test_it_fits_1280_by_720_and_the_canvas_is_largest(user, large):
    user.open(generate({"generator": "blobs", "classes": 12}), classifier="network", iterations=3)
    user.find("presentation", QAction).setChecked(large)
    user.settle()
    window = user.window
    assert window.size().toTuple() == (1280, 720)
    assert window.sidebar_scroll.widget().width() <= window.sidebar_scroll.viewport().width()
    assert window.canvas.width() > max(window.left.width(), window.right.width())
    assert all(
        chip.geometry().right() < user.find("classes").width()
        for chip in user.find("classes").chips
        if chip.isVisible()
    )


def test_the_dark_theme_reaches_the_canvas(user):
    user.trigger("dark")
    assert tuple(user.picture()[20, 20]) == QColor(DARK.paper).getRgb()[:3]


def test_the_banner_covers_neither_the_points_nor_the_tools_options(user):
    user.open("two_classes", classifier="least-squares", rate=50)
    banner, options = user.window.banner, user.find("tool-options")
    assert banner.isVisible() and banner.y() > user.canvas.picture.geometry().bottom()
    user.trigger("tool-brush")
    assert options.isVisible() and not banner.geometry().intersects(options.geometry())
    user.trigger("tool-add")
    assert banner.y() > user.canvas.picture.geometry().bottom()


@pytest.mark.parametrize("large", [False, True], ids=["plain", "presentation"])
def test_no_caption_or_tab_is_cut_short(user, large):
    user.open("two_classes", classifier="network", iterations=2)
    user.find("presentation", QAction).setChecked(large)
    user.settle()
    for caption in user.window.sidebar_scroll.findChildren(QLabel):
        if caption.isVisible() and not caption.wordWrap():
            assert caption.width() >= caption.fontMetrics().horizontalAdvance(caption.text()), caption.text()
    tabs = user.window.inspector.tabs
    assert tabs.sizeHint().width() <= tabs.width()


def test_no_key_has_two_meanings_and_the_sheet_lists_them(user):
    keys = [key.toString() for action in user.window.findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    user.key(Qt.Key.Key_F1)
    [page] = [page for page in user.window.findChildren(QTextBrowser) if page.window() is not user.window]
    assert "Step forward" in page.toPlainText()


@dataclass
class NearestMean(Learner):
    problem: object
    output = Softmax()
    direct = True
    __hash__ = object.__hash__

    def train(self, record):
        batch = self.problem.training
        record(self.progress(np.ravel([batch.features[:, own].mean(axis=1) for own in batch.targets])))
        return Status.CONVERGED

    def scores(self, weights, inputs):
        means = weights.reshape(len(self.problem.classes), -1, 1)
        return -self.values["sharpness"] * ((inputs[:-1] - means) ** 2).sum(axis=1)

    def accepts(self, weights):
        return True


def sign_descent(w, gradient, values):
    while True:
        w = w - values["rate"] * np.sign(gradient(w))
        yield w


def test_a_new_classifier_and_optimizer_need_no_change_to_the_window(qtbot, monkeypatch):
    sharpness = Number(name="sharpness", label="Sharpness", help="How sure.", default=1.0, low=0, high=10)
    classifier = Classifier(
        name="mean", label="Nearest mean", help="", family="", parameters=(sharpness,), build=NearestMean
    )
    monkeypatch.setitem(CLASSIFIERS, "mean", classifier)
    monkeypatch.setitem(
        OPTIMIZERS, "sign", first_order("sign", "Sign", "", sign_descent, "w ← w − η sign g", 0.01)
    )
    window = MainWindow()
    qtbot.addWidget(window, before_close_func=forget_work)
    window.resize(1280, 720)
    window.show()
    user = User(window, qtbot)
    user.open("three_classes", iterations=300)
    user.pick("optimizer", "sign")
    user.trigger("end")
    user.settle()
    assert np.abs(user.frame.moment.run.history.step(1).weights) == pytest.approx(0.01)
    assert user.frame.moment.step.accuracy > 0.85
    user.pick("classifier", "mean")
    user.settle()
    user.type("sharpness", "5")
    user.settle()
    assert user.colour_at((-2.8, -2.2)) == pytest.approx(LIGHT.shade(0, 1).getRgb()[:3], abs=2)


def test_each_classifiers_help_has_the_height_that_it_needs(user):
    user.open("two_classes", iterations=1)
    for name in "naive-bayes", "bernoulli-nb", "tree", "knn", "logistic":
        user.pick("classifier", name)
        user.wait(20)
        texts = [text for text in user.find("sidebar").findChildren(QLabel) if text.wordWrap()]
        assert all(text.height() >= text.heightForWidth(text.width()) for text in texts if text.isVisible())


def test_the_next_number_key_adds_a_class(user):
    user.key(Qt.Key.Key_5)
    user.key(Qt.Key.Key_3)
    user.click((0, 0))
    assert user.document.dataset.class_names == ("A", "B", "C")
    assert user.document.dataset.labels.tolist() == [2]
