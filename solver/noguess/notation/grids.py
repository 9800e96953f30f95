"""The ways in which a block's lines may be a grid, among labels, margins and lines of numbers.

The top line of `3 3 1 / . . * / . . . / . . .` may be a row, or the size and the total. We list
every way, each with the words of a legend that would choose it, and `readings` decides.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import gcd
from string import ascii_uppercase
from typing import NamedTuple

from noguess.model.errors import InputError, brief
from noguess.notation import symbols
from noguess.notation.content import Legend, LineError
from noguess.notation.legends import cells_or_margin
from noguess.notation.lines import Line
from noguess.notation.rows import is_like
from noguess.notation.symbols import BLANK, DIGITS

_NUMBERING = re.compile(r"#\d*|#+ \d+|\d+[.):]")  # Of the boards in a file.
_NAMED_ROW = re.compile(r"([|\s]*?)(\d{1,7}|[A-Za-z])( *[:),;]|\.\s|\s*(?=\|)|\s)(.*)")
_ANY_STEP = 6  # Symbols in just one column may be 1, 2 or 3 places from the next.
# A line that counts 1 2 3 4 may be a mistyped row. One that counts further labels the columns.
_MOST_NAMES_IN_DOUBT = 4


class Grid(NamedTuple):
    lines: list[Line]
    rows: list[Sequence[str]]  # The symbols of each line.
    legend: Legend  # What was decided on the way here.
    mines: int | None = None  # As a line above it states.
    rank: int = 0  # A line is a row if it can be one, so a grid that sets it aside ranks lower.
    widths: Sequence[int] = ()  # Those that the names of its columns allow.
    is_rival: bool = False  # It can cast doubt on another reading, but is never taken unasked.

    def symbols(self) -> set[str]:
        return set().union(*self.rows)


def grids_in(lines: list[Line], legend: Legend) -> list[Grid]:
    """All that are rectangles and agree with the user's legend, with the plainest first."""
    found: list[Grid] = []
    fault = InputError("The legend does not fit how these lines are laid out.")
    for count in range(_lines_of_numbers(lines) + 1):
        headed: list[Grid] = []
        for body in _without_labels(lines[count:]):
            for spaced in _spacings(body, legend):
                try:
                    headed += _all_under(lines[:count], _without_margins(spaced, legend))
                except InputError as error:
                    fault = fault if spaced.is_rival else error
        # Numbers that are not written as the rows are cannot be one of them.
        found = headed if headed and not is_like(lines[0], lines[-1]) else found + headed
    found = [grid for grid in found if agrees(grid.legend, legend)]
    if all(grid.is_rival for grid in found):
        raise fault
    return found


def agrees(legend: Legend, other: Legend) -> bool:
    return all(other.get(key, meaning) == meaning for key, meaning in legend.items())


def _saying(grid: Grid, words: Legend) -> Grid:
    return grid._replace(legend={**grid.legend, **words})


def _lines_of_numbers(lines: list[Line]) -> int:
    """How many lines at the top may give a size or a total, or number the board."""
    for count, line in enumerate(lines[:-1][:3]):
        numbers = symbols.numbers_in(line.text)
        is_heading = numbers or _NUMBERING.fullmatch(line.text)
        if not is_heading or (is_like(line, lines[-1]) and (count or len(numbers) < 2)):
            return count
    return min(len(lines) - 1, 3)


def _all_under(heading: list[Line], ways: Iterable[Grid]) -> list[Grid]:
    """Those that fit the names of their columns and the lines above them."""
    grids = [grid for grid in ways if not grid.widths or len(grid.rows[0]) in grid.widths]
    headed = [one for grid in grids for one in _under(heading, grid)]
    if headed or not grids or is_like(heading[0], grids[0].lines[0]):
        return headed
    line, size = heading[-1], f"{len(grids[0].rows[0])}x{len(grids[0].rows)}"
    why = f"is no row, nor the size or the total of the {size} grid below it."
    raise LineError.at(line.number, f"{brief(line.text)} {why} A start is written as start=0,1.")


def _under(heading: list[Line], grid: Grid) -> list[Grid]:
    """The grid with each thing that the lines above it could be saying."""
    if not heading:
        return [grid]
    numbers = [number for line in heading for number in symbols.numbers_in(line.text)]
    width, height = len(grid.rows[0]), len(grid.rows)
    is_size = sorted(numbers[:2]) == sorted((width, height))
    if is_like(heading[0], grid.lines[0]):  # It may be a row, and not a heading.
        if not (is_size and any(DIGITS.union("*.") & set(row) for row in grid.rows)):
            return []
        grid = grid._replace(rank=1)
    if not numbers or (is_size and len(numbers) <= 3 and sum(numbers[2:]) <= width * height):
        return [_saying(grid, {"top": "size"})._replace(mines=(*numbers[2:], None)[0])]
    if len(numbers) == 1 and numbers[0] <= width * height:
        side = [_saying(grid, {"top": "size"})] * (numbers[0] == width == height)
        return [*side, _saying(grid, {"top": "total"})._replace(mines=numbers[0])]
    return []


