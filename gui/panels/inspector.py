"""The inspector: one view at a time, with tabs for those that apply."""

import time

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from gui.background import gui_turn
from gui.canvas.canvas import Canvas
from gui.inspector import VIEWS
from gui.inspector.view import InspectorView, Tab
from gui.theme import Theme
from gui.widgets import as_html, column
from gui.workbench import Workbench
from model.frame import Frame

# In playback a view is refreshed this often at most: nobody reads numbers faster, and the canvas comes first.
MOVING_SECONDS = 0.08
# For the same reason, it follows an edit a frame later.
AFTER_EDIT_SECONDS = 0.016


class Inspector(QWidget):
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        super().__init__()
        self.bench, self._canvas = bench, canvas
        self.setObjectName("inspector")
        self.tabs = QTabBar(expanding=True, drawBase=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Inspector")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        for tab in VIEWS:
            self.tabs.setTabToolTip(self.tabs.addTab(tab.title), as_html(tab.help))
        self.tabs.currentChanged.connect(self._pick)
        self._stack = QStackedWidget()
        self._stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.tabs, self._stack, spacing=0))
        self.views: dict[str, InspectorView] = {}
        self.current: InspectorView | None = None
        self._offered = list(VIEWS)
        self._due = 0.0
        self._dataset = bench.document.dataset
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._refresh)
        bench.player.frame_changed.connect(self._on_frame)
        bench.theme_changed.connect(self._set_theme)

    def showEvent(self, event: QShowEvent) -> None:
        # After the first picture of the canvas, which is what the user is waiting for.
        self._timer.start(30)

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        if self.current:
            self.current.rest()

    def _pick(self, index: int) -> None:
        self.bench.document.set_view(tab=VIEWS[index].name)

    def _set_theme(self, theme: Theme) -> None:
        for view in self.views.values():
            view.set_theme(theme)
        self._on_frame(self.bench.frame)

    def _on_frame(self, frame: Frame) -> None:
        wait = self._due - time.perf_counter()
        if self.current is None and self._timer.isActive():
            return
        is_edit, self._dataset = frame.dataset is not self._dataset, frame.dataset
        if is_edit and not self._timer.isActive():
            self._timer.start(round(1000 * max(wait, MOVING_SECONDS if frame.moving else AFTER_EDIT_SECONDS)))
        elif not is_edit and (not frame.moving or (wait <= 0 and not self._timer.isActive())):
            self._refresh()
        elif not self._timer.isActive():
            self._timer.start(round(1000 * wait))

    @gui_turn()
    def _refresh(self) -> None:
        self._timer.stop()
        frame, began = self.bench.frame, time.perf_counter()
        if frame.moment:
            self._offered = [tab for tab in VIEWS if tab.applies(frame)]
        if not self._offered or not self.isVisible():
            return
        tab = next((tab for tab in self._offered if tab.name == frame.view.tab), self._offered[0])
        with QSignalBlocker(self.tabs):
            for index, other in enumerate(VIEWS):
                if self.tabs.isTabVisible(index) != (other in self._offered):
                    self.tabs.setTabVisible(index, other in self._offered)
            self.tabs.setCurrentIndex(VIEWS.index(tab))
        self._open(tab).show_frame(frame)
        now = time.perf_counter()
        self._due = now + max(MOVING_SECONDS, min(5 * (now - began), 1))

    def _open(self, tab: Tab) -> InspectorView:
        if tab.name not in self.views:
            view = self.views[tab.name] = tab.build(self.bench, self._canvas)
            view.set_theme(self.bench.theme)
            self._stack.addWidget(view)
        view = self.views[tab.name]
        if self.current is not view:
            if self.current:
                self.current.rest()
            self.current = view
            self._stack.setCurrentWidget(view)
        return view
