"""What a command says about each of its inputs, and the exit status that they add up to."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from noguess.cli import console
from noguess.cli.options import output_file
from noguess.cli.status import Status, worst
from noguess.files.reading import Entry, Value
from noguess.files.reports import (
    LINES,
    PICTURES,
    PUZZLE_KEYS,
    Choices,
    Sink,
    report_format,
    text_line,
)
from noguess.model.board import Board
from noguess.model.errors import (
    ClashError,
    GaveUpError,
    InputError,
    NoGuessError,
    TangleError,
    whole_number,
)
from noguess.model.starts import NoStartError
from noguess.notation.content import noting
from noguess.views import terminal
from noguess.views.words import counted

Answer = TypeVar("Answer")

CLASH_KEYS = ("clashing_clues", "clashes_with_total", "clashing_flags")
COMMON_KEYS = ("source", "index", "width", "height", "mines", "start", "outcome")

_STATUSES = {
    "no-guess": Status.YES,
    "needs-guess": Status.NO,
    "gave-up": Status.GAVE_UP,
    "no-start": Status.BAD_INPUT,
    "error": Status.BAD_INPUT,
}


class Reporter(ABC):
    """Turns what came of each entry into a record, words or a picture, and counts the outcomes."""

    format: str
    is_coloured: bool
    is_picture = False
    counts: Counter[str]  # As `count` keeps them.
    _noun = "board"

    @abstractmethod
    def serialise(self, record: Mapping[str, Any]) -> bytes: ...

    @abstractmethod
    def write(self, content: bytes) -> None: ...

    def complain(self, error: NoGuessError) -> None:
        console.complain(error)

    def answers(
        self,
        entries: Iterable[Entry[Value]],
        ask: Callable[[Any], Answer],
        start: object = None,
        on_clash: Mapping[str, Any] | None = None,
    ) -> Iterator[tuple[Entry[Value], Answer]]:
        """Call `ask` on each entry's board or position. Failures are reported, and skipped.

        `start` is the user's: without one, a board must have its own. `on_clash` has the
        command's own fields for a position that no layout fits.
        """
        if self.is_picture and len(entries := list(islice(entries, 2))) > 1:
            raise InputError(
                f"A picture shows one {self._noun}, and the input holds several. "
                "Pick one with --index N."
            )
        for entry in entries:
            try:
                value = value_of(entry, start)
                with naming_errors(entry):
                    answer = ask(value)
            except NoGuessError as error:
                self.fail(entry, error, on_clash if isinstance(error, ClashError) else None)
            else:
                yield entry, answer

    def add(
        self,
        entry: Entry[Any],
        outcome: str,
        fields: Mapping[str, Any],
        describe: Callable[[str], str] | None,
        status: Status | None = None,
        picture: object = None,
    ) -> None:
        """Report one entry: as a record of `fields`, as `describe(its name)`, or as a `picture`.

        `status` is needed only for an outcome that `verify` does not have.
        """
        self.count(outcome, 1, status)
        if self.is_picture:
            if picture is not None:
                from noguess.views.pictures import picture_of

                # A page gets passed on, so its title leaves out the folders.
                title = entry._replace(source=Path(entry.source).name).name
                self.write(picture_of(picture, self.format, title))
        elif self.format != "text":
            self.write(self.serialise({**common_keys(entry), "outcome": outcome, **fields}))
        elif describe:
            self.write(text_line(describe(console.printable(entry.name))))

    def fail(
        self,
        entry: Entry[Any],
        error: NoGuessError,
        fields: Mapping[str, Any] | None = None,
        describe: Callable[[str], str] | None = None,
    ) -> None:
        """Report an entry that has no answer. The error should name the entry."""
        self.complain(error)
        outcome = "gave-up" if isinstance(error, GaveUpError) else "error"
        outcome = "no-start" if isinstance(error, NoStartError) else outcome
        if isinstance(error, ClashError) and (error.clues or error.uses_total):
            blamed = zip(CLASH_KEYS, (error.clues, error.uses_total, error.flags), strict=True)
            fields = {**(fields or {}), **dict(blamed)}
        self.add(entry, outcome, {**(fields or {}), "error": str(error)}, describe)

    def count(self, outcome: str, count: int, status: Status | None = None) -> None:
        """Count entries whose lines the command writes itself."""
        if count:
            self.counts[f"outcome {outcome}"] += int(count)
            self.counts[f"status {_STATUSES[outcome] if status is None else status}"] += int(count)


class Report(Sink, Reporter):
    """The sink that a command's options ask for, which also counts outcomes.

    `keys` are the command's own, and follow the common ones in every record. `noun` is what the
    command reads. See `cli/probabilities.py` for the shortest use.
    """

    def __init__(
        self,
        keys: Sequence[str],
        output: str | None,
        format: str | None,
        force: bool,
        as_json: bool,
        choices: Choices = LINES,
        noun: str = "board",
    ) -> None:
        path = output_file(output)
        format = report_format(choices, path, format, as_json)
        self.is_picture = format in PICTURES
        self.is_coloured = path is None and terminal.wants_colour()
        self.counts, self._noun = Counter(), noun
        draft = force or self.is_picture
        super().__init__(path, console.emit, format, force, (*COMMON_KEYS, *keys), ["error"], draft)

    def is_worth_keeping(self) -> bool:
        return has_answers(self.counts)

    def finish(self) -> Status:
        return sum_up(self.counts, self._noun)


def counts_of(kind: str, counts: Mapping[str, int]) -> Counter[str]:
    """Those whose names begin with this word, by the rest of their names."""
    words = ((name.partition(" "), count) for name, count in counts.items())
    return Counter({rest: count for (first, _, rest), count in words if first == kind})


def has_answers(counts: Mapping[str, int]) -> bool:
    """A report of nothing but errors replaces no file."""
    return bool(counts_of("outcome", counts).keys() - {"error"})


def sum_up(counts: Mapping[str, int], noun: str = "board") -> Status:
    """Say how many had each outcome, if there were several entries, and give the exit status."""
    outcomes = counts_of("outcome", counts)
    if (total := outcomes.total()) > 1:
        words = dict.fromkeys((*_STATUSES, *outcomes))
        tally = (f"{outcomes[word]:,} {word}" for word in words if outcomes[word])
        console.say(f"{counted(total, noun)}: {', '.join(tally)}.")
    return worst([Status(int(status)) for status in counts_of("status", counts)])


def selected(entries: Iterator[Entry[Value]], index: int | None) -> Iterator[Entry[Value]]:
    """All the entries, or the one that --index names."""
    if index is None:
        return entries
    count, last = 0, None
    whole_number(index, "index")
    for last in entries:
        if count == index:
            return iter([last])
        count += 1
    if last and isinstance(last.value, InputError):  # This fault may have cut the input short.
        raise last.value
    raise InputError(f"There is no index {index}: the input holds {count:,}, counted from 0.")


def value_of(entry: Entry[Any], start: object) -> Any:
    """The entry's position or board. Raises if it was unreadable, or is a board with no start."""
    value = entry.value
    if isinstance(value, NoGuessError):
        raise value
    if start is None and isinstance(value, Board) and not value.start and value.given is None:
        raise NoStartError(
            f"{entry.name}: The board has no start of its own. Give one with --start ROW,COL, "
            "or use --start any to try every start."
        )
    return value


@contextmanager
def naming_errors(entry: Entry[Any]) -> Iterator[None]:
    try:
        yield
    except (InputError, GaveUpError) as error:
        named(error, entry)
        raise


def named(error: NoGuessError, entry: Entry[Any]) -> NoGuessError:
    """Make an error name its entry and, if time ran out, the way to allow more."""
    if isinstance(error, ClashError):
        noting(error, entry.legend)
    is_late = isinstance(error, GaveUpError) and not isinstance(error, TangleError)
    error.args = (f"{entry.name}: {error}{' Try a longer --timeout.' if is_late else ''}",)
    return error


def common_keys(entry: Entry[Any]) -> dict[str, Any]:
    """What every record about a board or a position begins with."""
    record = {"source": entry.source, "index": entry.place}
    keys: tuple[str, ...] = COMMON_KEYS[2:-1]
    if isinstance(entry.value, Board) and entry.value.given is not None:
        keys += PUZZLE_KEYS
    if entry.move:
        record["move"] = entry.move
    record |= {key: getattr(entry.value, key, None) for key in keys}
    if entry.has_stand_in_mines and not record["tells_total"]:
        record["mines"] = None
    return record