def _without_labels(lines: list[Line]) -> Iterator[Grid]:
    """The lines as they are, and without the names that their columns and rows may have."""
    bare, stand_out = _without_row_names(lines)
    top, bottom = _column_names(lines[0].raw), _column_names(lines[-1].raw)
    yield Grid(bare if stand_out else lines, [], {"top": "row"})
    is_empty = "|" in lines[0].text and set(symbols.cells_of(lines[0].raw)) == {BLANK}
    steps = [below.number - above.number for above, below in pairwise(lines[:3])]
    if is_empty and steps and steps[0] > (*steps, 1)[1]:  # A Markdown table's header and rule.
        has_blanks = any(BLANK in symbols.cells_of(line.raw) for line in lines[1:])
        yield Grid(lines[1:], [], {"top": "labels"}, rank=0 if has_blanks else -1)
    bottom = bottom if top == bottom or "A" in bottom else []  # As on a chessboard.
    names, body = top or bottom, lines[bool(top) : len(lines) - bool(bottom)]
    if not names or not body:
        return
    has_corner = bool(top) and symbols.cells_of(lines[0].raw)[0] == BLANK
    is_no_slip = has_corner or len(names) > _MOST_NAMES_IN_DOUBT or not names[0].isdigit()
    bare = _without_row_names(body)[0]
    labelled = Grid(body, [], {"top": "labels"}, rank=-1 if has_corner else 1, widths=[len(names)])
    if is_no_slip:
        yield labelled
    if bare and (is_no_slip or body[1:]):  # The corner may hold a 0.
        yield labelled._replace(lines=bare, widths=[len(names), len(names) - (names[0] == "0")])


def _column_names(text: str) -> list[str]:
    words = symbols.plain(text[:4000]).upper().translate(str.maketrans(",;|", "   ")).split()
    words = list(words[0]) if len(words) == 1 else words
    words = [word.removeprefix("V") or word for word in words]  # R counts V1, V2.
    return next((names for names in (words, words[1:]) if names[1:] and _counts(names)), [])


def _counts(names: list[str]) -> bool:
    """Whether they run 0 1 2, 1 2 3 or A B C. Numbers may show only their last digit."""
    if names[0] not in ("0", "1"):
        return names == list(ascii_uppercase[: len(names)])
    run = [str(int(names[0]) + at) for at in range(len(names))]
    return names in (run, [name[-1] for name in run])


def _without_row_names(lines: list[Line]) -> tuple[list[Line], bool]:
    """The rows after any names, and whether those stand out: `0: . *` does, and `0 . *` not."""
    found = []
    for line in lines:
        if not (match := _NAMED_ROW.fullmatch(symbols.plain(line.raw))):
            return [], False
        found.append(match)
    names = [match[2].upper() for match in found]
    if not (_counts(names) or _counts(names[::-1])):
        return [], False
    rests = [re.sub(r"^\|([^|]*)$", r"\1", match[4]) for match in found]
    between = found[0][3].strip() or ("|" if found[0][4].startswith("|") else found[0][3])
    inner = "".join((symbols.in_frame(rest) or rest).strip() for rest in rests)
    is_one_cell = all(symbols.is_cell(rest.strip(" |")) for rest in rests)
    stand_out = between in ":)." or bool(lines[1:] and between not in inner and not is_one_cell)
    stand_out |= len(names) > _MOST_NAMES_IN_DOUBT or (len(names) > 1 and "A" in names)
    bare = zip(lines, rests, strict=True)
    return [Line(line.number, rest.strip(), rest) for line, rest in bare], stand_out


