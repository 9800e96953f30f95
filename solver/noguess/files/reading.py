"""Reading boards and positions, in whichever format an input turns out to be."""

import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO, Generic, Literal, NamedTuple, TypeVar

from noguess.files.marker import PARTIAL, UnfinishedError, output_of, why_unfinished
from noguess.formats.registry import READ_AS, choose_reader
from noguess.formats.source import PLAN, PathLike, Source, as_path, files_under, opened
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import ClashError, InputError, NoGuessError, one_of, whole_number
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.starts import Beginning
from noguess.model.wording import listed
from noguess.notation.content import (
    NO_OPTIONS,
    Content,
    Found,
    LineError,
    ReadOptions,
    Unread,
    View,
    noting,
    seen,
)
from noguess.notation.lines import is_inline_grid, odd_letters

# What is given in place of a file: a game ID, a link, hex digits, JSON, or lines.
_PASTED = re.compile(
    r"\s*(\d[naxy\d]*[:#].*|(.*[?&#]|)(analysis|b|m)=.*|.*([?&]mines\w*|pzprv3[.\d]*)/.*"
    r"|https?://.*|\S*#[a-z]+=\S*|[\[{].*|([0-9a-f]{2}\s*){4,}|.*\n.*)",
    re.DOTALL | re.IGNORECASE,
)
_LONGEST_NAME = 60

Value = TypeVar("Value", Board, Position)


class Place(NamedTuple):
    """Where something was read."""

    source: str  # A path, pasted text, or "-".
    place: int  # Among the source's entries, from 0.

    def named(self, noun: str) -> str:
        return f"{called(self.source)}, {noun} {self.place}"


class Entry(NamedTuple, Generic[Value]):
    """One board or position of an input, or why it cannot be read."""

    source: str
    place: int
    value: Value | NoGuessError
    noun: str = "board"
    legend: str = ""  # How a typed position's symbols were read.
    move: int | None = None  # For a position from a replay, the move that comes next.
    # A puzzle with several solutions is judged by any of them, but has no mines of its own.
    has_stand_in_mines: bool = False

    @property
    def name(self) -> str:
        if self.move:
            return f"{called(self.source)}, before move {self.move}"
        return Place(self.source, self.place).named(self.noun)

    @property
    def real_value(self) -> Value | NoGuessError:
        """The value, for those who would take its mines for the input's own."""
        if not self.has_stand_in_mines:
            return self.value
        return InputError(
            f"{self.name}: The puzzle has several solutions, so it is not one board. "
            "Give it to solve, which shows two of them."
        )


class Item(NamedTuple):
    """Whatever was found at one place. Packed boards take a place each."""

    source: str
    place: int
    content: Content | InputError
    line: int = 0
    lost: int = 0  # How many more rows a damaged file lost with this one.

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, PackedBoards | Unread) else 1

    def part(self, start: int, stop: int) -> "Item":
        content: Any = self.content
        if self.size == 1:
            return self
        return self._replace(place=self.place + start, content=content[start:stop])

    def entries(self, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Entry[Board]]:
        """`timeout` is for finding the mines of a paper puzzle."""
        source, place, content, line, _ = self
        if isinstance(content, PackedBoards):
            yield from (Entry(source, at, board) for at, board in enumerate(content, place))
        elif not isinstance(content, View):
            yield Entry(source, place, content)
        elif content.is_puzzle:
            yield _solved(Place(source, place), content, timeout)
        elif isinstance(content.board, Board):
            yield Entry(source, place, content.board)
        elif fault := content.board:
            line = fault.line if isinstance(fault, LineError) else line
            why = f"{fault} If it is a position, give it to hint or probabilities."
            yield Entry(source, place, located(why, source, line))
        else:
            why = (
                "This is a position, which does not say where all the mines are. "
                "Give it to hint or probabilities, or verify it as a puzzle with --paper."
            )
            yield Entry(source, place, located(why, source, line))


