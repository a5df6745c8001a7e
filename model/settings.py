"""One run's settings: what the user chose, over the declared defaults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from model.caching import cached_property
from model.classifiers import CLASSIFIER
from model.encoder import CENTRE, STANDARDIZE
from model.errors import InputError
from model.feature_maps import FEATURE_MAP
from model.parameters import Choice, Option, Parameter, Values, declared, resolve
from model.problem import Start

ROOTS: tuple[Parameter, ...] = (CLASSIFIER, FEATURE_MAP, STANDARDIZE, CENTRE)


@dataclass(frozen=True, eq=False)
class Settings:
    chosen: Values = field(default_factory=dict)
    start: Start | None = None

    @classmethod
    def of(cls, chosen: Values, start: Start | None = None) -> Self:
        """Settings from outside, checked. Values that are harmless where they do not apply are dropped."""
        known = declared(ROOTS)
        parameters, values = resolve(ROOTS, chosen)
        for name in chosen:
            if name not in known:
                raise InputError(f"There is no setting called “{name}”.")
            if name not in parameters and known[name].misplaced and known[name].read(chosen[name]):
                pair = " with ".join(values[key] for key in ("classifier", "optimizer") if key in values)
                raise InputError(f"{name} {chosen[name]} cannot go with {pair}: {known[name].misplaced}")
        settings = cls({name: values[name] for name in chosen if values.get(name) is not None}, start)
        for _, reason in settings._refusals():
            raise InputError(reason)
        return settings

    @cached_property
    def _resolved(self) -> tuple[dict[str, Parameter], dict[str, Any]]:
        return resolve(ROOTS, self.chosen)

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        """The parameters that apply."""
        return self._resolved[0]

    @property
    def values(self) -> Values:
        return self._resolved[1]

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and (self.values, self.start) == (other.values, other.start)

    def option(self, name: str) -> Option:
        """What is chosen in the picker of that name."""
        picker = self.parameters[name]
        assert isinstance(picker, Choice)
        return picker.options[self[name]]

    def changed(self, changes: Values) -> Self:
        """The settings after the user changes these, in order; None restores a default."""
        settings = self
        for name, value in changes.items():
            if name in settings.parameters:
                settings = settings._with(name, value)
        return settings

    def starting_at(self, start: Start | None) -> Self:
        return replace(self, start=start)

    def _with(self, name: str, value: Any) -> Self:
        parameter = self.parameters[name]
        chosen = {key: kept for key, kept in self.chosen.items() if key != name}
        if value is not None:
            chosen[name] = parameter.read(value)
        # A value carries over only where it means the same: Adam's rate is not gradient descent's.
        carried = {name: chosen[name]} if name in chosen else {}
        for key in self.parameters:
            if (
                key in chosen
                and resolve(ROOTS, carried | self._above(name))[0].get(key) == self.parameters[key]
            ):
                carried[key] = chosen[key]
        settings = replace(self, chosen=carried)
        if parameter.reshapes and settings[name] != self[name]:
            settings = settings.starting_at(None)
        for refused, reason in settings._refusals():
            if refused == name:
                raise InputError(reason)
            return settings._with(refused, settings._stand_in(refused))
        return settings

    def _stand_in(self, name: str) -> str | None:
        """For a choice that is refused: the default (None) if that can be had, else the first that can."""
        picker = self.parameters[name]
        assert isinstance(picker, Choice)
        possible = [key for key, option in picker.options.items() if not option.refusal(self.values)]
        return None if picker.default in possible else possible[0]

    def _above(self, name: str) -> dict[str, Any]:
        """The choices declared before this one, on which it may depend."""
        order = list(self.parameters)
        return {key: self.chosen[key] for key in order[: order.index(name)] if key in self.chosen}

    def _refusals(self) -> list[tuple[str, str]]:
        pickers = (name for name, parameter in self.parameters.items() if isinstance(parameter, Choice))
        return [(name, reason) for name in pickers if (reason := self.option(name).refusal(self.values))]
