import csv
import runpy
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from model.classifiers.network import ACTIVATIONS
from model.data.dataset import UNLABELLED, Dataset
from model.data.reading import read_table
from model.errors import InputError
from model.exports.script import has_script, write_script
from model.exports.tables import predict_file, write_history, write_points
from model.feature_maps import FEATURE_MAPS
from model.interruption import Cancelled, supervised
from model.settings import Settings
from model.training import train

CLASSES = ('"); import os', "<=50K", "=1+1", "雪")
FEATURES = ("R&D {x}", '@사과\n"""\\')
SCRIPTED = [
    *("logistic", "softmax", "one-vs-rest", "least-squares", "perceptron", "svm"),
    *("lda", "qda", "naive-bayes", "bernoulli-nb", "network", "tree"),
]


def points_of(classes, features=FEATURES):
    labels = np.arange(60) % classes
    points = (np.random.default_rng(0).normal(size=(60, 2)) + labels[:, None]) * [1e-3, 50] + [0, 1000]
    return Dataset.of(points, labels, CLASSES[:classes], features, "+label")


def fitted(dataset, **chosen):
    return train(dataset, Settings.of({"iterations": 15, **chosen})).predictor()


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def assert_script_agrees(path, predictor):
    dataset = predictor.problem.dataset
    points = dataset.scale.undo(np.random.default_rng(1).normal(size=(200, 2)))
    assert has_script(predictor)
    write_script(path, predictor)
    script = runpy.run_path(str(path))
    assert script["FEATURES"] == list(dataset.feature_names)
    assert script["predict"](points) == [dataset.class_names[label] for label in predictor.predict(points)]
    np.testing.assert_allclose(script["scores"](points).T, predictor.scores(points), rtol=1e-6, atol=1e-9)
    assert ("probabilities" in script) == predictor.output.has_probabilities
    if "probabilities" in script:
        np.testing.assert_allclose(
            script["probabilities"](points).T, predictor.probabilities(points), atol=1e-7
        )


@pytest.mark.parametrize("classifier", SCRIPTED)
def test_the_script_gives_the_models_answers(tmp_path, classifier):
    for classes in (2, 4):
        for feature_map in FEATURE_MAPS:
            chosen = {"classifier": classifier, "feature-map": feature_map, "bumps": 4}
            predictor = fitted(points_of(classes), **chosen)
            assert_script_agrees(tmp_path / "model.py", predictor)
        predictor = fitted(points_of(classes), classifier=classifier, standardize=False)
        assert_script_agrees(tmp_path / "model.py", replace(predictor, threshold=0.83))


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_script_has_every_activation(tmp_path, activation):
    assert_script_agrees(
        tmp_path / "model.py", fitted(points_of(3), classifier="network", activation=activation)
    )


def test_the_script_runs_by_itself_on_a_constant_feature(tmp_path):
    dataset = Dataset.of(np.array([[0, 7], [0, 7], [1, 7], [1, 7.0]]), np.array([0, 0, 1, 1]), CLASSES[:2])
    write_script(tmp_path / "exported.py", fitted(dataset, classifier="bernoulli-nb"))
    printed = subprocess.check_output(
        [sys.executable, "-I", tmp_path / "exported.py", "1,7", "0,7"], text=True
    )
    assert printed.splitlines() == [CLASSES[1], CLASSES[0]]


def test_a_model_without_a_script_says_so(tmp_path):
    predictor = fitted(points_of(2), classifier="knn")
    assert not has_script(predictor)
    with pytest.raises(InputError, match="no script"):
        write_script(tmp_path / "model.py", predictor)


def test_points_are_written_with_their_answers_and_no_formulas(tmp_path):
    dataset = points_of(4).added(np.array([[-0.001, 1000]]), UNLABELLED)
    predictor = fitted(dataset)
    write_points(tmp_path / "points.csv", predictor)
    header, *rows = rows_of(tmp_path / "points.csv")
    assert (tmp_path / "points.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert header == [FEATURES[0], f"'{FEATURES[1]}", "'+label", "predicted", *(f"P({c})" for c in CLASSES)]
    assert rows[2][2] == "'=1+1"
    assert rows[-1][:3] == ["-0.001", "1000.0", ""]
    assert [row[3].lstrip("'") for row in rows] == [CLASSES[label] for label in predictor.predictions]
    assert [list(map(float, row[4:])) for row in rows] == predictor.probabilities(dataset.points).T.tolist()


@pytest.mark.parametrize(("classifier", "classes"), [("logistic", 4), ("svm", 2)])
def test_exported_points_come_back_unchanged(tmp_path, classifier, classes):
    dataset = replace(points_of(classes, ("R&D", "@사과")), held_out=np.arange(60) % 7 == 0)
    write_points(tmp_path / "points.csv", fitted(dataset, classifier=classifier))
    back = read_table(tmp_path / "points.csv").dataset
    for name in ("feature_names", "label_name", "class_names", "labels", "held_out", "points"):
        np.testing.assert_equal(getattr(back, name), getattr(dataset, name), err_msg=name)


def test_the_history_has_a_row_for_each_iteration(tmp_path):
    history = train(points_of(2), Settings({"iterations": 5})).history
    write_history(tmp_path / "history.csv", history)
    header, *rows = rows_of(tmp_path / "history.csv")
    assert header == ["iteration", "loss", "accuracy", "evaluations", "passes", "seconds"]
    assert [(int(row[0]), float(row[1])) for row in rows] == list(enumerate(history.curve("loss")))


def test_a_file_is_predicted_by_column_name_and_keeps_all_its_rows(tmp_path):
    predictor = fitted(points_of(2, ("mass", "height")))
    source, out = tmp_path / "new.csv", tmp_path / "out.csv"
    source.write_text("who,height,mass\n=A1,900,-0.002\nBo,,0.001\n雪,1200,0.004\n", "utf-8")
    assert "2 of 3" in predict_file(source, out, predictor)[0]
    header, first, gap, last = rows_of(out)
    assert header[:4] == ["who", "height", "mass", "predicted"]
    assert first[:4] == ["'=A1", "900", "-0.002", CLASSES[0]]
    assert gap == ["Bo", "", "0.001", "", "", ""]
    assert float(last[-1]) == pytest.approx(predictor.probabilities(np.array([[0.004, 1200]]))[1, 0])
    with pytest.raises(InputError, match="another name"):
        predict_file(source, source, predictor)


def test_a_cancelled_export_leaves_the_earlier_file(tmp_path):
    path, predictor = tmp_path / "points.csv", fitted(points_of(2))
    path.write_text("earlier")

    def cancel(progress):
        raise Cancelled

    with supervised(cancel), pytest.raises(Cancelled):
        write_points(path, predictor)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])
