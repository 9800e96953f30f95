"""The key of a request's random stream: a hash of the request in words. See `docs/seeds.md`.

The words decide the boards, so a new option may add to them only when it is set.
"""

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import (
    AT_CELL,
    AUTO,
    DIFFICULTIES,
    FIRST_CLICKS,
    GRAPH,
    METHODS,
    PATTERNS,
    PUZZLES,
    REJECT,
    START_RULES,
    UNSET,
    UNVERIFIED,
    Engine,
)
from noguess.engine.marks import entry_point, inlined, kernel
from noguess.engine.measures import DIFFICULTY, WORDS
from noguess.engine.memory import address_of, array_at
from noguess.engine.messages import say, unsay
from noguess.engine.requests.request import Asked, Request, is_set
from noguess.engine.requests.sha256 import SCRATCH, sha256
from noguess.engine.shape import say_spec
from noguess.engine.workspace import empty, zeros


@entry_point
def say_request(request: Request) -> None:
    """All of the words but the seed's."""
    shape, asked, engine = request.shape, request.asked, request.shape.engine
    say_spec(shape, asked.mines)
    if not asked.puzzle:
        say(engine, " start=")
        is_cell = asked.start_rule == AT_CELL
        say(
            engine,
            "{},{}" if is_cell else START_RULES[asked.start_rule],
            asked.start_row,
            asked.start_column,
        )
        _say_option(engine, "first-click", FIRST_CLICKS[asked.first_click])
    if len(shape.holes):
        bits = zeros(engine, (len(shape.bits) + 7) // 8, np.uint8)
        for hole in shape.holes:
            bits[hole >> 3] |= 0x80 >> (hole & 7)
        _say_digest(engine, "holes", bits)
    if shape.lattice == GRAPH:
        _say_digest(
            engine, "edges", array_at(address_of(shape.edges), 4 * len(shape.edges), np.uint8)
        )
    _say_filters(engine, asked)
    if asked.method not in (AUTO, REJECT, UNVERIFIED):
        _say_option(engine, "method", METHODS[asked.method])
    if asked.proposals != UNSET:
        say(engine, " proposals={}", asked.proposals)


@inlined
def _say_filters(engine: Engine, asked: Asked) -> None:
    for measure in range(len(WORDS)):
        low, high = asked.ranges[measure, 0], asked.ranges[measure, 1]
        if is_set(asked, measure) and measure == DIFFICULTY:
            _say_option(engine, WORDS[measure], DIFFICULTIES[low])
            if high != low:
                say(engine, "..")
                say(engine, DIFFICULTIES[high])
        elif is_set(asked, measure):
            _say_option(engine, WORDS[measure], "")
            say(engine, "{}..{}", low, high)
    for pattern in range(len(PATTERNS)):
        if asked.patterns >> pattern & 1:
            say(engine, "," if asked.patterns & (1 << pattern) - 1 else " pattern=")
            say(engine, PATTERNS[pattern])
    say(engine, " no-total" if asked.no_total else "")
    say(engine, " every-opening" if asked.every_opening else "")
    if asked.puzzle:
        _say_option(engine, "puzzle", PUZZLES[asked.puzzle])


@kernel
def _say_option(engine: Engine, name: str, value: str) -> None:
    say(engine, " ")
    say(engine, name)
    say(engine, "=")
    say(engine, value)


@kernel
def _say_digest(engine: Engine, name: str, data: NDArray[np.uint8]) -> None:
    _say_option(engine, name, "")
    for word in sha256(data, empty(engine, SCRATCH, np.int64)):
        say(engine, "{x}{x}", word >> 24, word >> 16 & 0xFF)
        say(engine, "{x}{x}", word >> 8 & 0xFF, word & 0xFF)


@entry_point
def key_of_text(engine: Engine) -> np.uint64:
    """The first eight bytes, little-endian, of the hash of the engine's text, which it clears."""
    top, key = engine.top, np.uint64(0)
    digest = sha256(engine.text[: engine.length], empty(engine, SCRATCH, np.int64))
    for at in range(8):
        key |= np.uint64(digest[at >> 2] >> 24 - 8 * (at & 3) & 0xFF) << np.uint64(8 * at)
    engine.top = top
    unsay(engine)
    return key
