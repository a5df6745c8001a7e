"""Three features or more: choosing the plane that the canvas shows."""

from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.canvas.dimensions.sliders import CutSliders
from gui.data.origins import origin_of, set_origin
from gui.widgets import Picker, Readout, named, push_button, row
from gui.workbench import Workbench
from model.cuts import flattened

PLANES = {
    "separating": ("Separating plane", "The plane in which the classes lie furthest apart."),
    "principal": ("Principal plane", "The plane in which the points spread most, whatever their classes."),
    "features": ("Two features", "Any two features, with the others held at values of your choice."),
}
FLATTEN = "Train on these two"


class PlaneBar(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench, self.document = bench, bench.document
        self.setObjectName("plane-bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._plane = named(Picker(), "plane", "Plane")
        for index, (name, (title, help)) in enumerate(PLANES.items()):
            self._plane.addItem(title, name)
            self._plane.setItemData(index, help, Qt.ItemDataRole.ToolTipRole)
        self._plane.setSizeAdjustPolicy(Picker.SizeAdjustPolicy.AdjustToContents)
        self._plane.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._plane.currentIndexChanged.connect(self._choose_plane)
        self._axes = (
            named(Picker(), "plane-x", "Feature across"),
            named(Picker(), "plane-y", "Feature upwards"),
        )
        for axis, picker in enumerate(self._axes):
            picker.currentIndexChanged.connect(partial(self._choose_feature, axis))
        help = "Sliders for the features that are not shown."
        self._others = push_button("Others…", "plane-others", self._open_sliders, help)
        self._others.setAccessibleName("Other features")
        self._sliders: CutSliders | None = None
        self._note = Readout("plane-note")
        help = "Keeps only the two axes as features, so that points can be added. Undo brings the rest back."
        flatten = push_button(FLATTEN, "flatten", self.flatten, help)
        self.setLayout(row(self._plane, *self._axes, self._others, self._note, flatten, margins=(8, 4)))
        self._names: tuple[str, ...] = ()
        self._shown: object = None
        self._has_explained = False
        self.document.changed.connect(self.refresh)

    def explain(self) -> None:
        """Why points cannot be added or moved here."""
        self._has_explained = True
        self.bench.say(
            f"Points cannot be added or moved here: each has {self.document.dataset.dimensions:,} features, "
            "and a place on this plane gives only two numbers.",
            (FLATTEN, self.flatten),
        )

    def flatten(self) -> None:
        if self._has_explained:
            self._has_explained = False
            self.bench.say("")
        if self.document.dataset.dimensions > 2:
            flat = flattened(self.document.experiment)
            set_origin(flat.dataset, origin_of(self.document.dataset))
            self.document.edit("train on two features", flat, play=True)

    def refresh(self) -> None:
        dataset, view = self.document.dataset, self.document.view
        state = dataset.feature_names, view.plane, view.plane_features
        if state == self._shown:
            return
        self._shown = state
        if self._sliders:
            # They are for features that may be gone.
            self._sliders.hide()
        self.setVisible(dataset.dimensions > 2)
        by_features = view.plane == "features"
        with QSignalBlocker(self._plane):
            self._plane.setCurrentIndex(self._plane.findData(view.plane))
        for picker, feature in zip(self._axes, view.plane_features, strict=True):
            with QSignalBlocker(picker):
                if self._names != dataset.feature_names:
                    picker.clear()
                    for n, name in enumerate(dataset.feature_names):
                        picker.addItem(name, n)
                picker.setCurrentIndex(feature)
        self._names = dataset.feature_names
        for part in *self._axes, self._others:
            part.setVisible(by_features)
        self._note.setText(f"through all {dataset.dimensions:,} features")
        self._note.setVisible(not by_features)

    def _choose_plane(self) -> None:
        self.document.set_view(plane=self._plane.currentData(), bounds=None)

    def _choose_feature(self, axis: int, feature: int) -> None:
        """Choosing the other axis's feature swaps the two."""
        before = self.document.view.plane_features
        other = before[axis] if feature == before[1 - axis] else before[1 - axis]
        self.document.set_view(plane_features=(other, feature) if axis else (feature, other), bounds=None)

    def _open_sliders(self) -> None:
        sliders = self._sliders = self._sliders or CutSliders(self.document, self)
        sliders.prepare()
        # Beside the canvas where there is room, so that the picture can be watched as it changes.
        corner, window = self.mapToGlobal(QPoint(0, self.height())), self.window().geometry()
        sliders.move(max(corner.x() - sliders.width(), window.left()), corner.y() - sliders.height())
        sliders.show()
