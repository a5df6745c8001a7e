"""A model as a short Python script that needs only NumPy.

The user's text gets into it only through `repr`, so a name can never become code.
"""

from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

import numpy as np

from model.arrays import Floats
from model.atomic import replacing
from model.classifiers import CLASSIFIERS
from model.classifiers.bernoulli import IMPOSSIBLE, BernoulliLearner
from model.classifiers.gaussian import GaussianLearner
from model.classifiers.network import NetworkLearner
from model.classifiers.tree import NONE, TreeLearner
from model.errors import InputError
from model.interruption import checkpoint
from model.outputs import SeparateSigmoids, Shares
from model.predictor import Predictor

SCRIPT = '''\
"""{title}, exported from Boundary Lab.

Import it, or run it with points as arguments: python model.py {example}
Each function takes one row a point, with the FEATURES in order and in the data's units.
"""

import sys

import numpy as np

{constants}


def encode(points):
    """The features that the model sees."""
{encode}
    return features


def scores(points):
    """{meaning}"""
    x = encode(points)
{scores}
{probabilities}

def predict(points):
    """The name of each point's class."""
    return [CLASSES[int(n)] for n in {choice}]


if __name__ == "__main__":
    for point in sys.argv[1:]:
        print(predict([float(number) for number in point.split(",")])[0])
'''
PROBABILITIES = '''

def probabilities(points):
    """One column a class."""
{}
'''
SOFTMAX = (
    "powers = np.exp(s - s.max(axis=1, keepdims=True))\nreturn powers / powers.sum(axis=1, keepdims=True)"
)
ACTIVATIONS = {
    "sigmoid": "np.exp(-np.logaddexp(0, -z))",
    "tanh": "np.tanh(z)",
    "relu": "np.maximum(z, 0)",
    "sine": "np.sin(z)",
}

# Named constants as source, and the body of `scores`.
Source = tuple[dict[str, str], str]


def has_script(predictor: Predictor) -> bool:
    learner = predictor.learner
    families = GaussianLearner | BernoulliLearner | NetworkLearner | TreeLearner
    return isinstance(learner, families) or learner.linear_rows(predictor.weights) is not None


def write_script(path: Path, predictor: Predictor) -> None:
    text = script(predictor)
    with replacing(path) as file:
        file.write(text.encode())


def script(predictor: Predictor) -> str:
    problem, scale = predictor.problem, predictor.problem.encoder.scale
    constants = {"FEATURES": repr(list(problem.dataset.feature_names)), "CLASSES": repr(problem.class_names)}
    encode = "z = np.asarray(points, dtype=float).reshape(-1, len(FEATURES))\n"
    if scale.mean.any() or (scale.deviation != 1).any():
        constants |= {"MEAN": _array(scale.mean), "DEVIATION": _array(scale.deviation)}
        encode += "z = (z - MEAN) / DEVIATION\n"
    numbers, scores = _model(predictor)
    is_single = len(predictor.scores(problem.dataset.points[:1])) == 1
    if predictor.is_shifted:
        numbers["THRESHOLD"] = repr(float(predictor.threshold))
        choice = "probabilities(points)[:, 1] > THRESHOLD"
    elif is_single:
        choice = f"scores(points)[:, 0] > {predictor.output.cut!r}"
    else:
        choice = "scores(points).argmax(axis=1)"
    return SCRIPT.format(
        title=CLASSIFIERS[problem.values["classifier"]].label,
        example=",".join(f"{value:.3g}" for value in problem.dataset.points[0]),
        constants="\n".join(f"{name} = {value}" for name, value in (constants | numbers).items()),
        encode=_inset(encode + problem.encoder.expansion.code()),
        meaning="One column, which scores the second class." if is_single else "One column a class.",
        scores=_inset(scores),
        probabilities=_probabilities(predictor, is_single),
        choice=choice,
    )


def _probabilities(predictor: Predictor, is_single: bool) -> str:
    if not predictor.output.has_probabilities:
        return ""
    if isinstance(predictor.output, Shares):
        body = "return scores(points)"
    elif isinstance(predictor.output, SeparateSigmoids):
        body = f"s = -np.logaddexp(0, -scores(points))  # the logarithm of each class's sigmoid\n{SOFTMAX}"
    elif is_single:
        body = (
            "s = scores(points)\nreturn np.exp(-np.logaddexp(0, np.hstack([s, -s])))  # sigmoid of -s and s"
        )
    else:
        body = f"s = scores(points)\n{SOFTMAX}"
    return PROBABILITIES.format(_inset(body))


