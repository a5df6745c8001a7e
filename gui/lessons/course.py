"""The Lessons menu, and the way through a lesson."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication

from gui.canvas.tools import TOOLS
from gui.data.loader import Loader
from gui.data.origins import origin_of
from gui.file_dialogs import choose_file
from gui.files.remembered import add_recent_file
from gui.files.saving import Saver
from gui.lessons.room import Room
from gui.shell import Shell
from gui.widgets import as_caption
from model.arguments import idle_options, with_options
from model.caching import cached_property
from model.errors import InputError
from model.experiment import Experiment
from model.lessons.catalogue import SUFFIX, shipped
from model.lessons.starter import write_starter
from model.plane import plane_for

# The reader and the panel are imported where they are used, so that a launch does not wait for them.
if TYPE_CHECKING:
    from gui.lessons.panel import LessonPanel
    from model.lessons.lesson import Lesson, Page

Key = Qt.Key


def read_lesson(name_or_path: str | Path) -> Lesson:
    from model.lessons import reading

    lesson = reading.read_lesson(name_or_path)
    # Finding the plane through many features is slow, and is better done here than at a page's turn.
    for page in lesson.pages:
        plane_for(page.experiment.dataset, page.experiment.view)
    return lesson


class Lessons(QObject):
    def __init__(self, window: Shell, loader: Loader, saver: Saver) -> None:
        super().__init__(window)
        self.window, self.bench, self.document = window, window.bench, window.document
        self._loader, self._saver = loader, saver
        self.lesson: Lesson | None = None
        self.place = 0
        # What the learner made of each page that they have left.
        self._changes: dict[int, Experiment] = {}
        self._is_turning = False
        self._course = [path.absolute() for path in shipped().values()]
        self.document.opened.connect(self._on_opened)
        self._fill_menu()

    @property
    def page(self) -> Page | None:
        return self.lesson.pages[self.place] if self.lesson else None

    @cached_property
    def panel(self) -> LessonPanel:
        from gui.lessons.panel import LessonPanel

        panel = LessonPanel(self.bench)
        for button, slot in (
            (panel.back, partial(self.turn, -1)),
            (panel.next, partial(self.turn, 1)),
            (panel.reset, partial(self.turn, 0)),
            (panel.restore, self._restore_changes),
            (panel.onward, lambda: self.open(self._course[self._number])),
            (panel.settings, lambda: self._room.switch("show-sidebar").toggle()),
            (panel.close_button, self.leave),
        ):
            button.clicked.connect(lambda _=False, slot=slot: slot())
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._offer_actions)
        return panel

    @cached_property
    def _room(self) -> Room:
        return Room(self.window, self.panel)

    @property
    def _number(self) -> int:
        """In the course, from 1; 0 for a teacher's own."""
        return (
            self._course.index(self.lesson.path) + 1
            if self.lesson and self.lesson.path in self._course
            else 0
        )

    def open(self, name_or_path: str | Path, page: int = 1) -> None:
        """By a shipped lesson's name or number, or a file's path. It is read in the background."""
        self._read(name_or_path, lambda lesson: lesson.place_of(page))

    def begin(self, arguments: Namespace, failed: Callable[[InputError], object]) -> None:
        """With the command line's options applied to the page that it names."""

        def read() -> tuple[Lesson, int, Experiment]:
            lesson = read_lesson(arguments.lesson)
            place = lesson.place_of(arguments.page or 1)
            given = lesson.pages[place].experiment
            return (
                lesson,
                place,
                replace(with_options(given, arguments), iteration=given.iteration),
            )

        def done(found: tuple[Lesson, int, Experiment]) -> None:
            self._enter(*found)
            if arguments.paused:
                self.bench.player.pause()
            self._loader.tell(idle_options(found[2], arguments))

        self._loader.run("Opening the lesson", read, done, failed)

    def turn(self, by: int) -> None:
        """By 0 resets the page."""
        if self.lesson and 0 <= self.place + by < len(self.lesson.pages) and self._put_work_aside():
            self._show(self.place + by)

    def leave(self) -> None:
        """The experiment stays as it is."""
        if self.lesson:
            self.lesson = None
            self._changes.clear()
            self.panel.rest()
            self._room.restore()
            self._offer_actions()

    def _read(self, name_or_path: str | Path, place_in: Callable[[Lesson], int]) -> None:
        def read() -> tuple[Lesson, int]:
            lesson = read_lesson(name_or_path)
            return lesson, place_in(lesson)

        def failed(error: InputError) -> None:
            is_file = isinstance(name_or_path, Path)
            again = ("Try again", partial(self._read, name_or_path, place_in))
            self.bench.say(str(error), again if is_file else None)

        self._loader.run("Opening the lesson", read, lambda found: self._enter(*found), failed)

    def _enter(self, lesson: Lesson, place: int, experiment: Experiment | None = None) -> None:
        if self.window.may_discard():
            self.lesson = lesson
            self._changes.clear()
            if not self._number:
                add_recent_file(lesson.path)
            self._show(place, experiment)

    def _put_work_aside(self) -> bool:
        """Trying things out on a page is kept without a question. Anything more is asked about."""
        assert self.page is not None
        self.document.end_gesture()
        if self._saver.left_behind is not None:
            return self.window.may_discard()
        if not self._saver.is_modified:
            return True
        given = self.page.experiment.dataset
        is_other_data = origin_of(self.document.dataset).family is not origin_of(given).family
        if is_other_data or len(given) == 0 or self._saver.path:
            return self.window.may_discard()
        self._changes[self.place] = self.document.experiment
        return True

    def _restore_changes(self) -> None:
        if self.place in self._changes:
            self.document.edit("bring back my changes", self._changes.pop(self.place), play=False)
        self.panel.restore.hide()

    def _show(self, place: int, experiment: Experiment | None = None) -> None:
        assert self.lesson is not None
        self.place, page, number = place, self.lesson.pages[place], self._number
        self.panel.rest()
        self._room.arrange(page.hidden)
        self.bench.say("")
        # A page that says “drag a point” must not find the eraser in hand.
        self.bench.set_tool(TOOLS[0].name)
        self._is_turning = True
        try:
            self.document.open(experiment or page.experiment, play=page.plays)
        finally:
            self._is_turning = False
        caption = f"Lesson {number} · {self.lesson.title}" if number else self.lesson.title
        self.panel.show_page(self.lesson, place, caption, leads_on=0 < number < len(self._course))
        self.panel.restore.setVisible(place in self._changes)
        self._offer_actions()

    def _on_opened(self) -> None:
        if not self._is_turning:
            self.leave()

    def _reload(self) -> None:
        if self.lesson:
            self._read(self.lesson.path, lambda lesson: min(self.place, len(lesson.pages) - 1))

    def _choose(self) -> None:
        choose_file(self.window, "Open a lesson", f"Lessons (*{SUFFIX})", self.open)

    def _write_own(self) -> None:
        saves = self._saver.saves
        self._saver.save()
        self._saver.wait()
        if saves == self._saver.saves or self._saver.path is None:
            return
        try:
            path = write_starter(self._saver.path)
        except InputError as error:
            self.bench.say(str(error))
            return

        def done(lesson: Lesson) -> None:
            self._enter(lesson, 0)
            self.bench.say(f"Your lesson is {path}. Edit it in any text editor, then press Ctrl+R here.")

        self._loader.run("Opening the lesson", partial(read_lesson, path), done)

    def _fill_menu(self) -> None:
        menu = self.window.menus["lessons"]
        menu.setToolTipsVisible(True)
        add = partial(self.bench.action, menu=menu)
        self._entries = {
            path: add(f"lesson-{name}", name, partial(self.open, name)) for name, path in shipped().items()
        }
        # Reading every file for its title can wait until someone looks.
        menu.aboutToShow.connect(self._name_entries, Qt.ConnectionType.SingleShotConnection)
        menu.addSeparator()
        self._next = add("next-lesson-page", "&Next page", partial(self.turn, 1))
        self._back = add("previous-lesson-page", "&Previous page", partial(self.turn, -1))
        self._in_a_lesson = [
            add("reset-lesson-page", "Re&set the page", partial(self.turn, 0)),
            add("reload-lesson", "&Reload this lesson", self._reload, "Ctrl+R", help="Reads its file again."),
            add("leave-lesson", "&Leave the lesson", self.leave, help="The experiment stays as it is."),
        ]
        menu.addSeparator()
        add("open-lesson", "&Open a lesson file…", self._choose)
        help = "Saves the experiment, and beside it a lesson file for you to edit."
        add("write-lesson", "&Write a lesson from this experiment…", self._write_own, help=help)
        self._offer_actions()

    def _name_entries(self) -> None:
        from model.lessons.reading import title_of

        for number, (path, action) in enumerate(self._entries.items(), 1):
            action.setText(as_caption(f"{number}. {title_of(path)}"))
            action.setToolTip("")

    def _offer_actions(self) -> None:
        count = len(self.lesson.pages) if self.lesson else 0
        for action in self._in_a_lesson:
            action.setVisible(count > 0)
        # A presenter's clicker sends these keys. A table needs them for itself.
        in_a_table = isinstance(QApplication.focusWidget(), QAbstractItemView)
        for action, key, by in (self._next, Key.Key_PageDown, 1), (self._back, Key.Key_PageUp, -1):
            action.setVisible(count > 0)
            action.setEnabled(0 <= self.place + by < count)
            action.setShortcut(QKeySequence() if in_a_table else QKeySequence(key))
