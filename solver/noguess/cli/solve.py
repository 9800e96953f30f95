"""`noguess solve`."""

from functools import partial

from noguess.cli.moments import Move, positions_in, refuse_page
from noguess.cli.options import (
    Force,
    From,
    Index,
    Inputs,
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
from noguess.explaining import solutions
from noguess.files.reports import LINES_OR_PICTURE
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.views.solutions import describe, fields_of

_KEYS = ("solutions", "rows", "layouts", "tells_total", *CLASH_KEYS)


def solve(
    inputs: Inputs,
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
    format: PositionFormat = None,
    force: Force = False,
) -> Status:
    """Give a puzzle's one solution, or two that differ, or the clues that clash."""
    check_timeout(timeout)
    ask = partial(solutions.solve, trust_flags=trust_flags, timeout=timeout)
    with Report(_KEYS, output, format, force, as_json, LINES_OR_PICTURE, "position") as report:
        refuse_page(report, "A solution")
        entries = positions_in(inputs, from_, legend, mines, start, move, index)
        for entry, found in report.answers(entries, ask, on_clash={"solutions": 0}):
            outcome, status = ("unique", Status.YES) if found else ("several", Status.NO)
            text = partial(describe, found)
            report.add(entry, outcome, fields_of(found), text, status, picture=found)
    return report.finish()