def _solved(place: Place, puzzle: View, timeout: float) -> Entry[Board]:
    from noguess.deduction.solving import as_puzzle

    try:
        board, is_only_solution = as_puzzle(puzzle.position, Deadline(timeout))
    except NoGuessError as error:  # It is kept whole, for the clues that clash.
        error.args = (f"{place.named('board')}: {error}",)
        why = noting(error, puzzle.legend) if isinstance(error, ClashError) else error
        return Entry(*place, why)
    return Entry(*place, board, has_stand_in_mines=not is_only_solution)


def read(
    path: PathLike, format: str | None = None, *, legend: str | None = None
) -> Iterator[Board]:
    """The boards in a file, in all the files under a folder, or in a game ID or link, one by one.

    The format is found from the content, unless it is given. `legend` says what a typed grid's
    symbols mean, as in `"o=safe,+=mine"`. Boards are checked for sense, but not verified.
    A paper puzzle is a board only if it has just one solution: `solve` takes any other.
    For an output whose run was stopped, the `noguess` logger gives a warning.
    """
    for item in _items_at(path, read_options(format, legend)):
        for entry in item.entries():
            value = entry.real_value
            if isinstance(value, UnfinishedError):
                logging.getLogger("noguess").warning("%s", value)
            elif isinstance(value, NoGuessError):
                raise value
            else:
                yield value


def entries(inputs: Iterable[str], options: ReadOptions = NO_OPTIONS) -> Iterator[Entry[Board]]:
    """The boards of a command's inputs. A bad record does not stop the rest."""
    return (entry for item in items(inputs, options) for entry in item.entries())


def position_entries(
    inputs: Iterable[str],
    options: ReadOptions = NO_OPTIONS,
    mines: int | None = None,
    start: Beginning | None = None,
    move: int | Literal["last"] | None = None,
) -> Iterator[Entry[Position]]:
    """The positions of a command's inputs. A board gives what its first click opens.

    So does a replay, unless `move` asks for the position in which that move was made.
    """
    if move and start is not None:
        raise InputError("--move takes a position from a replay, so it cannot go with --start.")
    if mines is not None:
        whole_number(mines, "mine total")
    if start is None:  # With one, a board is as good as a position.
        options = options._replace(mines=mines, wants_position=True, move=move or "opening")
    for item in items(inputs, options):
        contents = item.content if isinstance(item.content, PackedBoards) else [item.content]
        for place, content in enumerate(contents, item.place):
            if isinstance(content, InputError):
                yield Entry(item.source, place, content, "position")
                continue
            value: Position | InputError
            moment = content.move if isinstance(content, View) else None
            try:
                if move and not moment:
                    raise InputError("This is not a replay, so it has no moves for --move to pick.")
                value = as_position(content, mines, start)
            except InputError as error:
                value = InputError(f"{Place(item.source, place).named('position')}: {error}")
            legend = content.legend if isinstance(content, View) else ""
            yield Entry(item.source, place, value, "position", legend, moment)


def as_position(
    content: Board | View, mines: int | None, start: Beginning | None = None
) -> Position:
    if isinstance(content, Board):
        board = content if start is None else content.with_start(start)
        if board.start is None and board.given is None:
            raise InputError(
                "This is a board with no start, so nothing on it is open. "
                "Give it one with --start ROW,COL."
            )
        content = View(seen(board))
    return content.position if mines is None else replace(content.position, mines=mines)


def items(inputs: Iterable[str], options: ReadOptions = NO_OPTIONS) -> Iterator[Item]:
    """All that a command's inputs hold, with the boards of a batch left packed."""
    for name in inputs:
        try:
            if name == "-":
                yield from items_in(standard_input(), name, options)
            else:
                yield from _items_at(name, options)
        except InputError as error:
            yield Item(name, 0, error)


def items_in(
    opening: AbstractContextManager[BinaryIO], source: str, options: ReadOptions = NO_OPTIONS
) -> Iterator[Item]:
    place = 0
    try:
        with opening as stream:
            for line, content in _found_in(Source(stream, source, options).unzipped()):
                if isinstance(content, InputError):
                    content = located(content, source, line)
                yield (item := Item(source, place, content, line))
                place += item.size
    except InputError as error:
        line = error.line if isinstance(error, LineError) else 0
        yield Item(source, place, located(error, source, line))


