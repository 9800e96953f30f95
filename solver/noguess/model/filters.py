"""What a board must be, besides no-guess."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from noguess.model.errors import InputError, brief, is_iterable, one_of, whole_number
from noguess.model.shape import MAX_CELLS
from noguess.model.starts import GAME, Rules

DIFFICULTIES = ("easy", "medium", "hard", "extreme")
DEEPEST = 5  # As a depth, it stands for five constraints or more.
PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1")
MAX_SCORE = 999_999_999
SHAPES_WITH_PATTERNS = ("grid", "torus")
PUZZLES = ("paper", "game")


@dataclass(frozen=True)
class Filters:
    """Ranges include both ends. It is false when no filter is set.

    Each field is a keyword of `generate` and its kin, which pass it on here by its name.
    """

    difficulty: tuple[str, str] | None = None
    bbbv: tuple[int, int] | None = None
    no_total: bool = False
    puzzle: str | None = None  # One of PUZZLES, for a board with givens in place of a start.
    every_opening: bool = False
    score: tuple[int, int] | None = None
    pattern: tuple[str, ...] | None = None  # Some of PATTERNS, in their order.

    @classmethod
    def parse(
        cls,
        difficulty: object = None,
        bbbv: object = None,
        no_total: object = False,
        puzzle: object = None,
        every_opening: object = False,
        score: object = None,
        pattern: object = None,
    ) -> Filters:
        """Each range is one value, a pair, or text such as "150..180". Either end may be open."""
        for name, value in (("no_total", no_total), ("every_opening", every_opening)):
            if not isinstance(value, Hashable) or value not in (True, False):
                raise InputError(f"{name} must be True or False, not {brief(value)}.")
        if every_opening and puzzle is not None:
            raise InputError(
                "A puzzle begins from its givens, and not from a click on an opening. "
                "Ask for a puzzle or for every opening, not both."
            )
        return cls(
            None if difficulty is None else _difficulties(difficulty),
            None if bbbv is None else _numbers(bbbv, "3BV", MAX_CELLS),
            bool(no_total),
            None if puzzle is None else one_of(puzzle, "kind of puzzle called", PUZZLES),
            bool(every_opening),
            score=None if score is None else _numbers(score, "score", MAX_SCORE),
            pattern=None if pattern is None else _patterns(pattern),
        )

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Filters:
        return cls.parse(**{name: fields[name] for name in FILTER_KEYWORDS if name in fields})

    @property
    def needs_rating(self) -> bool:
        """Whether a layout must be rated, and not only verified, to see if it passes."""
        return bool(self.difficulty or self.bbbv) or self.needs_scoring

    @property
    def needs_scoring(self) -> bool:
        return bool(self.score or self.pattern)

    @property
    def rules(self) -> Rules:
        """How the boards are played. Only a puzzle keeps its total from the player."""
        return Rules(self.puzzle == "paper", not self.no_total) if self.puzzle else GAME

    def fields(self) -> dict[str, Any]:
        """The filters that are set, as `generate` takes them and as records hold them."""
        fields: dict[str, Any] = {}
        if self.difficulty:
            fields["difficulty"] = "..".join(dict.fromkeys(self.difficulty))
        if self.bbbv:
            fields["bbbv"] = list(self.bbbv)
        if self.score:
            fields["score"] = list(self.score)
        if self.pattern:
            fields["pattern"] = list(self.pattern)
        if self.no_total:
            fields["no_total"] = True
        if self.every_opening:
            fields["every_opening"] = True
        if self.puzzle:
            fields["puzzle"] = self.puzzle
        return fields

    def __bool__(self) -> bool:
        return bool(self.fields())

    def __str__(self) -> str:
        """Part of the random stream's key, so it must never change."""
        words = [f"difficulty={self.fields()['difficulty']}"] if self.difficulty else []
        words += [f"3bv={self.bbbv[0]}..{self.bbbv[1]}"] if self.bbbv else []
        words += [f"score={self.score[0]}..{self.score[1]}"] if self.score else []
        words += [f"pattern={','.join(self.pattern)}"] if self.pattern else []
        words += ["no-total"] if self.no_total else []
        words += ["every-opening"] if self.every_opening else []
        return " ".join([*words, f"puzzle={self.puzzle}"] if self.puzzle else words)


FILTER_KEYWORDS = tuple(Filters.__dataclass_fields__)


def _difficulties(value: object) -> tuple[str, str]:
    ends = _ends(value, "easy", "extreme")
    low, high = (one_of(end, "difficulty", DIFFICULTIES) for end in ends)
    if DIFFICULTIES.index(low) > DIFFICULTIES.index(high):
        raise InputError(f"The difficulty {low}..{high} runs backwards. Write {high}..{low}.")
    return low, high


def _numbers(value: object, noun: str, most: int) -> tuple[int, int]:
    low, high = (whole_number(end, noun) for end in _ends(value, 0, most))
    if low > high:
        raise InputError(f"No {noun} is both at least {brief(low)} and at most {brief(high)}.")
    return low, min(high, max(low, most))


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
