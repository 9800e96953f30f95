"""What a board must be, besides no-guess."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from noguess.engine.interface import PATTERNS, PUZZLES
from noguess.engine.measures import MEASURES, Measure
from noguess.model.errors import InputError, brief, is_iterable, one_of, whole_number
from noguess.model.starts import GAME, Rules

DEEPEST = 5  # As a depth, it stands for five constraints or more.

Ends = tuple[int, int]  # Both are included. A value that has a name is its place among the names.


@dataclass(frozen=True)
class Filters:
    """It is false when no filter is set. FILTER_DEFAULTS has the keywords that set them."""

    ranges: tuple[Ends | None, ...] = (None,) * len(MEASURES)  # One for each.
    pattern: tuple[str, ...] | None = None  # Some of PATTERNS, in their order.
    no_total: bool = False
    every_opening: bool = False
    puzzle: str | None = None  # One of PUZZLES, for a board with givens in place of a start.

    @classmethod
    def parse(cls, fields: Mapping[str, Any]) -> Filters:
        """Each range is one value, a pair, or text such as "150..180". Either end may be open."""
        given = {name: fields.get(name, default) for name, default in FILTER_DEFAULTS.items()}
        for name in ("no_total", "every_opening"):
            if not isinstance(given[name], Hashable) or given[name] not in (True, False):
                raise InputError(f"{name} must be True or False, not {brief(given[name])}.")
        pattern, puzzle = given["pattern"], given["puzzle"]
        return cls(
            tuple(_range_of(measure, given[measure.keyword]) for measure in MEASURES),
            None if pattern is None else _patterns(pattern),
            bool(given["no_total"]),
            bool(given["every_opening"]),
            None if puzzle is None else one_of(puzzle, "kind of puzzle called", PUZZLES[1:]),
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Up to release 0.3 each range was a field, and any release may know of fewer measures."""
        ranges = state.get("ranges") or Filters.parse(state).ranges
        others = {name: state[name] for name in self.__dataclass_fields__ if name in state}
        vars(self).update(others, ranges=(*ranges, *[None] * (len(MEASURES) - len(ranges))))

    @property
    def needs_rating(self) -> bool:
        """Whether a layout must be measured, and not only verified, to see if it passes."""
        return any(self.ranges) or bool(self.pattern)

    @property
    def rules(self) -> Rules:
        """How the boards are played. Only a puzzle keeps its total from the player."""
        return Rules(self.puzzle == "paper", not self.no_total) if self.puzzle else GAME

    def fields(self) -> dict[str, Any]:
        """The filters that are set, as `generate` takes them and as records hold them."""
        fields: dict[str, Any] = {
            measure.keyword: _range_text(measure, ends) if measure.names else list(ends)
            for measure, ends in zip(MEASURES, self.ranges, strict=True)
            if ends
        }
        fields |= {"pattern": list(self.pattern or ()), "no_total": self.no_total}
        fields |= {"every_opening": self.every_opening, "puzzle": self.puzzle}
        return {name: value for name, value in fields.items() if value}

    def words(self) -> dict[str, str | bool | None]:
        """Every filter, by its word in an option or a header."""
        pairs = zip(MEASURES, self.ranges, strict=True)
        return {
            **{
                measure.word: _range_text(measure, ends) if ends else None
                for measure, ends in pairs
            },
            "pattern": ",".join(self.pattern) if self.pattern else None,
            "no-total": self.no_total,
            "every-opening": self.every_opening,
            "puzzle": self.puzzle,
        }

    def __bool__(self) -> bool:
        return self != NO_FILTERS

    def __str__(self) -> str:
        return " ".join(
            word if it is True else f"{word}={it}" for word, it in self.words().items() if it
        )


NO_FILTERS = Filters()
FILTER_DEFAULTS: dict[str, Any] = {measure.keyword: None for measure in MEASURES}
FILTER_DEFAULTS |= {"pattern": None, "no_total": False, "every_opening": False, "puzzle": None}


def _range_of(measure: Measure, value: object) -> Ends | None:
    names, noun = measure.names, measure.noun
    if value is None:
        return None
    if names:
        low, high = (
            names.index(one_of(end, noun, names)) for end in _ends(value, names[0], names[-1])
        )
        if low > high:
            raise InputError(
                f"The {noun} {names[low]}..{names[high]} runs backwards. "
                f"Write {names[high]}..{names[low]}."
            )
        return low, high
    low, high = (whole_number(end, noun) for end in _ends(value, 0, measure.most))
    if low > high:
        raise InputError(f"No {noun} is both at least {brief(low)} and at most {brief(high)}.")
    return low, min(high, max(low, measure.most))


def _range_text(measure: Measure, ends: Ends) -> str:
    if measure.names:
        return "..".join(dict.fromkeys(measure.names[end] for end in ends))
    return f"{ends[0]}..{ends[1]}"


def _patterns(value: object) -> tuple[str, ...]:
    """The names in a list, or in text such as "1-2-1,1-1"."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not (is_iterable(names) and isinstance(names, Collection)) or not len(names):
        raise InputError(f"Name one pattern or more of {', '.join(PATTERNS)}, not {brief(value)}.")
    if any(isinstance(name, str) and "reduced" in name for name in names):
        raise InputError('A pattern includes its reduced forms, so leave out "reduced".')
    chosen = {one_of(name, "pattern called", PATTERNS) for name in names}
    return tuple(name for name in PATTERNS if name in chosen)


def depth_range(value: object) -> range:
    """The depths in a range that a user gave."""
    low, high = (whole_number(end, "depth", 1, DEEPEST) for end in _ends(value, 1, DEEPEST))
    if low > high:
        raise InputError(f"The depth {low}..{high} runs backwards. Write {high}..{low}.")
    return range(low, high + 1)


def _ends(value: object, least: object, most: object) -> list[object]:
    ends: list[object]
    if isinstance(value, str) and value.strip(". "):
        words = [word.strip().lower() for word in value.split("..")]
        ends = [int(word) if word.isdecimal() and len(word) < 19 else word for word in words]
    else:
        ends = list(value) if isinstance(value, tuple | list) else [value]
    if len(ends) == 1:
        return ends * 2
    if len(ends) != 2:
        raise InputError(f"Cannot read the range {brief(value)}. Give one value, or two ends.")
    return [
        limit if end is None or (isinstance(end, str) and not end) else end
        for end, limit in zip(ends, (least, most), strict=True)
    ]
