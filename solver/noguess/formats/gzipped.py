"""Gzipped JSON Lines. Each block is a gzip member of its own, so that a file can be added to."""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

from noguess.formats.interface import Parts
from noguess.formats.jsonl import JSONL
from noguess.model.position import Position

_GZIP = 16 + zlib.MAX_WBITS


def member(data: bytes) -> bytes:
    """One gzip member. Members laid end to end are read as one file."""
    # Higher levels hunt for repeats that random rows do not have, at several times the cost.
    return zlib.compress(data, 1, _GZIP)


def is_whole(stream: BinaryIO) -> bool:
    try:
        with gzip.open(stream) as text:
            while text.read(1 << 20):
                pass
    except (EOFError, gzip.BadGzipFile, zlib.error):
        return False
    return True


def _serialise(parts: Parts) -> Iterator[bytes]:
    yield member(b"".join(JSONL.serialise(parts)))


def _serialise_position(position: Position) -> bytes:
    assert JSONL.serialise_position
    return member(JSONL.serialise_position(position))


JSONL_GZ = replace(
    JSONL,
    name="jsonl.gz",
    serialise=_serialise,
    extensions=(".jsonl.gz", ".ndjson.gz"),
    serialise_position=_serialise_position,
    binary=True,
    block_cells=1 << 20,
)
