"""The controls for the tool in hand and for the selection."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QCheckBox, QFrame, QToolButton, QWidget

from gui.canvas.tools.brush import Brush, RoundTool
from gui.canvas.tools.selection import SelectionActions
from gui.widgets import Slider, action_button, label, named, row, text_button, tool_button
from gui.workbench import Workbench
from model.data.dataset import UNLABELLED

RADII = (4, 100)
MARGIN = 4


class ToolOptions(QFrame):
    """They float over the legend's corner: there they hide no points, and the canvas keeps its size."""

    def __init__(self, bench: Workbench, over: QWidget, actions: SelectionActions) -> None:
        super().__init__(over)
        self.bench, self.document, self._over = bench, bench.document, over
        self.setObjectName("tool-options")
        self._size = named(Slider(), "tool-size", "Size of the tool")
        self._size.setRange(*RADII)
        self._size.setFixedWidth(100)
        self._size.valueChanged.connect(self._resize)
        self._painting = named(
            QCheckBox("Paint unlabelled points"),
            "paint-unlabelled",
            "Paint unlabelled points",
            "Gives a class to the points that have none, and adds no new ones.",
        )
        self._painting.clicked.connect(self._choose_painting)
        self._round = QWidget()
        self._round.setLayout(row(self._painting, label("Size", "muted"), self._size))

        self._count = label(role="muted")
        self._count.setObjectName("selected-count")
        relabel = text_button("Relabel…", "relabel", "Gives the selected points another class.")
        relabel.setMenu(actions.classes)
        relabel.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        jitter, delete = action_button(actions.jitter), action_button(actions.delete)
        jitter.setObjectName("jitter-button")
        delete.setObjectName("delete-button")
        clear = tool_button("close", "Select none (Esc)", actions.clear.trigger)
        self._selected = QWidget()
        self._selected.setLayout(row(self._count, relabel, jitter, delete, clear, spacing=2))
        self.setLayout(row(self._round, self._selected, spacing=12, margins=(8, 3)))

        self._shown: object = None
        over.installEventFilter(self)
        for signal in (
            bench.tool_changed,
            bench.theme_changed,
            self.document.selection_changed,
            self.document.changed,
        ):
            signal.connect(self._show)
        self._show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place()
        return False

    def _resize(self, radius: int) -> None:
        if isinstance(self.bench.tool, RoundTool):
            self.bench.tool.radius = radius

    def _choose_painting(self, painting: bool) -> None:
        if isinstance(self.bench.tool, Brush):
            self.bench.tool.choose_painting(painting)

    def _show(self) -> None:
        tool, theme, dataset = self.bench.tool, self.bench.theme, self.document.dataset
        selected, has_choice = len(self.document.selection), False
        if isinstance(tool, Brush):
            has_choice = dataset.dimensions <= 2 and bool((dataset.labels == UNLABELLED).any())
            self._painting.setChecked(tool.paints(dataset))
        if (tool, theme, selected, has_choice) == self._shown:
            return
        self._shown = tool, theme, selected, has_choice
        self.setStyleSheet(
            f"#tool-options {{ background: {theme.panel}; border: 1px solid {theme.rule};"
            " border-radius: 6px; }"
        )
        if isinstance(tool, RoundTool):
            self._size.setValue(tool.radius)
        self._painting.setVisible(has_choice)
        self._round.setVisible(isinstance(tool, RoundTool))
        self._count.setText(f"{selected:,} selected ")
        self._selected.setVisible(selected > 0)
        self.setVisible(selected > 0 or isinstance(tool, RoundTool))
        self._place()

    def _place(self) -> None:
        for part in self._round, self._selected, self:
            if layout := part.layout():
                layout.activate()
        self.adjustSize()
        self.move(self._over.width() - self.width() - MARGIN, self._over.height() - self.height() - MARGIN)
        self.raise_()
