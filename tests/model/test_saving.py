import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from model.classifiers import CLASSIFIERS
from model.data.dataset import UNLABELLED, Dataset, Source
from model.errors import InputError
from model.experiment import Experiment
from model.feature_maps import FEATURE_MAPS
from model.frame import Frame
from model.interruption import Cancelled, supervised
from model.saving import (
    archive,
    experiment_file,
    open_experiment,
    save_experiment,
    settings_from_plain,
    view_from_plain,
)
from model.settings import Settings
from model.training import Run, train
from model.view import View

ROOT = Path(__file__).parents[2]
VERSION_1 = ROOT / "tests" / "fixtures" / "experiments" / "version_1.blab"
NAMES = ("<=50K", "R&D", '"); import os', "雪", "사과")


def random_experiment(seed, classifier="logistic"):
    rng = np.random.default_rng(seed)
    classes, features = int(rng.integers(2, 5)), int(rng.integers(1, 4))
    labels = np.arange(40) % classes
    points = (rng.normal(size=(40, features)) + labels[:, None]) * 10.0 ** rng.integers(-2, 3)
    source = Source("雪", "R&D", ("A note.",), 2, {"generator": "blobs", "noise": 0.5})
    dataset = Dataset.of(
        np.asarray(points, order="CF"[seed % 2]), labels, NAMES[:classes], (), "사과", source
    )
    dataset = replace(dataset, held_out=rng.random(40) < 0.2).with_class().added(points[:1], UNLABELLED)
    chosen = {"iterations": 12, "seed": seed, "standardize": bool(rng.integers(2)), "centre": True}
    first = Settings.of({**chosen, "classifier": classifier, "feature-map": str(rng.choice([*FEATURE_MAPS]))})
    second = Settings.of({**chosen, "optimizer": "adam", "feature-map": "polynomial", "l2": rng.random()})
    second = second.starting_at(train(dataset, second).predictor(3).as_start(3))
    view = View((-1.0, 2.5, 0.0, 1e9), frozenset({"mistakes"}), threshold=0.3, chosen_point=4, focus_class=1)
    return Experiment(dataset, (first, second), seed % 2, (None, 5, 0)[seed % 3], seed % 2 == 0, view)


def trained(experiment):
    return [train(experiment.dataset, settings) for settings in experiment.runs]


def assert_same_steps(history, other):
    assert (history.first, history.last, history.status) == (other.first, other.last, other.status)
    np.testing.assert_array_equal(history.numbers[:, :-1], other.numbers[:, :-1])
    np.testing.assert_equal(history.kept(), other.kept())


def rewritten(path, change):
    """The version 1 file, after `change` has had its document and its other members."""
    with ZipFile(VERSION_1) as original:
        members = {name: original.read(name) for name in original.namelist()}
    document = json.loads(members.pop(archive.DOCUMENT))
    change(document, members)
    with ZipFile(path, "w", ZIP_DEFLATED) as changed:
        for name, content in {archive.DOCUMENT: json.dumps(document), **members}.items():
            changed.writestr(name, content)
    return path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lecture.blab"


@pytest.mark.parametrize(("seed", "classifier"), list(enumerate([*CLASSIFIERS] * 2)))
def test_an_experiment_comes_back_with_identical_steps(path, seed, classifier):
    experiment = random_experiment(seed, classifier)
    if not getattr(Run(experiment.dataset, experiment.runs[0]).learner, "restorable", True):
        experiment = replace(experiment, runs=(Settings(), experiment.runs[1]))
    runs = trained(experiment)
    save_experiment(path, experiment, runs)
    opened = open_experiment(path)
    before, after = experiment.dataset, opened.experiment.dataset
    assert replace(opened.experiment, dataset=before) == experiment
    for name in Dataset.__dataclass_fields__.keys() - {"scale"}:
        np.testing.assert_equal(getattr(after, name), getattr(before, name))
    np.testing.assert_equal(vars(after.scale), vars(before.scale))
    for run, restored, replayed in zip(runs, opened.runs, trained(opened.experiment), strict=True):
        assert restored.settings.chosen == run.settings.chosen
        assert_same_steps(restored.history, run.history)
        assert_same_steps(replayed.history, run.history)
        np.testing.assert_equal(
            restored.predictor().scores(after.points), run.predictor().scores(before.points)
        )


def test_a_version_1_file_opens_without_training(monkeypatch):
    monkeypatch.delattr(Run, "train")
    opened = open_experiment(VERSION_1)
    frame = Frame.of(opened.experiment, opened.runs)
    assert frame.dataset.class_names == NAMES[:3]
    assert [run["optimizer"] for run in opened.experiment.runs] == ["newton", "adam"]
    assert frame.moment.step.iteration == 4
    # The saved loss is the one that the saved weights give on the saved points.
    rows = frame.dataset.training
    probabilities = frame.moment.predictor.probabilities(frame.dataset.points[rows])
    own = probabilities[frame.dataset.labels[rows], np.arange(rows.sum())]
    assert frame.moment.step.loss == pytest.approx(-np.log(own).mean(), rel=1e-12)


def test_a_default_that_has_changed_since_does_not_change_the_run(path):
    saved = rewritten(path, lambda document, members: document["runs"][0]["settings"].update(iterations=77))
    assert open_experiment(saved).experiment.runs[0]["iterations"] == 77


def test_an_empty_canvas_is_saved(path):
    save_experiment(path, Experiment.blank(), [None])
    opened = open_experiment(path)
    assert (opened.experiment.dataset.points.shape, opened.runs) == ((0, 2), (None,))
    assert opened.experiment.runs == Experiment.blank().runs


