"""`boundary-lab render`, read back from its files."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import resources
from gui.export.render_command import render
from gui.export.subjects import SUBJECTS
from gui.theme import DARK, LIGHT
from model.command_line import parse
from model.data.samples import SAMPLES
from model.errors import InputError
from model.experiment import Experiment
from model.saving import save_experiment
from model.settings import Settings
from model.training import Run, train
from model.view import View

TABLE = resources.FOLDER / "samples" / "two_classes.csv"
SVG = "{http://www.w3.org/2000/svg}"
CLASSES, COLUMNS = ["<=50K", "R&D", '"); import os', "雪", "사과"], ["a<b>", "x & \x01y"]


@pytest.fixture
def rendered(tmp_path):
    def run(source, name, *options):
        assert render(parse(["render", str(source), "-o", str(tmp_path / name), *options])) == 0
        return tmp_path / name

    return run


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGB"), int)


def where(picture, colour):
    return (np.abs(picture - list(bytes.fromhex(colour[1:]))).max(axis=-1) < 12).nonzero()


def numbers(text):
    return np.array(re.findall(r"-?[\d.]+(?:e-?\d+)?", text), float)


def texts(path):
    """Those of an SVG that no clip hides."""
    root = ElementTree.parse(path).getroot()
    clips = {clip.get("id"): numbers(clip[0].get("d")).reshape(-1, 2) for clip in root.iter(f"{SVG}clipPath")}
    hidden = set()
    for outer in root.iterfind(f".//{SVG}g[@clip-path]"):
        corners = clips[outer.get("clip-path")[5:-1]]
        for text in outer.iter(f"{SVG}text"):
            matrix = numbers(outer[0].get("transform")).reshape(3, 2)
            place = [float(text.get("x")) + 1, float(text.get("y")) - 3, 1] @ matrix
            if (place < corners.min(axis=0)).any() or (place > corners.max(axis=0)).any():
                hidden.add(text)
    return [text.text for text in root.iter(f"{SVG}text") if text not in hidden]


def test_a_png_has_its_size_and_theme_and_each_class_on_its_side(rendered):
    for theme in LIGHT, DARK:
        picture = pixels(rendered(TABLE, "a.PNG", "--size", "801x603", "--theme", theme.name))
        assert picture.shape == (603, 801, 3)
        assert bytes(picture[-1, -1].tolist()).hex() == theme.paper[1:]
        (low, left), (high, right) = (np.mean(where(picture, c), axis=1) for c in theme.class_colours[:2])
        assert low > high + 80
        assert left < right - 80


def test_a_large_picture_is_the_small_one_enlarged(rendered):
    small, large = (pixels(rendered(TABLE, "a.png", "--size", size)) for size in ("800x600", "2400x1800"))
    assert np.abs(large.reshape(600, 3, 800, 3, 3).mean(axis=(1, 3)) - small).mean() < 1.5


def test_an_svg_has_a_shape_for_each_point_and_a_legend(rendered, tmp_path):
    root = ElementTree.parse(rendered(TABLE, "a.svg")).getroot()
    filled = [g.get("fill") for g in root.iter(f"{SVG}g") for _ in g.findall(f"{SVG}path")]
    counts = SAMPLES["two_classes"].load().class_counts
    # One more each, in the legend.
    assert [filled.count(colour) for colour in LIGHT.class_colours[:2]] == (counts + 1).tolist()
    assert len(list(root.iter(f"{SVG}image"))) == 1
    assert "ring: misclassified" in texts(tmp_path / "a.svg")
    assert all(text.get("font-family").endswith("sans-serif") for text in root.iter(f"{SVG}text"))


def test_a_pdf_is_one_page_with_fonts_and_only_the_shading_as_an_image(rendered):
    data = rendered(TABLE, "a.pdf", "--size", "960x480").read_bytes()
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", data)
    assert [tuple(map(float, box)) for box in boxes] == [(720, 360)]
    assert data.count(b"/Subtype /Image") == 1
    assert b"/ToUnicode" in data


@pytest.mark.parametrize("view", SUBJECTS)
def test_every_view_is_drawn_and_names_stay_text(view, rendered, tmp_path):
    with (tmp_path / "names.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[n % 5 + n / 50, n % 3 + n / 70, CLASSES[n % 5]] for n in range(30)]
        csv.writer(file).writerows([[*COLUMNS, "kind"], *rows])
    options = ["--view", view, "--iterations", "5", "--size", "800x600"]
    options += ["--classifier", "network", "--layers", "3"] * (view == "inside")
    words = " ".join(texts(rendered(tmp_path / "names.csv", "a.svg", *options)))
    expected = {
        "canvas": [*CLASSES, "a<b>", "x &"],
        "metrics": CLASSES[:2],
        "surface": ["a<b>"],
        "inside": ["a<b>"],
    }
    assert all(name in words for name in expected.get(view, [" "]))
    assert len(np.unique(pixels(rendered(tmp_path / "names.csv", "a.png", *options)))) > 50


def test_a_gif_runs_from_the_start_to_the_still_picture(rendered):
    options = "--iterations", "4", "--size", "480x360", "--show", "none"
    with Image.open(rendered(TABLE, "a.gif", *options)) as gif:
        frames = [np.array(frame.convert("RGB"), int) for frame in ImageSequence.Iterator(gif)]
    assert np.shape(frames) == (5, 360, 480, 3)
    assert len({frame[:28].tobytes() for frame in frames}) == 5
    still = pixels(rendered(TABLE, "a.png", *options))
    assert frames[0][45, 450].min() > 250
    assert np.abs(frames[-1][45, 450] - still[18, 450]).max() < 6


def test_a_saved_experiment_shows_its_iteration_without_training(rendered, tmp_path, monkeypatch):
    experiment = Experiment(SAMPLES["two_classes"].load(), iteration=2)
    save_experiment(tmp_path / "run.blab", experiment, [train(experiment.dataset, experiment.settings)])
    monkeypatch.setattr(Run, "train", lambda *_: pytest.fail("trained"))
    saved = pixels(rendered(tmp_path / "run.blab", "a.png", "--size", "480x360"))
    monkeypatch.undo()
    save_experiment(tmp_path / "bare.blab", experiment, [None])
    assert np.array_equal(saved, pixels(rendered(tmp_path / "bare.blab", "b.png", "--size", "480x360")))
    ended = pixels(rendered(tmp_path / "run.blab", "c.png", "--size", "480x360", "--iterations", "50"))
    assert np.abs(saved - ended).mean() > 3


def test_runs_side_by_side_are_rendered_so(rendered, tmp_path):
    runs = Settings.of({"classifier": "lda"}), Settings.of({"classifier": "qda"})
    experiment = Experiment(SAMPLES["two_classes"].load(), runs, view=View(layout="side-by-side"))
    save_experiment(tmp_path / "two.blab", experiment, [None, None])
    root = ElementTree.parse(rendered(tmp_path / "two.blab", "a.svg", "--size", "800x400"))
    assert len(list(root.iter(f"{SVG}image"))) == 2
    assert any("misclassified" in text for text in texts(tmp_path / "a.svg"))


def test_the_curves_of_several_runs_have_a_key(rendered, tmp_path):
    runs = tuple(Settings.of({"optimizer": name, "iterations": 9}) for name in ("gd", "adam"))
    save_experiment(tmp_path / "two.blab", Experiment(SAMPLES["two_classes"].load(), runs), [None, None])
    assert "Adam" in texts(rendered(tmp_path / "two.blab", "a.svg", "--view", "curves"))


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.jpg", [], "must end in .png"),
        ("missing/a.png", [], "folder does not exist"),
        ("a.png", ["--size", "0x600"], "from 100 to 8000"),
        ("a.gif", ["--size", "99999x99999"], "from 100 to 8000"),
        ("a.png", ["--view", "heat"], "no “heat”. It takes: canvas, curves"),
        ("a.png", ["--show", "contours,rings"], "no “rings”"),
        ("a.png", ["--view", "landscape", "--classifier", "knn"], "nothing to show"),
    ],
)
def test_bad_options_get_one_message_and_no_file(name, options, cause, rendered, tmp_path):
    with pytest.raises(InputError, match=cause):
        rendered(TABLE, name, *options)
    assert not list(tmp_path.glob("a.*"))


def test_the_command_needs_no_display(tmp_path):
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    main = Path(resources.FOLDER).parent / "main.py"
    command = [sys.executable, main, "render", TABLE, "-o", tmp_path / "a.png", "--size", "400x300"]
    ended = subprocess.run(command, env=bare, capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert pixels(tmp_path / "a.png").shape == (300, 400, 3)
