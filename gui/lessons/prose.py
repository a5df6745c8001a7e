"""A lesson's HTML, set in the theme's type and colours."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui.theme import LIGHT, Theme


class Prose(QLabel):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        # A long formula is cut off, rather than take the canvas's room.
        self.setMinimumWidth(50)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._html, self._theme = "", LIGHT

    def show_html(self, html: str, theme: Theme) -> None:
        self.setHidden(not html)
        if (html, theme) != (self._html, self._theme):
            self._html, self._theme = html, theme
            self.setText(f"<html><head><style>{_style(theme)}</style></head><body>{html}</body></html>")


def _style(theme: Theme) -> str:
    gap, size, large = (round(pixels * theme.scale) for pixels in (9, 14, 16))
    return f"""
    body {{ font-size: {size}px; }}
    p {{ margin-top: {gap}px; margin-bottom: 0; line-height: 112%; }}
    table.display, table.grid {{ margin-top: {gap}px; margin-bottom: {gap}px; }}
    .display {{ font-size: {large}px; }}
    .lead {{ font-weight: 600; color: {theme.accent}; }}
    td.over {{ border-bottom: 1px solid {theme.ink}; }}
    td.head {{ color: {theme.muted}; border-bottom: 1px solid {theme.rule}; }}
    """
