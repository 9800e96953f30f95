"""Reading paper puzzles from puzz.link: its links, and its `pzprv3` files, whole or on one line."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from noguess.model.errors import InputError, brief
from noguess.model.shape import Shape
from noguess.notation import symbols
from noguess.notation.content import Found, LineError, View, attempt
from noguess.notation.lines import Line, line_of

SIGNATURE = re.compile(r"pzprv3(\.\d)?", re.IGNORECASE)
SKIPS = "ghijklmnopqrstuvwxyz"  # Runs of 1 to 20 cells with no clue.

_PAST_THE_END = r"""&"'`<>)\]|,;*"""  # What people put after a link.
# Clues, perhaps after the page's own options, or else a file that has / for its line breaks.
LINK = re.compile(
    rf"\?(?:\w+=\w+&)*mines(?:_edit|_play)?/(?P<clues>[^\s#{_PAST_THE_END}]*)"
    rf"|{SIGNATURE.pattern}/(?P<file>(?:(?!http|pzprv3)[^{_PAST_THE_END}])*)",
    re.IGNORECASE,
)

_FROM_LINK = str.maketrans({".": "S"} | {skip: "H" * run for run, skip in enumerate(SKIPS, 1)})
_FROM_CLUES = str.maketrans(".-", "HS")


def puzzles_in(text: str) -> list[Found]:
    """Those of a file, or of one line of links. Above rows, a link is only their title."""
    lines = _lines(text, "\n")
    if any(SIGNATURE.fullmatch(line.text) for line in lines):
        return list(read_files(text))
    links = LINK.finditer(unquote(lines[0].text)) if len(lines) == 1 else ()
    return [attempt(lines[0].number, parse, found) for found in links]


def parse(found: re.Match[str]) -> View:
    """The puzzle of a match of `LINK`."""
    if found["file"] is None:
        return _parse_clues(found["clues"].lower())
    try:
        return _parse_file(_lines(found["file"], "/"))
    except LineError as error:  # Its lines are not those of the text that it is in.
        raise InputError(str(error)) from None


def read_files(text: str) -> Iterator[Found]:
    """Files may be joined end to end. Each begins at its signature."""
    lines = _lines(text, "\n")
    begins = [at for at, line in enumerate(lines) if SIGNATURE.fullmatch(line.text)]
    if not begins:
        raise InputError("It needs a line that says pzprv3, and has none.")
    for begin, end in zip(begins, [*begins[1:], len(lines)], strict=True):
        yield attempt(lines[begin].number, _parse_file, lines[begin + 1 : end])


def _lines(text: str, ending: str) -> list[Line]:
    lines = (line_of(number, raw) for number, raw in enumerate(text.split(ending), 1))
    return [line for line in lines if line.text]


def _parse_clues(text: str) -> View:
    """A body that stops short has no more clues."""
    if text.startswith("v:"):
        raise InputError(
            "The link is marked v:, for a puzzle with variant rules, which it does not state. "
            "To take its clues by the usual rules, remove that part of the link."
        )
    parts = re.fullmatch(r"([0-9]{1,9})/([0-9]{1,9})(?:/(.*?))?(/\.?)?", text)
    if not parts:
        raise InputError("The link must go on as ?mines/WIDTH/HEIGHT/CLUES. Copy the whole link.")
    shape, body = Shape(int(parts[1]), int(parts[2])), parts[3] or ""
    if stray := body.lstrip(f"012345678.{SKIPS}"):
        raise InputError(f"The link holds {brief(stray[0])}, but may hold only 0-8, g-z and dots.")
    cells = body[: shape.size + 2].translate(_FROM_LINK)
    is_full_stop = cells[shape.size :] == "S" and not parts[4]  # A dot too many, at the very end.
    if len(cells) > shape.size and not is_full_stop:
        raise InputError(f"The link holds more cells than a {shape} board has.")
    cells = cells.ljust(shape.size, "H")
    return _puzzle([cells[at : at + shape.width] for at in range(0, shape.size, shape.width)])


def _parse_file(lines: list[Line]) -> View:
    if lines and lines[0].text.lower() != "mines":
        raise InputError(f"This is a puzzle of {brief(lines[0].text)}, not of mines.")
    if not (size := re.fullmatch(r"(\d{1,9}) (\d{1,9})", " ".join(at.text for at in lines[1:3]))):
        raise InputError("After pzprv3 come three lines: mines, the height and the width.")
    shape = Shape(int(size[2]), int(size[1]))
    clues = _grid(lines[3:], shape, "clues", "012345678.-")
    rows = [row.translate(_FROM_CLUES) for row in clues]
    if rest := lines[3 + shape.height :]:  # The player's marks are claims, so + proves nothing.
        rows = [
            "".join("F" if both == ("H", "#") else both[0] for both in zip(row, marks, strict=True))
            for row, marks in zip(rows, _grid(rest, shape, "answer", "#+."), strict=True)
        ]
    return _puzzle(rows)


def _grid(lines: list[Line], shape: Shape, name: str, allowed: str) -> list[str]:
    rows = []
    for line in lines[: shape.height]:
        rows.append(row := symbols.without_separators(line.text))
        if len(row) != shape.width or row.strip(allowed):
            raise LineError.at(
                line.number,
                f"A row of the {name} is {shape.width} of {' '.join(allowed)}, "
                f"not {brief(line.text)}.",
            )
    if len(rows) < shape.height:
        raise InputError(f"The grid of the {name} has {len(rows)} rows, not {shape.height}.")
    return rows


def _puzzle(rows: list[str]) -> View:
    return View.of(rows, None)._replace(is_puzzle=True)
