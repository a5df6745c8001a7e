"""Where a plane of two features cuts the others."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QScrollBar, QSlider, QWidget

from gui.document import Document
from gui.widgets import Readout, Slider, as_html, column, label, named, push_button, row
from model.wording import to_resolution

ROWS = 10
NOTCHES = 200


class CutSliders(QFrame):
    """A few sliders that scroll through the features, so that 784 cost no more than ten."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.document = document
        self.setObjectName("cut-sliders")
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._features: list[int] = []
        self._ranges: dict[int, tuple[float, float]] = {}
        self._search = named(QLineEdit(placeholderText="Find a feature"), "cut-search", "Find a feature")
        self._search.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._search.textChanged.connect(self._list)
        self._scroll = named(QScrollBar(Qt.Orientation.Vertical), "cut-scroll", "Features")
        self._scroll.setPageStep(ROWS)
        self._scroll.valueChanged.connect(self._show)
        grid = QGridLayout()
        self._rows: list[tuple[Readout, QSlider, Readout]] = []
        for place in range(ROWS):
            slider = named(Slider(), f"cut-{place}", "")
            slider.setMaximum(NOTCHES)
            slider.setMinimumWidth(90)
            slider.valueChanged.connect(partial(self._slide, place))
            value = Readout(f"cut-value-{place}", Qt.AlignmentFlag.AlignRight, "−0000.0")
            self._rows.append((Readout(f"cut-name-{place}", room="n" * 14), slider, value))
            for across, part in enumerate(self._rows[-1]):
                grid.addWidget(part, place, across)
        grid.setRowStretch(ROWS, 1)
        sliders = row()
        sliders.addLayout(grid)
        sliders.addWidget(self._scroll)
        reset = push_button("Back to the means", "cut-reset", lambda: self._cut_at(None))
        title = label("The other features are held at", "heading")
        self.setLayout(column(title, self._search, sliders, row(None, reset), margins=(10, 10)))

    def prepare(self) -> None:
        self._ranges.clear()
        self._search.clear()
        self._search.setVisible(self.document.dataset.dimensions - 2 > ROWS)
        self._list()
        self.adjustSize()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._scroll.setValue(self._scroll.value() - round(event.angleDelta().y() / 40))

    def _list(self) -> None:
        wanted, shown = self._search.text().strip().casefold(), self.document.view.plane_features
        names = enumerate(self.document.dataset.feature_names)
        self._features = [n for n, name in names if n not in shown and wanted in name.casefold()]
        self._scroll.setMaximum(max(len(self._features) - ROWS, 0))
        self._scroll.setVisible(len(self._features) > ROWS)
        self._show()

    def _cut(self) -> list[float]:
        return list(self.document.view.plane_cut or self.document.dataset.scale.mean.tolist())

    def _range(self, feature: int) -> tuple[float, float]:
        if feature not in self._ranges:
            values = self.document.dataset.points[:, feature]
            self._ranges[feature] = (float(values.min()), float(values.max())) if len(values) else (0, 0)
        return self._ranges[feature]

    def _show(self) -> None:
        cut, features = self._cut(), self._features[self._scroll.value() :]
        for place, (name, slider, value) in enumerate(self._rows):
            for part in name, slider, value:
                part.setVisible(place < len(features))
            if place < len(features):
                feature = features[place]
                (low, high), title = self._range(feature), self.document.dataset.feature_names[feature]
                name.setText(title)
                name.setToolTip(as_html(title))
                slider.setAccessibleName(title)
                slider.setEnabled(high > low)
                with QSignalBlocker(slider):
                    slider.setValue(round(NOTCHES * min(max((cut[feature] - low) / (high - low or 1), 0), 1)))
                value.setText(to_resolution(cut[feature], (high - low or 1) / NOTCHES))

    def _slide(self, place: int, notch: int) -> None:
        cut, feature = self._cut(), self._features[self._scroll.value() + place]
        low, high = self._range(feature)
        cut[feature] = low + (high - low) * notch / NOTCHES
        self._cut_at(tuple(cut))

    def _cut_at(self, cut: tuple[float, ...] | None) -> None:
        self.document.set_view(plane_cut=cut)
        self._show()
