"""`noguess guess`."""

from functools import partial

from noguess.cli.moments import Move, positions_in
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
    PositionTimeout,
    ReportFormat,
    TrustFlags,
)
from noguess.cli.reports import CLASH_KEYS, Report
from noguess.cli.status import Status
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.playing.guesses import best_guess
from noguess.views.guesses import describe, fields_of

_KEYS = ("cell", "safety", "win_chance", "reason", "win_chances", *CLASH_KEYS)


def guess(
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
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Choose the move with the best chance of winning."""
    check_timeout(timeout)
    ask = partial(best_guess, trust_flags=trust_flags, timeout=timeout)
    with Report(_KEYS, output, format, force, as_json, noun="position") as report:
        entries = positions_in(inputs, from_, legend, mines, start, move, index)
        for entry, found in report.answers(entries, ask):
            outcome = "safe-move" if found.safety == 1 else "no-safe-move"
            report.add(entry, outcome, fields_of(found), partial(describe, found), Status.YES)
    return report.finish()
