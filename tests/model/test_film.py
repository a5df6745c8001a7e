"""Choosing an animation's frames, and writing them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from model import history
from model.data.samples import SAMPLES
from model.errors import InputError
from model.experiment import Experiment
from model.exports.film import Film, durations, sampled, still
from model.exports.gif import Palette, write_gif
from model.exports.images import write_frames
from model.interruption import Cancelled
from model.saving import open_experiment, save_experiment
from model.settings import Settings
from model.training import train


def experiment_of(iteration=None, **values):
    return Experiment(SAMPLES["two_classes"].load(), (Settings.of(values),), iteration=iteration)


def packed(rgb):
    return (np.asarray(rgb) @ [2**16, 2**8, 1] + 0xFF000000).astype(np.uint32)


def fading(shift):
    """A ramp from white to blue that moves, over a strip that does not."""
    depth = np.clip(np.arange(200) / 100 - shift / 10, 0, 1)[None, :, None]
    rgb = np.repeat(255 - depth * [90, 55, 20], 40, axis=0).round().astype(int)
    rgb[30:] = np.random.default_rng(0).integers(256, size=(200, 3))
    return rgb


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(0, 10**6), st.integers(5, 200))
def test_sampling_keeps_both_ends_and_the_early_steps(first, span, most):
    chosen = sampled(first, first + span, most)
    assert len(set(chosen)) == len(chosen) == min(most, span + 1)
    assert chosen == sorted(chosen)
    assert (chosen[0], chosen[-1]) == (first, first + span)
    assert span == 0 or chosen[1] == first + 1


def test_half_of_a_long_film_is_its_first_fiftieth():
    assert sampled(0, 100_000, 80)[40] < 2000


@pytest.mark.parametrize("count", [1, 2, 13, 80])
def test_the_last_frame_is_held_longest(count):
    *others, last = durations(count)
    assert len(others) == count - 1
    assert all(20 <= time < last / 2 and time % 10 == 0 for time in others)


def test_a_still_trains_no_further_than_it_must():
    frame = still(experiment_of(7, iterations=100_000, rate=1e-6), [None])
    assert frame.iteration == 7
    assert len(frame.moment.run.history) < 10
    assert not frame.moment.is_last


@pytest.mark.parametrize("lacking", ["saved", "thinned"])
def test_a_film_has_the_true_weights_of_a_run_that_did_not_keep_them(lacking, tmp_path, monkeypatch):
    experiment = experiment_of(iterations=300, rate=0.01)
    whole = train(experiment.dataset, experiment.settings)
    if lacking == "saved":
        save_experiment(tmp_path / "run.blab", experiment, [whole])
        source = open_experiment(tmp_path / "run.blab")
        film = Film(source.experiment, source.runs)
    else:
        monkeypatch.setattr(history, "WEIGHT_BUDGET_BYTES", 2000)
        film = Film(experiment, [None])
    for number, iteration in enumerate(sampled(0, 300, 80)):
        step = film.frame(number).moment.step
        assert step.iteration == iteration
        assert np.array_equal(step.weights, whole.history.step(iteration).weights)
    assert film.frame(len(film) - 1).moment.is_last


def test_a_gif_keeps_its_colours_and_does_not_flicker(tmp_path):
    pictures = [fading(shift) for shift in (0, 1, 1, 2, 5, 9)]
    palette = Palette(map(packed, pictures[::5]))
    write_gif(tmp_path / "a.gif", palette, zip(map(packed, pictures), durations(6), strict=True))
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.info["loop"] == 0
        read = [(np.array(f.convert("RGB"), int), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert [time for _, time in read] == durations(6)
    for (seen, _), drawn in zip(read, pictures, strict=True):
        assert np.abs(seen - drawn)[:30].max() <= 4
        assert (seen[0, 0] == 255).all()
        assert np.array_equal(seen[30:], read[0][0][30:])


def test_a_cancelled_film_leaves_what_was_there(tmp_path):
    def pictures():
        yield packed(fading(0))
        raise Cancelled

    (tmp_path / "a.gif").write_bytes(b"earlier")
    with pytest.raises(Cancelled):
        write_gif(tmp_path / "a.gif", Palette([packed(fading(0))]), ((p, 80) for p in pictures()))
    with pytest.raises(Cancelled):
        write_frames(tmp_path / "frames", pictures())
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a.gif": b"earlier"}


def test_numbered_frames_never_mix_with_earlier_ones(tmp_path):
    one = write_frames(tmp_path / "run", [packed(fading(n)) for n in range(3)])
    other = write_frames(tmp_path / "run", [packed(fading(7))])
    assert (len(list(one.iterdir())), other.name) == (3, "run-2")
    with Image.open(other / "frame-001.png") as image:
        assert np.array_equal(image, fading(7))
    with pytest.raises(InputError, match="could not be written"):
        write_frames(tmp_path / "missing" / "run", [])
