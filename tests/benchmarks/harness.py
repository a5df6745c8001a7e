"""What every benchmark uses. A bench_*.py file defines `rows()`, which yields Rows."""

import math
import os
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

WINDOW_SIZE = (1400, 900)


@dataclass(frozen=True)
class Row:
    work: str
    ours_ms: float
    peer: str = ""
    peer_ms: float = math.nan
    # The least that peer / ours may be. "At most three times the peer's time" is 1 / 3.
    target: float | None = None
    # The most that ours may be.
    ceiling: float | None = None
    # Of all three figures, where they are not times.
    unit: str = "ms"

    @property
    def ratio(self) -> float:
        return self.peer_ms / self.ours_ms if self.ours_ms else math.nan

    @property
    def met(self) -> bool | None:
        if self.target is None and self.ceiling is None:
            return None
        is_fast = self.target is None or self.ratio >= self.target
        return is_fast and (self.ceiling is None or self.ours_ms <= self.ceiling)


def once_ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def median_ms(work: Callable[[], object], repeats: int = 7, warm_ups: int = 1) -> float:
    for _ in range(warm_ups):
        work()
    return statistics.median(once_ms(work) for _ in range(repeats))


def fresh_seed() -> int:
    """New for each `make bench`, so that nothing is tuned to one dataset. BENCH_SEED repeats a run."""
    return int(os.environ.setdefault("BENCH_SEED", str(int.from_bytes(os.urandom(3)))))


def peak_mib() -> float:
    """The most memory that this process has held."""
    return _status_mib("VmHWM")


def resident_mib() -> float:
    return _status_mib("VmRSS")


def _status_mib(name: str) -> float:
    """Only on Linux. getrusage would not do, for its peak is handed on from parent to child."""
    status = Path("/proc/self/status")
    return int(status.read_text().split(f"{name}:")[1].split()[0]) / 1024 if status.exists() else math.nan
