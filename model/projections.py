"""Two directions from which to look at many features. Points come standardized and centred, N × D."""

import numpy as np

from model.arrays import Floats, Ints, Mask
from model.data.dataset import Dataset

SAMPLE_CELLS = 2_000_000
SAMPLE_ROWS = 20_000
MANY_FEATURES = 200
STARTS = 16
TURNS = 80
# Added to the spread within classes, so that a feature that is constant in each cannot squash them to dots.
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
    """D × 2: Fisher's discriminants. Two classes have only one; the other is the greatest spread left.

    Four classes or more have more than two, and the plane is a mixture of them all.
    """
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
    useful = strengths > 1e-9 * strengths[-1]
    if useful.sum() > 2:
        # Scaled so that each class spreads by about 1 in every direction.
        discriminants = candidates @ mixtures[:, useful] / np.sqrt(strengths[useful])
        directions = discriminants @ _keeping_apart(means @ discriminants, counts)
    elif useful.sum() == 1:
        first = points @ directions[:, 0]
        carried = first @ points / (first @ first)
        spread = principal_directions(points - np.outer(first, carried))[:, 0]
        directions[:, 1] = spread - directions[:, 0] * (carried @ spread)
        if np.abs(points @ directions[:, 1]).max() < 1e-9:
            # The points lie on one line, so any direction across it will do.
            return principal_directions(points)
    return _upright(directions / np.linalg.norm(directions, axis=0))


def closest_plane(points: Floats, directions: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Origin and 2 × D axes: of all planes with these coordinates, the one that is nearest to the points."""
    centre = weights @ points / (weights.sum() or 1)
    offsets = (points - centre) * np.sqrt(weights)[:, None]
    axes = np.linalg.lstsq(offsets @ directions, offsets, rcond=1e-7)[0]
    # Where the points do not spread in both directions they cannot say how the plane lies.
    axes += (np.eye(2) - axes @ directions) @ np.linalg.pinv(directions)
    return centre - centre @ directions @ axes, axes


def _keeping_apart(means: Floats, counts: Ints) -> Floats:
    """Two orthonormal directions in which no two of the classes' means are close.

    Fisher's best two serve the classes that are far apart anyway, and pile up the rest. Here every pair
    repels with the energy 1 / (1 + distance²), and gradient descent turns the plane, from several starts.
    """
    one, other = np.triu_indices(len(means), 1)
    gaps, weights = means[one] - means[other], np.sqrt(counts[one] * counts[other])
    planes = np.linalg.qr(np.random.default_rng(0).normal(size=(STARTS, means.shape[1], 2))).Q
    for rate in np.linspace(0.3, 0, TURNS):
        seen = gaps @ planes
        closeness = 1 / (1 + seen[..., 0] ** 2 + seen[..., 1] ** 2)
        push = gaps.T @ (seen * (weights * closeness**2)[..., None])
        push -= planes @ (planes.swapaxes(1, 2) @ push)
        length = np.linalg.norm(push, axis=(1, 2), keepdims=True)
        planes = np.linalg.qr(planes + rate * push / np.maximum(length, 1e-300)).Q
    best = planes[(closeness @ weights).argmin()]
    return best @ principal_directions(means @ best * np.sqrt(counts)[:, None])


def _upright(directions: Floats) -> Floats:
    """An eigenvector's sign is arbitrary; fixing it keeps the picture from flipping."""
    return directions * np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
