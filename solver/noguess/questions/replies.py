"""Finds the answer in a reply, however a model or a person dressed it.

A *run* is some cells with only commas and the like between them. One is *labelled* if it follows
"answer" or a box, and *listed* if it has square brackets or a fence. Reasoning has lists too, and
comment has cells, so `_answer_among` weighs those marks against coming last.

Nothing is evaluated. Each pattern starts at a bracket or a word, gives back nothing that it has
taken, and cannot pass another such start and then fail. So the time grows with the length alone.
"""

import re

from noguess.model.shape import Cell

_PLAIN = str.maketrans(
    "\uff08\uff09\uff3b\uff3d\u3010\u3011\uff0c\u3001\u2212\xa0\u202f*_~&", "()[][],,-      "
)
_FRESH_STARTS = ("</think>", "<answer>", "\\boxed")  # Nothing before the last of these counts.
_LATEX = re.compile(
    r"\\(?:left|right|bigg?[lr]?|q?quad|(?:text|math)[a-z]*+|(?:begin|end)\{\w++\}|[][(),;:! \\n])"
)
_COMMENT = re.compile(r"[#/](?:(?<=[],)] #)|(?<=[],)]  #)|(?<=[],)] /)/) [^\n]*+")
_OBJECT = re.compile(r'\{\s*+"row":\s*+(-?\d++),\s*+"col(?:umn)?+":\s*+(-?\d++)\s*+\}')
_SEAM = re.compile(r"\](?<=\)\])(?:,| and| or) ?\[(?=\()")  # Between lists of one cell each.

_PAIR = r"(?:r(?:ow)?+[\s:=]*+)?+(-?\d++)\s*+,\s*+(?:c(?:ol(?:umn)?+)?+[\s:=]*+)?+(-?\d++)"
# As in "the 1 at (2,3)", a clue is no answer.
_CELL = rf"[(\[](?<!\d at .)(?<!clue at .)\s*+{_PAIR}\s*+[)\]]"
_DRESS = r"""[ \t`$"'{}]*+"""
_BETWEEN = rf"{_DRESS}(?:[,;]\s*+|\r?\n)?+[ \t]*+(?:and |or |[-\u2022] |\d++[.)] )?+{_DRESS}"
_CELLS = re.compile(_CELL)
_RUNS = re.compile(rf"{_CELL}(?:{_BETWEEN}{_CELL})*+|\[\s*+\]")
# A bare pair, or "none", counts only if it is all that a reply, a box or a line of answer holds.
_BARE = re.compile(
    rf"(?:\A|boxed|answer(?: is)?+)[\s:>{{`$]*+(?:({_PAIR})|none)(?=[ .`$]*+(?:[}}<\r\n]|\Z))"
)

_LABEL = re.compile(r"(?:boxed|(?<!/)answer(?: is)?)[^\w.]*\Z")
_OPENING = re.compile(r"\[\Z|(?<![])]\n)```[a-z]*[^\w.]*\Z")
_CLOSING = re.compile(r"""[\s,"'}]*+\]""")
_CHANGE_OF_MIND = re.compile(
    r"\b(?:actually|instead|wait|correction|final(?! check)|sorry|wrong|no(?=[,:]))\b|\?|\.\sbut\b"
)
_CONCLUSION = re.compile(r"[.\n]\s?(?:so|thus|therefore|hence)\b")
_ENDING = re.compile(r"\W*+(?:answer>\W*+)?+\Z")
_NEAR = 40  # How far back a lead-in may begin.
_MOST_DIGITS = 9


def cells_in(reply: str) -> list[Cell] | None:
    """Those of the last answer, or None if there is none that can be read."""
    text = reply.lower().translate(_PLAIN).replace("{,}", ",")
    text = text[max(0, *map(text.rfind, _FRESH_STARTS)) :]
    text = _COMMENT.sub("", _LATEX.sub(" ", text).replace("\\", ""))
    text = _SEAM.sub(",", _OBJECT.sub(r"(\1,\2)", text))
    text = _BARE.sub(lambda found: f"answer ({found[1]})" if found[1] else "answer []", text)
    if not (runs := list(_RUNS.finditer(text))):
        return None
    chosen = _answer_among(runs, text)
    before = _before(text, chosen)
    is_opened, is_closed = before.endswith("["), bool(_CLOSING.match(text, chosen.end()))
    if is_opened > is_closed or (is_closed and before.endswith(",")):
        return None  # The list is cut short, or holds something that is no cell.
    return [(_number(row), _number(column)) for row, column in _CELLS.findall(chosen[0])]


def _answer_among(runs: list[re.Match[str]], text: str) -> re.Match[str]:
    last = runs[-1]
    is_ending = _ENDING.match(text, last.end())
    if len(runs) == 1 or (is_ending and _is_listed(text, last)):
        return last
    labelled = next((run for run in reversed(runs) if _is_labelled(text, run)), None)
    if labelled and not _CHANGE_OF_MIND.search(text, labelled.end(), last.start()):
        return labelled
    listed = next((run for run in reversed(runs) if _is_listed(text, run)), last)
    since = text, listed.end(), last.start()
    is_passed = is_ending or _CHANGE_OF_MIND.search(*since) or _CONCLUSION.search(*since)
    return last if is_passed or (labelled and labelled.start() > listed.start()) else listed


def _before(text: str, run: re.Match[str]) -> str:
    return text[max(run.start() - _NEAR, 0) : run.start()].rstrip(" \t\r\n\"'{")


def _is_labelled(text: str, run: re.Match[str]) -> bool:
    """A list that opens the reply is as good as labelled."""
    before = _before(text, run)
    return (run.start() < _NEAR and before.lstrip() == "[") or bool(_LABEL.search(before))


def _is_listed(text: str, run: re.Match[str]) -> bool:
    return run[0].startswith("[") or bool(_OPENING.search(_before(text, run)))


def _number(digits: str) -> int:
    """One that is too long to convert quickly is off the board anyway."""
    return int(digits) if len(digits) <= _MOST_DIGITS else -1
