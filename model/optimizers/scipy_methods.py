"""SciPy's optimizers, reporting their own iterations from one call."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from model.arrays import Floats
from model.interruption import checkpoint
from model.objective import Objective
from model.optimizers.optimizer import Optimizer, Report, refusal_for
from model.parameters import Values

NO_LIMIT = 2**31 - 1

# A failed line search is reported as the run's status.
warnings.filterwarnings("ignore", module=r"scipy\.optimize", category=RuntimeWarning)


def _minimize(
    method: str,
    options: Callable[[Floats], dict[str, Any]],
    objective: Objective,
    start: Floats,
    values: Values,
    report: Report,
) -> None:
    from scipy.optimize import OptimizeResult, minimize

    uses_gradient = method != "Nelder-Mead"

    def evaluate(weights: Floats) -> Any:
        checkpoint()
        loss, gradient, _ = objective(weights)
        return (loss, gradient) if uses_gradient else loss

    def callback(intermediate_result: OptimizeResult) -> None:
        # L-BFGS-B goes on to overwrite this array.
        report(intermediate_result.x.copy())

    # `report` decides when the run is over, so SciPy's own stopping rules are turned off.
    settings: dict[str, Any] = {"method": method, "options": {"maxiter": NO_LIMIT, **options(start)}}
    settings["jac"] = uses_gradient or None
    reached = minimize(evaluate, start, callback=callback, **settings)
    # A line search can fail at a kink well short of the optimum. Starting afresh from there gets further.
    while uses_gradient and reached.nit and not objective.loss.smooth:
        before, reached = reached, minimize(evaluate, reached.x, callback=callback, **settings)
        if not reached.fun < before.fun:
            return


def _simplex_options(start: Floats) -> dict[str, Any]:
    # SciPy's own first simplex is 0.00025 wide at a start of zero.
    simplex = np.vstack([start, start + 0.5 * np.eye(len(start))])
    return {"initial_simplex": simplex, "maxfev": NO_LIMIT, "xatol": 1e-9, "fatol": 1e-14, "adaptive": True}


_SciPyMethod = partial(Optimizer, libraries=("scipy.optimize",))

CG = _SciPyMethod(
    name="cg",
    label="Conjugate gradient",
    help="Searches along a line, then picks a direction that does not undo the earlier ones.",
    rule="d ← −g + β d, with Polak and Ribière's β\nw ← w + α d, with α from a line search",
    minimize=partial(_minimize, "CG", lambda start: {"gtol": 0}),
    refusal=refusal_for("cg"),
)
BFGS = _SciPyMethod(
    name="bfgs",
    label="BFGS",
    help="Learns the curvature from how the gradient changes, and steps like Newton's method.",
    rule="w ← w − α B g, with α from a line search\nB, an estimate of H⁻¹, learns from the step",
    minimize=partial(_minimize, "BFGS", lambda start: {"gtol": 0}),
    refusal=refusal_for("bfgs", square_matrix=True),
)
LBFGS = _SciPyMethod(
    name="lbfgs",
    label="L-BFGS",
    help="BFGS that remembers only its last ten steps, so it suits models of any size.",
    rule="w ← w − α B g, with α from a line search\nB estimates H⁻¹ from the last ten steps",
    minimize=partial(_minimize, "L-BFGS-B", lambda start: {"gtol": 0, "ftol": 0, "maxfun": NO_LIMIT}),
    refusal=refusal_for("lbfgs"),
)
NELDER_MEAD = _SciPyMethod(
    name="nelder-mead",
    label="Nelder–Mead",
    help="Uses no gradient: a simplex of trial weights tumbles downhill.",
    rule="The simplex's worst corner is reflected, stretched or pulled in\nw ← its best corner",
    minimize=partial(_minimize, "Nelder-Mead", _simplex_options),
    refusal=refusal_for("nelder-mead", square_matrix=True),
)
