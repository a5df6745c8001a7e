"""Puts the table of points within reach. It is built when it is first asked for."""

from gui.shell import Shell
from gui.widgets import action_button


def install_table(window: Shell) -> None:
    def show(on: bool) -> None:
        from gui.table.panel import TablePanel

        panel = window.findChild(TablePanel)
        if panel is None:
            window.below_canvas.addWidget(panel := TablePanel(window.bench, toggle))
        panel.setVisible(on)
        (panel.grid if on else window.canvas).setFocus()

    toggle = window.bench.action(
        "show-table", "&Table of points", None, "Ctrl+T", window.menus["view"], "table"
    )
    toggle.setCheckable(True)
    toggle.toggled.connect(show)
    window.above_canvas.insertWidget(2, action_button(toggle))
