"""The metrics, against scikit-learn's."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics as reference

from model.data.dataset import Dataset
from model.data.samples import SAMPLES
from model.data.split import with_held_out
from model.metrics import Metrics, Roc
from model.settings import Settings
from model.training import train


def predictor_for(data, **settings):
    dataset = with_held_out(SAMPLES[data].load(), 0.3) if isinstance(data, str) else data
    return train(dataset, Settings.of(settings)).predictor()


@pytest.mark.parametrize("held_out", [False, True])
@pytest.mark.parametrize("data", ["two_classes", "three_classes"])
@pytest.mark.parametrize("classifier", ["logistic", "one-vs-rest", "svm", "least-squares", "qda", "knn"])
def test_every_figure_is_scikit_learns(classifier, data, held_out):
    predictor = predictor_for(data, classifier=classifier, iterations=30)
    dataset = predictor.problem.dataset
    rows = dataset.testing if held_out else dataset.training
    points, truths = dataset.points[rows], dataset.labels[rows]
    answers, metrics = predictor.predict(points), Metrics.of(predictor, held_out)

    assert np.array_equal(metrics.confusion, reference.confusion_matrix(truths, answers))
    assert metrics.accuracy == pytest.approx(reference.accuracy_score(truths, answers))
    expected = reference.precision_recall_fscore_support(truths, answers, zero_division=np.nan)[:3]
    np.testing.assert_allclose([metrics.precision, metrics.recall, metrics.f1], expected)
    values = (
        predictor.probabilities(points) if predictor.output.has_probabilities else predictor.scores(points)
    )
    assert list(metrics.curves) == ([1] if data == "two_classes" else [0, 1, 2])
    for label, curve in metrics.curves.items():
        own = values[min(label, len(values) - 1)]
        assert curve.area == pytest.approx(reference.roc_auc_score(truths == label, own), abs=1e-12)
        false, true, _ = reference.roc_curve(truths == label, own, drop_intermediate=False)
        np.testing.assert_allclose([curve.false_rates, curve.true_rates], [false, true], atol=1e-12)


@pytest.mark.parametrize("decimals", [0, 6])
def test_a_thinned_curve_keeps_its_area(decimals):
    random = np.random.default_rng(0)
    is_positive = random.random(50_000) < 0.05
    values = (random.normal(size=50_000) + is_positive).round(decimals)
    curve = Roc.of(values, is_positive)
    assert curve.area == pytest.approx(reference.roc_auc_score(is_positive, values), abs=1e-12)
    assert len(curve.cuts) < 1000
    assert np.trapezoid(curve.true_rates, curve.false_rates) == pytest.approx(curve.area, abs=1e-3)


@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize("classifier", ["logistic", "knn"])
def test_the_threshold_for_a_point_of_the_curve_leads_to_that_point(classifier, positive):
    predictor = predictor_for("two_classes", classifier=classifier)
    metrics = Metrics.of(predictor, positive=positive)
    curve = metrics.curves[positive]
    for place in list(zip(curve.false_rates, curve.true_rates, strict=True))[1:-1:3]:
        threshold = metrics.threshold_near(positive, *place)
        moved = Metrics.of(replace(predictor, threshold=threshold), positive=positive)
        assert moved.operating_point(positive) == pytest.approx(place)
    assert all(0 < metrics.threshold_near(positive, corner, corner) < 1 for corner in (0, 1))


def test_probes_are_left_out_and_a_class_that_is_only_held_out_is_counted():
    dataset = Dataset.of(np.array([[0.0], [1], [4], [5], [9], [2]]), np.array([0, 0, 2, 2, 1, -1]), "abc")
    predictor = predictor_for(replace(dataset, held_out=np.arange(6) == 4), classifier="lda")
    assert Metrics.of(predictor).confusion.tolist() == [[2, 0], [0, 2]]
    metrics = Metrics.of(predictor, held_out=True)
    assert metrics.confusion.tolist() == [[0, 0, 0], [0, 0, 1], [0, 0, 0]]
    assert metrics.rows_in(1, 2).tolist() == [4]
    assert metrics.curves == {}
    assert np.isnan(metrics.precision[0])
