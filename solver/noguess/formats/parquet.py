"""Parquet: a column for each key of a record, with the request as JSON text.

The columns for givens and their rules are there only if the file's first block needs them.
"""

import io
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO, cast
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import MAX_INDEX
from noguess.formats.columns import arrow_of, as_arrow, lists_of, strings_of
from noguess.formats.interface import Format, Holds, Keeps, Parts, Reader
from noguess.formats.scanning import can_scan
from noguess.formats.source import Source, joined_files
from noguess.formats.template import ROWS, Template, is_uniform
from noguess.model import packing
from noguess.model.board import Board, origin_of
from noguess.model.errors import InputError
from noguess.model.extras import load_extra
from noguess.model.packed import NO_START, PackedBoards
from noguess.model.shape import shape_of
from noguess.notation.content import Content, Counted, Found, Unread, attempt
from noguess.notation.records import PUZZLE_KEYS, RECORD_KEYS, content_of, record_of

_FEW = 8  # Fewer boards than this are quicker to read one by one than as arrays.
_BYTES_AT_A_TIME = 1 << 22
_TABLES_BETWEEN_RELEASES = 8
_TRUTHS = {"true": True, "false": False}
_VARYING = ("mines", "start", "rows", "index")  # The columns that differ within a batch.


def load_arrow() -> Any:
    load_extra("pyarrow.parquet", "parquet", "Parquet")
    return load_extra("pyarrow", "parquet", "Parquet")


class ParquetStream:
    """Writes tables as the row groups of one Parquet file, whose bytes go to `write` in order.

    The first table fixes the columns. The file is not readable until `close` has written its
    footer, and is empty if no table was added.
    """

    _compression = "zstd"

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._arrow, self._write = load_arrow(), write
        # pyarrow writes to memory, since it adds a footer even to a file that is abandoned.
        self._buffer = io.BytesIO()
        self._writer: Any = None
        self._count = 0

    def add(self, table: Any) -> None:
        if self._writer is None:
            writer = self._arrow.parquet.ParquetWriter
            self._writer = writer(self._buffer, table.schema, **self._options(table.schema))
        self._writer.write_table(table)
        self._drain()
        self._count += 1
        # The footer's notes on each table pin the freed memory round them, so the heap would grow.
        if self._count % _TABLES_BETWEEN_RELEASES == 0:
            self._arrow.default_memory_pool().release_unused()

    def _options(self, schema: Any) -> dict[str, Any]:
        scalars = [field.name for field in schema if not field.type.num_fields]
        return {
            "compression": self._compression,
            "use_dictionary": [
                *(name for name in scalars if name != "index"),
                "start.list.element",
            ],
            "write_statistics": scalars,
            "write_batch_size": 1 << 14,
            "write_page_index": False,
            "store_schema": False,
        }

    def close(self) -> None:
        if self._writer is not None:
            self._writer.close()
            self._drain()

    def _drain(self) -> None:
        # If this fails, the bytes are kept for `close`, whose footer will point to them.
        self._write(self._buffer.getvalue())
        self._buffer.seek(0)
        self._buffer.truncate()


def frozen(table: Any) -> bytes:
    """A table in a form that is far quicker to make than Parquet."""
    pa = load_arrow()
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_stream(
        sink := pa.BufferOutputStream(), table.schema, options=options
    ) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def thawed(data: bytes) -> Iterator[Any]:
    yield load_arrow().ipc.open_stream(data).read_all()


def holds_tables(path: Path, tables: Iterable[Any]) -> bool:
    """Whether a file has just their rows, however those are grouped."""
    pa = load_arrow()
    with suppress(pa.ArrowException), pa.parquet.ParquetFile(path, pre_buffer=False) as file:
        batches, ahead = file.iter_batches(1 << 12), file.schema_arrow.empty_table()
        for table in tables:
            while len(ahead) < len(table) and (batch := next(batches, None)) is not None:
                ahead = pa.concat_tables([ahead, pa.Table.from_batches([batch])])
            if not ahead.slice(0, len(table)).equals(table):
                return False
            ahead = ahead.slice(len(table))
        return not (len(ahead) or any(map(len, batches)))
    return False


