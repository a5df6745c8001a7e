"""Makes room for a lesson, puts away what it does not need, and gives everything back afterwards."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gui.panels.transport import Transport
from gui.shell import Shell

PANEL_WIDTH = 350
# The most that the text and the inspector may each take of the window, so that the canvas stays the largest.
LARGEST_SHARE = 0.3
OBJECT_NAMES = {"data": "data-panel", "compare": "pin-button"}


class Room:
    def __init__(self, window: Shell, panel: QWidget) -> None:
        self._window, self._panel = window, panel
        self._hidden: frozenset[str] = frozenset()
        # From before the lesson: the columns' widths, and which of the View menu's panels were on.
        self._before: tuple[list[int], dict[QAction, bool]] | None = None
        window.left.insertWidget(0, panel)
        window.left.setStretchFactor(0, 1)
        window.bench.theme_changed.connect(self._share_width)

    def switch(self, name: str) -> QAction:
        action = self._window.findChild(QAction, name)
        assert action is not None
        return action

    def arrange(self, hidden: frozenset[str]) -> None:
        """A panel that the learner has brought back stays until a page says something new about it."""
        window, is_first = self._window, self._before is None
        switches = {
            self.switch("show-sidebar"): {"settings"},
            self.switch("show-inspector"): {"curves", "inspector"},
        }
        if is_first:
            self._before = window.columns.sizes(), {action: action.isChecked() for action in switches}
            self._panel.show()
            height = window.left.height()
            window.left.setSizes([height * 3 // 5, height * 2 // 5])
        for action, parts in switches.items():
            if is_first or (parts <= hidden) != (parts <= self._hidden):
                action.setChecked(not parts <= hidden)
        self._hidden = hidden
        # What a switch has put away must be whole when the learner brings it back.
        self._hide(hidden.difference(*(parts for parts in switches.values() if parts <= hidden)))
        window.fit_left_column()
        if is_first:
            self._share_width()

    def restore(self) -> None:
        if self._before:
            (sizes, switches), self._before = self._before, None
            self._panel.hide()
            self._hide(frozenset())
            for action, on in switches.items():
                action.setChecked(on)
            self._window.fit_left_column()
            if all(sizes):
                self._window.columns.setSizes(sizes)

    def _hide(self, hidden: frozenset[str]) -> None:
        for name in "data", "curves", "inspector", "tools", "classes", "show", "compare", "playback":
            if name == "playback":
                part: QWidget | None = self._window.findChild(Transport)
            else:
                part = self._window.findChild(QWidget, OBJECT_NAMES.get(name, name))
            assert part is not None
            part.setHidden(name in hidden)

    def _share_width(self) -> None:
        if self._before:
            window = self._window
            whole, right = window.columns.width(), window.columns.sizes()[2] or self._before[0][2]
            most = round(LARGEST_SHARE * whole)
            left, right = min(round(PANEL_WIDTH * window.bench.theme.scale), most), min(right, most)
            window.columns.setSizes([left, whole - left - right * (not window.right.isHidden()), right])
