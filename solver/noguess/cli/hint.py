"""`noguess hint`."""

from functools import partial
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.moments import Move, positions_in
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
from noguess.model.errors import ClashError, InputError
from noguess.model.position import Position
from noguess.model.shape import parse_cell
from noguess.views.hints import (
    describe,
    describe_cell,
    describe_deduction,
    fields_at_cell,
    fields_of,
    fields_of_deduction,
    outcome_at_cell,
)

_SPOILER_FREE_KEYS = (*CLASH_KEYS, "tells_total")
_ALL_KEYS = ("safe_cells", "mine_cells", "wrong_flags", *_SPOILER_FREE_KEYS)
_CELL_KEYS = ("cell", "steps", "new_steps", "layouts", "wrong_flags", "depth", *_SPOILER_FREE_KEYS)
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
    every_cell: Annotated[
        bool, typer.Option("--all", help="List every cell that can be proved, safe or a mine.")
    ] = False,
    cell: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COL", help="Prove this cell, or show two layouts that differ there."
        ),
    ] = None,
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
    """Show the easiest way to a safe cell in a position, or the proof for one cell."""
    check_timeout(timeout)
    if every_cell and spoiler_free:
        raise InputError("--all names the cells that --spoiler-free hides. Drop one of them.")
    if cell is not None and (every_cell or spoiler_free):
        other = "--all" if every_cell else "--spoiler-free"
        raise InputError(f"--cell gives the proof for one cell, so it cannot go with {other}.")
    asked = None if cell is None else parse_cell(cell, "cell")
    keys = _ALL_KEYS if every_cell else _SPOILER_FREE_KEYS if spoiler_free else _KEYS
    keys = _CELL_KEYS if asked else keys

    def ask(position: Position) -> tuple[hints.Hint | hints.Deduction, dict[str, Any]]:
        if every_cell:
            proved = hints.deduce(position, trust_flags=trust_flags, timeout=timeout)
            return proved, fields_of_deduction(proved)
        found = hints.hint(position, cell=asked, trust_flags=trust_flags, timeout=timeout)
        # Finding its new steps may run out of time.
        return found, fields_at_cell(found) if asked else fields_of(found, spoiler_free)

    def ask_or_clash(position: Position) -> tuple[Any, dict[str, Any]]:
        """A page marks the numbers that clash, so it is worth writing even then."""
        try:
            return ask(position)
        except ClashError as error:
            return error, {}

    with Report(keys, output, format, force, as_json, LINES_OR_PICTURE, "position") as report:
        if report.is_picture and spoiler_free:
            raise InputError(
                "A picture would give the hint away. Ask for text, or drop --spoiler-free."
            )
        is_page = report.format == "html"
        if is_page and trust_flags:
            raise InputError("The page checks flags, and never trusts them. Drop --trust-flags.")
        entries = positions_in([input], from_, legend, mines, start, move, index)
        for entry, (found, fields) in report.answers(entries, ask_or_clash if is_page else ask):
            if isinstance(found, ClashError):
                console.complain(found)
                report.add(entry, "clash", fields, None, Status.BAD_INPUT, picture=entry.value)
                continue
            outcome, status = (
                ("safe-move", Status.YES) if found.safe_cells else ("no-safe-move", Status.NO)
            )
            if isinstance(found, hints.Deduction):
                text = partial(describe_deduction, found)
            elif asked:
                outcome, status = outcome_at_cell(found), Status.YES if found else Status.NO
                text = partial(describe_cell, found, report.is_coloured)
            else:
                text = partial(describe, found, spoiler_free, report.is_coloured)
            report.add(entry, outcome, fields, text, status, picture=found)
    return report.finish()
