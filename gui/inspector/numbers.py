"""Numbers: the model's formula, one point's calculation, the likelihood and the update."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gui.canvas.canvas import Canvas
from gui.inspector.sheet.entry import NumberEntry
from gui.inspector.sheet.galley import Galley, Spot
from gui.inspector.sheet.page import Page, export_galley, no_model_notice
from gui.inspector.sheet.reckoning import Reckoning, is_quick
from gui.inspector.view import InspectorView, Tab
from gui.widgets import column
from gui.workbench import Workbench
from model.errors import InputError
from model.explanation import MODEL, POINT, SECTIONS, Section, with_weight_typed
from model.explanation.point import ProbePlace
from model.explanation.sheet import Block, Look, Note, as_text
from model.explanation.weighted import Units, WeightPlace
from model.frame import Frame


class NumbersView(InspectorView):
    def __init__(self, tab: Tab, bench: Workbench, canvas: Canvas) -> None:
        super().__init__(tab, bench, canvas)
        self.page = Page(tab.title)
        self.entry = NumberEntry(self.page, self._take)
        self.setLayout(column(self.page))
        self.page.activated.connect(self._activate)
        self.page.reshaped.connect(self._typeset)
        self._frame = bench.frame
        self._in_data_units = True
        self._has_complained = False
        self._folded: set[Section] = set()
        self._sources = {section: Reckoning[list[Block]](self, self._typeset) for section in SECTIONS}
        self._parts: dict[Section, tuple[list[Block], Galley]] = {}
        # Where each section begins and ends on the page.
        self._extents: dict[Section, tuple[float, float]] = {}
        # A point that is chosen on the canvas is scrolled to.
        self._point_seen: int | None = None

    def text(self) -> str:
        return "\n".join(as_text(source.result or []) for source in self._sources.values())

    def show_frame(self, frame: Frame) -> None:
        old, self._frame = self._frame.moment, frame
        moment, view = frame.moment, frame.view
        if (
            old
            and moment
            and not (
                old.can_stand_for(frame.dataset) and old.run.settings.values == moment.run.settings.values
            )
        ):
            self.entry.dismiss()
        is_playing_on = frame.moving and old and moment and old.run is moment.run
        for section, source in self._sources.items():
            if moment is None or section in self._folded:
                source.clear()
            elif not is_playing_on or source.result is None or self._is_in_sight(section):
                key = frame.dataset, view.focus_class, view.chosen_point, self._in_data_units
                at_once = is_quick(moment, len(moment.run.dataset) if section.reads_all else 1)
                source.want(moment, key, partial(section.blocks, frame, self._in_data_units), at_once)
        self._typeset()
        if view.chosen_point not in (None, self._point_seen) and POINT in self._extents:
            self.page.verticalScrollBar().setValue(round(self._extents[POINT][0]))
        self._point_seen = view.chosen_point

    def rest(self) -> None:
        self.entry.dismiss()
        for source in self._sources.values():
            source.rest()

    def export(self, painter: QPainter, target: QRectF) -> None:
        frame = self._frame
        has_point = frame.view.chosen_point is not None
        wanted = [s for s in SECTIONS if s not in self._folded and (has_point or s is not POINT)]
        written = {section: section.blocks(frame, self._in_data_units) for section in wanted}
        galley = Galley(self.bench.theme, max(self.width(), 200), controls=False)
        self._set(galley, written)
        export_galley(galley, "" if frame.moment else no_model_notice(frame), painter, target)

    def _is_in_sight(self, section: Section) -> bool:
        first, last = self._extents.get(section, (0, 0))
        return last >= self.page.top and first <= self.page.top + self.page.height()

    def _typeset(self) -> None:
        galley = Galley(self.bench.theme, self.page.text_width)
        if self._frame.moment is None:
            self._extents = {}
            self.page.show_galley(galley, no_model_notice(self._frame))
            return
        waiting: list[Block] = [Note("Working it out…")]
        results = {section: source.result for section, source in self._sources.items()}
        self._extents = self._set(
            galley, {s: waiting if blocks is None else blocks for s, blocks in results.items()}
        )
        self.page.show_galley(galley)
        if not self._frame.moving:
            self.page.setAccessibleDescription(self.text())

    def _set(self, galley: Galley, written: dict[Section, list[Block]]) -> dict[Section, tuple[float, float]]:
        extents = {}
        for section, blocks in written.items():
            if blocks:
                if section is not MODEL:
                    galley.rule()
                top = galley.bottom
                galley.heading(section.title, section, section not in self._folded)
                if section not in self._folded:
                    galley.attach(self._part(section, blocks, galley))
                    galley.bottom += 4
                extents[section] = top, galley.bottom
        return extents

    def _part(self, section: Section, blocks: list[Block], whole: Galley) -> Galley:
        """Set again only if it has changed, which in playback those out of sight do not."""
        form = whole.theme, whole.width, whole.controls
        old, part = self._parts.get(section, (None, whole))
        if old is not blocks or (part.theme, part.width, part.controls) != form:
            part = Galley(*form)
            part.add(blocks)
            self._parts[section] = blocks, part
        return part

    def _activate(self, spot: Spot | None) -> None:
        self.entry.finish()
        action = spot.action if spot else None
        if isinstance(action, WeightPlace | ProbePlace) and (place := self.page.spot_for(action)):
            self.entry.open(place)
        elif spot and isinstance(action, Look):
            if action.field == "chosen_point" and spot.tip and isinstance(action.value, int):
                # Previous and Next stay under the pointer.
                self._point_seen = action.value
            self.document.set_view(**{action.field: action.value})
        elif isinstance(action, Units):
            self._in_data_units = action.in_data_units
            self.show_frame(self.bench.frame)
        elif isinstance(action, Section):
            self._folded ^= {action}
            self.show_frame(self.bench.frame)

    def _take(self, place: Hashable, text: str) -> bool:
        document, moment = self.document, self.bench.frame.moment
        try:
            if isinstance(place, ProbePlace) and place.row < len(document.dataset):
                document.edit_points("move probe", place.typed(document.dataset, text))
            elif isinstance(place, WeightPlace) and moment:
                document.edit(
                    "set weights", with_weight_typed(document.experiment, moment, place, text), play=False
                )
        except InputError as error:
            self.bench.say(str(error))
            self._has_complained = True
            return False
        if self._has_complained:
            self.bench.say("")
            self._has_complained = False
        return True
