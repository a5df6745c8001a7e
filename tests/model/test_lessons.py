"""The shipped lessons: the course's numbers, what their text claims, and their goals."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from model.data.generators import generate
from model.frame import Frame
from model.lessons.catalogue import shipped
from model.lessons.controls import with_weights
from model.lessons.figures import NO_ANSWER, WAITING, Figure
from model.lessons.reading import read_lesson

lesson = cache(read_lesson)
PAGES = [(name, number) for name in shipped() for number in range(1, len(lesson(name).pages) + 1)]


def page(name, number):
    return lesson(name).pages[number - 1]


@cache
def settled(name, number):
    own = page(name, number)
    return Frame.computed(replace(own.experiment, iteration=None) if own.plays else own.experiment)


def at(frame, iteration):
    return Frame.of(replace(frame.experiment, iteration=iteration), [moment.run for moment in frame.moments])


def changed(frame, **settings):
    experiment = frame.experiment.with_changes({name.replace("_", "-"): v for name, v in settings.items()})
    return Frame.computed(replace(experiment, iteration=None))


def typed(frame, weights):
    return Frame.computed(with_weights(frame.experiment, frame, weights))


def with_points(frame, dataset):
    return Frame.computed(frame.experiment.with_points(dataset))


def moved(frame, row, place):
    points = frame.dataset.points.copy()
    points[row] = place
    return with_points(frame, replace(frame.dataset, points=points))


def ask(frame, *figures):
    values = [Figure.parse(figure).value(frame) for figure in figures]
    return values if len(values) > 1 else values[0]


def words(name, number):
    written = page(name, number).written(settled(name, number))
    html = " ".join([*written.texts, written.goal, written.hint, written.done])
    return " ".join(
        re.sub(r"</?(?:p|td)\b[^>]*>|&nbsp;", " ", re.sub(r"</?(?:b|i|span|su.)\b[^>]*>", "", html)).split()
    )


def line(frame, run=1):
    return np.array(ask(frame, f"weight n=1 run={run}", f"weight n=2 run={run}", f"bias run={run}"))


def test_there_are_fifteen_lessons_and_many_have_goals():
    assert len(shipped()) == 15
    assert sum(any(own.goal for own in lesson(name).pages) for name in shipped()) >= 5


@pytest.mark.parametrize(("name", "number"), PAGES)
def test_every_figure_has_a_value(name, number):
    own = page(name, number)
    texts = [*own.texts, *((own.goal.text, own.goal.hint, own.goal.done) if own.goal else ())]
    written = [figure.written(settled(name, number)) for text in texts for figure in text.figures]
    assert not {WAITING, NO_ANSWER} & set(written)
    assert len(own.texts) > 1 or own.goal, "a page must give the learner something to do"


@pytest.mark.parametrize(
    ("name", "number", "expected"),
    [
        ("line", 4, "−2.485 apple|−1.447 apple|−1.815 apple|1.617 melon|1.484 melon|2.645 melon"),
        ("line", 5, "11.5 cm|443 g|= −0.992186|answer: apple"),
        ("by-hand", 1, "3 of 6"),
        ("by-hand", 3, "(1.00, −1.00)|6 of 6"),
        ("snow", 1, "cold as −2.5 °C|warm as 1.1 °C"),
        ("snow", 4, "0.9121 −0.2339 0.305816"),
        ("snow", 5, "= 0.2564"),
        ("plane", 4, "3.090 2.075 −0.297|0.259403|175 of 200"),
        ("plane", 5, "P(0) −3.090 −2.075 0.297"),
        ("softmax", 3, "0.260172|ln 3 = 1.0986"),
        ("softmax", 4, "181 of 200|0.260172"),
        ("zoo", 1, "101 animals of 7 kinds|16 features|119 numbers"),
        ("zoo", 2, "is 0.1.|1 1.737911|100 0.468806|500 0.173893"),
        ("zoo", 4, "right is 682"),
        ("losses", 2, "cross-entropy 87.5% 24 |87.5% 2,018"),
        ("naive-bayes", 2, "is 0.429|answer is class 2"),
        ("xor", 2, "0.000 0.000 0.000 0.6931"),
        ("xor", 3, "4 of 4|(0, 0) 0.00 1.41 2|(0, 1) 1.00 1.00 1|(1, 0) 1.00 1.00 1"),
        ("network", 1, "(0, 0) 0.269 0.269|(1, 1) 0.269 0.269|(0, 1) 0.731 0.047|(1, 0) 0.047 0.731"),
        ("network", 2, "4 of 4"),
        ("network", 3, "all 9 of them|4 of 4"),
    ],
)
def test_the_text_has_the_numbers_that_were_worked_out_independently(name, number, expected):
    for phrase in expected.split("|"):
        assert phrase in words(name, number)


def test_a_score_is_the_projection_times_the_length():
    frame = settled("line", 4)
    scores = ask(frame, *(f"score point={n}" for n in range(1, 7)))
    assert scores == pytest.approx([-2.484746, -1.446638, -1.814861, 1.616930, 1.483945, 2.645369], abs=1e-6)
    assert ask(frame, "projection point=1") * math.sqrt(2) == pytest.approx(scores[0])
    longer = typed(frame, "3, 3, 0")
    assert ask(longer, *(f"score point={n}" for n in range(1, 7))) == pytest.approx(3 * np.array(scores))
    assert ask(frame, "deviation n=2") > 100 * ask(frame, "deviation n=1")


def test_a_fan_of_lines_gets_all_six_right():
    frame = settled("by-hand", 3)
    assert [ask(typed(frame, f"1, {w}, 0"), "right") for w in (-3, -1, -0.3, 1)] == [6, 6, 6, 3]


def test_snow_has_one_best_curve_from_any_start():
    frame = settled("snow", 4)
    assert ask(frame, "weight", "bias", "boundary") == pytest.approx(
        [0.912059, -0.233892, 0.256444], abs=2e-5
    )
    for start in "-2, 3", "0.1, -4":
        elsewhere = at(typed(frame, start), None)
        assert ask(elsewhere, "weight", "bias") == pytest.approx([0.912059, -0.233892], abs=1e-3)
    assert ask(frame, "wrong") > 0


def test_the_plane_s_likelihood_is_the_product_and_its_log_the_loss():
    frame = settled("plane", 3)
    p = expit(frame.dataset.points @ [-1, -1] - 1)
    own = np.where(frame.dataset.labels == 1, p, 1 - p)
    assert ask(frame, "likelihood") / own.prod() == pytest.approx(1)
    assert ask(frame, "loss") == pytest.approx(-np.log(own).mean())
    assert ask(typed(frame, "1, 1, 0"), "likelihood") > ask(frame, "likelihood")
    right = ask(frame, "right")
    assert right < 50
    assert [ask(typed(frame, w), "right") for w in ("-2, -2, -2", "2, 2, 2")] == [right, 200 - right]
    fitted = settled("plane", 4)
    assert line(fitted) == pytest.approx([3.090058, 2.074767, -0.296616], abs=1e-4)
    assert ask(at(fitted, 1), "accuracy") > 0.8


def test_softmax_adds_up_to_one_and_is_unsure_where_the_borders_meet():
    frame = settled("softmax", 2)
    scores, powers, shares = (
        ask(frame, *(f"{figure} class={k}" for k in range(3)))
        for figure in ("score", "exp-score", "probability")
    )
    assert powers == pytest.approx(np.exp(scores))
    assert shares == pytest.approx(softmax(scores))
    assert max(shares) < 0.6
    rows = frame.moment.predictor.data_weights
    x, y = np.linalg.solve(rows[1:, :2] - rows[0, :2], rows[0, 2] - rows[1:, 2])
    assert ask(frame, f"probability at={x},{y}") == pytest.approx(1 / 3)
    left, right, bottom, top = page("softmax", 4).experiment.view.bounds
    assert left < x < right
    assert bottom < y < top


def test_one_vs_rest_has_a_place_where_nobody_says_yes_and_is_much_like_softmax():
    assert max(ask(settled("one-vs-rest", 2), *(f"sigmoid-score class={k}" for k in range(3)))) < 0.5
    both = settled("one-vs-rest", 3)
    assert ask(both, "weights run=1") == ask(both, "weights run=2")
    assert np.equal(*(moment.predictor.predictions for moment in both.moments)).mean() > 0.9


def test_the_zoo_s_rare_kinds_are_learned_last_and_a_high_rate_jumps_about():
    frame = settled("zoo", 3)
    dataset = frame.dataset
    assert 0 < dataset.class_counts[dataset.labels[frame.moment.predictor.mistakes]].max() <= 10
    curve = frame.moment.run.history.curve
    assert (np.diff(curve("loss")) < 0).all()
    assert (np.diff(curve("accuracy")) == 0).mean() > 0.9
    assert (np.diff(changed(frame, rate=3, iterations=50).moment.run.history.curve("loss")) > 0).any()


def test_squared_error_is_slower_because_its_landscape_is_flat():
    race = settled("losses", 2)
    assert ask(race, "steps-to accuracy=0.85 run=1", "steps-to accuracy=0.85 run=2") == [24, 2018]
    assert ask(race, "accuracy iteration=24 run=2") == pytest.approx(
        ask(race, "accuracy iteration=0"), abs=0.01
    )
    x = np.column_stack([race.dataset.points, np.ones(200)])
    p = expit(x @ [-8, -8, 0])
    miss = p - race.dataset.labels
    steep, flat = (ask(settled("losses", number), "slope iteration=0") for number in (3, 4))
    assert [steep, flat] == pytest.approx([np.linalg.norm(e @ x / 200) for e in (miss, miss * p * (1 - p))])
    assert steep > 100 * flat


def test_least_squares_leaves_the_unit_range_and_is_dragged_by_points_that_it_gets_right():
    assert ask(settled("least-squares", 1), "score at=-6") < 0
    assert ask(settled("least-squares", 1), "score at=8") > 1
    frame = settled("least-squares", 2)
    assert ask(frame, "wrong run=1") > 15
    assert ask(frame, "wrong run=2") == 0
    far = frame.dataset.points[:, 0] > 1
    assert far.any()
    assert not frame.moment.predictor.mistakes[far].any()


def test_a_shared_covariance_gives_a_line_but_not_the_logistic_one():
    def bend(frame):
        low, middle, high = (
            ask(frame, f"score at=0,{y} class=B") - ask(frame, f"score at=0,{y} class=A") for y in (-1, 0, 1)
        )
        return abs(low + high - 2 * middle)

    assert bend(settled("generative", 1)) > 1
    assert bend(settled("generative", 2)) < 1e-9
    frame = settled("generative", 3)
    for run, model in enumerate([LinearDiscriminantAnalysis(solver="lsqr"), LogisticRegression(C=1e9)], 1):
        model.fit(frame.dataset.points, frame.dataset.labels)
        assert line(frame, run) == pytest.approx([*model.coef_[0], *model.intercept_], abs=0.01)
    assert np.abs(line(frame, 1) - line(frame, 2)).min() > 0.2
    after = moved(frame, frame.dataset.points.sum(axis=1).argmin(), (-4, -2.5))
    lda, logistic = (np.abs(line(after, run) - line(frame, run)).max() for run in (1, 2))
    assert lda > 0.05
    assert logistic < 0.005


def test_a_true_assumption_helps_on_average_and_a_false_one_hurts():
    def errors(frame):
        return ask(frame, "true-error run=1", "true-error run=2")

    few = settled("generative", 4)
    recipe = few.dataset.source.recipe
    samples = (replace(few.experiment, dataset=generate({**recipe, "seed": seed})) for seed in range(20))
    lda, logistic = np.transpose([errors(Frame.computed(sample)) for sample in samples])
    assert ask(few, "bayes-error") < lda[0] < logistic[0]
    assert lda.mean() < logistic.mean()
    assert (lda > logistic).any()
    many = settled("generative", 5)
    more = replace(many.experiment, dataset=generate({**many.dataset.source.recipe, "size": 10_000}))
    for frame in many, Frame.computed(more):
        assert errors(frame)[0] > 0.1 > 0.01 > errors(frame)[1]


def test_naive_bayes_outvotes_the_only_example():
    frame = settled("naive-bayes", 3)
    assert ask(frame, "points-at at=1,1 class=1", "points-at at=1,1 class=2") == [1, 0]
    assert ask(frame, "probability at=1,1 class=1 run=1") == pytest.approx(3 / 7)
    assert ask(frame, "probability at=1,1 class=1 run=2") > 0.9


def test_no_line_gets_more_than_three_of_xor():
    frame = settled("xor", 1)
    predictor = frame.moment.predictor
    lines = product(range(-2, 3), range(-2, 3), np.arange(-3.5, 4))
    assert min(replace(predictor, weights=np.array(w)).mistakes.sum() for w in lines) == 1
    for number in 2, 4:
        assert ask(settled("xor", number), "loss") == pytest.approx(math.log(2))


def test_most_starts_fail_with_two_hidden_units_and_few_with_spare_ones():
    stuck = settled("network", 4)
    assert ask(stuck, "loss") > 0.3
    narrow, wide = (
        sum(ask(changed(stuck, seed=seed, layers=layers), "wrong") == 0 for seed in range(10))
        for layers in ("2", "8")
    )
    assert 0 < narrow < 5
    assert wide >= 9


def test_the_valley_is_narrow_until_it_is_standardized():
    frame = settled("optimizers", 4)
    x = np.column_stack([frame.dataset.points, np.ones(len(frame.dataset))])
    p = expit(x @ ask(frame, "weight", "bias"))
    assert ask(frame, "condition") == pytest.approx(np.linalg.cond(x.T * (p * (1 - p)) @ x), rel=1e-3)
    assert 80 < ask(frame, "condition") < 120
    rounded = changed(frame, standardize=True)
    assert ask(rounded, "condition") < 3
    assert ask(rounded, "boundary") == pytest.approx(ask(frame, "boundary"), abs=1e-3)
    assert ask(rounded, "steps-to loss=0.4") < ask(frame, "steps-to loss=0.4") / 3
    hurried = changed(settled("optimizers", 1), rate=3).moment.run.history.curve("loss")
    assert hurried[-50:].max() > 0.5


def test_the_optimizers_arrive_in_the_order_of_the_table():
    race = settled("optimizers", 3)
    steps = ask(race, *(f"steps-to loss=0.4 run={run}" for run in range(1, 6)))
    assert steps == sorted(steps, reverse=True)
    momentum = race.moments[1].run.history
    assert min(momentum.step(n).weights[1] for n in range(100)) < ask(race, "bias run=2") - 1


def test_more_freedom_lowers_the_training_loss_and_then_raises_the_held_out_loss():
    stiff, free = settled("overfitting", 1), settled("overfitting", 2)
    assert ask(stiff, "accuracy") == pytest.approx(ask(stiff, "held-out-accuracy"), abs=0.03)
    assert ask(free, "loss") < 0.001 < 1 < ask(free, "held-out-loss")
    losses = [ask(changed(free, degree=degree), "loss") for degree in (1, 2, 3, 4, 9)]
    assert losses == sorted(losses, reverse=True)
    assert ask(changed(free, degree=2), "held-out-loss") > 0.2
    assert ask(changed(free, l2=1), "held-out-loss") > ask(stiff, "held-out-loss")
    hollow, solid = stiff.dataset.testing.argmax(), stiff.dataset.training.argmax()
    assert line(moved(stiff, hollow, (3, 3))) == pytest.approx(line(stiff))
    assert line(moved(stiff, solid, (3, 3))) != pytest.approx(line(stiff))
    tree = settled("overfitting", 5)
    assert ask(changed(tree, depth=3), "accuracy") < ask(tree, "accuracy") == 1


def without_far_points(frame):
    return with_points(frame, frame.dataset.subset(np.flatnonzero(frame.dataset.points[:, 0] < 1)))


# Each does what its hint says.
SOLUTIONS = {
    ("line", 5): lambda frame: moved(frame, 6, (13, 1000)),
    ("by-hand", 1): lambda frame: typed(frame, "1, -1, 0"),
    ("by-hand", 2): lambda frame: typed(frame, "1, -1, 0.5"),
    ("snow", 3): lambda frame: typed(frame, "1, 0"),
    ("one-vs-rest", 2): lambda frame: moved(frame, 200, (2.5, 1.2)),
    ("zoo", 4): lambda frame: changed(frame, rate=0.5),
    ("least-squares", 2): without_far_points,
    ("xor", 1): lambda frame: typed(frame, "1, 1, -1.5"),
    ("xor", 4): lambda frame: changed(frame, anchors="0, 1; 1, 0"),
    ("network", 4): lambda frame: changed(frame, seed=7),
    ("network", 5): lambda frame: changed(frame, layers="8, 8"),
    ("optimizers", 4): lambda frame: changed(frame, standardize=True),
    ("overfitting", 3): lambda frame: changed(frame, degree=3),
    ("overfitting", 4): lambda frame: changed(frame, l2=0.001),
    ("overfitting", 5): lambda frame: changed(frame, depth=3),
}


@pytest.mark.parametrize(("name", "number"), [place for place in PAGES if page(*place).goal])
def test_a_goal_starts_unmet_and_can_be_met(name, number):
    goal, frame = page(name, number).goal, settled(name, number)
    assert goal.hint.template
    assert not goal.is_met(frame)
    assert goal.is_met(SOLUTIONS[name, number](frame))


def test_neither_training_nor_erasing_counts_as_by_hand():
    goal, frame = page("by-hand", 1).goal, settled("by-hand", 1)
    kept = frame.dataset.subset(np.flatnonzero(~frame.moment.predictor.mistakes))
    for shortcut in at(frame, None), with_points(frame, kept):
        assert ask(shortcut, "wrong") == 0
        assert not goal.is_met(shortcut)
