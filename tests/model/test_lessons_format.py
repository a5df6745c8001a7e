"""Lessons that teachers write: the documented format, its mistakes, and the command line."""

import json
import os
import random
import re
import shutil
import tomllib
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import pytest

from main import main
from model.classifiers import CLASSIFIER
from model.data.samples import SAMPLES
from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.lessons import reading, state
from model.lessons.catalogue import shipped
from model.lessons.figures import Figure
from model.lessons.markup import Text
from model.lessons.quantities import QUANTITIES
from model.lessons.reading import read_lesson
from model.lessons.starter import write_starter
from model.saving import save_experiment
from model.settings import Settings
from model.view import View

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
PAGE = '[[page]]\ntitle = "A page"\ntext = "Words."\n'
FIRST = f'title = "Mine"\n{PAGE}data = {{ sample = "xor" }}\n'


def read(folder, text):
    path = folder / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return read_lesson(path)


def test_the_manual_s_example_works(tmp_path):
    first, second = read(tmp_path, re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]).pages
    assert "it is 0.69." in first.written(Frame.computed(replace(first.experiment, iteration=None))).texts[2]
    assert not second.goal.is_met(Frame.computed(second.experiment))
    assert second.goal.is_met(Frame.computed(second.experiment.with_changes({"degree": 2})))


def test_the_manual_names_every_lesson_key_and_figure():
    keys = [*reading.PAGE_KEYS, *reading.GOAL_KEYS, *reading.PARTS, *state.KEYS, *state.OVERLAYS, *state.TABS]
    view = [field.name.replace("_", "-") for field in fields(View)]
    assert [name for name in (*shipped(), *keys, *view, *QUANTITIES) if f"`{name}`" not in MANUAL] == []


def test_pages_build_on_each_other_until_new_data(tmp_path):
    pages = read(
        tmp_path,
        f"{FIRST}settings = {{ rate = 2, l2 = 1 }}\nstart = [1, 2, 3]\niteration = 4\n"
        f'{PAGE}settings = {{ rate = "auto" }}\n{PAGE}data = {{ sample = "iris" }}\n',
    ).pages
    first, second, third = (page.experiment for page in pages)
    assert (first.settings["rate"], first.iteration) == (2, 4)
    assert (second.settings["rate"], second.settings["l2"], second.iteration) == (None, 1, None)
    assert second.settings.start.weights.tolist() == [1, 2, 3]
    assert third.settings == Settings()


def test_the_starter_is_a_lesson_on_the_saved_experiment_and_replaces_nothing(tmp_path):
    saved = tmp_path / "R&D's 雪 NAME.blab"
    experiment = Experiment(SAMPLES["iris"].load(), (Settings.of({"classifier": "knn"}),))
    save_experiment(saved, experiment)
    paths = write_starter(saved), write_starter(saved)
    assert paths[0] != paths[1]
    lesson = read_lesson(paths[1])
    assert lesson.title == saved.stem
    assert lesson.pages[0].experiment.settings == experiment.settings
    task = lesson.pages[1]
    assert not task.goal.is_met(Frame.computed(task.experiment))
    tree = replace(task.experiment.with_changes({"classifier": "tree"}), iteration=None)
    assert task.goal.is_met(Frame.computed(tree))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (
            "settings = { degre = 2 }",
            "page 2, settings: There is no key called “degre”. Did you mean “degree”?",
        ),
        ("settings = { rate = -1 }", "page 2, settings, rate: Rate must be"),
        ("runs = [{}, { optimizer = 'fast' }]", "page 2, run 2, optimizer: "),
        ("start = [1, 2]", "page 2, settings and start: "),
        ("selected = 3", "page 2, selected: There is no run 3"),
        ("view = { overlays = ['contour'] }", "page 2, view, overlays: "),
        ("view = { chosen-point = 5 }", "page 2, view, chosen-point: There is no point 5"),
        ("view = { bounds = [1, 0, 0, 1] }", "page 2, view, bounds: "),
        ("probes = [[1]]", "page 2, probes: Each needs 2 numbers"),
        ("play = 'yes'", "page 2, play: It must be true or false"),
        ("hide = ['everything']", "page 2, hide: "),
        ("controls = ['speed']", "page 2, controls: "),
        ("try = '{{los}}'", "page 2, try, {{los}}: There is no figure called “los”. Did you mean “loss”?"),
        ("try = '{{loss run=2}}'", "page 2, try, loss: There is no run 2"),
        ("try = '{{score class=cat}}'", "page 2, try, score: There is no class called “cat”"),
        ("try = '{{loss'", "page 2, try: A figure begins with {{"),
        ("notice = 'It costs $5'", "page 2, notice: The formula at “$5” has no closing $"),
        ("notice = '$\\sigma$'", "page 2, notice: The formula “\\sigma” has a stray \\"),
        ("goal = { text = 'Go' }", "page 2, goal: “when” is missing"),
        ("goal = { text = 'Go', when = ['right>3'] }", "page 2, goal, when: "),
        ("data = { sample = 'xor', colours = [1, 1] }", "page 2, data, colours: "),
        ("data = { file = 'gone.csv' }", "page 2, data, file: There is no file called “gone.csv”"),
        ("data = { sample = 'xor', generator = 'xor' }", "page 2, data: It needs exactly one"),
        ("try = 'unclosed\n", "line 9"),
    ],
)
def test_a_mistake_names_its_place(tmp_path, line, message):
    with pytest.raises(InputError, match=rf"^mine\.toml.*{re.escape(message)}"):
        read(tmp_path, FIRST + PAGE + line)