class _BoardStream(ParquetStream):
    _compression = "snappy"  # zstd saves a third of the room, but costs half as much again.

    def __init__(self, write: Callable[[bytes], None]) -> None:
        super().__init__(write)
        self._has_givens: bool | None = None

    def add(self, table: Any) -> None:
        has_givens = table["given"].null_count < len(table)
        if self._has_givens is None:
            self._has_givens = has_givens
        if has_givens and not self._has_givens:
            raise InputError(
                "A Parquet file's columns are fixed by its first boards, and these had no givens. "
                "Put the puzzles first or in a file of their own, or choose jsonl."
            )
        super().add(table if self._has_givens else table.drop_columns(list(PUZZLE_KEYS)))


def _column_types(pa: Any) -> dict[str, Any]:
    # A dictionary is only how text that repeats gets to the writer. It is read as plain text.
    number, big, word = pa.int32(), pa.int64(), pa.dictionary(pa.int32(), pa.string())
    cells = pa.list_(pa.list_(number))
    return {
        **{"version": number, "shape": word, "width": number, "height": number, "mines": number},
        **{"start": pa.list_(number), "rows": pa.list_(pa.string()), "seed": big, "index": big},
        **{"method": word, "proposals": big, "request": word, "release": word},
        **{"edges": cells, "given": cells, "paper": pa.bool_(), "tells_total": pa.bool_()},
    }


def _tables(parts: Parts) -> Iterator[Any]:
    pa = load_arrow()
    types = _column_types(pa)
    tables = []
    for shared, group in groupby(parts, _shared_columns):
        if shared:
            tables.append(_table_of_arrays(pa, types, shared, cast(list[PackedBoards], [*group])))
        else:
            tables.append(_table_of_boards(pa, types, [board for part in group for board in part]))
    table = pa.concat_tables(tables or [_table_of_boards(pa, types, [])])
    ratings = [part.ratings for part in parts if isinstance(part, PackedBoards) and part.ratings]
    for key in ratings[0] if ratings else ():
        column = np.concatenate([each[key] for each in ratings])
        names = column.dtype.names
        kind = pa.struct(dict.fromkeys(names, pa.int32())) if names else None
        table = table.append_column(key, pa.array(column, kind))
    yield table.unify_dictionaries().combine_chunks()  # Its bytes must not depend on the parts.


def _row_of(board: Board) -> dict[str, Any]:
    record = record_of(board)
    if "request" in record:
        record["request"] = json.dumps(record["request"], separators=(",", ":"))
    return record


def _shared_columns(part: Sequence[Board]) -> dict[str, Any] | None:
    """What all its rows have in common, if they are best written as arrays."""
    if not is_uniform(part):
        return None
    shared = {key: value for key, value in _row_of(part[0]).items() if key not in _VARYING}
    return shared | ({} if part[0].start else {"start": None})


def _table_of_boards(pa: Any, types: dict[str, Any], boards: Sequence[Board]) -> Any:
    return pa.Table.from_pylist([_row_of(board) for board in boards], pa.schema(types))


def _table_of_arrays(
    pa: Any, types: dict[str, Any], shared: dict[str, Any], parts: list[PackedBoards]
) -> Any:
    count, shape = sum(map(len, parts)), parts[0].shape

    def repeated(value: object, kind: Any) -> Any:
        if value is None or not pa.types.is_dictionary(kind):
            return as_arrow(pa, value, kind, count)
        zeros = arrow_of(pa, np.zeros(count, np.int32), pa.int32())
        return pa.DictionaryArray.from_arrays(zeros, arrow_of(pa, [value], pa.string()), safe=False)

    cells = np.concatenate([part.starts for part in parts])
    starts = np.stack(np.divmod(cells, shape.width), axis=1).ravel()
    indices = np.concatenate([part.index_array for part in parts])
    columns = {
        "mines": arrow_of(pa, np.concatenate([part.mines for part in parts]), pa.int32()),
        "start": None if "start" in shared else lists_of(pa, arrow_of(pa, starts, pa.int32()), 2),
        "rows": lists_of(pa, strings_of(pa, _characters(*parts), shape.width), shape.height),
        "index": arrow_of(pa, indices, pa.int64()) if parts[0].origin else None,
    }
    arrays = [columns.get(key) or repeated(shared.get(key), kind) for key, kind in types.items()]
    return pa.Table.from_arrays(arrays, schema=pa.schema(types))


def _characters(*parts: PackedBoards) -> bytes:
    """All their rows, end to end."""
    return b"".join(text for part in parts for text in Template(ROWS, "").fill_all(part))


