"""What the symbols of a typed grid mean, and so whether it is a board or a position.

A *legend* gives each symbol a meaning. People agree on few: x is a mine to some and a covered cell
to others. So we try each plausible legend, and keep those that the numbers and the total allow:

    . 1 -     As a board, this has no mines, so its numbers are wrong. As a position, one of . and -
    . 1 -     is covered and the other is a zero. With one mine, both fit, so the user must choose.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from noguess.model.board import Board
from noguess.model.deadline import Deadline
from noguess.model.errors import GaveUpError, InputError, WrongNumberError, brief, one_of
from noguess.model.shape import shape_of
from noguess.notation import symbols
from noguess.notation.content import Content, Legend, ReadOptions, View, noting
from noguess.notation.records import content_of
from noguess.notation.symbols import BLANK, MINUS_ONE, NO, YES


def _each(table: Mapping[str, str]) -> dict[str, str]:
    return {symbol: meaning for group, meaning in table.items() for symbol in group}


_BLANKS = f".-_{BLANK}"
_SAME = {digit: digit for digit in "012345678"}
_ON_BOARD = _each({f"*@9BMX#F!{MINUS_ONE}": "mine", f"/{_BLANKS}": "safe", "CS": "start"})
_IN_POSITION = _each({"H?UX#": "covered", "F!P*@9BM": "flag", "S": "safe", "/": "0"})
_IN_POSITION |= _each({_BLANKS: "covered 0", MINUS_ONE: "covered flag"})  # These may be either.
_IN_BOTH = _SAME | {"~": "hole"}
_MASK = _each({f"1{YES}": "mine", f"0{NO}": "safe"})
_MATRIX = {"E": "safe", "B": "0"}  # LeetCode's, in which the numbers are the open cells.

# How a record spells each meaning. A mine that a position shows is only a claim, like a flag.
_BOARD_CELLS = _SAME | {"mine": "*", "safe": ".", "start": ".", "hole": "~"}
POSITION_CELLS = {"covered": "H", "flag": "F", "mine": "F", "safe": "S", "start": "S", "hole": "~"}
POSITION_CELLS |= _SAME

_MOST_CELLS_COUNTED = 24  # SAT is poor at counting, so a larger position's total is only a bound.

AMBIGUOUS = (
    "A grid of only 0 and 1 can be read two ways: as a mask with 1 for a mine, or as the numbers "
    'of a board. For a mask, add --from mask (in Python, format="mask"). For numbers, mark each '
    "mine with * or -1."
)


def parse_legend(text: str | None) -> Legend:
    """The legend in text such as `.=covered,*=flag,/=0`."""
    legend: dict[str, str] = {}
    if not isinstance(text, str | None):
        raise InputError(f"Cannot read {brief(text)} in the legend. Write it as '.=covered'.")
    for item in () if text is None else text.split(","):
        name, equals, meaning = item.rpartition("=")
        symbol = symbols.named(name)
        if not equals or not symbol or symbol in legend:
            raise InputError(
                f"Cannot read {brief(item)} in the legend. Name each symbol once, in either case "
                "and as one character, as in '.=covered,*=flag,/=0'."
            )
        legend[symbol] = one_of(meaning.strip().lower(), "meaning", POSITION_CELLS)
    return legend


def _spelled(legend: Legend) -> str:
    """As `--legend` takes it, without the symbols that stand for themselves."""
    guesses = sorted(item for item in legend.items() if POSITION_CELLS[item[1]] != item[0])
    items = ",".join(f"{symbols.name_of(symbol)}={meaning}" for symbol, meaning in guesses)
    return items and repr(items)


def interpret(rows: list[str], record: Mapping[str, Any], options: ReadOptions) -> Content:
    """The board or position in rows of one character a cell. `record` is what a header stated."""
    used = set().union(*rows)
    given = {**_IN_BOTH, **_named_legend(rows, used, record, options), **options.legend}
    legend = {symbol: {**_ON_BOARD, **given}.get(symbol, "") for symbol in used}
    marks = {symbol for symbol in used if legend[symbol] == "mine"}
    board: Board | InputError | None = None
    has_covers = marks & set("X#") - given.keys() and marks & set("*F")  # x beside * is no mine.
    if set(legend.values()) <= _BOARD_CELLS.keys() and not has_covers:
        board = _board(rows, record, legend)
    if isinstance(board, Board) and given.items() >= _MATRIX.items():
        is_open = np.isin([list(row) for row in rows], list("B012345678"))
        return View.of_play(board, is_open) if is_open.any() else board

    legends = _position_legends(used, given)
    if board is None and not legends:
        names = " ".join(map(symbols.name_of, sorted(used - _SAME.keys())))
        raise InputError(f"No board or position mixes {names}. Say what they mean with --legend.")
    if board is None or (legends and _is_position(board, marks, legends[0], record, options)):
        return _position(rows, record, legends, options.mines)._replace(board=board)
    if isinstance(board, InputError):
        raise board
    return board


def _named_legend(
    rows: list[str], used: set[str], record: Mapping[str, Any], options: ReadOptions
) -> Legend:
    """The legend of a well-known notation, if the user names it or the symbols give it away."""
    is_mask = options.format == "mask" or used & {YES, NO}
    if not is_mask and used - {"0", "~"} == {"1"} and not options.legend:
        if record.get("mines") != sum(row.count("1") for row in rows):
            raise InputError(AMBIGUOUS)
        return _MASK
    if is_mask:
        if stray := used & set("2345678"):
            raise InputError(f"A mask holds only 1 for a mine and 0, but this has {min(stray)}.")
        return _MASK
    if "E" in used or used == {"B"} or ("B" in used and used & {"M", "X"}):
        return _MATRIX
    return {".": "0"} if options.format == "minesweepr" else {}


def _board(rows: list[str], record: Mapping[str, Any], legend: Legend) -> Board | InputError:
    table = {ord(symbol): _BOARD_CELLS[meaning] for symbol, meaning in legend.items()}
    record = {**record, "rows": [row.translate(table) for row in rows]}
    if marks := [symbol for symbol in legend if legend[symbol] == "start"]:
        cells = np.argwhere(np.isin([list(row) for row in rows], marks)).tolist()
        stated = [record.pop("start")] if "start" in record else record.get("given", [])
        cells += [list(cell) for cell in stated if list(cell) not in cells]
        record |= {"given": cells} if cells[1:] or "given" in record else {"start": cells[0]}
    try:
        board = content_of(record)
    except InputError as error:
        if sorted(legend.values()) == ["0", "mine"] and isinstance(error, WrongNumberError):
            error.args = (f"{error} If 0 is any safe cell, add --from mask.",)
        return noting(error, _spelled(legend))
    assert isinstance(board, Board)
    return board


def _is_position(
    board: Board | InputError,
    marks: set[str],
    legend: Legend,
    record: Mapping[str, Any],
    options: ReadOptions,
) -> bool:
    """Whether a grid that may be a board, with these symbols for mines, is to be a position."""
    is_sound = isinstance(board, Board)
    is_asked = options.wants_position or options.mines is not None
    if record.keys() & {"start", "given"} or (not is_asked and legend.keys() <= _SAME.keys()):
        return False
    if marks == {"F"} and "mines" in record:  # A finished game, as we write it.
        return True
    has_clues = not legend.keys().isdisjoint("12345678")
    may_be_covers = marks <= set("X#F!")  # These are as likely to be covered cells or flags.
    has_start = "S" in legend or "start" in legend.values()
    if is_sound and has_start and marks and not (may_be_covers and has_clues):
        return False
    if may_be_covers:
        return not is_sound or options.wants_position or (is_asked and bool(marks))
    if options.wants_position and marks <= set("MF"):  # As in a .mine file without its header.
        return True
    shows_play = has_clues and "covered" in legend.values()
    return shows_play and (options.wants_position or (is_asked and not is_sound))


def _position_legends(used: set[str], given: Legend) -> list[Legend]:
    """The plausible ones: a position has covered cells, and people use one symbol for one thing."""

    def merit(legend: Legend) -> tuple[bool, int]:
        return "covered" in legend.values(), len(set(legend.values()))

    order = sorted(used)
    choices = [(given.get(symbol) or _IN_POSITION.get(symbol, "")).split() for symbol in order]
    legends: list[Legend] = [dict(zip(order, chosen, strict=True)) for chosen in product(*choices)]
    best = max(map(merit, legends), default=None)
    return [legend for legend in legends if merit(legend) == best]


def _position(
    rows: list[str], record: Mapping[str, Any], legends: list[Legend], mines: int | None
) -> View:
    views = []
    for legend in sorted(legends, key=_is_customary, reverse=True):
        table = {ord(symbol): POSITION_CELLS[meaning] for symbol, meaning in legend.items()}
        view = content_of({**record, "view": [row.translate(table) for row in rows]})
        assert isinstance(view, View)
        views.append(view._replace(legend=_spelled(legend)))
        if len(legends) == 1 or (_is_customary(legend) and has_layout(view, mines)):
            return views[-1]
    if len(fitting := [view for view in views if has_layout(view, mines)]) > 1:
        choices = " or ".join(f"--legend {view.legend}" for view in fitting)
        raise InputError(f"This can be read in more than one way. Choose with {choices}.")
    return (fitting or views)[0]  # If none fits, the solver will say which numbers clash.


def _is_customary(legend: Legend) -> bool:
    """Blanks are zeros beside x or #, as in minesweepr. Beside a 0, they are otherwise covered."""
    covers = legend.keys() & set("H?UX#")
    custom = "0" if covers and (not legend.keys() & set("0/") or covers <= set("X#")) else "covered"
    return all(legend[blank] == custom for blank in legend.keys() & set(_BLANKS))


def has_layout(view: View, mines: int | None) -> bool:
    """Whether some layout may fit, with `mines` as the total. If that is hard to say, it may."""
    from noguess.deduction.constraints import Constraint
    from noguess.deduction.encoding import layout_of  # It loads python-sat.

    shape, numbers = shape_of(view.position), view.position.numbers.ravel()
    covered = frozenset(map(shape.number, view.position.covered))
    clues = {
        Constraint(covered.intersection(shape.around(clue)), int(numbers[clue]))
        for clue in np.flatnonzero(numbers >= 0).tolist()
    }
    total = view.position.mines if mines is None else mines
    if total is not None and (len(covered) <= _MOST_CELLS_COUNTED or total > len(covered)):
        clues.add(Constraint(covered, total))
    if any(clue.mines > len(clue.cells) for clue in clues):
        return False
    with suppress(GaveUpError):
        return layout_of(frozenset(clue for clue in clues if clue.cells), Deadline(5)) is not None
    return True
