"""`noguess hint`."""

from functools import partial
from typing import Annotated, Any

import typer

from noguess.cli.moments import Move, positions_in, refuse_page
from noguess.cli.options import (
    Force,
    From,
    Index,
    Input,
    Json,
    Legend,
    Mines,
    Opening,
    Output,
    PositionFormat,
    PositionTimeout,
    TrustFlags,
)
from noguess.cli.reports import CLASH_KEYS, Report
from noguess.cli.status import Status
from noguess.explaining import hints
from noguess.files.reports import LINES_OR_PICTURE
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError
from noguess.model.position import Position
from noguess.views.hints import describe, fields_of

_SPOILER_FREE_KEYS = (*CLASH_KEYS, "tells_total")
_KEYS = (
    "steps",
    "wrong_flags",
    "depth",
    *_SPOILER_FREE_KEYS,
    "flags_would_help",
    "new_steps",
    "mine_cells",
)


def hint(
    input: Input,
    mines: Mines = None,
    trust_flags: TrustFlags = False,
    spoiler_free: Annotated[
        bool, typer.Option("--spoiler-free", help="Say only whether there is a safe move.")
    ] = False,
    start: Opening = None,
    move: Move = None,
    index: Index = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: PositionFormat = None,
    force: Force = False,
) -> Status:
    """Show the easiest way to a safe cell in a position."""
    check_timeout(timeout)
    keys = _SPOILER_FREE_KEYS if spoiler_free else _KEYS

    def ask(position: Position) -> tuple[hints.Hint, dict[str, Any]]:
        found = hints.hint(position, trust_flags=trust_flags, timeout=timeout)
        return found, fields_of(found, spoiler_free)  # Finding its new steps may run out of time.

    with Report(keys, output, format, force, as_json, LINES_OR_PICTURE, "position") as report:
        if report.is_picture and spoiler_free:
            raise InputError(
                "A picture would give the hint away. Ask for text, or drop --spoiler-free."
            )
        refuse_page(report, "A hint")
        entries = positions_in([input], from_, legend, mines, start, move, index)
        for entry, (found, fields) in report.answers(entries, ask):
            outcome, status = ("safe-move", Status.YES) if found else ("no-safe-move", Status.NO)
            text = partial(describe, found, spoiler_free, report.is_coloured)
            report.add(entry, outcome, fields, text, status, picture=found)
    return report.finish()