def test_the_pages_together_cannot_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MOST_NUMBERS", 500)
    moons = f"{PAGE}data = {{ generator = 'moons' }}\n"
    assert len(read(tmp_path, f"title = 'Mine'\n{moons}{PAGE}").pages) == 2
    with pytest.raises(InputError, match=r"page 2.*800 numbers"):
        read(tmp_path, f"title = 'Mine'\n{moons}{moons}")


def test_only_files_in_the_lesson_s_folder_are_read(tmp_path):
    folder, outside = tmp_path / "lesson", tmp_path / "outside.csv"
    (folder / "data").mkdir(parents=True)
    for path in outside, folder / "data" / "inside.csv":
        path.write_text("x,y,kind\n1,2,a\n2,1,b\n3,4,a\n4,3,b\n")
    (folder / "link.csv").symlink_to(outside)

    def with_file(name):
        return read(folder, f"title = 'Mine'\n{PAGE}data = {{ file = '{name}' }}")

    assert len(with_file("data/inside.csv").pages[0].experiment.dataset) == 4
    for name in (
        outside,
        "../outside.csv",
        "data/../../outside.csv",
        "..\\outside.csv",
        "link.csv",
        outside.as_uri(),
    ):
        with pytest.raises(InputError, match="outside the lesson's folder"):
            with_file(name)


def test_text_and_class_names_stay_text():
    dataset = replace(SAMPLES["xor"].load(), class_names=("<b>", "<b>&"))
    html = Text.parse("<img src='x'> $a<b$ {{answer point=1}} $$5").html(Frame.computed(Experiment(dataset)))
    assert set(re.findall(r"<(\w+)", html)) == {"p", "span", "i"}
    assert "&lt;img" in html
    assert "&lt;b&gt;" in html
    assert "$5" in html


def test_formulas_are_set():
    assert "<i>e</i><sup>−<i>s</i></sup>" in Text.parse("$e^{-s}$").html(None)
    assert "exp&nbsp;<i>s</i><sub>1</sub>" in Text.parse("$exp s_1$").html(None)
    assert re.search(r'class="over"[^>]*>1<.*>2<', Text.parse("$${1}/{2}$$").html(None))


@pytest.mark.parametrize("classifier", CLASSIFIER.options)
def test_every_figure_answers_for_every_model(classifier):
    settings = Settings.of({"classifier": classifier, "iterations": 3})
    for sample in "snow_rain", "iris":
        frame = Frame.computed(Experiment(SAMPLES[sample].load(), (settings,), view=View(chosen_point=0)))
        written = {name: Figure.parse(name).written(frame) for name in QUANTITIES}
        assert int(written["right"]) + int(written["wrong"]) == len(frame.dataset)
        assert not {"nan", "inf", "…"} & set(written.values())


