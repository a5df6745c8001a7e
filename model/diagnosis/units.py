"""Hidden units that have stopped learning."""

import numpy as np

from model.arrays import Floats
from model.classifiers.network import NetworkLearner
from model.diagnosis.case import Case, Finding
from model.errors import Remedy

# Multiplications that one look at the units may take.
BUDGET = 8_000_000
# Below this share of its greatest slope, a unit passes back next to no gradient.
FLAT = 0.02
RECENT = 20


def dead(case: Case) -> Finding | None:
    if case.values.get("activation") != "relu":
        return None
    for number, outputs in enumerate(_outputs_if_stuck(case), 1):
        count = np.count_nonzero(outputs.max(axis=1) <= 0)
        # Deep layers are sparse from the start.
        if count >= (0.5 if number == 1 else 0.75) * len(outputs):
            text = (
                f"Dead units: {count} of {len(outputs)} in hidden layer {number} give 0 for every point. "
                "ReLU is flat there, so no gradient can bring them back."
            )
            return Finding("dead-units", text, _revival(case, Remedy("Use tanh", {"activation": "tanh"})))
    return None


def saturated(case: Case) -> Finding | None:
    activation = case.values.get("activation")
    if activation not in ("sigmoid", "tanh"):
        return None
    for number, outputs in enumerate(_outputs_if_stuck(case), 1):
        centred = 2 * outputs - 1 if activation == "sigmoid" else outputs
        if (1 - centred**2 < FLAT).mean() > 0.9:
            text = (
                f"The units of hidden layer {number} are saturated: they sit on their curve's flat ends, "
                "where almost no gradient gets through."
            )
            return Finding("saturated", text, _revival(case, Remedy("Use ReLU", {"activation": "relu"})))
    return None


def _outputs_if_stuck(case: Case) -> list[Floats]:
    """A network that fits well, or is still learning, may do with its units as it likes."""
    learner, losses = case.learner, case.losses
    if not isinstance(learner, NetworkLearner) or (case.updates < RECENT and case.status is None):
        return []
    is_learning = losses[-1] < 0.9 * losses[-RECENT:][0] and case.status is None
    guessing_accuracy = case.survey.dataset.class_counts.max() / case.survey.count
    if is_learning or case.updates == 0 or case.step.accuracy > (1 + guessing_accuracy) / 2:
        return []
    points = max(BUDGET // len(case.step.weights), 16)
    return learner.activations(case.step.weights, case.survey.sample.inputs[:, :points])


def _revival(case: Case, otherwise: Remedy) -> Remedy:
    return Remedy("Use a safe rate", {"rate": None}) if case.values.get("rate") is not None else otherwise
