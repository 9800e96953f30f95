"""What the symbols of a typed grid may mean.

A *legend* gives each symbol a meaning. People agree on few: x is a mine to some and a covered cell
to others. But nobody has two symbols for one thing, so the dots of `..1H` are zeros. If two must
mean the same, we also list what else each could mean, and the numbers have to rule that out.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import product

from noguess.model.errors import InputError, brief, one_of
from noguess.notation import symbols
from noguess.notation.content import Legend
from noguess.notation.symbols import BLANK, DIGITS


def _each(table: Mapping[str, str]) -> dict[str, str]:
    return {symbol: meanings for group, meanings in table.items() for symbol in group.split()}


_COVERS = "X # \N{MULTIPLICATION SIGN} \N{BLACK SQUARE} \N{FULL BLOCK}"
_STARS = "* @ 9 \N{BLACK CIRCLE} \N{HEAVY ASTERISK} \N{ASTERISK OPERATOR} \N{BLACK STAR}"
_MINES = "M B \N{BOMB} \N{COLLISION SYMBOL}"
_FLAGS = "F ! 11 \N{TRIANGULAR FLAG ON POST} \N{BLACK FLAG}"
_BLANKS = "BLANK - _ \N{MIDDLE DOT} \N{WHITE SQUARE} \N{WHITE LARGE SQUARE} \N{BLACK LARGE SQUARE}"
_ON_BOARD = _each(
    {f"{_COVERS} {_STARS} {_MINES} {_FLAGS} -1": "mine", f". / {_BLANKS}": "safe", "C S": "start"}
)
_IN_POSITION = _each(
    {
        f"H U ? 10 12 {_COVERS}": "covered",
        f"P {_MINES} {_FLAGS}": "flag",
        f"{_STARS} -1": "covered flag",
        f". {_BLANKS}": "covered 0",
        "/": "0",
        "S": "safe",
    }
)
STARS = set(_STARS.split())
COVERS_AND_FLAGS = set(f"{_COVERS} {_FLAGS}".split())  # Either may also mark a board's mines.
_FIXED = {digit: digit for digit in DIGITS} | {"~": "hole"}
_OUR_LETTERS = {"H": "covered", "F": "flag"}  # Nobody means the one by the other.
_RIVALS = {"mine": "safe", "safe": "mine", "start": "mine", "covered": "flag", "0": "flag"}
_MOST_SYMBOLS = 6  # Besides those that are fixed. Each doubles the legends to try.

# How a record spells each meaning. A mine that a position shows is only a claim, like a flag.
BOARD_CELLS = {digit: digit for digit in sorted(DIGITS)}
POSITION_CELLS = {"covered": "H", "flag": "F", "mine": "F", "safe": "S", "start": "S", "hole": "~"}
POSITION_CELLS |= BOARD_CELLS
BOARD_CELLS |= {"mine": "*", "safe": ".", "start": ".", "hole": "~"}

# A legend can also say how the lines are laid out.
_LAYOUT = {"top": ("row", "labels", "size", "total"), "spacing": tuple("123456789")}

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
        key = symbols.symbol_of(symbols.plain(name))
        key = key.lower() if len(key) > 1 else key
        if not equals or not (symbols.is_cell(key) or key in _LAYOUT) or key in legend:
            raise InputError(
                f"Cannot read {brief(item)} in the legend. Name each symbol once, as one "
                "character, as in '.=covered,*=flag,/=0'."
            )
        may_be_margin = key == BLANK or (len(key) == 1 and not (key.isascii() and key.isalnum()))
        meanings = _LAYOUT.get(key, [*POSITION_CELLS, *["margin"] * may_be_margin])
        legend[key] = one_of(meaning.strip().lower(), "meaning", meanings)
    return legend


def spelled(legend: Legend) -> str:
    """As `--legend` takes it."""
    items = ",".join(f"{key}={meaning}" for key, meaning in sorted(legend.items()))
    return items and repr(items)


def cells_or_margin(what: str, other: str, symbol: str, meaning: str, given: Legend) -> str:
    """The refusal of a line that may be a row, with the legend that chooses each reading."""
    margin, cells = (spelled({**given, symbol: choice}) for choice in ("margin", meaning))
    return (
        f"{what} can be read two ways: as cells, or as {other}. Choose with --legend {margin}, "
        f"or a meaning such as {cells}."
    )


def known(used: set[str], legend: Legend, format: str | None) -> Legend:
    """The meanings that are beyond doubt: the user's, and those of a notation that is in use."""
    capitals = {symbol.upper() for symbol in used}
    notation = {"10": "covered", "12": "covered"} if {"10", "12"} <= used else {}  # ms_toollib's.
    if format == "mask" or capitals & {"TRUE", "FALSE"}:
        notation = _each({"1 TRUE *": "mine", "0 FALSE": "safe"})
        if stray := used & set("2345678") - legend.keys():
            raise InputError(f"A mask holds only 1 for a mine and 0, but this has {min(stray)}.")
    elif is_matrix(used):
        notation = _each({"E": "safe", "B": "0", "M X": "mine"})
    elif format == "minesweepr":
        notation = {".": "0"}
    elif capitals & set("HU"):  # The player's question mark, as in .mine and .board files.
        notation["?"] = "covered"
    found = {
        symbol: legend.get(symbol)
        or (symbol.swapcase() not in used and legend.get(symbol.swapcase()))
        or legend.get(symbol.lower() if len(symbol) > 1 else symbol)
        or (_FIXED | notation).get(symbol.upper())
        for symbol in used
    }
    return {symbol: meaning for symbol, meaning in found.items() if meaning}


