"""What a run has safely written, kept in its output's marker so that another run can carry on.

After the marker's first line, each line is JSON, and is one of:

- a plan, which takes the place of any earlier one;
- a receipt for one block of the output. It has the block's checksum, so nothing depends on the
  order in which the system gets the two files to the disk;
- a copy of one block, as packed boards or a report's tables. These stand in for receipts with
  Parquet, which cannot be read until its footer is written.

Lines are only ever added, so a crash can spoil only the last. Until one is a plan, none counts.
"""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from noguess.files.marker import RESUME, Marker, append
from noguess.files.results import Progress, Result
from noguess.model.errors import InputError
from noguess.model.origin import Origin
from noguess.model.packed import PackedBoards
from noguess.model.shape import Shape

Plan = dict[str, Any]  # What a run was asked for.
Copy = PackedBoards | Result


class Receipt(NamedTuple):
    length: int
    checksum: int
    progress: Progress

    def is_for(self, block: bytes) -> bool:
        return len(block) == self.length and zlib.crc32(block) == self.checksum


class Journal:
    def __init__(self, marker: Marker) -> None:
        self._marker = marker

    def add_plan(self, plan: Plan, at: int | None = None) -> None:
        """Forget what follows `at`, or by default the last sound line, and add the plan there."""
        if at is None:
            at = max((end for end, _ in self.entries()), default=0)
        self._marker.file.truncate(at) if at else self._marker.set(RESUME)
        self._add({"plan": plan})

    def add_receipt(self, receipt: Receipt) -> None:
        length, checksum, progress = receipt
        self._add({"length": length, "checksum": checksum, **progress.fields()})

    def add_boards(self, batches: Iterable[PackedBoards]) -> None:
        """Add all of them or, on a full disk, none."""
        append(self._marker.file, b"".join(map(_line_of, batches)))

    def add_tables(self, progress: Progress, tables: Iterable[bytes]) -> None:
        """Each is as `copy_of` gives it."""
        about = json.dumps(progress.fields()).encode()
        listed = b",".join(tables)
        append(self._marker.file, b'{"progress":%b,"tables":[%b]}\n' % (about, listed))

    def plan(self) -> Plan | None:
        plans = [entry for _, entry in self.entries() if isinstance(entry, dict)]
        return plans[-1] if plans else None

    def copies(self) -> Iterator[Copy]:
        return (entry for _, entry in self.entries() if isinstance(entry, Copy))

    def entries(self) -> Iterator[tuple[int, Plan | Receipt | Copy]]:
        """Each up to the first that is damaged, with the place in the journal at which it ends."""
        with self._marker.path.open("rb") as file:
            file.readline()
            for text in file:
                try:
                    entry = _entry_in(json.loads(text) if text.endswith(b"\n") else {})
                except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile):
                    return
                yield file.tell(), entry

    def _add(self, line: dict[str, Any]) -> None:
        append(self._marker.file, f"{json.dumps(line, separators=(',', ':'))}\n".encode())


def copy_of(table: Any) -> bytes:
    from noguess.formats.parquet import frozen

    data = frozen(table)
    return b"[%d,%b]" % (zlib.crc32(data), _quoted(data))


def _quoted(data: Any) -> bytes:
    """Base64 needs no escaping, and `json` would take longer to find that out than to write it."""
    return b'"%b"' % base64.b64encode(data)


def _checked(checksum: int, text: str) -> bytes:
    if zlib.crc32(data := base64.b64decode(text)) != checksum:
        raise InputError("The copy is damaged.")
    return data


def _line_of(boards: PackedBoards) -> bytes:
    assert boards.origin
    arrays: Any = {"words": boards.words, "starts": boards.beginnings, "index": boards.index_array}
    np.savez(file := io.BytesIO(), **{**arrays, **boards.ratings})
    about = json.dumps(boards.shape.fields_with_holes() | boards.origin.fields()).encode()
    return b'{"about":%b,"arrays":%b}\n' % (about, _quoted(file.getbuffer()))


def _entry_in(line: dict[str, Any]) -> Plan | Receipt | Copy:
    if "plan" in line:
        return dict(line["plan"])
    if "tables" in line:
        from noguess.formats.parquet import thawed

        tables = [partial(thawed, _checked(*table)) for table in line["tables"]]
        return Result(tables, Progress.from_fields(line["progress"]))
    if "arrays" not in line:
        return Receipt(int(line["length"]), int(line["checksum"]), Progress.from_fields(line))
    arrays = dict(np.load(io.BytesIO(base64.b64decode(line["arrays"]))))
    words, starts, indices = (arrays.pop(key) for key in ("words", "starts", "index"))
    shape, origin = Shape.from_fields(line["about"]), Origin.from_fields(line["about"])
    if origin is None:
        raise InputError("The copy does not say how its boards were made.")
    return replace(PackedBoards.generated(shape, words, starts, indices, origin), ratings=arrays)
