"""`noguess rate`."""

from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import Force, From, Inputs, Json, Output, ReportFormat, Timeout
from noguess.cli.reports import GAP, Report, playable, stencil_of
from noguess.cli.showing import about
from noguess.cli.status import Status
from noguess.deduction.verdict import OUTCOMES
from noguess.files.reading import Entry, Item, Place, items
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError
from noguess.model.packed import PackedBoards
from noguess.model.shape import Shape
from noguess.model.starts import ANY, NoStartError, StartToPlay, parse_start
from noguess.rating import ratings
from noguess.rating.table import (
    KEYS,
    STATUS,
    empty_table,
    fields_in,
    measures_in,
)
from noguess.views.ratings import Summary, describe

_COUNTS = KEYS[KEYS.index("stalls") :]
_CELLS_AT_ONCE = 1 << 19  # Enough to make a call's cost nothing, and little enough that lines flow.


def rate(
    inputs: Inputs,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COL|any",
            help="The first click, in place of the board's own; any rates the easiest that works.",
        ),
    ] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: ReportFormat = None,
    force: Force = False,
) -> Status:
    """Say how hard boards are, and measure their 3BV, ZiNi, openings and islands."""
    chosen_start = parse_start(start, ANY)
    seconds = check_timeout(timeout)

    keys = [*KEYS, "working_starts"] if chosen_start == ANY else KEYS
    with Report(keys, output, format, force, as_json) as report:
        lines = _Lines(report, chosen_start, seconds)
        for item in items(inputs, from_):
            lines.add(item)
    status = report.finish()
    for line in lines.summary.lines():
        console.say(line)
    return status


class _Lines:
    """Rates what is read, and reports it."""

    def __init__(self, report: Report, start: StartToPlay, seconds: float) -> None:
        self._report, self._start, self._seconds = report, start, seconds
        self.summary = Summary()

    def add(self, item: Item) -> None:
        stack, start = item.content, self._start
        if not isinstance(stack, PackedBoards) or start == ANY:
            return self._add_each(item)
        step = _boards_at_once(stack.shape)
        for at in range(0, len(stack), step):
            some = stack[at : at + step]
            started = some if start is None else some.with_start(start)
            if (started.starts >= 0).all():
                self._add_many(Place(item.source, item.place + at), started)
            else:
                self._add_each(Item(item.source, item.place + at, some))
        return None

    def _add_each(self, item: Item) -> None:
        for entry in item.entries():
            self._add_one(entry)

    def _add_many(self, first: Place, stack: PackedBoards) -> None:
        shape = stack.shape
        table = ratings.table_of(shape, stack.words, stack.starts, self._seconds)
        stencils: dict[tuple[object, ...], bytes] = {}
        lines = []
        boards = zip(table.tolist(), shape.cells(stack.starts), stack.mines.tolist(), strict=True)
        for index, (row, start, mines) in enumerate(boards, first.place):
            outcome, fields = OUTCOMES[row[STATUS]].value, {"start": start, **fields_in(row)}
            self._report.count(outcome, 1)
            self.summary.add(fields)
            if self._report.format == "text":
                name = Place(first.source, index).named("board")
                lines.append(f"{_text(name, outcome, fields)}\n".encode(errors="backslashreplace"))
                continue
            kind = outcome, fields["depth"], fields["needs_total"]
            if kind not in stencils:
                stencils[kind] = self._stencil(first.source, shape, outcome, fields)
            counts = [fields[key] for key in _COUNTS if fields[key] is not None]
            lines.append(stencils[kind] % (index, mines, *start, *counts))
        self._report.write(b"".join(lines))

    def _stencil(self, source: str, shape: Shape, outcome: str, fields: dict[str, Any]) -> bytes:
        """A record's line with %d for its index, mines, start and counts: it is slow to spell."""
        counts = [key for key in _COUNTS if fields[key] is not None]
        gaps = dict.fromkeys(["index", "mines", *counts], GAP)
        record: dict[str, Any] = {"source": source, "outcome": outcome}
        record |= {"width": shape.width, "height": shape.height}
        line = self._report.serialise(record | fields | gaps | {"start": (GAP, GAP)})
        return stencil_of(line, len(gaps) + 2)

    def _add_one(self, entry: Entry) -> None:
        try:
            board = playable(entry, self._start)
            with about(entry):
                rated = ratings.rate(board, self._start, timeout=self._seconds)
        except NoStartError as error:
            return self._add_unplayed(entry, error)
        except InputError as error:
            return self._report.fail(entry, error)
        outcome, fields = rated.outcome.value, rated._fields()
        self.summary.add(fields)
        return self._report.add(entry, outcome, fields, lambda: _text(entry.name, outcome, fields))

    def _add_unplayed(self, entry: Entry, error: NoStartError) -> None:
        """The measures of a layout need no start."""
        assert isinstance(entry.board, Board)
        measures = measures_in(ratings.measure(entry.board, empty_table(1))[0].tolist())
        fields = {**dict.fromkeys(("start", *KEYS)), **measures}
        self.summary.add(fields)
        self._report.fail(entry, error, fields, _text(entry.name, "no-start", fields))


def _text(name: str, outcome: str, fields: dict[str, Any]) -> str:
    return f"{console.printable(name)}: {describe(outcome, fields)}"


def _boards_at_once(shape: Shape) -> int:
    return max(1, _CELLS_AT_ONCE // max(shape.size, 256))
