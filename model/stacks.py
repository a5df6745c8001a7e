"""Points that lie exactly on one another, and so look like one."""

from collections import Counter, defaultdict

from model.arrays import Floats, Ints

Place = tuple[float, float]


def stacks(positions: Floats, labels: Ints) -> dict[Place, Counter[int]]:
    """For each place that has more than one point: how many of each label."""
    found: dict[Place, Counter[int]] = defaultdict(Counter)
    for (x, y), label in zip(positions.tolist(), labels.tolist(), strict=True):
        found[x, y][label] += 1
    return {place: counts for place, counts in found.items() if counts.total() > 1}
