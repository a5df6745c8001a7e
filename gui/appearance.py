"""Light or dark, presentation mode, and which panels are in sight."""

from dataclasses import replace

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication

from gui.shell import LEFT_WIDTH, Shell
from gui.style import apply_style
from gui.theme import DARK, LIGHT

PRESENTATION_SCALE = 1.35


def dress_as_remembered(window: Shell) -> None:
    """Before the parts are made, for restyling them afterwards is slow."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    window.bench.set_theme(DARK if QSettings().value("dark", system_is_dark, bool) else LIGHT)
    apply_style(window, window.bench.theme)


def install_appearance(window: Shell) -> None:
    bench, menu = window.bench, window.menus["view"]
    menu.addSeparator()
    dark = bench.action("dark", "&Dark theme", None, "Ctrl+D", menu)
    large = bench.action(
        "presentation", "&Presentation mode", None, "F5", menu, help="Large type and thick lines."
    )
    sidebar = bench.action("show-sidebar", "Settings &panel", None, "F9", menu)
    inspector = bench.action("show-inspector", "&Curves and inspector", None, "F10", menu)
    full = bench.action("full-screen", "F&ull screen", None, "F11", menu)
    for action in dark, large, sidebar, inspector, full:
        action.setCheckable(True)
    for action, part in (sidebar, window.sidebar_scroll), (inspector, window.right):
        action.setChecked(True)
        action.toggled.connect(part.setVisible)
    sidebar.toggled.connect(lambda: window.fit_left_column())
    full.toggled.connect(
        lambda: window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)
    )

    def dress() -> None:
        scale = PRESENTATION_SCALE if large.isChecked() else 1.0
        theme = replace(DARK if dark.isChecked() else LIGHT, scale=scale)
        apply_style(window, theme)
        _set_left_width(window, round(LEFT_WIDTH * (1 + 0.6 * (scale - 1))))
        bench.set_theme(theme)

    dark.setChecked(bench.theme is DARK)
    dark.triggered.connect(lambda: QSettings().setValue("dark", dark.isChecked()))
    dark.toggled.connect(dress)
    large.toggled.connect(dress)
    bench.set_theme(bench.theme)


def _set_left_width(window: Shell, least: int) -> None:
    """What the column took for large type goes back to the canvas afterwards."""
    more = least - window.left.minimumWidth()
    left, middle, right = window.columns.sizes()
    window.left.setMinimumWidth(least)
    if more and left:
        window.columns.setSizes([left + more, middle - more, right])
