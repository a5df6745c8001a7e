"""python -m tests.benchmarks [NAME...]: runs each bench_NAME.py in a process of its own."""

import json
import math
import os
import shutil
import subprocess
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from main import use_one_blas_thread
from tests.benchmarks.harness import Row, fresh_seed

FOLDER = Path(__file__).parent
MARK = "row: "


def measure(name: str) -> None:
    for row in import_module(f"tests.benchmarks.bench_{name}").rows():
        print(MARK + json.dumps(asdict(row), default=float), flush=True)


def line(row: Row) -> str:
    def figure(value: float) -> str:
        return "" if math.isnan(value) else f"{value:,.{0 if value >= 100 else 1}f} {row.unit}"

    goals = [f"≥ {row.target:.3g}×"] if row.target is not None else []
    goals += [f"≤ {figure(row.ceiling)}"] if row.ceiling is not None else []
    ratio = "" if math.isnan(row.ratio) else f"{row.ratio:.2f}×"
    verdict = {True: "met", False: "**missed**", None: ""}[row.met]
    return cells(
        row.work, figure(row.ours_ms), row.peer, figure(row.peer_ms), ratio, ", ".join(goals), verdict
    )


def cells(*texts: str) -> str:
    widths = (56, 10, 28, 10, 11, 10, 10)
    return "| " + " | ".join(text.ljust(width) for text, width in zip(texts, widths, strict=True)) + " |"


def compare(names: list[str]) -> int:
    known = sorted(path.stem.removeprefix("bench_") for path in FOLDER.glob("bench_*.py"))
    if unknown := set(names) - set(known):
        sys.exit(f"No benchmark called {', '.join(sorted(unknown))}. There are: {', '.join(known)}.")
    server, screen = [], "this display"
    if shutil.which("xvfb-run"):
        server, screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 3840x2160x24"], "Xvfb"
        os.environ["QT_QPA_PLATFORM"] = "xcb"
    elif sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        screen = os.environ["QT_QPA_PLATFORM"] = "offscreen"
    print(f"{os.cpu_count()} cores, windows on {screen}, BENCH_SEED={fresh_seed()}\n")
    print(cells("Work", "Ours", "Peer", "Peer's", "Peer / ours", "Target", "Result"))
    print(cells(*["---"] * 7), flush=True)
    failed = []
    for name in names or known:
        command = [*server, sys.executable, "-m", "tests.benchmarks", "--measure", name]
        with subprocess.Popen(command, cwd=FOLDER.parents[1], stdout=subprocess.PIPE, text=True) as process:
            for text in process.stdout:
                is_row = text.startswith(MARK)
                print(line(Row(**json.loads(text[len(MARK) :]))) if is_row else text.rstrip(), flush=True)
        if process.returncode:
            failed.append(name)
    if failed:
        print(f"\nDid not finish: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    use_one_blas_thread()
    if sys.argv[1:2] == ["--measure"]:
        measure(sys.argv[2])
    else:
        sys.exit(compare(sys.argv[1:]))
