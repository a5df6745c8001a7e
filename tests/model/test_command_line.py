import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import resources
from main import main
from model.arguments import open_as_asked, with_options
from model.command_line import COMMANDS, parse, parser
from model.experiment import Experiment
from model.saving import open_experiment, save_experiment
from model.training import Run

ROOT = Path(__file__).parents[2]
TWO = resources.FOLDER / "samples" / "two_classes.csv"
THREE = resources.FOLDER / "samples" / "three_classes.csv"


@pytest.fixture
def fit(capsys):
    def run(*words):
        assert main(["fit", *map(str, words)]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def test_the_result_agrees_with_scikit_learn(fit):
    from sklearn.linear_model import LogisticRegression

    table = np.loadtxt(THREE, delimiter=",", skiprows=1)
    oracle = LogisticRegression(C=np.inf, tol=1e-10, max_iter=1000).fit(table[:, :2], table[:, 2])
    result = fit(THREE, "--optimizer", "newton", "--at", "-0.5,1", "--at", "1,0")
    assert result["status"] == "converged"
    assert len(result["losses"]) == result["iterations"] + 1
    assert result["feature_means"] == pytest.approx(table[:, :2].mean(axis=0))
    assert np.allclose(result["weights"], np.column_stack([oracle.coef_, oracle.intercept_]), atol=2e-3)
    asked = [answer["probabilities"] for answer in result["at"]]
    assert np.allclose(asked, oracle.predict_proba([[-0.5, 1], [1, 0]]), atol=1e-3)


def test_a_start_is_where_training_begins(fit):
    result = fit(TWO, "--no-standardize", "--start", "-1,2,3", "--iterations", "0", "--at", "1,1")
    assert result["weights"] == [[-1, 2, 3]]
    assert result["at"][0]["scores"] == [4]


def test_a_run_that_diverges_is_still_strict_json(fit):
    result = fit(THREE, "--classifier", "least-squares", "--rate", "1000", "--at", "1e100,1e100")
    assert result["status"] == "diverged"
    assert result["messages"]


def test_an_idle_option_is_mentioned(fit):
    assert "--degree has no effect with these settings." in fit(TWO, "--degree", "3")["messages"]


def test_the_seed_decides_which_rows_are_held_out(fit):
    first, again, other = (fit(THREE, "--held-out", "0.25", "--seed", seed) for seed in (1, 1, 2))
    assert first["rows"] == pytest.approx(150, abs=2)
    assert first["test_accuracy"] > 0.7
    assert first["weights"] == again["weights"] != other["weights"]
    assert not any("--seed" in message for message in first["messages"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "FILE"),
        (["absent.csv"], "absent.csv"),
        (["absent.blab"], "absent.blab"),
        ([TWO, "--colour", "red"], "--colour"),
        ([TWO, "--classifier", "oracle"], "logistic"),
        ([TWO, "--rate", "fast"], "fast"),
        ([TWO, "--rate", "nan"], "nan"),
        ([TWO, "--degree", "many"], "many"),
        ([TWO, "--iterations", "-1"], "1,000,000"),
        ([TWO, "--optimizer", "adam", "--l1", "0.1"], "sgd"),
        ([TWO, "--start", "1,2"], "1 × 3"),
        ([TWO, "--start", "1;2;3"], "1 × 3"),
        ([THREE, "--start", "1,2,3"], "3 × 3"),
        ([TWO, "--at", "1"], "2 numbers"),
        ([TWO, "--at", "1,nan"], "--at"),
        ([TWO, "--held-out", "30"], "--held-out"),
        ([TWO, "--held-out", "0.3", "--test", TWO], "one of them"),
    ],
)
def test_bad_input_gets_one_message(capsys, words, cause):
    assert main(["fit", *map(str, words)]) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert cause in printed.err
    assert printed.err.count("\n") == 1


def test_a_saved_experiment_is_told_without_training(fit, tmp_path, monkeypatch):
    path = tmp_path / "run.blab"
    before = fit(THREE, "--optimizer", "adam", "--iterations", "40", "--save", path)
    saved = open_experiment(path)
    monkeypatch.delattr(Run, "train")
    assert {**fit(path, "--optimizer", "adam"), "seconds": 0} == {**before, "seconds": 0}
    save_experiment(path, replace(saved.experiment, iteration=7), saved.runs)
    assert fit(path)["losses"] == before["losses"][:8]


def test_options_that_change_a_saved_run_train_it_again(fit, tmp_path):
    path = tmp_path / "run.blab"
    fit(THREE, "--l2", "0.1", "--rate", "0.01", "--save", path)
    assert (
        fit(path, "--optimizer", "adam")["losses"]
        == fit(THREE, "--l2", "0.1", "--optimizer", "adam")["losses"]
    )


def test_in_the_window_asked_points_become_probes(fit, tmp_path):
    fit(TWO, "--save", tmp_path / "run.blab")
    found = open_as_asked(parse([str(tmp_path / "run.blab"), "--at", "1,2"]))
    dataset = found.experiment.dataset
    assert (dataset.points[-1].tolist(), dataset.labels[-1]) == ([1, 2], -1)
    assert found.runs[0].dataset is dataset
    assert found.runs[0].history.status == "converged"


def test_options_apply_without_a_file():
    arguments = parse(["--paused", "--optimizer", "newton"])
    assert (arguments.command, arguments.file, arguments.paused) == ("window", None, True)
    settings = with_options(Experiment.blank(), arguments).settings
    assert (settings["optimizer"], settings["standardize"]) == ("newton", False)


@pytest.mark.parametrize("command", ["window", *COMMANDS])
def test_every_option_is_in_the_manual(command):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    usage = parser(command).format_help().split("\nsettings:")[0]
    options = {word.rstrip(",.") for word in usage.split() if word.startswith("--")}
    assert {option for option in options if option not in manual} == set()


def test_fit_loads_no_qt_and_prints_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "weather.csv").write_text("x,y,class\n0,0,雪\n0,1,雪\n2,1,雨\n2,2,雨\n", "utf-8")
    program = "import sys, main; main.main(); assert 'PySide6' not in sys.modules"
    command = [sys.executable, "-c", program, "fit", tmp_path / "weather.csv"]
    printed = subprocess.check_output(command, cwd=ROOT, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert json.loads(printed.decode())["classes"] == ["雨", "雪"]
