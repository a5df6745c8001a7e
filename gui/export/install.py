"""The File menu's Export submenu. What does the exporting is imported on first use."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction

from gui.panels.inspector import Inspector
from gui.shell import Shell
from model.frame import Frame

if TYPE_CHECKING:
    from gui.export.pictures import Pictures
    from gui.export.results import Results


def install_exports(window: Shell, inspector: Inspector) -> None:
    bench = window.bench

    @cache
    def pictures() -> "Pictures":
        from gui.export.pictures import Pictures

        return Pictures(bench, inspector)

    @cache
    def results() -> "Results":
        from gui.export.results import Results

        return Results(bench)

    window.menus["file"].addSeparator()
    menu = window.menus["file"].addMenu("&Export")
    menu.setToolTipsVisible(True)

    def add(name: str, text: str, slot: Callable[[], object], help: str, keys: str = "") -> QAction:
        return bench.action(name, text, slot, keys or (), menu, help=help)

    add(
        "export-picture", "&Picture…", lambda: pictures().ask(False), "Any view as PNG, SVG or PDF.", "Ctrl+E"
    )
    animation = add(
        "export-animation",
        "&Animation…",
        lambda: pictures().ask(True),
        "The whole run as a GIF or as numbered frames.",
        "Ctrl+Shift+E",
    )
    add(
        "copy-picture",
        "&Copy the canvas",
        lambda: pictures().copy_canvas(),
        "As an image for a slide.",
        "Ctrl+Shift+C",
    )
    menu.addSeparator()
    points = add(
        "export-points", "Points with p&redictions…", lambda: results().points(), "A CSV file, a row a point."
    )
    history = add(
        "export-history", "Training &history…", lambda: results().history(), "A CSV file, a row an iteration."
    )
    predict = add(
        "predict-file", "Predict a &file…", lambda: results().predictions(), "Apply the model to new rows."
    )
    script = add(
        "export-script", "Python &script…", lambda: results().script(), "The model, needing only NumPy."
    )

    def offer(frame: Frame) -> None:
        for action in points, predict, script:
            action.setEnabled(frame.moment is not None)
        history.setEnabled(frame.moment is not None and not frame.moment.run.learner.direct)
        animation.setEnabled(any(moment and not moment.run.learner.direct for moment in frame.moments))

    def offer_script() -> None:
        """Only as the menu opens, which keeps the script's imports off the way to the first frame."""
        from model.exports.script import has_script

        moment = bench.frame.moment
        script.setEnabled(moment is not None and has_script(moment.predictor))

    bench.player.frame_changed.connect(offer)
    menu.aboutToShow.connect(offer_script)
    offer(bench.frame)
