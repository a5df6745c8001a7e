"""Which runs' losses may be set against each other."""

from collections.abc import Hashable
from dataclasses import dataclass

from model.classifiers.optimized import OptimizedLearner
from model.frame import Frame
from model.losses import SoftmaxSquaredError
from model.outputs import SeparateSigmoids
from model.parameters import declared
from model.training import Run

PENALTIES = ("l2", "l1")


@dataclass(frozen=True)
class LossKind:
    """Equal for losses that can be compared."""

    label: str
    # A penalty's size depends on what the weights mean, so it is comparable only within one objective.
    objective: Hashable = None


def objective_key(run: Run) -> Hashable:
    """Equal for runs that minimize one function of the same weights, and so share a landscape."""
    learner, settings, encoder = run.learner, run.settings, run.problem.encoder
    if not isinstance(learner, OptimizedLearner):
        return run.dataset, tuple(settings.values.items())
    # These decide the path and not the landscape; the classifier counts through its function and its loss.
    of_path = {"classifier", "optimizer", "iterations", "seed", *declared(learner.optimizer.parameters)}
    values = frozenset((name, value) for name, value in settings.values.items() if name not in of_path)
    measured = frozenset((name, numbers.tobytes()) for name, numbers in encoder.measured.items())
    return run.dataset, type(learner.function), len(learner.start), type(learner.loss), values, measured


def loss_kind(run: Run, held_out: bool = False) -> LossKind:
    """Of the training loss, or of the held-out loss, which has no penalty in it."""
    learner, label = run.learner, run.learner.loss_name
    if not isinstance(learner, OptimizedLearner):
        return LossKind(label)
    if isinstance(learner.output, SeparateSigmoids):
        label = f"one-vs-rest {label}"
    elif isinstance(learner.loss, SoftmaxSquaredError) and len(run.problem.classes) == 2:
        # Twice that of a single sigmoid with the same probabilities.
        label = f"{label} of both outputs"
    penalties = [f"{name.upper()} {run.settings[name]:.4g}" for name in PENALTIES if run.settings[name]]
    if held_out or not penalties:
        return LossKind(label)
    return LossKind(" + ".join([label, *penalties]), objective_key(run))


def runs_by_loss(frame: Frame) -> dict[LossKind, list[int]]:
    """The places of the runs that have a model, gathered where their losses can share an axis."""
    groups: dict[LossKind, list[int]] = {}
    for index, moment in enumerate(frame.moments):
        if moment:
            groups.setdefault(loss_kind(moment.run), []).append(index)
    return groups
