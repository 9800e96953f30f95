"""The engine's one piece of text: a message for the host or, for a moment, the words of a key."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import Engine
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.memory import letters_of

_OPEN, _COMMA, _UNSIGNED, _HEX, _PLURAL, _CLOSE, _MINUS = b"{,uxs}-"
_DIGITS: Final = "0123456789abcdef"


@inlined
def unsay(engine: Engine) -> None:
    engine.length = engine.text[0] = 0


@inlined
def say(engine: Engine, words: str, first: int = 0, second: int = 0, third: int = 0) -> None:
    """Add to the text. Each gap in the words takes the next number:

    {}  -1234      {,}  1,234      {u}  unsigned      {x}  a byte in hex
    {s} takes none, and is an s unless the last number was 1.
    """
    write(engine, letters_of(words), first, second, third)


@entry_point
def write(engine: Engine, words: NDArray[np.uint8], first: int, second: int, third: int) -> None:
    at = last = 0
    while at < len(words):
        if words[at] != _OPEN:
            _add(engine, words[at])
            at += 1
            continue
        form = words[at + 1]
        at += 2 if form == _CLOSE else 3
        if form != _PLURAL:
            last, first, second = first, second, third
            _add_number(engine, last, form)
        elif last != 1:
            _add(engine, _PLURAL)


@kernel
def _add_number(engine: Engine, number: int, form: int) -> None:
    if number < 0 and form != _UNSIGNED:
        _add(engine, _MINUS)
        number = -number
    value, base = np.uint64(np.int64(number)), np.uint64(16 if form == _HEX else 10)
    unit, places = base if form == _HEX else np.uint64(1), 0
    while value // unit >= base:
        unit, places = unit * base, places + 1
    while unit:
        _add(engine, letters_of(_DIGITS)[value // unit % base])
        if form == _COMMA and places and places % 3 == 0:
            _add(engine, _COMMA)
        unit, places = unit // base, places - 1


@inlined
def _add(engine: Engine, letter: int) -> None:
    """It always ends with a zero, for C."""
    engine.text[engine.length] = letter
    engine.length += engine.length + 1 < len(engine.text)
    engine.text[engine.length] = 0
