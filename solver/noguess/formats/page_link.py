"""The links of our own page: a request for a board, a board that it came with, or a position.

The page writes them in `views/assets/links.js`, and makes their boards in `js/src/page/making.ts`.
"""

import re
from typing import Any
from urllib.parse import parse_qsl

import numpy as np

from noguess.model.board import Board
from noguess.model.errors import GaveUpError, InputError, brief, one_of
from noguess.model.shape import Mask, Shape, parse_cell
from noguess.notation.content import Content, View

_REQUEST_KEYS = ("size", "shape", "difficulty", "puzzle", "luck", "seed", "start")
_BOARD_KEYS = ("board", "size", "shape", "puzzle", "total", "start", "givens", "holes", "layout")
_POSITION_KEYS = ("shape", "mines", "position")

LINK = re.compile(
    rf"#((?:{'|'.join(_REQUEST_KEYS)}|board|mines|position)=[-\w=&/~%.,]*[\w~%])", re.ASCII
)


def parse(found: re.Match[str]) -> Content:
    """The board or the position of a match of `LINK`."""
    link = dict(parse_qsl(found[1], keep_blank_values=True))
    is_position, is_given = "position" in link, "board" in link
    keys = _POSITION_KEYS if is_position else _BOARD_KEYS if is_given else _REQUEST_KEYS
    for key in link:
        one_of(key, "link option", keys)
    if is_position:
        mines = _number(link, "mines") if link.get("mines") else None
        return View.of(link["position"].split("/"), mines, link.get("shape", "grid"))
    return _given(link) if is_given else _made(link)


def _number(link: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"\d{1,18}", link[key]):
        raise InputError(f"The link's {key} must be a whole number, not {brief(link[key])}.")
    return int(link[key])


def _made(link: dict[str, str]) -> Board:
    """With luck, it is the board as it was dealt."""
    from noguess.playing.game import Game

    if "seed" not in link:
        raise InputError("This link has no seed, so it names no board. Use the page's Copy link.")
    options: dict[str, Any] = {key: link[key] for key in link.keys() - {"size", "start"}}
    options["seed"] = _number(link, "seed")
    if "start" in link:
        options["start"] = parse_cell(link["start"], "start")
    try:
        game = Game(link.get("size", "beginner"), **options)
        if game.board is None:
            game.open((game.position.height // 2, game.position.width // 2))
    except GaveUpError as error:
        raise InputError(f"The link's board could not be made. {error}") from None
    assert game.board
    return game.board


def _given(link: dict[str, str]) -> Board:
    if not (size := re.fullmatch(r"(\d{1,7})x(\d{1,7})", link.get("size", ""))):
        raise InputError("This link names a board of its page, but does not hold its mines.")
    shape = Shape(int(size[1]), int(size[2]))

    def cells(key: str) -> Mask:
        """Each hex digit is four cells."""
        digits = link.get(key, "")
        if len(digits) != (shape.size + 3) // 4 or digits.strip("0123456789abcdef"):
            raise InputError(f"The link's {key} does not fit a {shape} board. Copy all of it.")
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(digits + "0" * (len(digits) % 2)), "u1"))
        return bits[: shape.size].astype(np.bool_).reshape(shape.height, shape.width)

    start: Any = link.get("start")
    return Board.from_array(
        cells("layout"),
        parse_cell(start, "start") if start else list(map(tuple, np.argwhere(cells("givens")))),
        shape=link.get("shape", "grid"),
        outline=~cells("holes") if "holes" in link else None,
        paper=link.get("puzzle") == "paper",
        tells_total=link.get("total") != "hidden",
    )
