"""The window's commands for pictures and animations."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication, QImage

from gui.export.dialog import ExportDialog, Order, remembered
from gui.export.formats import FILMS, STILLS, Printer
from gui.export.job import PrintJob
from gui.export.places import ask_file, ask_folder, file_stem
from gui.export.sheet import Sheet
from gui.export.subjects import CANVAS
from gui.panels.inspector import Inspector
from gui.workbench import Workbench
from model.exports.film import Film, still

Result = TypeVar("Result")


class Pictures:
    def __init__(self, bench: Workbench, inspector: Inspector) -> None:
        self._bench, self._inspector = bench, inspector

    def ask(self, animated: bool) -> None:
        # What was on screen when the user asked is what they mean.
        if self._bench.player.playing:
            self._bench.player.pause()
        dialog = ExportDialog(self._bench.window, self._bench.frame, animated)
        dialog.save_requested.connect(lambda order: self._ask_where(order))
        dialog.copy_requested.connect(lambda order: self.copy(order))
        dialog.open()

    def copy_canvas(self) -> None:
        self.copy(remembered(animated=False)._replace(subject=CANVAS, kind="png"))

    def copy(self, order: Order) -> None:
        experiment, runs = self._bench.document.experiment, self._bench.player.runs

        def done(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._bench.mentioned.emit(f"Copied the picture, {image.width()} × {image.height()} pixels")

        self._print("Copying", order, lambda printer: printer.image(still(experiment, runs)), done)

    def save(self, order: Order, path: Path) -> None:
        experiment, runs = self._bench.document.experiment, self._bench.player.runs

        def work(printer: Printer) -> Path:
            if order.kind in FILMS:
                return printer.write_film(path, order.kind, Film(experiment, runs))
            # A name that was typed with another picture's ending gets that format.
            printer.write_still(path, path.suffix[1:].lower(), still(experiment, runs))
            return path

        mention = self._bench.mentioned.emit
        self._print(f"Exporting {path.name}", order, work, lambda made: mention(f"Exported {made.name}"))

    def _ask_where(self, order: Order) -> None:
        window, kind = self._bench.window, order.kind
        stem = file_stem(self._bench.document.dataset.source.title)
        stem += "" if order.subject is CANVAS else f"-{order.subject.name}"
        if kind == "frames":
            ask_folder(window, lambda folder: self.save(order, folder / f"{stem}-frames"))
        else:
            also = [f".{other}" for other in STILLS if kind in STILLS]
            ask_file(
                window, f"{stem}.{kind}", (STILLS | FILMS)[kind], lambda path: self.save(order, path), also
            )

    def _print(
        self, title: str, order: Order, work: Callable[[Printer], Result], done: Callable[[Result], object]
    ) -> None:
        bench = self._bench
        sheet = Sheet(bench.window, order.subject, bench.theme, order.size, order.kind in FILMS)
        sheet.original = self._inspector.views.get(order.subject.name)
        job = PrintJob.idle(bench)
        job.print_on(sheet, work, done, lambda error: bench.say(str(error)))
        bench.job_started.emit(title, job)