PARQUET = Format(
    "parquet",
    _tables,
    Holds.STREAM,
    Keeps.ORIGIN,
    (".parquet",),
    binary=True,
    any_shape=True,
    holds_ratings=True,
    block_cells=1 << 22,
    container=_BoardStream,
    prepare=load_arrow,
)


def opened(source: Source) -> Any:
    """The source as a `pyarrow.parquet.ParquetFile`."""
    pa = load_arrow()
    if source.seekable is None:
        raise InputError("Parquet is read from its end, so it cannot be piped. Name the file.")
    try:
        file = pa.parquet.ParquetFile(source.seekable, pre_buffer=False)
    except (pa.ArrowException, OSError, ValueError):
        raise InputError("The Parquet file is cut short or damaged: it has no footer.") from None
    if _is_joined(source, file.metadata):
        raise joined_files("Parquet")
    return file


def _is_joined(source: Source, metadata: Any) -> bool:
    """Whether one file's closing mark meets another's opening one.

    Arrow would read the first file's rows by the last one's footer, and often find no fault.
    """
    seam, piece = b"PAR1PAR1", b""
    with source.file() as file:
        if _end_of_rows(metadata) + metadata.serialized_size + 8 == file.seek(0, io.SEEK_END):
            return False  # The footer accounts for every byte, so they need not be searched.
        file.seek(0)
        while more := file.read(_BYTES_AT_A_TIME):
            if seam in (piece := piece[-len(seam) :] + more):
                return True
    return False


def _end_of_rows(metadata: Any) -> int:
    if not (metadata.num_row_groups and metadata.num_columns):
        return 0
    last = metadata.row_group(metadata.num_row_groups - 1).column(metadata.num_columns - 1)
    return int((last.dictionary_page_offset or last.data_page_offset) + last.total_compressed_size)


def _read(source: Source) -> Iterator[Found]:
    file = opened(source)
    if not {"rows", "view"} & set(file.schema_arrow.names):
        raise InputError('The Parquet file has no column "rows".')
    rows, partition, path = range(0), _partition_of(source.name), source.path_to_leave()
    for group in range(file.num_row_groups):
        rows = range(rows.stop, rows.stop + file.metadata.row_group(group).num_rows)
        if rows and path:
            read = partial(_read_group, group, rows.start)
            yield Found(0, cast(Content, Unread(str(path), path.stat().st_size, read, rows)))
            continue
        for found, count in _contents_of(file, partition, group, rows.start, rows):
            if isinstance(found.content, InputError) and count > 1:
                raise found.content  # No later row would have its place.
            yield found


def _read_group(group: int, first: int, stream: BinaryIO, rows: range) -> Iterator[Counted]:
    about = os.fstat(stream.fileno())
    metadata = _metadata_of(stream.name, about.st_size, about.st_mtime_ns)
    file = load_arrow().parquet.ParquetFile(stream, metadata=metadata, pre_buffer=False)
    return _contents_of(file, _partition_of(stream.name), group, first, rows)


@lru_cache(maxsize=4)
def _metadata_of(path: str, *version: int) -> Any:
    """A long file's footer takes longer to read than one of its row groups."""
    with Path(path).open("rb") as stream:
        return load_arrow().parquet.read_metadata(stream)


def _contents_of(
    file: Any, partition: dict[str, Any], group: int, first: int, wanted: range
) -> Iterator[Counted]:
    """Some rows of a row group, which begins at row `first`."""
    pa, about = load_arrow(), file.metadata.row_group(group)
    names = [name for name in file.schema_arrow.names if name in RECORD_KEYS]
    step = _BYTES_AT_A_TIME * about.num_rows // max(about.total_byte_size, 1)
    passed, place = first, wanted.start
    try:
        for batch in file.iter_batches(
            min(max(step, 1), 1 << 14), [group], names, use_threads=False
        ):
            rows = batch.slice(min(place - passed, len(batch)), wanted.stop - place)
            if boards := _packed_in(pa, rows, partition):
                yield Found(0, boards), len(boards)
            else:
                for at, row in enumerate(rows.to_pylist(), place):
                    yield attempt(0, _content_in, partition | row, at), 1
            passed, place = passed + len(batch), place + len(rows)
            if place == wanted.stop:
                return
    except (pa.ArrowException, OSError, ValueError) as error:
        lost = f"rows {place} to {wanted.stop - 1} cannot be read ({error})"
        yield Found(0, InputError(f"The Parquet file is damaged: {lost}.")), wanted.stop - place


