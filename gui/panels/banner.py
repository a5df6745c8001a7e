"""The one place where trouble is told: quietly, with a button for the remedy."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QWidget

from gui.widgets import as_caption, label, push_button, row, tool_button
from gui.workbench import Button, Workbench
from model.diagnosis import Finding, diagnose
from model.errors import TooFewClassesError
from model.frame import Frame

DIAGNOSIS_MILLISECONDS = 300
LONGEST_TEXT = 700
# That of the key and the axis's title, so that no half line peeps out above.
LEAST_HEIGHT = 56
REARRANGING = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.ShowToParent, QEvent.Type.HideToParent)


class Banner(QFrame):
    """It floats over the canvas's key, clear of the points. Making room for it would move the axes."""

    # What is worth a word in the status line only.
    whispered = Signal(str)

    def __init__(self, bench: Workbench, over: QWidget) -> None:
        super().__init__(over)
        self.bench, self._over = bench, over
        self.setObjectName("banner")
        self.setProperty("role", "notice")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.button = push_button("", "remedy", self._apply)
        layout = row(self.text, self.button, tool_button("close", "Dismiss", self.dismiss), margins=(10, 6))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._message: tuple[str, Button | None] | None = None
        self._findings: list[Finding] = []
        self._dismissed: set[str] = set()
        self._remedy: Callable[[], object] | None = None
        self._experiment = bench.document.experiment
        self._timer = QTimer(self, singleShot=True, interval=DIAGNOSIS_MILLISECONDS)
        self._timer.timeout.connect(self._examine)
        over.installEventFilter(self)
        bench.said.connect(self._on_said)
        bench.player.frame_changed.connect(self._on_frame)
        self.hide()

    def dismiss(self) -> None:
        if self._message:
            self._message = None
        else:
            self._dismissed.update(finding.kind for finding in self._findings)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in REARRANGING:
            self._place()
        return False

    def _on_said(self, text: str, button: Button | None) -> None:
        self._message = (text, button) if text else None
        self._show()

    def _on_frame(self, frame: Frame) -> None:
        before, self._experiment = self._experiment, frame.experiment
        other_data = before.dataset.source is not frame.dataset.source
        if other_data or before.settings.values != frame.experiment.settings.values:
            self._message, self._findings = None, []
            self._dismissed.clear()
            self._show()
        if not frame.moving:
            self._examine()
        elif not self._timer.isActive():
            self._timer.start()

    def _examine(self) -> None:
        self._timer.stop()
        frame, findings = self.bench.frame, []
        if frame.obstacle and not isinstance(frame.obstacle, TooFewClassesError):
            findings = [Finding("obstacle", str(frame.obstacle), frame.obstacle.remedy)]
        elif frame.moment and frame.moment.run.settings == frame.experiment.settings:
            findings = diagnose(frame.moment.run, frame.moment.step.iteration)
        self.whispered.emit(" · ".join(finding.text for finding in findings if finding.quiet))
        self._findings = [finding for finding in findings if not finding.quiet]
        self._show()

    def _show(self) -> None:
        shown = self._message
        if shown is None and (
            finding := next((f for f in self._findings if f.kind not in self._dismissed), None)
        ):
            remedy = finding.remedy
            shown = (
                finding.text,
                (remedy.label, partial(self.bench.change_settings, remedy.changes)) if remedy else None,
            )
        if shown:
            text, button = shown
            self.text.setText(text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "…")
            self.button.setText(as_caption(button[0]) if button else "")
            self.button.setVisible(button is not None)
            self._remedy = button[1] if button else None
            self._place()
        self.setVisible(shown is not None)

    def _apply(self) -> None:
        remedy, self._message = self._remedy, None
        self._show()
        if remedy:
            remedy()

    def _place(self) -> None:
        width = self._over.width() - 16
        height = max(self.heightForWidth(width), round(LEAST_HEIGHT * self.bench.theme.scale))
        floor = self._over.height()
        # The tool's options float there too.
        if options := self._over.findChild(QFrame, "tool-options"):
            options.installEventFilter(self)
            floor = floor if options.isHidden() else options.y()
        self.setGeometry(8, floor - height - 2, width, height)
        self.raise_()
