"""`noguess verify`."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated

import numpy as np
import typer

from noguess.cli import console
from noguess.cli.options import Force, From, Inputs, Json, Output, ReportFormat, Timeout
from noguess.cli.reports import GAP, Report, common_keys, playable, stencil_of
from noguess.cli.showing import about
from noguess.cli.status import Status
from noguess.deduction import verification
from noguess.deduction.engines import ENGINES
from noguess.deduction.verdict import OUTCOMES, Outcome, Verdict, undecided_mask
from noguess.files.reading import Entry, Item, items
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import InputError, one_of
from noguess.model.packed import PackedBoards
from noguess.model.shape import Cell, Shape
from noguess.model.starts import ANY, StartToPlay, parse_start
from noguess.views.verdicts import describe

if TYPE_CHECKING:
    from noguess.deduction.fast import FastEngine


def verify(
    inputs: Inputs,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COL|any",
            help="The first click, in place of the board's own; any lists every start that works.",
        ),
    ] = None,
    engine: Annotated[
        str,
        typer.Option(metavar="fast|sat", help="sat is slower, and never looks at the mines."),
    ] = "fast",
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Say whether boards are no-guess."""
    chosen_start = parse_start(start, ANY)
    one_of(engine, "engine", ENGINES)
    check_timeout(timeout)

    keys = ["undecided", "starts"] if chosen_start == ANY else ["undecided"]
    with Report(keys, output, format, force, as_json) as report:
        for item in items(inputs, from_):
            if isinstance(item.content, PackedBoards) and engine == "fast" and chosen_start != ANY:
                _verify_stack(report, item, item.content, chosen_start, timeout)
                continue
            for entry in item.entries():
                _verify_one(report, entry, chosen_start, engine, timeout)
    return report.finish()


def _verify_stack(
    report: Report, item: Item, stack: PackedBoards, start: Cell | None, timeout: float
) -> None:
    """Judges all at once. A board that is not no-guess has more to say, and is played again."""
    as_read, stack = stack, stack if start is None else stack.with_start(start)
    started = np.flatnonzero(stack.starts >= 0)
    engine, seconds = _engine(stack.shape), check_timeout(timeout)
    statuses = engine.screen(stack.words[started], stack.starts[started], Deadline(seconds))
    is_no_guess = np.zeros(len(stack), np.bool_)
    is_no_guess[started] = statuses == OUTCOMES.index(Outcome.NO_GUESS)
    # Lines differ only in the board's place, so long as these two are the same.
    kinds = (stack.mines * stack.shape.size + stack.starts).tolist()

    stencils: dict[int, bytes] = {}
    begin = 0
    for end in [*np.flatnonzero(~is_no_guess).tolist(), len(stack)]:
        for kind in set(kinds[begin:end]) - stencils.keys():
            board = stack[kinds.index(kind, begin)]
            stencils[kind] = _stencil(report, item.source, Verdict(board, Outcome.NO_GUESS))
        places = enumerate(kinds[begin:end], item.place + begin)
        if lines := b"".join([stencils[kind] % place for place, kind in places]):
            report.write(lines)
        report.count(Outcome.NO_GUESS.value, end - begin)
        if end == len(stack):
            break
        entry, begin = Entry(item.source, item.place + end, as_read[end]), end + 1
        if stack.starts[end] < 0:
            _verify_one(report, entry, start, "fast", timeout)
        else:
            ending = engine.play(stack.words[end], stack.starts[end], Deadline(seconds))
            _add(report, entry, Verdict(stack[end], ending.outcome, None, ending.undecided))


@lru_cache(maxsize=2)
def _engine(shape: Shape) -> "FastEngine":
    from noguess.deduction.fast import FastEngine

    return FastEngine(shape)


def _verify_one(
    report: Report, entry: Entry, start: StartToPlay, engine: str, timeout: float
) -> None:
    try:
        board = playable(entry, start)
        with about(entry):
            verdict = verification.verify(board, start, engine=engine, timeout=timeout)
    except InputError as error:
        return report.fail(entry, error)
    return _add(report, entry, verdict)


def _add(report: Report, entry: Entry, verdict: Verdict) -> None:
    report.count(verdict.outcome.value, 1)
    report.write(_line(report, entry, verdict))


def _line(report: Report, entry: Entry, verdict: Verdict) -> bytes:
    if report.format == "text":
        text = f"{console.printable(entry.name)}: {describe(verdict, report.is_coloured)}\n"
        return text.encode(errors="backslashreplace")
    record = common_keys(entry) | {"start": verdict.start, "outcome": verdict.outcome.value}
    record["undecided"] = np.argwhere(
        undecided_mask(verdict).reshape(-1, verdict.board.width)
    ).tolist()
    return report.serialise(
        record if verdict.starts is None else record | {"starts": verdict.starts}
    )


def _stencil(report: Report, source: str, verdict: Verdict) -> bytes:
    """A verdict's line, with %d for the board's place."""
    return stencil_of(_line(report, Entry(source, GAP, verdict.board), verdict), 1)
