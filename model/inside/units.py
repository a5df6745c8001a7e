"""A network as a diagram: its units, what each makes of the plane, and the weights between them."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.batch import block_slices
from model.classifiers.network import NetworkLearner
from model.interruption import checkpoint
from model.plane import Plane
from model.predictor import Predictor
from model.viewport import Viewport


@dataclass(frozen=True, eq=False)
class UnitLayer:
    # How many units it has. The arrays hold only the first few.
    size: int
    names: list[str]
    # Units × rows × columns: each one's output across the picture.
    maps: Floats
    # Units × the units shown of the layer before, and one bias a unit. Empty for the inputs.
    weights: Floats
    biases: Floats


def grid_points(plane: Plane, viewport: Viewport, side: int) -> Floats:
    """The points at the centres of side × side cells of the picture, row by row from the top."""
    ticks = (np.arange(side) + 0.5) / side
    pixels = np.stack(np.meshgrid(ticks * viewport.width, ticks * viewport.height), axis=-1)
    return plane.points(viewport.coordinates(pixels.reshape(-1, 2)))


def unit_outputs(predictor: Predictor, points: Floats) -> list[Floats]:
    """Units × points for each layer: the inputs, the hidden layers, and last the probabilities."""
    learner = predictor.learner
    assert isinstance(learner, NetworkLearner)
    with np.errstate(all="ignore"):
        inputs = predictor.problem.encoder.inputs(points)
        hidden = learner.activations(predictor.weights, inputs)
        last = learner.layers(predictor.weights)[-1]
        probabilities = learner.output.probabilities(last[:, :-1] @ hidden[-1] + last[:, -1:])
    return [np.nan_to_num(outputs) for outputs in (inputs[:-1], *hidden, probabilities[-len(last) :])]


def unit_map(predictor: Predictor, points: Floats, layer: int, unit: int) -> Floats:
    """One unit's output, with little memory however large the network."""
    parts = []
    for rows in block_slices(len(points), predictor.learner.width):
        checkpoint()
        parts.append(unit_outputs(predictor, points[rows])[layer][unit].copy())
    return np.concatenate(parts)


def unit_layers(
    predictor: Predictor, plane: Plane, viewport: Viewport, side: int, most: int
) -> list[UnitLayer]:
    learner = predictor.learner
    assert isinstance(learner, NetworkLearner)
    outputs = unit_outputs(predictor, grid_points(plane, viewport, side))
    matrices = [np.zeros((len(outputs[0]), 1)), *learner.layers(predictor.weights)]
    names = [
        list(predictor.problem.encoder.names),
        *([f"layer {n}, unit {u + 1}" for u in range(most)] for n in range(1, len(outputs) - 1)),
        [f"P({name})" for name in predictor.problem.class_names[-len(outputs[-1]) :]],
    ]
    return [
        UnitLayer(
            len(values),
            called[: min(most, len(values))],
            values[:most].reshape(-1, side, side),
            matrix[:most, :-1][:, :most],
            matrix[:most, -1],
        )
        for values, matrix, called in zip(outputs, matrices, names, strict=True)
    ]


def signed_shares(values: Floats) -> Floats:
    """From −1 to 1, with 0 staying 0. Values that are in that range already stay as they are."""
    return values / max(float(np.abs(values).max()), 1.0)
