"""Trouble that shows in the course of the loss."""

import numpy as np

from model.classifiers.learner import Status
from model.diagnosis.case import Case, Finding
from model.errors import Remedy
from model.optimizers.mini_batches import updates_per_epoch

WINDOW = 60
SHORTEST_WINDOW = 16


def diverged(case: Case) -> Finding | None:
    if case.status is not Status.DIVERGED:
        return None
    if "rate" not in case.values:
        text = "The loss ran away: the optimizer's steps grew too large to compute."
        return Finding("diverged", text, Remedy("Use gradient descent", {"optimizer": "gd"}))
    text = "The loss ran away because the rate is too high: each step overshoots by more than the one before."
    return Finding("diverged", text, _gentler_steps(case))


def oscillating(case: Case) -> Finding | None:
    has_rate = "optimizer" in case.values and "rate" in case.values
    if not has_rate or case.updates < SHORTEST_WINDOW or case.step.accuracy == 1:
        return None
    losses = case.losses[1:][-WINDOW:]
    early, late = (float(half.mean()) for half in np.array_split(losses, 2))
    changes = np.diff(losses)
    # Mini-batches, RMSProp and the hinge's kink all jitter in good health, and more so in a network.
    is_noisy = updates_per_epoch(case.values, case.survey.count) > 1 or case.values["rate"] is None
    swing = (0.25 if is_noisy else 0.03) * max(late, 0.5 * case.survey.guessing_loss)
    often_rises, is_falling = (changes > 0).mean() > 0.2, late < 0.9 * early
    swings = often_rises and not is_falling and np.median(np.abs(changes)) > swing
    # Leaping between two equally high sides of a valley leaves the loss level.
    is_stranded = np.median(losses) > 1.2 * case.losses[0] + 0.05 and (often_rises or not is_falling)
    if not (swings or is_stranded):
        return None
    text = "The loss cannot settle because the rate is too high: steps jump back and forth over the valley."
    return Finding("oscillating", text, _gentler_steps(case))


def unfinished(case: Case) -> Finding | None:
    """A feature map's many similar terms make a narrow valley, along which gradient descent only creeps."""
    is_usual = case.values.get("optimizer") == "gd" and case.values["rate"] is None and not case.values["l1"]
    if case.status is not Status.LIMIT or not is_usual or case.problem.encoder.is_linear:
        return None
    late_fall = 1 - case.step.loss / case.losses[case.updates * 3 // 4]
    # Where next to nothing is wrong, a lower loss would show the same picture.
    if case.updates < 200 or case.step.accuracy > 0.95 or late_fall < 0.02:
        return None
    text = "The loss was still falling when the iterations ran out, so this is not yet the model's best fit."
    return Finding("unfinished", text, Remedy("Use L-BFGS", {"optimizer": "lbfgs"}))


def stalled(case: Case) -> Finding | None:
    if case.status is not Status.STALLED or "optimizer" not in case.values:
        return None
    text = "The optimizer stopped short of an optimum: no step that it tried made the loss any lower."
    if case.values.get("activation") == "relu":
        # That is how a minimum on one of ReLU's kinks looks.
        return Finding("stalled", "stopped at a kink of the ReLU units", quiet=True)
    other = "adam" if case.values["optimizer"] == "lbfgs" else "lbfgs"
    label = "Use Adam" if other == "adam" else "Use L-BFGS"
    return Finding("stalled", text, Remedy(label, {"optimizer": other}))


def _gentler_steps(case: Case) -> Remedy:
    if case.values["rate"] is not None:
        return Remedy("Use a safe rate", {"rate": None})
    rate = float(f"{case.learner.values['rate'] / 5:.1g}")
    return Remedy(f"Lower the rate to {rate:g}", {"rate": rate})
