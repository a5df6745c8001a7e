"""A dataset and settings, made ready for a classifier."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.batch import Batch
from model.caching import cached_property
from model.data.dataset import Dataset
from model.encoder import Encoder
from model.errors import TooFewClassesError
from model.parameters import Values


@dataclass(frozen=True, eq=False)
class Start:
    """Weights to train on from. The optimizer's memory begins afresh."""

    # Flat, in the optimizer's space.
    weights: Floats
    iteration: int = 0
    # The encoder's measurements, held still so that the weights keep their meaning when points are edited.
    measured: Mapping[str, Floats] = field(default_factory=dict)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Start)
            and self.iteration == other.iteration
            and np.array_equal(self.weights, other.weights)
            and self.measured.keys() == other.measured.keys()
            and all(np.array_equal(kept, other.measured[name]) for name, kept in self.measured.items())
        )


class Problem:
    def __init__(self, dataset: Dataset, values: Values, start: Start | None = None) -> None:
        self.dataset, self.values, self.start = dataset, values, start
        # The dataset's labels that have training points. A classifier knows only these, as 0, 1, …
        self.classes: Ints = np.flatnonzero(dataset.class_counts)
        if len(self.classes) == 0:
            raise TooFewClassesError("There are no labelled points to learn from; two classes are needed.")
        if len(self.classes) == 1:
            name = dataset.class_names[self.classes[0]]
            raise TooFewClassesError(f"Every point is of one class, “{name}”; two classes are needed.")
        self.encoder = Encoder(dataset, values, start.measured if start else {})

    @property
    def class_names(self) -> list[str]:
        return [self.dataset.class_names[label] for label in self.classes]

    @cached_property
    def training(self) -> Batch:
        return self.batch(self.dataset.training)

    @cached_property
    def testing(self) -> Batch:
        """The held-out rows, less those of a class that has no training points."""
        return self.batch(self.dataset.testing & self.knows(self.dataset.labels))

    def knows(self, labels: Ints) -> Mask:
        return self.places(labels) >= 0

    def places(self, labels: Ints) -> Ints:
        """The classifier's numbers for the dataset's labels; −1 for those that it does not know."""
        # The spare entry at the end is the one that UNLABELLED looks up.
        table = np.full(len(self.dataset.class_names) + 1, -1, np.int8)
        table[self.classes] = np.arange(len(self.classes))
        return table[labels]

    def batch(self, rows: Mask | Ints) -> Batch:
        chosen = slice(None) if rows.dtype == bool and rows.all() else rows
        inputs = self.encoder.inputs(self.dataset.points[chosen])
        return Batch(inputs, self.places(self.dataset.labels[chosen]), len(self.classes))
