"""Everything that the settled picture depends on, as one immutable value."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from model.data.dataset import Dataset
from model.parameters import Values
from model.problem import Start
from model.settings import Settings
from model.view import View


@dataclass(frozen=True)
class Experiment:
    dataset: Dataset
    runs: tuple[Settings, ...] = (Settings(),)
    # The run that the settings panel edits and the heatmap shows.
    selected: int = 0
    # The iteration on screen; None is the end, wherever that turns out to be.
    iteration: int | None = None
    # Each edit to the points first makes the weights on screen the start.
    keep_learning: bool = False
    view: View = field(default_factory=View)

    @classmethod
    def blank(cls) -> Self:
        # Centred, so that two clicks get their perpendicular bisector wherever on the canvas they fall.
        return cls(Dataset.empty(), (Settings({"standardize": False, "centre": True}),))

    @property
    def settings(self) -> Settings:
        return self.runs[self.selected]

    def with_settings(self, settings: Settings) -> Self:
        return replace(self, runs=(*self.runs[: self.selected], settings, *self.runs[self.selected + 1 :]))

    def with_changes(self, changes: Values) -> Self:
        """Changes the selected run. A new classifier or optimizer replays; anything else catches up."""
        before, after = self.settings, self.settings.changed(changes)
        experiment = self.with_settings(after)
        if after["standardize"] and not any(run["standardize"] for run in self.runs):
            experiment = replace(experiment, dataset=self.dataset.rescaled())
        if any(before.values.get(name) != after.values.get(name) for name in ("classifier", "optimizer")):
            return replace(experiment, iteration=0)
        return experiment

    def with_start(self, start: Start | None) -> Self:
        """Typed weights, a dragged vector, a click on the landscape and a branch all come to this."""
        experiment = self.with_settings(self.settings.starting_at(start))
        return replace(experiment, iteration=start.iteration if start else 0)

    def with_points(self, dataset: Dataset) -> Self:
        """After an edit. Starts are dropped if the weights no longer have the same shape or meaning."""
        old, view, runs = self.dataset, self.view, self.runs
        if dataset.dimensions != old.dimensions:
            runs = tuple(run.changed({"anchors": None}) for run in runs)
            view = replace(view, bounds=None, plane_features=(0, 1), plane_cut=None)
        if dataset.dimensions != old.dimensions or _trained_classes(dataset) != _trained_classes(old):
            runs = tuple(run.starting_at(None) for run in runs)
            view = replace(view, threshold=0.5)
        if dataset.class_styles != old.class_styles:
            view = replace(view, focus_class=None)
        if len(dataset) < len(old):
            view = replace(view, chosen_point=None)
        return replace(self, dataset=dataset, runs=runs, view=view)

    def with_new_data(self, dataset: Dataset) -> Self:
        """The same classifiers and overlays on other data, from iteration 0."""
        fresh = {"standardize": not dataset.source.equal_axes, "centre": None, "anchors": None, "rate": None}
        # Runs that differed only in a rate or a start would now be twins.
        renewed = [run.changed(fresh).starting_at(None) for run in self.runs]
        runs = tuple(run for place, run in enumerate(renewed) if run not in renewed[:place])
        kept = ("overlays", "shading", "tab", "layout", "curves_against", "log_curves")
        view = View(**{name: getattr(self.view, name) for name in kept})
        return type(self)(dataset, runs, runs.index(renewed[self.selected]), 0, self.keep_learning, view)

    def with_view(self, **changes: Any) -> Self:
        return replace(self, view=replace(self.view, **changes))


def _trained_classes(dataset: Dataset) -> list[int]:
    return [dataset.class_styles[label] for label in np.flatnonzero(dataset.class_counts)]
