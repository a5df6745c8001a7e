"""Lets whoever starts a long computation follow it, pause it or cancel it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Supervisor = Callable[[float | None], None]

_supervisor: ContextVar[Supervisor | None] = ContextVar("supervisor", default=None)


class Cancelled(BaseException):
    """Raised by a supervisor. Not an Exception, so that no error handling swallows it."""


def checkpoint(progress: float | None = None) -> None:
    """Call this often in long work, with the share that is done where that is known."""
    if supervisor := _supervisor.get():
        supervisor(progress)


@contextmanager
def supervised(supervisor: Supervisor) -> Iterator[None]:
    token = _supervisor.set(supervisor)
    try:
        yield
    finally:
        _supervisor.reset(token)
