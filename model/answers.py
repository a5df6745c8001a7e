"""A model's answers as the columns of a table."""

from collections.abc import Sequence

import numpy as np

from model.arrays import Floats, Ints
from model.outputs import winners
from model.predictor import Predictor


def output_titles(predictor: Predictor, names: Sequence[str]) -> list[str]:
    """`names` follow the predictor's classes."""
    if predictor.output.has_probabilities:
        return [f"P({name})" for name in names]
    # A single score is the second class's.
    count = len(predictor.scores(predictor.problem.dataset.points[:1]))
    return [f"score({name})" for name in names[-count:]]


def answers(predictor: Predictor, points: Floats) -> tuple[Ints, Floats]:
    """Each point's place among the predictor's classes, and a row of numbers for each title."""
    scores, output = predictor.scores(points), predictor.output
    with np.errstate(all="ignore"):
        numbers = output.probabilities(scores) if output.has_probabilities else scores
        return winners(predictor.class_scores(scores)), numbers
