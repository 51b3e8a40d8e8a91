"""Every error that bad input can cause."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from souboj.messages import Message


class SoubojError(Exception):
    """A cause, the place where it lies, and the choices that would have been valid."""

    def __init__(self, cause: Message, *, got: str = "", choices: Iterable[object] = ()) -> None:
        super().__init__(cause)
        self.cause = cause
        self.got = got
        self.choices = tuple(choices)
        self.place: tuple[object, ...] = ()
        self.field = ""
        """The name of the form's field that holds the cause, where the place does not tell."""

    def __str__(self) -> str:
        return ": ".join(map(str, (*self.place, self.cause)))


class InputError(SoubojError):
    """The text or file cannot be understood."""


class AmbiguousError(InputError):
    """The text can be understood in several ways."""


class LimitError(InputError):
    """The input is past one of the stated limits."""


class IllegalError(SoubojError):
    """The command is understood, but cannot be carried out now."""


class ForbiddenError(IllegalError):
    """The rules forbid the command; the game master may overrule them."""


class StaleError(SoubojError):
    """The command was meant for an earlier moment of the fight."""


class DeniedError(SoubojError):
    """The player is not allowed to do this."""


class NotFoundError(SoubojError):
    """No such fight or entry is saved."""


class StoreError(SoubojError):
    """The saved data cannot be read or written. It is as it was."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Prefix `place` to the place of any error raised inside."""
    try:
        yield
    except SoubojError as error:
        error.place = (place, *error.place)
        raise


@contextmanager
def in_field(name: str) -> Iterator[None]:
    """Blame that field of a form for any error raised inside."""
    try:
        yield
    except SoubojError as error:
        error.field = name
        raise
