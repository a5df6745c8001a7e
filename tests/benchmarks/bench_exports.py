"""Pictures and GIFs: their time, the window's longest freeze, and memory against a GIF's length."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gui.app import application
from gui.export.formats import FILM_SIZE, STILL_SIZE, Printer
from gui.export.job import PrintJob
from gui.export.sheet import Sheet
from gui.export.subjects import CANVAS
from gui.theme import LIGHT
from model.data.dataset import Dataset
from model.experiment import Experiment
from model.exports.film import Film, still
from model.settings import Settings
from model.training import train
from tests.benchmarks.harness import Row, fresh_seed, peak_mib

GIF_FRAMES = 20
SHORT, LONG = 20, 160


def rows():
    application()
    with TemporaryDirectory() as folder:
        for count in (200, 1_000_000):
            experiment, runs = _trained(count, GIF_FRAMES - 1)
            for kind, title in ("png", "PNG"), ("svg", "SVG"), ("gif", f"GIF of {GIF_FRAMES} frames"):
                total, freeze = _exported(experiment, runs, Path(folder) / f"picture.{kind}")
                yield Row(f"Export {title}, {count:,} points", total)
                yield Row(f"Longest freeze in exporting {title}, {count:,} points", freeze)
    short, long = (_peak_of_gif(frames) for frames in (SHORT, LONG))
    yield Row(f"Peak memory, GIF of {LONG} frames", long, f"GIF of {SHORT} frames", short, 0.9, unit="MiB")


def _trained(count, iterations):
    rng = np.random.default_rng(fresh_seed())
    labels = rng.integers(3, size=count)
    dataset = Dataset.of(rng.normal(size=(count, 2)) + 2 * np.eye(3, 2)[labels], labels, "ABC")
    experiment = Experiment(dataset, (Settings({"iterations": iterations, "rate": 0.1}),))
    return experiment, [train(dataset, experiment.settings)]


def _exported(experiment, runs, path):
    """Milliseconds in all, and the longest for which the GUI thread was away."""
    kind, root, loop = path.suffix[1:], QWidget(), QEventLoop()

    def work(printer):
        if kind == "gif":
            return printer.write_film(path, kind, Film(experiment, runs))
        return printer.write_still(path, kind, still(experiment, runs))

    beats = [time.perf_counter()]
    pulse = QTimer(root, interval=2, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    sheet = Sheet(root, CANVAS, LIGHT, FILM_SIZE if kind == "gif" else STILL_SIZE, kind == "gif")
    PrintJob(root).print_on(sheet, work, lambda _: loop.quit(), lambda _: loop.quit())
    loop.exec()
    pulse.stop()
    beats.append(time.perf_counter())
    assert path.stat().st_size
    return 1000 * (beats[-1] - beats[0]), 1000 * np.diff(beats).max()


def _peak_of_gif(frames):
    """In a process of its own, since a peak never falls."""
    command = [sys.executable, "-m", "tests.benchmarks.bench_exports", str(frames)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    app, length, parent = application(), int(sys.argv[1]), QWidget()
    with TemporaryDirectory() as place:
        film = Film(*_trained(200, length - 1), length)
        Printer(Sheet(parent, CANVAS, LIGHT, FILM_SIZE, True)).write_film(Path(place) / "a.gif", "gif", film)
    print(peak_mib())
