"""Someone who does everything, in any order."""

import random
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QMenu,
    QTabBar,
)

from gui.canvas.canvas import Canvas
from model.data.generators import GENERATORS, generate
from model.data.samples import SAMPLES
from model.errors import InputError
from model.frame import Moment
from model.lessons.catalogue import shipped
from model.saving import save_experiment
from model.training import train
from tests.gui.user import LEFT, NO_BUTTON, RIGHT, send_mouse

TYPED = ["0", "1", "2", "3", "0.5", "7", "-1", "1e308", "nan", "1e-300", "", "4,4", "0,0;1,1", "雪", "50"]
# These wait for an answer, or end the walk.
LEFT_ALONE = (
    "quit",
    "open",
    "new",
    "save",
    "rename",
    "export",
    "predict",
    "import",
    "full-screen",
    "recent",
    "test-file",
    "lesson",
)
SHORT_RUN = 25


def shortened(experiment):
    """With runs that take moments, not minutes."""
    most = {"iterations": SHORT_RUN, "degree": 8 if experiment.dataset.dimensions < 3 else 2}
    runs = (
        run.changed({name: limit for name, limit in most.items() if run.values.get(name, 0) > limit})
        for run in experiment.runs
    )
    return replace(experiment, runs=tuple(runs))


class RandomUser:
    def __init__(self, user, seed, folder):
        self.user, self.window, self.document = user, user.window, user.document
        self.random, self.folder = random.Random(seed), folder
        self.log = []
        self.moves = {
            self.click: 14,
            self.drag: 10,
            self.trigger: 22,
            self.pick: 14,
            self.slide: 8,
            self.type: 5,
            self.press: 8,
            self.undo: 5,
            self.wheel: 2,
            self.tab: 4,
            self.poke_view: 4,
            self.resize: 1,
            self.load: 2,
            self.lesson: 0.7,
            self.save_and_reopen: 0.5,
            self.wait: 3,
        }
        self.window.may_discard = lambda: True
        self.first = self.document.experiment
        self.document.opened.connect(lambda: setattr(self, "first", self.document.experiment))

    def walk(self, actions, check_every=25):
        for count in range(1, actions + 1):
            [move] = self.random.choices(list(self.moves), list(self.moves.values()))
            self.log.append(move.__name__)
            move()
            self._keep_runs_short()
            self.user.wait(0)
            for dialog in self.window.findChildren(QDialog):
                if dialog.isVisible() and (dialog.isModal() or self.random.random() < 0.1):
                    dialog.reject()
            if count % check_every == 0:
                self.check_picture()
        self.check_undoing_everything()

    def click(self):
        self._gesture(self._canvas(), 0, self.random.choice([LEFT, LEFT, LEFT, RIGHT]))

    def drag(self):
        self._gesture(self._canvas(), self.random.randint(1, 4), LEFT)

    def poke_view(self):
        view = self.window.inspector.current
        if view and view.isVisible():
            widget = view.childAt(self._spot(view).toPoint())
            if widget and not isinstance(widget, QComboBox | QAbstractButton):
                self._gesture(widget, self.random.randint(0, 2), LEFT)

    def trigger(self):
        actions = [a for a in self.window.actions() if a.isEnabled() and self._is_fair(a)]
        self._noted(self.random.choice(actions)).trigger()

    def pick(self):
        if (box := self._any(QComboBox)) and box.count():
            index = self.random.randrange(box.count())
            if box.model().flags(box.model().index(index, 0)) & Qt.ItemFlag.ItemIsEnabled:
                self.log.append(f"  {box.itemText(index)}")
                box.setCurrentIndex(index)
                box.activated.emit(index)

    def slide(self):
        if slider := self._any(QAbstractSlider):
            share = self.random.random() ** (1 if slider.objectName() == "timeline" else 2)
            slider.setValue(slider.minimum() + int(0.7 * share * (slider.maximum() - slider.minimum())))

    def type(self):
        if entry := self._any(QLineEdit):
            entry.setText(text := self.random.choice(TYPED))
            self.log.append(f"  {text}")
            entry.editingFinished.emit()

    def press(self):
        if (
            (button := self._any(QAbstractButton))
            and not button.findChild(QMenu)
            and not getattr(button, "menu", bool)()
        ):
            button.click()

    def undo(self):
        self.user.trigger(self.random.choice(["undo", "undo", "redo"]))

    def wheel(self):
        self.user.wheel(
            self.user.canvas.picture_viewport.bounds[1:3], self.random.choice([-200, -3, 1, 3, 120])
        )

    def tab(self):
        if tabs := self._any(QTabBar):
            index = self.random.randrange(tabs.count())
            if tabs.isTabVisible(index):
                tabs.setCurrentIndex(index)

    def resize(self):
        self.window.resize(self.random.randint(700, 1400), self.random.randint(450, 800))

    def load(self):
        name = self.random.choice([*SAMPLES, *GENERATORS])
        self.log.append(f"  {name}")
        self.document.load_data(
            "load", SAMPLES[name].load() if name in SAMPLES else generate({"generator": name, "size": 60})
        )

    def lesson(self):
        self.window.lessons.open(name := self.random.choice(list(shipped())))
        self.user.wait_until(lambda: not self.window.files.loader.is_busy)
        self.log.append(f"  {name}")

    def save_and_reopen(self):
        self.user.trigger("end")
        self.document.set_overlay("bootstrap", False)
        self.user.settle()
        path = self.folder / "walk.blab"
        save_experiment(path, self.document.experiment, self.window.player.runs)
        self.window.files.open(path)
        self.user.settle()

    def wait(self):
        self.user.wait(self.random.choice([5, 30]))

    def check_picture(self):
        """What is on screen is what a fresh computation gives, in numbers and in pixels."""
        if self.window.player.playing:
            self.window.player.pause()
        # Twenty more models for each canvas would take most of the walk's time.
        self.document.set_overlay("bootstrap", False)
        self.user.settle()
        frame, experiment = self.user.frame, self.document.experiment
        assert frame.experiment == experiment
        fresh = tuple(self._fresh_moment(experiment, settings) for settings in experiment.runs)
        for shown, expected in zip(frame.moments, fresh, strict=True):
            assert (shown is None) == (expected is None)
            if shown:
                assert shown.step.iteration == expected.step.iteration
                assert np.array_equal(shown.step.weights, expected.step.weights)
        canvas = self.user.canvas
        if canvas.isVisible():
            twin = Canvas("twin", self.window)
            twin.resize(canvas.size())
            twin.set_theme(canvas.theme)
            twin.show_frame(replace(frame, moments=fresh))
            twin.show_selection(canvas.selection)
            twin.on_top = list(canvas.on_top)
            twin.lower()
            twin.show()
            for _ in range(2):
                twin.grab()
                self.user.settle()
            same = twin.viewport().grab().toImage() == canvas.viewport().grab().toImage()
            if not same:
                twin.viewport().grab().save(str(self.folder / "fresh.png"))
                canvas.viewport().grab().save(str(self.folder / "shown.png"))
            twin.hide()
            twin.deleteLater()
            assert same, f"the pictures differ: see {self.folder}"

    def check_undoing_everything(self):
        while self.document.undo_stack.canUndo():
            self.document.undo()
        now, first = self.document.experiment, self.first
        assert shortened(now).runs == shortened(first).runs
        assert now.dataset.class_names == first.dataset.class_names
        for name in "points", "labels", "held_out":
            assert np.array_equal(getattr(now.dataset, name), getattr(first.dataset, name))
        self.check_picture()

    def _fresh_moment(self, experiment, settings):
        try:
            return Moment.of(
                train(experiment.dataset, settings), experiment.iteration, experiment.view.threshold
            )
        except InputError:
            return None

    def _keep_runs_short(self):
        if (short := shortened(self.document.experiment)) != self.document.experiment:
            self.document.become(short)

    def _is_fair(self, control):
        action = control.defaultAction() if hasattr(control, "defaultAction") else None
        name = (action or control).objectName()
        return not any(word in name for word in LEFT_ALONE) or name in ("lesson-next", "lesson-back")

    def _any(self, kind):
        controls = [
            c for c in self.window.findChildren(kind) if c.isVisible() and c.isEnabled() and self._is_fair(c)
        ]
        return self._noted(self.random.choice(controls)) if controls else None

    def _noted(self, control):
        self.log.append(f"  {control.objectName() or getattr(control, 'accessibleName', str)()}")
        return control

    def _canvas(self):
        return self.random.choice(
            [c for c in self.window.stage.findChildren(Canvas) if c.isVisible()]
        ).viewport()

    def _spot(self, widget):
        return QPointF(self.random.random() * widget.width(), self.random.random() * widget.height())

    def _gesture(self, widget, moves, button):
        at, canvas = self._spot(widget), widget.parent()
        if isinstance(canvas, Canvas) and self.random.random() < 0.4:
            crowd = canvas.crowd(canvas.current_scene())
            at = canvas.from_picture(self.random.choice(crowd.pixels)) if len(crowd.rows) else at
        send_mouse(widget, QEvent.Type.MouseMove, at, NO_BUTTON)
        send_mouse(widget, QEvent.Type.MouseButtonPress, at, button, button)
        for _ in range(moves):
            at = at + 0.3 * (self._spot(widget) - at)
            send_mouse(widget, QEvent.Type.MouseMove, at, NO_BUTTON, button)
        send_mouse(widget, QEvent.Type.MouseButtonRelease, at, button)
        QApplication.sendEvent(widget, QEvent(QEvent.Type.Leave))
