"""A neural network: layers of logistic-like units, each feeding the next."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from model.arrays import Floats, Mask
from model.classifiers.learner import Classifier
from model.classifiers.optimized import L1, L2, LOSS, OptimizedLearner, probability_loss, score_rows
from model.objective import Backward, ScoreFunction
from model.optimizers import OPTIMIZER
from model.outputs import Softmax, sigmoid
from model.parameters import ITERATIONS, SEED, Choice, Layers, Option
from model.problem import Problem


@dataclass(frozen=True, kw_only=True)
class Activation(Option):
    formula: str
    # a = f(z). It may overwrite z, unless the slope needs it.
    apply: Callable[[Floats], Floats]
    # f′, from z and a.
    slope: Callable[[Floats, Floats], Floats | Mask]
    # Starting weights have a standard deviation of this over the root of the unit's number of inputs.
    gain: float
    rate_factor: float


def _tanh(z: Floats) -> Floats:
    """In place. 2σ(2z) − 1 is the same curve, and in float64 three times as fast as NumPy's own."""
    if z.dtype == np.float32:
        return np.tanh(z, out=z)
    z *= -2
    with np.errstate(over="ignore"):
        np.exp(z, out=z)
    z += 1
    np.divide(2, z, out=z)
    z -= 1
    return z


def _tanh_slope(z: Floats, a: Floats) -> Floats:
    squares = np.square(a)
    return np.subtract(1, squares, out=squares)


SIGMOID = Activation(
    name="sigmoid",
    label="Sigmoid",
    help="Each unit is a logistic regression, with an output between 0 and 1.",
    formula="1 / (1 + exp(−z))",
    apply=sigmoid,
    slope=lambda z, a: a * (1 - a),
    gain=3.0,
    rate_factor=0.7,
)
TANH = Activation(
    name="tanh",
    label="Tanh",
    help="A sigmoid stretched to run from −1 to 1, which learns faster.",
    formula="tanh(z)",
    apply=_tanh,
    slope=_tanh_slope,
    gain=1.0,
    rate_factor=0.3,
)
RELU = Activation(
    name="relu",
    label="ReLU",
    help="Zero on one side and a ramp on the other, so the boundary is made of straight pieces.",
    formula="max(0, z)",
    apply=lambda z: np.maximum(z, 0, out=z),
    slope=lambda z, a: a > 0,
    gain=2**0.5,
    rate_factor=0.2,
)
SINE = Activation(
    name="sine",
    label="Sine",
    help="A wave, which suits patterns that repeat.",
    formula="sin(z)",
    apply=np.sin,
    slope=lambda z, a: np.cos(z),
    gain=1.0,
    rate_factor=0.2,
)
ACTIVATIONS = {activation.name: activation for activation in (SIGMOID, TANH, RELU, SINE)}

ACTIVATION = Choice(
    name="activation",
    label="Activation",
    help="The curve that each hidden unit applies to its weighted sum.",
    default="tanh",
    options=ACTIVATIONS,
    reshapes=True,
)
LAYERS = Layers(
    name="layers",
    label="Hidden layers",
    help="How many units each hidden layer has, such as 16,16.",
    default=(16, 16),
    reshapes=True,
)
# The rates suit a network of up to this many hidden units. In a larger one more weights move at once.
USUAL_UNITS = 32


class NetworkScores(ScoreFunction):
    """z = W a + b and a = f(z), layer after layer. The last layer's z are the scores."""

    def __init__(self, sizes: tuple[int, ...], activation: Activation, seed: int) -> None:
        self.activation, self.seed = activation, seed
        self.shapes = [(units, inputs + 1) for inputs, units in pairwise(sizes)]
        self._spans = list(pairwise(accumulate((rows * columns for rows, columns in self.shapes), initial=0)))
        self.width = max(*sizes[1:], 3)
        self.rate_factor = activation.rate_factor * min(1.0, USUAL_UNITS / sum(sizes[1:-1]))
        self.penalized = np.ones(self._spans[-1][1])
        for layer in self.layers(self.penalized):
            layer[:, -1] = 0

    def layers(self, weights: Floats) -> list[Floats]:
        return [weights[a:b].reshape(shape) for (a, b), shape in zip(self._spans, self.shapes, strict=True)]

    def start(self) -> Floats:
        """Random, so that the units differ, and scaled so that the signal neither dies nor saturates."""
        weights = np.random.default_rng(self.seed).standard_normal(len(self.penalized))
        *hidden, last = self.layers(weights)
        for layer in hidden:
            layer *= self.activation.gain / np.sqrt(layer.shape[1] - 1)
        last *= 0.5 / np.sqrt(last.shape[1] - 1)
        return weights

    def signals(self, layers: list[Floats], inputs: Floats) -> tuple[list[Floats], list[Floats]]:
        """Every layer's z, and every hidden layer's a."""
        sums: list[Floats] = [layers[0] @ inputs]
        outputs: list[Floats] = []
        for layer in layers[1:]:
            outputs.append(self.activation.apply(sums[-1]))
            sums.append(layer[:, :-1] @ outputs[-1])
            sums[-1] += layer[:, -1:]
        return sums, outputs

    def forward(self, weights: Floats, inputs: Floats) -> tuple[Floats, Backward]:
        layers = self.layers(weights)
        sums, outputs = self.signals(layers, inputs)

        def backward(slopes: Floats) -> Floats:
            """The chain rule, from the last layer to the first."""
            gradient = np.empty_like(weights)
            parts = self.layers(gradient)
            for n in reversed(range(len(outputs))):
                parts[n + 1][:, :-1] = slopes @ outputs[n].T
                parts[n + 1][:, -1] = slopes.sum(axis=1)
                slopes = np.dot(layers[n + 1][:, :-1].T, slopes)
                slopes *= self.activation.slope(sums[n], outputs[n])
            parts[0][:] = slopes @ inputs.T
            return gradient

        return sums[-1], backward


class NetworkLearner(OptimizedLearner):
    takes_float32 = True
    function: NetworkScores

    def __init__(self, problem: Problem) -> None:
        values, rows = problem.values, score_rows(problem)
        self.activation = ACTIVATIONS[values["activation"]]
        sizes = (len(problem.encoder.names), *values["layers"], rows)
        function = NetworkScores(sizes, self.activation, values["seed"])
        super().__init__(problem, function, probability_loss(values, softmax=rows > 1), Softmax())

    def layers(self, weights: Floats) -> list[Floats]:
        """Each layer's units × (inputs + 1) matrix, bias last. The last one gives the scores."""
        return self.function.layers(weights)

    def activations(self, weights: Floats, inputs: Floats) -> list[Floats]:
        """Each hidden layer's outputs, units × n."""
        return self.function.signals(self.layers(weights.astype(inputs.dtype, copy=False)), inputs)[1]


NETWORK = Classifier(
    name="network",
    label="Neural network",
    help="Layers of simple units that learn their own features, and so can draw any curve.",
    family="Network",
    parameters=(LAYERS, ACTIVATION, SEED, LOSS, L2, L1, OPTIMIZER.but(default="adam"), ITERATIONS),
    build=NetworkLearner,
)
