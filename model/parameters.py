"""Parameters, declared once as data.

The form, the command-line option, a saved file's validation and the reference all come from here.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from model import limits
from model.errors import InputError

Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Parameter(ABC):
    name: str
    label: str
    help: str
    # None means "automatic": worked out from the data.
    default: Any
    # Folded away in the window.
    rare: bool = False
    # Changing it gives the weights another shape or meaning, so a start that was set is dropped.
    reshapes: bool = False
    # Whether it applies, given the values declared before it.
    when: Callable[[Values], bool] | None = None
    # Where ignoring it would mislead: the refusal for giving it where it does not apply.
    misplaced: str = ""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def read(self, value: Any) -> Any:
        """A valid value from typed text or from plain data."""
        try:
            return self._convert(value)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"{self.label} must be {self.expected}, not “{str(value)[:40]}”.") from None

    def write(self, value: Any) -> str:
        """Text that `read` accepts."""
        return str(value)

    @property
    @abstractmethod
    def expected(self) -> str: ...

    @abstractmethod
    def _convert(self, value: Any) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    low: float
    high: float
    # The range that is worth exploring, for sliders and sweeps; the whole range if not given.
    usual: tuple[float, float] | None = None
    logarithmic: bool = False

    @property
    def expected(self) -> str:
        return f"a number from {self.low:g} to {self.high:g}"

    def write(self, value: Any) -> str:
        return f"{value:.12g}"

    def _convert(self, value: Any) -> float:
        number = float(value.replace("−", "-") if isinstance(value, str) else value)
        if not self.low <= number <= self.high:
            raise ValueError
        return number


@dataclass(frozen=True, kw_only=True)
class Integer(Number):
    @property
    def expected(self) -> str:
        return f"a whole number from {self.low:,.0f} to {self.high:,.0f}"

    def _convert(self, value: Any) -> int:
        number = super()._convert(value)
        if not number.is_integer():
            raise ValueError
        return int(number)


@dataclass(frozen=True, kw_only=True)
class Seed(Integer):
    """An integer whose value means nothing, so the window offers to roll another."""

    low: float = 0
    high: float = 2**31 - 1


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    @property
    def expected(self) -> str:
        return "true or false"

    def _convert(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise TypeError
        return value


@dataclass(frozen=True, kw_only=True)
class Layers(Parameter):
    @property
    def expected(self) -> str:
        return (
            f"up to {limits.HIDDEN_LAYERS} sizes from 1 to the limit of {limits.UNITS} units, such as 16,16"
        )

    def write(self, value: Any) -> str:
        return ",".join(map(str, value))

    def _convert(self, value: Any) -> tuple[int, ...]:
        parts = value.replace(",", " ").split() if isinstance(value, str) else value
        sizes = tuple(int(str(part)) for part in parts)
        if not 0 < len(sizes) <= limits.HIDDEN_LAYERS or not all(0 < n <= limits.UNITS for n in sizes):
            raise ValueError
        return sizes


@dataclass(frozen=True, kw_only=True)
class Matrix(Parameter):
    """Rows of numbers, such as points or weights."""

    @property
    def expected(self) -> str:
        return "numbers with commas between them, and semicolons between equally long rows, such as 0,0;1,1"

    def write(self, value: Any) -> str:
        return "; ".join(", ".join(f"{number:.6g}" for number in row) for row in value)

    def _convert(self, value: Any) -> tuple[tuple[float, ...], ...]:
        if isinstance(value, str):
            value = [row.split(",") for row in value.replace("−", "-").strip("; ").split(";")]
        rows = tuple(tuple(map(float, row)) for row in value)
        in_range = all(math.fabs(number) <= limits.MAGNITUDE for row in rows for number in row)
        if len({len(row) for row in rows}) != 1 or not rows[0] or not in_range:
            raise ValueError
        return rows


@dataclass(frozen=True, kw_only=True)
class Option:
    """One entry of a picker. Choosing it brings its own parameters into play."""

    name: str
    label: str
    help: str
    parameters: tuple[Parameter, ...] = ()
    # Why it cannot go with these values, or None. "weight_count" is among them where it is known.
    refusal: Callable[[Values], str | None] = lambda values: None


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, Option]

    @property
    def expected(self) -> str:
        return "one of " + ", ".join(self.options)

    def _convert(self, value: Any) -> str:
        if value not in self.options:
            raise ValueError
        return value


def resolve(roots: tuple[Parameter, ...], chosen: Values) -> tuple[dict[str, Parameter], dict[str, Any]]:
    """The parameters that apply, each option's straight after its picker, and their values."""
    parameters: dict[str, Parameter] = {}
    values: dict[str, Any] = {}
    waiting = list(roots)
    while waiting:
        parameter = waiting.pop(0)
        if parameter.name in parameters or (parameter.when and not parameter.when(values)):
            continue
        given = chosen.get(parameter.name)
        parameters[parameter.name] = parameter
        values[parameter.name] = parameter.default if given is None else parameter.read(given)
        if isinstance(parameter, Choice):
            waiting[:0] = parameter.options[values[parameter.name]].parameters
    return parameters, values


def declared(roots: tuple[Parameter, ...]) -> dict[str, Parameter]:
    """Every parameter that some choice of options brings into play."""
    found: dict[str, Parameter] = {}
    for parameter in roots:
        found.setdefault(parameter.name, parameter)
        if isinstance(parameter, Choice):
            for option in parameter.options.values():
                found |= {name: p for name, p in declared(option.parameters).items() if name not in found}
    return found


ITERATIONS = Integer(
    name="iterations",
    label="Iterations",
    help="Training stops after this many updates, if it has not finished before.",
    default=1000,
    low=0,
    high=limits.ITERATIONS,
    usual=(1, 10_000),
    logarithmic=True,
    rare=True,
)
SEED = Seed(
    name="seed",
    label="Seed",
    help="Decides every random choice, so that a run can be repeated exactly.",
    default=0,
    reshapes=True,
)