def _spacings(grid: Grid, legend: Legend) -> Iterator[Grid]:
    """The grid with spaces as gaps and, where the columns leave room for it, as blank cells."""
    gaps = grid._replace(rows=[symbols.cells_of(line.raw) for line in grid.lines])
    words = [line.text for line in grid.lines]
    if "-1" in words and "spacing" not in legend and all(len(w) == 1 or w == "-1" for w in words):
        gaps = gaps._replace(rows=[[word] for word in words])  # One column.
    if not any(" " in line.raw for line in grid.lines):
        yield gaps
        return
    texts = [symbols.plain(line.raw) for line in grid.lines]
    framed = [inner for inner in map(symbols.in_frame, texts) if inner is not None]
    is_framed = len(framed) == len(texts) and len(set(map(len, framed))) == 1
    texts, used = framed if is_framed else texts, gaps.symbols()
    places = [at for text in texts for at, mark in enumerate(text) if mark != " "]
    is_spaced = all(isinstance(row, list) for row in gaps.rows)
    has_long_cells = is_spaced and any(len(cell) > 1 for cell in used)
    if not places or has_long_cells or re.search(r"[|,;\t]", "".join(texts)):
        yield gaps
        return
    step = gcd(*(at - places[0] for at in places)) or (_ANY_STEP if is_framed else 1)
    # A few symbols may stand evenly apart by chance, with blank cells between them.
    is_even = len(set(places)) > 2 and step ** min(len(places) - 1, 7) >= 100
    may_be_closer = "spacing" in legend or used == {"*"} or (is_framed and not is_even)
    is_rival = not is_framed and legend.get(BLANK, "margin") == "margin"
    first, end = (0, len(texts[0])) if is_framed else (min(places), max(places) + 1)
    if not is_rival and not is_framed and len(lengths := set(map(len, texts))) == 1:
        first, end = 0, lengths.pop()  # No editor has stripped the ends of these lines.
    for spacing in range(step, 0, -1) if may_be_closer else [step]:
        if step % spacing == 0:
            columns = range(first + (places[0] - first) % spacing, end, spacing)
            rows = [[text[at : at + 1].strip() or BLANK for at in columns] for text in texts]
            has_blanks = any(BLANK in row for row in rows)
            if spacing == step and has_blanks:
                yield _saying(gaps, {BLANK: "margin"})
            said = _saying(grid, {"spacing": str(spacing)} if may_be_closer and step > 1 else {})
            yield said._replace(rows=list(rows), is_rival=is_rival and has_blanks)


def _without_margins(grid: Grid, legend: Legend) -> Iterator[Grid]:
    """The grid, and what is left if its blanks or its dashes only go round the cells."""
    ways = [grid]
    for filler in (BLANK, "-"):
        if any(filler in row for row in grid.rows) and (inner := _inside(ways[-1], filler, legend)):
            ways.append(inner)
    ways = [way for way in ways if not any(legend.get(cell) == "margin" for cell in way.symbols())]
    rectangles = [way for way in ways if len(set(map(len, way.rows))) == 1 and way.rows[0]]
    if ways and not rectangles:
        raise _ragged(ways[-1])
    yield from rectangles


def _inside(grid: Grid, filler: str, legend: Legend) -> Grid | None:
    kept = [at for at, row in enumerate(grid.rows) if set(row) - {filler}]
    rows = [grid.rows[at] for at in kept]
    if filler == BLANK:
        while rows and all(row[0] == BLANK for row in rows):
            rows = [row[1:] for row in rows]
        rows = [row[: max(at for at, cell in enumerate(row, 1) if cell != BLANK)] for row in rows]
    inner = _saying(grid, {filler: "margin"})._replace(rows=rows)
    is_ragged = len(set(map(len, rows))) > 1 and len(set(map(len, grid.rows))) == 1
    if not rows or is_ragged or filler in inner.symbols() or not agrees(inner.legend, legend):
        return None
    steps = [below - above for above, below in pairwise(kept)]
    if max(steps, default=1) > 1 and (len(steps) == 1 or len(set(steps)) > 1):
        if inner.symbols() <= DIGITS or not inner.symbols() & set("0.?H"):
            return None
        what = "This empty row" if filler == BLANK else "These dashes"
        why = cells_or_margin(what, "the end of a board", filler, "safe", legend)
        raise LineError.at(grid.lines[kept[steps.index(max(steps))] + 1].number, why)
    return inner._replace(lines=[grid.lines[at] for at in kept])


def _ragged(grid: Grid) -> InputError:
    widths = list(map(len, grid.rows))
    usual = Counter(widths).most_common(1)[0][0]
    at = next((at for at, width in enumerate(widths) if width != usual), 0)
    advice = " If spaces are cells, say what they mean, as in --legend blank=safe."
    return LineError.at(
        grid.lines[at].number,
        f"The rows are ragged: {brief(grid.lines[at].text)} has {widths[at]} cells, but line "
        f"{grid.lines[widths.index(usual)].number} has {usual}.{advice * (BLANK in grid.legend)}",
    )
