"""A lesson, as read from its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from model.data.dataset import Dataset
from model.experiment import Experiment
from model.frame import Frame
from model.lessons.checks import place_among, within
from model.lessons.figures import Condition
from model.lessons.markup import Text


@dataclass(frozen=True, eq=False)
class Goal:
    text: Text
    hint: Text
    # Said once it is met.
    done: Text
    conditions: tuple[Condition, ...]
    # The points that it must be met on, so that erasing the awkward ones is no answer. None allows any.
    dataset: Dataset | None

    def is_met(self, frame: Frame) -> bool:
        return self.allows(frame.dataset) and all(condition.holds(frame) for condition in self.conditions)

    def allows(self, dataset: Dataset) -> bool:
        own = self.dataset
        if own is None or own is dataset:
            return True
        return all(
            np.array_equal(own.points[mine], dataset.points[theirs])
            and np.array_equal(own.labels[mine], dataset.labels[theirs])
            for mine, theirs in ((own.training, dataset.training), (own.testing, dataset.testing))
        )


class Written(NamedTuple):
    """A page's words as HTML, with the figures of one frame."""

    texts: tuple[str, ...]
    goal: str = ""
    hint: str = ""
    done: str = ""
    is_met: bool = False
    # The goal cannot be met on the points in hand.
    has_other_points: bool = False


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    # The explanation, then what to try and what to notice.
    texts: tuple[Text, ...]
    goal: Goal | None
    experiment: Experiment
    # Playback begins as the page opens.
    plays: bool
    # The settings that stand under the text, and the parts of the window that are put away.
    controls: tuple[str, ...]
    hidden: frozenset[str]

    def written(self, frame: Frame | None) -> Written:
        """Without a frame, every figure is still to come."""
        texts, goal = tuple(text.html(frame) for text in self.texts), self.goal
        if goal is None:
            return Written(texts)
        task, hint, done = (text.html(frame) for text in (goal.text, goal.hint, goal.done))
        if frame is None:
            return Written(texts, task, hint, done)
        return Written(texts, task, hint, done, goal.is_met(frame), not goal.allows(frame.dataset))


@dataclass(frozen=True, eq=False)
class Lesson:
    path: Path
    title: str
    pages: tuple[Page, ...]

    def place_of(self, number: int) -> int:
        with within(self.title):
            return place_among(number, len(self.pages), "page")
