"""`noguess probabilities`."""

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
from noguess.deduction.analysis import flags_give_a_safe_cell
from noguess.files.reports import LINES_OR_PICTURE
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.probability import probabilities as library
from noguess.views.probabilities import describe, fields_of

_KEYS = (
    "probabilities",
    "safe_cells",
    "mine_cells",
    "wrong_flags",
    *CLASH_KEYS,
    "flags_would_help",
)


def probabilities(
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
    """Give each covered cell's exact chance of being a mine."""
    seconds = check_timeout(timeout)
    ask = partial(library.probabilities, trust_flags=trust_flags, timeout=timeout)
    with Report(_KEYS, output, format, force, as_json, LINES_OR_PICTURE, "position") as report:
        refuse_page(report, "A heat map")
        entries = positions_in(inputs, from_, legend, mines, start, move, index)
        for entry, found in report.answers(entries, ask):
            outcome = "safe-move" if found.safe_cells else "no-safe-move"
            would_help = not (found.safe_cells or trust_flags) and flags_give_a_safe_cell(
                found.position, Deadline(seconds)
            )
            fields = fields_of(found) | {"flags_would_help": would_help}
            text = partial(describe, found, would_help, report.is_coloured)
            report.add(entry, outcome, fields, text, Status.YES, picture=found)
    return report.finish()
