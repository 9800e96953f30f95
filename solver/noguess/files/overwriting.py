"""Telling when a command would write over its own input, however the two are spelt."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TypeVar

from noguess.files.marker import MARKER, PARTIAL, beside
from noguess.files.output import explained, is_device
from noguess.formats.interface import Format
from noguess.formats.registry import choose_reader, reader_for
from noguess.formats.source import Source, as_path, files_under, opened
from noguess.model.errors import InputError, brief
from noguess.notation.content import ReadOptions
from noguess.notation.records import RECORD_KEYS

File = TypeVar("File", bound=Path | int)  # By its name, or as an open descriptor.
_Identity = tuple[int, int]  # A file's device and inode, which all of its names share.

_STANDARD_OUTPUT = 1
_JSON_KEY = re.compile(r'"([^"]*)"\s*:')
_REQUEST = re.compile(r'"request"\s*:\s*\{[^{}]*\}')  # It has keys of its own.


def check_apart(inputs: Iterable[str], output: str, may_replace: bool = False) -> None:
    """Refuse an output that would spoil an input. For either, "-" is the standard stream.

    With `may_replace`, the caller answers for an input that the finished output takes the place of.
    """
    written: list[Path | int] = [_STANDARD_OUTPUT]
    if output != "-":
        path = as_path(output)
        with explained(path):
            written = [beside(path, PARTIAL), beside(path, MARKER)]
        if not may_replace or is_device(path):  # A device is written at once, not replaced.
            written.append(path)
    for name, _ in inputs_among(inputs, written):
        where = "standard output" if output == "-" else output
        raise InputError(
            f"Writing to {where} would spoil {name}, which this command reads. "
            "Choose another output."
        )


def check_outside(inputs: Iterable[str], folder: Path) -> None:
    """Refuse a folder of parts that would replace an input, or would be read as one."""
    real = Path(os.path.realpath(folder))
    parts = [*folder.glob("part-*"), *folder.glob(f"{PARTIAL}/part-*")]
    around = (name for name in inputs if os.path.isdir(name))  # noqa: PTH112
    around = (name for name in around if real.is_relative_to(os.path.realpath(name)))
    for name in chain(around, (name for name, _ in inputs_among(inputs, parts))):
        raise InputError(
            f"Writing parts in {folder} would spoil {name}, which this command reads. "
            "Choose another output."
        )


def inputs_among(inputs: Iterable[str], files: Iterable[File]) -> Iterator[tuple[str, File]]:
    """Those of the files that a command reads, each with the name that it has among the inputs."""
    by_identity = {identity: file for file in files if (identity := _identity(file))}
    for name, file in _files_read(inputs) if by_identity else ():
        if (identity := _identity(file)) in by_identity:
            yield name, by_identity[identity]


def lost_in_rewriting(path: Path, format: Format, options: ReadOptions) -> str | None:
    """What else the file holds, that writing its boards back in this format would not bring."""
    with opened(path) as stream:
        source = Source(stream, str(path), options).unzipped()
        if choose_reader(source) is not reader_for(format):
            return f"it is not in the format {format.name}"
        keys: Iterable[str] = ()
        if format.name == "parquet":
            from noguess.formats import parquet

            keys = parquet.opened(source).schema_arrow.names
        elif format.name.startswith("json"):
            lines = (_REQUEST.sub("", line.text) for line in source.lines())
            keys = (key for line in lines for key in _JSON_KEY.findall(line))
        extra = next((key for key in keys if key not in RECORD_KEYS), None)
    return None if extra is None else f"its records would lose {brief(extra)}"


def _files_read(inputs: Iterable[str]) -> Iterator[tuple[str, Path | int]]:
    for name in inputs:
        # The command itself complains of a closed standard input, or of a name that is no path.
        with suppress(AttributeError, OSError, InputError):
            if name == "-":
                yield "standard input", sys.stdin.fileno()
            else:
                yield from ((str(file), file) for file in files_under(as_path(name)))


def _identity(file: Path | int) -> _Identity | None:
    """None unless it is a plain file. A terminal or a pipe has nothing to lose."""
    try:
        about = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return (about.st_dev, about.st_ino) if stat.S_ISREG(about.st_mode) else None
