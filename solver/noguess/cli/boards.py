"""The boards of a command's inputs, as --start, --paper and --mines say to take them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from noguess.files.reading import Item, Place, items
from noguess.model.board import Board, beginning_at
from noguess.model.errors import InputError, whole_number
from noguess.model.packed import PackedBoards
from noguess.model.position import cells_where
from noguess.model.starts import StartToPlay, is_any
from noguess.notation.content import ReadOptions, View
from noguess.views.words import counted


def board_items(
    inputs: Iterable[str], options: ReadOptions, start: StartToPlay, paper: bool, mines: int | None
) -> Iterator[Item]:
    """What `items` gives, but with the total told and, if `paper`, all of it as paper puzzles."""
    return taken(items(inputs, board_options(options, start, paper, mines)), start, paper, mines)


def board_options(
    options: ReadOptions, start: StartToPlay, paper: bool, mines: int | None
) -> ReadOptions:
    if mines is not None:
        whole_number(mines, "mine total")
    if paper and is_any(start):
        raise InputError("On paper the givens are all the clues, so --start any has none to try.")
    return options._replace(mines=mines, wants_position=paper and start is None)


def taken(
    read: Iterable[Item], start: StartToPlay, paper: bool, mines: int | None
) -> Iterator[Item]:
    for item in read:
        if isinstance(item.content, PackedBoards) and (paper or mines is not None):
            for place, board in enumerate(item.content, item.place):
                yield _taken(Item(item.source, place, board), start, paper, mines)
        else:
            yield _taken(item, start, paper, mines)


def board_format(format: str | None, as_json: bool) -> str | None:
    """The format to write boards in, as --format and --json name it."""
    if as_json and format not in (None, "jsonl"):
        raise InputError(f"--json is --format jsonl, so it cannot go with --format {format}.")
    return "jsonl" if as_json else format


def _taken(item: Item, start: StartToPlay, paper: bool, mines: int | None) -> Item:
    content = item.content
    try:
        if isinstance(content, View) and isinstance(content.board, Board):
            content = content._replace(board=_miscount(content.board, mines) or content.board)
        if isinstance(content, View) and (paper or content.is_puzzle):
            content = _as_puzzle(content, start, mines)
        if isinstance(content, Board):
            content = _board_taken(content, start, paper, mines)
    except InputError as error:
        content = InputError(f"{Place(item.source, item.place).named('board')}: {error}")
    return item._replace(content=content)


def _as_puzzle(view: View, start: StartToPlay, mines: int | None) -> Board | View:
    position, board = view.position, view.board
    if isinstance(board, Board) and start is not None:
        return board
    if start is not None:
        raise InputError("This puzzle's clues are its givens, so it cannot be given a start.")
    if isinstance(board, Board) and position.mines is not None:  # The file has the solution too.
        return board.with_start(list(cells_where(position, position.numbers >= 0)))
    total = position.mines if mines is None else mines
    return View(replace(position, mines=total), legend=view.legend, is_puzzle=True)


def _miscount(board: Board, mines: int | None) -> InputError | None:
    if mines in (None, board.mines):
        return None
    return InputError(f"It has {counted(board.mines, 'mine')}, not {mines:,}.")


def _board_taken(board: Board, start: StartToPlay, paper: bool, mines: int | None) -> Board:
    if error := _miscount(board, mines):
        raise error
    tells_total = board.tells_total or mines is not None
    if not paper:
        return board if tells_total == board.tells_total else replace(board, tells_total=True)
    if start is None and (start := board.start or board.given) is None:
        raise InputError("The board has no start, so no clues. Give each with --start ROW,COL.")
    return beginning_at(board, start or [], True, tells_total)