def _model(predictor: Predictor) -> Source:
    learner, weights = predictor.learner, predictor.weights
    if (rows := learner.linear_rows(weights)) is not None:
        return {
            "WEIGHTS": _array(rows[:, :-1]),
            "BIASES": _array(rows[:, -1]),
        }, "return x @ WEIGHTS.T + BIASES"
    if isinstance(learner, GaussianLearner):
        return _gaussians(learner, weights)
    if isinstance(learner, BernoulliLearner):
        return _bernoulli(learner, weights)
    if isinstance(learner, NetworkLearner):
        return _network(learner, weights)
    if isinstance(learner, TreeLearner):
        return _tree(learner, weights)
    label = CLASSIFIERS[learner.values["classifier"]].label
    raise InputError(f"{label} has no script. Linear, Gaussian, network and tree models do.")


def _gaussians(learner: GaussianLearner, weights: Floats) -> Source:
    means, spreads = np.split(weights, [learner.classes * learner.features])
    spreads = spreads.reshape(learner.covariance_shape)
    if spreads.ndim == 2:
        name, spread = "VARIANCES", "variances"
        squares, size = "((x - mean) ** 2 / variances).sum(axis=1)", "np.log(variances).sum()"
    else:
        name, spread = "COVARIANCES", "covariance"
        squares = "((x - mean) * np.linalg.solve(covariance, (x - mean).T).T).sum(axis=1)"
        size = "np.linalg.slogdet(covariance)[1]"
    constants = {
        "ORIGIN": _array(learner.units.mean),
        "UNIT": _array(learner.units.deviation),
        "PRIORS": _array(learner.priors),
        "MEANS": _array(means.reshape(learner.classes, -1)),
        name: _array(spreads),
    }
    return constants, (
        "x = (x - ORIGIN) / UNIT  # as the Gaussians are measured\n"
        "columns = []\n"
        f"for prior, mean, {spread} in zip(PRIORS, MEANS, {name}):\n"
        f"    squares = {squares}\n"
        f"    columns.append(np.log(prior) - 0.5 * {size} - 0.5 * squares)\n"
        "return np.column_stack(columns)"
    )


def _bernoulli(learner: BernoulliLearner, weights: Floats) -> Source:
    chances = weights.reshape(learner.classes, -1)
    return {"CUTS": _array(learner.cuts), "PRIORS": _array(learner.priors), "CHANCES_ON": _array(chances)}, (
        "on = (x > CUTS).astype(float)\n"
        f"if_on, if_off = np.log(np.maximum([CHANCES_ON, 1 - CHANCES_ON], {IMPOSSIBLE!r}))\n"
        "return np.log(PRIORS) + on @ if_on.T + (1 - on) @ if_off.T"
    )


def _network(learner: NetworkLearner, weights: Floats) -> Source:
    layers = "".join(f"{_array(layer)},\n" for layer in learner.layers(weights))
    return {"LAYERS": f"[  # one row a unit: its weights, then its bias\n{_inset(layers)}]"}, (
        "for layer in LAYERS:\n"
        "    z = x @ layer[:, :-1].T + layer[:, -1]\n"
        f"    x = {ACTIVATIONS[learner.activation.name]}\n"
        "return z  # the last layer has no activation"
    )


def _tree(learner: TreeLearner, weights: Floats) -> Source:
    nodes, names = learner.nodes(weights), learner.problem.encoder.names

    def lines(node: int, margin: str) -> Iterator[str]:
        checkpoint()
        if (feature := nodes.feature[node]) == NONE:
            yield f"{margin}return {nodes.counts[node].astype(int).tolist()}"
            return
        yield f"{margin}if point[{feature}] <= {float(nodes.threshold[node])!r}:  # {names[feature]!r}"
        yield from lines(nodes.children[node, 0], margin + "    ")
        yield from lines(nodes.children[node, 1], margin)

    return {}, (
        '\ndef leaf(point):\n    """How many training points of each class share its leaf."""\n'
        + "\n".join(lines(0, "    "))
        + "\n\ncounts = np.array([leaf(point) for point in x]).reshape(-1, len(CLASSES))\n"
        "return counts / counts.sum(axis=1, keepdims=True)"
    )


def _array(array: Floats) -> str:
    def nested(part: Floats) -> str:
        checkpoint()
        if part.ndim == 1:
            return repr(part.tolist()).replace("inf", "np.inf")
        return "[\n" + _inset("".join(f"{nested(row)},\n" for row in part)) + "]"

    return f"np.array({nested(array)})"


def _inset(code: str) -> str:
    return indent(code, "    ")
