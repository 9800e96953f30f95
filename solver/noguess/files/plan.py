"""What a file of generated boards is to hold, and whether one run may carry on from another."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from noguess.generation.request import Request
from noguess.model.errors import InputError, whole_number
from noguess.model.origin import Origin
from noguess.model.shape import Shape
from noguess.model.starts import start_text

VERSION = 1


@dataclass(frozen=True)
class RunPlan:
    shape: Shape
    mines: int
    origin: Origin  # With the first index.
    format: str
    count: int | None  # Only a journal says it. The boards do not.
    unique: bool | None  # Likewise.
    rate: bool

    def fields(self) -> dict[str, Any]:
        return {
            **{"version": VERSION, **self.shape.fields(), "mines": self.mines},
            **self.origin.fields(),
            **{"format": self.format, "count": self.count},
            **{"unique": self.unique, "rate": self.rate},
        }

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> RunPlan:
        origin = Origin.from_fields(fields)
        if origin is None or fields["version"] != VERSION:
            raise InputError("Not a plan that this release can follow.")
        mines, count = (whole_number(fields[key], key) for key in ("mines", "count"))
        choices = str(fields["format"]), count, bool(fields["unique"]), bool(fields["rate"])
        return cls(Shape.from_fields(fields), mines, origin, *choices)

    @property
    def request(self) -> Request:
        origin = self.origin
        return Request.parse(
            f"{self.shape}/{self.mines}",
            origin.start,
            origin.first_click,
            origin.method,
            shape=self.shape.graph or self.shape.kind,
            proposals=origin.proposals,
            **origin.filters.fields(),
        )

    def options(self) -> dict[str, str]:
        """The command's options that decide the boards, as a message names them."""
        origin, filters = self.origin, self.origin.filters
        values = {
            "--shape": self.shape.kind,
            "--start": start_text(origin.start),
            "--first-click": origin.first_click,
            "--difficulty": filters.fields().get("difficulty"),
            "--3bv": filters.bbbv and f"{filters.bbbv[0]}..{filters.bbbv[1]}",
            "--no-total": filters.no_total,
            "--method": origin.method,
            "--proposals": origin.proposals,
            "--seed": origin.seed,
            "--first-index": origin.index,
            "--format": self.format,
            "--rate": self.rate,
            **({} if self.unique is None else {"--unique": self.unique}),
        }
        return {"size": f"{self.shape}/{self.mines}"} | {
            flag: _as_typed(flag, value) for flag, value in values.items()
        }

    def check_follows(self, earlier: RunPlan, name: object) -> None:
        """Refuse unless this plan asks for the same boards as the earlier one."""
        ours, theirs = self.options(), earlier.options()
        if differing := [key for key in theirs if theirs[key] != ours[key]]:
            raise InputError(
                f"Cannot resume {name}: it was made by a different request, with "
                f"{' and '.join(theirs[key] for key in differing)}, and this one has "
                f"{' and '.join(ours[key] for key in differing)}. "
                "Ask for the same, or replace it with --force in place of --resume."
            )


def _as_typed(flag: str, value: object) -> str:
    if value is None or value is False:
        return f"no {flag}"
    return flag if value is True else f"{flag} {value}"
