"""The runs' loss or accuracy, up to the iteration on screen."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPolygonF

from gui.compare.run_style import BADGE_RADIUS, draw_badge, draw_key, key_size
from gui.drawing import draw_lines, draw_notice, draw_tag
from gui.plot import Plot
from gui.theme import mixed
from model.arrays import Floats
from model.comparison.kinds import runs_by_loss
from model.comparison.names import RunNames
from model.curves import Curve, accuracy_range, curves_of, loss_range, progress_range
from model.frame import Frame
from model.viewport import Viewport

AGAINST = {"iterations": "iterations", "passes": "passes over the data", "seconds": "seconds of training"}


class Chart(Plot):
    """A plot whose axes can turn logarithmic, with faint rules at its ticks."""

    def set_logarithmic(self, across: bool, up: bool) -> None:
        self.x_axis.set_logarithmic(across)
        self.y_axis.set_logarithmic(up)

    def scaled(self, points: Floats) -> Floats:
        """From values to the axes' coordinates."""
        logarithmic = [self.x_axis.logMode, self.y_axis.logMode]
        return np.where(logarithmic, np.log10(np.maximum(points, 1e-300)), points)

    def draw_rules(self, painter: QPainter, viewport: Viewport) -> None:
        colour = mixed(QColor(self.theme.paper), QColor(self.theme.rule), 0.45)
        for _, heights in self.y_axis.tickValues(viewport.bottom, viewport.top, viewport.height):
            for height in heights:
                y = viewport.pixels(np.array([0, height]))[1]
                painter.fillRect(QRectF(0, int(y), viewport.width, 1), colour)

    def draw_cross(self, painter: QPainter, at: QPointF, colour: QColor) -> None:
        """Marks a divergence."""
        arm = 3.5 * self.theme.scale
        painter.setPen(self.theme.pen(colour, 2))
        for slant in QPointF(arm, arm), QPointF(arm, -arm):
            painter.drawLine(at - slant, at + slant)


