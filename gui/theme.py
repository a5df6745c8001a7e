"""Colours and sizes."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPen


@dataclass(frozen=True)
class Theme:
    name: str
    # Behind plots and fields.
    paper: str
    # Behind the controls.
    panel: str
    ink: str
    muted: str
    rule: str
    accent: str
    notice: str
    class_colours: tuple[str, ...]
    # For runs, which must not be mistaken for classes.
    run_colours: tuple[str, ...]
    # How much of a class's colour the heatmap takes where the model is sure.
    tint: float
    # Multiplies type sizes and line widths, for a projector.
    scale: float = 1.0

    def class_colour(self, style: int) -> QColor:
        """`style` is an entry of Dataset.class_styles."""
        return QColor(self.class_colours[style % len(self.class_colours)])

    def run_colour(self, run: int) -> QColor:
        return QColor(self.run_colours[run % len(self.run_colours)])

    def shade(self, style: int, depth: float) -> QColor:
        """The heatmap's colour, for a depth from 0 to 1."""
        # Curved, so that 90% sure still looks paler than 99%.
        return mixed(QColor(self.paper), self.class_colour(style), self.tint * (0.4 * depth + 0.6 * depth**4))

    def pen(self, colour: QColor | str, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(
            QColor(colour), width * self.scale, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.BevelJoin
        )

    def font(self, pixels: float = 12, bold: bool = False) -> QFont:
        font = QFont()
        font.setPixelSize(round(pixels * self.scale))
        font.setBold(bold)
        return font


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    channels = [(one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue())]
    return QColor(*(round(a + (b - a) * share) for a, b in channels))


def is_light(theme: Theme) -> bool:
    return QColor(theme.paper).lightness() > 127


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


LIGHT = Theme(
    name="light",
    paper="#ffffff",
    panel="#f4f5f7",
    ink="#1c2330",
    muted="#5f6979",
    rule="#d8dce3",
    accent="#2563c9",
    notice="#fff6dd",
    class_colours=(
        *("#156acb", "#e07b11", "#09a974", "#af4089", "#77510e", "#5dc7fd"),
        *("#5a3092", "#e4bf02", "#e8333a", "#254b56", "#f498b8", "#878dbf"),
    ),
    run_colours=("#1c2330", "#d1323c", "#7a3fd1", "#0891a6", "#a87900", "#e060b0"),
    tint=0.38,
)
DARK = Theme(
    name="dark",
    paper="#14181f",
    panel="#1e232c",
    ink="#e8ebf0",
    muted="#9ba5b5",
    rule="#363e4b",
    accent="#6ea8fe",
    notice="#3d3520",
    class_colours=(
        *("#3e8ff7", "#f6a02a", "#1dce89", "#e155b6", "#a47144", "#9bd5fd"),
        *("#784df1", "#f1ee34", "#df571d", "#416f8b", "#ffc2ce", "#a59699"),
    ),
    run_colours=("#f2f4f8", "#ff6b72", "#b48cff", "#37cfe3", "#e8c04a", "#ff9ad8"),
    tint=0.40,
)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}
