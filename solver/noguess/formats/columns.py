"""Many records of a report, as a column for each key.

A Python object for each record would cost more than verifying its board, and would hold the GIL.
So the engine spells whole columns as text, and Arrow takes their arrays as they are.
"""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess.model.shape import Shape

Bytes = NDArray[np.uint8]
Places = NDArray[np.integer[Any]]

to_json = json.JSONEncoder(separators=(",", ":")).encode

_MOST_DIGITS = 19


class Spans(NamedTuple):
    """A piece of text for each record."""

    text: Bytes
    starts: Places
    ends: Places

    @classmethod
    def of(cls, words: Sequence[bytes]) -> Spans:
        ends = np.cumsum([0, *map(len, words)])
        return cls(np.frombuffer(b"".join(words), np.uint8), ends[:-1], ends[1:])

    def at(self, places: Places) -> Spans:
        return Spans(self.text, self.starts[places], self.ends[places])


Phrase = list[bytes | Spans]  # Plain bytes are the same for every record.


def joined(count: int, phrase: Iterable[bytes | Spans]) -> Bytes:
    """The text of so many records, end to end."""
    from noguess.engine.text.printing import join_spans

    parts: list[Any] = [b""]
    for part in phrase:
        if isinstance(part, bytes) and isinstance(parts[-1], bytes):
            parts[-1] += part
        else:
            parts.append(part)
    spans = [Spans.of([part]) if isinstance(part, bytes) else part for part in parts if part]
    starts, ends = np.empty((2, len(spans), count), np.int64)
    before = 0
    for row, each in enumerate(spans):
        starts[row], ends[row] = each.starts + before, each.ends + before
        before += len(each.text)
    text = np.empty(ends.sum() - starts.sum(), np.uint8)
    join_spans(np.concatenate([each.text for each in spans]), starts, ends, text)
    return text


def csv_line(values: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_csv_cell, values))  # With CRLF as its ending, it quotes both.
    return f"{line.getvalue()[:-2]}\n".encode(errors="backslashreplace")


def _csv_cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else to_json(value)
    # A spreadsheet would run a file's name that looks like a formula.
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula and value != "-" else value


def spelt(value: Any, is_csv: bool) -> Phrase:
    """A column, or one value for all records, as CSV or JSON."""
    return value.spelt(is_csv) if isinstance(value, Column) else [_word(value, is_csv)]


def _word(value: Any, is_csv: bool) -> bytes:
    return csv_line([value, None])[:-2] if is_csv else to_json(value).encode()


def as_arrow(pa: Any, value: Any, kind: Any, count: int) -> Any:
    if isinstance(value, Column):
        return value.as_arrow(pa, kind)
    if value is None:
        return pa.nulls(count, kind)
    return Choices([value], np.zeros(count, np.intp)).as_arrow(pa, kind)


def arrow_of(pa: Any, values: Any, kind: Any, is_known: NDArray[np.bool_] | None = None) -> Any:
    """As `pyarrow.array`, which imports pandas: that takes as long as making 50,000 boards."""
    if not isinstance(values, np.ndarray):
        is_known = np.array([value is not None for value in values], np.bool_)
    buffers, children = [_validity(pa, is_known)], None
    if pa.types.is_list(kind) or pa.types.is_string(kind):
        values = [value.encode() if isinstance(value, str) else value or b"" for value in values]
        buffers.append(pa.py_buffer(np.cumsum([0, *map(len, values)], dtype=np.int32)))
        if pa.types.is_string(kind):
            buffers.append(pa.py_buffer(b"".join(values)))
        else:
            children = [arrow_of(pa, [item for each in values for item in each], kind.value_type)]
    elif pa.types.is_boolean(kind):
        buffers.append(_validity(pa, np.array(values, np.bool_)))
    elif pa.types.is_struct(kind):
        members = ([(value or {}).get(field.name) for value in values] for field in kind)
        children = [
            arrow_of(pa, each, field.type) for each, field in zip(members, kind, strict=True)
        ]
    else:
        numbers = values if isinstance(values, np.ndarray) else [value or 0 for value in values]
        dtype = f"{'f' if pa.types.is_floating(kind) else 'i'}{kind.byte_width}"
        values = np.ascontiguousarray(numbers, dtype).ravel()
        buffers.append(pa.py_buffer(values))
    return pa.Array.from_buffers(kind, len(values), buffers, children=children)


