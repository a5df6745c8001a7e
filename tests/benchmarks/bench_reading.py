"""Reading a table with everything guessed, beside pandas told the dialect."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from model.data.reading import preview_table, read_table
from tests.benchmarks.harness import Row, fresh_seed, median_ms

PEER = "pandas.read_csv, told the dialect"


def _compare(work: str, path: Path, target: float | None, repeats: int, **dialect: str) -> Row:
    ours = median_ms(lambda: read_table(path), repeats)
    return Row(work, ours, PEER, median_ms(lambda: pd.read_csv(path, **dialect), repeats), target)


def rows() -> Iterator[Row]:
    random = np.random.default_rng(fresh_seed())
    tall = pd.DataFrame(random.normal(size=(1_000_000, 2)), columns=["x1", "x2"])
    tall["label"] = random.choice(["setosa", "versicolor", "virginica"], len(tall))
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        tall.to_csv(path, index=False)
        yield _compare("Read 1M × 3", path, 1 / 3, 5)
        yield Row("Preview 1M × 3", median_ms(lambda: preview_table(path), 3))

        tall["label"] = random.integers(3, size=len(tall))
        tall.round(4).to_csv(path, index=False, sep=";", decimal=",", lineterminator="\r\n")
        yield _compare("Read 1M × 3, short numbers, decimal commas", path, 1 / 3, 5, sep=";", decimal=",")

        pixels = random.integers(256, size=(1000, 784)) * (random.random((1000, 784)) < 0.2)
        wide = pd.DataFrame(pixels).add_prefix("pixel")
        wide.insert(0, "label", random.integers(10, size=len(wide)))
        header, body = wide.to_csv(index=False).split("\n", 1)
        path.write_text(f"{header}\n{body * 60}")
        yield _compare("Read 60,000 × 784", path, None, 1)
