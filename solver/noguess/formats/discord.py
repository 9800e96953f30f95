"""Discord spoilers: messages in which each covered cell is an emoji behind bars."""

from noguess.formats.interface import Format, Holds, Keeps, each
from noguess.model.board import Board
from noguess.notation.content import seen

_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "bomb")
_MOST_CHARACTERS = 2000
_MOST_SYMBOLS = 199  # Each emoji is one, and each spoiler is another.


def _serialise(board: Board) -> bytes:
    """Its messages, split between rows, with a blank line after each but the last."""
    covered = seen(board).numbers < 0
    messages: list[str] = []
    symbols = 0
    for numbers, hidden in zip(board.numbers.tolist(), covered.tolist(), strict=True):
        row = "".join(
            f"||:{_NAMES[number]}:||" if is_hidden else f":{_NAMES[number]}:"
            for number, is_hidden in zip(numbers, hidden, strict=True)
        )
        symbols += (its_symbols := len(numbers) + sum(hidden))
        if messages and symbols <= _MOST_SYMBOLS and len(messages[-1] + row) < _MOST_CHARACTERS:
            messages[-1] += f"\n{row}"
        else:
            messages.append(row)
            symbols = its_symbols
    return ("\n\n".join(messages) + "\n").encode()


DISCORD = Format(
    "discord",
    each(_serialise),
    Holds.ONE,
    Keeps.OPENING,
    (".discord",),
    advice="Where a blank line splits a board, send each part as a message of its own.",
    most_columns=_MOST_SYMBOLS // 2,
)
