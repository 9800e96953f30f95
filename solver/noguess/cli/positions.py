"""`noguess positions`."""

import time
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.long_reports import LongReport
from noguess.cli.options import Force, From, Inputs, Json, Output, StartOrFirst
from noguess.cli.reports import common_keys, playable
from noguess.cli.showing import PositionTimeout, about
from noguess.cli.status import Status
from noguess.deduction.verification import verified
from noguess.files.reading import Entry, entries
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.shape import shape_of
from noguess.model.starts import ANY, StartToPlay, parse_start
from noguess.notation.records import VERSION
from noguess.probability import positions as analysis
from noguess.probability.positions import LabelledPosition
from noguess.probability.probabilities import rows_of
from noguess.views.words import counted, named

_KEYS = ("version", "shape", "step", "view", "safe_cells", "mine_cells", "depth")
_SECONDS_BETWEEN_NOTES = 30  # There is no bar, since the input is streamed and has no known end.


def positions(
    inputs: Inputs,
    start: StartOrFirst = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add each cell's chance of being a mine.")
    ] = False,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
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
    chosen_start = parse_start(start, ANY)
    check_timeout(timeout)

    keys = (*_KEYS, "probabilities") if probabilities else _KEYS
    written, said = 0, time.monotonic()
    with LongReport(keys, output, format, force, as_json) as dataset:
        for entry in entries(inputs, from_):
            for line in _lines(dataset, entry, chosen_start, probabilities, timeout):
                if isinstance(line, bytes):
                    dataset.write(line)
                    written += 1
                else:
                    dataset.fail(entry, line)
            if time.monotonic() - said > _SECONDS_BETWEEN_NOTES:
                said, boards = time.monotonic(), counted(dataset.outcomes.total(), "board")
                console.say(f"{counted(written, 'position')} from {boards} so far.")
    console.say(f"Wrote {counted(written, 'position')}.")
    return dataset.finish()


def _lines(
    dataset: LongReport,
    entry: Entry,
    start: StartToPlay,
    with_chances: bool,
    timeout: float,
) -> Iterator[bytes | InputError | GaveUpError]:
    """A line for each of a board's positions, and then the error if one cuts them short."""
    try:
        board = playable(entry, start)
        with about(entry):
            verdict = verified(board, start, timeout)
            board, outcome = verdict.board, verdict.outcome.value
            shared = common_keys(entry) | {"start": board.start, "outcome": outcome}
            shared |= {"version": VERSION, **shape_of(board).fields()}
            for labelled in analysis.positions(board, probabilities=with_chances, timeout=timeout):
                if dataset.format == "text":
                    yield _text(entry, labelled).encode(errors="backslashreplace")
                else:
                    yield dataset.serialise(shared | _fields(labelled))
            dataset.count(outcome, 1, Status.YES)
    except (InputError, GaveUpError) as error:
        yield error


def _fields(labelled: LabelledPosition) -> dict[str, Any]:
    fields = {"step": labelled.step, "view": labelled.view, "depth": labelled.depth}
    fields |= {"safe_cells": sorted(labelled.safe_cells), "mine_cells": sorted(labelled.mine_cells)}
    if labelled.probabilities is not None:
        fields["probabilities"] = rows_of(labelled.probabilities)
    return fields


def _text(entry: Entry, labelled: LabelledPosition) -> str:
    """A position as in a `.mine` file, under its labels as comments."""
    board, name = labelled.board, console.printable(entry.name)
    depth = f"depth {labelled.depth}" if labelled.depth else "no safe cell"
    notes = [
        f"{name}, step {labelled.step}: {depth}",
        f"safe: {named(sorted(labelled.safe_cells)) or 'none'}",
        f"mines: {named(sorted(labelled.mine_cells)) or 'none'}",
    ]
    if labelled.probabilities is not None:
        for number, row in enumerate(rows_of(labelled.probabilities)):
            chances = ("-" if chance is None else f"{chance}" for chance in row)
            notes.append(f"chances in row {number}: {' '.join(chances)}")
    # That format has no other shape, so one is named where no reader can overlook it.
    kind = "" if shape_of(board).is_grid else f" {shape_of(board).kind}"
    header = f"{board.width}x{board.height}x{board.mines}{kind}"
    return "\n".join([*(f"# {note}" for note in notes), header, *labelled.view, "\n"])
