"""Two exact ways to find the k nearest of N × F points. Each search gives n × k rows, the nearest first."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats, Ints
from model.interruption import checkpoint

Search = Callable[[Floats], Ints]

DISTANCES_AT_ONCE = 2_000_000


def tree_search(points: Floats, k: int) -> Search:
    """SciPy's k-d tree, which looks at few of the points while there are few features."""
    from scipy.spatial import KDTree

    # A tree cannot tell copies of a point apart, and would visit them all. Only k of them can matter.
    rows = _shuffled(len(points))
    rows = rows[np.lexsort(points[rows].T)]
    in_order = points[rows]
    needed = np.append(np.ones(k, bool), (in_order[k:] != in_order[:-k]).any(axis=1))
    rows, tree = rows[needed], KDTree(in_order[needed], balanced_tree=False)

    def search(queries: Floats) -> Ints:
        # The tree takes only finite numbers, and finds nothing at a distance that overflows.
        found = tree.query(np.clip(np.nan_to_num(queries), -1e150, 1e150), k)[1]
        return rows[np.reshape(found, (-1, k))]

    return search


def full_search(points: Floats, k: int) -> Search:
    """Every distance, by one matrix product: ‖p − q‖² = ‖p‖² − 2 p·q + ‖q‖², whose last term is common."""
    rows, centre = _shuffled(len(points)), points.mean(axis=0)
    # The k nearest lie in the k groups with the least minima, which spares a search through the rest.
    members = max(int(np.sqrt(len(points) / k)), 1)
    groups = -(-len(points) // members)
    table = np.zeros((groups * members, points.shape[1] + 1))
    offsets = np.subtract(points[rows], centre, out=table[: len(points), :-1])
    table[:, -1] = np.finfo(float).max
    table[: len(points), -1] = np.einsum("nf,nf->n", offsets, offsets)

    def search(queries: Floats) -> Ints:
        found = np.empty((len(queries), k), np.intp)
        together = max(DISTANCES_AT_ONCE // len(table), 16)
        for first in range(0, len(queries), together):
            checkpoint()
            some = queries[first : first + together]
            distances = np.column_stack([2 * (centre - some), np.ones(len(some))]) @ table.T
            minima = distances.reshape(len(some), members, groups).min(axis=1)
            nearest_groups = np.argpartition(minima, k - 1, axis=1)[:, :k, None]
            candidates = (nearest_groups + groups * np.arange(members)).reshape(len(some), -1)
            order = np.argsort(np.take_along_axis(distances, candidates, axis=1), axis=1)[:, :k]
            found[first : first + together] = np.take_along_axis(candidates, order, axis=1)
        return rows.take(found, mode="clip")

    return search


def _shuffled(count: int) -> Ints:
    """A fixed order that settles ties. The file's own would favour the class that comes first in it."""
    return np.random.default_rng(0).permutation(count)
