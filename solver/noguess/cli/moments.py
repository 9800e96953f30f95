"""The positions of a command's inputs, and --move, which picks a replay's."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from noguess.cli import console
from noguess.cli.options import start_to_play
from noguess.files.reading import Entry, position_entries
from noguess.model.errors import InputError, brief
from noguess.model.position import Position
from noguess.notation.content import ReadOptions

Move = Annotated[
    str | None,
    typer.Option(metavar="N|last", help="For a replay: the position just before this move."),
]


def positions_in(
    inputs: Iterable[str],
    options: ReadOptions,
    mines: int | None,
    start: list[str] | None,
    move: str | None,
) -> Iterator[Entry[Position]]:
    """Nobody should take a replay's opening for its end, so the first one brings a note."""
    is_told = move is not None
    for entry in position_entries(inputs, options, mines, start_to_play(start), _parse_move(move)):
        if entry.move and not is_told:
            is_told = True
            console.say(
                "This is the replay just after its first click. "
                "For its last position add --move last, or --move N for any other."
            )
        yield entry


def _parse_move(text: str | None) -> int | Literal["last"] | None:
    if text is None:
        return None
    if text.lower() == "last":
        return "last"
    if not re.fullmatch("[1-9][0-9]{0,8}", text):
        raise InputError(f"The move must be a number from 1, or last, not {brief(text)}.")
    return int(text)
