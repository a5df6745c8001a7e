"""The round values at which a parameter's slider stops."""

import math

import numpy as np

from model.parameters import Integer, Number


def notches(parameter: Number) -> list[float]:
    low, high = parameter.usual or (parameter.low, parameter.high)
    if parameter.logarithmic and low > 0:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        rounded = (float(f"{step}e{power}") for power in powers for step in (1, 2, 3, 5))
        values = [value for value in rounded if low <= value <= high] + [0.0] * (parameter.low == 0)
    else:
        values = [float(f"{value:.2g}") for value in np.linspace(low, high, 21)]
    if isinstance(parameter, Integer):
        values = (
            list(range(int(low), int(high) + 1)) if high - low <= 50 else [round(value) for value in values]
        )
    if parameter.default is not None:
        values.append(parameter.default)
    return sorted({value for value in values if parameter.low <= value <= parameter.high})


def nearest_notch(values: list[float], value: float) -> int:
    return min(range(len(values)), key=lambda place: abs(values[place] - value))
