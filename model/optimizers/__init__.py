"""The registry of optimizers."""

from model.optimizers.first_order import ADAGRAD, ADAM, GD, HEAVY_BALL, NESTEROV, RMSPROP, SGD
from model.optimizers.newton import NEWTON
from model.optimizers.scipy_methods import BFGS, CG, LBFGS, NELDER_MEAD
from model.parameters import Choice

OPTIMIZERS = {
    optimizer.name: optimizer
    for optimizer in (
        GD,
        SGD,
        HEAVY_BALL,
        NESTEROV,
        ADAGRAD,
        RMSPROP,
        ADAM,
        CG,
        BFGS,
        LBFGS,
        NEWTON,
        NELDER_MEAD,
    )
}

OPTIMIZER = Choice(
    name="optimizer",
    label="Optimizer",
    help="The method that looks for the weights with the least loss.",
    default="gd",
    options=OPTIMIZERS,
    misplaced="that classifier has no choice of optimizer.",
)
