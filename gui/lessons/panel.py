"""The page on screen, beside the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from gui.lessons.controls import Controls
from gui.lessons.goal import GoalBox
from gui.lessons.prose import Prose
from gui.pacing import Latest, Pacer
from gui.widgets import column, label, push_button, quiet_button, row, tool_button
from gui.workbench import Workbench
from model.frame import Frame
from model.lessons.figures import is_behind
from model.lessons.lesson import Lesson, Page, Written

MOVING_MILLISECONDS = 100


class LessonPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson")
        self.lesson_title, self.title = label(role="muted", wrap=True), label(role="heading", wrap=True)
        self.close_button = tool_button("close", "Leave the lesson, and keep the experiment")
        self.close_button.setObjectName("lesson-leave")
        self.text, self.tasks = Prose("lesson-text"), Prose("lesson-tasks")
        self.controls, self.goal = Controls(bench), GoalBox()
        self.credit = label(role="muted", wrap=True)
        self.reset = quiet_button("Reset page", "lesson-reset", "Back to the page as it opened")
        self.restore = quiet_button("My changes", "lesson-restore", "Bring back what you did on this page")
        self.settings = quiet_button(
            "All settings", "lesson-settings", "Show or hide the settings panel (F9)"
        )
        self.back = push_button("‹ Back", "lesson-back", help="Page Up")
        self.next = push_button("Next ›", "lesson-next", help="Page Down")
        self.onward = push_button("Next lesson ›", "lesson-onward")
        self.position = label(role="muted")

        content = QWidget()
        # The goal grows when it is met, and must not move a slider that is being dragged.
        parts = self.title, self.text, self.tasks, self.controls, self.goal, None, self.credit
        content.setLayout(column(*parts, spacing=8, margins=(12, 0)))
        self.scroll_area = QScrollArea(widgetResizable=True)
        self.scroll_area.setWidget(content)
        self.scroll_area.setAccessibleName("The lesson's text")
        self.scroll_area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scroll_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = row(self.lesson_title, self.close_button)
        top.setStretch(0, 1)
        top.setContentsMargins(12, 0, 4, 0)
        extras = row(self.reset, self.restore, None, self.settings, spacing=10, margins=(12, 4))
        turning = row(self.back, None, self.position, None, self.next, self.onward, margins=(12, 2))
        self.setLayout(column(top, self.scroll_area, extras, turning, spacing=0, margins=(0, 5)))

        self._page: Page | None = None
        self.written = Written(())
        # Some figures ask the model about many points.
        self._job = Latest(self)
        self._pacer = Pacer(self, self._refresh, MOVING_MILLISECONDS)
        bench.player.frame_changed.connect(self._pacer.offer)
        bench.theme_changed.connect(self._dress)

    def show_page(self, lesson: Lesson, place: int, caption: str, leads_on: bool) -> None:
        """`leads_on` offers the course's next lesson after the last page."""
        self.rest()
        self._page = page = lesson.pages[place]
        is_last = page is lesson.pages[-1]
        self.lesson_title.setText(caption)
        self.title.setText(page.title)
        self.position.setText(f"{place + 1} of {len(lesson.pages)}")
        self.back.setEnabled(place > 0)
        self.next.setEnabled(not is_last)
        self.onward.setVisible(is_last and leads_on)
        self.next.setHidden(is_last and leads_on)
        credit = page.experiment.dataset.source.credit
        is_new = place == 0 or credit != lesson.pages[place - 1].experiment.dataset.source.credit
        self.credit.setText(f"Data: {credit}")
        self.credit.setVisible(bool(credit) and is_new)
        self.controls.names = page.controls
        self.goal.hint.setChecked(False)
        self.scroll_area.verticalScrollBar().setValue(0)
        self.written = page.written(None)
        self._dress()
        self._pacer.offer(self.bench.frame, urgent=True)

    def rest(self) -> None:
        self._page = None
        self._job.forget()

    def _refresh(self, frame: Frame) -> None:
        page = self._page
        if page is None:
            return
        self.controls.refresh()
        # The last figures stay while a run catches up, or they would blink at every edit.
        if not any(is_behind(frame, place) for place in range(len(frame.moments))):
            self._job.request(frame, lambda: [page.written(frame)], self._show)

    def _show(self, written: Written) -> None:
        self.written, theme = written, self.bench.theme
        self.text.show_html("".join(written.texts[:1]), theme)
        self.tasks.show_html("".join(written.texts[1:]), theme)
        self.goal.show_goal(written, theme)

    def _dress(self) -> None:
        self.title.setStyleSheet(f"font-size: {round(17 * self.bench.theme.scale)}px;")
        self._show(self.written)
