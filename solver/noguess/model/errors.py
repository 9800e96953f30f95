"""What can go wrong. Every message names the cause and, where there is one, the way out."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeGuard


class NoGuessError(Exception):
    """The base of every error that noguess raises."""


class InputError(NoGuessError, ValueError):
    """Bad input, or a request that no board can meet."""


class CellError(InputError):
    """One cell of a grid is at fault."""

    cell: tuple[int, int]

    @classmethod
    def at(cls, cell: tuple[int, int], message: str) -> CellError:
        error = cls(message)
        error.cell = cell
        return error


class WrongNumberError(CellError):
    """A board shows a number that is not the count of the mines around it."""


class ClashError(InputError):
    """No layout fits a position, because of these constraints."""

    clues: tuple[tuple[int, int], ...] = ()
    flags: tuple[tuple[int, int], ...] = ()  # Only trusted flags can clash.
    uses_total = False


class GaveUpError(NoGuessError):
    """Time ran out. This says nothing about whether an answer exists.

    `boards` holds the unbroken run of boards that `generate_many` had made by then.
    """

    boards: Sequence[Any] = ()  # Of `Board`, whose module imports this one.


class TangleError(GaveUpError):
    """The frontier is too tangled to count in memory. More time would not help."""


def brief(value: object) -> str:
    """A user's value as a message may quote it: short, and with control characters escaped."""
    try:
        text = repr(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        return "a value too large to print"
    return text if len(text) <= 60 else f"{text[:57]}..."


def whole_number(value: Any, name: str, least: int = 0, most: int | None = None) -> int:
    """`value` as a plain int, or an error that calls it `name`."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or number < least or (most is not None and number > most):
        allowed = f"of {least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"The {name} must be a whole number {allowed}, not {brief(value)}.")
    return number


def yes_or_no(value: object, name: str) -> bool:
    """The truth of a keyword's value. An array has none."""
    try:
        return bool(value)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be True or False, not {brief(value)}.") from None


def is_iterable(value: object) -> TypeGuard[Iterable[Any]]:
    """An array with no dimensions claims to be iterable, and is not."""
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0


def one_of(value: object, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"There is no {name} {brief(value)}. Choose from: {', '.join(choices)}.")
    return str(value)
