"""`noguess verify`."""

import json
from collections import Counter
from typing import Annotated, Any, Literal

import typer

from noguess.cli import console
from noguess.cli.options import Inputs, Json, Timeout, entries, parse_start
from noguess.cli.status import Status, gravest
from noguess.deduction import verification
from noguess.deduction.engines import ENGINES
from noguess.deduction.verdict import Verdict
from noguess.formats.reading import Entry
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, one_of
from noguess.model.shape import Cell
from noguess.views.verdicts import counted, describe

_ANY: Literal["any"] = "any"
_STATUSES = {
    "no-guess": Status.YES,
    "needs-guess": Status.NO,
    "gave-up": Status.GAVE_UP,
    "no-start": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
}


class _NoStartError(InputError):
    """A board that is sound, but that cannot be played."""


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
) -> Status:
    """Say whether boards are no-guess."""
    chosen_start = parse_start(start, _ANY)
    one_of(engine, "engine", ENGINES)
    check_timeout(timeout)

    outcomes: Counter[str] = Counter()
    for entry in entries(inputs):
        result = _try(entry, chosen_start, engine, timeout)
        outcomes[_outcome(result)] += 1
        if isinstance(result, InputError):
            console.complain(result)
        if as_json:
            console.emit(json.dumps(_record(entry, result), separators=(",", ":")))
        elif isinstance(result, Verdict):
            console.emit(f"{console.printable(_name(entry))}: {describe(result)}")

    if outcomes.total() > 1:
        tally = ", ".join(f"{outcomes[word]:,} {word}" for word in _STATUSES if outcomes[word])
        console.say(f"{counted(outcomes.total(), 'board')}: {tally}.")
    return gravest([_STATUSES[outcome] for outcome in outcomes])


def _try(
    entry: Entry, start: Cell | Literal["any"] | None, engine: str, timeout: float
) -> Verdict | InputError:
    if isinstance(entry.board, InputError):
        return entry.board
    if start is None and entry.board.start is None:
        return _NoStartError(
            f"{_name(entry)}: The board has no start of its own. Give one with --start ROW,COL, "
            "or use --start any to list every start that works."
        )
    try:
        return verification.verify(entry.board, start, engine=engine, timeout=timeout)
    except InputError as error:
        return InputError(f"{_name(entry)}: {error}")


def _name(entry: Entry) -> str:
    return f"{'standard input' if entry.source == '-' else entry.source}, board {entry.place}"


def _outcome(result: Verdict | InputError) -> str:
    if isinstance(result, Verdict):
        return result.outcome.value
    return "no-start" if isinstance(result, _NoStartError) else "error"


def _record(entry: Entry, result: Verdict | InputError) -> dict[str, Any]:
    record: dict[str, Any] = {"source": entry.source, "index": entry.place}
    for key in ("width", "height", "mines"):
        record[key] = getattr(entry.board, key) if isinstance(entry.board, Board) else None
    record |= {"start": None, "outcome": _outcome(result), "undecided": None}
    if isinstance(result, InputError):
        return record | {"error": str(result)}
    record |= {"start": result.start, "undecided": sorted(result.undecided)}
    return record if result.starts is None else record | {"starts": result.starts}
