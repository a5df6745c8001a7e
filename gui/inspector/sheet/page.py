"""Shows a galley, and lets the mouse and the keyboard work its spots."""

from collections.abc import Hashable

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gui.drawing import draw_notice
from gui.inspector.sheet.galley import Galley, Spot
from gui.theme import LIGHT
from gui.widgets import as_html
from model.frame import Frame

Key = Qt.Key
MOVES = {Key.Key_Left: -1, Key.Key_Up: -1, Key.Key_Right: 1, Key.Key_Down: 1}
ENTER = (Key.Key_Return, Key.Key_Enter)
SCROLL_BAR_WIDTH = 9


class Page(QAbstractScrollArea):
    """It is one stop for Tab. Arrows then go from spot to spot, and Enter is a click."""

    activated = Signal(object)
    # A spot, and where in it the pointer is held, from (0, 0) to (1, 1).
    dragged = Signal(object, object)
    # The size has changed, so the galley must be set again.
    reshaped = Signal()
    # The spots are somewhere else on screen.
    shifted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(f"{name.lower()}-page")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)
        self.galley, self.notice = Galley(LIGHT, 0), ""
        self._current, self._size = 0, self.size()
        self._held: Spot | None = None

    @property
    def top(self) -> int:
        return self.verticalScrollBar().value()

    @property
    def text_width(self) -> int:
        """The same with and without the scroll bar, so that nothing moves when it comes."""
        return max(self.width() - SCROLL_BAR_WIDTH + 4, 200)

    def show_galley(self, galley: Galley, notice: str = "") -> None:
        self.galley, self.notice = galley, notice
        if not notice:
            self._fit_scroll_bar()
        self.viewport().update()
        self.shifted.emit()

    def spot_for(self, action: Hashable) -> Spot | None:
        return next((spot for spot in self.galley.spots if spot.action == action), None)

    def on_screen(self, spot: Spot) -> QRectF:
        return spot.box.translated(0, -self.top)

    def reveal(self, spot: Spot) -> None:
        self._current = self.galley.spots.index(spot)
        lowest = spot.box.bottom() + 6 - self.viewport().height()
        self.verticalScrollBar().setValue(round(min(max(self.top, lowest), spot.box.top() - 6)))
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, area = self.galley.theme, QRectF(self.viewport().rect())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, QColor(theme.paper))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.notice:
                draw_notice(painter, theme, self.notice, area)
            painter.translate(0, -self.top)
            self.galley.paint(painter, self.top, self.top + area.height())
            if self.hasFocus() and self._current < len(self.galley.spots):
                painter.setPen(theme.pen(theme.accent, 1.4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.galley.spots[self._current].box, 4, 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()
        if self.size() != self._size:
            self._size = self.size()
            self.reshaped.emit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.shifted.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = spot = self._spot_at(event.position())
            self.activated.emit(spot)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held:
            box = self.on_screen(self._held)
            offset = event.position() - box.topLeft()
            self.dragged.emit(self._held, (offset.x() / box.width(), offset.y() / box.height()))
        Shape, spot = Qt.CursorShape, self._spot_at(event.position())
        hand = Shape.PointingHandCursor if spot else Shape.ArrowCursor
        self.viewport().setCursor(Shape.IBeamCursor if spot and spot.value is not None else hand)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            spot = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), as_html(spot.tip) if spot and spot.tip else "", self)
            return True
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        # The arrows step through the run everywhere else.
        is_override = event.type() == QEvent.Type.ShortcutOverride and self.hasFocus()
        if is_override and isinstance(event, QKeyEvent) and event.key() in (*MOVES, *ENTER):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spots = self.galley.spots
        if spots and self.hasFocus() and event.key() in (*MOVES, *ENTER):
            spot = spots[min(max(self._current + MOVES.get(Key(event.key()), 0), 0), len(spots) - 1)]
            self.reveal(spot)
            if event.key() in ENTER:
                self.activated.emit(spot)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def _spot_at(self, position: QPointF) -> Spot | None:
        at = position + QPointF(0, self.top)
        return next((spot for spot in self.galley.spots if spot.box.contains(at)), None)

    def _fit_scroll_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setRange(0, max(round(self.galley.bottom) - height, 0))
        bar.setPageStep(height)
        bar.setSingleStep(20)


def no_model_notice(frame: Frame) -> str:
    if frame.obstacle is None and len(frame.dataset):
        return "Training…"
    has_two_classes = (frame.dataset.class_counts > 0).sum() > 1
    return (
        "No model yet."
        if has_two_classes
        else "Add points of two classes, and the model’s numbers appear here."
    )


def export_galley(galley: Galley, notice: str, painter: QPainter, target: QRectF) -> None:
    """All of it, made smaller if it is too long for the target."""
    zoom = min(target.width() / galley.width, target.height() / max(galley.bottom, 1))
    painter.save()
    painter.fillRect(target, QColor(galley.theme.paper))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if notice:
        draw_notice(painter, galley.theme, notice, target)
    painter.translate(target.center().x() - zoom * galley.width / 2, target.top())
    painter.scale(zoom, zoom)
    galley.paint(painter, 0, galley.bottom)
    painter.restore()
