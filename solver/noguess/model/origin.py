"""How a board was made."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from noguess.engine.interface import MAX_INDEX, MAX_SEED
from noguess.model.errors import InputError, one_of, whole_number
from noguess.model.filters import NO_FILTERS, Filters
from noguess.model.release import RELEASE
from noguess.model.shape import Cell
from noguess.model.starts import start_in_record, start_text

# A puzzle has no first click. Its request and origin hold the loosest, which records leave out.
NO_CLICK = {"start": "each", "first_click": "safe"}

MENDS = ("givens", "moves")


class Derivation(NamedTuple):
    """How a board came from another or from a position. In a record, it stands for the request."""

    by: str  # One of MENDS, or "sample".
    added: tuple[Cell, ...] = ()  # Givens.
    moved: tuple[tuple[Cell, Cell], ...] = ()  # Mines, each from one cell to another.

    def fields(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value}

    @classmethod
    def from_fields(cls, request: Mapping[str, Any]) -> Derivation:
        return cls(
            one_of(request["by"], "way", (*MENDS, "sample")),
            tuple(map(_cell, request.get("added") or ())),
            tuple((_cell(old), _cell(new)) for old, new in request.get("moved") or ()),
        )

    def __str__(self) -> str:
        """Its words in a header, as in `by=moves moved=0,1>2,3;4,5>6,7`."""
        added = ";".join(map(start_text, self.added))
        moved = ";".join(">".join(map(start_text, move)) for move in self.moved)
        return f"by={self.by}{added and f' added={added}'}{moved and f' moved={moved}'}"


@dataclass(frozen=True)
class Origin:
    """All that it takes, with the shape and the number of mines, to make a board again.

    One with a `derivation` also takes the board or the position that it came from.
    """

    seed: int
    index: int
    method: str
    start: Cell | str  # As it was asked for: a cell, or one of START_RULES.
    first_click: str
    release: str
    filters: Filters = NO_FILTERS
    proposals: int | None = None  # The length of the walk, if it was made by one.
    derivation: Derivation | None = None

    @classmethod
    def derived(cls, seed: int, method: str, derivation: Derivation) -> Origin:
        click = NO_CLICK["start"], NO_CLICK["first_click"]
        return cls(seed, 0, method, *click, RELEASE, derivation=derivation)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Release 0.1 called the filters wishes.
        vars(self).update({key.replace("wishes", "filters"): state[key] for key in state})

    def fields(self) -> dict[str, Any]:
        """Its keys in a record, in their order."""
        start = self.start if isinstance(self.start, str) else list(self.start)
        click = {} if self.filters.puzzle else {"start": start, "first_click": self.first_click}
        request = self.derivation.fields() if self.derivation else click | self.filters.fields()
        return {
            "seed": self.seed,
            "index": self.index,
            "method": self.method,
            **({} if self.proposals is None else {"proposals": self.proposals}),
            "request": request,
            "release": self.release,
        }

    @classmethod
    def from_fields(cls, record: Mapping[str, Any]) -> Origin | None:
        """None unless noguess wrote them: other programs may use these keys for their own ends."""
        try:
            request, proposals = record["request"], record.get("proposals")
            filters = Filters.parse(request)
            derivation = Derivation.from_fields(request) if request.get("by") else None
            click = NO_CLICK if filters.puzzle or derivation else request
            return cls(
                seed=whole_number(record["seed"], "seed", 0, MAX_SEED),
                index=whole_number(record["index"], "index", 0, MAX_INDEX),
                method=_word(record["method"]),
                start=start_in_record(click["start"]),
                first_click=_word(click["first_click"]),
                release=_word(record["release"]),
                filters=filters,
                proposals=None if proposals is None else whole_number(proposals, "proposals"),
                derivation=derivation,
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return None


def _cell(value: Any) -> Cell:
    row, column = value
    return whole_number(row, "row"), whole_number(column, "column")


def _word(value: object) -> str:
    """Text that can be written again, in any format, as it stands."""
    if not isinstance(value, str) or not re.fullmatch(r"[\w.+-]+", value, re.ASCII):
        raise InputError("Not a word.")
    return value
