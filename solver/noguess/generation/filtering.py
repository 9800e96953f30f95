"""The filters that need a rating: difficulty, 3BV, score and patterns."""

from __future__ import annotations

from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from noguess.deduction.fast import Tuning
from noguess.generation.acceptance import Acceptor
from noguess.generation.request import Request
from noguess.engine.generating.effort_filter import EffortFilter
from noguess.engine.generating.filtering import RangeFilter, Ranges
from noguess.engine.player import Player
from noguess.engine.rating import raters
from noguess.engine.rating.effort import SCORE
from noguess.engine.rating.rater import Rater
from noguess.engine.rating.scores import BBBV, DEPTH
from noguess.engine.rating.vector.play import VectorRater
from noguess.engine.status import UNSETTLED
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError
from noguess.model.filters import MAX_SCORE, PATTERNS
from noguess.model.packing import Words, word_count
from noguess.rating.engine import RatingEngine
from noguess.rating.scoring import ScoringEngine
from noguess.rating.table import DIFFICULTY_AT, STATUS, empty_table

_STUCK = -1


class RangeAcceptor(Acceptor):
    """Accepts a no-guess layout only if its measures are within `ranges`.

    These begin as the request's. A walk that begins outside them widens them for a while.
    """

    def __init__(self, request: Request, tuning: Tuning | None = None) -> None:
        super().__init__(request, tuning)
        filters = request.filters
        easiest, hardest = filters.difficulty or ("easy", "extreme")
        self.ranges = Ranges(
            min(depth for depth, word in DIFFICULTY_AT.items() if word == easiest),
            max(depth for depth, word in DIFFICULTY_AT.items() if word == hardest),
            *(filters.bbbv or (1, request.shape.size)),
            filters.no_total and filters.rules.tells_total,  # Or the rater does without it anyway.
            *(filters.score or (0, MAX_SCORE)),
            patterns=sum(1 << PATTERNS.index(name) for name in filters.pattern or ()),
            least_patterns=1 if filters.pattern else 0,
        )
        self._filters, self._size = filters, request.shape.size
        self._rating = RatingEngine(request.shape, tuning, filters.rules)
        self._make_scoring = partial(ScoringEngine, request.shape, tuning, filters.rules)

    def _player_from_start(self) -> Player:
        filters = self._filters
        player = self._range_filter() if filters.difficulty or filters.bbbv else self._engine.player
        return self._effort_filter(player) if filters.needs_scoring else player

    def _effort_filter(self, player: Player) -> EffortFilter:
        return EffortFilter(
            player.layout,
            player,
            self._scoring.scorer,
            word_count(self._shape),
            self.ranges,
            is_scored=bool(self._filters.score),
        )

    def _range_filter(self) -> Player:
        rater, layout = self._rater, self._rater.player.layout
        steps = len(layout) ** 2 // 8 + 8 if isinstance(rater, VectorRater) else self._size
        return RangeFilter(layout, rater, self.ranges, self._rating.facts, steps)

    @cached_property
    def _scoring(self) -> ScoringEngine:
        return self._make_scoring()

    @cached_property
    def _rater(self) -> Rater:
        return raters.rater_for(self._engine.player, self._filters.rules.tells_total)

    def accepts(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> bool:
        ranges = self.ranges
        return (
            ranges.least_bbbv <= self._bbbv(layout) <= ranges.most_bbbv
            and super().accepts(layout, givens, deadline)
            and self.plays_within(ranges, layout, givens, deadline)
        )

    def plays_within(
        self, ranges: Ranges, layout: Words, givens: ArrayLike, deadline: Deadline
    ) -> bool:
        """Whether a no-guess layout has the depth, the patterns and the score of these ranges."""
        return (
            ranges.least_depth <= self._depth(layout, givens, deadline) <= ranges.most_depth
            and self._patterns_met(layout, givens, deadline) >= ranges.least_patterns
            and ranges.least_score <= self._score(layout, givens, deadline) <= ranges.most_score
        )

    def with_any_ease(self) -> Ranges:
        """The ranges with no demand that a layout be hard, and with any score."""
        return self.ranges._replace(
            least_depth=1, least_patterns=0, least_score=0, most_score=MAX_SCORE
        )

    def widened(self, layout: Words, start: int, deadline: Deadline) -> Ranges | None:
        """The ranges, widened to take in a no-guess layout; None if the layout is too hard.

        Depth and patterns come first: a layout that is too easy may have any 3BV and any score for
        now, since hard spots are rare on boards where those are unusual.
        """
        ranges, depth = self.ranges, self._depth(layout, start, deadline)
        patterns = self._patterns_met(layout, start, deadline)
        if depth > ranges.most_depth or patterns == _STUCK:
            return None
        if depth < ranges.least_depth or patterns < ranges.least_patterns:
            easier = self.with_any_ease()
            return easier._replace(least_depth=depth, least_bbbv=1, most_bbbv=self._size)
        bbbv, score = self._bbbv(layout), self._score(layout, start, deadline)
        return ranges._replace(
            least_bbbv=min(ranges.least_bbbv, bbbv),
            most_bbbv=max(ranges.most_bbbv, bbbv),
            least_score=min(ranges.least_score, score),
            most_score=max(ranges.most_score, score),
        )

    def _patterns_met(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> int:
        """How many times the wanted patterns, if any, are met on the way to the end; or _STUCK."""
        if not self._filters.pattern:
            return 0
        effort = self._scoring.play(layout, givens, deadline, self.ranges.patterns)
        return _STUCK if effort is None else int(effort[:SCORE].sum())

    def _score(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> int:
        """The score of a no-guess layout or, if it does not matter, 0."""
        effort = self._scoring.play(layout, givens, deadline) if self._filters.score else None
        return 0 if effort is None else int(effort[SCORE])

    def _depth(self, layout: Words, givens: ArrayLike, deadline: Deadline) -> int:
        """The depth of a no-guess layout or, if it does not matter, one that will pass."""
        if not self._filters.difficulty:
            return self.ranges.least_depth
        table, rows = empty_table(1), np.array([givens], np.int32)
        self._rating.climb(np.array([layout]), rows, table, deadline, restarts=False)
        if table[0, STATUS] == UNSETTLED:
            raise GaveUpError
        return int(table[0, DEPTH])

    def _bbbv(self, layout: Words) -> int:
        """The 3BV of a layout or, if it does not matter, one that will pass."""
        if not self._filters.bbbv:
            return self.ranges.least_bbbv
        table = empty_table(1)
        self._rating.measure(layout[None], table)
        return int(table[0, BBBV])
