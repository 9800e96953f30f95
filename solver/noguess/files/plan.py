"""What a file of generated boards is to hold."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from noguess.files.results import as_typed
from noguess.generation.request import Request
from noguess.model.errors import InputError, whole_number
from noguess.model.origin import Origin
from noguess.model.shape import Shape
from noguess.model.starts import start_text
from noguess.notation.records import VERSION


@dataclass(frozen=True)
class RunPlan:
    shape: Shape
    mines: int
    origin: Origin  # With the first index.
    format: str
    count: int | None  # Only a journal says it. The boards do not.
    unique: bool | None  # Likewise.
    rate: bool
    scored: bool = True  # Release 0.1 rated with no score, and its runs go on as they began.

    def fields(self) -> dict[str, Any]:
        version = 2 if self.shape.holes or self.origin.filters.puzzle else 1  # As its records are.
        return {
            **{"version": version, **self.shape.fields_with_holes(), "mines": self.mines},
            **self.origin.fields(),
            **{"format": self.format, "count": self.count},
            **{"unique": self.unique, "rate": self.rate},
            **({"scored": self.scored} if self.rate else {}),
        }

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> RunPlan:
        origin = Origin.from_fields(fields)
        if origin is None or fields["version"] not in range(1, VERSION + 1):
            raise InputError("Not a plan that this release can follow.")
        mines, count = (whole_number(fields[key], key) for key in ("mines", "count"))
        choices = str(fields["format"]), count, bool(fields["unique"]), bool(fields["rate"])
        scored = bool(fields.get("scored", not fields["rate"]))
        return cls(Shape.from_fields(fields), mines, origin, *choices, scored)

    @property
    def request(self) -> Request:
        origin = self.origin
        is_puzzle = origin.filters.puzzle
        return Request.parse(
            f"{self.shape}/{self.mines}",
            start=None if is_puzzle else origin.start,
            first_click="opening" if is_puzzle else origin.first_click,
            method=origin.method,
            shape=self.shape.argument,
            outline=self.shape.outline,
            proposals=origin.proposals,
            **origin.filters.fields(),
        )

    def options(self) -> dict[str, str]:
        """The command's options that decide the boards, as a message names them."""
        origin, filters = self.origin, self.origin.filters
        values = {
            "--shape": self.shape.kind,
            "--outline": _outline_in_words(self.shape),
            "--puzzle": filters.puzzle,
            "--start": None if filters.puzzle else start_text(origin.start),
            "--first-click": None if filters.puzzle else origin.first_click,
            **{f"--{word}": value for word, value in filters.words().items()},
            "--method": origin.method,
            "--proposals": origin.proposals,
            "--seed": origin.seed,
            "--first-index": origin.index,
            "--format": self.format,
            "--rate": self.rate,
            **({} if self.unique is None else {"--unique": self.unique}),
        }
        return {"command": "the command generate", "size": f"{self.shape}/{self.mines}"} | {
            flag: as_typed(flag, value) for flag, value in values.items()
        }


def _outline_in_words(shape: Shape) -> str | None:
    """The checksum tells apart two outlines that have as many cells."""
    words = f"of {shape.cell_count:,} cells (checksum {zlib.crc32(shape.holes):08x})"
    return words if shape.holes else None
