"""The positions of a command's inputs, and --move, which picks a replay's."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import typer

from noguess.cli import console
from noguess.cli.options import start_to_play
from noguess.cli.reports import Report, selected
from noguess.files.reading import Entry, position_entries, read_options
from noguess.model.errors import InputError, brief
from noguess.model.position import Position

Move = Annotated[
    str | None,
    typer.Option(metavar="N|last", help="For a replay: the position just before this move."),
]


def positions_in(
    inputs: Iterable[str],
    from_: str | None,
    legend: str | None,
    mines: int | None,
    start: list[str] | None,
    move: str | None,
    index: int | None,
) -> Iterator[Entry[Position]]:
    """What `hint`, `probabilities`, `guess` and `solve` are asked about, given their options."""
    options = read_options(from_, legend)
    entries = position_entries(inputs, options, mines, start_to_play(start), _parse_move(move))
    return selected(_with_note(entries) if move is None else entries, index)


def refuse_page(report: Report, drawing: str) -> None:
    if report.format == "html":
        raise InputError(
            f"Only explain and hint write a page. {drawing} can be drawn as svg or png."
        )


def _with_note(entries: Iterator[Entry[Position]]) -> Iterator[Entry[Position]]:
    """Nobody should take a replay's opening for its end, so the first one brings a note."""
    is_told = False
    for entry in entries:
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