ODD_VALUES = (
    *(
        "0",
        "-1",
        "1e999",
        "nan",
        "99999999999999999999",
        "2.5",
        "true",
        "1979-05-27",
        '""',
        '"auto"',
        '"\\u0000"',
    ),
    *("[]", "[[]]", "[1]", '["a"]', "[[1, 2], [3]]", "[[1], 2]", "[{}]", "[nan, 1, 2]", "{}", "{ a = [] }"),
)
VALUE = re.compile(r'(?<== )(?:"[^"\n]*"|[\w.-]+|\[[^\[\]\n]*\]|\{[^{}\n]*\})|(?<=\w=)[\w.,-]+')


def mutated(text, sources, rng):
    lines, kind = text.splitlines(), rng.random()
    if kind < 0.65:
        found = rng.choice(list(VALUE.finditer(text)))
        other = rng.choice(ODD_VALUES if rng.random() < 0.6 else VALUE.findall(rng.choice(sources)))
        return text[: found.start()] + other + text[found.end() :]
    if kind < 0.8:
        at = rng.randrange(len(text))
        return text[:at] + rng.choice(["", *'${}*_^|="\n']) + text[at + rng.randrange(3) :]
    borrowed = [line for line in rng.choice(sources).splitlines() if re.match(r"\w+ = [^\"]", line)]
    at = rng.randrange(len(lines))
    lines[at : at + rng.randrange(2)] = rng.sample(borrowed, rng.randrange(2))
    return "\n".join(lines)


def test_a_damaged_lesson_is_read_or_refused(tmp_path):
    """For a long run, set LESSON_MUTATIONS."""
    shutil.copy(shipped()["optimizers"].with_name("revision.csv"), tmp_path)
    sources, outcomes = [path.read_text(encoding="utf-8") for path in shipped().values()], []
    for seed in range(int(os.environ.get("LESSON_MUTATIONS", "300"))):
        rng = random.Random(seed)
        text = rng.choice(sources)
        for _ in range(rng.choice([1, 1, 2])):
            text = mutated(text, sources, rng)
        try:
            lesson = read(tmp_path, text)
        except InputError as error:
            outcomes.append(str(error).partition(".toml")[0])
        else:
            outcomes.append("read")
            assert len(lesson.pages) == len(tomllib.loads(text)["page"])
            page = rng.choice(lesson.pages)
            runs = tuple(run.changed({"iterations": 2}) for run in page.experiment.runs)
            with suppress(InputError):
                assert page.written(Frame.computed(replace(page.experiment, runs=runs))).texts
    assert set(outcomes) == {"read", "mine"}


def test_the_command_line_lists_the_lessons_and_fits_a_page(capsys):
    def fit(*words):
        assert main(["fit", *words]) == 0
        return json.loads(capsys.readouterr().out)

    assert main(["lessons"]) == 0
    assert capsys.readouterr().out.split() == list(shipped())
    assert fit("--lesson", "snow")["loss"] == pytest.approx(0.305816, abs=1e-6)
    assert fit("--lesson", "3", "--page", "4")["loss"] == pytest.approx(0.305816, abs=1e-6)
    assert fit("--lesson", "snow", "--page", "1")["weights"] == [[2, -2]]
    assert fit("--lesson", "line", "--at", "11.5,443")["at"][0]["scores"][-1] == pytest.approx(
        -0.992186, abs=1e-6
    )
    assert fit(str(shipped()["zoo"]), "--iterations", "1")["loss"] == pytest.approx(1.737911, abs=1e-6)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--lesson nothing", "The lessons are line, by-hand"),
        ("--lesson snow --page 9", "There is no page 9"),
        ("--page 2", "--page needs --lesson"),
        ("a.csv --lesson snow", "give one of them"),
        ("--lesson snow --label x", "a lesson brings its own data"),
        ("gone.toml", "no such file"),
    ],
)
def test_the_command_line_refuses_with_a_reason(capsys, words, message):
    assert main(["fit", *words.split()]) == 2
    assert message in capsys.readouterr().err
