"""What the Numbers view says, against calculations done here."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, softmax
from scipy.stats import multivariate_normal
from sklearn.neighbors import NearestNeighbors
from sklearn.tree import DecisionTreeClassifier

from model.classifiers import CLASSIFIERS
from model.comparison.runs import pin
from model.data.samples import SAMPLES
from model.errors import InputError
from model.experiment import Experiment
from model.explanation import ALL_POINTS, MODEL, POINT, SECTIONS, UPDATE, with_weight_typed
from model.explanation.sheet import Table, as_text, exponential, maths, plain
from model.explanation.weighted import WeightPlace
from model.frame import Frame
from model.optimizers import OPTIMIZERS
from model.optimizers.mini_batches import batch_rows
from model.problem import Start
from model.settings import Settings
from model.view import View

DIGITS = 6e-7


def frame_of(data, start=None, iteration=None, point=None, focus=None, **settings):
    dataset = SAMPLES[data].load() if isinstance(data, str) else data
    chosen = Settings.of(settings, None if start is None else Start(np.array(start, float)))
    view = View(chosen_point=point, focus_class=focus)
    return Frame.computed(Experiment(dataset, (chosen,), iteration=iteration, view=view))


def text(section, frame):
    return as_text(section.blocks(frame))


def column(section, frame, title):
    """The numbers under that title, as they are written."""
    for block in section.blocks(frame):
        if isinstance(block, Table) and title in (titles := list(map(plain, block.header))):
            cells = [plain(row[titles.index(title)].words) for row in block.rows]
            return [float(cell.replace("−", "-").replace("×10^", "e")) for cell in cells if cell]
    raise AssertionError(f"no column “{title}” in:\n{text(section, frame)}")


def close_to(expected):
    return pytest.approx(np.ravel(expected).tolist(), abs=DIGITS)


def test_a_point_is_worked_through_from_its_values_to_its_loss():
    frame = frame_of("apples_melons", [0.5, 2, -1], iteration=0, point=4)
    points = frame.dataset.points
    z = (points[4] - points.mean(axis=0)) / points.std(axis=0)
    score = z @ [0.5, 2] - 1
    assert column(POINT, frame, "z") == close_to(z)
    assert column(POINT, frame, "w z") == close_to([*(z * [0.5, 2]), -1, score])
    said = text(POINT, frame)
    assert f"projection {(score + 1) / math.hypot(0.5, 2):.6f}" in said
    assert f"1 / (1 + {math.exp(-score):.6f}) = {expit(score):.6f}" in said
    assert "so t = 1" in said
    assert said.endswith(f"= {-math.log(expit(score)):.6f}")


def test_softmax_shows_scores_exponentials_and_probabilities_that_sum_to_one():
    frame = frame_of("three_classes", optimizer="cg", standardize=False, point=7)
    weights = frame.moment.step.weights.reshape(3, 3)
    scores = weights @ [*frame.dataset.points[7], 1]
    assert [column(MODEL, frame, name) for name in "012"] == [close_to(row) for row in weights]
    assert column(POINT, frame, "score s") == close_to(scores)
    assert column(POINT, frame, "exp s") == close_to([*np.exp(scores), np.exp(scores).sum()])
    assert column(POINT, frame, "p") == close_to([*softmax(scores), 1])
    assert "loss: mean cross-entropy | 0.260172" in text(ALL_POINTS, frame)


def test_the_likelihood_is_the_product_and_the_penalty_stands_apart():
    frame = frame_of("two_classes", [-1, -1, -1], iteration=0, standardize=False, l2=0.1)
    p = expit(-frame.dataset.points.sum(axis=1) - 1)
    likelihood = np.prod(np.where(frame.dataset.labels, p, 1 - p))
    said = text(ALL_POINTS, frame).replace("−", "-")
    assert f"{likelihood:.4e}".replace("e", "×10^") in said
    mean = -math.log(likelihood) / 200
    assert f"-ln L / N | {mean:.6f}\nmean cross-entropy | {mean:.6f}\npenalty | 0.100000" in said


def test_one_feature_gives_its_boundary_and_its_overlap():
    frame = frame_of("snow_rain", [2, -2], optimizer="cg", standardize=False)
    assert column(MODEL, frame, "weight") == pytest.approx([0.912059, -0.233892], abs=5e-5)
    assert "min_temp_c = 0.2564" in text(MODEL, frame)
    assert "from −2.5 to 1.1" in text(ALL_POINTS, frame)


@pytest.mark.parametrize(("classifier", "bias"), [("logistic", -3), ("least-squares", -2)])
def test_scoring_the_first_class_turns_the_weights_and_what_is_typed(classifier, bias):
    frame = frame_of("blue_pink", [1, 2, 3], iteration=0, focus=0, classifier=classifier)
    assert column(MODEL, frame, "standardized") == [-1, -2, bias]
    typed = with_weight_typed(frame.experiment, frame.moment, WeightPlace(False, 1), "−5")
    assert typed.settings.start.weights.tolist() == [1, 5, 3]


def test_a_weight_typed_in_the_datas_units_leaves_the_others_in_those_units():
    frame = frame_of("iris", iteration=5, iterations=5)
    expected = frame.moment.predictor.data_weights.copy()
    expected[1, 2] = 4
    typed = with_weight_typed(frame.experiment, frame.moment, WeightPlace(True, 7), "4")
    assert typed.iteration == 0
    among_others = with_weight_typed(pin(frame.experiment), frame.moment, WeightPlace(True, 7), "4")
    assert among_others.iteration == 5
    np.testing.assert_allclose(Frame.computed(typed).moment.predictor.data_weights, expected)


def test_a_second_weight_typed_before_the_first_is_on_screen_keeps_the_first():
    frame = frame_of("blue_pink", iteration=0, iterations=1)
    once = with_weight_typed(frame.experiment, frame.moment, WeightPlace(False, 0), "1")
    twice = with_weight_typed(once, frame.moment, WeightPlace(False, 1), "-1")
    assert twice.settings.start.weights.tolist() == [1, -1, 0]


@pytest.mark.parametrize("typed", ["one", "1,5", "nan", "inf", "1e300"])
def test_what_is_no_weight_is_refused(typed):
    frame = frame_of("blue_pink", iterations=1)
    with pytest.raises(InputError, match="A weight must be a number"):
        with_weight_typed(frame.experiment, frame.moment, WeightPlace(False, 0), typed)


def gradient(dataset, weights, rows=slice(None)):
    x = np.column_stack([dataset.points, np.ones(len(dataset))])[rows]
    return x.T @ (expit(x @ weights) - dataset.labels[rows]) / len(x)


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum", "nesterov"])
def test_the_update_follows_from_the_numbers_beside_it(optimizer):
    frame = frame_of(
        "two_classes", iteration=4, iterations=5, optimizer=optimizer, rate=0.5, standardize=False
    )
    run = frame.moment.run
    earlier, before, now = (run.history.step(n).weights for n in (2, 3, 4))
    coasting = 0.9 * (before - earlier) if optimizer in ("momentum", "nesterov") else 0
    rows = batch_rows(run.settings.values, 200, 3) if optimizer == "sgd" else slice(None)
    g = gradient(frame.dataset, before + coasting if optimizer == "nesterov" else before, rows)
    assert column(UPDATE, frame, "w before") == close_to(before)
    assert column(UPDATE, frame, "g(w + β v)" if optimizer == "nesterov" else "gradient g") == close_to(g)
    assert column(UPDATE, frame, "step") == close_to(now - before)
    assert column(UPDATE, frame, "step") == close_to(coasting - 0.5 * g)
    assert "η = 0.5" in text(UPDATE, frame)


@pytest.mark.parametrize("focus", [0, 1])
@pytest.mark.parametrize(
    ("settings", "rule", "slope"),
    [
        ({}, "p − t", lambda s, t: expit(s) - t),
        ({"loss": "squared"}, "(p − t) p (1 − p)", lambda s, t: (expit(s) - t) * expit(s) * expit(-s)),
        ({"classifier": "least-squares"}, "s − t", lambda s, t: s - t),
        ({"classifier": "svm"}, "−y where y s < 1", lambda s, t: (1 - 2 * t) * ((2 * t - 1) * s < 1)),
    ],
)
def test_each_points_term_adds_up_to_the_gradient(settings, rule, slope, focus):
    frame = frame_of("blue_pink", [0.9, -0.2, 0.1], 1, focus=focus, iterations=1, l2=0.1, **settings)
    points, w = frame.dataset.points, np.array(column(UPDATE, frame, "w before"))
    z = np.column_stack([(points - points.mean(0)) / points.std(0), np.ones(6)])
    terms = slope(z @ w, 1.0 * (frame.dataset.labels == focus))[:, None] * z
    for title, own in zip(("δ z(x1)", "δ z(x2)", "δ"), terms.T, strict=True):
        assert column(UPDATE, frame, title) == close_to([*own, own.mean()])
    assert column(UPDATE, frame, "gradient g") == close_to(terms.mean(0) + 0.1 * w * [1, 1, 0])
    assert f"δ = {rule}" in text(UPDATE, frame) and "+ 0.1 w" in text(UPDATE, frame)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_every_optimizer_shows_its_rule_and_the_gradient_at_the_start(optimizer):
    frame = frame_of("two_classes", iteration=0, iterations=1, optimizer=optimizer, standardize=False)
    assert OPTIMIZERS[optimizer].rule.splitlines()[0] in text(UPDATE, frame)
    assert "before any step" in text(UPDATE, frame)


def test_distances_are_listed_as_features():
    settings = {"feature-map": "distances", "anchors": "0,0;1,1", "standardize": False, "iterations": 1}
    assert column(POINT, frame_of("xor", point=0, **settings), "feature φ") == close_to([0, math.sqrt(2)])


@pytest.mark.parametrize("classifier", ["lda", "qda", "naive-bayes"])
def test_gaussians_are_given_in_the_datas_units(classifier):
    frame = frame_of("three_classes", classifier=classifier, point=3)
    points, labels = frame.dataset.points, frame.dataset.labels
    groups, priors = [points[labels == k] for k in range(3)], np.bincount(labels) / 200
    covariances = np.array([np.cov(group.T, bias=True) for group in groups])
    covariances = {
        "lda": [np.tensordot(priors, covariances, 1)] * 3,
        "qda": covariances,
        "naive-bayes": covariances * np.eye(2),
    }[classifier]
    densities = []
    for k, (group, c) in enumerate(zip(groups, covariances, strict=True)):
        assert column(MODEL, frame, str(k)) == close_to(
            [priors[k], *group.mean(axis=0), *np.diag(c), c[0, 1]]
        )
        densities.append(multivariate_normal(group.mean(axis=0), c).pdf(points[3]))
    assert column(POINT, frame, "p(x | k)") == close_to(densities)
    assert column(POINT, frame, "p = P(k | x)") == close_to([*(priors * densities / (priors @ densities)), 1])


def test_naive_bayes_gives_the_thirteen_points_three_sevenths():
    frame = frame_of("thirteen", classifier="bernoulli-nb", smoothing=0, point=0)
    assert column(POINT, frame, "p(x | k)") == close_to([1, 1 / 9])
    assert column(POINT, frame, "p = P(k | x)") == close_to([3 / 7, 4 / 7, 1])


def test_a_tree_gives_the_path_in_the_datas_units():
    frame = frame_of("two_classes", classifier="tree", depth=1, point=0)
    tree = DecisionTreeClassifier(max_depth=1).fit(frame.dataset.points, frame.dataset.labels)
    feature, threshold = tree.tree_.feature[0], tree.tree_.threshold[0]
    answer = "yes" if frame.dataset.points[0, feature] <= threshold else "no"
    assert f"x{feature} ≤ {threshold:.6g} | {answer}" in text(POINT, frame).replace("−", "-")
    assert column(POINT, frame, "share p")[:2] == close_to(tree.predict_proba(frame.dataset.points[:1]))
    assert column(UPDATE, frame, "before")[-1] == pytest.approx(tree.tree_.impurity[0], abs=DIGITS)


def test_neighbours_give_their_distances_and_votes():
    frame = frame_of("three_classes", classifier="knn", standardize=False, point=11)
    points = frame.dataset.points
    distances, rows = NearestNeighbors().fit(points).kneighbors(points[[11]])
    assert column(POINT, frame, "distance") == close_to(distances)
    assert (
        column(POINT, frame, "votes")[:3] == np.bincount(frame.dataset.labels[rows[0]], minlength=3).tolist()
    )


@pytest.mark.parametrize("data", ["snow_rain", "xor", "zoo"])
@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_every_classifier_accounts_for_its_answer(classifier, data):
    dataset = SAMPLES[data].load()
    dataset = dataset.added(dataset.points[:1] + 0.25, -1)
    frame = frame_of(dataset, classifier=classifier, iterations=2)
    for row in 1, len(dataset) - 1:
        frame = replace(frame, experiment=frame.experiment.with_view(chosen_point=row))
        said = "\n".join(text(section, frame) for section in SECTIONS)
        assert f"Answer: {dataset.class_names[frame.moment.predictor.predictions[row]]}" in said
        assert ("Its class is" in said) == (row == 1)


def test_exponentials_go_beyond_floats():
    assert plain(exponential(-1000 * math.log(10) + math.log(2.5))) == "2.5000×10^−1000"
    assert plain(exponential(100 * math.log(10) - 1e-9)) == "1.0000×10^100"


def test_a_name_is_never_markup():
    assert plain(maths("P({})", "x_[1] ~ {} <b>")) == "P(x_[1] ~ {} <b>)"
