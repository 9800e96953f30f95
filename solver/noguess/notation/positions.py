"""The `Position` that a Python function is given: as text, as rows or as an array of numbers."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.engine.interface import BLANK
from noguess.model.board import Board, as_array
from noguess.model.characters import DIGITS
from noguess.model.errors import ClashError, InputError, brief, whole_number
from noguess.model.position import Position
from noguess.model.shape import Shape, ShapeLike, as_graph
from noguess.notation import lists, mine, puzzlink, readings
from noguess.notation.content import Legend, ReadOptions, View, noting, seen
from noguess.notation.legends import POSITION_CELLS, parse_legend
from noguess.notation.lines import line_of
from noguess.notation.symbols import without_separators

PositionLike = Position | str | Sequence[str] | ArrayLike

_LINK = re.compile(r"\s*(https?://|\S*\?\w+=)\S*\s*")


def reading(
    given: PositionLike, mines: int | None, shape: ShapeLike, legend: str | None
) -> AbstractContextManager[Position]:
    """The position, with any total and shape put in. A clash says how its symbols were read."""
    if isinstance(given, Position):
        return nullcontext(_changed(given, mines, shape))
    return _noting_clashes(_view(given, mines, shape, legend), mines, shape)


@contextmanager
def _noting_clashes(view: View, mines: int | None, shape: ShapeLike) -> Iterator[Position]:
    try:
        yield _changed(view.position, mines, shape)
    except ClashError as error:
        raise noting(error, view.legend) from None


def _changed(position: Position, mines: int | None, shape: ShapeLike) -> Position:
    position = position if shape is None else replace(position, shape=shape)
    return position if mines is None else replace(position, mines=mines)


def _view(given: Any, mines: int | None, shape: ShapeLike, legend: str | None) -> View:
    if isinstance(given, Board) or isinstance(getattr(given, "position", None), Position):
        way = "Game(board) plays it." if isinstance(given, Board) else "Pass its `position`."
        raise InputError(f"Expected a position, not a {type(given).__name__}. {way}")
    mines = None if mines is None else whole_number(mines, "mine total")
    kind = shape if isinstance(shape, str) else None
    options = ReadOptions(None, parse_legend(legend), mines, kind, wants_position=True)
    values = [given] if isinstance(given, str) else _rows_or_numbers(given)
    if isinstance(values, np.ndarray):
        return _from_numbers(values, "grid" if shape is None else shape, options.legend)
    text = "\n".join(row.rstrip("\r\n") for row in values)
    return _on_graph(text, shape, options.legend) if as_graph(shape) else _typed(text, options)


def _typed(text: str, options: ReadOptions) -> View:
    """The one position in some text, read as the command reads a file."""
    if re.fullmatch(r".*\.(mine|txt|board|jsonl?)", text.strip()):
        raise InputError(f"{brief(text)} looks like a file's name. Pass the text of the file.")
    puzzles = puzzlink.puzzles_in(text)
    if not puzzles and _LINK.fullmatch(text):
        raise InputError(
            f"{brief(text)} is a link, but not to a puzz.link puzzle. read() gives its board, "
            "and Game(board).position what that shows. The command also takes it as it is."
        )
    lines = [line_of(number, raw) for number, raw in enumerate(text.splitlines(), 1)]
    texts = [line.text for line in lines if line.text]
    reader = mine if mine.recognises(texts) else lists if lists.recognises(texts) else readings
    found = puzzles or list(reader.read_lines(lines, options))
    if not found:
        raise InputError("The position is empty. It needs at least one row.")
    for _, content in found:
        if isinstance(content, InputError):
            raise content
    if len(found) > 1:
        raise InputError(f"Expected one position, but another begins at line {found[1].line}.")
    if isinstance(content, View):
        return content
    if isinstance(content, Board) and (content.start or content.given is not None):
        return View(seen(content))
    raise InputError("This is a board with no start, so nothing on it is open.")


def _on_graph(text: str, graph: ShapeLike, legend: Legend) -> View:
    """A graph has one row, in which small letters are the numbers past 9."""
    lines = [line_of(0, raw).text for raw in text.splitlines() if not raw.startswith("#")]
    lines = list(filter(None, lines))
    header = mine.HEADER.fullmatch(lines[0]) if len(lines) > 1 else None
    table = str.maketrans("?.MIO", "HHHHF") | {
        ord(key): ord(POSITION_CELLS.get(legend[key], key)) for key in legend if len(key) == 1
    }
    rows = [without_separators(line).translate(table) for line in lines[bool(header) :]]
    return View.of(rows, int(header[3]) if header else None, graph)


def _rows_or_numbers(given: Any) -> list[str] | NDArray[Any]:
    """Rows of text, or else an array of numbers."""
    if isinstance(given, Sequence) and all(isinstance(row, str) for row in given):
        return list(given)
    values = as_array(given)
    if values.dtype.kind == "O" and all(
        cell is None or isinstance(cell, Real) for cell in values.flat
    ):
        with suppress(OverflowError):  # A number too large for a float is refused below.
            values = values.astype(np.float64)  # None becomes NaN.
    if np.ma.is_masked(given) and values.dtype.kind in "iuf":  # What is under the mask is hidden.
        values = np.where(np.ma.getmaskarray(given), np.nan, values)
    if values.dtype.kind == "U" and values.ndim == 1:
        return list(map(str, values))
    if values.dtype.kind == "U" and values.ndim == 2 and (np.char.str_len(values) == 1).all():
        return ["".join(row) for row in values.tolist()]
    if values.dtype.kind not in "iuf" or values.ndim != 2:
        raise InputError(
            "Expected a Position, its rows as text, or a (height, width) array of numbers with -1 "
            f"at the covered cells, not {brief(given)}."
        )
    return values


def _from_numbers(values: NDArray[Any], kind: ShapeLike, legend: Legend) -> View:
    shape = Shape.of(values.shape[1], values.shape[0], kind)
    table = {-1: "H", 10: "H", 11: "F"}  # 10 and 11 are ms_toollib's.
    table |= enumerate(DIGITS[: shape.highest_number + 1])
    said = {n: POSITION_CELLS[legend[str(n)]] for n in range(-9, 13) if str(n) in legend}
    table |= said
    # As in typed text, one symbol is the covered cells: never -1 if another is, and else any.
    used = set(np.unique(values[~np.isnan(values)]).tolist())
    covers = {number for number in used if table.get(number) == "H"}
    if len(covers) > 1 and -1 not in said:
        table[-1] = "F"
    if not covers and not np.isnan(values).any() and len(others := used - table.keys()) == 1:
        table |= {number: "H" for number in range(-9, 10) if number in others}
    if (unknown := ~np.isin(values, list(table)) & ~np.isnan(values)).any():
        row, column = shape.cell(int(unknown.argmax()))
        # Other programs write -2 for a flag, so its meaning must be stated.
        advice = ' If it is an S or a hole, as in `Position.numbers`, pass legend="-2=safe".'
        raise InputError(
            f"Cell {row},{column} is {values[row, column]:g}, but must be a number from 0 to "
            f"{shape.highest_number}, or -1 if it is covered."
            + (advice if values[row, column] == BLANK else "")
        )
    rows = ["".join(table.get(value, "H") for value in row) for row in values.tolist()]
    return View.of(rows, None, shape.argument)