def is_matrix(used: set[str]) -> bool:
    """Whether the symbols are LeetCode's, in which the numbers are the open cells."""
    letters = {symbol.upper() for symbol in used - DIGITS}
    has_blank = "B" in letters and (len(used) == 1 or len(letters) > 1)
    return letters <= set("EMBX") and ("E" in letters or has_blank)


def of_board(used: set[str], given: Legend) -> Legend | None:
    legend = {symbol: given.get(symbol) or _ON_BOARD.get(symbol.upper(), "") for symbol in used}
    return legend if BOARD_CELLS.keys() >= set(legend.values()) else None


def of_positions(used: set[str], given: Legend, settled: Legend, is_asked: bool) -> list[Legend]:
    """The plausible ones: they have covered cells, and as few symbols as possible for one thing.

    `settled` is what the file's other grids show. If a position `is_asked` for, and only one symbol
    could be its covered cells, then that one is, whatever it looks like.
    """
    usual = {symbol: given.get(symbol) or _IN_POSITION.get(symbol.upper(), "") for symbol in used}
    choices = {symbol: usual[symbol].split() for symbol in sorted(used)}
    unknown = [symbol for symbol in used if not usual[symbol]]
    is_needed = is_asked and used & DIGITS and "covered" not in " ".join(usual.values())
    if len(unknown) == 1 and (is_needed or settled.get(unknown[0]) == "covered"):
        is_symbol = symbols.is_cell(unknown[0]) and unknown[0].isprintable()
        choices[unknown[0]] = ["covered"] * (is_symbol and unknown != ["\N{REPLACEMENT CHARACTER}"])
    choices |= {key: [settled[key]] for key in used if settled.get(key) in choices[key]}
    if len(used - given.keys()) > _MOST_SYMBOLS:
        return []

    def merit(legend: Legend) -> tuple[bool, int]:
        return "covered" in legend.values(), len(set(legend.values()))

    legends: list[Legend] = [dict(zip(choices, x, strict=True)) for x in product(*choices.values())]
    best = max(map(merit, legends), default=None)
    return [legend for legend in legends if merit(legend) == best]


def rivals(legend: Legend, given: Legend) -> list[Legend]:
    """If symbols mean the same though nobody said so, the legend with each in turn changed."""
    guessed = {key: value for key, value in legend.items() if key not in given or key == "0"}
    if guessed.get("0") == "0" and BOARD_CELLS.keys() >= set(legend.values()):
        # Beside a board's zeros, a dot is how we write a safe cell, but a blank is a second zero.
        guessed["0"] = "0" if "." in guessed else "safe"
    counts = Counter(guessed.values())
    doubles = sorted(key for key in guessed.keys() - given.keys() if counts[guessed[key]] > 1)
    in_doubt = [key for key in doubles if _OUR_LETTERS.get(key.upper()) != legend[key]]
    return [{**legend, key: _RIVALS.get(legend[key], "covered")} for key in in_doubt]


def unknown_in(used: set[str], given: Legend) -> list[str]:
    usual = _ON_BOARD | _IN_POSITION
    return sorted(symbol for symbol in used - given.keys() if symbol.upper() not in usual)
