"""A property that is worked out once."""

# ruff: noqa: TID251

import functools
import sys

if sys.version_info >= (3, 12):
    cached_property = functools.cached_property
else:
    from typing import Any, Self, TypeVar, overload

    Value = TypeVar("Value")

    class cached_property(functools.cached_property[Value]):
        """Without 3.11's lock, which all instances share: painting would wait for a paused worker."""

        @overload
        def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type[Any] | None = None) -> Value: ...
        def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | Value:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname or "", self.func(instance))
