"""The matrix of LeetCode 529, as JSON or as people paste it, and any other list of rows."""

import json
import re
from collections.abc import Iterator
from typing import Any

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.notation import lists, readings
from noguess.notation.content import Found, marked_rows

_QUOTES = re.compile("['\u2018\u2019\u201c\u201d]")  # Single, or curled by a word processor.
_TRAILING_COMMA = re.compile(r",(?=\s*\])")


def parse(text: str) -> Any:
    """The rows in a list of lists, or in bare lines such as `EEME/EEEE`. `click` checks them."""
    text = text.strip()
    if not text:
        raise InputError("There is no matrix: the input is empty.")
    if not text.startswith("["):
        return ["".join(row.split()) for row in re.split(r"[/\n]", text) if row.strip()]
    try:
        return json.loads(_TRAILING_COMMA.sub(" ", _QUOTES.sub('"', text)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"Cannot read the matrix at line {error.lineno}, column {error.colno} ({error.msg}). "
            'Write it as in [["E","M"],["E","E"]].'
        ) from None
    except (ValueError, RecursionError):
        raise InputError("The matrix must be a list of rows of single characters.") from None


def serialise(matrix: list[list[str]]) -> str:
    return json.dumps(matrix, separators=(",", ":"))


def of_board(board: Board) -> list[list[str]]:
    return [list(row.replace("0", "B")) for row in marked_rows(board, "M", "E", "M")]


def _serialise_board(board: Board) -> bytes:
    return f"{serialise(of_board(board))}\n".encode()


def _read(source: Source) -> Iterator[Found]:
    reader = lists if lists.recognises(source.first_lines) else readings  # Rows without brackets.
    found: Iterator[Found] = reader.read_lines(source.lines(), source.options)
    return found


LEETCODE = Format("leetcode", each(_serialise_board), Holds.ONE, Keeps.OPENING, suffix=".json")
READER = Reader(lambda source: lists.recognises(source.first_lines), _read)
