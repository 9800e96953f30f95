"""`noguess convert`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.boards import board_items
from noguess.cli.options import (
    START_HELP,
    Force,
    From,
    Inputs,
    Legend,
    Mines,
    Output,
    OutputFormat,
    Paper,
    board_writer,
    start_to_play,
)
from noguess.cli.status import Status
from noguess.files.overwriting import inputs_among, lost_in_rewriting
from noguess.files.reading import Item, Place, read_options
from noguess.files.writing import RefusedError, Writer
from noguess.formats.interface import Keeps
from noguess.model.board import Board, words_of
from noguess.model.errors import InputError, NoGuessError
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import shape_of
from noguess.model.starts import Beginning
from noguess.notation.content import Content, Played, ReadOptions, View, seen
from noguess.views.words import counted


def convert(
    inputs: Inputs,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW,COL", help=START_HELP),
    ] = None,
    paper: Paper = False,
    mines: Mines = None,
    from_: From = None,
    legend: Legend = None,
    output: Output = None,
    format: OutputFormat = None,
    force: Force = False,
) -> Status:
    """Write boards or positions in another format.

    With --force, the output may be one of the inputs, to give boards a start or to merge files.
    That is refused if the file would change its format, or lose a board or a key of its records.
    """
    chosen_start: Beginning | None = start_to_play(start)
    options = read_options(from_, legend)
    # A draft, as the output may also be an input.
    with board_writer(output, format, force, draft=True) as writer:
        conversion = _Conversion(writer, chosen_start, mines)
        for item in board_items(inputs, options, chosen_start, paper, mines):
            conversion.take(item)
        if not writer.count:
            raise InputError("Nothing was converted.")
        for _, file in inputs_among(inputs, writer.replaced_files()):
            if why := conversion.why_not_replace(file, options):
                raise InputError(
                    f"{file} is an input, and is left as it was: {why}. Choose another output."
                )
    if conversion.lost_play:
        console.say(
            f"{writer.format.name} keeps the mines of a game in progress, but not its open cells "
            "and flags. mine and board keep both."
        )
    if writer.count > 1 or conversion.failures:
        left_out = f", and left out {conversion.failures:,}" if conversion.failures else ""
        console.say(f"Wrote {counted(writer.count, 'board')} as {writer.format.name}{left_out}.")
    return Status.BAD_INPUT if conversion.failures else Status.YES


class _Conversion:
    """Writes what can be written, and complains of the rest."""

    def __init__(self, writer: Writer, start: Beginning | None, mines: int | None) -> None:
        self.failures = 0
        self.lost_play = False
        self._writer, self._start, self._mines = writer, start, mines
        self._takes_clues_alone = writer.format.keeps in (Keeps.VIEW, Keeps.CLUES)

    def take(self, item: Item) -> None:
        content: Content | NoGuessError = item.content
        if isinstance(content, View) and content.is_puzzle and not self._takes_clues_alone:
            content = next(item.entries()).real_value
        if isinstance(content, NoGuessError):
            self._fail(content)
        elif not isinstance(content, PackedBoards):
            self._take_one(Place(item.source, item.place), content)
        elif not self._take_all(content):
            for place, board in enumerate(content, item.place):
                self._take_one(Place(item.source, place), board)

    def why_not_replace(self, file: Path, options: ReadOptions) -> str | None:
        """An input may be written over only in its own format, and only with all that it holds."""
        if self.failures or self.lost_play or self._writer.losses.major():
            return "part of it would have been lost"
        return lost_in_rewriting(file, self._writer.format, options)

    def _take_all(self, boards: PackedBoards) -> bool:
        """False if they must go one by one, so that each can say what is wrong."""
        if self._start is None:
            with suppress(RefusedError):
                self._writer.write(boards)
                return True
        return False

    def _take_one(self, place: Place, content: Board | View) -> None:
        try:
            value = self._to_write(content)
        except InputError as error:
            return self._fail(f"{place.named('board')}: {error}")
        try:
            return self._writer.write(value)
        except RefusedError as error:  # Any other fault in writing ends the command.
            return self._fail(f"{place.named('board')}: {error}")

    def _to_write(self, content: Board | View) -> Board | Position:
        if isinstance(content, Board):
            return content if self._start is None else content.with_start(self._start)
        board, position = content.board, content.position
        if not isinstance(board, Board) or self._mines is not None:
            total = position.mines if self._mines is None else self._mines
            if isinstance(board, InputError) and total is None:
                raise InputError(f"{board} If it is a position, give its total with --mines N.")
            if self._start is not None:
                raise InputError("This is a position, which cannot be given a start.")
            return replace(position, mines=total)
        # Without a total, it was a board that could merely have been a position too.
        if self._start is not None or position.mines is None or position == seen(board):
            return self._to_write(board)
        format = self._writer.format
        if format.keeps is Keeps.LOOKS and format.serialise_position:
            return position
        self.lost_play |= format.keeps not in (Keeps.OPENING, Keeps.VIEW, Keeps.CLUES)
        return Played(shape_of(board), words_of(board).tobytes(), board.start, position=position)

    def _fail(self, why: NoGuessError | str) -> None:
        console.complain(InputError(why))
        self.failures += 1
