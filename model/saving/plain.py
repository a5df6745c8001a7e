"""Views and settings as plain data, and back again with checks."""

import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from model.data.dataset import Dataset
from model.errors import InputError
from model.parameters import resolve
from model.problem import Start
from model.settings import ROOTS, Settings
from model.view import View


def to_plain(value: Any) -> Any:
    """Only what JSON has."""
    if is_dataclass(value):
        return {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, frozenset):
        return sorted(map(to_plain, value))
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def from_plain(kind: Any, value: Any, name: str) -> Any:
    """The value as the type annotation `kind`. A dataclass's missing fields keep their defaults."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for part in parts[:-1]:
            try:
                return from_plain(part, value, name)
            except InputError:
                continue
        return from_plain(parts[-1], value, name)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        kinds = get_type_hints(kind)
        for key in value.keys() - kinds.keys():
            raise InputError(f"“{name}” has nothing called “{key}”. It may need a newer Boundary Lab.")
        return kind(**{key: from_plain(kinds[key], item, key) for key, item in value.items()})
    if origin in (Mapping, dict) and isinstance(value, dict):
        return {key: from_plain(parts[1], item, key) for key, item in value.items()}
    if origin in (tuple, frozenset, list) and isinstance(value, list | tuple):
        each = parts[:1] * len(value) if origin is not tuple or parts[-1] is ... else parts
        if len(each) == len(value):
            return origin(from_plain(part, item, name) for part, item in zip(each, value, strict=True))
    if kind is float and type(value) in (int, float) and abs(value) < 1e308:
        return float(value)
    if kind is str and type(value) is str:
        # JSON can spell half of a character, which no file or label could hold.
        return value.encode(errors="replace").decode()
    if kind is Any and not (type(value) is float and not math.isfinite(value)):
        return value
    if (origin is Literal and value in parts) or (kind in (int, bool, NoneType) and type(value) is kind):
        return value
    raise InputError(f"“{name}” cannot be {str(value)[:40]!a}.")


def view_to_plain(view: View) -> dict[str, Any]:
    return to_plain(view)


def view_from_plain(plain: Any, dataset: Dataset) -> View:
    """Fields that are left out keep their defaults, as do those that point at nothing in this dataset."""
    view: View = from_plain(View, plain, "view")
    if not 0 < view.threshold < 1:
        raise InputError(f"The threshold must lie between 0 and 1, and is {view.threshold:g}.")
    left, right, bottom, top = view.bounds or (0, 1, 0, 1)
    fits = {
        "bounds": 0 < right - left < math.inf and 0 < top - bottom < math.inf,
        "focus_class": view.focus_class in range(len(dataset.class_names)),
        "chosen_point": view.chosen_point is not None and 0 <= view.chosen_point < len(dataset),
        "plane_features": all(0 <= feature < dataset.dimensions for feature in view.plane_features),
        "plane_cut": len(view.plane_cut or ()) == dataset.dimensions,
    }
    return replace(view, **{name: getattr(View(), name) for name, does in fits.items() if not does})


def settings_to_plain(settings: Settings) -> dict[str, Any]:
    """Every value that applies, defaults included; null is "automatic". The start is not among them."""
    return to_plain(settings.values)


def settings_from_plain(plain: Any, start: Start | None = None) -> Settings:
    """Values that are left out take their defaults."""
    values = from_plain(dict[str, Any], plain, "settings")
    return Settings.of({name: value for name, value in values.items() if value is not None}, start)


def as_chosen(settings: Settings, names: tuple[str, ...]) -> Settings:
    """Equal settings in which only these, and values that are no longer the default, count as chosen.

    A default gives way to another classifier's default, where a choice would carry over.
    """
    parameters = resolve(ROOTS, settings.chosen)[0]
    chosen = {
        name: value
        for name, value in settings.chosen.items()
        if name in names or value != parameters[name].default
    }
    return replace(settings, chosen=chosen)
