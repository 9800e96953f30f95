"""`noguess verify`."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

import numpy as np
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
    common_keys,
    template_of,
)
from noguess.cli.status import Status
from noguess.deduction import verification
from noguess.deduction.bulk import verify_many
from noguess.deduction.engines import ENGINES
from noguess.deduction.verdict import Outcome, Verdict
from noguess.files.reading import Entry, Item, read_options
from noguess.files.reports import text_line
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import one_of
from noguess.model.packed import PackedBoards
from noguess.model.starts import ANY, Beginning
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
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Say whether boards are no-guess."""
    chosen_start = start_to_play(start, ANY)
    one_of(engine, "engine", ENGINES)
    check_timeout(timeout)

    keys = ["undecided", "starts"] if chosen_start == ANY else ["undecided"]
    ask = partial(verification.verify, start=chosen_start, engine=engine, timeout=timeout)

    def verify_each(entries: Iterable[Entry[Board]]) -> None:
        for entry, verdict in report.answers(entries, ask, chosen_start):
            _add(report, entry, verdict)

    with Report(keys, output, format, force, as_json) as report:
        for item in board_items(inputs, read_options(from_, legend), chosen_start, paper, mines):
            if isinstance(item.content, PackedBoards) and engine == "fast" and chosen_start != ANY:
                verify_each(_report_no_guess(report, item, item.content, chosen_start, timeout))
            else:
                verify_each(item.entries(timeout))
    return report.finish()


def _add(report: Report, entry: Entry[Board], verdict: Verdict) -> None:
    text = partial(describe, verdict, report.is_coloured)
    report.add(entry._replace(value=verdict.board), verdict.outcome, fields_of(verdict), text)


def _report_no_guess(
    report: Report, item: Item, as_read: PackedBoards, start: Beginning | None, timeout: float
) -> Iterable[Entry[Board]]:
    """Verify a batch at once, and report its no-guess boards. Yield the others, each in its turn.

    Those need to be played to the end, for their undecided cells.
    """
    boards = as_read if start is None else as_read.with_start(start)
    started = np.flatnonzero(boards.is_started)
    is_no_guess = np.zeros(len(boards), np.bool_)
    if len(started):
        playable = boards if len(started) == len(boards) else boards[started]
        is_no_guess[started] = verify_many(playable, timeout=timeout).no_guess
    # Boards with the same number of mines and the same start share a template.
    kinds = (boards.mines * boards.shape.size + boards.starts).tolist()

    templates: dict[int, bytes] = {}
    begin = 0
    for end in [*np.flatnonzero(~is_no_guess).tolist(), len(boards)]:
        if boards.givens is not None:  # Their lines have too little in common for a template.
            for place, board in enumerate(boards[begin:end], item.place + begin):
                _add(report, Entry(item.source, place, board), Verdict(board, Outcome.NO_GUESS))
        elif begin < end:
            for kind in set(kinds[begin:end]) - templates.keys():
                templates[kind] = _template(report, item.source, boards[kinds.index(kind, begin)])
            places = enumerate(kinds[begin:end], item.place + begin)
            report.write(b"".join([templates[kind] % place for place, kind in places]))
            report.count(Outcome.NO_GUESS, end - begin)
        if end < len(boards):
            yield Entry(item.source, item.place + end, as_read[end])
        begin = end + 1


def _template(report: Report, source: str, board: Board) -> bytes:
    """A no-guess board's line, with %d for its index."""
    entry, verdict = Entry(source, PLACEHOLDER, board), Verdict(board, Outcome.NO_GUESS)
    if report.format == "text":
        return template_of(text_line(describe(verdict, False, console.printable(entry.name))), 1)
    record = common_keys(entry) | {"outcome": verdict.outcome} | fields_of(verdict)
    return template_of(report.serialise(record), 1)