def test_a_run_is_saved_in_the_middle_of_training(path):
    experiment = replace(random_experiment(0), iteration=5)
    run = Run(experiment.dataset, experiment.runs[0])
    run.train(lambda step: step.iteration == 8 and save_experiment(path, experiment, [run, None]))
    restored, missing = open_experiment(path).runs
    assert (restored.history.last, restored.history.status, missing) == (8, None, None)
    np.testing.assert_equal(restored.history.step(5), run.history.step(5))


def test_a_run_on_earlier_points_is_not_passed_off_as_current(path):
    experiment = random_experiment(0)
    edited = experiment.with_points(experiment.dataset.removed(np.array([0])))
    save_experiment(path, edited, trained(experiment))
    assert open_experiment(path).runs == (None, None)


def test_thinning_keeps_the_weights_on_screen(path, monkeypatch):
    monkeypatch.setattr(experiment_file, "WEIGHT_BUDGET_BYTES", 200)
    experiment = replace(random_experiment(0), iteration=7)
    runs = trained(experiment)
    save_experiment(path, experiment, runs)
    history = open_experiment(path).runs[0].history
    assert len(history.kept()) < len(history) == len(runs[0].history)
    np.testing.assert_equal(history.step(7), runs[0].history.step(7))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document, members: document.update(version=2), "newer"),
        (lambda document, members: document.update(selected=9), "selected"),
        (lambda document, members: document["data"].update(rows=10**12), "limit"),
        (lambda document, members: document["view"].update(threshold=1), "threshold"),
        (lambda document, members: document["view"].update(shading="plaid"), "shading"),
        (lambda document, members: document["runs"][0]["settings"].update(l2=-1), "L2"),
        (lambda document, members: members.pop("labels.i8"), "labels"),
        (lambda document, members: members.update({"labels.i8": b"\7" * len(members["labels.i8"])}), "label"),
        (lambda document, members: members.update({"scale.f64": b"\xff" * 32}), "scale"),
        (lambda document, members: members.update({"runs/0/weights.f64": b""}), "weights"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(path, change, cause):
    with pytest.raises(InputError, match=f"lecture.blab.*{cause}"):
        open_experiment(rewritten(path, change))


def test_the_unpacked_size_is_limited(path, monkeypatch):
    monkeypatch.setattr(archive, "UNPACKED_BYTES", 10**5)
    with pytest.raises(InputError, match="unpacked"):
        open_experiment(rewritten(path, lambda document, members: members.update(padding=bytes(10**6))))


def test_damage_gives_a_message_or_a_usable_experiment(path):
    rng, original = random.Random(0), VERSION_1.read_bytes()
    strangers = [None, -1, 0, 3, 10**30, 1e308, float("nan"), True, "", "\ud800", [], [[]], {}, [1, "a"]]

    def change_a_value(document, members):
        parent, key = document, rng.choice([*document, "runs", "runs", "data", "view"])
        while isinstance(inner := parent[key], dict | list) and inner and rng.random() < 0.9:
            parent, key = inner, rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        parent[key] = rng.choice(strangers)

    refused = 0
    for trial in range(600):
        damaged = bytearray(original)
        damaged[rng.randrange(-900, 900)] = rng.randrange(256)
        if trial % 2:
            rewritten(path, change_a_value)
        else:
            path.write_bytes(damaged if trial % 10 else original[: rng.randrange(len(original))])
        try:
            opened = open_experiment(path)
        except InputError as error:
            refused += "lecture.blab" in str(error)
            continue
        for moment in filter(None, Frame.of(opened.experiment, opened.runs).moments):
            assert len(moment.predictor.predictions) == len(opened.experiment.dataset)
    assert refused > 300


def test_views_and_settings_need_only_what_differs_from_the_defaults():
    plain = {"overlays": ["contours"], "bounds": [0, 1, 0, 2], "chosen_point": 5}
    assert view_from_plain(plain, Dataset.empty()) == View((0, 1, 0, 2), frozenset({"contours"}))
    assert settings_from_plain({"optimizer": "adam"}) == Settings({"optimizer": "adam"})


def test_a_table_is_never_written_over(tmp_path):
    table = tmp_path / "data.csv"
    table.write_text("x,class\n")
    with pytest.raises(InputError, match=r"\.blab"):
        save_experiment(table, Experiment.blank())
    assert table.read_text() == "x,class\n"


@pytest.mark.parametrize(
    ("trouble", "raised"), [(OSError(28, "No space left"), InputError), (Cancelled(), Cancelled)]
)
def test_a_save_that_fails_leaves_the_earlier_file_and_nothing_else(path, trouble, raised):
    path.write_bytes(b"earlier")

    def fail(progress):
        raise trouble

    experiment = random_experiment(0)
    with supervised(fail), pytest.raises(raised) as caught:
        save_experiment(path, experiment)
    assert raised is Cancelled or "No space left. The earlier file is whole" in str(caught.value)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"earlier", [path])


def test_a_kill_in_the_middle_of_a_save_leaves_the_earlier_file(path):
    program = """
import pathlib, sys
import numpy as np
from model.data.dataset import Dataset
from model.experiment import Experiment
from model.interruption import supervised
from model.saving import save_experiment

experiment = Experiment(Dataset.of(np.zeros((10**5, 2)), np.zeros(10**5), "A"))
with supervised(lambda progress: progress > 0.5 and input("half\\n")):
    save_experiment(pathlib.Path(sys.argv[1]), experiment)
"""
    path.write_bytes(VERSION_1.read_bytes())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, os.fspath(path)], cwd=ROOT, **pipes) as saver:
        assert saver.stdout.readline().strip() == b"half"
        saver.kill()
    assert max(file.stat().st_size for file in path.parent.iterdir()) > 10**6
    assert path.read_bytes() == VERSION_1.read_bytes()
