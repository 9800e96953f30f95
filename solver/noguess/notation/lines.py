"""Numbered lines of text, and the limits on how many one board may have."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from noguess.engine.interface import MAX_CELLS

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


def is_fence(line: Line) -> bool:
    """Whether it is spelled as a Markdown fence, even if it has since been taken for a row."""
    return _FENCE.fullmatch(line.raw.strip()) is not None


def is_inline_grid(text: str, legend: Iterable[str]) -> bool:
    """Whether an argument is a grid, as `000/121/???` is, rather than a missing file's name."""
    rows = re.split(r"/|; ?", text.strip())
    has_rows = len(rows) > 1 and min(map(len, rows)) > 1
    is_one_row = "/" not in text and re.search(r"\d[?*]|[?*]\d|\S[\s,|]\S", text) is not None
    has_extension = text.endswith((".mbf", ".hex"))  # Their letters are all symbols.
    return (has_rows or is_one_row) and not has_extension and not odd_letters(text, legend)


def odd_letters(text: str, legend: Iterable[str]) -> list[str]:
    """Its letters that neither custom nor the legend makes a cell's symbol."""
    known = {*"bcefhmpsux", *map(str.lower, legend)}
    return sorted(set(filter(str.isalpha, text.lower())) - known)
