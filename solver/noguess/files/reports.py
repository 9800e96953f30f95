"""Where a command's report goes, and in which format: lines of records, or a picture."""

import json
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple, Self

from noguess.engine.interface import PATTERNS
from noguess.files.output import file_or_device
from noguess.formats import columns
from noguess.formats.columns import Columns, Phrase, as_arrow, csv_line, joined, spelt, to_json
from noguess.formats.interface import Format, Holds, Keeps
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
PUZZLE_KEYS = ("given", "paper", "tells_total")  # Only for a board with givens.

_COMPRESSED = ("jsonl.gz", "parquet")
_CELLS_PER_BLOCK = 1 << 22
_BYTES_PER_PIECE = 1 << 25  # Few blocks have more than one piece.
# The type of each key in Parquet, if it is not int32. A list stands for lists, a dict for a struct.
_TYPES: dict[str, Any] = {
    **dict.fromkeys(("source", "outcome", "shape", "difficulty", "text", "error"), "string"),
    **{key: [["int32"]] for key in ("safe_cells", "mine_cells", "undecided", "starts", "given")},
    **dict.fromkeys(("paper", "tells_total", "needs_total"), "bool"),
    **{"index": "int64", "score": "int64", "start": ["int32"], "view": ["string"]},
    **{"probabilities": [["double"]], "edges": [["int32"]]},
    **{"patterns": dict.fromkeys(PATTERNS, "int32")},
}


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


@dataclass(frozen=True)
class Layout:
    """How a report's records are spelt. Each has all the `keys`, null where not given.

    The `rare_keys` are columns of a table, but JSON has them only where given.
    """

    format: str
    keys: tuple[str, ...] = ()
    rare_keys: tuple[str, ...] = ()
    types: Mapping[str, Any] = field(default_factory=dict)  # Of keys that _TYPES does not know.

    @property
    def header(self) -> bytes:
        return csv_line((*self.keys, *self.rare_keys)) if self.format == "csv" else b""

    def for_puzzles(self) -> "Layout":
        return replace(self, rare_keys=(*self.rare_keys, *PUZZLE_KEYS))

    def serialise(self, record: Mapping[str, Any]) -> bytes:
        """A record as a line of CSV or else of JSON."""
        if self.format == "csv":
            return csv_line(self._filled(record).values())
        return f"{to_json(self._filled(record))}\n".encode()

    def as_format(self) -> Format:
        """For a `Writer`. A result's content is lines, `Columns`, or functions that yield those."""
        named = Format(self.format, self._pieces, Holds.STREAM, Keeps.LOOKS, header=self.header)
        named = replace(named, extensions=EXTENSIONS[self.format][:1])
        if self.format in _COMPRESSED:
            named = replace(named, binary=True, block_cells=_CELLS_PER_BLOCK)
        if self.format == "parquet":
            from noguess.formats.parquet import ParquetStream, load_arrow

            named = replace(named, container=ParquetStream, prepare=load_arrow)
        return named

    def is_in(self, path: Path, results: Iterable[Any]) -> bool:
        """Whether a file holds the records of these results, and no others."""
        import gzip

        pieces = (piece for each in results for piece in self._uncompressed([each]))
        try:
            if self.format == "parquet":
                from noguess.formats.parquet import holds_tables

                return holds_tables(path, pieces)
            with (gzip.open if self.format in _COMPRESSED else open)(path, "rb") as file:
                is_same = all(file.read(len(it)) == it for it in chain([self.header], pieces))
                return is_same and not file.read(1)
        except (OSError, EOFError, zlib.error):
            return False

    def _filled(self, record: Mapping[str, Any]) -> dict[str, Any]:
        if self.format != "csv":
            return {**dict.fromkeys(self.keys), **record}
        if "given" in record and "given" not in self.rare_keys:
            record = {**record, "start": record["given"]}
        return {key: record.get(key) for key in (*self.keys, *self.rare_keys)}

    def _pieces(self, results: Any) -> Iterator[Any]:
        from noguess.formats.gzipped import member

        pieces = self._uncompressed(results)
        return map(member, pieces) if self.format == "jsonl.gz" else pieces

    def _uncompressed(self, results: Sequence[Any]) -> Iterator[Any]:
        """Text or Arrow tables. With no results at all, one that is empty."""
        contents = (each for result in results for each in result.content)
        contents = (one for each in contents for one in (each() if callable(each) else [each]))
        join: Any = b"".join
        if self.format == "parquet":
            from noguess.formats.parquet import load_arrow

            pa = load_arrow()
            pieces = self._tables(pa, contents if results else [b""])
            join = lambda tables: pa.concat_tables(tables).combine_chunks()  # noqa: E731
        else:
            pieces = map(self._lines, contents if results else [b""])
        held, size = [], 0
        for piece in pieces:
            held.append(piece)
            size += len(piece) if isinstance(piece, bytes) else piece.nbytes
            if size >= _BYTES_PER_PIECE:
                yield join(held)
                held, size = [], 0
        if held:
            yield join(held)

    def _lines(self, content: Any) -> Any:
        if not isinstance(content, Columns):
            return content
        is_csv, phrase = self.format == "csv", Phrase()
        for key, value in self._filled(content.values).items():
            phrase += b",", b"" if is_csv else f"{to_json(key)}:".encode(), *spelt(value, is_csv)
        ends = (b"", b"\n") if is_csv else (b"{", b"}\n")
        return joined(content.length, [ends[0], *phrase[1:], ends[1]])

    def _tables(self, pa: Any, contents: Iterable[Any]) -> Iterator[Any]:
        known = _TYPES | dict(self.types)
        types = {key: _type(pa, known.get(key, "int32")) for key in (*self.keys, *self.rare_keys)}
        for are_lines, run in groupby(contents, lambda each: isinstance(each, bytes)):
            for each in [_columns_of(b"".join(run), types)] if are_lines else run:
                if not isinstance(each, Columns):  # A table from the journal.
                    yield each
                    continue
                values = each.values if are_lines else _for_parquet(each.values)
                arrays = [as_arrow(pa, values.get(key), types[key], each.length) for key in types]
                yield pa.Table.from_arrays(arrays, schema=pa.schema(types))


