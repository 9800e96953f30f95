"""`noguess verify`."""

from typing import Annotated, Literal

import typer

from noguess.cli import console
from noguess.cli.options import (
    Force,
    From,
    Inputs,
    Json,
    Output,
    ReportFormat,
    Timeout,
    parse_start,
)
from noguess.cli.reports import NoStartError, Report
from noguess.cli.status import Status
from noguess.deduction import verification
from noguess.deduction.engines import ENGINES
from noguess.formats.reading import Entry, entries
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, one_of
from noguess.model.shape import Cell
from noguess.views.verdicts import describe

_ANY: Literal["any"] = "any"


def verify(
    inputs: Inputs,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COL|any",
            help="The first click, in place of the board's own; any lists every start that works.",
        ),
    ] = None,
    engine: Annotated[
        str,
        typer.Option(metavar="fast|sat", help="sat is slower, and never looks at the mines."),
    ] = "fast",
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Say whether boards are no-guess."""
    chosen_start = parse_start(start, _ANY)
    one_of(engine, "engine", ENGINES)
    check_timeout(timeout)

    keys = ["undecided", "starts"] if chosen_start == _ANY else ["undecided"]
    with Report(keys, output, format, force, as_json) as report:
        for entry in entries(inputs, from_):
            _verify_one(report, entry, chosen_start, engine, timeout)
    return report.finish()


def _verify_one(
    report: Report, entry: Entry, start: Cell | Literal["any"] | None, engine: str, timeout: float
) -> None:
    if isinstance(entry.board, InputError):
        return report.fail(entry, entry.board)
    if start is None and entry.board.start is None:
        return report.fail(entry, NoStartError.of(entry))
    try:
        verdict = verification.verify(entry.board, start, engine=engine, timeout=timeout)
    except InputError as error:
        return report.fail(entry, InputError(f"{entry.name}: {error}"))
    fields = {"start": verdict.start, "undecided": sorted(verdict.undecided)}
    return report.add(
        entry,
        verdict.outcome.value,
        fields if verdict.starts is None else {**fields, "starts": verdict.starts},
        lambda: f"{console.printable(entry.name)}: {describe(verdict)}",
    )
