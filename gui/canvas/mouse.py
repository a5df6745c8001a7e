"""Turns the mouse on a canvas into gestures on the document."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QWheelEvent

from gui.background import gui_turn
from gui.canvas.canvas import Canvas
from gui.canvas.layer import Gesture
from gui.canvas.scene import Scene
from gui.canvas.tools.pan import Pan
from gui.canvas.tools.tool import Tool, row_at
from model.arrays import Floats
from model.errors import InputError

if TYPE_CHECKING:
    from gui.workbench import Workbench

ZOOM_PER_NOTCH = 1.2
Type = QEvent.Type


class Mouse(QObject):
    def __init__(self, canvas: Canvas, bench: "Workbench") -> None:
        super().__init__(canvas)
        self.canvas, self.bench, self.document = canvas, bench, bench.document
        self.pointer: Floats | None = None
        self._gesture: Gesture | None = None
        self._handlers: dict[Type, Callable[[QMouseEvent], None]] = {
            Type.MouseButtonPress: self._press,
            Type.MouseButtonDblClick: self._press,
            Type.MouseMove: self._move,
            Type.MouseButtonRelease: self._release,
        }
        canvas.viewport().setMouseTracking(True)
        canvas.viewport().installEventFilter(self)
        canvas.on_top.append(self._paint_tool)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() in self._handlers:
            try:
                with gui_turn():
                    self._handlers[event.type()](event)
            except InputError as error:
                self.bench.say(str(error))
            return True
        if isinstance(event, QWheelEvent):
            self.zoom(
                ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120), self.canvas.to_picture(event.position())
            )
            return True
        if event.type() == Type.Leave:
            self._point_at(None)
        return False

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        viewport = self._scene().viewport
        centre = np.array([viewport.width, viewport.height]) / 2
        self.document.set_view(bounds=viewport.zoomed(factor, centre if about is None else about))

    def _scene(self) -> Scene:
        # A drag's frames are paced, so the last edit may not be on screen yet.
        if self._gesture is None and self.canvas.frame.dataset is not self.document.dataset:
            self.bench.player.refresh()
        return self.canvas.current_scene()

    def _handle_at(self, scene: Scene, pixel: Floats) -> Gesture | None:
        grabs = (
            layer.grab(self.document, scene, pixel) for layer in reversed(self.canvas.shown_layers(scene))
        )
        return next((gesture for gesture in grabs if gesture), None)

    def _press(self, event: QMouseEvent) -> None:
        scene, pixel = self._scene(), self.canvas.to_picture(event.position())
        if self._gesture or not scene.area.contains(*pixel.tolist()):
            return
        self.canvas.setFocus()
        if event.button() == Qt.MouseButton.RightButton:
            if (row := row_at(scene, pixel)) is not None:
                self.document.edit_points("remove point", self.document.dataset.removed(np.array([row])))
            return
        self.document.begin_gesture()
        # Set first, so that the release ends the undo step even if the tool refuses.
        self._gesture = Gesture()
        if (
            event.button() != Qt.MouseButton.LeftButton
            or event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self._gesture = Pan(self.document, scene, pixel)
        else:
            begun = self._handle_at(scene, pixel) or self.bench.tool.press(scene, pixel, event.modifiers())
            self._gesture = begun or self._gesture

    def _move(self, event: QMouseEvent) -> None:
        scene, pixel = self._scene(), self.canvas.to_picture(event.position())
        self._point_at(pixel if scene.area.contains(*pixel.tolist()) else None)
        if self._gesture and self.document.in_gesture:
            self._gesture.move(scene, pixel)
        elif self.pointer is None:
            self.canvas.viewport().unsetCursor()
        else:
            held = self._handle_at(scene, pixel)
            cursor = Qt.CursorShape.SizeAllCursor if held else self.bench.tool.cursor_at(scene, pixel)
            self.canvas.viewport().setCursor(cursor)

    def _release(self, event: QMouseEvent) -> None:
        if self._gesture is None or event.buttons():
            return
        gesture, scene, self._gesture = self._gesture, self._scene(), None
        try:
            # An undo in mid-drag has ended the gesture already.
            if self.document.in_gesture:
                gesture.release(scene, self.canvas.to_picture(event.position()))
        finally:
            gesture.let_go()
            self.document.end_gesture()
            self.bench.player.refresh()
            self.canvas.picture.update()

    def _point_at(self, pixel: Floats | None) -> None:
        self.pointer = pixel
        self.bench.pointer_moved.emit(None if pixel is None else (self.canvas, pixel))
        if type(self.bench.tool).paint is not Tool.paint:
            self.canvas.picture.update()

    def _paint_tool(self, painter: QPainter, scene: Scene) -> None:
        self.bench.tool.paint(painter, scene, self.pointer)
