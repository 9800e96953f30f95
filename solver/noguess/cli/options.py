"""Options and arguments that several commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, BinaryIO, TypeVar

import typer

from noguess.formats.reading import Entry, entries_at, entries_in
from noguess.model.errors import InputError
from noguess.model.shape import Cell, parse_cell

Word = TypeVar("Word", bound=str)

Inputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="The time allowed for each board.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def parse_start(text: str | None, *words: Word) -> Cell | Word | None:
    """The value of --start: a cell, or one of the `words` that the command knows."""
    if text is None:
        return None
    for word in words:
        if text.strip().lower() == word:
            return word
    return parse_cell(text, "start", "".join(f", or {word}" for word in words))


def standard_input() -> AbstractContextManager[BinaryIO]:
    if sys.stdin is None:
        raise InputError("Standard input is closed.")
    return nullcontext(sys.stdin.buffer)


def entries(inputs: Iterable[str]) -> Iterator[Entry]:
    for name in inputs:
        try:
            yield from entries_in(standard_input(), name) if name == "-" else entries_at(name)
        except InputError as error:
            yield Entry(name, 0, error)