def _validity(pa: Any, is_known: NDArray[np.bool_] | None) -> Any:
    return None if is_known is None else pa.py_buffer(np.packbits(is_known, bitorder="little"))


def lists_of(pa: Any, items: Any, ends: Places | int) -> Any:
    """Lists that end at these places, after a first 0, or that all have this length."""
    ends = np.arange(0, len(items) + 1, ends, dtype=np.int32) if isinstance(ends, int) else ends
    return pa.ListArray.from_arrays(arrow_of(pa, ends, pa.int32()), items)


def strings_of(pa: Any, characters: Any, length: int) -> Any:
    text = pa.py_buffer(characters)
    ends = np.arange(0, text.size + 1, length, dtype=np.int32)
    return pa.StringArray.from_buffers(len(ends) - 1, pa.py_buffer(ends), text)


class Column:
    def spelt(self, is_csv: bool) -> Phrase:
        raise NotImplementedError

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        raise NotImplementedError


class Columns(NamedTuple):
    length: int
    values: Mapping[str, Any]  # Each is a Column, or the value that all the records have.


class Numbers(Column):
    """Whole numbers. One below 0 is not known."""

    def __init__(self, numbers: Places) -> None:
        self._numbers = numbers

    def spans(self, unknown: bytes = b"") -> Spans:
        from noguess.engine.text.printing import print_numbers

        numbers = np.ascontiguousarray(self._numbers, np.int64)
        text = np.empty(len(numbers) * _MOST_DIGITS, np.uint8)
        ends = np.zeros(len(numbers) + 1, np.int64)
        print_numbers(numbers, np.frombuffer(unknown, np.uint8), text, ends)
        return Spans(text[: ends[-1]], ends[:-1], ends[1:])

    def spelt(self, is_csv: bool) -> Phrase:
        return [self.spans(_word(None, is_csv))]

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        return arrow_of(pa, self._numbers, kind, self._numbers >= 0)


class Choices(Column):
    """Any values, by their places in a list. With no places, each record has the next value."""

    def __init__(self, values: Sequence[Any], places: NDArray[Any] | None = None) -> None:
        self._values = list(values)
        self._places = np.arange(len(values)) if places is None else places.astype(np.intp)

    def spans(self, spell: Callable[[Any], bytes] = bytes) -> Spans:
        return Spans.of(list(map(spell, self._values))).at(self._places)

    def spelt(self, is_csv: bool) -> Phrase:
        return [self.spans(lambda value: _word(value, is_csv))]

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        return arrow_of(pa, self._values, kind).take(arrow_of(pa, self._places, pa.int32()))


def _where(is_so: Any, word: bytes, otherwise: bytes = b"") -> Spans:
    return Choices([otherwise, word], is_so).spans()


class Counts(Column):
    """Counts by name. Text leaves out those that are 0, and Arrow has a struct of them all."""

    def __init__(self, names: Sequence[str], counts: Places, is_known: NDArray[np.bool_]) -> None:
        self._names, self._counts, self._is_known = names, counts * is_known[:, None], is_known

    def spelt(self, is_csv: bool) -> Phrase:
        has = self._counts > 0
        follows = has.cumsum(axis=1) > 1
        quote = _where(has.any(axis=1), b'"' * is_csv)
        phrase: Phrase = [quote, _where(self._is_known, b"{", _word(None, is_csv))]
        for at, name in enumerate(self._names):
            key = f"{to_json(name)}:".encode().replace(b'"', b'""' if is_csv else b'"')
            phrase.append(
                Choices([b"", key, b"," + key], has[:, at] * (1 + follows[:, at])).spans()
            )
            phrase.append(Numbers(np.where(has[:, at], self._counts[:, at], -1)).spans())
        return [*phrase, _where(self._is_known, b"}"), quote]

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        fields = [arrow_of(pa, counts, pa.int32()) for counts in self._counts.T]
        known = [_validity(pa, self._is_known)]
        return pa.Array.from_buffers(kind, len(self._counts), known, children=fields)


