"""The tools, above the canvas."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from gui.widgets import action_button, row
from gui.workbench import Workbench


class ToolBar(QWidget):
    def __init__(self, bench: Workbench, menu: QMenu) -> None:
        super().__init__()
        self.bench = bench
        self.setObjectName("tools")
        group = QActionGroup(self)
        self._actions = {}
        for name, tool in bench.tools.items():
            pick = partial(bench.set_tool, name)
            action = bench.action(f"tool-{name}", tool.label, pick, tool.shortcut, menu, name, tool.help)
            action.setCheckable(True)
            self._actions[name] = group.addAction(action)
        self.setLayout(row(*map(action_button, group.actions()), spacing=1))
        bench.tool_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self._actions[self.bench.tool.name].setChecked(True)
