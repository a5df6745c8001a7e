"""The window's bare frame: its menus, and the places where the parts go."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMenu, QScrollArea, QSplitter, QStackedWidget, QWidget

from gui.background import gui_turn
from gui.canvas.canvas import Canvas
from gui.canvas.mouse import Mouse
from gui.widgets import column, row
from gui.workbench import Workbench
from model.experiment import Experiment

LEFT_WIDTH = 250
RIGHT_WIDTH = 350


def _splitter(orientation: Qt.Orientation, name: str) -> QSplitter:
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    splitter.setObjectName(name)
    return splitter


class Shell(QMainWindow):
    def __init__(self, experiment: Experiment) -> None:
        super().__init__()
        self.bench = bench = Workbench(self, experiment)
        self.document, self.player = bench.document, bench.player
        # Each is asked before the window closes, and may refuse.
        self.may_close: list[Callable[[], bool]] = []
        # Asked before `document.open` drops the work in hand.
        self.may_discard: Callable[[], bool] = lambda: True
        titles = ("&File", "&Edit", "&View", "&Run", "&Lessons", "&Help")
        self.menus: dict[str, QMenu] = {title[1:].lower(): self.menuBar().addMenu(title) for title in titles}

        self.canvas = Canvas()
        self.canvas.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.mouse = Mouse(self.canvas, bench)
        # Holds the canvas, and whatever may stand in its place.
        self.stage = QStackedWidget()
        self.stage.addWidget(self.canvas)
        self.stage.setMinimumSize(320, 200)
        self.above_canvas = row(spacing=8, margins=(8, 4))
        self.below_canvas = column(spacing=0)
        middle = QWidget()
        middle.setLayout(stack := column(self.above_canvas, self.stage, self.below_canvas, spacing=0))
        stack.setStretch(1, 1)

        self.sidebar = column(spacing=14, margins=(12, 10))
        content = QWidget()
        content.setLayout(column(self.sidebar, None))
        self.sidebar_scroll = QScrollArea(widgetResizable=True)
        self.sidebar_scroll.setObjectName("sidebar")
        self.sidebar_scroll.setWidget(content)
        self.sidebar_scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.sidebar_scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.left = _splitter(Qt.Orientation.Vertical, "left")
        self.left.addWidget(self.sidebar_scroll)
        self.right = _splitter(Qt.Orientation.Vertical, "right")
        self.right.setProperty("role", "paper")
        self.columns = _splitter(Qt.Orientation.Horizontal, "columns")
        for part, stretch in (self.left, 0), (middle, 1), (self.right, 0):
            self.columns.addWidget(part)
            self.columns.setStretchFactor(self.columns.count() - 1, stretch)
        self.left.setMinimumWidth(LEFT_WIDTH)
        self.right.setMinimumWidth(RIGHT_WIDTH - 50)
        self.columns.setSizes([LEFT_WIDTH, 400, RIGHT_WIDTH])
        self.setCentralWidget(self.columns)

    def fit_left_column(self) -> None:
        """Takes the column away while nothing in it is shown."""
        parts = (self.left.widget(index) for index in range(self.left.count()))
        self.left.setVisible(any(part and not part.isHidden() for part in parts))

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with gui_turn():
            return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(allows() for allows in self.may_close))
