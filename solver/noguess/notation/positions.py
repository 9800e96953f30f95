"""The `Position` that a Python function is given: as text, as rows or as an array of numbers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from noguess.model.board import Board, as_array
from noguess.model.errors import InputError, brief
from noguess.model.position import Position, position_of
from noguess.model.shape import Shape, ShapeLike, as_graph
from noguess.notation import blocks, lists, mine
from noguess.notation.content import View, seen
from noguess.notation.lines import line_of
from noguess.notation.symbols import without_separators

PositionLike = Position | str | Sequence[str] | ArrayLike

# The rows of a `.mine` file without its header. Its I is a covered mine, and its O a flagged one.
_BARE_MINE_ROWS = re.compile(r"[0-8HF?MIO.,\s]*", re.IGNORECASE)
_TOOLLIB_COVERED, _TOOLLIB_FLAG = 10, 11


def as_position(given: PositionLike, mines: int | None = None, shape: ShapeLike = None) -> Position:
    """A position from rows, text or an array. `mines` and `shape` override any that it states."""
    if isinstance(given, Position):
        if mines is None and shape is None:
            return given
        shape = given.shape if shape is None else shape
        return Position(given.rows, given.mines if mines is None else mines, shape)
    if isinstance(given, Board) or isinstance(getattr(given, "position", None), Position):
        way = "Game(board) plays it." if isinstance(given, Board) else "Pass its `position`."
        raise InputError(f"Expected a position, not a {type(given).__name__}. {way}")

    values = [given] if isinstance(given, str) else _rows_or_numbers(given)
    if isinstance(values, np.ndarray):
        view = _from_numbers(values, "grid" if shape is None else shape)
    else:
        text = "\n".join(row.rstrip("\r\n") for row in values)
        view = _on_graph(text, shape) if as_graph(shape) else _typed(text)
    if mines is None and not view.has_total:
        raise InputError("The position does not state its mine total. Pass mines=N.")
    return as_position(view.position, mines, shape)


def _typed(text: str) -> View:
    """The one position in some text, read as the command reads a file."""
    if re.fullmatch(r".*\.(mine|txt|board|jsonl?)", text.strip()):
        raise InputError(f"{brief(text)} looks like a file's name. Pass the text of the file.")
    if _BARE_MINE_ROWS.fullmatch(text):
        text = text.translate(str.maketrans("IiOo", "MMFF"))
    lines = [line_of(number, raw) for number, raw in enumerate(text.splitlines(), 1)]
    texts = [line.text for line in lines if line.text]
    if mine.recognises(texts):
        found = list(mine.read_lines(lines))
    else:
        found = list((lists if lists.recognises(texts) else blocks).read_lines(lines, "position"))
    if not found:
        raise InputError("The position is empty. It needs at least one row.")
    for _, content in found:
        if isinstance(content, InputError):
            raise content
    if len(found) > 1:
        raise InputError(f"Expected one position, but another begins at line {found[1].line}.")
    if isinstance(content, View):
        return content
    if isinstance(content, Board) and content.start:
        return View(seen(content))
    raise InputError("This is a board with no start, so nothing on it is open.")


def _on_graph(text: str, graph: ShapeLike) -> View:
    """A graph has one row, in which small letters are the numbers past 9."""
    lines = [line_of(0, raw).text for raw in text.splitlines() if not raw.startswith("#")]
    lines = list(filter(None, lines))
    header = mine.HEADER.fullmatch(lines[0]) if len(lines) > 1 else None
    table = str.maketrans("?.MIO", "HHHHF")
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


def _from_numbers(values: NDArray[Any], kind: ShapeLike) -> View:
    shape = Shape.of(values.shape[1], values.shape[0], kind)
    values = values.astype(np.float64).ravel()
    is_open = np.isin(values, range(shape.highest_number + 1))
    flagged = ~is_open & (values == _TOOLLIB_FLAG)
    known = is_open | flagged | (values == -1) | (values == _TOOLLIB_COVERED) | np.isnan(values)
    if not known.all():
        row, column = shape.cell(at := int(known.argmin()))
        raise InputError(
            f"Cell {row},{column} is {values[at]:g}, but must be a number from 0 to "
            f"{shape.highest_number}, or -1 if it is covered."
        )
    shown = np.where(is_open, values, -1).astype(np.int8)
    return View(position_of(shape, 0, shown, flagged), has_total=False)
