"""The field that opens over a number on the page, and stays with it while the page changes."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit

from gui.inspector.sheet.galley import Spot
from gui.inspector.sheet.page import ENTER, Page


class NumberEntry(QLineEdit):
    """Enter takes the number, Tab takes it and goes on to the next, and Escape leaves it as it was."""

    def __init__(self, page: Page, take: Callable[[Hashable, str], bool]) -> None:
        """`take` is given the place and the text, and answers whether that would do."""
        super().__init__(page.viewport())
        self.setObjectName("number-entry")
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.hide()
        self._page, self._take = page, take
        self._place: Hashable = None
        self._by_keyboard = False
        page.shifted.connect(self._follow)

    def open(self, spot: Spot) -> None:
        self._by_keyboard = self._page.hasFocus() or (self._by_keyboard and self.hasFocus())
        self._page.reveal(spot)
        self._place = spot.action
        self.setAccessibleName(spot.tip)
        self.setText(f"{spot.value or 0.0:.9g}")
        self._mark(invalid=False)
        self._follow()
        self.show()
        self.setFocus()
        self.selectAll()

    def finish(self) -> None:
        """Takes what was typed if it will do, and closes either way."""
        self._commit()
        self.dismiss()

    def dismiss(self) -> None:
        self._place = None
        if self.hasFocus():
            # Space and the digits go back to playing and to picking a class.
            self._page.setFocus() if self._by_keyboard else self.clearFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape or (event.key() in ENTER and self._commit()):
            self.dismiss()
        elif event.key() not in ENTER:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self._commit():
            # Down a column and then across: the order in which a vector is written.
            spots = [spot for spot in self._page.galley.spots if isinstance(spot.action, type(self._place))]
            spots.sort(key=lambda spot: spot.action)  # type: ignore[arg-type, return-value]
            places = [spot.action for spot in spots]
            following = places.index(self._place) + (1 if forward else -1) if self._place in places else -1
            self.open(spots[following]) if 0 <= following < len(spots) else self.dismiss()
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        Reason = Qt.FocusReason
        if event.reason() not in (Reason.ActiveWindowFocusReason, Reason.PopupFocusReason):
            self.finish()

    def _commit(self) -> bool:
        text = self.text().strip()
        # Typing the same digits again does set the number, to exactly those.
        if self._place is None or not text or not self.isModified():
            return True
        self.setModified(False)
        if not (is_taken := self._take(self._place, text)):
            self.setModified(True)
            self._mark(invalid=True)
        return is_taken

    def _mark(self, invalid: bool) -> None:
        self.setProperty("invalid", invalid)
        self.setStyleSheet(f"padding: 0 1px; font-size: {round(self._page.galley.body.size)}px;")

    def _follow(self) -> None:
        if self._place is not None:
            spot = self._page.spot_for(self._place)
            self.setGeometry(
                self._page.on_screen(spot).toRect().adjusted(-1, -1, 1, 1)
            ) if spot else self.dismiss()
