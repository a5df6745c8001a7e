"""The Show menu: the optional layers that apply, and how the background is shaded."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from gui.canvas.canvas import Canvas
from gui.markers import marker_icon
from gui.widgets import as_caption
from gui.workbench import Workbench
from model.plane import focus_label

SHADINGS = {"probability": "Shade by probability", "regions": "Hard regions", "none": "No shading"}


class ShowMenu(QMenu):
    def __init__(self, bench: Workbench, canvas: Canvas) -> None:
        super().__init__("&Show", bench.window)
        self.bench, self.document, self.canvas = bench, bench.document, canvas
        self.setToolTipsVisible(True)
        self._overlays: dict[str, QAction] = {}
        for layer in canvas.layers:
            if layer.name and layer.name not in self._overlays:
                action = self._overlays[layer.name] = self._checkable(
                    f"show-{layer.name}", layer.label, layer.help
                )
                action.triggered.connect(partial(self._toggle, layer.name))
        self.addSeparator()
        self._shadings = {name: self._checkable(f"shade-{name}", text) for name, text in SHADINGS.items()}
        group = QActionGroup(self)
        group.setExclusionPolicy(QActionGroup.ExclusionPolicy.ExclusiveOptional)
        for name, action in self._shadings.items():
            group.addAction(action)
            action.triggered.connect(partial(self._shade, name, None))
        self._alone = self.addMenu("One class alone")
        self.addSeparator()
        self._standardized = self._checkable(
            "standardized-axes", "Standardized axes", "Both axes in standard deviations and to one scale."
        )
        self._standardized.triggered.connect(self._switch_axes)
        self.aboutToShow.connect(self._refresh)

    def _checkable(self, name: str, text: str, help: str = "") -> QAction:
        action = self.bench.action(name, text, menu=self, help=help)
        action.setCheckable(True)
        return action

    def _toggle(self, name: str, *_: object) -> None:
        on = name not in self.document.view.overlays
        wants_equal_axes = any(layer.name == name and layer.needs_equal_axes for layer in self.canvas.layers)
        if on and wants_equal_axes and not self.canvas.current_scene().plane.equal_axes:
            self.document.switch_axes()
        self.document.set_overlay(name, on)

    def _shade(self, shading: str, label: int | None, *_: object) -> None:
        self.document.set_view(
            shading=shading, focus_class=self.document.view.focus_class if label is None else label
        )

    def _switch_axes(self) -> None:
        self.document.switch_axes()

    def _refresh(self) -> None:
        self.canvas.show_frame(self.bench.frame)
        scene = self.canvas.current_scene()
        view, dataset, flat = scene.view, scene.dataset, scene.plane.kind != "line"
        for name, action in self._overlays.items():
            action.setVisible(
                any(layer.name == name and layer.applies(scene) for layer in self.canvas.layers)
            )
            action.setChecked(name in view.overlays)
        scores_only = scene.predictor is not None and not scene.predictor.output.has_probabilities
        graded = "Shade by score" if scores_only else SHADINGS["probability"]
        self._shadings["probability"].setText(graded if flat else "Every class's curve")
        for name, action in self._shadings.items():
            action.setVisible(flat or name == "probability")
            action.setChecked(view.shading == name)
        self._alone.clear()
        self._alone.menuAction().setVisible(scene.predictor is not None)
        for label in scene.predictor.classes.tolist() if scene.predictor else ():
            icon = marker_icon(scene.theme, dataset.class_styles[label])
            action = self._alone.addAction(icon, as_caption(dataset.class_names[label]))
            action.setCheckable(True)
            action.setChecked(view.shading == "one-class" and label == focus_label(dataset, view))
            action.triggered.connect(partial(self._shade, "one-class", label))
        self._standardized.setVisible(dataset.dimensions == 2 or (flat and view.plane == "features"))
        self._standardized.setChecked(view.standardized_axes)
