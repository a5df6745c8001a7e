"""Play, step, the timeline and the speed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from gui.icons import icon
from gui.player import AUTOMATIC, FLAT_OUT
from gui.widgets import Picker, Readout, Slider, action_button, row
from gui.workbench import Workbench

SPEEDS = (
    {"Auto pace": AUTOMATIC}
    | {f"{n:,} / s": float(n) for n in (1, 3, 10, 30, 100, 1000)}
    | {"Flat out": FLAT_OUT}
)


class Transport(QWidget):
    def __init__(self, bench: Workbench, menu: QMenu) -> None:
        super().__init__()
        self.player = player = bench.player
        self.play = bench.action("play", "&Play", None, "Space", menu, "play")
        self.play.setCheckable(True)
        self.play.toggled.connect(self._toggle)
        self.step = bench.action("step", "&Step forward", player.step, ["Right", "."], menu, "step")
        self.back = bench.action("step-back", "Step &back", player.step_back, ["Left", ","], menu, "back")
        self.restart = bench.action("restart", "&Restart", lambda: player.seek(0), "Home", menu, "restart")
        self.end = bench.action("end", "Jump to the &end", lambda: player.seek(None), "End", menu, "end")
        menu.addSeparator()
        bench.action("faster", "&Faster", lambda: self._shift_speed(1), "]", menu)
        bench.action("slower", "S&lower", lambda: self._shift_speed(-1), "[", menu)

        self.timeline = Slider()
        self.timeline.setObjectName("timeline")
        self.timeline.setAccessibleName("Timeline")
        self.timeline.valueChanged.connect(self._scrub)
        self.timeline.sliderPressed.connect(player.pause)
        self.timeline.sliderReleased.connect(self._show_state)
        self.position = Readout("position", Qt.AlignmentFlag.AlignHCenter, room="1,000 of 10,000")
        self.speed = Picker()
        self.speed.setObjectName("speed")
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip("Iterations a second ([ and ]). Auto pace starts slowly and speeds up.")
        self.speed.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        for text, speed in SPEEDS.items():
            self.speed.addItem(text, speed)
        self.speed.currentIndexChanged.connect(self._set_speed)
        buttons = [
            action_button(action) for action in (self.restart, self.back, self.play, self.step, self.end)
        ]
        for button in buttons[1], buttons[3]:
            button.setAutoRepeat(True)
        layout = row(row(*buttons, spacing=0), self.timeline, self.position, self.speed, margins=(8, 4))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self._icons = {True: icon("pause"), False: icon("play")}
        self._following = False
        player.state_changed.connect(self._show_state)

    def _toggle(self, on: bool) -> None:
        self.play.setIcon(self._icons[on])
        if not self._following:
            self.player.play() if on else self.player.pause()

    def _scrub(self, iteration: int) -> None:
        if not self._following:
            self.player.seek(iteration)

    def _set_speed(self) -> None:
        self.player.speed = self.speed.currentData()

    def _shift_speed(self, by: int) -> None:
        now = self.speed.currentIndex() or self.speed.findData(10.0)
        self.speed.setCurrentIndex(min(max(now + by, 1), self.speed.count() - 1))

    def _show_state(self) -> None:
        frame, (first, last) = self.player.frame, self.player.extent
        moments = [moment for moment in frame.moments if moment]
        steps = any(not moment.run.learner.direct for moment in moments)
        self._following = True
        self.play.setChecked(self.player.playing or (steps and self.player.is_fast_forwarding))
        if not self.timeline.isSliderDown():
            self.timeline.setRange(first, last)
            self.timeline.setValue(frame.iteration)
        self._following = False
        self.play.setEnabled(steps or self.player.was_cancelled)
        for control in self.restart, self.timeline, self.step, self.end, self.back:
            control.setEnabled(steps)
        solved = "solved directly" if moments else ""
        self.position.setText(f"{frame.iteration:,} of {last:,}" if steps else solved)
