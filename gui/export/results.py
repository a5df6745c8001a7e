"""The window's commands for tables and the script."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gui.export.places import ask_file, ask_table, file_stem
from gui.workbench import Workbench
from model.errors import InputError
from model.exports.film import still
from model.exports.script import write_script
from model.exports.tables import predict_file, write_history, write_points
from model.frame import Moment

# Writes the file, and may return sentences for the banner.
Writer = Callable[[Path, Moment], tuple[str, ...] | None]


class Results:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench

    @property
    def _stem(self) -> str:
        return file_stem(self._bench.document.dataset.source.title)

    def points(self) -> None:
        self._export(f"{self._stem}-points.csv", lambda path, moment: write_points(path, moment.predictor))

    def history(self) -> None:
        self._export(
            f"{self._stem}-history.csv",
            lambda path, moment: write_history(path, moment.run.history),
            to_the_end=True,
        )

    def script(self) -> None:
        self._export("model.py", lambda path, moment: write_script(path, moment.predictor), "Python script")

    def predictions(self) -> None:
        def predict(source: Path) -> None:
            name = f"{file_stem(source.name)}-predicted.csv"
            self._export(name, lambda path, moment: predict_file(source, path, moment.predictor))

        self._hold_still()
        ask_table(self._bench.window, predict)

    def _hold_still(self) -> None:
        """The model that was on screen when the user asked is the one they mean."""
        if self._bench.player.playing:
            self._bench.player.pause()

    def _export(self, name: str, write: Writer, what: str = "CSV table", to_the_end: bool = False) -> None:
        self._hold_still()
        ask_file(self._bench.window, name, what, lambda path: self._write(path, write, to_the_end))

    def _write(self, path: Path, write: Writer, to_the_end: bool) -> None:
        bench, whole = self._bench, self._bench.document.experiment
        run, iteration = bench.player.runs[whole.selected], None if to_the_end else whole.iteration
        alone = replace(whole, runs=(whole.settings,), selected=0, iteration=iteration)

        def work() -> tuple[str, ...] | None:
            frame = still(alone, [run])
            if frame.moment is None:
                raise frame.obstacle or InputError("There is no model to export.")
            return write(path, frame.moment)

        def done(sentences: tuple[str, ...] | None) -> None:
            bench.mentioned.emit(f"Exported {path.name}")
            if sentences:
                bench.say(" ".join(sentences))

        bench.run(f"Exporting {path.name}", work, done, lane=f"export {path}")
