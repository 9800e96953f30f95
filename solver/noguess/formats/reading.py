"""Reading boards, in whichever format a file turns out to be."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import chain, dropwhile
from typing import BinaryIO, NamedTuple

from noguess.formats import jsonl, text
from noguess.formats.source import Found, PathLike, as_path, files_under, lines_of, opened
from noguess.model.board import Board
from noguess.model.errors import InputError


class Entry(NamedTuple):
    """One board of an input, or why it cannot be read."""

    source: str
    place: int  # Among the source's entries, from 0.
    board: Board | InputError


def read(path: PathLike) -> Iterator[Board]:
    """The boards in a file, or in all the files under a folder, one at a time.

    The format is found from the content. Boards are checked for sense, but not verified.
    """
    for entry in entries_at(path):
        if isinstance(entry.board, InputError):
            raise entry.board
        yield entry.board


def entries_at(path: PathLike) -> Iterator[Entry]:
    """Like `read`, but a bad record does not stop the rest."""
    file = None
    for file in files_under(as_path(path)):
        yield from entries_in(opened(file), str(file))
    if file is None:
        yield Entry(str(path), 0, InputError(f"{path}: The folder holds no files."))


def entries_in(opening: AbstractContextManager[BinaryIO], source: str) -> Iterator[Entry]:
    place = 0
    try:
        with opening as stream:
            for line, board in _parse(stream):
                if isinstance(board, InputError):
                    board = InputError(f"{source}, line {line}: {board}")
                yield Entry(source, place, board)
                place += 1
    except InputError as error:
        yield Entry(source, place, InputError(f"{source}: {error}"))


def _parse(stream: BinaryIO) -> Iterator[Found]:
    """An empty file is a batch of no boards to a program, but likelier a mistake to a person."""
    lines = dropwhile(lambda line: not line.text, lines_of(stream))
    found = None
    if first := next(lines, None):
        if "\0" in first.text:
            raise InputError("This is not a text file. Boards are read from text and jsonl.")
        reader = jsonl.read if first.text.startswith(("{", "[")) else text.read
        for found in reader(chain([first], lines)):
            yield found
    if found is None:
        raise InputError("It holds no boards.")
