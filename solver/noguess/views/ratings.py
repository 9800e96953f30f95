"""Ratings as people read them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from noguess.model.board import Board
from noguess.model.shape import shape_of
from noguess.rating.ratings import Rating
from noguess.rating.table import Difficulty
from noguess.views.depict import of_board
from noguess.views.scene import Scene
from noguess.views.words import beginning_of, counted, rule_of

_LONGEST_BAR = 40
_MOST_BINS = 12


def describe(outcome: str, fields: Mapping[str, Any], board: Board | None = None) -> str:
    """One line for a rating's fields, with its `start` and any count of `working_starts`.

    The fields do not say how a board with givens is played, so for that the `board` is needed.
    """
    play = fields["difficulty"] or outcome
    working = fields.get("working_starts")
    if working == 0 and outcome == "needs-guess":
        play += " from every start"
    elif fields["start"]:
        play += " from {},{}".format(*fields["start"])
    elif board and board.given is not None:
        play += f" from {beginning_of(board)}"
    if fields["depth"]:
        notes = [f"depth {fields['depth']}{'+' * (fields['difficulty'] == Difficulty.EXTREME)}"]
        if fields["stalls"]:
            notes.append(counted(fields["stalls"], "stall"))
        if fields["needs_total"]:
            notes.append("needs the total")
        if working:
            notes.append(f"{counted(working, 'start')} work{'s' * (working == 1)}")
        play += f" ({', '.join(notes)})"
    if fields["bbbv"] is None:  # A puzzle with several solutions has no one layout to measure.
        return play
    regions = f"{counted(fields['openings'], 'opening')}, {counted(fields['islands'], 'island')}"
    words = f"{play}; 3BV {fields['bbbv']}, ZiNi {fields['zini']}, {regions}"
    return f"{words}; {_effort_in_words(fields)}" if fields["depth"] else words


def _effort_in_words(fields: Mapping[str, Any]) -> str:
    if fields["score"] is None:
        return "gave up on the score"
    patterns = ", ".join(f"{name} x{times}" for name, times in fields["patterns"].items())
    return f"score {fields['score']}" + (f" ({patterns})" if patterns else "")


def of_rating(rating: Rating) -> Scene:
    words = describe(rating.outcome, rating._fields(), rating.board)
    caption = f"{words}. {rule_of(shape_of(rating.board))}"
    return replace(of_board(rating.board), caption=caption[0].upper() + caption[1:].rstrip())


def summary(
    difficulties: Counter[str], needing_total: int, bbbvs: Mapping[int, int]
) -> Iterator[str]:
    """Histograms of many ratings, from their counts. Nothing, unless there are several boards."""
    measured, rated = sum(bbbvs.values()), difficulties.total()
    if measured < 2:
        return
    if rated:
        yield f"Difficulty ({needing_total / rated:.1%} need the mine total):"
        yield from _histogram({word: difficulties[word] for word in Difficulty})
    mean = sum(bbbv * boards for bbbv, boards in bbbvs.items()) / measured
    yield f"3BV (least {min(bbbvs)}, mean {mean:.1f}, most {max(bbbvs)}):"
    yield from _histogram(_binned(bbbvs))


def _binned(counts: Mapping[int, int]) -> dict[str, int]:
    """The counts in a few bins of a round width."""
    least, most = min(counts), max(counts)
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    width = next(width for width in widths if most // width - least // width < _MOST_BINS)
    bins = dict.fromkeys(range(least // width * width, most + 1, width), 0)
    for value, boards in counts.items():
        bins[value // width * width] += boards
    return {f"{low}..{low + width - 1}" if width > 1 else str(low): n for low, n in bins.items()}


def _histogram(counts: Mapping[str, int]) -> Iterator[str]:
    total, highest = sum(counts.values()), max(counts.values())
    label_width, count_width = max(map(len, counts)), len(f"{highest:,}")
    for label, boards in counts.items():
        bar = "#" * -(-_LONGEST_BAR * boards // highest)
        line = f"  {label:{label_width}} {boards:{count_width},} {boards / total:6.1%} {bar}"
        yield line.rstrip()
