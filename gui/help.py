"""The Help menu."""

import html

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser

from gui.shell import Shell
from gui.widgets import column
from model.data.samples import SAMPLES

MOUSE = {
    "Click": "Add a point, or choose the one under the pointer",
    "Drag a point": "Move it",
    "Right-click a point": "Remove it",
    "Drag the background": "Pan; with any tool, Ctrl+drag or the middle button",
    "Wheel": "Zoom",
    "1 to 9": "Pick the class",
}


def install_help(window: Shell) -> None:
    menu = window.menus["help"]
    window.bench.action(
        "shortcuts",
        "&Mouse and keys",
        lambda: _page(window, "Mouse and keys", _keys(window)),
        ["F1", "?"],
        menu,
    )
    window.bench.action(
        "about",
        "&About, and credits for data",
        lambda: _page(window, "About Boundary Lab", _about()),
        (),
        menu,
    )


def _keys(window: Shell) -> str:
    actions = [
        a for a in window.findChildren(QAction) if a.shortcuts() and not a.objectName().startswith("class-")
    ]
    keys = {a.shortcut().toString(QKeySequence.SequenceFormat.NativeText): _purpose(a) for a in actions}
    return _table(MOUSE | keys)


def _purpose(action: QAction) -> str:
    """The menu's words for these two change with every edit."""
    return action.objectName().title() if action.objectName() in ("undo", "redo") else action.iconText()


def _about() -> str:
    from importlib.metadata import version

    credits = {sample.title: sample.credit for sample in SAMPLES.values() if sample.credit}
    return (
        f"<h2>Boundary Lab {version('boundary-lab')}</h2>"
        f"<p>Watch classifiers learn on your own data.</p><h3>Sample data</h3>{_table(credits)}"
    )


def _table(rows: dict[str, str]) -> str:
    cells = (f"<tr><td><b>{html.escape(a)}</b></td><td>{html.escape(b)}</td></tr>" for a, b in rows.items())
    return f'<table cellpadding="3">{"".join(cells)}</table>'


def _page(window: Shell, title: str, text: str) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    page = QTextBrowser()
    page.setHtml(text)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    dialog.finished.connect(dialog.deleteLater)
    dialog.setLayout(column(page, buttons, margins=(12, 12)))
    dialog.resize(580, 600)
    dialog.show()
