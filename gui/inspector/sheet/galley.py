"""Sets blocks one under another, into things to paint and spots to click."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gui.inspector.sheet.lettering import Lettering
from gui.theme import Theme, mixed
from model.explanation.sheet import Block, Cell, Formula, Note, Options, Span, Table, Words, plain, words

Paint = Callable[[QPainter], object]
lettering = lru_cache(maxsize=32)(Lettering)


class Spot(NamedTuple):
    box: QRectF
    action: Hashable
    # For a place to type in: the number that is there.
    value: float | None = None
    tip: str = ""


class Galley:
    def __init__(self, theme: Theme, width: float, controls: bool = True) -> None:
        """Without `controls` it is a picture for export, in which nothing looks clickable."""
        self.theme, self.width, self.controls = theme, width, controls
        self.unit = theme.scale
        self.left, self.right, self.bottom = 12.0, width - 12.0, 0.0
        self.spots: list[Spot] = []
        self._pieces: list[tuple[float, float, Paint]] = []
        self._parts: list[tuple[int, Galley]] = []
        self.body, self.strong = lettering(theme, 12), lettering(theme, 12, True)
        self.small, self.display = lettering(theme, 11), lettering(theme, 13)

    @property
    def room(self) -> float:
        return self.right - self.left

    def paint(self, painter: QPainter, top: float, bottom: float) -> None:
        """Only what lies between these heights."""
        for first, last, paint in self._pieces:
            if last >= top and first <= bottom:
                paint(painter)
        for drop, part in self._parts:
            if drop <= bottom and drop + part.bottom >= top:
                painter.translate(0, drop)
                part.paint(painter, top - drop, bottom - drop)
                painter.translate(0, -drop)

    def attach(self, part: "Galley") -> None:
        """Goes on with a galley that is set already."""
        drop = round(self.bottom)
        self._parts.append((drop, part))
        self.spots += [spot._replace(box=spot.box.translated(0, drop)) for spot in part.spots]
        self.bottom = drop + part.bottom

    def put(self, box: QRectF, paint: Paint) -> None:
        self._pieces.append((box.top(), box.bottom(), paint))

    def write(
        self, line: Words, box: QRectF, letters: Lettering, colour: QColor | str, align: float = 0
    ) -> None:
        """`align` runs from 0, left, to 1, right."""

        def paint(painter: QPainter) -> None:
            fitted = letters.elided(line, box.width())
            x = box.left() + align * (box.width() - letters.width(fitted))
            letters.draw(painter, fitted, x, box.center().y(), colour)

        self.put(box, paint)

    def patch(self, box: QRectF, colour: QColor | str, radius: float = 4) -> None:
        def paint(painter: QPainter) -> None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(box, radius, radius)

        self.put(box, paint)

    def rule(self) -> None:
        self.patch(QRectF(self.left, round(self.bottom), self.room, 1), self.theme.rule, 0)
        self.bottom += 2

    def line(self, height: float) -> QRectF:
        self.bottom += height
        return QRectF(self.left, self.bottom - height, self.room, height)

    def heading(self, title: str, action: Hashable, is_open: bool) -> None:
        box, unit = self.line(28 * self.unit), self.unit
        self.write(words(title), box, lettering(self.theme, 13, True), self.theme.ink)
        if self.controls:
            self.spots.append(
                Spot(box.adjusted(-4, 2, 4, -2), action, tip="Fold away" if is_open else "Unfold")
            )
            corners = [(-4, -2), (0, 2), (4, -2)] if is_open else [(-2, -4), (2, 0), (-2, 4)]
            arrow = [QPointF(box.right() + (x - 5) * unit, box.center().y() + y * unit) for x, y in corners]

            def paint(painter: QPainter) -> None:
                painter.setPen(self.theme.pen(self.theme.muted, 1.3))
                painter.drawPolyline(arrow)

            self.put(box, paint)

    def add(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Table):
                self._table(block)
            elif isinstance(block, Options):
                self._options(block)
            elif isinstance(block, Formula):
                self._formula(block)
            else:
                self._note(block)
            self.bottom += 4 * self.unit

    def _formula(self, block: Formula) -> None:
        letters, indent = self.display, 12 * self.unit
        fits = letters.width(block.words) <= self.room
        for n, line in enumerate([block.words] if fits else letters.lines(block.words, self.room - indent)):
            box = self.line(letters.height(line)).adjusted(indent if n else 0, 0, 0, 0)
            self.write(line, box, letters, self.theme.ink)

    def _note(self, block: Note) -> None:
        if block.is_hint and not self.controls:
            return
        spans = tuple(span for word in block.text.split() for span in (Span(" ", "space"), Span(word)))
        for line in self.small.lines(spans[1:], self.room):
            self.write(line, self.line(16 * self.unit), self.small, self.theme.muted)

    def _options(self, block: Options) -> None:
        box, pad, caption = self.line(22 * self.unit), 7 * self.unit, words(block.caption)
        cells = [cell for cell in block.cells if self.controls or cell.chosen]
        widths = [min(self.body.width(cell.words) + 2 * pad, self.room / len(cells) - 3) for cell in cells]
        needed = sum(widths) + 3 * len(cells)
        self.write(caption, box, self.body, self.theme.muted)
        if cells and self.body.width(caption) + needed > self.room:
            box = self.line(22 * self.unit)
        x = box.right() - needed + 3
        for cell, width in zip(cells, widths, strict=True):
            chip = QRectF(x, box.top() + 1, width, box.height() - 2)
            self.patch(chip, self._highlight if cell.chosen else self.theme.panel)
            self.write(cell.words, chip.adjusted(pad, 0, -pad, 0), self.body, self.theme.ink, 0.5)
            self.spots.append(Spot(chip, cell.action, tip=cell.tip))
            x += width + 3

    @property
    def _highlight(self) -> QColor:
        return mixed(QColor(self.theme.paper), QColor(self.theme.accent), 0.18)

    def _table(self, table: Table) -> None:
        """Columns that do not fit go on in another band below, so that nothing scrolls sideways."""
        for letters in self.body, self.small:
            names, *widths = self._column_widths(table, letters)
            if names + sum(widths) <= self.room:
                break
        # Names give way if that keeps the table in one piece.
        if self.room - sum(widths) >= min(names, 58 * self.unit):
            names = min(names, self.room - sum(widths))
        else:
            letters = self.body
            names, *widths = self._column_widths(table, letters)
            names = min(names, 0.34 * self.room)
        bands: list[dict[int, float]] = [{}]
        for column, width in enumerate(widths, 1):
            if bands[-1] and names + sum(bands[-1].values()) + width > self.room + 0.5:
                bands.append({})
            bands[-1][column] = min(width, self.room - names)
        spare = min((self.room - names - sum(band.values())) / len(band) for band in bands)
        extra = min(spare, 24 * self.unit)
        names = self.room - max(sum(band.values()) + extra * len(band) for band in bands)
        for band in bands:
            self._band(table, letters, {0: names} | {column: width + extra for column, width in band.items()})

    def _column_widths(self, table: Table, letters: Lettering) -> list[float]:
        gap, sign = 9 * self.unit, letters.width(words("−"))

        def width(cell: Cell) -> float:
            # With room for a minus sign, so that a column holds still when one comes or goes.
            first = cell.words[0] if cell.words else None
            unsigned = isinstance(first, Span) and first.text[1:2] == "." and len(first.text) > 6
            return letters.width(cell.words) + (sign if unsigned else 0)

        widths = [max(map(width, column)) for column in zip(*table.rows, strict=True)]
        for column, title in enumerate(table.header):
            widths[column] = max(
                widths[column], min(self.small.width(title), (90 if column else 150) * self.unit)
            )
        return [widths[0] + 1] + [width + gap for width in widths[1:]]

    def _band(self, table: Table, letters: Lettering, widths: dict[int, float]) -> None:
        theme, unit = self.theme, self.unit

        def boxes(height: float) -> Iterable[tuple[int, QRectF]]:
            line, x = self.line(height * unit), self.left
            for column, width in widths.items():
                yield (
                    column,
                    QRectF(x, line.top(), width, line.height()).adjusted(4 if column else 0, 0, 0, 0),
                )
                x += width

        if table.header:
            for column, box in boxes(19):
                self.write(table.header[column], box, self.small, theme.muted, min(column, 1))
            self.rule()
        can_type = self.controls and any(cell.value is not None for cell in table.rows[0])
        for row in table.rows:
            if table.has_total and row is table.rows[-1]:
                self.rule()
            for column, box in boxes(22 if can_type else 18):
                self._cell(row, column, box, letters)
        self.bottom += 2 * unit

    def _cell(self, row: Sequence[Cell], column: int, box: QRectF, letters: Lettering) -> None:
        cell = row[column]
        if cell.value is not None and self.controls:
            field = box.adjusted(5 * self.unit - 3, 1, 4, -1)
            self.patch(field, self.theme.panel)
            self.spots.append(Spot(field, cell.action, cell.value, cell.tip or plain(row[0].words)))
        elif cell.action is not None and self.controls:
            whole = QRectF(self.left - 4, box.top(), self.room + 8, box.height())
            if cell.chosen:
                self.patch(whole, self._highlight)
            self.spots.append(Spot(whole, cell.action, tip=cell.tip))
        self.write(cell.words, box, letters, self.theme.ink, min(column, 1))
