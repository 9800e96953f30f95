"""What a run has safely written, kept in its output's marker so that another run can carry on.

After the marker's first line, each line is JSON, and is one of:

- a plan, which takes the place of any earlier one;
- a receipt for one block of the output. It has the block's checksum, so nothing depends on the
  order in which the system gets the two files to the disk;
- a copy of some boards, as packed arrays. These stand in for receipts with Parquet, which cannot
  be read until its footer is written.

Lines are only ever added, so a crash can spoil only the last. Until one is a plan, none counts.
"""

import base64
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from noguess.files.marker import RESUME, Marker, append
from noguess.files.plan import RunPlan
from noguess.generation.unique import Hashes
from noguess.model.errors import InputError
from noguess.model.origin import Origin
from noguess.model.packed import PackedBoards
from noguess.model.shape import Shape


class Receipt(NamedTuple):
    length: int
    checksum: int
    boards: int
    next_index: int
    hashes: Hashes  # Of its boards, if repeats are being left out.

    def is_for(self, block: bytes) -> bool:
        return len(block) == self.length and zlib.crc32(block) == self.checksum


class Journal:
    def __init__(self, marker: Marker) -> None:
        self._marker = marker

    def add_plan(self, plan: RunPlan, at: int | None = None) -> None:
        """Forget what follows `at`, or by default the last sound line, and add the plan there."""
        if at is None:
            at = max((end for end, _ in self.entries()), default=0)
        self._marker.file.truncate(at) if at else self._marker.set(RESUME)
        self._add({"plan": plan.fields()})

    def add_receipt(self, receipt: Receipt) -> None:
        hashes = base64.b64encode(receipt.hashes.astype("<u8").tobytes()).decode()
        self._add(receipt._asdict() | {"hashes": hashes})

    def add_copies(self, batches: Iterable[PackedBoards]) -> None:
        """Add all of them or, on a full disk, none."""
        append(self._marker.file, b"".join(map(_line_of, batches)))

    def plan(self) -> RunPlan | None:
        plans = [entry for _, entry in self.entries() if isinstance(entry, RunPlan)]
        return plans[-1] if plans else None

    def copies(self) -> Iterator[PackedBoards]:
        return (entry for _, entry in self.entries() if isinstance(entry, PackedBoards))

    def entries(self) -> Iterator[tuple[int, RunPlan | Receipt | PackedBoards]]:
        """Each up to the first that is damaged, with the place in the journal at which it ends."""
        with self._marker.path.open("rb") as file:
            file.readline()
            for text in file:
                try:
                    line = json.loads(text) if text.endswith(b"\n") else {}
                    entry = None if "plan" in line else _boards_in(line)
                except (KeyError, TypeError, ValueError, EOFError, zipfile.BadZipFile):
                    return
                yield file.tell(), self._plan_in(line) if entry is None else entry

    def _plan_in(self, line: Any) -> RunPlan:
        try:
            return RunPlan.from_fields(line["plan"])
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f"Cannot resume: {self._marker.path} is damaged, or is of another release. "
                "Start again with --force in place of --resume."
            ) from None

    def _add(self, line: dict[str, Any]) -> None:
        append(self._marker.file, f"{json.dumps(line, separators=(',', ':'))}\n".encode())


def _line_of(boards: PackedBoards) -> bytes:
    assert boards.origin
    arrays: Any = {"words": boards.words, "starts": boards.beginnings, "index": boards.index_array}
    np.savez(file := io.BytesIO(), **{**arrays, **boards.ratings})
    about = json.dumps(boards.shape.fields_with_holes() | boards.origin.fields()).encode()
    # Base64 needs no escaping, and `json` would take longer to find that out than to write it.
    return b'{"about":%b,"arrays":"%b"}\n' % (about, base64.b64encode(file.getbuffer()))


def _boards_in(line: dict[str, Any]) -> Receipt | PackedBoards:
    if "arrays" not in line:
        hashes = np.frombuffer(base64.b64decode(line["hashes"]), "<u8")
        return Receipt._make([*(int(line[key]) for key in Receipt._fields[:-1]), hashes])
    arrays = dict(np.load(io.BytesIO(base64.b64decode(line["arrays"]))))
    words, starts, indices = (arrays.pop(key) for key in ("words", "starts", "index"))
    shape, origin = Shape.from_fields(line["about"]), Origin.from_fields(line["about"])
    if origin is None:
        raise InputError("The copy does not say how its boards were made.")
    return replace(PackedBoards.generated(shape, words, starts, indices, origin), ratings=arrays)
