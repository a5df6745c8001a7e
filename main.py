"""Boundary Lab: opens the window, or runs a command."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from model.errors import InputError

BAD_INPUT = 2
INTERRUPTED = 130


def use_one_blas_thread() -> None:
    """NumPy and SciPy each bring a thread pool, and the two fight. Call this before importing either."""
    for library in ("OPENBLAS_NUM", "OMP_NUM", "MKL_NUM", "VECLIB_MAXIMUM"):
        os.environ.setdefault(f"{library}_THREADS", "1")


def main(words: Sequence[str] | None = None) -> int:
    use_one_blas_thread()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        from model.command_line import parse

        return run(parse(sys.argv[1:] if words is None else words))
    except InputError as error:
        print(f"boundary-lab: {error}", file=sys.stderr)
        return BAD_INPUT
    except MemoryError:
        print("boundary-lab: There is not enough memory for this data and model.", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        # Whoever reads the output has had enough. Python would try to flush the rest as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED


def run(arguments: Namespace) -> int:
    """Each command imports only what it needs, so `fit` never loads Qt."""
    if arguments.command == "lessons":
        from model.lessons.catalogue import shipped

        print(*shipped(), sep="\n", flush=True)
        return 0

    if arguments.command == "fit":
        from model.report import fit

        print(fit(arguments), flush=True)
        return 0

    from gui.display import explain_failures_to_start

    if arguments.command == "render":
        explain_failures_to_start(needs_display=False)
        from gui.export.render_command import render

        return render(arguments)

    # Starting up makes many objects and no garbage. The window turns this on again.
    gc.disable()
    explain_failures_to_start()
    from gui.app import run_window

    return run_window(arguments)


if __name__ == "__main__":
    sys.exit(main())
