"""Finds the answer in a reply, however a model or a person dressed it.

A *run* is some cells with only commas and the like between them. The answer is the last run that is
marked as one: by square brackets round it, or by what leads up to it. Cells that prose mentions
after that are taken as comment, unless they end the reply or follow a change of mind.

Nothing is evaluated. Each pattern starts at a bracket or a word, gives back nothing that it has
taken, and cannot pass another such start and then fail. So the time grows with the length alone.
"""

import re

from noguess.model.shape import Cell

_WIDE = str.maketrans(
    "\uff08\uff09\uff3b\uff3d\u3010\u3011\uff0c\u3001\u2212\xa0\u202f", "()[][],,-  "
)
_FRESH_STARTS = ("</think>", "<answer>", "\\boxed")  # Nothing before the last of these counts.
_LATEX = re.compile(r"\\(?:left|right|bigg?[lr]?|q?quad|(?:text|math)[a-z]*+|[][(),;:! \\])|\\n")
_COMMENT = re.compile(r"[#/](?:(?<=[],)] #)|(?<=[],)]  #)|(?<=[],)] /)/) [^\n]*+")

_PAIR = r"(?:r(?:ow)?+[\s:=]*+)?+(-?\d++)\s*+,\s*+(?:c(?:ol(?:umn)?+)?+[\s:=]*+)?+(-?\d++)"
# As in "the 1 at (2,3)", a clue is no answer.
_CELL = rf"[(\[](?<!\d at .)(?<!clue at .)\s*+{_PAIR}\s*+[)\]]"
_DRESS = r"""[ \t*`$"'{}]*+"""
_BETWEEN = rf"{_DRESS}(?:[,;]\s*+|\r?\n)?+[ \t]*+(?:and |[-\u2022] |\d++[.)] )?+{_DRESS}"
_CELLS = re.compile(_CELL)
_RUNS = re.compile(rf"{_CELL}(?:{_BETWEEN}{_CELL})*+|\[\s*+\]")
# A pair with no brackets counts only if it is all that a reply, a box or a line of answer holds.
_BARE_PAIR = re.compile(
    rf"(?:\A|boxed|answer(?: is)?+)[\s:>{{*`$]*+({_PAIR})(?=[ .*`$]*+(?:[}}<\r\n]|\Z))"
)

_LEAD_IN = re.compile(r"(?:boxed|answer(?: is)?|```[a-z]*)[^\w.]*\Z")
_CLOSING = re.compile(r"""[\s,"'}]*+\]""")
_CHANGE_OF_MIND = re.compile(r"\b(?:actually|instead|wait|correction|final|sorry)\b")
_ENDING = re.compile(r"\W*+(?:answer>\W*+)?+\Z")
_NEAR = 40  # How far back a lead-in may begin.
_MOST_DIGITS = 9


def cells_in(reply: str) -> list[Cell] | None:
    """Those of the last answer, or None if there is none that can be read."""
    text = reply.lower() if reply.isascii() else reply.lower().translate(_WIDE)
    text = text[max(0, *map(text.rfind, _FRESH_STARTS)) :]
    text = _COMMENT.sub("", _LATEX.sub(" ", text).replace("\\", ""))
    text = _BARE_PAIR.sub(lambda found: f"answer ({found[1]})", text)
    if not (runs := list(_RUNS.finditer(text))):
        return None
    chosen = last = runs[-1]
    if not _ENDING.match(text, last.end()):
        chosen = next((run for run in reversed(runs) if _is_marked(text, run)), last)
        if _CHANGE_OF_MIND.search(text, chosen.end(), last.start()):
            chosen = last
    before = _before(text, chosen)
    is_opened, is_closed = before.endswith("["), bool(_CLOSING.match(text, chosen.end()))
    if is_opened > is_closed or (is_closed and before.endswith(",")):
        return None  # The list is cut short, or holds something that is no cell.
    return [(_number(row), _number(column)) for row, column in _CELLS.findall(chosen[0])]


def _before(text: str, run: re.Match[str]) -> str:
    return text[max(run.start() - _NEAR, 0) : run.start()].rstrip(" \t\r\n\"'{")


def _is_marked(text: str, run: re.Match[str]) -> bool:
    before = _before(text, run)
    return before.endswith("[") or run[0].startswith("[") or bool(_LEAD_IN.search(before))


def _number(digits: str) -> int:
    """One that is too long to convert quickly is off the board anyway."""
    return int(digits) if len(digits) <= _MOST_DIGITS else -1
