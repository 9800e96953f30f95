"""Paper puzzles as puzz.link holds them: links, and `pzprv3` files. Neither has a mine total.

A safe cell whose number is hidden is our `S`. On paper a hole is the same thing, and is written so.
`notation.puzzlink` reads both forms.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import ClashError, GaveUpError
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.notation import puzzlink
from noguess.notation.content import Found, seen

PAGE = "https://puzz.link/p"

_TO_LINK = str.maketrans("FS~", "H..")
_TO_CLUES = str.maketrans("HFS~", "..--")


def _link(position: Position) -> str:
    cells = "".join(position.rows).translate(_TO_LINK)
    skips = puzzlink.SKIPS
    body = re.sub(f"H{{1,{len(skips)}}}", lambda run: skips[len(run[0]) - 1], cells)
    closing = "/" if body.endswith(".") else ""  # Or chat programs take the dot for a full stop.
    return f"{PAGE}?mines/{position.width}/{position.height}/{body}{closing}\n"


def _file(position: Position) -> str:
    """The clues, and then the player's answer so far, which is the flags."""
    clues = [row.translate(_TO_CLUES) for row in position.rows]
    answer = [re.sub("[^F]", ".", row).replace("F", "#") for row in position.rows]
    grids = "".join(f"{' '.join(row)} \n" for row in clues + answer)
    return f"pzprv3\nmines\n{position.height}\n{position.width}\n{grids}"


def _is_file(source: Source) -> bool:
    return any(map(puzzlink.SIGNATURE.fullmatch, source.first_lines[:10]))


def _read_file(source: Source) -> Iterator[Found]:
    return puzzlink.read_files(source.text())


def _warning(written: Sequence[Board] | Position) -> str:
    if not isinstance(written, Position) and not written[0].paper:
        return (
            "puzz.link holds paper puzzles, where no more numbers ever show, so a game's open "
            "cells are seldom enough to finish it. generate --puzzle paper makes such puzzles."
        )
    if _needs_total(written):
        return (
            "puzz.link holds no mine total, and a puzzle that was written cannot be finished "
            "without it. Tell the player the total, or make puzzles with --no-total."
        )
    return ""


def _needs_total(puzzles: Sequence[Board] | Position) -> bool:
    """Whether any has a total, and is not finished by its clues alone."""
    from noguess.deduction.bulk import verify_many
    from noguess.deduction.solving import as_puzzle

    if isinstance(puzzles, Position):
        with suppress(ClashError, GaveUpError):  # Then a total would hardly help.
            if puzzles.mines is not None:
                _, is_only = as_puzzle(replace(puzzles, mines=None), Deadline(DEFAULT_TIMEOUT))
                return not is_only
        return False
    packed = puzzles if isinstance(puzzles, PackedBoards) else PackedBoards.packing(puzzles)
    untold_rules = packed.rules._replace(tells_total=False)
    return packed.rules.tells_total and not (
        verify_many(replace(packed, rules=untold_rules), workers=1).no_guess.all()
    )


def _format(
    name: str, text_of: Callable[[Position], str], holds: Holds, *extensions: str
) -> Format:
    return Format(
        name,
        each(lambda board: text_of(seen(board)).encode()),
        holds,
        Keeps.CLUES,
        extensions,
        serialise_position=lambda position: text_of(position).encode(),
        warning=_warning,
        holds_holes=True,
    )


PUZZLINK = _format("puzzlink", _link, Holds.STREAM)
PZPR = _format("pzpr", _file, Holds.ONE, ".pzpr", ".pzprv3")
READER = Reader(_is_file, _read_file)
