"""How a board was made."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from noguess.engine.interface import MAX_INDEX, MAX_SEED
from noguess.model.errors import InputError, whole_number
from noguess.model.filters import NO_FILTERS, Filters
from noguess.model.shape import Cell
from noguess.model.starts import start_in_record

# A puzzle has no first click. Its request and origin hold the loosest, which records leave out.
NO_CLICK = {"start": "each", "first_click": "safe"}


@dataclass(frozen=True)
class Origin:
    """All that it takes, with the shape and the number of mines, to make a board again."""

    seed: int
    index: int
    method: str
    start: Cell | str  # As it was asked for: a cell, or one of START_RULES.
    first_click: str
    release: str
    filters: Filters = NO_FILTERS
    proposals: int | None = None  # The length of the walk, if it was made by one.

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Release 0.1 called the filters wishes.
        vars(self).update({key.replace("wishes", "filters"): state[key] for key in state})

    def fields(self) -> dict[str, Any]:
        """Its keys in a record, in their order."""
        start = self.start if isinstance(self.start, str) else list(self.start)
        click = {} if self.filters.puzzle else {"start": start, "first_click": self.first_click}
        return {
            "seed": self.seed,
            "index": self.index,
            "method": self.method,
            **({} if self.proposals is None else {"proposals": self.proposals}),
            "request": click | self.filters.fields(),
            "release": self.release,
        }

    @classmethod
    def from_fields(cls, record: Mapping[str, Any]) -> Origin | None:
        """None unless noguess wrote them: other programs may use these keys for their own ends."""
        try:
            request, proposals = record["request"], record.get("proposals")
            filters = Filters.parse(request)
            click = NO_CLICK if filters.puzzle else request
            return cls(
                seed=whole_number(record["seed"], "seed", 0, MAX_SEED),
                index=whole_number(record["index"], "index", 0, MAX_INDEX),
                method=_word(record["method"]),
                start=start_in_record(click["start"]),
                first_click=_word(click["first_click"]),
                release=_word(record["release"]),
                filters=filters,
                proposals=None if proposals is None else whole_number(proposals, "proposals"),
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return None


def _word(value: object) -> str:
    """Text that can be written again, in any format, as it stands."""
    if not isinstance(value, str) or not re.fullmatch(r"[\w.+-]+", value, re.ASCII):
        raise InputError("Not a word.")
    return value
