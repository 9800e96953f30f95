"""A board's record: the fields that every format with room for them shares."""

import re
from collections.abc import Mapping
from typing import Any

from noguess.generation.request import MAX_SEED, START_RULES
from noguess.model.board import Board, Origin
from noguess.model.errors import InputError, brief, whole_number

VERSION = 1


def board_from(record: Mapping[str, Any]) -> Board:
    """Only `rows` is needed and unknown keys are ignored, but what is stated must be true."""
    if whole_number(record.get("version", VERSION), "record's version", 1) > VERSION:
        raise InputError(
            f"The record is of version {record['version']}, and this release reads up to "
            f"{VERSION}. Upgrade noguess."
        )
    if record.get("shape", "grid") != "grid":
        raise InputError(f"The shape is {brief(record['shape'])}, but only 'grid' is known.")
    if "rows" not in record:
        raise InputError('The record has no "rows".')

    board = Board.from_rows(record["rows"], record.get("start"))
    for key, actual in (("width", board.width), ("height", board.height), ("mines", board.mines)):
        if record.get(key) not in (None, actual):
            raise InputError(
                f"It states {brief(record[key])} for {key}, but its rows make that {actual}."
            )
    return board._made_by(_origin(record, board))


def _origin(record: Mapping[str, Any], board: Board) -> Origin | None:
    """How noguess made the board. Other programs may use the same keys for their own ends."""
    try:
        request = record["request"]
        start = request["start"]
        words = record["method"], request["first_click"], record["release"]
        if board.start is None or not all(map(_is_word, words)):
            return None
        return Origin(
            seed=whole_number(record["seed"], "seed", 0, MAX_SEED),
            index=whole_number(record["index"], "index"),
            method=record["method"],
            start=start if start in START_RULES else board._shape.check(start),
            first_click=request["first_click"],
            release=record["release"],
        )
    except (KeyError, TypeError, InputError):
        return None


def _is_word(value: object) -> bool:
    """Whether it can be written again, in any format, as it stands."""
    return isinstance(value, str) and re.fullmatch(r"[\w.+-]+", value, re.ASCII) is not None
