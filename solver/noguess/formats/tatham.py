"""Simon Tatham's Mines: game IDs, such as `5x4:1,0,mdf297`, and saved games. It puts x before y."""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, pairwise

import numpy as np

from noguess.formats.interface import Format, Holds, Keeps, Reader, each
from noguess.formats.source import Source
from noguess.model.board import Board
from noguess.model.errors import InputError, brief
from noguess.model.position import Position
from noguess.model.revealing import reveal
from noguess.model.shape import Shape, shape_of
from noguess.notation.content import Content, Found, LineError, View, attempt

PAGE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#"
ID = re.compile(
    r"(?:(?<![\w:.,/-])|(?<=,)(?=\d+x))(\d{1,9})(?:x(\d{1,9}))?((?:[nxy]\d{1,9}|a){0,4})([:#])"
    r"\s?((?:\d+, ?\d+, ?)?\w+)",
    re.ASCII | re.IGNORECASE,
)
_DESCRIPTION = re.compile(r"(?:(\d{1,9}),(\d{1,9}),)?([mu]?)(.*)", re.ASCII | re.DOTALL)
_LEAST_CELLS = 9  # The game refuses the ID of anything smaller.
_LONGEST_SIDE = 32_767


def game_id(board: Board, masked: bool = True) -> str:
    size = shape_of(board).size
    bits = np.packbits(board.layout).tobytes()
    digits = (_masked(bits, size) if masked else bits).hex()[: -(-size // 4)]
    click = f"{board.start[1]},{board.start[0]}," if board.start else ""
    return f"{shape_of(board)}:{click}{'m' if masked else 'u'}{digits}"


def is_seed(found: re.Match[str]) -> bool:
    return found.re is ID and (found[4] == "#" or found[5][0] in "rR")


def parse(found: re.Match[str]) -> Board:
    """The board of a match of `ID`."""
    shape = Shape(int(found[1]), int(found[2] or found[1]))
    description = found[5].lower().replace(" ", "")
    if is_seed(found):
        raise InputError(
            "This ID holds a random seed, and not the mines. Click a cell in Tatham's Mines and "
            "copy the ID under Game > Specific, or run: sgt-mines --generate 1 'ID'"
        )
    parts = _DESCRIPTION.fullmatch(description)
    assert parts
    x, y, masking, digits = parts.groups()
    if stray := re.search("[^0-9a-f]", digits):
        raise InputError(f"The game ID holds {brief(stray[0])}, which is not a hex digit.")
    if len(digits) != (due := -(-shape.size // 4)):
        raise InputError(
            f"The game ID of a {shape} board has {due:,} hex digits, but this has {len(digits):,}."
        )
    bits = bytes.fromhex(digits + "0" * (due % 2))
    bits = _unmasked(bits, shape.size) if masking == "m" else bits
    layout = np.unpackbits(np.frombuffer(bits, np.uint8), count=shape.size)
    start = (int(y), int(x)) if x else None
    return Board.from_array(layout.reshape(shape.height, shape.width).view(np.bool_), start)


def _masked(bits: bytes, size: int) -> bytes:
    left, right = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    left = _mixed(left, right)
    return left + _without_spare_bits(_mixed(right, left), size)


def _unmasked(bits: bytes, size: int) -> bytes:
    left, right = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    right = _without_spare_bits(_mixed(right, left), size)
    return _mixed(left, right) + right


def _mixed(half: bytes, key: bytes) -> bytes:
    """One half, XORed with SHA-1 of the other half and a counter."""
    keyed = hashlib.sha1(key, usedforsecurity=False)

    def block(number: int) -> bytes:
        counted = keyed.copy()
        counted.update(b"%d" % number)
        return counted.digest()

    stream = b"".join(islice(map(block, count()), -(-len(half) // keyed.digest_size)))
    return (int.from_bytes(half) ^ int.from_bytes(stream[: len(half)])).to_bytes(len(half))


def _without_spare_bits(bits: bytes, size: int) -> bytes:
    spare = -size % 8
    return bits[:-1] + bytes([bits[-1] >> spare << spare])


def _is_saved_game(source: Source) -> bool:
    return any(line.upper().startswith("SAVEFILE:") for line in source.first_lines[:5])


def _read_saved_game(source: Source) -> Iterator[Found]:
    """Files may be joined end to end. Each begins at its SAVEFILE line."""
    lines = source.text().split("\n")
    begins = [at for at, line in enumerate(lines) if line.upper().startswith("SAVEFILE:")]
    for begin, end in pairwise([0, *begins[1:], len(lines)]):
        yield attempt(0, _parse_saved_game, lines[begin:end], begin + 1)


def _parse_saved_game(lines: list[str], first_number: int) -> Content:
    """The board, and the position that the player had reached."""
    fields: dict[str, tuple[int, str]] = {}
    moves: list[str] = []
    for number, line in enumerate(lines, first_number):
        if found := re.fullmatch(r"(\w+) *:\d+:(.*)", line):
            key = found[1].upper()
            fields[key] = number, found[2]
            moves += [found[2] if key == "MOVE" else key] if key in _STATES else []
    if (game := fields.get("GAME", (0, "Mines"))[1]).lower() != "mines":
        raise InputError(f"This is a saved game of {brief(game)}, not of Mines.")
    size = fields.get("CPARAMS") or fields.get("PARAMS")
    if not size or "DESC" not in fields:
        raise InputError("A saved game needs its PARAMS and DESC lines, and one is missing.")
    number, description = fields["DESC"]
    try:
        if not (found := ID.match(f"{size[1]}:{description}")):
            raise InputError("PARAMS and DESC do not make a game ID.")
        board = parse(found)
    except InputError as error:
        raise LineError.at(number, error) from None
    reached = re.fullmatch(r"[1-9]\d{0,8}", fields.get("STATEPOS", (0, ""))[1], re.ASCII)
    return _replayed(board, moves[: int(reached[0]) - 1] if reached else moves)


_STATES = ("MOVE", "SOLVE", "RESTART")  # Each is a state that STATEPOS counts.


def _replayed(board: Board, moves: list[str]) -> Content:
    """O opens a cell, F toggles its flag, and C opens the cells around it that have no flag."""
    shape, numbers = shape_of(board), board.numbers.ravel()
    is_zero = numbers == 0
    # An opening spreads only to cells that are covered and have no flag.
    untouched, flagged = np.ones(shape.size, np.bool_), np.zeros(shape.size, np.bool_)
    moves = ";".join(moves).upper().split("RESTART")[-1].split(";")
    if board.start and (first_click := f"O{board.start[1]},{board.start[0]}") not in moves:
        moves.insert(0, first_click)  # If it is among them, flags may have come before it.
    for move in moves:
        found = re.fullmatch(r"([OFC])(\d{1,9}),(\d{1,9})", move, re.ASCII)
        if not found or int(found[2]) >= shape.width or int(found[3]) >= shape.height:
            continue
        cell = shape.number((int(found[3]), int(found[2])))
        if found[1] == "F":
            flagged[cell], untouched[cell] = untouched[cell], flagged[cell]
            continue
        for target in shape.around(cell) if found[1] == "C" else [cell]:
            if untouched[target] and numbers[target] >= 0:
                reveal(shape, is_zero, untouched, target)
    return View.of_play(board, ~(untouched | flagged), flagged)


def _warning(written: Sequence[Board] | Position) -> str:
    shape = shape_of(written if isinstance(written, Position) else written[0])
    if shape.size > _LEAST_CELLS and max(shape.width, shape.height) <= _LONGEST_SIDE:
        return ""
    return (
        f"Newer versions of Tatham's Mines refuse the ID of a board of only {_LEAST_CELLS} cells, "
        f"such as 3x3, or with a side over {_LONGEST_SIDE:,}. Older ones play it."
    )


def _format(name: str, serialise: Callable[[Board], str], *extensions: str) -> Format:
    serialise_lines = each(lambda board: f"{serialise(board)}\n".encode())
    return Format(
        name,
        serialise_lines,
        Holds.STREAM,
        Keeps.START,
        extensions,
        warning=_warning,
        least_cells=_LEAST_CELLS,
    )


TATHAM = _format("tatham", game_id, ".tatham")
PLAIN = _format("tatham-plain", lambda board: game_id(board, masked=False))
LINK = _format("tatham-link", lambda board: PAGE + game_id(board))
SAVED_GAME = Reader(_is_saved_game, _read_saved_game)
