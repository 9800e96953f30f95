"""`noguess rate`."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any

import numpy as np
import typer
from numpy.typing import NDArray

from noguess.cli import console
from noguess.cli.boards import board_options, taken
from noguess.cli.bulk import Bulk
from noguess.cli.options import (
    START_HELP,
    BulkOutput,
    DataFormat,
    Force,
    From,
    Inputs,
    Json,
    Legend,
    Mines,
    Paper,
    PartSize,
    Resume,
    Scheduler,
    Timeout,
    Workers,
    start_to_play,
)
from noguess.cli.reports import counts_of, naming_errors, sum_up, value_of
from noguess.cli.sheets import Sheet, common_columns, report_on, started_runs
from noguess.cli.status import Status
from noguess.deduction.verdict import OUTCOMES
from noguess.engine.interface import PATTERNS
from noguess.engine.rating import scores
from noguess.engine.status import NO_GUESS
from noguess.files.reading import Entry, Item, called, read_options
from noguess.files.reports import text_line
from noguess.formats.columns import Choices, Columns, Counts, Numbers
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import NoGuessError
from noguess.model.packed import PackedBoards
from noguess.model.starts import ANY, NoStartError, StartToPlay
from noguess.rating import ratings
from noguess.rating.table import (
    DIFFICULTY_AT,
    KEYS,
    OF_EFFORT,
    OF_LAYOUT,
    OF_PLAY,
    OUT_OF_TIME,
    Table,
    effort_in,
    fields_in,
)
from noguess.views.ratings import describe, summary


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
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: BulkOutput = None,
    format: DataFormat = None,
    part_size: PartSize = None,
    force: Force = False,
    resume: Resume = False,
) -> Status:
    """Say how hard boards are, and measure their score, patterns, 3BV and ZiNi.

    The easiest start, for --start any, has the least depth. Ties go to one that does not need the
    total, then to the fewest hard stalls and stalls, and then to the first in reading order. If no
    start works, the report has the one that gets furthest.
    """
    chosen_start = start_to_play(start, ANY)
    check_timeout(timeout)

    keys = [*KEYS, "working_starts"] if chosen_start == ANY else KEYS
    options = board_options(read_options(from_, legend), chosen_start, paper, mines)
    counts = report_on(
        inputs,
        options,
        partial(_rate, start=chosen_start, paper=paper, mines=mines),
        [*keys, *OF_EFFORT],
        Bulk(output, force, resume, part_size, workers, scheduler),
        format,
        as_json,
        timeout,
    )
    status = sum_up(counts)
    bbbvs = {int(bbbv): count for bbbv, count in counts_of("bbbv", counts).items()}
    for line in summary(counts_of("difficulty", counts), counts["needs_total"], bbbvs):
        console.say(line)
    return status


def _rate(sheet: Sheet, items: Iterable[Item], start: Any, paper: bool, mines: int | None) -> None:
    for item in taken(items, start, paper, mines):
        for some, boards in started_runs(item, start):
            if boards:
                _rate_batch(sheet, some, boards)
            else:
                for entry in some.entries(sheet.timeout):
                    _rate_one(sheet, entry, start, sheet.timeout)


def _rate_batch(sheet: Sheet, item: Item, boards: PackedBoards) -> None:
    table, efforts = ratings.tables_of(ratings.rate_many(boards, workers=1, timeout=sheet.timeout))
    table[table[:, scores.STATUS] != NO_GUESS, scores.DEPTH] = 0
    depths = table[:, scores.DEPTH]
    sheet.count_each(table[:, scores.STATUS])
    for bbbv, count in zip(*np.unique(table[:, scores.BBBV], return_counts=True), strict=True):
        sheet.counts[f"bbbv {bbbv}"] += int(count)
    for depth, difficulty in DIFFICULTY_AT.items():
        sheet.counts[f"difficulty {difficulty}"] += int(np.count_nonzero(depths == depth))
    sheet.counts["needs_total"] += int(np.count_nonzero(depths * table[:, scores.NEEDS_TOTAL]))
    if sheet.format != "text":
        columns = common_columns(item, boards, np.arange(len(boards))) | _columns(table, efforts)
        sheet.write(Columns(len(boards), columns))
        return
    facts = zip(table.tolist(), efforts.tolist(), boards.shape.cells(boards.starts), strict=True)
    source = console.printable(called(item.source))
    for at, (row, effort, start) in enumerate(facts):
        board = None if boards.givens is None else boards[at]
        fields = fields_in(row) | effort_in(effort) | {"start": None if board else start}
        name = f"{source}, board {item.place + at}"
        sheet.write(text_line(_text(OUTCOMES[row[scores.STATUS]], fields, name, board)))


def _columns(table: Table, efforts: NDArray[np.int64]) -> dict[str, Any]:
    is_rated = table[:, scores.DEPTH] > 0
    is_scored = is_rated & (efforts[:, -1] != OUT_OF_TIME)
    return {
        "outcome": Choices(OUTCOMES, table[:, scores.STATUS]),
        "difficulty": Choices([None, *DIFFICULTY_AT.values()], table[:, scores.DEPTH]),
        **{key: Numbers(np.where(is_rated, table[:, at], -1)) for key, at in OF_PLAY.items()},
        "needs_total": Choices([None, False, True], is_rated * (1 + table[:, scores.NEEDS_TOTAL])),
        **{key: Numbers(table[:, at]) for key, at in OF_LAYOUT.items()},
        "score": Numbers(np.where(is_scored, efforts[:, -1], -1)),
        "patterns": Counts(PATTERNS, efforts[:, :-1], is_scored),
    }


def _rate_one(sheet: Sheet, entry: Entry[Board], start: StartToPlay, timeout: float) -> None:
    try:
        board = value_of(entry, start)
        with naming_errors(entry):
            rating = ratings.rate(board, start, timeout=timeout)
    except NoStartError as error:  # The measures of a layout need no start.
        fields = ratings.rate(value_of(entry, ANY))._fields()
        sheet.fail(entry, error, fields, partial(_text, "no-start", fields))
        _count(sheet, fields)
    except NoGuessError as error:
        sheet.fail(entry, error)
    else:
        _add(sheet, entry._replace(value=rating.board), rating)


def _add(sheet: Sheet, entry: Entry[Board], rating: ratings.Rating) -> None:
    fields = rating._fields()
    if entry.has_stand_in_mines:
        fields |= dict.fromkeys(OF_LAYOUT)
    else:
        _count(sheet, fields)
    sheet.add(
        entry, rating.outcome, fields, partial(_text, rating.outcome, fields, board=rating.board)
    )


def _count(sheet: Sheet, fields: dict[str, Any]) -> None:
    """For the histograms."""
    sheet.counts[f"bbbv {fields['bbbv']}"] += 1
    if fields["difficulty"]:
        sheet.counts[f"difficulty {fields['difficulty']}"] += 1
        sheet.counts["needs_total"] += fields["needs_total"]


def _text(outcome: str, fields: dict[str, Any], name: str, board: Board | None = None) -> str:
    return f"{name}: {describe(outcome, fields, board)}"
