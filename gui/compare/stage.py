"""Puts the small canvases in the large one's place while the runs are side by side."""

from PySide6.QtCore import QEvent, QObject, Qt

from gui.canvas.mouse import Mouse
from gui.compare.commands import Commands
from gui.compare.side_by_side import SideBySide, SmallCanvas
from gui.shell import Shell
from model.frame import Frame


class Stage(QObject):
    def __init__(self, window: Shell, commands: Commands) -> None:
        super().__init__(window)
        self._window, self._commands = window, commands
        self.grid = SideBySide()
        window.stage.addWidget(self.grid)
        self.grid.canvas_added.connect(self._make_editable)
        window.player.frame_changed.connect(self._show_frame)
        window.document.selection_changed.connect(self._show_selection)
        window.bench.theme_changed.connect(self.grid.set_theme)
        self.grid.set_theme(window.bench.theme)
        self._show_selection()
        self._show_frame(window.bench.frame)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A press in another run's canvas only selects it: choosing a run must not add a point."""
        if event.type() == QEvent.Type.MouseButtonPress:
            for index, canvas in enumerate(self.grid.canvases):
                if watched is canvas.viewport() and index != self._window.document.experiment.selected:
                    self._commands.select(index)
                    return True
        return False

    def _make_editable(self, canvas: SmallCanvas) -> None:
        canvas.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        Mouse(canvas, self._window.bench)
        canvas.viewport().installEventFilter(self)

    def _show_frame(self, frame: Frame) -> None:
        stage, large = self._window.stage, self._window.canvas
        is_wanted = len(frame.moments) > 1 and frame.view.layout == "side-by-side"
        if is_wanted:
            self.grid.show_frame(frame)
        if is_wanted != (stage.currentWidget() is self.grid):
            stage.setCurrentWidget(shown := self.grid if is_wanted else large)
            # The banner floats over the stage, and must stay on top.
            shown.lower()
            (self.grid.canvases[0] if is_wanted else large).setFocus()
            if not is_wanted:
                self.grid.clear()

    def _show_selection(self) -> None:
        self.grid.show_selection(self._window.document.selection)
