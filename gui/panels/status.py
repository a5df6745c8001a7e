"""The status line: how the run stands, what is under the pointer, and any job that is being waited for."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from gui.background import Background
from gui.canvas.canvas import Canvas
from gui.widgets import Readout, label, push_button, row
from gui.workbench import Workbench
from model.arrays import Floats
from model.frame import Frame
from model.summary import answer_at, summary

MENTION_MILLISECONDS = 4000
# A job that is over sooner than this needs no progress bar.
PATIENCE_SECONDS = 0.25


class JobProgress(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[tuple[str, Background, float]] = []
        self._title = label()
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(120)
        cancel = push_button("Cancel", "cancel-job", self.cancel)
        cancel.setStyleSheet("padding: 0 7px")
        self.setLayout(row(self._title, self._bar, cancel))
        self._timer = QTimer(self, interval=80)
        self._timer.timeout.connect(self._poll)
        self.hide()

    def follow(self, title: str, job: Background) -> None:
        if any(entry[:2] == (title, job) for entry in self._jobs):
            return
        self._jobs = [entry for entry in self._jobs if entry[1] is not job] + [(title, job, time.monotonic())]
        self._timer.start()

    def cancel(self) -> None:
        if self._jobs:
            self._jobs[-1][1].cancel()
        self._poll()

    def _poll(self) -> None:
        self._jobs = [entry for entry in self._jobs if entry[1].busy]
        if not self._jobs:
            self._timer.stop()
            self.hide()
            return
        title, job, began = self._jobs[-1]
        progress = job.worker.progress if job.worker else None
        self._title.setText(title[:60])
        self._bar.setMaximum(0 if progress is None else 100)
        self._bar.setValue(round(100 * (progress or 0)))
        self.setVisible(time.monotonic() - began > PATIENCE_SECONDS)


class StatusLine(QStatusBar):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.setSizeGripEnabled(False)
        self.setContentsMargins(8, 2, 8, 2)
        self.status = Readout("status")
        self.pointer = Readout("pointer", Qt.AlignmentFlag.AlignRight)
        self.jobs = JobProgress()
        self.addWidget(self.status, 6)
        self.addWidget(self.pointer, 5)
        self.addPermanentWidget(self.jobs)
        self.jobs.hide()
        self._whisper = self._mention = ""
        self._under: tuple[Canvas, Floats] | None = None
        self._forget = QTimer(self, singleShot=True, interval=MENTION_MILLISECONDS)
        self._forget.timeout.connect(self._mention_nothing)
        bench.player.frame_changed.connect(self._show)
        bench.pointer_moved.connect(self._point_at)
        bench.mentioned.connect(self._on_mention)
        bench.job_started.connect(self.jobs.follow)

    def whisper(self, text: str) -> None:
        self._whisper = text
        self._show(self.bench.frame)

    def _on_mention(self, text: str) -> None:
        self._mention = text
        self._forget.start()
        self._point_at(None)

    def _mention_nothing(self) -> None:
        self._mention = ""
        self._point_at(self._under)

    def _show(self, frame: Frame) -> None:
        parts = summary(frame)
        if self._whisper and frame.moment:
            parts = [part for part in parts if part not in self._whisper.lower()] + [self._whisper]
        if self.bench.player.is_fast_forwarding or (
            frame.moment is None and self.bench.player.is_catching_up
        ):
            parts.append("training…")
        self.status.setText(" · ".join(parts))
        self._point_at(self._under)

    def _point_at(self, under: tuple[Canvas, Floats] | None) -> None:
        self._under = under
        if under is None:
            self.pointer.setText(self._mention)
            return
        scene = under[0].current_scene()
        self.pointer.setText(answer_at(scene.predictor, scene.plane, scene.viewport, under[1]))
