"""What the table of results says in each column."""

from collections.abc import Callable
from typing import NamedTuple

from gui.compare.validation import Outcome
from model.comparison.cross_validation import CrossValidation
from model.comparison.results import Result
from model.wording import number, percent

NOTHING = "–"


class Column(NamedTuple):
    title: str
    # As wide as this text, so that columns hold still in playback.
    room: str
    help: str
    text: Callable[[Result, Outcome | None], str]


def _or_nothing(value: float | None, write: Callable[[float], str]) -> str:
    return NOTHING if value is None else write(value)


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.{2 if seconds < 10 else 0}f} s"
    return f"{1000 * seconds:.{1 if seconds < 0.1 else 0}f} ms"


def _validated(_: Result, outcome: Outcome | None) -> str:
    if isinstance(outcome, CrossValidation):
        return f"{100 * outcome.accuracy:.1f} ± {percent(outcome.deviation)}"
    return "refused" if outcome else NOTHING


COLUMNS = {
    "loss": Column(
        "Loss",
        "0.00e−00",
        "On the training points, with any penalty.",
        lambda r, _: _or_nothing(r.loss, number),
    ),
    "kind": Column(
        "Kind of loss",
        "",
        "Losses of different kinds cannot be compared. Go by the accuracy.",
        lambda r, _: r.loss_kind.label if r.loss_kind else "",
    ),
    "accuracy": Column(
        "Accuracy", "100.0%", "On the training points.", lambda r, _: _or_nothing(r.accuracy, percent)
    ),
    "held-out": Column(
        "Held out",
        "100.0%",
        "Accuracy on the points that were kept from training.",
        lambda r, _: _or_nothing(r.held_out_accuracy, percent),
    ),
    "validated": Column(
        "5-fold",
        "00.0 ± 00.0%",
        "Cross-validated accuracy at the end of training: the folds' mean and standard deviation. "
        "After an edit, cross-validate again.",
        _validated,
    ),
    "iterations": Column(
        "Iter.", "000,000", "Iterations done.", lambda r, _: _or_nothing(r.iterations, "{:,}".format)
    ),
    "evaluations": Column(
        "Eval.",
        "000,000",
        "Evaluations of the loss. An iteration with a line search takes several.",
        lambda r, _: _or_nothing(r.evaluations, "{:,}".format),
    ),
    "time": Column(
        "Time", "00.0 ms", "Processor time spent on training.", lambda r, _: _or_nothing(r.seconds, _duration)
    ),
    "status": Column("Status", "solved directly", "How the run stands.", lambda r, _: r.status),
}
# In a narrow window these give way, in this order. Each row's tooltip still has them.
DISPENSABLE = ("evaluations", "time", "iterations", "status", "accuracy")