def _columns_of(lines: bytes, keys: Iterable[str]) -> Columns:
    records = [_for_parquet(json.loads(line)) for line in lines.splitlines()]
    values = {key: columns.Choices([record.get(key) for record in records]) for key in keys}
    return Columns(len(records), values)


def _type(pa: Any, kind: Any) -> Any:
    if isinstance(kind, dict):
        return pa.struct({name: _type(pa, each) for name, each in kind.items()})
    return pa.list_(_type(pa, kind[0])) if isinstance(kind, list) else pa.type_for_alias(kind)


def _for_parquet(record: Mapping[str, Any]) -> dict[str, Any]:
    """It holds only UTF-8, which a file's name may not be, and it counts every pattern."""
    fit = dict(record)
    for key in fit.keys() & {"source", "error"}:
        fit[key] = fit[key].encode(errors="backslashreplace").decode()
    if isinstance(fit.get("patterns"), dict):
        fit["patterns"] = dict.fromkeys(PATTERNS, 0) | fit["patterns"]
    return fit


class Sink:
    """Writes a short report to a file or, if there is no path, to `emit`. Use it in a `with` block.

    A `draft` leaves an old file alone unless it succeeds.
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
        if path is None and format == "png" and os.isatty(1):
            raise InputError(f"{format} is not text. Name a file for it with --output.")
        self.format, self._is_draft = format, draft
        self._layout = Layout(format, tuple(keys), tuple(rare_keys))
        self._has_columns = self._is_begun = False
        self._file = file_or_device(path, force) if path else None
        self._emit = self._file.write if self._file else emit

    def serialise(self, record: Mapping[str, Any]) -> bytes:
        """A record as a line of CSV or JSON. The first fixes the columns."""
        if "given" in record and not (self._has_columns or self._is_begun):
            self._layout = self._layout.for_puzzles()
        self._has_columns = True
        return self._layout.serialise(record)

    def write(self, content: bytes) -> None:
        """Write whole lines, or a picture. Even empty content makes the file exist."""
        header, self._is_begun = b"" if self._is_begun else self._layout.header, True
        self._emit(header + content)

    def is_worth_keeping(self) -> bool:
        """Whether a draft that ended without an exception should replace the old file."""
        return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._file:
            is_whole = failure is None
            self._file.close(not self._is_draft or (is_whole and self.is_worth_keeping()), is_whole)


def text_line(text: str) -> bytes:
    return f"{text}\n".encode(errors="backslashreplace")  # A file's name may not be UTF-8.
