"""Gives the window the tools' controls, the choice of plane and the table of points."""

from gui.canvas.dimensions.plane_bar import PlaneBar
from gui.canvas.tools.options import ToolOptions
from gui.canvas.tools.selection import SelectionActions
from gui.shell import Shell
from gui.table.install import install_table


def install_editing(window: Shell) -> None:
    bench, planes = window.bench, PlaneBar(window.bench)
    window.below_canvas.insertWidget(0, planes)
    planes.refresh()
    for tool in bench.tools.values():
        tool.refuse = planes.explain
    ToolOptions(bench, window.stage, SelectionActions(window, planes.explain))
    bench.tool_changed.connect(window.canvas.picture.update)
    install_table(window)
