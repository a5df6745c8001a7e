"""Dresses Qt's widgets in a theme."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication, QWidget

import resources
from gui.theme import Theme, mixed


def apply_style(window: QWidget, theme: Theme) -> None:
    Role = QPalette.ColorRole
    palette = QPalette(QColor(theme.panel), QColor(theme.panel))
    for colour, roles in {
        theme.paper: (Role.Base, Role.ToolTipBase, Role.HighlightedText),
        theme.panel: (Role.AlternateBase,),
        theme.ink: (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText),
        theme.muted: (Role.PlaceholderText,),
        theme.accent: (Role.Highlight, Role.Link, Role.Accent),
    }.items():
        for role in roles:
            palette.setColor(role, QColor(colour))
    faint = mixed(QColor(theme.muted), QColor(theme.panel), 0.4)
    for role in Role.WindowText, Role.Text, Role.ButtonText:
        palette.setColor(QPalette.ColorGroup.Disabled, role, faint)
    QApplication.setPalette(palette)
    window.setStyleSheet(_sheet(theme, faint.name()))


def _sheet(theme: Theme, faint: str) -> str:
    hover = mixed(QColor(theme.panel), QColor(theme.ink), 0.08).name()
    chosen = mixed(QColor(theme.paper), QColor(theme.accent), 0.18).name()
    icons = (resources.FOLDER / "icons").as_posix()
    size, small = round(13 * theme.scale), round(12 * theme.scale)
    return f"""
    QWidget {{ font-size: {size}px; color: {theme.ink}; }}
    QWidget:disabled {{ color: {faint}; }}
    QMainWindow, QDialog, QMenuBar {{ background: {theme.panel}; }}
    QLabel[role="heading"] {{ font-weight: 600; }}
    QLabel[role="muted"] {{ color: {theme.muted}; font-size: {small}px; }}
    QWidget[role="paper"] {{ background: {theme.paper}; }}
    QFrame[role="notice"] {{ background: {theme.notice}; border: 1px solid {theme.rule};
        border-radius: 6px; }}
    QScrollArea, QGraphicsView {{ border: none; }}
    QScrollArea, QScrollArea > QWidget > QWidget {{ background: transparent; }}
    QSplitter::handle {{ background: {theme.rule}; }}
    QStatusBar {{ border-top: 1px solid {theme.rule}; }}
    QStatusBar::item {{ border: none; }}
    QToolTip {{ background: {theme.paper}; color: {theme.ink}; border: 1px solid {theme.rule};
        padding: 4px; }}
    QMenu {{ background: {theme.paper}; border: 1px solid {theme.rule}; padding: 4px; }}
    QMenu::item {{ padding: 4px 20px 4px 8px; border-radius: 4px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {chosen}; }}
    QMenu::separator {{ height: 1px; background: {theme.rule}; margin: 4px; }}
    QPushButton, QComboBox, QLineEdit, QAbstractSpinBox {{
        background: {theme.paper}; border: 1px solid {theme.rule}; border-radius: 5px; padding: 3px 7px; }}
    QPushButton:hover {{ background: {hover}; }}
    QPushButton:default, QPushButton:checked {{ background: {chosen}; }}
    QPushButton:focus, QComboBox:focus, QLineEdit:focus, QAbstractSpinBox:focus, QToolButton:focus {{
        border-color: {theme.accent}; }}
    QLineEdit[invalid="true"] {{ border-color: #d1323c; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: 20px; }}
    QComboBox::down-arrow {{ image: url("{icons}/down.svg"); width: 12px; height: 12px; }}
    QComboBox QAbstractItemView {{ background: {theme.paper}; border: 1px solid {theme.rule};
        selection-background-color: {chosen}; selection-color: {theme.ink}; outline: none; }}
    QToolButton {{ background: transparent; border: 1px solid transparent; border-radius: 5px;
        padding: 3px; }}
    QToolButton:hover {{ background: {hover}; }}
    QToolButton:checked {{ background: {chosen}; }}
    QToolButton[role="fold"] {{ background: transparent; color: {theme.muted};
        font-size: {small}px; padding: 0; }}
    QToolButton::menu-indicator, QPushButton::menu-indicator {{ image: none; width: 0; }}
    QCheckBox::indicator {{ width: 14px; height: 14px; border: 1px solid {faint}; border-radius: 4px;
        background: {theme.paper}; }}
    QCheckBox::indicator:checked {{ background: {theme.accent}; border-color: {theme.accent};
        image: url("{icons}/tick.svg"); }}
    QCheckBox::indicator:focus {{ border-color: {theme.ink}; }}
    QSlider:horizontal {{ min-height: 18px; }}
    QSlider::groove:horizontal {{ height: 4px; background: {theme.rule}; border-radius: 2px; }}
    QSlider::sub-page:horizontal:enabled {{ background: {theme.accent}; border-radius: 2px; }}
    QSlider::handle:horizontal {{ width: 10px; margin: -5px 0; border-radius: 7px; background: {theme.paper};
        border: 2px solid {theme.accent}; }}
    QSlider::handle:horizontal:focus {{ background: {theme.accent}; }}
    QSlider::handle:horizontal:disabled {{ border-color: {theme.rule}; }}
    QTabWidget::pane {{ border: none; border-top: 1px solid {theme.rule}; }}
    QTabBar {{ font-size: 13px; }}
    QTabBar::tab {{ padding: 6px 5px; color: {theme.muted}; border: none;
        border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {theme.ink}; border-bottom-color: {theme.accent}; }}
    QTabBar::tab:focus {{ background: {hover}; }}
    QTableView {{ background: {theme.paper}; border: none; gridline-color: {hover};
        selection-background-color: {chosen}; selection-color: {theme.ink}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {theme.panel}; color: {theme.muted};
        border: none; border-bottom: 1px solid {theme.rule}; padding: 3px 6px; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 9px; }}
    QScrollBar:horizontal {{ height: 9px; }}
    QScrollBar::handle {{ background: {faint}; border-radius: 2px; margin: 2px; min-height: 24px;
        min-width: 24px; }}
    QScrollBar::handle:vertical {{ min-width: 0; }}
    QScrollBar::handle:horizontal {{ min-height: 0; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QProgressBar {{ background: {theme.rule}; border: none; border-radius: 3px; max-height: 6px; }}
    QProgressBar::chunk {{ background: {theme.accent}; border-radius: 3px; }}
    """
