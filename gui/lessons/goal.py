"""A page's goal: the task, its hint, and whether it is met."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame

from gui.lessons.prose import Prose
from gui.theme import LIGHT, Theme, mixed
from gui.widgets import column, label, quiet_button, row
from model.lessons.lesson import Written

OTHER_POINTS = (
    "<p>The goal is for this page’s own points, and they have changed. Undo, or reset the page.</p>"
)


class GoalBox(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("lesson-goal")
        self._written, self._theme = Written(()), LIGHT
        self.mark = label(role="heading")
        self.task, self.remark = Prose("lesson-task"), Prose("lesson-remark")
        self.hint = quiet_button("Hint", "lesson-hint")
        self.hint.setCheckable(True)
        self.hint.toggled.connect(lambda: self.show_goal(self._written, self._theme))
        self.setLayout(
            column(row(self.mark, None, self.hint), self.task, self.remark, margins=(9, 7), spacing=4)
        )

    def show_goal(self, written: Written, theme: Theme) -> None:
        self._written, self._theme = written, theme
        self.setHidden(not written.goal)
        self.mark.setText("✓ Goal met" if written.is_met else "Goal")
        self.hint.setHidden(written.is_met or not written.hint)
        self.task.show_html(written.goal, theme)
        remark = written.done if written.is_met else written.hint if self.hint.isChecked() else ""
        self.remark.show_html(OTHER_POINTS if written.has_other_points else remark, theme)
        edge = theme.class_colour(2) if written.is_met else QColor(theme.rule)
        fill = mixed(QColor(theme.paper), edge, 0.15 if written.is_met else 0)
        border = f"border: 1px solid {edge.name()}; border-radius: 6px;"
        sheet = f"#lesson-goal {{ background: {fill.name()}; {border} }}"
        if sheet != self.styleSheet():
            self.setStyleSheet(sheet)