def standard_input() -> AbstractContextManager[BinaryIO]:
    if sys.stdin is None:
        raise InputError("Standard input is closed.")
    # A thread that still waits in a buffered read would crash Python's exit.
    return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))


def called(source: str) -> str:
    """A source as a message names it."""
    if source == "-":
        return "standard input"
    if len(source) > _LONGEST_NAME and is_pasted(source):
        return f"{source[: _LONGEST_NAME - 3]}..."
    return source


def is_pasted(given: str, legend: Iterable[str] = ()) -> bool:
    is_content = _PASTED.fullmatch(given) or is_inline_grid(given, legend)
    # Unlike Path.exists, this does not raise when the text is too long for a file's name.
    return bool(is_content) and not os.path.exists(given)  # noqa: PTH110


def _items_at(given: PathLike, options: ReadOptions) -> Iterator[Item]:
    if isinstance(given, str) and is_pasted(given, options.legend):
        for item in items_in(io.BytesIO(given.encode(errors="replace")), given, options):
            if isinstance(item.content, InputError) and re.fullmatch(r"[^\s:=,]+", given):
                item = item._replace(content=InputError(f"{item.content} Nor is it a file's name."))
            yield item
        return
    path = as_path(given)
    if not os.path.exists(path) and (error := why_unfinished(path) or _why_no_grid(given, options)):  # noqa: PTH110
        yield Item(str(given), 0, InputError(error))
        return
    folders = set()
    for file in files_under(path):
        folders.add(file.parent)
        output, place = output_of(file), 0
        if output is None or file == path:
            for item in items_in(opened(file), "./-" if str(file) == "-" else str(file), options):
                place = item.place + item.size
                yield item
        elif file.suffix == PARTIAL or output.exists():
            continue  # Each unfinished output is told of once.
        if error := why_unfinished(output or file):
            yield Item(str(file), place, error)
    if not folders:
        yield Item(str(given), 0, InputError(f"{given}: The folder holds no files."))
    for folder in sorted(folders) if os.path.isdir(path) else ():  # noqa: PTH112
        if error := why_unfinished(folder):
            yield Item(str(folder), 0, error)


def _why_no_grid(given: PathLike, options: ReadOptions) -> str | None:
    """What to say of a missing file whose name would be a grid, but for some of its letters."""
    if not isinstance(given, str) or not re.fullmatch(r"(?=.*\d)[^/]+(/[^/]+)+", given):
        return None
    letters = odd_letters(given, options.legend)
    if not letters or len(set(map(len, given.split("/")))) > 1:
        return None
    return (
        f"{given}: Cannot read it: there is no such file. If it is a grid, give "
        f"{listed(letters, 'letter')} a meaning, as in --legend '{letters[0]}=covered'."
    )


def _found_in(source: Source) -> Iterator[Found]:
    """An empty file is a batch of no boards to a program, but likelier a mistake to a person."""
    found = None
    for found in choose_reader(source).read(source):
        yield found
    if found is None and not _is_part_of_data_set(source.name):
        raise InputError("It holds no boards.")


def _is_part_of_data_set(name: str) -> bool:
    """Its parts may be empty. Spark vouches for them with _SUCCESS, and we with our plan."""
    path = Path(name)
    return path.name.startswith("part-") and any(
        path.with_name(each).exists() for each in ("_SUCCESS", PLAN)
    )


def read_options(format: str | None, legend: str | None = None) -> ReadOptions:
    """The user's `--from` and `--legend`, checked."""
    if format is not None:
        name = format.lower() if isinstance(format, str) else format
        format = READ_AS[one_of(name, "format to read", READ_AS)]
    if legend is None:
        return ReadOptions(format)
    from noguess.notation.legends import parse_legend  # Our own files need no typed-text reader.

    return ReadOptions(format, parse_legend(legend))


def located(error: InputError | str, source: str, line: int) -> InputError:
    return InputError(f"{called(source)}{f', line {line}' if line else ''}: {error}")