class CellLists(Column):
    """Cell numbers, in lists that each run from a place in `ends` to the next."""

    def __init__(self, shape: Shape, cells: Places, ends: Places) -> None:
        self._shape, self._cells, self._ends = shape, cells[: ends[-1]], ends

    @classmethod
    def where(cls, shape: Shape, is_listed: NDArray[np.bool_]) -> CellLists:
        """From a mask of the cells for each record."""
        places = np.flatnonzero(is_listed)
        ends = places.searchsorted(np.arange(len(is_listed) + 1) * shape.size)
        return cls(shape, places % shape.size, ends)

    def spans(self, form: bytes) -> Spans:
        """`form` spells a row and a column. Its first byte only goes between cells."""
        names = _names(self._shape.height, self._shape.width, form).at(self._cells)
        ends = np.append(0, np.cumsum(names.ends - names.starts))[self._ends]
        return Spans(
            joined(len(self._cells), [names]), np.minimum(ends[:-1] + 1, ends[1:]), ends[1:]
        )

    @property
    def is_empty(self) -> NDArray[np.bool_]:
        is_empty: NDArray[np.bool_] = np.diff(self._ends) == 0
        return is_empty

    def spelt(self, is_csv: bool) -> Phrase:
        quote = _where(~self.is_empty, b'"') if is_csv else b""
        return [quote, b"[", self.spans(b",[%d,%d]"), b"]", quote]

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        pairs = _pairs(self._shape.height, self._shape.width).take(self._cells).view(np.int32)
        return lists_of(pa, lists_of(pa, arrow_of(pa, pairs, pa.int32()), 2), self._ends)


@lru_cache(maxsize=4)
def _pairs(height: int, width: int) -> NDArray[np.int64]:
    """Each cell's row and column, in one word."""
    cells = np.arange(height * width, dtype=np.int32)
    return np.stack(np.divmod(cells, width), axis=1).view(np.int64).ravel()


@lru_cache(maxsize=4)
def _names(height: int, width: int, form: bytes) -> Spans:
    return Spans.of([form % cell for cell in np.ndindex(height, width)])


class Grids(Column):
    """Rows of characters that need no escaping: (count, height, width)."""

    def __init__(self, characters: Bytes) -> None:
        self._characters = characters

    def spans(self, between_rows: bytes) -> Spans:
        count, height, width = self._characters.shape
        text = np.empty((count, height, width + len(between_rows)), np.uint8)
        text[..., :width], text[..., width:] = self._characters, list(between_rows)
        ends = np.arange(count + 1) * height * text.shape[2]
        return Spans(text.ravel(), ends[:-1], ends[1:] - len(between_rows))

    def spelt(self, is_csv: bool) -> Phrase:
        if is_csv:
            return [b'"[""', self.spans(b'"",""'), b'""]"']
        return [b'["', self.spans(b'","'), b'"]']

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        _, height, width = self._characters.shape
        return lists_of(pa, strings_of(pa, self._characters, width), height)


class Chances(Column):
    """Rows of fractions, of which a NaN is not known: (count, height, width)."""

    def __init__(self, chances: NDArray[np.float64]) -> None:
        self._chances = chances

    def spelt(self, is_csv: bool) -> Phrase:
        words = (_word(each.tolist(), is_csv).replace(b"NaN", b"null") for each in self._chances)
        return [Spans.of(list(words))]

    def as_arrow(self, pa: Any, kind: Any) -> Any:
        _, height, width = self._chances.shape
        chances = arrow_of(pa, self._chances, pa.float64(), ~np.isnan(self._chances))
        return lists_of(pa, lists_of(pa, chances, width), height)
