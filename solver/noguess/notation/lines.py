"""Numbered lines of text, and the limits on how many one board may have."""

import re
from typing import NamedTuple

from noguess.model.shape import MAX_CELLS

MAX_TEXT = 32_000_000  # For one board. A batch is streamed, and has no limit.
TOO_LONG = f"The text of one board is past the limit of {MAX_TEXT // 1_000_000} MB."
MAX_LINES = MAX_CELLS + MAX_CELLS // 10  # For one board: a line for each cell, and some to spare.
TOO_MANY_LINES = f"One board has more lines than the limit of {MAX_CELLS:,} cells leaves room for."

_FENCE = re.compile(r"```[`~\w ]*|~~~|~~~+ ?(?![hfsx]+$)[a-z]{2,}")  # In a row, ~ is a hole.


class Line(NamedTuple):
    number: int  # From 1, as editors count.
    text: str  # Stripped of white space. A Markdown fence is blank.
    raw: str = ""


def line_of(number: int, raw: str) -> Line:
    raw = raw.lstrip("\ufeff")  # Files that were joined have a byte-order mark at each join.
    text = raw.strip()
    return Line(number, "" if _FENCE.fullmatch(text) else text, raw)
