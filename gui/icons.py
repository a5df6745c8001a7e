"""The icons in resources/icons, drawn in the text's colour at whatever size is asked for."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPalette, QPixmap, QPixmapCache
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

import resources


class _Tinted(QIconEngine):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def clone(self) -> QIconEngine:
        return _Tinted(self._name)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        painter.drawPixmap(rect, self.pixmap(rect.size() * painter.device().devicePixelRatio(), mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        group = QPalette.ColorGroup.Disabled if mode == QIcon.Mode.Disabled else QPalette.ColorGroup.Active
        colour = QApplication.palette().color(group, QPalette.ColorRole.WindowText).name()
        key, pixmap = f"{self._name} {colour} {size.width()}", QPixmap(size)
        if not size.isEmpty() and not QPixmapCache.find(key, pixmap):
            drawing = (resources.FOLDER / "icons" / f"{self._name}.svg").read_bytes()
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                QSvgRenderer(drawing.replace(b"currentColor", colour.encode())).render(painter)
            QPixmapCache.insert(key, pixmap)
        return pixmap


def icon(name: str) -> QIcon:
    return QIcon(_Tinted(name))
