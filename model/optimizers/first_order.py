"""Optimizers that use the gradient alone. Each is a small update rule with its own memory."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

import numpy as np

from model import limits
from model.arrays import Floats
from model.objective import Objective
from model.optimizers.mini_batches import batch_rows
from model.optimizers.optimizer import Optimizer, Report, refusal_for
from model.parameters import SEED, Integer, Number, Parameter, Values

Gradient = Callable[[Floats], Floats]
# Yields the weights after each update, asking for the gradient once an update.
Rule = Callable[[Floats, Gradient, Values], Iterator[Floats]]

EPSILON = 1e-8

RATE = Number(
    name="rate",
    label="Rate",
    help="How far each update moves. Unless you set it, it is chosen to suit the data.",
    default=None,
    low=1e-300,
    high=1e6,
    usual=(0.001, 30),
    logarithmic=True,
)
BATCH = Integer(
    name="batch",
    label="Batch size",
    help="How many points each update learns from; 0 means all of them.",
    default=0,
    low=0,
    high=limits.ROWS,
    usual=(1, 256),
    logarithmic=True,
    rare=True,
)
MOMENTUM = Number(
    name="momentum",
    label="Momentum",
    help="The share of its memory of earlier gradients that each update keeps.",
    default=0.9,
    low=0,
    high=0.9999,
    usual=(0, 0.99),
)
DECAY = Number(
    name="decay",
    label="Decay",
    help="The share of its memory of squared gradients that each update keeps.",
    default=0.9,
    low=0,
    high=0.999999,
    usual=(0.5, 0.999),
    rare=True,
)


def gradient_descent(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Cauchy, 1847; on mini-batches, Robbins and Monro, 1951."""
    while True:
        w = w - values["rate"] * gradient(w)
        yield w


def momentum(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Polyak's heavy ball, 1964."""
    velocity = np.zeros_like(w)
    while True:
        velocity = values["momentum"] * velocity - values["rate"] * gradient(w)
        w = w + velocity
        yield w


def nesterov(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Nesterov, 1983, in the form of Sutskever and others, 2013."""
    velocity = np.zeros_like(w)
    while True:
        coasting = values["momentum"] * velocity
        velocity = coasting - values["rate"] * gradient(w + coasting)
        w = w + velocity
        yield w


def adagrad(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Duchi, Hazan and Singer, 2011."""
    squares = np.zeros_like(w)
    while True:
        g = gradient(w)
        squares = squares + g**2
        w = w - values["rate"] * g / (np.sqrt(squares) + EPSILON)
        yield w


def rmsprop(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Tieleman and Hinton, 2012."""
    squares, decay = np.zeros_like(w), values["decay"]
    while True:
        g = gradient(w)
        squares = decay * squares + (1 - decay) * g**2
        w = w - values["rate"] * g / (np.sqrt(squares) + EPSILON)
        yield w


def adam(w: Floats, gradient: Gradient, values: Values) -> Iterator[Floats]:
    """Kingma and Ba, 2015."""
    mean, squares = np.zeros_like(w), np.zeros_like(w)
    beta1, beta2 = values["momentum"], values["decay"]
    for t in count(1):
        g = gradient(w)
        mean = beta1 * mean + (1 - beta1) * g
        squares = beta2 * squares + (1 - beta2) * g**2
        w = w - values["rate"] * (mean / (1 - beta1**t)) / (np.sqrt(squares / (1 - beta2**t)) + EPSILON)
        yield w


def _follow(rule: Rule, objective: Objective, start: Floats, values: Values, report: Report) -> None:
    points, updates = len(objective.batch), count()

    def gradient(at: Floats) -> Floats:
        return objective(at, batch_rows(values, points, next(updates)) if values["batch"] else None).gradient

    for weights in rule(start, gradient, values):
        if objective.l1:
            # In place, so that the rule goes on from the shrunken weights.
            weights[:] = objective.shrink(weights, values["rate"])
        report(weights)


def first_order(
    name: str,
    label: str,
    help: str,
    update: Rule,
    rule: str,
    usual_rate: float,
    extra: tuple[Parameter, ...] = (),
    adaptive: bool = False,
    batch: Parameter = BATCH,
) -> Optimizer:
    def automatic_rate(objective: Objective, values: Values) -> float:
        # A rule that divides by the gradient's size has already undone half of the sharpness.
        caution = max(1.0, objective.sharpness) ** (0.5 if adaptive else 1)
        return float(f"{usual_rate * objective.function.rate_factor / caution:.2g}")

    # Its own help makes each optimizer's rate a different parameter, which does not carry over to another.
    rate = RATE.but(help=f"{RATE.help[:-1]}: {usual_rate:g} at most for {label}.")
    seed = SEED.but(when=lambda values: values["batch"] > 0, rare=True, reshapes=False)
    return Optimizer(
        name=name,
        label=label,
        help=help,
        rule=rule,
        parameters=(rate, *extra, batch, seed),
        minimize=partial(_follow, update),
        automatic_rate=automatic_rate,
        refusal=refusal_for(name, l1=update is gradient_descent),
    )


GD = first_order(
    "gd",
    "Gradient descent",
    "Steps straight downhill, by the rate times the gradient.",
    gradient_descent,
    "w ← w − η g",
    usual_rate=1,
)
SGD = first_order(
    "sgd",
    "Stochastic descent",
    "Gradient descent on a few random points at a time: cheap, noisy steps.",
    gradient_descent,
    "w ← w − η g, with g from one mini-batch",
    usual_rate=0.1,
    batch=BATCH.but(default=16, rare=False),
)
HEAVY_BALL = first_order(
    "momentum",
    "Momentum",
    "Gathers speed like a ball, so it crosses flat ground and swings less across a valley.",
    momentum,
    "v ← β v − η g\nw ← w + v",
    usual_rate=0.3,
    extra=(MOMENTUM,),
)
NESTEROV = first_order(
    "nesterov",
    "Nesterov",
    "Momentum that looks at the slope where it is about to land.",
    nesterov,
    "v ← β v − η g(w + β v)\nw ← w + v",
    usual_rate=0.3,
    extra=(MOMENTUM,),
)
ADAGRAD = first_order(
    "adagrad",
    "AdaGrad",
    "Slows each weight down by the size of all its gradients so far.",
    adagrad,
    "r ← r + g²\nw ← w − η g / (√r + ε)",
    usual_rate=0.5,
    adaptive=True,
)
RMSPROP = first_order(
    "rmsprop",
    "RMSProp",
    "Divides each weight's step by the size of its recent gradients.",
    rmsprop,
    "r ← ρ r + (1 − ρ) g²\nw ← w − η g / (√r + ε)",
    usual_rate=0.02,
    extra=(DECAY,),
    adaptive=True,
)
ADAM = first_order(
    "adam",
    "Adam",
    "Momentum and RMSProp together, corrected for starting at zero.",
    adam,
    "m ← β m + (1 − β) g\nr ← ρ r + (1 − ρ) g²\nw ← w − η (m / (1 − βᵗ)) / (√(r / (1 − ρᵗ)) + ε)",
    usual_rate=0.1,
    extra=(MOMENTUM.but(rare=True), DECAY.but(default=0.999)),
    adaptive=True,
)
