"""What can be exported: the canvas, the curves and each tab of the inspector."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.canvas.canvas import Canvas
from gui.compare.side_by_side import SideBySide
from gui.export.curves import Curves
from gui.inspector import VIEWS
from gui.inspector.view import Tab
from gui.theme import Theme
from gui.workbench import Workbench
from model.frame import Frame


class Drawing(Protocol):
    """A widget that can paint itself, finished, on any surface."""

    def show_frame(self, frame: Frame) -> None: ...
    def set_theme(self, theme: Theme) -> None: ...
    def export(self, painter: QPainter, target: QRectF) -> None: ...


@dataclass(frozen=True)
class Subject:
    name: str
    title: str
    make: Callable[[Workbench], Drawing]
    applies: Callable[[Frame], bool]
    # It is laid out on about this many pixels and then enlarged, so that type grows with the picture.
    area: int


def _canvas(bench: Workbench) -> Drawing:
    frame = bench.frame
    if len(frame.moments) > 1 and frame.view.layout == "side-by-side":
        return SideBySide()
    return Canvas("exported-canvas")


def _tab(tab: Tab) -> Subject:
    def make(bench: Workbench) -> Drawing:
        canvas = Canvas("exported-canvas", QWidget(bench.window, visible=False))
        return tab.build(bench, canvas)

    return Subject(
        tab.name, tab.title, make, lambda frame: bool(frame.moment) and tab.applies(frame), 640 * 480
    )


CANVAS = Subject("canvas", "Canvas", _canvas, lambda frame: True, 800 * 600)
CURVES = Subject(
    "curves",
    "Loss and accuracy",
    lambda bench: Curves(bench.frame),
    lambda frame: any(frame.moments),
    640 * 480,
)
SUBJECTS = {subject.name: subject for subject in (CANVAS, CURVES, *map(_tab, VIEWS))}
