"""`noguess sample`."""

from itertools import islice
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.boards import board_format
from noguess.cli.moments import Move, positions_in
from noguess.cli.options import (
    FirstIndex,
    Force,
    From,
    Index,
    Input,
    Json,
    Legend,
    Mines,
    Opening,
    Output,
    OutputFormat,
    PositionTimeout,
    Seed,
    TrustFlags,
    board_writer,
)
from noguess.cli.reports import naming_errors, value_of
from noguess.cli.status import Status
from noguess.generation.fitting import fitting_boards
from noguess.generation.request import check_indices, choose_seed
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError
from noguess.model.wording import CLUES_ALONE


def sample(
    input: Input,
    count: Annotated[int, typer.Option(metavar="N", help="How many layouts to write.")] = 1,
    seed: Seed = None,
    first_index: FirstIndex = 0,
    mines: Mines = None,
    trust_flags: TrustFlags = False,
    start: Opening = None,
    move: Move = None,
    index: Index = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: OutputFormat = None,
    force: Force = False,
) -> Status:
    """Write layouts that fit a position, each as likely as any other."""
    seconds, format = check_timeout(timeout), board_format(format, as_json)
    indices, chosen_seed = check_indices(first_index, count), choose_seed(seed)
    entries = list(islice(positions_in([input], from_, legend, mines, start, move, index), 2))
    positions = [value_of(entry, None) for entry in entries]
    if len(positions) != 1:
        found = "several. Pick one with --index N" if positions else "none"
        raise InputError(f"sample takes one position, and the input holds {found}.")
    parts = fitting_boards(positions[0], chosen_seed, indices, seconds, trust_flags)
    with naming_errors(entries[0]):
        first = next(parts)  # If no layout fits, no file is begun.
    with board_writer(output, format, force, count=count, shape=first.shape) as writer:
        if positions[0].mines is None:
            console.say(CLUES_ALONE)
        if seed is None:
            console.say(f"Using --seed {chosen_seed}")
        writer.write(first)
        for boards in parts:
            writer.write(boards)
    return Status.YES
