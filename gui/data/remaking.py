"""The data in hand, drawn anew or split anew. The settings stay, and the run catches up as after an edit."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from gui.data.loader import Loader
from gui.data.origins import origin_of, set_origin
from model.data.dataset import Dataset
from model.data.generators import drawn_anew, recipe_of
from model.data.split import HELD_OUT, with_held_out
from model.errors import InputError
from model.parameters import SEED
from model.plane import plane_for

# More cells than this are remade in the background, once the slider has been let go.
LIVE_CELLS = 200_000


class Remaker(QObject):
    # The controls may show a value that was refused.
    finished = Signal()

    def __init__(self, loader: Loader) -> None:
        super().__init__(loader)
        self.loader, self.bench, self.document = loader, loader.bench, loader.document
        self._is_held = self._refits = False
        self._put_off: Callable[[], None] | None = None
        # The share that was last asked for, and the held-out and labelled rows that it came to.
        self._asked = 0.0, (0, 0)

    @property
    def share(self) -> float:
        counts = _split_counts(self.document.dataset)
        if counts == self._asked[1]:
            return self._asked[0]
        return min(float(f"{counts[0] / max(counts[1], 1):.2g}"), HELD_OUT.high)

    def hold(self, held: bool) -> None:
        self._is_held = held
        if held:
            self.document.begin_gesture()
            return
        self.document.end_gesture()
        put_off, self._put_off = self._put_off, None
        put_off() if put_off else self._finish()

    def set_share(self, typed: object) -> None:
        before, seed = self.document.dataset, self._seed
        try:
            share = HELD_OUT.read(HELD_OUT.default if typed is None else typed)
        except InputError as error:
            self._refuse(error)
            return

        def apply(dataset: Dataset) -> None:
            self._asked = share, _split_counts(dataset)
            self.document.edit("change the held-out share", self.document.experiment.with_points(dataset))

        self._remake("Splitting", before.points.size, lambda: with_held_out(before, share, seed), apply)

    def set_ingredient(self, name: str, typed: object) -> None:
        before, seed = self.document.dataset, self._seed
        origin, old = origin_of(before), dict(before.source.recipe or {})
        share = 0.0 if origin.test_file else self.share
        try:
            recipe = recipe_of(
                {key: value for key, value in {**old, name: typed}.items() if value is not None}
            )
        except InputError as error:
            self._refuse(error)
            return

        def apply(dataset: Dataset) -> None:
            self._asked = share, _split_counts(dataset)
            # The axes stand still during a drag, and fit the new points afterwards.
            self._refits |= self.document.view.bounds is None
            set_origin(dataset, replace(origin, test_file=None))
            self.document.edit_points("draw the points anew", dataset)

        if recipe == old:
            self._put_off = None
            self._finish()
        else:
            self._remake(
                "Drawing points", 2 * recipe["size"], lambda: drawn_anew(before, recipe, share, seed), apply
            )

    @property
    def _seed(self) -> int:
        return int(self.document.experiment.settings.values.get(SEED.name, SEED.default))

    def _remake(
        self, title: str, cells: int, make: Callable[[], Dataset], apply: Callable[[Dataset], None]
    ) -> None:
        before, view = self.document.dataset, self.document.view

        def make_with_plane() -> Dataset:
            plane_for(dataset := make(), view)
            return dataset

        def done(dataset: Dataset) -> None:
            if self.document.dataset is before:
                apply(dataset)
            self._finish()

        self._put_off = None
        if cells <= LIVE_CELLS:
            self.loader.cancel()
            try:
                done(make())
            except InputError as error:
                self._refuse(error)
        elif self._is_held:
            self._put_off = lambda: self._remake(title, cells, make, apply)
        else:
            self.loader.run(title, make_with_plane, done, self._refuse)

    def _refuse(self, error: InputError) -> None:
        self.bench.say(str(error))
        self._finish()

    def _finish(self) -> None:
        if not self._is_held:
            if self._refits:
                self._refits = False
                self.document.set_view(bounds=None)
            self.finished.emit()


def _split_counts(dataset: Dataset) -> tuple[int, int]:
    held_out = int(np.count_nonzero(dataset.testing))
    return held_out, held_out + int(np.count_nonzero(dataset.training))
