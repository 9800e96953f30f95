"""`noguess probabilities`."""

import numpy as np

from noguess.cli import console
from noguess.cli.options import Force, From, Inputs, Json, Mines, Output
from noguess.cli.reports import Report
from noguess.cli.showing import (
    CLASH_KEYS,
    Index,
    Opening,
    Picture,
    PositionFormat,
    PositionTimeout,
    about,
    clash_in,
    drawn,
    only,
    selected,
)
from noguess.cli.status import Status
from noguess.files.reading import PositionEntry, position_entries
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.position import cells_where
from noguess.model.shape import Cell
from noguess.model.starts import parse_start
from noguess.probability import probabilities as analysis
from noguess.probability.probabilities import Probabilities
from noguess.views.words import counted, named

_KEYS = ("probabilities", "safe_cells", "mine_cells", "wrong_flags")
_MOST_NAMED = 12


def probabilities(
    inputs: Inputs,
    mines: Mines = None,
    start: Opening = None,
    index: Index = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: PositionFormat = None,
    force: Force = False,
) -> Status:
    """Give each covered cell's exact chance of being a mine."""
    check_timeout(timeout)
    picture = Picture.asked_for(output, format, force, as_json)
    if picture and picture.format == "html":
        raise InputError("Only explain writes a page. A heat map can be drawn as svg or png.")
    entries = selected(position_entries(inputs, from_, mines, parse_start(start)), index)

    if picture:
        entry = only(entries, "position")
        picture.write(_count(entry, timeout), entry.name)
        return Status.YES

    with Report((*_KEYS, *CLASH_KEYS), output, format, force, as_json) as report:
        for entry in entries:
            _report_on(report, entry, timeout, output)
    return report.finish("position")


def _count(entry: PositionEntry, timeout: float) -> Probabilities:
    if isinstance(entry.position, InputError):
        raise entry.position
    with about(entry):
        return analysis.probabilities(entry.position, timeout=timeout)


def _report_on(report: Report, entry: PositionEntry, timeout: float, output: str | None) -> None:
    try:
        found = _count(entry, timeout)
    except (InputError, GaveUpError) as error:
        return report.fail(entry, error, clash_in(error))
    fields = {"probabilities": analysis.rows_of(found)}
    return report.add(
        entry,
        "safe-move" if found.safe_cells else "no-safe-move",
        fields | {key: sorted(getattr(found, key)) for key in _KEYS[1:]},
        lambda: "\n".join(
            [f"{console.printable(entry.name)}:", drawn(found, output), *_advice(found)]
        ),
        Status.YES,
    )


def _advice(found: Probabilities) -> list[str]:
    lines = [f"Wrong flags: {_some(found.wrong_flags)}"] if found.wrong_flags else []
    if found.safe_cells:
        return [f"Safe: {_some(found.safe_cells)}", *lines]
    least = float(np.fmin.reduce(found.array, axis=None, initial=1))
    if least == 1:
        return ["Every safe cell is open."]
    safest = cells_where(found.position, np.isclose(found.array, least, rtol=1e-9, atol=0))
    return [f"No cell is safe. The least risk is {100 * least:.3g}%, at {_some(safest)}"]


def _some(cells: frozenset[Cell]) -> str:
    rest = len(cells) - _MOST_NAMED
    more = f" and {counted(rest, 'more cell')}" if rest > 0 else ""
    return named(sorted(cells)[:_MOST_NAMED]) + more
