"""k-fold cross-validation."""

from dataclasses import dataclass

import numpy as np

from model.classifiers.learner import Status
from model.comparison.trials import RESTARTED, Trial, has_head_start, trial
from model.data.dataset import Dataset
from model.data.split import FOLDS, stratified_folds, with_fold_held_out
from model.errors import InputError
from model.interruption import checkpoint
from model.settings import Settings


@dataclass(frozen=True)
class CrossValidation:
    folds: tuple[Trial, ...]
    # What the reader of these numbers should know, in sentences.
    notes: tuple[str, ...]

    @property
    def accuracies(self) -> list[float]:
        return [1 - fold.held_out_error for fold in self.folds]

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.accuracies))

    @property
    def deviation(self) -> float:
        """The sample standard deviation of the folds' accuracies."""
        return float(np.std(self.accuracies, ddof=1))

    @property
    def loss(self) -> float:
        return float(np.mean([fold.held_out_loss for fold in self.folds]))


def cross_validate(
    dataset: Dataset, settings: Settings, folds: int = FOLDS.default, seed: int = 0
) -> CrossValidation:
    """On the training rows alone, each fold trained to its end. One seed gives every run the same folds."""
    if np.count_nonzero(dataset.class_counts > 1) < 2:
        raise InputError("Cross-validation needs two classes with at least two points each.")
    fold_of = stratified_folds(dataset, folds, seed)
    trials = []
    for fold in range(folds):
        checkpoint(fold / folds)
        trials.append(trial(with_fold_held_out(dataset, fold_of, fold), settings))
    notes = [RESTARTED] if has_head_start(settings) else []
    if diverged := sum(each.status is Status.DIVERGED for each in trials):
        notes.append(f"Training diverged in {diverged} of the {folds} folds.")
    return CrossValidation(tuple(trials), tuple(notes))
