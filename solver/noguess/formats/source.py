"""Users' files as lines of text, however they were saved, and within the limit on size."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from noguess.model.board import Board
from noguess.model.errors import InputError, brief

PathLike = str | os.PathLike[str]

MAX_TEXT = 32_000_000  # For one board. A batch is streamed, and has no limit.
TOO_LONG = f"The text of one board is past the limit of {MAX_TEXT // 1_000_000} MB."


class Line(NamedTuple):
    number: int  # From 1, as editors count.
    text: str  # Stripped of white space.


class Found(NamedTuple):
    """What a reader made of the text that begins at a line: a board, or why there is none."""

    line: int
    board: Board | InputError


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not (name := os.fspath(path)) or "\0" in name:
        raise InputError(f"Expected the path of a file, not {brief(path)}.")
    return Path(name)


def files_under(path: Path) -> Iterator[Path]:
    """The path itself or, for a folder, the files below it in sorted order, without hidden ones."""
    try:
        inside = sorted(path.iterdir())
    except OSError:  # It is a file, or else opening it will say what is wrong with it.
        yield path
        return
    for child in inside:
        # A link to a folder could lead round in a circle, and a pipe might never speak.
        if not child.name.startswith("."):
            if child.is_file():
                yield child
            elif child.is_dir() and not child.is_symlink():
                yield from files_under(child)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror or error}.") from None


def lines_of(stream: BinaryIO) -> Iterator[Line]:
    """Each line, from UTF-8 or UTF-16, with any line endings."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    # A byte that is not text shows up later, as a bad character with its line.
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek(2)[:2]), errors="replace")
    try:
        for number, line in enumerate(iter(lambda: text.readline(MAX_TEXT + 1), ""), 1):
            if len(line) > MAX_TEXT:
                raise InputError(TOO_LONG)
            # Files that were joined end to end have a byte-order mark at each join.
            yield Line(number, line.lstrip("\ufeff").strip())
    finally:
        if not buffered.closed:
            text.detach()  # The stream is the caller's to close.


def _encoding(opening: bytes) -> str:
    if opening == codecs.BOM_UTF16_LE or (len(opening) == 2 and opening[0] and not opening[1]):
        return "utf-16-le"
    if opening == codecs.BOM_UTF16_BE or (len(opening) == 2 and opening[1] and not opening[0]):
        return "utf-16-be"
    return "utf-8"