class CurvePlot(Chart):
    """`measure` is "loss" or "accuracy". A `compact` plot has no titles and no key."""

    def __init__(self, measure: str, compact: bool = False) -> None:
        super().__init__(f"{measure}-curve")
        self.measure, self.compact = measure, compact
        self.y_axis.as_percent = measure == "accuracy"
        self.curves: list[Curve] = []
        self.note = ""
        self._names: list[str] = []
        self._namer, self._selected = RunNames(), 0
        if compact:
            self.grid.setContentsMargins(4, 5, 14, 0)
            self.setMinimumHeight(60)

    def show_frame(self, frame: Frame, runs: Sequence[int] | None = None) -> None:
        """Losses of different kinds never share an axis: by default, those of the selected run's kind."""
        self._selected, against = frame.experiment.selected, frame.view.curves_against
        self._names = self._namer.of(frame.experiment.runs)
        title, runs, notes = self._choose(frame, runs)
        self.curves = curves_of(frame, self.measure, runs)
        has_course = against != "iterations" or not all(curve.direct for curve in self.curves)
        if self.curves and not has_course:
            notes.append("solved directly")
        if any(curve.held_out for curve in self.curves) and (self.measure == "accuracy" or not self.compact):
            notes.append("dashed: held out")
        self.note = " · ".join(notes)
        if self.curves:
            logarithmic = self.measure == "loss" and frame.view.log_curves
            self.set_logarithmic(False, logarithmic)
            self.x_axis.whole_numbers = against != "seconds"
            shows_ticks = against != "iterations" or any(
                m and not m.run.learner.direct for m in frame.moments
            )
            self.x_axis.show_ticks(shows_ticks)
            left, right = progress_range(frame)
            low, high = (
                loss_range(self.curves, logarithmic)
                if self.measure == "loss"
                else accuracy_range(self.curves)
            )
            across, up = right - left, high - low
            bounds = (left - 0.015 * across, right + 0.03 * across, low - 0.05 * up, high + 0.08 * up)
            self.set_axes(bounds, ("", "") if self.compact else (AGAINST[against], title))
        self.picture.update()

    def _choose(self, frame: Frame, runs: Sequence[int] | None) -> tuple[str, Sequence[int], list[str]]:
        """The vertical axis's title, the runs to draw, and what must be said about them."""
        if self.measure == "accuracy":
            shifted = any(moment and moment.predictor.is_shifted for moment in frame.moments)
            return "accuracy", range(len(frame.moments)), ["at threshold 0.5"] if shifted else []
        groups = runs_by_loss(frame)
        wanted = runs[0] if runs else self._selected
        kind = next((kind for kind, members in groups.items() if wanted in members), next(iter(groups), None))
        if kind is None:
            return "loss", [], []
        notes = [kind.label] if self.compact else []
        if runs is None and (others := [other.label for other in groups if other != kind]):
            notes.append(f"not comparable, and left out: {', '.join(others)}")
        return kind.label, groups[kind], notes

    def paint_picture(self, painter: QPainter, viewport: Viewport) -> None:
        area, theme = self.picture.rect(), self.theme
        if not self.curves:
            draw_notice(painter, theme, "No model yet", area)
            return
        self.draw_rules(painter, viewport)
        several = len(self._names) > 1
        drawn = [(curve, self._pixels(curve, viewport)) for curve in self.curves]
        self._draw_note(painter, area, [pixels for _, pixels in drawn])
        for curve, pixels in sorted(drawn, key=lambda pair: pair[0].run == self._selected):
            colour = theme.run_colour(curve.run) if several else QColor(theme.accent)
            width = 1.3 if curve.held_out or (several and curve.run != self._selected) else 2
            style = Qt.PenStyle.DashLine if curve.held_out else Qt.PenStyle.SolidLine
            if not several and curve.held_out:
                colour = QColor(theme.ink)
            elif not several and not curve.direct:
                self._fill_under(painter, pixels, colour)
            draw_lines(painter, pixels, theme.pen(colour, width, style))
            head = QPointF(pixels[-1, 0], min(max(pixels[-1, 1], 4), area.height() - 3))
            if curve.diverged:
                self.draw_cross(painter, head, colour)
            elif not curve.direct and not (several and curve.held_out):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                painter.drawEllipse(head, 2.8 * theme.scale, 2.8 * theme.scale)
        if several:
            self._draw_badges(painter, [(curve, pixels) for curve, pixels in drawn if not curve.held_out])
        # One key serves all the plots, and the accuracy's lower corner is the emptiest.
        if several and not self.compact and self.measure == "accuracy":
            box = QRectF(QPointF(), key_size(theme, self._names, area.width() / 2))
            box.moveBottomRight(area.bottomRight() - QPointF(0, 22 * theme.scale))
            draw_key(painter, theme, self._names, box, self._selected, lines=False)

    def _pixels(self, curve: Curve, viewport: Viewport) -> Floats:
        pixels = viewport.pixels(self.scaled(curve.points))
        if curve.direct:
            return np.array([pixels[0], [viewport.width, pixels[0, 1]]])
        pixels[:, 1] = np.clip(pixels[:, 1], -20 * viewport.height, 20 * viewport.height)
        # Stroking is the cost, and steps within half a pixel cannot be seen.
        cells = np.floor(pixels * [0.5, 2])
        return pixels[np.append((cells[1:] != cells[:-1]).any(axis=1), True) | (np.arange(len(cells)) == 0)]

    def _fill_under(self, painter: QPainter, pixels: Floats, colour: QColor) -> None:
        tint, floor = QColor(colour), self.picture.rect().height()
        tint.setAlphaF(0.09)
        outline = [(pixels[0, 0], floor), *pixels.tolist(), (pixels[-1, 0], floor)]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in outline]))
        painter.restore()

    def _draw_badges(self, painter: QPainter, drawn: list[tuple[Curve, Floats]]) -> None:
        """Each run's number, on its line near the end, where no other is in the way."""
        radius, area = BADGE_RADIUS * self.theme.scale, self.picture.rect()
        placed: dict[int, Floats] = {}
        for curve, pixels in drawn:
            x = np.arange(pixels[-1, 0] - 2 * radius, max(pixels[0, 0], radius), -radius / 2)
            spots = np.column_stack([x, np.interp(x, *pixels.T)])
            # A run that is over at once has no line to sit on, and its number stands beside its end.
            beside = pixels[-1] + radius * np.array(
                [[1.4 + 2.2 * n, y] for n in range(3) for y in (-1.8, 2.2, -4, 4.4)]
            )
            spots = np.vstack([spots, beside[beside[:, 0] < area.width() - radius]])
            spots[:, 1] = np.clip(spots[:, 1], radius, area.height() - radius)
            for other in placed.values():
                spots = spots[np.hypot(*(spots - other).T) > 2.1 * radius]
            if len(spots):
                placed[curve.run] = spots[0]
                if spots[0, 0] > pixels[-1, 0] and area.contains(*pixels[-1].tolist()):
                    leader = self.theme.pen(self.theme.run_colour(curve.run), 0.8, Qt.PenStyle.DotLine)
                    draw_lines(painter, np.stack([pixels[-1], spots[0]]), leader)
        for run, spot in placed.items():
            draw_badge(painter, self.theme, run, QPointF(*spot))

    def _draw_note(self, painter: QPainter, area: QRectF, lines: list[Floats]) -> None:
        """Where such curves seldom are (a loss falls and an accuracy rises), unless one is there now."""
        if not self.note:
            return
        metrics = QFontMetricsF(self.theme.font(11))
        text = metrics.elidedText(self.note, Qt.TextElideMode.ElideRight, area.width() - 6)
        size = np.array([metrics.horizontalAdvance(text) + 6, metrics.height()])
        right, bottom = np.subtract(area.size().toTuple(), size).tolist()
        corners = [(right, 0), (0, 0), (right, bottom - 3)]

        def crossings(corner: tuple[float, float]) -> int:
            x = np.linspace(corner[0], corner[0] + size[0], 24)
            heights = np.array([np.interp(x, line[:, 0], line[:, 1], -99, -99) for line in lines]) - corner[1]
            return int(np.count_nonzero((heights > -2) & (heights < size[1] + 2)))

        corner = min(corners if self.measure == "loss" else corners[::-1], key=crossings)
        draw_tag(painter, self.theme, text, QPointF(*corner), self.theme.muted, anchor=(0, 0))
