"""`noguess rate`."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.boards import board_items
from noguess.cli.options import (
    START_HELP,
    Force,
    From,
    Inputs,
    Json,
    Legend,
    Mines,
    Output,
    Paper,
    ReportFormat,
    Timeout,
    start_to_play,
)
from noguess.cli.reports import (
    PLACEHOLDER,
    Report,
    naming_errors,
    template_of,
    value_of,
)
from noguess.cli.status import Status
from noguess.files.reading import Entry, Item, Place, read_options
from noguess.files.reports import text_line
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import NoGuessError
from noguess.model.packed import PackedBoards
from noguess.model.starts import ANY, NoStartError, StartToPlay
from noguess.rating import ratings
from noguess.rating.table import KEYS, OF_EFFORT, OF_LAYOUT
from noguess.views.ratings import Summary, describe

_COUNTS = (*KEYS[KEYS.index("stalls") :], "score")
_CELLS_AT_ONCE = 1 << 19  # Large enough to hide a call's cost, small enough to keep lines coming.


def rate(
    inputs: Inputs,
    start: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW,COL|any",
            help=f"{START_HELP} any rates the easiest start that works.",
        ),
    ] = None,
    paper: Paper = False,
    mines: Mines = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Say how hard boards are, and measure their score, patterns, 3BV and ZiNi.

    The easiest start, for --start any, has the least depth. Ties go to one that does not need the
    total, then to the fewest hard stalls and stalls, and then to the first in reading order. If no
    start works, the report has the one that gets furthest.
    """
    chosen_start = start_to_play(start, ANY)
    check_timeout(timeout)

    keys = [*KEYS, "working_starts"] if chosen_start == ANY else KEYS
    summary = Summary()
    with Report([*keys, *OF_EFFORT], output, format, force, as_json) as report:
        for item in board_items(inputs, read_options(from_, legend), chosen_start, paper, mines):
            for part, started in _parts(item, chosen_start):
                if started:
                    _rate_batch(report, summary, part, started, timeout)
                else:
                    for entry in part.entries(timeout):
                        _rate_one(report, summary, entry, chosen_start, timeout)
    status = report.finish()
    for line in summary.lines():
        console.say(line)
    return status


def _parts(item: Item, start: StartToPlay) -> Iterator[tuple[Item, PackedBoards | None]]:
    """Cut an item into parts. One that can be rated at once comes with its boards, started."""
    boards = item.content
    if not isinstance(boards, PackedBoards) or start == ANY:
        yield item, None
        return
    step = max(1, _CELLS_AT_ONCE // max(boards.shape.size, 256))
    for at in range(0, len(boards), step):
        some = boards[at : at + step]
        started = some if start is None else some.with_start(start)
        part = Item(item.source, item.place + at, some)
        yield part, started if started.is_started.all() else None


def _rate_batch(
    report: Report, summary: Summary, item: Item, boards: PackedBoards, timeout: float
) -> None:
    shape, source = boards.shape, item.source
    rated = ratings.rate_many(boards, timeout=timeout)
    if boards.givens is not None:  # Their lines have too little in common for a template.
        for place, rating in enumerate(rated, item.place):
            _add(report, summary, Entry(source, place, rating.board), rating)
        return
    rows = ratings.rows_of(rated)
    templates: dict[tuple[object, ...], bytes] = {}
    lines = []
    facts = zip(rows, shape.cells(boards.starts), boards.mines.tolist(), strict=True)
    for index, ((outcome, fields), start, mines) in enumerate(facts, item.place):
        fields["start"] = start
        report.count(outcome, 1)
        summary.add(fields)
        if report.format == "text":
            name = console.printable(Place(source, index).named("board"))
            lines.append(text_line(_text(outcome, fields, name)))
            continue
        known, patterns = [key for key in _COUNTS if fields[key] is not None], fields["patterns"]
        numbers = index, mines, *start, *map(fields.get, known), *(patterns or {}).values()
        # Records that agree in these differ only in their numbers, and share a template.
        kind = outcome, fields["depth"], fields["needs_total"], len(known), *(patterns or ())
        if kind not in templates:
            record = {"source": source, "outcome": outcome, **fields}
            record |= {"width": shape.width, "height": shape.height, "start": [PLACEHOLDER] * 2}
            record |= dict.fromkeys(["index", "mines", *known], PLACEHOLDER)
            record["patterns"] = patterns and dict.fromkeys(patterns, PLACEHOLDER)
            templates[kind] = template_of(report.serialise(record), len(numbers))
        lines.append(templates[kind] % numbers)
    report.write(b"".join(lines))


def _rate_one(
    report: Report, summary: Summary, entry: Entry[Board], start: StartToPlay, timeout: float
) -> None:
    try:
        board = value_of(entry, start)
        with naming_errors(entry):
            rating = ratings.rate(board, start, timeout=timeout)
    except NoStartError as error:  # The measures of a layout need no start.
        fields = ratings.rate(value_of(entry, ANY))._fields()
        report.fail(entry, error, fields, partial(_text, "no-start", fields))
        summary.add(fields)
    except NoGuessError as error:
        report.fail(entry, error)
    else:
        _add(report, summary, entry._replace(value=rating.board), rating)


def _add(report: Report, summary: Summary, entry: Entry[Board], rating: ratings.Rating) -> None:
    fields = rating._fields()
    if entry.has_stand_in_mines:
        fields |= dict.fromkeys(OF_LAYOUT)
    else:
        summary.add(fields)
    report.add(
        entry, rating.outcome, fields, partial(_text, rating.outcome, fields, board=rating.board)
    )


def _text(outcome: str, fields: dict[str, Any], name: str, board: Board | None = None) -> str:
    return f"{name}: {describe(outcome, fields, board)}"
