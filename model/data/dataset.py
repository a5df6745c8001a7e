"""The points and their classes. Every edit returns a new Dataset."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from string import ascii_uppercase
from typing import Any, Self
from weakref import ref

import numpy as np

from model import limits
from model.arrays import Floats, Ints, Mask
from model.caching import cached_property
from model.data.scale import Scale
from model.errors import InputError

UNLABELLED = -1


@dataclass(frozen=True)
class Source:
    """Where the points came from."""

    title: str = "Untitled"
    credit: str = ""
    # What the reader guessed or left out, in sentences for the user.
    notes: tuple[str, ...] = ()
    skipped_rows: int = 0
    # For generated points: the generator's name under "generator", and its settings.
    recipe: Mapping[str, Any] | None = None
    # Drawn and generated points live on a canvas whose two axes have one unit.
    equal_axes: bool = False
    # The features were worked out from the training labels, so no training row can fairly be tested on.
    fitted_to_labels: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    points: Floats
    # Indices into class_names; a probe, or a row still to be painted, is UNLABELLED.
    labels: Ints
    held_out: Mask
    feature_names: tuple[str, ...]
    class_names: tuple[str, ...]
    # Each class's colour and marker, by number, so that it keeps them when another is removed.
    class_styles: tuple[int, ...]
    label_name: str
    # Measured on loading, on splitting and when standardizing is turned on; edits leave it alone.
    scale: Scale
    source: Source = field(default_factory=Source)
    # If `removed` made this dataset: from which, and the rows that it took. Undo need look no further.
    removal: tuple["ref[Dataset]", Ints] | None = field(default=None, init=False)

    @classmethod
    def of(
        cls,
        points: Floats,
        labels: Ints,
        class_names: Sequence[str],
        feature_names: Sequence[str] = (),
        label_name: str = "class",
        source: Source | None = None,
    ) -> Self:
        rows, features = points.shape
        limits.check_shape(rows, features)
        limits.check(len(class_names), limits.CLASSES, "classes")
        return cls(
            points=np.asarray(points, np.float64),
            labels=np.asarray(labels, np.int8),
            held_out=np.zeros(rows, bool),
            feature_names=tuple(feature_names) or tuple(f"x{n + 1}" for n in range(features)),
            class_names=tuple(class_names),
            class_styles=tuple(range(len(class_names))),
            label_name=label_name,
            scale=Scale.identity(features),
            source=source or Source(),
        ).rescaled()

    @classmethod
    def empty(cls) -> Self:
        return cls.of(np.empty((0, 2)), np.empty(0, np.int8), "AB", source=Source(equal_axes=True))

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def dimensions(self) -> int:
        return len(self.feature_names)

    @cached_property
    def training(self) -> Mask:
        return (self.labels != UNLABELLED) & ~self.held_out

    @cached_property
    def testing(self) -> Mask:
        return (self.labels != UNLABELLED) & self.held_out

    @property
    def training_points(self) -> Floats:
        return self.points if self.training.all() else self.points.compress(self.training, axis=0)

    @cached_property
    def class_counts(self) -> Ints:
        """Training rows in each class."""
        return np.bincount(self.labels[self.training], minlength=len(self.class_names))

    def rescaled(self) -> Self:
        # A table that is still to be painted has no training rows yet.
        points = self.training_points if self.training.any() else self.points[~self.held_out]
        return replace(self, scale=Scale.measure(points))

    def added(self, points: Floats, labels: int | Ints, held_out: bool = False) -> Self:
        limits.check_shape(len(self) + len(points), self.dimensions)
        return replace(
            self,
            points=np.concatenate([self.points, _checked(points)]),
            labels=np.concatenate([self.labels, np.full(len(points), labels, np.int8)]),
            held_out=np.concatenate([self.held_out, np.full(len(points), held_out)]),
        )

    def moved(self, rows: Ints, points: Floats) -> Self:
        moved = self.points.copy()
        moved[rows] = _checked(points)
        return replace(self, points=moved)

    def relabelled(self, rows: Ints, label: int) -> Self:
        labels = self.labels.copy()
        labels[rows] = label
        return replace(self, labels=labels)

    def subset(self, rows: Ints) -> Self:
        return replace(
            self,
            points=self.points.take(rows, axis=0),
            labels=self.labels[rows],
            held_out=self.held_out[rows],
        )

    def removed(self, rows: Ints) -> Self:
        kept = np.ones(len(self), bool)
        kept[rows] = False
        rest = self.subset(np.flatnonzero(kept))
        object.__setattr__(rest, "removal", (ref(self), np.flatnonzero(~kept)))
        return rest

    def with_class(self) -> Self:
        """One more class, with the first name and style that are free."""
        limits.check(len(self.class_names) + 1, limits.CLASSES, "classes")
        style = next(n for n in count() if n not in self.class_styles)
        names = (ascii_uppercase[n % 26] * (1 + n // 26) for n in count(style))
        name = next(name for name in names if self._class_called(name) is None)
        return replace(self, class_names=(*self.class_names, name), class_styles=(*self.class_styles, style))

    def with_class_renamed(self, label: int, name: str) -> Self:
        name = name.strip()
        if not name:
            raise InputError("A class needs a name.")
        if self._class_called(name) not in (None, label):
            raise InputError(f"There is already a class called “{name}”.")
        return replace(self, class_names=(*self.class_names[:label], name, *self.class_names[label + 1 :]))

    def without_class(self, label: int) -> Self:
        """Drops the class and its points."""
        rest = self.removed(np.flatnonzero(self.labels == label))
        return replace(
            rest,
            labels=rest.labels - (rest.labels > label),
            class_names=self.class_names[:label] + self.class_names[label + 1 :],
            class_styles=self.class_styles[:label] + self.class_styles[label + 1 :],
        )

    def with_features(self, features: Sequence[int]) -> Self:
        columns = list(features)
        return replace(
            self,
            points=self.points[:, columns],
            feature_names=tuple(self.feature_names[n] for n in columns),
            scale=Scale(self.scale.mean[columns], self.scale.deviation[columns]),
        )

    def _class_called(self, name: str) -> int | None:
        folded = [known.casefold() for known in self.class_names]
        return folded.index(name.casefold()) if name.casefold() in folded else None


def _checked(points: Floats) -> Floats:
    if not (np.abs(points) <= limits.MAGNITUDE).all():
        raise InputError(f"A point's values must be numbers within ±{limits.MAGNITUDE:g}.")
    return points
