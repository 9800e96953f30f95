"""What a command says about each of many inputs: as text, JSON lines or CSV, and as its status."""

import csv
import io
import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from noguess.cli import console
from noguess.cli.options import output_file
from noguess.cli.status import Status, worst
from noguess.files.output import GrowingFile
from noguess.files.reading import Entry, PositionEntry
from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError, brief, one_of
from noguess.model.starts import NoStartError
from noguess.views import terminal
from noguess.views.words import counted

GAP = 10**18  # Stands for a number in a stencil. No true number in a line is like it.

_FORMATS = ("text", "jsonl", "json", "csv")
_EXTENSIONS = {"": "text", ".txt": "text", ".text": "text", ".csv": "csv"}
_EXTENSIONS |= dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl")
_COMMON = ("source", "index", "width", "height", "mines", "start", "outcome")
_STATUSES = {
    "no-guess": Status.YES,
    "needs-guess": Status.NO,
    "gave-up": Status.GAVE_UP,
    "no-start": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
}


def playable(entry: Entry, start: object) -> Board:
    """The entry's board. It raises if there is none, or if neither it nor the user has a start."""
    if isinstance(entry.board, InputError):
        raise entry.board
    if start is None and entry.board.start is None:
        raise NoStartError(
            f"{entry.name}: The board has no start of its own. Give one with --start ROW,COL, "
            "or use --start any to try every start."
        )
    return entry.board


class Report:
    """Lines about entries, for standard output or a file. Use it in a `with` block.

    `keys` are the command's own. Every line has them after the common ones, null where not given.
    """

    def __init__(
        self,
        keys: Sequence[str],
        output: str | None = None,
        format: str | None = None,
        force: bool = False,
        as_json: bool = False,
    ) -> None:
        path = output_file(output)
        self.format = chosen_format(format, as_json, path.suffix.lower() if path else "")
        self.is_coloured = path is None and terminal.wants_colour()
        self.outcomes: Counter[str] = Counter()
        self._statuses: set[Status] = set()
        self._blank = dict.fromkeys((*_COMMON, *keys))
        # A draft, as the output may also be an input.
        self._file = GrowingFile(path, force, draft=force) if path else None
        self._columns = [*self._blank, "error"]
        self._header = csv_line(self._columns) if self.format == "csv" else b""

    def add(
        self,
        entry: Entry | PositionEntry,
        outcome: str,
        fields: Mapping[str, Any],
        text: str | Callable[[], str] | None = None,
        status: Status | None = None,
    ) -> None:
        """One line. `status` is needed only for an outcome that `verify` does not have."""
        self.count(outcome, 1, status)
        if self.format != "text":
            self.write(self.serialise(common_keys(entry) | {"outcome": outcome} | dict(fields)))
        elif text is not None:
            self.write(f"{text() if callable(text) else text}\n".encode(errors="backslashreplace"))

    def fail(
        self,
        entry: Entry | PositionEntry,
        error: InputError | GaveUpError,
        fields: Mapping[str, Any] | None = None,
        text: str | None = None,
    ) -> None:
        """The line of an entry that has no answer. The error should name the entry."""
        console.complain(error)
        outcome = "gave-up" if isinstance(error, GaveUpError) else "error"
        outcome = "no-start" if isinstance(error, NoStartError) else outcome
        self.add(entry, outcome, {**(fields or {}), "error": str(error)}, text)

    def serialise(self, record: Mapping[str, Any]) -> bytes:
        """A record as a line of JSON or CSV."""
        record = {**self._blank, **record}
        if self.format == "csv":
            return csv_line([record.get(column) for column in self._columns])
        return json.dumps(record, separators=(",", ":")).encode() + b"\n"

    def write(self, lines: bytes) -> None:
        """Lines that a command spelled itself, and has told `count` about."""
        lines, self._header = self._header + lines, b""
        self._file.write(lines) if self._file else console.emit(lines)

    def count(self, outcome: str, count: int, status: Status | None = None) -> None:
        if count:
            self.outcomes[outcome] += count
            self._statuses.add(_STATUSES[outcome] if status is None else status)

    def finish(self, noun: str = "board") -> Status:
        """Sum up, if there were several, and give the exit status."""
        if (total := self.outcomes.total()) > 1:
            words = dict.fromkeys((*_STATUSES, *self.outcomes))
            tally = (f"{self.outcomes[word]:,} {word}" for word in words if self.outcomes[word])
            console.say(f"{counted(total, noun)}: {', '.join(tally)}.")
        return worst(self._statuses)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._file:  # An old report is not given up for one that says nothing.
            says_something = bool(self.outcomes.keys() - {"error"})
            self._file.close(failure is None and says_something, whole=failure is None)


def common_keys(entry: Entry | PositionEntry) -> dict[str, Any]:
    """What every line about a board or a position begins with."""
    value = entry[2]
    record = {"source": entry.source, "index": entry.place}
    return record | {key: getattr(value, key, None) for key in _COMMON[2:-1]}


def stencil_of(line: bytes, gaps: int) -> bytes:
    """A line with %d for its last so many GAPs. An earlier one is part of a file's name."""
    return b"%d".join(line.replace(b"%", b"%%").rsplit(b"%d" % GAP, gaps))


def chosen_format(format: str | None, as_json: bool, extension: str) -> str:
    if format is not None:
        format = one_of(format.lower(), "format for a report", _FORMATS)
        format = "jsonl" if format == "json" else format
        if as_json and format != "jsonl":
            raise InputError(f"--json and --format {format} disagree. Give one of them.")
        return format
    if as_json:
        return "jsonl"
    if extension not in _EXTENSIONS:
        raise InputError(
            f"The extension {brief(extension)} names no format for a report. "
            "Use .txt, .jsonl or .csv, or give one with --format."
        )
    return _EXTENSIONS[extension]


def csv_line(values: Sequence[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_csv_cell, values))  # Its own CRLF makes it quote both.
    return f"{line.getvalue()[:-2]}\n".encode(errors="backslashreplace")


def _csv_cell(value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return json.dumps(value, separators=(",", ":"))
    # A spreadsheet would run a file's name that looks like a formula.
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula and value != "-" else value
