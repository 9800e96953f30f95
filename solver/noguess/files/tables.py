"""Records that hold no board, such as tasks and replies, from JSON lines or Parquet."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from noguess.files.marker import output_of, why_unfinished
from noguess.files.reading import called, standard_input
from noguess.formats import parquet
from noguess.formats.source import Source, as_path, files_under, opened
from noguess.model.errors import InputError, brief

_DECODER = json.JSONDecoder(strict=False)  # A reply may hold a bare tab.


class Row(NamedTuple):
    place: str  # As a message names it.
    record: dict[str, Any] | InputError


def rows_in(name: str) -> Iterator[Row]:
    """Those of a file, a folder, or - for standard input. A bad line does not stop the rest."""
    path = as_path(name)
    if name != "-" and (unfinished := why_unfinished(path)):
        raise unfinished
    for file in [path] if name == "-" else files_under(path):
        if file != path and output_of(file):
            raise why_unfinished(output_of(file) or file) or InputError(f"{file} is unfinished.")
        where = called(name) if file == path else str(file)
        try:
            with standard_input() if name == "-" else opened(file) as stream:
                source = Source(stream, str(file)).unzipped()
                read = _from_parquet if parquet.READER.recognises(source) else _from_json
                for place, record in read(source):
                    yield Row(f"{where}, {place}", record)
        except InputError as error:
            raise InputError(f"{where}: {error}") from None


def _from_parquet(source: Source) -> Iterator[tuple[str, Any]]:
    file = parquet.opened(source)
    try:
        rows = (row for batch in file.iter_batches(1024) for row in batch.to_pylist())
        yield from ((f"row {place}", row) for place, row in enumerate(rows))
    except (parquet.load_arrow().ArrowException, OSError, ValueError) as error:
        raise InputError(f"The Parquet file is damaged ({error}).") from None


def _from_json(source: Source) -> Iterator[tuple[str, Any]]:
    """An object on each line, or one array of them."""
    if not source.is_text:
        raise InputError("It is neither JSON lines nor Parquet.")
    lines = (line for line in source.lines() if line.text[:1] not in ("", "#"))
    for count, line in enumerate(lines):
        if not count and line.text.startswith("["):
            whole = _parsed("\n".join(each.text for each in chain([line], lines)))
            if not isinstance(whole, list):
                raise whole
            yield from ((f"item {place}", _record(it)) for place, it in enumerate(whole))
        else:
            yield f"line {line.number}", _record(_parsed(line.text))


def _parsed(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return InputError(f"Expected JSON, with one object on each line ({error.msg}).")
    except (RecursionError, ValueError):
        return InputError("The JSON is nested too deeply, or holds too long a number.")


def _record(value: Any) -> dict[str, Any] | InputError:
    is_known = isinstance(value, dict | InputError)
    return value if is_known else InputError(f"Expected a JSON object, not {brief(value)}.")
