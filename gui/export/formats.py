"""A sheet as an image, an SVG, a PDF or an animation. The window and `render` both come here."""

import re
from collections.abc import Callable, Iterator
from html import escape
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gui.export.sheet import Sheet
from model.atomic import replacing
from model.exports.film import Film, durations
from model.exports.gif import Palette, write_gif
from model.exports.images import Pixels, write_frames, write_png
from model.frame import Frame
from model.interruption import checkpoint
from model.plane import plane_for

Result = TypeVar("Result")

STILLS = {"png": "PNG image", "svg": "SVG drawing", "pdf": "PDF"}
FILMS = {"gif": "Animated GIF", "frames": "Numbered PNG frames"}
STILL_SIZE, FILM_SIZE = (1600, 1200), (800, 600)
SMALLEST_SIDE, LARGEST_SIDE = 100, 8000
DOTS_PER_INCH = 96
PALETTE_SAMPLES = 5
NOT_IN_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


class GuiThread(Protocol):
    """Has the GUI thread do something, and waits for the result."""

    def __call__(self, work: Callable[[], Result]) -> Result: ...


def at_once(work: Callable[[], Result]) -> Result:
    """For a caller that is the GUI thread."""
    return work()


class _SvgPainter(QPainter):
    """Qt's SVG writer does not go back from an inner clip to the outer one unless it is told."""

    def restore(self) -> None:
        super().restore()
        self._repeat_clip()

    def drawText(self, *arguments: Any) -> Any:
        """Text that overflows its box is clipped to it."""
        box = super().drawText(*arguments)
        self._repeat_clip()
        return box

    def _repeat_clip(self) -> None:
        if self.hasClipping():
            self.setClipPath(self.clipPath())


class Printer:
    """Its methods may run in a worker: only laying out and painting go to the GUI thread."""

    def __init__(self, sheet: Sheet, on_gui: GuiThread = at_once) -> None:
        self._sheet, self._on_gui = sheet, on_gui

    def image(self, frame: Frame) -> QImage:
        image = QImage(*self._sheet.pixels, QImage.Format.Format_RGB32)
        if image.isNull():
            raise MemoryError
        self._show(frame)
        self._on_gui(lambda: self._paint(image))
        return image

    def write_still(self, path: Path, kind: str, frame: Frame) -> None:
        if kind == "png":
            write_png(path, self._pixels(frame))
            return
        self._show(frame, vector=True)
        data = self._on_gui(self._svg if kind == "svg" else self._pdf)
        with replacing(path) as file:
            file.write(data)

    def write_film(self, path: Path, kind: str, film: Film) -> Path:
        """Returns where it went: numbered frames never go into a folder that exists."""
        if kind == "frames":
            return write_frames(path, self._pictures(film))
        checkpoint(0)
        samples = sorted({round(n) for n in np.linspace(0, len(film) - 1, PALETTE_SAMPLES).tolist()})
        palette = Palette(self._pixels(film.frame(n)) for n in samples)
        write_gif(path, palette, zip(self._pictures(film), durations(len(film)), strict=True))
        return path

    def _pictures(self, film: Film) -> Iterator[Pixels]:
        for done in range(len(film)):
            checkpoint(done / len(film))
            yield self._pixels(film.frame(done))

    def _pixels(self, frame: Frame) -> Pixels:
        image = self.image(frame)
        return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width()).copy()

    def _show(self, frame: Frame, vector: bool = False) -> None:
        _ = plane_for(frame.dataset, frame.view).fitted_bounds
        for chore in self._on_gui(lambda: self._sheet.show_frame(frame, vector)):
            chore()

    def _paint(self, surface: QImage | QSvgGenerator | QPdfWriter) -> None:
        with (_SvgPainter if isinstance(surface, QSvgGenerator) else QPainter)(surface) as painter:
            self._sheet.paint(painter)

    def _svg(self) -> bytes:
        # The default version of SVG has no clipping.
        buffer, drawing = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        drawing.setOutputDevice(buffer)
        drawing.setResolution(DOTS_PER_INCH)
        drawing.setSize(QSize(*self._sheet.pixels))
        drawing.setViewBox(QRect(0, 0, *self._sheet.pixels))
        drawing.setTitle(self._sheet.subject.title)
        drawing.setDescription("Made with Boundary Lab")
        self._paint(drawing)
        # Qt writes its own alias for the font, which a browser would replace with a serif.
        font = QFont()
        families = escape(f"{QFontInfo(font).family()}, Helvetica, Arial, sans-serif")
        text = NOT_IN_XML.sub(b" ", buffer.data().data())
        return text.replace(f'font-family="{font.family()}"'.encode(), f'font-family="{families}"'.encode())

    def _pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        document, inches = QPdfWriter(buffer), QSizeF(*self._sheet.pixels) / DOTS_PER_INCH
        document.setResolution(DOTS_PER_INCH)
        document.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        document.setPageMargins(QMarginsF())
        document.setTitle(self._sheet.subject.title)
        document.setCreator("Boundary Lab")
        self._paint(document)
        return bytes(buffer.data().data())