READER = Reader(lambda source: source.head.startswith(b"PAR1"), _read)


def _partition_of(name: str) -> dict[str, Any]:
    """The columns that a partitioned data set keeps only in its folders' names, as in shape=hex."""
    found: dict[str, Any] = {}
    for folder in Path(name).absolute().parent.parts:
        key, equals, text = map(unquote, folder.partition("="))
        if equals and key in RECORD_KEYS and text != "__HIVE_DEFAULT_PARTITION__":  # That is null.
            is_number = text.isascii() and text.isdigit()
            found[key] = int(text) if is_number else _TRUTHS.get(text.lower(), text)
    return found


def _content_in(row: dict[str, Any], place: int) -> Content:
    record = {key: value for key, value in row.items() if value is not None}
    with suppress(KeyError, TypeError, ValueError, RecursionError):  # A struct, or not ours.
        record["request"] = json.loads(record["request"])
    try:
        return content_of(record)
    except InputError as error:
        raise InputError(f"Row {place}: {error}") from None


def _packed_in(pa: Any, rows: Any, partition: dict[str, Any]) -> PackedBoards | None:
    """The rows as arrays, if they are plainly sound. Any doubt is left to the slow way."""
    if len(rows) < _FEW or "rows" not in rows.schema.names or partition.keys() & {"start", "index"}:
        return None
    first = attempt(0, _content_in, partition | rows.slice(0, 1).to_pylist()[0], 0).content
    if not isinstance(first, Board) or not can_scan(first):
        return None
    for name, column in zip(rows.schema.names, rows.columns, strict=True):
        if name not in _VARYING and not column.slice(1).equals(column.slice(0, len(rows) - 1)):
            return None

    shape = shape_of(first)
    lines = _items(pa, rows["rows"], shape.height)
    text = None if lines is None else _text(pa, lines, shape.width)
    indices = (
        _whole_numbers(pa, rows["index"]) if origin_of(first) else np.zeros(len(rows), np.int64)
    )
    if text is None or indices is None or indices.max() > MAX_INDEX:
        return None
    layouts, starts = text.reshape(len(rows), -1) == ord("*"), np.full(len(rows), NO_START)
    if _has(rows, "start"):
        cells = _whole_numbers(pa, _items(pa, rows["start"], 2))
        if cells is None or (cells.reshape(-1, 2) >= (shape.height, shape.width)).any():
            return None
        starts = cells.reshape(-1, 2) @ (shape.width, 1)
        if layouts[np.arange(len(rows)), starts].any():
            return None
    words = packing.pack(shape, layouts.reshape(-1, shape.height, shape.width))
    boards = PackedBoards(shape, words, starts.astype(np.int32), indices, origin_of(first))
    stated = _whole_numbers(pa, rows["mines"]) if _has(rows, "mines") else first.mines
    return (
        boards if np.all(boards.mines == stated) and _characters(boards) == text.tobytes() else None
    )


def _has(rows: Any, name: str) -> bool:
    return name in rows.schema.names and rows[name].null_count < len(rows)


def _items(pa: Any, lists: Any, length: int) -> Any:
    """The items of lists that all have this length."""
    if not pa.types.is_list(lists.type) or lists.null_count:
        return None
    offsets = _numbers(lists.offsets)
    return lists.values[offsets[0] : offsets[-1]] if (np.diff(offsets) == length).all() else None


def _text(pa: Any, lines: Any, length: int) -> NDArray[np.uint8] | None:
    """The bytes of strings that all have this length."""
    if not pa.types.is_string(lines.type) or lines.null_count:
        return None
    offsets = np.frombuffer(lines.buffers()[1], np.int32, len(lines) + 1, 4 * lines.offset)
    if (np.diff(offsets) != length).any():
        return None
    return np.frombuffer(lines.buffers()[2], np.uint8)[offsets[0] : offsets[-1]]


def _whole_numbers(pa: Any, column: Any) -> NDArray[np.int64] | None:
    if column is None or not pa.types.is_signed_integer(column.type) or column.null_count:
        return None
    numbers = _numbers(column).astype(np.int64)
    return numbers if numbers.min() >= 0 else None


def _numbers(column: Any) -> NDArray[np.signedinteger[Any]]:
    """Its `to_numpy` imports pandas, which is slow, and drops a Ctrl-C that comes meanwhile."""
    size = column.type.byte_width
    return np.frombuffer(column.buffers()[1], f"i{size}", len(column), size * column.offset)
