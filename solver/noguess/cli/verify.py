"""`noguess verify`."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

import numpy as np
import typer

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
from noguess.cli.reports import sum_up
from noguess.cli.sheets import Sheet, common_columns, report_on, runs_of, starts_of
from noguess.cli.status import Status
from noguess.deduction import verification
from noguess.deduction.batches import screen, undecided_masks
from noguess.deduction.engines import ENGINES
from noguess.deduction.verdict import OUTCOMES
from noguess.engine.status import NEEDS_GUESS, NO_GUESS, UNSETTLED
from noguess.files.reading import Item, called, read_options
from noguess.files.reports import text_line
from noguess.formats.columns import CellLists, Choices, Columns, Numbers, joined
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import one_of
from noguess.model.packed import PackedBoards
from noguess.model.starts import ANY, StartToPlay
from noguess.views.verdicts import describe, fields_of


def verify(
    inputs: Inputs,
    start: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW,COL|any",
            help=f"{START_HELP} any lists every start that works.",
        ),
    ] = None,
    paper: Paper = False,
    mines: Mines = None,
    engine: Annotated[
        str,
        typer.Option(metavar="fast|sat", help="sat is slower, and never looks at the mines."),
    ] = "fast",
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
    """Say whether boards are no-guess."""
    chosen_start = start_to_play(start, ANY)
    one_of(engine, "engine", ENGINES)
    check_timeout(timeout)

    keys = ["undecided", "starts"] if chosen_start == ANY else ["undecided"]
    options = board_options(read_options(from_, legend), chosen_start, paper, mines)
    counts = report_on(
        inputs,
        options,
        partial(_verify, start=chosen_start, paper=paper, mines=mines, engine=engine),
        keys,
        Bulk(output, force, resume, part_size, workers, scheduler),
        format,
        as_json,
        timeout,
    )
    return sum_up(counts)


def _verify(
    sheet: Sheet,
    items: Iterable[Item],
    start: StartToPlay,
    paper: bool,
    mines: int | None,
    engine: str,
) -> None:
    ask = partial(verification.verify, start=start, engine=engine, timeout=sheet.timeout)
    for item in taken(items, start, paper, mines):
        is_quick = isinstance(item.content, PackedBoards) and engine == "fast" and start != ANY
        for rest in _report_batch(sheet, item, start) if is_quick else [item]:
            for entry, verdict in sheet.answers(rest.entries(sheet.timeout), ask, start):
                text = partial(describe, verdict, sheet.is_coloured)
                sheet.add(
                    entry._replace(value=verdict.board), verdict.outcome, fields_of(verdict), text
                )


def _report_batch(sheet: Sheet, item: Item, start: Any) -> Iterator[Item]:
    """Verify a batch at once, and report all the boards that need no more than that.

    Yields the others, each in its turn.
    """
    assert isinstance(item.content, PackedBoards)
    boards = item.content if start is None else item.content.with_start(start)
    statuses, started = np.full(len(boards), UNSETTLED), np.flatnonzero(boards.is_started)
    statuses[started] = screen(boards[started], sheet.deadline())
    is_ready, stuck = statuses == NO_GUESS, np.flatnonzero(statuses == NEEDS_GUESS)
    undecided = np.zeros((len(boards), boards.shape.size if len(stuck) else 0), np.bool_)
    if sheet.format == "text":  # Words for givens, and pictures, are made one at a time.
        is_ready &= boards.givens is None
    elif len(stuck):
        undecided[stuck] = undecided_masks(boards[stuck])
        is_ready |= undecided.any(axis=1)

    for run, are_ready in runs_of(is_ready):
        some = item.part(run.start, run.stop)
        if not are_ready:
            yield some
            continue
        places, count = np.arange(some.size), some.size
        sheet.count_each(statuses[run])
        if sheet.format == "text":
            name = text_line(f"{console.printable(called(item.source))}, board ")[:-1]
            cells = starts_of(boards[run], places).spans(b"%d,%d".__mod__)
            index = Numbers(places + some.place).spans()
            sheet.write(joined(count, [name, index, b": no-guess from ", cells, b"\n"]).tobytes())
        else:
            columns = common_columns(some, boards[run], places)
            columns["outcome"] = Choices(OUTCOMES, statuses[run])
            columns["undecided"] = CellLists.where(boards.shape, undecided[run])
            sheet.write(Columns(count, columns))
