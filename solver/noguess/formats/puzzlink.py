"""Paper puzzles as puzz.link holds them: links, and `pzprv3` files. Neither has a mine total.

A safe cell whose number is hidden is our `S`. On paper a hole is the same thing, and is written so.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import ClashError, GaveUpError, InputError, brief
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Found, LineError, View, attempt, seen
from noguess.notation.lines import Line

PAGE = "https://puzz.link/p"
LINK = re.compile(r"\?mines(?:_edit|_play)?/([^\s&#\"'`<>)\]|,;*]*)", re.IGNORECASE)

_SKIPS = "ghijklmnopqrstuvwxyz"  # Runs of 1 to 20 cells with no clue.
_FROM_LINK = str.maketrans({".": "S"} | {skip: "H" * run for run, skip in enumerate(_SKIPS, 1)})
_TO_LINK = str.maketrans("FS~", "H..")
_SIGNATURE = re.compile(r"pzprv3(\.\d)?", re.IGNORECASE)
_TO_CLUES = str.maketrans("HFS~", "..--")
_FROM_CLUES = str.maketrans(".-", "HS")


def _link(position: Position) -> str:
    cells = "".join(position.rows).translate(_TO_LINK)
    body = re.sub(f"H{{1,{len(_SKIPS)}}}", lambda run: _SKIPS[len(run[0]) - 1], cells)
    return f"{PAGE}?mines/{position.width}/{position.height}/{body}\n"


def parse(found: re.Match[str]) -> View:
    """The puzzle of a match of `LINK`. A body that stops short has no more clues."""
    parts = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})(?:/(.*?))?/?", found[1].lower())
    if not parts:
        raise InputError("The link must go on as ?mines/WIDTH/HEIGHT/CLUES. Copy the whole link.")
    shape, body = Shape(int(parts[1]), int(parts[2])), parts[3] or ""
    if stray := body.lstrip(f"012345678.{_SKIPS}"):
        raise InputError(f"The link holds {brief(stray[0])}, but may hold only 0-8, g-z and dots.")
    cells = body[: shape.size + 2].translate(_FROM_LINK)
    if cells[shape.size :] not in ("", "S"):  # One more dot is the full stop of a sentence.
        raise InputError(f"The link holds more cells than a {shape} board has.")
    cells = cells.ljust(shape.size, "H")
    return _puzzle([cells[at : at + shape.width] for at in range(0, shape.size, shape.width)])


def _file(position: Position) -> str:
    """The clues, and then the player's answer so far, which is the flags."""
    clues = [row.translate(_TO_CLUES) for row in position.rows]
    answer = [re.sub("[^F]", ".", row).replace("F", "#") for row in position.rows]
    grids = "".join(f"{' '.join(row)} \n" for row in clues + answer)
    return f"pzprv3\nmines\n{position.height}\n{position.width}\n{grids}"


def _is_file(source: Source) -> bool:
    return any(map(_SIGNATURE.fullmatch, source.first_lines[:10]))


def _read_file(source: Source) -> Iterator[Found]:
    """Files may be joined end to end. Each begins at its signature."""
    lines = [Line(*line) for line in enumerate(source.text().split("\n"), 1) if line[1]]
    begins = [at for at, line in enumerate(lines) if _SIGNATURE.fullmatch(line.text)]
    if not begins:
        raise InputError("It needs a line that says pzprv3, and has none.")
    for begin, end in zip(begins, [*begins[1:], len(lines)], strict=True):
        yield attempt(lines[begin].number, _parse_file, lines[begin + 1 : end])


def _parse_file(lines: list[Line]) -> View:
    if lines and lines[0].text.lower() != "mines":
        raise InputError(f"This is a puzzle of {brief(lines[0].text)}, not of mines.")
    if not (size := re.fullmatch(r"(\d{1,9}) (\d{1,9})", " ".join(at.text for at in lines[1:3]))):
        raise InputError("After pzprv3 come three lines: mines, the height and the width.")
    shape = Shape(int(size[2]), int(size[1]))
    clues = _grid(lines[3:], shape, "clues", "012345678.-")
    rows = [row.translate(_FROM_CLUES) for row in clues]
    if rest := lines[3 + shape.height :]:  # The player's marks are claims, so + proves nothing.
        rows = [
            "".join("F" if both == ("H", "#") else both[0] for both in zip(row, marks, strict=True))
            for row, marks in zip(rows, _grid(rest, shape, "answer", "#+."), strict=True)
        ]
    return _puzzle(rows)


def _grid(lines: list[Line], shape: Shape, name: str, allowed: str) -> list[str]:
    rows = []
    for line in lines[: shape.height]:
        rows.append(row := symbols.without_separators(line.text))
        if len(row) != shape.width or row.strip(allowed):
            raise LineError.at(
                line.number,
                f"A row of the {name} is {shape.width} of {' '.join(allowed)}, "
                f"not {brief(line.text)}.",
            )
    if len(rows) < shape.height:
        raise InputError(f"The grid of the {name} has {len(rows)} rows, not {shape.height}.")
    return rows


def _puzzle(rows: list[str]) -> View:
    return View.of(rows, None)._replace(is_puzzle=True)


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
                untold = as_puzzle(replace(puzzles, mines=None), Deadline(DEFAULT_TIMEOUT))
                return not verify_many([untold]).no_guess.all()
        return False
    packed = puzzles if isinstance(puzzles, PackedBoards) else PackedBoards.packing(puzzles)
    untold_rules = packed.rules._replace(tells_total=False)
    return packed.rules.tells_total and not (
        verify_many(replace(packed, rules=untold_rules)).no_guess.all()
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
