"""`noguess verify`."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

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
from noguess.deduction.batches import undecided_masks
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
                verify_each(_report_batch(report, item, item.content, chosen_start, timeout))
            else:
                verify_each(item.entries(timeout))
    return report.finish()


def _add(report: Report, entry: Entry[Board], verdict: Verdict) -> None:
    text = partial(describe, verdict, report.is_coloured)
    report.add(entry._replace(value=verdict.board), verdict.outcome, fields_of(verdict), text)


def _report_batch(
    report: Report, item: Item, as_read: PackedBoards, start: Beginning | None, timeout: float
) -> Iterable[Entry[Board]]:
    """Verify a batch at once, and report all the boards that need no more than that.

    Yields the others, each in its turn.
    """
    boards = as_read if start is None else as_read.with_start(start)
    started = np.flatnonzero(boards.is_started)
    is_ready = np.zeros(len(boards), np.bool_)
    undecided: dict[int, bytes] = {}
    if len(started):
        playable = boards if len(started) == len(boards) else boards[started]
        verdicts = verify_many(playable, timeout=timeout)
        is_ready[started] = verdicts.no_guess
        if report.format != "text" and boards.givens is None:
            undecided = _list_undecided(boards, started[~verdicts.no_guess & ~verdicts.gave_up])
    # Boards with the same number of mines, start and outcome share a template.
    kinds = ((boards.mines * boards.shape.size + boards.starts) * 2 + is_ready).tolist()
    is_ready[list(undecided)] = True

    templates: dict[int, bytes] = {}
    begin = 0
    for end in [*np.flatnonzero(~is_ready).tolist(), len(boards)]:
        if boards.givens is not None:  # Their lines have too little in common for a template.
            for place, board in enumerate(boards[begin:end], item.place + begin):
                _add(report, Entry(item.source, place, board), Verdict(board, Outcome.NO_GUESS))
        elif begin < end:
            for kind in set(kinds[begin:end]) - templates.keys():
                at = kinds.index(kind, begin)
                templates[kind] = _template(report, item.source, boards[at], at in undecided)
            first, stuck = item.place, sum(at in undecided for at in range(begin, end))
            lines = [
                templates[kind] % ((first + at, undecided[at]) if at in undecided else first + at)
                for at, kind in enumerate(kinds[begin:end], begin)
            ]
            report.write(b"".join(lines))
            report.count(Outcome.NO_GUESS, end - begin - stuck)
            report.count(Outcome.NEEDS_GUESS, stuck)
        if end < len(boards):
            yield Entry(item.source, item.place + end, as_read[end])
        begin = end + 1


def _list_undecided(boards: PackedBoards, places: NDArray[np.intp]) -> dict[int, bytes]:
    """The undecided cells of the boards at these places, in JSON, where a batch can find them."""
    if not len(places) or not (masks := undecided_masks(boards[places])).any():
        return {}
    cells = boards.shape.cells(np.arange(boards.shape.size))
    # A Python string for each cell would take longer than the proofs. NumPy pads these with zeros.
    names = np.array([*(b",[%d,%d]" % cell for cell in cells), b"\n"])
    is_named = np.pad(masks, [(0, 0), (0, 1)], constant_values=True)
    text = np.broadcast_to(names, is_named.shape)[is_named].tobytes().translate(None, b"\0")
    lines = zip(places.tolist(), text.split(b"\n"), strict=False)
    return {at: line.removeprefix(b",") for at, line in lines if line}


def _template(report: Report, source: str, board: Board, needs_guess: bool) -> bytes:
    """A board's line, with %d for its index and, if it has any, %b for its undecided cells."""
    entry, verdict = Entry(source, PLACEHOLDER, board), Verdict(board, Outcome.NO_GUESS)
    if report.format == "text":
        return template_of(text_line(describe(verdict, False, console.printable(entry.name))), 1)
    record = common_keys(entry) | {"outcome": verdict.outcome} | fields_of(verdict)
    if not needs_guess:
        return template_of(report.serialise(record), 1)
    record |= {"outcome": Outcome.NEEDS_GUESS, "undecided": [[PLACEHOLDER, PLACEHOLDER]]}
    return b"%b".join(template_of(report.serialise(record), 3).rsplit(b"[%d,%d]", 1))
