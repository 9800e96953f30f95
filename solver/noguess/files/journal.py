"""What a run has safely written, kept in its output's marker so that another run can carry on.

After the marker's first line, each line is JSON: a plan, or a receipt for one block of the output.
Lines are only ever added, so a crash can spoil only the last. A receipt has its block's checksum,
so nothing depends on the order in which the system gets the two files to the disk.
"""

import base64
import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from noguess.files.marker import RESUME, Marker, append
from noguess.files.plan import Plan
from noguess.generation.unique import Hashes
from noguess.model.errors import InputError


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

    def start(self, plan: Plan) -> None:
        self._marker.set(RESUME)
        self.add_plan(plan)

    def add_plan(self, plan: Plan) -> None:
        """A later plan takes the place of an earlier one."""
        self._add({"plan": plan.fields()})

    def add(self, receipt: Receipt) -> None:
        hashes = base64.b64encode(receipt.hashes.astype("<u8").tobytes()).decode()
        self._add(receipt._asdict() | {"hashes": hashes})

    def plan(self) -> Plan | None:
        plan = None
        for _, line in self._lines():
            try:
                plan = Plan.from_fields(line["plan"]) if "plan" in line else plan
            except (KeyError, TypeError, InputError):
                raise InputError(
                    f"Cannot resume: {self._marker.path} is damaged, or is of another release. "
                    "Start again with --force in place of --resume."
                ) from None
        return plan

    def receipts(self) -> Iterator[tuple[int, Receipt]]:
        """Each, with the place in the journal at which it ends."""
        for end, line in self._lines():
            if "plan" not in line:
                try:
                    hashes = np.frombuffer(base64.b64decode(line["hashes"]), "<u8")
                    numbers = [int(line[key]) for key in Receipt._fields[:-1]]
                except (KeyError, TypeError, ValueError):
                    return
                yield end, Receipt._make([*numbers, hashes])

    def cut(self, end: int | None) -> None:
        """Forget what follows a receipt or, with None, what follows the first plan."""
        self._marker.file.truncate(end or next(self._lines())[0])

    def _add(self, line: dict[str, Any]) -> None:
        append(self._marker.file, f"{json.dumps(line, separators=(',', ':'))}\n".encode())

    def _lines(self) -> Iterator[tuple[int, dict[str, Any]]]:
        with self._marker.path.open("rb") as file:
            end = len(file.readline())
            for text in file:
                try:
                    line = json.loads(text)
                except ValueError:
                    return
                if not (text.endswith(b"\n") and isinstance(line, dict)):
                    return
                end += len(text)
                yield end, line
