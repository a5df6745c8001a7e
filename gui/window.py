"""The main window: puts the parts together."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QToolButton

from gui.appearance import dress_as_remembered, install_appearance
from gui.background import Background, unfinished_jobs
from gui.canvas.tools.install import install_editing
from gui.compare.install import install_comparing
from gui.data.loader import Loader
from gui.data.panel import DataPanel
from gui.export.install import install_exports
from gui.files.commands import Files
from gui.help import install_help
from gui.lessons.course import Lessons
from gui.panels.banner import Banner
from gui.panels.class_bar import ClassBar
from gui.panels.curves import CurvesPanel
from gui.panels.inspector import Inspector
from gui.panels.keyboard import Keyboard
from gui.panels.settings import SettingsPanel
from gui.panels.show_menu import ShowMenu
from gui.panels.status import StatusLine
from gui.panels.tool_bar import ToolBar
from gui.panels.transport import Transport
from gui.shell import Shell
from gui.widgets import action_button, tool_button
from model.experiment import Experiment

ZOOM_PER_KEY = 1.5
Keys = QKeySequence.StandardKey


class MainWindow(Shell):
    def __init__(self, experiment: Experiment | None = None) -> None:
        super().__init__(experiment or Experiment.blank())
        dress_as_remembered(self)
        bench, menus = self.bench, self.menus
        self.player.frame_changed.connect(self.canvas.show_frame)
        self.document.selection_changed.connect(self._show_selection)
        bench.theme_changed.connect(self.canvas.set_theme)

        self._add_undo(menus["edit"])
        self._add_top_bar()
        self.transport = Transport(bench, menus["run"])
        self.below_canvas.addWidget(self.transport)
        self.sidebar.addWidget(SettingsPanel(bench))
        self.curves, self.inspector = CurvesPanel(bench), Inspector(bench, self.canvas)
        for part, share in (self.curves, 1), (self.inspector, 2):
            self.right.addWidget(part)
            self.right.setStretchFactor(self.right.count() - 1, share)
        self.right.setSizes([230, 430])
        self.banner, self.status_line = Banner(bench, self.stage), StatusLine(bench)
        self.banner.whispered.connect(self.status_line.whisper)
        self.setStatusBar(self.status_line)

        install_editing(self)
        loader = Loader(bench)
        self.sidebar.insertWidget(0, DataPanel(loader))
        self.files = Files(self, loader)
        install_exports(self, self.inspector)
        install_comparing(self)
        self.lessons = Lessons(self, loader, self.files.saver)
        install_appearance(self)
        install_help(self)
        Keyboard(self, self.canvas)
        menus["file"].addSeparator()
        bench.action("quit", "&Quit", self.close, "Ctrl+Q", menus["file"])
        self.canvas.setFocus()
        self.player.refresh()

    @property
    def is_settled(self) -> bool:
        """Nothing is playing, training or being refined: the picture is final."""
        if not self.player.is_settled or any(job.parent() is not self.player for job in unfinished_jobs()):
            return False
        return not any(timer.isActive() for timer in self.inspector.findChildren(QTimer))

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if event.isAccepted():
            self.player.stop()
            # The stack empties itself when it is destroyed, and by then nobody is left to tell.
            self.document.undo_stack.blockSignals(True)
            for timer in self.findChildren(QTimer):
                timer.stop()
            for job in self.findChildren(Background):
                job.cancel()

    def _show_selection(self) -> None:
        self.canvas.show_selection(self.document.selection)

    def _add_undo(self, menu: QMenu) -> None:
        stack = self.document.undo_stack
        undo = self.bench.action("undo", "&Undo", self.document.undo, Keys.Undo, menu)
        redo = self.bench.action("redo", "&Redo", self.document.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], menu)
        for action, word, possible, text in (
            (undo, "&Undo", stack.canUndoChanged, stack.undoTextChanged),
            (redo, "&Redo", stack.canRedoChanged, stack.redoTextChanged),
        ):
            action.setEnabled(False)
            possible.connect(action.setEnabled)
            text.connect(lambda what, action=action, word=word: action.setText(f"{word} {what}"))
        menu.addSeparator()

    def _add_top_bar(self) -> None:
        bench, edit, view = self.bench, self.menus["edit"], self.menus["view"]
        self.above_canvas.addWidget(ToolBar(bench, edit.addMenu("&Tool")))
        self.above_canvas.addWidget(ClassBar(bench, edit), 1)
        show = ShowMenu(bench, self.canvas)
        view.addMenu(show)
        button = tool_button("show", "Show")
        button.setObjectName("show")
        button.setText("Show")
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setMenu(show)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        bench.action("zoom-in", "Zoom &in", lambda: self.mouse.zoom(ZOOM_PER_KEY), ["+", "="], view)
        bench.action("zoom-out", "Zoom &out", lambda: self.mouse.zoom(1 / ZOOM_PER_KEY), "-", view)
        fit = bench.action(
            "fit", "&Fit to data", lambda: self.document.set_view(bounds=None), "F", view, "fit"
        )
        view.addSeparator()
        self.above_canvas.addWidget(action_button(fit))
        self.above_canvas.addWidget(button)
