"""`noguess mend`."""

from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.boards import board_format, board_items
from noguess.cli.options import (
    Force,
    From,
    Inputs,
    Json,
    Legend,
    Mines,
    Output,
    OutputFormat,
    StartOrFirst,
    Timeout,
    board_writer,
    start_to_play,
)
from noguess.cli.reports import naming_errors
from noguess.cli.status import Status, worst
from noguess.files.reading import read_options
from noguess.files.writing import RefusedError
from noguess.generation import mending
from noguess.generation.request import choose_seed
from noguess.model.board import Board, origin_of
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError, NoGuessError, one_of
from noguess.model.origin import MENDS
from noguess.model.starts import ANY
from noguess.views.words import counted, named


def mend(
    inputs: Inputs,
    by: Annotated[
        str,
        typer.Option(metavar="givens|moves", help="Open more cells at first, or move a few mines."),
    ] = "givens",
    paper: Annotated[
        bool,
        typer.Option("--paper", help="Make a paper puzzle, in which only givens show numbers."),
    ] = False,
    start: StartOrFirst = None,
    mines: Mines = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Another may give another mend.")] = 0,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: OutputFormat = None,
    force: Force = False,
) -> Status:
    """Make layouts no-guess, by opening cells or by moving mines.

    A board that is already no-guess is written unchanged.
    """
    chosen_start, failures = start_to_play(start, ANY), set[Status]()
    one_of(by, "way to mend called", MENDS)
    check_timeout(timeout)
    choose_seed(seed)
    items = board_items(inputs, read_options(from_, legend), chosen_start, False, mines)
    with board_writer(output, board_format(format, as_json), force, draft=True) as writer:
        for entry in (entry for item in items for entry in item.entries(timeout)):
            try:
                if isinstance(board := entry.real_value, NoGuessError):
                    raise board
                with naming_errors(entry):
                    mended = mending.mend(
                        board, by, start=chosen_start, paper=paper, seed=seed, timeout=timeout
                    )
            except NoGuessError as error:
                console.complain(error)
                failures.add(Status.GAVE_UP if isinstance(error, GaveUpError) else Status.BAD_INPUT)
                continue
            try:
                writer.write(mended)
            except RefusedError as error:  # Any other fault in writing ends the command.
                console.complain(InputError(f"{entry.name}: {error}"))
                failures.add(Status.BAD_INPUT)
            else:
                console.say(f"{entry.name}: {_change(board, mended)}")
        if not writer.count:
            has_given_up = worst(failures) is Status.GAVE_UP
            raise (GaveUpError if has_given_up else InputError)("Nothing was mended.")
    return worst(failures)


def _change(board: Board, mended: Board) -> str:
    if origin_of(mended) is origin_of(board) or mended.method != "mended":
        return "already no-guess"
    if mended.added:
        return f"added {counted(len(mended.added), 'given')}: {named(mended.added)}"
    moves = "; ".join(f"{named([old])} to {named([new])}" for old, new in mended.moved)
    return f"moved {counted(len(mended.moved), 'mine')}: {moves}"
