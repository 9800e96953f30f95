"""A page on which boards can be played. A batch becomes one puzzle pack."""

from collections.abc import Iterator

from noguess.formats.interface import Format, Holds, Keeps, Parts
from noguess.model.errors import InputError
from noguess.views.limits import LONGEST_SIDE, MOST_PAGE_BOARDS, MOST_PAGE_CELLS


def _serialise(parts: Parts) -> Iterator[bytes]:
    from noguess.explaining.explanation import explain
    from noguess.views import page

    boards = [board for part in parts for board in part]
    for place, board in enumerate(boards):
        if board.start is None and board.given is None:
            which = f"board {place}" if len(boards) > 1 else "this board"
            raise InputError(
                f"A page is played from the start, and {which} has none. "
                "Save it as boards.jsonl, and run `noguess convert boards.jsonl --start ROW,COL "
                "--output game.html` (in Python, use board.with_start)."
            )
    yield page.draw([explain(board) for board in boards], "play").encode()


HTML = Format(
    "html",
    _serialise,
    Holds.WHOLE,
    Keeps.LOOKS,
    (".html", ".htm"),
    any_shape=True,
    most_boards=MOST_PAGE_BOARDS,
    most_cells=MOST_PAGE_CELLS,
    most_columns=LONGEST_SIDE,
    most_rows=LONGEST_SIDE,
)
