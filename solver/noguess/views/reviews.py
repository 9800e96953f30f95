"""A review of a replay, as records and in words."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from noguess.playing.reviews import KINDS, Move, Review
from noguess.probability.probabilities import Probabilities
from noguess.views.depict import of_chances
from noguess.views.guesses import percent
from noguess.views.terminal import text_of
from noguess.views.words import counted, named, size_of, some_named

MOVE_KEYS = ("move", "cell", "kind", "safety", "hit_mine", "opens", "seconds")
_FIGURES = ("seconds", "bbbv", "bbbv_solved", "bbbv_per_second", "clicks", "efficiency")
SUMMARY_KEYS = (*_FIGURES, "kinds", "view", "safe_cells", "best_guess")


def move_fields(review: Review) -> list[dict[str, Any]]:
    return [{"move": number, **asdict(move)} for number, move in enumerate(review.moves, 1)]


def summary_fields(review: Review) -> dict[str, Any]:
    last, guess = review.last_chances, review.best_guess
    return {key: getattr(review, key) for key in _FIGURES} | {
        "kinds": _tally(review),
        "view": last and last.position.rows,
        "safe_cells": last and sorted(last.safe_cells),
        "best_guess": guess and guess.cell,
    }


def describe(review: Review, with_moves: bool, colour: bool, name: str) -> str:
    tally = ", ".join(f"{count:,} {kind}" for kind, count in _tally(review).items() if count)
    speed = review.bbbv_per_second
    lines = [_move(number, move) for number, move in enumerate(review.moves, 1) if with_moves]
    lines += [
        f"{name}: {review.outcome} after {review.seconds:.2f} seconds ({size_of(review.board)})",
        f"3BV {review.bbbv_solved:,} of {review.bbbv:,}"
        + ("" if speed is None else f", {speed:.2f} a second")
        + f". {counted(review.clicks, 'click')}, efficiency {review.efficiency:.0%}.",
        f"{counted(len(review.moves), 'move')}: {tally}.",
    ]
    if last := review.last_chances:
        lines += ["Before the last move:", text_of(of_chances(last), colour), _advice(review, last)]
    return "\n".join(lines)


def _tally(review: Review) -> dict[str, int]:
    counts = Counter(move.kind for move in review.moves)
    return {kind: counts[kind] for kind in KINDS}


def _move(number: int, move: Move) -> str:
    action = "open " if move.opens == (move.cell,) else "chord"
    risk = f", {percent(move.safety)} safe" if move.kind.endswith("guess") else ""
    return (
        f"{number:>4} {move.seconds:>7.2f}s  {action} {named([move.cell]):<6} "
        f"{move.kind}{risk}{', hit a mine' if move.hit_mine else ''}"
    )


def _advice(review: Review, last: Probabilities) -> str:
    if last.safe_cells:
        return f"There was a safe move: {some_named(last.safe_cells)}"
    if not (guess := review.best_guess):
        return "Every cell was a mine."
    return (
        f"No cell was safe. The best guess was {named([guess.cell])}, {percent(guess.safety)} safe."
    )
