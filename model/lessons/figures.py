"""A figure, such as “loss run=2 digits=6”, and a goal's condition, such as “right >= 6”."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from model import limits
from model.errors import InputError
from model.frame import Frame
from model.lessons.checks import one_of, place_among
from model.lessons.quantities import QUANTITIES, NotReadyError, Question, Value
from model.parameters import Integer, Matrix, Number, Parameter, Switch, declared
from model.settings import ROOTS
from model.wording import number, percent

WAITING, NO_ANSWER = "…", "–"
SETTINGS = {f"settings.{name}": parameter for name, parameter in declared(ROOTS).items()}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _whole(name: str, low: int, high: int) -> Integer:
    return Integer(name=name, label=f"“{name}”", help="", default=None, low=low, high=high)


_NUMBER = Number(name="", label="The value", help="", default=None, low=-1e100, high=1e100)
OPTIONS: dict[str, Parameter] = {
    "run": _whole("run", 1, limits.RUNS),
    "digits": _whole("digits", 0, 12),
    "n": _whole("n", 1, limits.FEATURES),
    "point": _whole("point", 1, limits.ROWS),
    "iteration": _whole("iteration", 0, limits.ITERATIONS),
    "at": Matrix(name="at", label="“at”", help="", default=None),
    "accuracy": _NUMBER.but(label="“accuracy”", low=0, high=1),
    "loss": _NUMBER.but(label="“loss”"),
}


def is_behind(frame: Frame, place: int) -> bool:
    """Whether that run is still catching up with the experiment."""
    experiment, moment = frame.experiment, frame.moments[place]
    if moment is None:
        return frame.moving
    is_other = moment.run.dataset is not frame.dataset or moment.run.settings != experiment.runs[place]
    return is_other or (experiment.iteration is None and not moment.is_last)


@dataclass(frozen=True, eq=False)
class Figure:
    name: str
    options: Mapping[str, Any]

    @classmethod
    def parse(cls, text: str) -> Self:
        first, *pairs = re.split(r"\s+(?=[\w-]+\s*=)", text.strip())
        name = one_of(first, [*QUANTITIES, *SETTINGS], "figure")
        allowed = ("run", "digits", *(QUANTITIES[name].options if name in QUANTITIES else ()))
        options = {}
        for pair in pairs:
            key, value = (part.strip() for part in pair.split("=", 1))
            one_of(key, allowed, f"option of “{name}”")
            options[key] = OPTIONS[key].read(value) if key in OPTIONS else value.strip('"')
        return cls(name, options)

    def value(self, frame: Frame) -> Any:
        """Raises NotReadyError, or InputError where this experiment has no such figure."""
        experiment = frame.experiment
        place = place_among(self.options.get("run", experiment.selected + 1), len(experiment.runs), "run")
        if is_behind(frame, place):
            raise NotReadyError
        if (moment := frame.moments[place]) is None:
            raise InputError("There is no model.")
        if self.name in SETTINGS:
            value = moment.run.learner.values.get(SETTINGS[self.name].name)
        else:
            with np.errstate(all="ignore"):
                value = QUANTITIES[self.name].answer(Question(moment, frame.view, self.options))
        if value is None or (isinstance(value, float) and math.isnan(value)):
            raise InputError("It does not apply.")
        return value

    def written(self, frame: Frame) -> str:
        try:
            value = self.value(frame)
        except NotReadyError:
            return WAITING
        except InputError:
            return NO_ANSWER
        return SETTINGS[self.name].write(value) if self.name in SETTINGS else self._write(value)

    def _write(self, value: Value) -> str:
        quantity = QUANTITIES[self.name]
        digits = self.options.get("digits", quantity.digits)
        if isinstance(value, str):
            return value
        if isinstance(value, int):
            return f"{value:,}"
        if quantity.is_share:
            return percent(value, digits)
        # A likelihood is of interest however small; any other number that small is zero to the reader.
        if abs(value) < 1e7 and (self.name != "likelihood" or value > 0.01):
            return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")
        return _with_power_of_ten(value)


def _with_power_of_ten(value: float) -> str:
    if not math.isfinite(value):
        return number(value)
    if value == 0:
        return "almost 0"
    digits, power = f"{value:.1e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits.replace('-', '−')}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10{raised}"


@dataclass(frozen=True, eq=False)
class Condition:
    figure: Figure
    comparison: str
    wanted: Any

    @classmethod
    def parse(cls, text: Any) -> Self:
        found = re.fullmatch(r"(.+)\s(<=|>=|!=|=|<|>)\s(.+)", str(text)[:500].strip())
        if not found:
            raise InputError(f"“{str(text)[:60]}” is not like “right >= 6”, with spaces around the sign.")
        figure, comparison, written = Figure.parse(found[1]), found[2], found[3].strip()
        wanted: Any = written.strip('"')
        if isinstance(setting := SETTINGS.get(figure.name), Switch):
            wanted = setting.read({"true": True, "false": False}.get(written, written))
        elif setting:
            wanted = setting.read(wanted)
        elif not QUANTITIES[figure.name].is_text:
            wanted = _NUMBER.read(written.removesuffix("%")) / (100 if written.endswith("%") else 1)
        if comparison not in ("=", "!=") and type(wanted) not in (int, float):
            raise InputError(f"“{figure.name}” is not a number, so it goes only with = and !=.")
        return cls(figure, comparison, wanted)

    def holds(self, frame: Frame) -> bool:
        try:
            return bool(COMPARISONS[self.comparison](self.figure.value(frame), self.wanted))
        except (NotReadyError, InputError):
            return False
