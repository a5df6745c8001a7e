"""Maximum-likelihood moments, and what to do where a covariance is singular."""

import numpy as np

from model.arrays import Floats
from model.interruption import checkpoint

# An eigenvalue of a correlation matrix that is below this is rounding error.
FLAT = 1e-10
# A flat direction gets at most this share of the class's own variance, so that a line still looks like one.
THIN = 0.04


def centred(points: Floats) -> tuple[Floats, Floats]:
    """The mean of F × n points, and their offsets from it. Equal values give offsets of exactly 0."""
    offsets = points - points[:, :1]
    shift = offsets.mean(axis=1)
    offsets -= shift[:, None]
    return points[:, 0] + shift, offsets


def flat_directions(covariance: Floats) -> Floats:
    """Orthonormal columns that span the directions with no variance. Being small is not being flat."""
    checkpoint()
    deviations = np.sqrt(np.diag(covariance))
    deviations[deviations == 0] = 1
    variances, directions = np.linalg.eigh(covariance / deviations / deviations[:, None])
    return np.linalg.qr(directions[:, variances < FLAT] / deviations[:, None]).Q


def kept_thin(variance: float, own: float) -> float:
    """The variance for a flat direction of a class whose variances sum to `own`."""
    return min(variance, THIN * own) if own > FLAT else variance


def widened(covariances: Floats, total: Floats, share: float) -> tuple[Floats, list[bool]]:
    """The covariances made invertible, and which of them were not.

    A flat direction gets that share of the variance that all the points have along it, and no other
    direction changes. `total` is the covariance of all the points, whose features have a variance near 1.
    """
    # Where all the points are flat, every class is widened alike, which favours none.
    idle = flat_directions(total)
    has_redundant_features = idle.shape[1] > np.count_nonzero(np.diag(total) == 0)
    own_variances = np.trace(covariances, axis1=1, axis2=2)
    covariances, singular = covariances + share * idle @ idle.T, []
    for covariance, own in zip(covariances, own_variances, strict=True):
        flat = flat_directions(covariance)
        if flat.size:
            along = max(np.trace(flat.T @ total @ flat) / flat.shape[1], FLAT)
            covariance += kept_thin(share * along, own) * flat @ flat.T
            # Rounding in that sum must not leave a much smaller variance negative.
            covariance += FLAT * np.diag(np.diag(covariance))
        singular.append(bool(flat.size or has_redundant_features))
    return covariances, singular
