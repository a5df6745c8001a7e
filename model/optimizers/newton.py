"""Newton's method, safeguarded."""

import numpy as np

from model.arrays import Floats
from model.objective import Objective
from model.optimizers.optimizer import Optimizer, Report, refusal_for
from model.parameters import Values

# Directions whose curvature is below this share of the greatest count as flat.
FLAT = 1e-12
SUFFICIENT_FALL = 1e-4


def newton_direction(hessian: Floats, gradient: Floats) -> Floats:
    """−H⁻¹g. Negative curvature counts as positive, so the step leads down; flat directions get none."""
    # With a unit diagonal, what counts as flat does not depend on the features' units.
    units = np.sqrt(np.abs(np.diag(hessian)))
    units[units == 0] = 1
    curvatures, directions = np.linalg.eigh(hessian / units / units[:, None])
    curvatures, directions = np.abs(curvatures), directions / units[:, None]
    flat = curvatures <= FLAT * curvatures.max()
    curved = directions[:, ~flat]
    step = -curved @ (gradient @ curved / curvatures[~flat])
    idle = np.linalg.qr(directions[:, flat]).Q
    return step - idle @ (step @ idle)


def newton(objective: Objective, weights: Floats, values: Values, report: Report) -> None:
    here = objective(weights)

    def backtrack(direction: Floats) -> bool:
        """Takes the whole step if the loss falls enough, else half of it, and so on (Armijo, 1966)."""
        nonlocal weights, here
        slope = here.gradient @ direction
        for length in 0.5 ** np.arange(40 if slope < 0 else 0):
            there = objective(weights + length * direction)
            if there.loss < here.loss + SUFFICIENT_FALL * length * slope:
                weights, here = weights + length * direction, there
                return True
        return False

    while np.isfinite(hessian := objective.hessian(weights)).all():
        if not (backtrack(newton_direction(hessian, here.gradient)) or backtrack(-here.gradient)):
            return
        report(weights)


def _refusal(values: Values) -> str | None:
    if values["classifier"] == "svm":
        return "newton cannot go with svm: the hinge loss has no curvature. lbfgs would work."
    return refusal_for("newton", square_matrix=True)(values)


NEWTON = Optimizer(
    name="newton",
    label="Newton's method",
    help="Uses the curvature too, and jumps to the bottom of the bowl that fits the loss here.",
    rule="w ← w − α H⁻¹ g, with α = 1, halved until the loss falls",
    minimize=newton,
    refusal=_refusal,
)
