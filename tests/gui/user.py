"""Works the window as a person does. Places are in the canvas's own coordinates."""

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from model.data.samples import SAMPLES
from model.experiment import Experiment
from model.settings import Settings

LEFT, RIGHT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton
PLAIN = Qt.KeyboardModifier.NoModifier


def send_mouse(widget, kind, at, button=LEFT, held=NO_BUTTON, modifiers=PLAIN):
    at = QPointF(at)
    QApplication.sendEvent(widget, QMouseEvent(kind, at, widget.mapToGlobal(at), button, held, modifiers))


def pixels_of(image):
    """Rows × columns × RGB."""
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def wait_until(qtbot, condition):
    """Long enough for the slowest machine: only a failure waits it out."""
    qtbot.waitUntil(condition, timeout=60_000)


def forget_work(window):
    """So that it closes without a question."""
    window.document.undo_stack.clear()
    window.document.undo_stack.setClean()


class User:
    def __init__(self, window, qtbot):
        self.window, self.qtbot = window, qtbot
        self.canvas, self.document = window.canvas, window.document

    @property
    def frame(self):
        return self.window.player.frame

    def open(self, data, iteration=None, **settings):
        """`data` is a Dataset or a sample's name. Underscores in the settings' names stand for hyphens."""
        dataset = SAMPLES[data].load() if isinstance(data, str) else data
        chosen = Settings.of({name.replace("_", "-"): value for name, value in settings.items()})
        self.document.open(Experiment(dataset, (chosen,), iteration=iteration))
        self.settle()

    def wait(self, milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop, loop.quit)
        loop.exec()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition):
        wait_until(self.qtbot, condition)

    def settle(self):
        """Waits for the final picture. Painting can start more work, so it must be quiet twice running."""
        for _ in range(2):
            self.wait(1)
            self.wait_until(lambda: self.window.is_settled)
        self.wait(1)

    def find(self, name, kind=QWidget):
        found = self.window.findChildren(kind, name)
        assert found, f"no {kind.__name__} called {name}"
        return next((one for one in found if one.isVisible()), found[0])

    def trigger(self, name):
        self.find(name, QAction).trigger()

    def key(self, key, modifiers=PLAIN):
        self.qtbot.keyClick(self.canvas, key, modifiers)

    def pick(self, name, value):
        box = self.find(name, QComboBox)
        assert box.findData(value) >= 0
        box.setCurrentIndex(box.findData(value))

    def type(self, name, text):
        entry = self.find(name, QLineEdit)
        entry.selectAll()
        self.qtbot.keyClicks(entry, text)
        self.qtbot.keyClick(entry, Qt.Key.Key_Return)

    def position(self, place):
        return self.canvas.from_picture(self.canvas.picture_viewport.pixels(np.array(place, float)))

    def press(self, place, button=LEFT, modifiers=PLAIN):
        send_mouse(
            self.canvas.viewport(),
            QEvent.Type.MouseButtonPress,
            self.position(place),
            button,
            button,
            modifiers,
        )

    def move(self, place, held=LEFT):
        send_mouse(self.canvas.viewport(), QEvent.Type.MouseMove, self.position(place), NO_BUTTON, held)

    def release(self, place, button=LEFT):
        send_mouse(self.canvas.viewport(), QEvent.Type.MouseButtonRelease, self.position(place), button)

    def click(self, place, button=LEFT, modifiers=PLAIN):
        self.press(place, button, modifiers)
        self.release(place, button)

    def drag(self, *places, modifiers=PLAIN):
        self.press(places[0], modifiers=modifiers)
        for place in places[1:]:
            self.move(place)
        self.release(places[-1])

    def wheel(self, place, notches):
        at, viewport = self.position(place), self.canvas.viewport()
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(
            viewport,
            QWheelEvent(at, viewport.mapToGlobal(at), QPoint(), turn, NO_BUTTON, PLAIN, phase, False),
        )

    def picture(self):
        """The painted pixels between the axes."""
        return pixels_of(self.canvas.viewport().grab(self.canvas.picture.geometry().toRect()).toImage())

    def colour_at(self, place):
        x, y = self.canvas.picture_viewport.pixels(np.array(place, float)).astype(int)
        return self.picture()[y, x]
