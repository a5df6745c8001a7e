"""Two directions from which to look at many features. Points come standardized and centred, N × D."""

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.data.dataset import Dataset

SAMPLE_CELLS = 2_000_000
SAMPLE_ROWS = 20_000
MANY_FEATURES = 200
# Added to the spread within the classes, so that a feature that is constant in each cannot squash them to dots.
RIDGE = 0.1


def sample_of(dataset: Dataset, among: Mask) -> tuple[Floats, Ints]:
    """Enough of these rows to choose a plane from."""
    rows = np.flatnonzero(among)
    most = min(SAMPLE_ROWS, SAMPLE_CELLS // dataset.dimensions)
    if len(rows) > most:
        rows = np.random.default_rng(0).choice(rows, most, replace=False)
    return dataset.points[rows], dataset.labels[rows]


def principal_directions(points: Floats) -> Floats:
    """D × 2: the directions of greatest spread."""
    basis = np.eye(points.shape[1])
    if points.shape[1] > MANY_FEATURES:
        # Power iteration narrows the search to a few directions, in a tenth of the time.
        basis = np.random.default_rng(0).normal(size=(points.shape[1], 12))
        for _ in range(8):
            basis = np.linalg.qr(points.T @ (points @ basis)).Q
    within_basis = points @ basis
    return _upright(basis @ np.linalg.eigh(within_basis.T @ within_basis).eigenvectors[:, :-3:-1])


def separating_directions(points: Floats, labels: Ints) -> Floats:
    """D × 2: Fisher's discriminants. Two classes have only one; the other is the greatest spread left."""
    classes, places, counts = np.unique(labels, return_inverse=True, return_counts=True)
    if len(classes) < 2:
        return principal_directions(points)
    means = np.stack([points[labels == label].mean(axis=0) for label in classes])
    offsets = points - means[places]
    within = offsets.T @ offsets / len(points) + RIDGE * np.eye(points.shape[1])
    between = means * np.sqrt(counts / len(points))[:, None]
    # The discriminants are mixtures of these K directions, so only a K × K problem is left.
    candidates = np.linalg.solve(within, between.T)
    strengths, mixtures = np.linalg.eigh(between @ candidates)
    directions = candidates @ mixtures[:, :-3:-1]
    if strengths[-1] < 1e-12:
        return principal_directions(points)
    if strengths[-2] < 1e-9 * strengths[-1]:
        first = points @ directions[:, 0]
        carried = first @ points / (first @ first)
        spread = principal_directions(points - np.outer(first, carried))[:, 0]
        directions[:, 1] = spread - directions[:, 0] * (carried @ spread)
        if np.abs(points @ directions[:, 1]).max() < 1e-9:
            # The points lie on one line, so any direction across it will do.
            return principal_directions(points)
    return _upright(directions / np.linalg.norm(directions, axis=0))


def _upright(directions: Floats) -> Floats:
    """An eigenvector's sign is arbitrary; fixing it keeps the picture from flipping."""
    return directions * np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
