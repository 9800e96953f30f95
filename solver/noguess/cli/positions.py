"""`noguess positions`."""

import time
from collections.abc import Iterator
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import (
    Force,
    From,
    Inputs,
    Json,
    Legend,
    Output,
    PositionTimeout,
    StartOrFirst,
    start_to_play,
)
from noguess.cli.reports import (
    Report,
    common_keys,
    naming_errors,
    value_of,
)
from noguess.cli.status import Status
from noguess.deduction.verification import verified
from noguess.files.reading import Entry, entries, read_options
from noguess.files.reports import DATA_SET, text_line
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.filters import depth_range
from noguess.model.shape import shape_of
from noguess.model.starts import ANY, StartToPlay
from noguess.notation.records import version_of
from noguess.probability import positions as library
from noguess.views.positions import describe, fields_of
from noguess.views.words import counted

_KEYS = ("version", "shape", "step", "view", "safe_cells", "mine_cells", "depth")
_SECONDS_BETWEEN_NOTES = 30  # There is no bar, since the input is streamed and has no known end.


def positions(
    inputs: Inputs,
    start: StartOrFirst = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add each cell's chance of being a mine.")
    ] = False,
    depth: Annotated[
        str | None,
        typer.Option(
            metavar="LOW..HIGH",
            help="Keep only these depths, from 1 to 5, and add the hint's words.",
        ),
    ] = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="One of text, jsonl, jsonl.gz, csv, parquet. "
            "Default: by the output's extension, or text.",
        ),
    ] = None,
    force: Force = False,
) -> Status:
    """Write labelled positions from along each board's solution."""
    chosen_start = start_to_play(start, ANY)
    check_timeout(timeout)
    if depth is not None:
        depth_range(depth)

    keys = (*_KEYS, *["text"] * (depth is not None), *["probabilities"] * probabilities)
    written, said = 0, time.monotonic()
    with Report(keys, output, format, force, as_json, DATA_SET) as report:
        for entry in entries(inputs, read_options(from_, legend)):
            for line in _lines(report, entry, chosen_start, probabilities, depth, timeout):
                if isinstance(line, bytes):
                    report.write(line)
                    written += 1
                else:
                    report.fail(entry, line)
            report.write(b"")  # A board with no positions still makes a file.
            if time.monotonic() - said > _SECONDS_BETWEEN_NOTES:
                said, boards = time.monotonic(), counted(report.outcomes.total(), "board")
                console.say(f"{counted(written, 'position')} from {boards} so far.")
    console.say(f"Wrote {counted(written, 'position')}.")
    return report.finish()


def _lines(
    report: Report,
    entry: Entry[Board],
    start: StartToPlay,
    with_chances: bool,
    depth: str | None,
    timeout: float,
) -> Iterator[bytes | InputError | GaveUpError]:
    """A line for each of a board's positions, and then the error if one cuts them short."""
    try:
        board = value_of(entry, start)
        with naming_errors(entry):
            verdict = verified(board, start, timeout)
            board, outcome = verdict.board, verdict.outcome.value
            shared = common_keys(entry._replace(value=board)) | {"outcome": outcome}
            shared |= {"version": version_of(board), **shape_of(board).fields()}
            along = library.positions(
                board, probabilities=with_chances, depth=depth, timeout=timeout
            )
            for labelled in along:
                if report.format == "text":
                    yield text_line(describe(labelled, console.printable(entry.name)))
                else:
                    yield report.serialise(shared | fields_of(labelled))
            report.count(outcome, 1, Status.YES)
    except (InputError, GaveUpError) as error:
        yield error
