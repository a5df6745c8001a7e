"""A frame in a few words."""

import numpy as np

from model.arrays import Floats
from model.classifiers.learner import Status
from model.frame import Frame
from model.plane import Plane
from model.predictor import Predictor
from model.viewport import Viewport
from model.wording import chance, counted, number, to_resolution

ENDINGS = {
    Status.CONVERGED: "converged",
    Status.LIMIT: "iteration limit reached",
    Status.SEPARABLE: "separable",
    Status.DIVERGED: "diverged",
    Status.STALLED: "stalled",
}
MOST_CLASSES_NAMED = 3


def summary(frame: Frame) -> list[str]:
    moment = frame.moment
    if moment is None:
        return [counted(len(frame.dataset), "point")]
    step, dataset, predictor = moment.step, moment.run.dataset, moment.predictor
    parts = [f"loss {number(step.loss)}"]
    for rows, accuracy, words in (
        (dataset.training, step.accuracy, "{:,} of {:,} right"),
        (dataset.testing, step.test_accuracy, "held out {:,} of {:,}"),
    ):
        if count := np.count_nonzero(rows):
            wrong = np.count_nonzero(predictor.mistakes & rows) if predictor.is_shifted else None
            parts.append(words.format(round(accuracy * count) if wrong is None else count - wrong, count))
    if predictor.is_shifted:
        parts.append(f"threshold {chance(predictor.threshold)}")
    if moment.is_last and moment.run.history.status:
        parts.append("solved directly" if moment.run.learner.direct else ENDINGS[moment.run.history.status])
    return parts


def answer_at(predictor: Predictor | None, plane: Plane, viewport: Viewport, pixel: Floats) -> str:
    """The likeliest classes at a pixel, and where that is."""
    coordinates = viewport.coordinates(pixel[None])
    x, y = map(to_resolution, coordinates[0].tolist(), (4 * size for size in viewport.pixel_size))
    place = x if plane.kind == "line" else f"({x}, {y})"
    if predictor is None:
        return place
    point, names = plane.points(coordinates), [name[:20] for name in predictor.problem.class_names]
    probabilities = predictor.probabilities(point)
    values = (predictor.scores(point) if probabilities is None else probabilities)[:, 0]
    names, kind = names[-len(values) :], "score" if probabilities is None else "P"
    shown = sorted(np.argsort(-values, kind="stable")[:MOST_CLASSES_NAMED])
    written = [number(value, 2) if probabilities is None else f"{value:.3f}" for value in values]
    return "  ".join(f"{kind}({names[row]}) = {written[row]}" for row in shown) + f"  at {place}"
