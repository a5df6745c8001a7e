import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine

from model.data.samples import SAMPLES
from model.settings import Settings
from model.training import train
from resources import FOLDER


def test_every_file_is_a_sample_and_is_credited():
    files = {path.stem for path in (FOLDER / "samples").glob("*.csv")}
    assert files == set(SAMPLES)
    credits = (FOLDER.parent / "docs" / "data-credits.md").read_text(encoding="utf-8")
    for name, sample in SAMPLES.items():
        dataset = sample.load()
        assert dataset.source.credit and f"`{name}.csv`" in credits
        assert f"{len(dataset)} × {dataset.dimensions}" in credits
        assert len(dataset.class_names) > 1 and dataset.class_counts.all()


@pytest.mark.parametrize(
    ("name", "load", "labels"), [("iris", load_iris, [0, 1, 2]), ("wine", load_wine, [1, 2, 0])]
)
def test_values_are_those_of_the_source(name, load, labels):
    dataset, source = SAMPLES[name].load(), load()
    np.testing.assert_array_equal(dataset.points, source.data)
    np.testing.assert_array_equal(dataset.labels, np.take(labels, source.target))


def test_snow_is_the_colder_class():
    dataset = SAMPLES["snow_rain"].load()
    assert dataset.class_names == ("snow", "rain")
    assert dataset.points[dataset.labels == 0].max() == 1.1
    assert dataset.points[dataset.labels == 1].min() == -2.5


def test_the_zoo_gives_the_lesson_its_numbers():
    settings = Settings.of({"classifier": "softmax", "standardize": False, "rate": 0.1, "iterations": 700})
    history = train(SAMPLES["zoo"].load(), settings).history
    assert history.curve("loss")[[1, 100, 500]] == pytest.approx([1.737911, 0.468806, 0.173893], abs=1e-6)
    assert np.flatnonzero(history.curve("accuracy") < 1).max() == 681


def test_loading_imports_nothing_heavy():
    script = "import sys; from model.data.samples import SAMPLES; SAMPLES['iris'].load(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=FOLDER.parent).split()
    assert "numpy" in modules and not {"pandas", "scipy"} & set(modules)
