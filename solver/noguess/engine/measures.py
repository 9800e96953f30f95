"""The measures that a request may hold to a range.

Each is declared here and measured in `generating.filtering`. Its keyword in Python and JavaScript,
its option, and its word in a header and in a seed's key all follow from the declaration.
"""

from typing import Final, NamedTuple

from noguess.engine.interface import DIFFICULTIES, MAX_CELLS


class Measure(NamedTuple):
    keyword: str
    word: str  # For the option, the header and the key. Seeds depend on it, so it must stay.
    noun: str  # For messages.
    most: int  # What an open upper end stands for.
    needs_play: bool  # If not, it is measured before the verdict, which it may save.
    help: str
    names: tuple[str, ...] = ()  # If its values are words.


# Their places are in `noguess.h`, and their order is that of the key. Add a new one at the end.
DIFFICULTY, BBBV, SCORE, OPENING = range(4)
MEASURES: Final = (
    Measure(
        "difficulty",
        "difficulty",
        "difficulty",
        len(DIFFICULTIES) - 1,
        needs_play=True,
        help="easy, medium, hard or extreme, or a range: medium..extreme.",
        names=DIFFICULTIES,
    ),
    Measure("bbbv", "3bv", "3BV", MAX_CELLS, False, "The 3BV, as in 150..180."),
    Measure("score", "score", "score", 999_999_999, True, "The effort, as in 900..1200."),
    Measure("opening", "opening", "opening", MAX_CELLS, False, "Cells the start opens: 20..40."),
)

# The same by column, since a kernel can index only a tuple of one type.
WORDS: Final = tuple(measure.word for measure in MEASURES)
NOUNS: Final = tuple(measure.noun for measure in MEASURES)
MOSTS: Final = tuple(measure.most for measure in MEASURES)
NEEDS_PLAY: Final = tuple(measure.needs_play for measure in MEASURES)
