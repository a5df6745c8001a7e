"""Naming runs by what makes each different."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from model.parameters import Choice, Matrix, Number, Parameter, Switch
from model.settings import Settings

# Said first, and with their capitals.
LEADING = ("classifier", "optimizer")
# Where the label and the value would read badly.
PHRASES = {
    ("feature-map", "none"): "plain features",
    ("standardize", True): "standardized",
    ("standardize", False): "not standardized",
    ("centre", True): "centred",
    ("centre", False): "not centred",
    ("batch", 0): "full batch",
    ("l1", 0): "no L1 penalty",
    ("l2", 0): "no L2 penalty",
}


def run_names(runs: Sequence[Settings]) -> list[str]:
    """A different name for each run.

    A setting is mentioned where it tells apart runs that would so far be called the same, and where it is
    neither the default nor common to all.
    """
    said: list[list[str]] = [[] for _ in runs]
    for name in _settings_in_order(runs):
        before = [list(phrases) for phrases in said]
        for run, phrases in zip(runs, said, strict=True):
            if name not in run.values:
                continue
            parameter, value = run.parameters[name], run[name]
            alike = [other for other, theirs in zip(runs, before, strict=True) if theirs == phrases]
            tells_apart = any(other.values.get(name, value) != value for other in alike)
            is_common = all(other.values.get(name) == value for other in runs)
            if tells_apart or (value != parameter.default and not is_common):
                phrases.append(_phrase(parameter, value))
    for run, phrases in zip(runs, said, strict=True):
        if run.start and any(other.start != run.start for other in runs):
            phrases.append(f"from iteration {run.start.iteration:,}" if run.start.iteration else "own start")
    names = [", ".join(said[n]) or run.option("classifier").label for n, run in enumerate(runs)]
    return _numbered(names)


class RunNames:
    """`run_names`, worked out again only when the runs change: pictures ask at every frame."""

    def __init__(self) -> None:
        self._runs: Sequence[Settings] = ()
        self._names: list[str] = []

    def of(self, runs: Sequence[Settings]) -> list[str]:
        if runs is not self._runs:
            self._runs, self._names = runs, run_names(runs)
        return self._names


def _settings_in_order(runs: Sequence[Settings]) -> list[str]:
    parameters = {name: parameter for run in runs for name, parameter in run.parameters.items()}
    return sorted(
        parameters, key=lambda name: (name not in LEADING, not isinstance(parameters[name], Choice))
    )


def _phrase(parameter: Parameter, value: Any) -> str:
    label = _within_sentence(parameter.label)
    if (parameter.name, value) in PHRASES:
        return PHRASES[parameter.name, value]
    if value is None:
        return f"automatic {label}"
    match parameter:
        case Choice():
            option = parameter.options[value].label
            return option if parameter.name in LEADING else _within_sentence(option)
        case Switch():
            return f"{label} {'on' if value else 'off'}"
        case Matrix():
            return f"own {label}"
        case Number() if isinstance(value, float):
            return f"{label} {value:.4g}"
    return f"{label} {parameter.write(value)}"


def _within_sentence(label: str) -> str:
    """Without its capital, unless it begins with something like L2 or ReLU."""
    return label[0].lower() + label[1:] if label.split()[0][1:].islower() else label


def _numbered(names: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered
