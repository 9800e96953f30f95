"""Where a command's report goes, and in which format: lines of records, or a picture."""

import csv
import io
import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from noguess.files.output import OutputFile, file_or_device
from noguess.model.errors import InputError, brief, one_of

EXTENSIONS = {
    "text": (".txt", ".text", ""),
    "jsonl": (".jsonl", ".ndjson", ".json"),
    "jsonl.gz": (".jsonl.gz", ".ndjson.gz"),
    "csv": (".csv",),
    "parquet": (".parquet",),
    "html": (".html", ".htm"),
    "svg": (".svg",),
    "png": (".png",),
}
PICTURES = ("html", "svg", "png")
_COMPRESSED = ("jsonl.gz", "parquet")  # Both are made from lines of JSON, a block at a time.
_BYTES_PER_BLOCK = 1 << 22

_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Choices(NamedTuple):
    """The formats that a command offers, and what its messages call one of them."""

    names: tuple[str, ...]  # "json" is another name for "jsonl".
    noun_for_option: str = "format"
    noun_for_extension: str = "format"


LINES = Choices(("text", "jsonl", "json", "csv"), "format for a report", "format for a report")
LINES_OR_PICTURE = Choices((*LINES.names, *PICTURES))
DATA_SET = Choices(
    ("text", "jsonl", "json", "jsonl.gz", "csv", "parquet"), "format", "format for a data set"
)


def report_format(choices: Choices, path: Path | None, format: str | None, as_json: bool) -> str:
    """The format that --format names, or else --json, or else the extension of the output."""
    if format is not None:
        format = one_of(format.lower(), choices.noun_for_option, choices.names)
        format = "jsonl" if format == "json" else format
        if as_json and format not in ("jsonl", *_COMPRESSED):
            raise InputError(f"--json and --format {format} disagree. Give one of them.")
        return format
    suffix, both = (path.suffix, "".join(path.suffixes[-2:])) if path else ("", "")
    offered = [name for name in choices.names if name in EXTENSIONS]
    for name in offered:
        is_named = suffix.lower() in EXTENSIONS[name] or both.lower() in EXTENSIONS[name]
        if is_named and (name in _COMPRESSED or not as_json):
            return name
    if as_json:
        return "jsonl"
    *others, last = (EXTENSIONS[name][0] for name in offered)
    raise InputError(
        f"The extension {brief(suffix.lower() if choices is LINES else suffix)} names no "
        f"{choices.noun_for_extension}. Use {', '.join(others)} or {last}, "
        "or give one with --format."
    )


class Sink:
    """Writes a report to a file or, if there is no path, to `emit`. Use it in a `with` block.

    Every record has all the `keys`, null where not given. The `rare_keys` are columns of a table,
    but JSON has them only where given. A `draft` leaves an old file alone unless it succeeds.
    """

    def __init__(
        self,
        path: Path | None,
        emit: Callable[[bytes], None],
        format: str,
        force: bool,
        keys: Iterable[str] = (),
        rare_keys: Sequence[str] = (),
        draft: bool = False,
    ) -> None:
        if path is None and format in ("png", *_COMPRESSED) and os.isatty(1):
            raise InputError(f"{format} is not text. Name a file for it with --output.")
        self.format, self._is_draft = format, draft
        self._blank = dict.fromkeys(keys)
        self._columns = [*self._blank, *rare_keys]
        self._header = _csv_line(self._columns) if format == "csv" else b""
        self._has_records = False
        self._block: bytearray | None = None  # Lines that wait to be compressed.
        self._parquet = None
        if format == "parquet":  # This fails without pyarrow, so it comes before the file is made.
            from noguess.formats.parquet import ParquetStream

            self._parquet = ParquetStream(self._put)
            self._columns.insert(len(self._blank), "edges")
        self._file = file_or_device(path, force) if path else None
        self._emit = self._file.write if self._file else emit

    def add_columns(self, keys: Sequence[str]) -> bool:
        """Whether records can show these keys. CSV can gain columns only until its first line."""
        if self._header and not self._has_records and keys[0] not in self._columns:
            self._columns += keys
            self._header = _csv_line(self._columns)
        return self.format != "csv" or keys[0] in self._columns

    def serialise(self, record: Mapping[str, Any]) -> bytes:
        """A record as a line of CSV or JSON."""
        self._has_records = True
        if self.format == "csv":
            return _csv_line(map(record.get, self._columns))
        return f"{_to_json({**self._blank, **record})}\n".encode()

    def write(self, content: bytes) -> None:
        """Write whole lines, or a picture. Even empty content makes the file exist."""
        if self.format not in _COMPRESSED:
            self._put(content)
            return
        self._block = self._block or bytearray()
        if len(self._block) >= _BYTES_PER_BLOCK:
            self._write_block()
            self._block = bytearray()
        self._block += content

    def is_worth_keeping(self) -> bool:
        """Whether a draft that ended without an exception should replace the old file."""
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        is_whole = False
        try:
            # A stopped run's file is made readable too, but only if a marker says it is unfinished.
            if self._block is not None and (failure is None or isinstance(self._file, OutputFile)):
                self._write_block()
                if self._parquet:
                    self._parquet.close()
            is_whole = failure is None
        finally:
            if self._file:
                keep = not self._is_draft or (is_whole and self.is_worth_keeping())
                self._file.close(keep, is_whole)

    def _put(self, content: bytes) -> None:
        content, self._header = self._header + content, b""
        self._emit(content)

    def _write_block(self) -> None:
        from noguess.formats.gzipped import member

        # The block is None meanwhile, so that nothing is added after a write that failed halfway.
        lines, self._block = bytes(self._block or b""), None
        if self._parquet:
            self._parquet.add(_arrow_table(lines, self._columns))
        else:
            self._put(member(lines))


def text_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="backslashreplace")  # A file's name may not be UTF-8.


def _csv_line(values: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(map(_csv_cell, values))  # With CRLF as its ending, it quotes both.
    return text_line(line.getvalue()[:-2])


def _csv_cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None else _to_json(value)
    # A spreadsheet would run a file's name that looks like a formula.
    is_formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    return f"'{value}" if is_formula and value != "-" else value


def _arrow_table(lines: bytes, columns: Sequence[str]) -> Any:
    from noguess.formats.parquet import load_arrow

    pa = load_arrow()
    types = dict.fromkeys(("source", "outcome", "shape", "text", "error"), pa.string())
    types |= dict.fromkeys(("safe_cells", "mine_cells", "edges"), pa.list_(pa.list_(pa.int32())))
    types |= {"start": pa.list_(pa.int32()), "view": pa.list_(pa.string())}
    types |= {"probabilities": pa.list_(pa.list_(pa.float64())), "index": pa.int64()}
    rows = list(map(json.loads, lines.splitlines()))
    for row in rows:
        for key in row.keys() & {"source", "error"}:  # Parquet holds only UTF-8.
            row[key] = row[key].encode(errors="backslashreplace").decode()
    schema = pa.schema({key: types.get(key, pa.int32()) for key in columns})
    return pa.Table.from_pylist(rows, schema)
