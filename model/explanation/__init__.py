"""A model's numbers, set out as a student would work through them by hand."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model.comparison.runs import set_by_hand
from model.data.dataset import Dataset
from model.errors import InputError
from model.experiment import Experiment
from model.explanation.account import Account
from model.explanation.counting import NeighborsAccount, TreeAccount
from model.explanation.generative import BernoulliAccount, GaussianAccount
from model.explanation.likelihood import all_points_blocks
from model.explanation.point import point_blocks
from model.explanation.sheet import Block
from model.explanation.weighted import LinearAccount, NetworkAccount, WeightPlace
from model.frame import Frame, Moment

# The first that fits a model explains it.
ACCOUNTS = (
    NetworkAccount,
    GaussianAccount,
    LinearAccount,
    BernoulliAccount,
    TreeAccount,
    NeighborsAccount,
    Account,
)


class Section(NamedTuple):
    name: str
    title: str
    write: Callable[[Account, Dataset], list[Block]]
    # It goes through all the training points.
    reads_all: bool = False

    def blocks(self, frame: Frame, in_data_units: bool = True) -> list[Block]:
        """Empty where the model has nothing of this kind to show."""
        if frame.moment is None:
            return []
        # A run that diverged is shown with whatever numbers it has left.
        with np.errstate(all="ignore"):
            kind = next(kind for kind in ACCOUNTS if kind.fits(frame.moment))
            return self.write(kind(frame.moment, frame.view, in_data_units), frame.dataset)


MODEL = Section("model", "Model", lambda account, _: account.model())
POINT = Section("point", "One point", point_blocks)
ALL_POINTS = Section("all", "All points", lambda account, _: all_points_blocks(account), reads_all=True)
UPDATE = Section("update", "Update", lambda account, _: account.update(), reads_all=True)
SECTIONS = (MODEL, POINT, ALL_POINTS, UPDATE)


def with_weight_typed(experiment: Experiment, moment: Moment, place: WeightPlace, text: str) -> Experiment:
    """Starts from the moment's weights, with that one changed. May raise InputError."""
    if moment.run.settings.values != experiment.settings.values:
        raise InputError("The model is still catching up with its new settings. Try again in a moment.")
    account = (NetworkAccount if NetworkAccount.fits(moment) else LinearAccount)(moment, experiment.view)
    weights, iteration, start = moment.step.weights, moment.step.iteration, experiment.settings.start
    # The weight that was typed just before may not have reached the screen yet.
    if start and start != moment.run.settings.start and start.weights.shape == weights.shape:
        weights, iteration = start.weights, start.iteration
    return set_by_hand(experiment, moment.predictor, account.typed(weights, place, text), iteration)
