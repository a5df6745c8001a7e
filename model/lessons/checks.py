"""Reading what a teacher wrote, and saying where it is wrong."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from model.errors import InputError

KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [brackets]",
    dict: "a table, such as { name = value }",
}


class MistakeError(InputError):
    def __init__(self, places: tuple[str, ...], cause: str) -> None:
        super().__init__(f"{', '.join(places)}: {cause}")
        self.places, self.cause = places, cause


@contextmanager
def within(place: str) -> Iterator[None]:
    """Adds this place to any refusal from inside, as in “xor.toml, page 2, view: …”."""
    try:
        yield
    except MistakeError as mistake:
        raise MistakeError((place, *mistake.places), mistake.cause) from None
    except InputError as error:
        raise MistakeError((place,), str(error)) from None


def one_of(name: Any, known: Collection[str], thing: str) -> str:
    if isinstance(name, str) and name in known:
        return name
    close = get_close_matches(str(name)[:60], known, 1)
    advice = f"Did you mean “{close[0]}”?" if close else f"The choices are {', '.join(known) or 'none'}."
    raise InputError(f"There is no {thing} called “{str(name)[:60]}”. {advice}")


def checked(table: Any, kinds: Mapping[str, type], needed: Collection[str] = ()) -> dict[str, Any]:
    """A table with only these keys, each of its kind. `object` allows any kind."""
    if not isinstance(table, dict):
        raise InputError(f"It must be {KINDS[dict]}.")
    for key, value in table.items():
        kind = kinds[one_of(key, kinds, "key")]
        if kind is not object and type(value) is not kind:
            raise MistakeError((key,), f"It must be {KINDS[kind]}.")
    for key in needed:
        if not table.get(key):
            raise InputError(f"“{key}” is missing.")
    return table


def place_among(number: Any, count: int, thing: str) -> int:
    """Teachers count from 1."""
    if type(number) is not int or not 1 <= number <= count:
        raise InputError(f"There is no {thing} {str(number)[:20]}; they run from 1 to {count:,}.")
    return number - 1
