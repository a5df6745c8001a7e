"""What the parts of the window share. They talk to this, and never to each other."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.background import Background
from gui.canvas.tools import TOOLS
from gui.canvas.tools.tool import Tool
from gui.document import Document
from gui.icons import icon
from gui.player import Player
from gui.theme import LIGHT, Theme
from model.errors import InputError
from model.experiment import Experiment
from model.frame import Frame
from model.parameters import Values

Result = TypeVar("Result")
Button = tuple[str, Callable[[], object]]


class Workbench(QObject):
    theme_changed = Signal(object)
    tool_changed = Signal()
    # The canvas and the pixel under the pointer, or None.
    pointer_moved = Signal(object)
    # For the banner: text, and a button or None.
    said = Signal(str, object)
    # For the status line: a passing word, such as "Saved".
    mentioned = Signal(str)
    # A job that the user waits for has begun: its title, and its Background.
    job_started = Signal(str, object)

    def __init__(self, window: QMainWindow, experiment: Experiment) -> None:
        super().__init__(window)
        self.window = window
        self.document = Document(self, experiment)
        self.player = Player(self, self.document)
        self.player.solving.connect(lambda trainer: self.job_started.emit("Training", trainer))
        self.theme = LIGHT
        self.tools = {tool.name: tool(self.document) for tool in TOOLS}
        self.tool: Tool = self.tools[TOOLS[0].name]
        self._jobs: dict[str, Background] = {}

    @property
    def frame(self) -> Frame:
        return self.player.frame

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        self.theme_changed.emit(theme)

    def set_tool(self, name: str) -> None:
        self.tool = self.tools[name]
        self.tool_changed.emit()

    def say(self, text: str, button: Button | None = None) -> None:
        """Puts plain text in the banner, until it is closed or other data is loaded. Empty text clears it."""
        self.said.emit(text, button)

    def change_settings(self, changes: Values) -> bool:
        """Like the document's, but a refusal goes to the banner."""
        try:
            self.document.change_settings(changes)
        except InputError as error:
            self.say(str(error))
            return False
        return True

    def run(
        self,
        title: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[InputError], object] | None = None,
        lane: str = "",
    ) -> None:
        """Off the GUI thread, with progress and cancel. It replaces a job in the same lane."""
        job = self._jobs.get(lane or title) or self._jobs.setdefault(lane or title, Background(self))
        job.start(work, done, failed or (lambda error: self.say(str(error))))
        self.job_started.emit(title, job)

    def action(
        self,
        name: str,
        text: str,
        slot: Callable[[], object] | None = None,
        keys: str | QKeySequence.StandardKey | Sequence[str] = (),
        menu: QMenu | None = None,
        icon_name: str = "",
        help: str = "",
    ) -> QAction:
        """An action of the whole window, found by `name` in tests and lessons."""
        action = QAction(text, self.window)
        action.setObjectName(name)
        if isinstance(keys, QKeySequence.StandardKey):
            action.setShortcuts(keys)
        else:
            action.setShortcuts([QKeySequence(key) for key in ([keys] if isinstance(keys, str) else keys)])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        title = f"{action.iconText()} ({shortcut})" if shortcut else action.iconText()
        action.setToolTip(f"<b>{title}</b><br>{help}" if help else title)
        if icon_name:
            action.setIcon(icon(icon_name))
            action.setIconVisibleInMenu(False)
        if slot:
            action.triggered.connect(lambda: slot())
        self.window.addAction(action)
        if menu:
            menu.addAction(action)
        return action
