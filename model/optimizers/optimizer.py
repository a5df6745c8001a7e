"""What every optimizer is."""

from collections.abc import Callable
from dataclasses import dataclass

from model import limits
from model.arrays import Floats
from model.objective import Objective
from model.parameters import Option, Values

# Called with the weights after each update. It raises StopIteration when the run is over.
Report = Callable[[Floats], None]


@dataclass(frozen=True, kw_only=True)
class Optimizer(Option):
    # Runs until `report` stops it, or returns when it can get no further.
    minimize: Callable[[Objective, Floats, Values, Report], None]
    # The update, one equation a line: w the weights, g the gradient, η the rate.
    rule: str
    # For an optimizer that has a rate: the one to take when the user has set none.
    automatic_rate: Callable[[Objective, Values], float] | None = None
    # The modules that `minimize` imports.
    libraries: tuple[str, ...] = ()


def refusal_for(name: str, square_matrix: bool = False, l1: bool = False) -> Callable[[Values], str | None]:
    def refusal(values: Values) -> str | None:
        if values.get("l1") and not l1:
            return f"{name} cannot go with an L1 penalty, which needs gd or sgd."
        if square_matrix and values.get("weight_count", 0) > limits.SQUARE_MATRIX_WEIGHTS:
            return (
                f"{name} needs a square matrix, so its limit is {limits.SQUARE_MATRIX_WEIGHTS:,} parameters, "
                f"and this model has {values['weight_count']:,}. lbfgs would work."
            )
        return None

    return refusal
