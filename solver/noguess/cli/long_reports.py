"""A report that may also be gzipped JSON Lines or Parquet, for the sake of its size."""

import io
import json
import os
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from noguess.cli.options import output_file
from noguess.cli.reports import Report, chosen_format
from noguess.files.output import is_device
from noguess.formats.parquet import load_arrow
from noguess.model.errors import InputError, brief, one_of

_FORMATS = ("text", "jsonl", "json", "jsonl.gz", "csv", "parquet")
_PACKED = {".jsonl.gz": "jsonl.gz", ".ndjson.gz": "jsonl.gz", ".parquet": "parquet"}
_BYTES_AT_A_TIME = 1 << 22


class LongReport(Report):
    def __init__(
        self,
        keys: Sequence[str],
        output: str | None,
        format: str | None,
        force: bool,
        as_json: bool,
    ) -> None:
        path = output_file(output)
        if format is not None:
            format = one_of(format.lower(), "format", _FORMATS)
        elif path:
            format = _packing_named_by(path, as_json)
        packing = format if format in _PACKED.values() else None
        if packing and path is None and os.isatty(1):
            raise InputError(f"{packing} is not text. Name a file for it with --output.")
        if packing == "parquet":
            load_arrow()  # Before the output is claimed.

        super().__init__(keys, output, "jsonl" if packing else format, force, as_json)
        self._is_marked = path is not None and not is_device(path)
        self._is_between_lines = True
        self._packer: _Gzip | _Parquet | None = None
        if packing == "parquet":
            self._packer = _Parquet(super().write, [*self._blank, "edges", "error"])
        elif packing:
            self._packer = _Gzip(super().write)

    def write(self, lines: bytes) -> None:
        self._is_between_lines = False
        self._packer.write(lines) if self._packer else super().write(lines)
        self._is_between_lines = True

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        """A stopped run's file gets its ending too, if a marker says that it was stopped."""
        try:
            if self.outcomes and (failure is None or (self._is_marked and self._is_between_lines)):
                self._packer.close() if self._packer else self.write(b"")  # Even an empty file.
        except BaseException as error:
            failure = type(error)
            raise
        finally:
            super().__exit__(failure)


def _packing_named_by(path: Path, as_json: bool) -> str | None:
    for extension, packing in _PACKED.items():
        if path.name.lower().endswith(extension):
            return packing
    try:
        chosen_format(None, as_json, path.suffix.lower())
    except InputError:
        raise InputError(
            f"The extension {brief(path.suffix)} names no format for a data set. "
            "Use .txt, .jsonl, .jsonl.gz, .csv or .parquet, or give one with --format."
        ) from None
    return None


class _Gzip:
    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._zipper = zlib.compressobj(wbits=16 + zlib.MAX_WBITS)

    def write(self, lines: bytes) -> None:
        if zipped := self._zipper.compress(lines):
            self._write(zipped)

    def close(self) -> None:
        self._write(self._zipper.flush())


class _Parquet:
    """Turns JSON lines into row groups. pyarrow writes to memory, which is drained after each."""

    def __init__(self, write: Callable[[bytes], None], keys: Sequence[str]) -> None:
        self._arrow = pa = load_arrow()
        types = dict.fromkeys(("source", "outcome", "shape", "error"), pa.string())
        types |= dict.fromkeys(
            ("safe_cells", "mine_cells", "edges"), pa.list_(pa.list_(pa.int32()))
        )
        types |= {"start": pa.list_(pa.int32()), "view": pa.list_(pa.string())}
        types |= {"probabilities": pa.list_(pa.list_(pa.float64())), "index": pa.int64()}
        self._schema = pa.schema({key: types.get(key, pa.int32()) for key in keys})
        self._write = write
        self._lines = bytearray()
        self._buffer = io.BytesIO()
        self._writer = pa.parquet.ParquetWriter(self._buffer, self._schema, compression="zstd")

    def write(self, lines: bytes) -> None:
        self._lines += lines
        if len(self._lines) >= _BYTES_AT_A_TIME:
            self._add_row_group()
            self._drain()

    def close(self) -> None:
        self._add_row_group()
        self._writer.close()
        self._drain()

    def _add_row_group(self) -> None:
        rows = [_encodable(json.loads(line)) for line in self._lines.splitlines()]
        self._lines.clear()
        if rows:
            self._writer.write_table(self._arrow.Table.from_pylist(rows, self._schema))

    def _drain(self) -> None:
        self._write(self._buffer.getvalue())
        self._buffer.seek(0)
        self._buffer.truncate()


def _encodable(row: dict[str, Any]) -> dict[str, Any]:
    """A file's name may not be UTF-8, which is all that Parquet holds."""
    for key in row.keys() & {"source", "error"}:
        row[key] = row[key].encode(errors="backslashreplace").decode()
    return row
