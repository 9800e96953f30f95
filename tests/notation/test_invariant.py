"""Every line and symbol is accounted for: a grid comes back as it was meant, or is refused."""

import random
import re

import numpy as np
import pytest

import noguess
from noguess import Board, InputError, Position
from noguess.files.reading import as_position
from noguess.notation.legends import parse_legend
from texts import found

SQUARES = ["\N{WHITE LARGE SQUARE}", "\N{BLACK LARGE SQUARE}"]
BLANKS = [*".-_ ", *SQUARES]
STRANGE = [*"+=ozq$%", "\N{LARGE GREEN SQUARE}"]  # These have no meaning of their own.
SYMBOLS = {
    "0": [*"00000/", *BLANKS, *STRANGE[:4]],
    "H": [*"Hh?Ux#X*@", "-1", "-2", *BLANKS, *STRANGE],
    "F": [*"FfF!PMm*", "\N{TRIANGULAR FLAG ON POST}", *STRANGE[:4]],
    "*": [*"***xX#Mm@9", "-1", "\N{BOMB}", *STRANGE[:4]],
}
RULES = [*"=+:\u2500\u2501\u2550\u2014\u53e3"]  # A row of one of these looks like a rule or a word.
MEANINGS = {"0": "0", "H": "covered", "F": "flag", "*": "mine"}


def board_in(rng):
    """It has a mine and a number."""
    height, width = rng.randint(2, 6), rng.randint(3, 7)
    mines = rng.sample(range(height * width), rng.randint(1, height * width // 3))
    return Board.from_array(np.isin(np.arange(height * width), mines).reshape(height, width))


def position_in(rng):
    """It has a covered cell and a number."""
    board, share = board_in(rng), rng.random()
    while True:
        rows = [
            "".join(
                rng.choice("HHHF") if cell == "*" else cell if rng.random() < share else "H"
                for cell in row
            )
            for row in board.rows
        ]
        if re.search("H", "".join(rows)) and re.search("[1-8]", "".join(rows)):
            return Position(rows, board.mines)
        share = rng.random()


def in_whole_rows(draw, rng):
    """A board or a position, and a kind of cell that fills some of its rows and is in no other."""
    while True:
        rows = (value := draw(rng)).rows
        for cell in SYMBOLS:
            if {frozenset(row) for row in rows if cell in row} == {frozenset(cell)}:
                return value, cell


def dressed(value, rng, symbols=SYMBOLS):
    """As someone might type it, with the legend that they had in mind."""
    used = sorted(set("".join(value.rows)) & SYMBOLS.keys())
    table = {}
    while len(set(table.values())) < len(used) or not table:
        table = {cell: rng.choice(symbols[cell]) for cell in used}
    has_blank, is_wide = " " in table.values(), any(len(symbol) > 1 for symbol in table.values())
    between = rng.choice(
        [",", ";", "\t", " | ", ", "]
        + [" ", "  "] * (not (has_blank and is_wide))
        + ["", ""] * (not is_wide)
    )
    is_table, needs_frame = "|" in between, has_blank and not between.strip(" ")
    is_framed = is_table or needs_frame or (not between.strip(" ") and rng.random() < 0.3)
    pad = " " * bool(between)
    lines = [between.join(table.get(cell, cell) for cell in row) for row in value.rows]
    lines = [f"|{pad}{line}{pad}|" for line in lines] if is_framed else lines
    if between in (",", ";", "\t") and not has_blank and rng.random() < 0.2:
        lines = [line + between for line in lines]
    rules = ["+" + "-" * (len(lines[0]) - 2) + "+", "\u2500" * len(lines[0])] * is_framed
    rule = rng.choice([None, None, *rules, *["=" * 20, "-" * 20] * bool(between)])
    above = []
    if (labels := rng.choice([None, None, None, 0, 1, "A"])) is not None:
        names = "ABCDEFG" if labels == "A" else "012345678"[labels:]
        top, after = between.join(names[: value.width]), between or " "
        if is_table:
            above = [f"|   | {top} |", "|---" * (value.width + 1) + "|"]
            lines = [f"| {at} {line}" for at, line in enumerate(lines, 1)]
        else:
            after = " " if is_framed else after
            above = [f"{' ' * (not after.strip(' '))}{after}{' ' * is_framed}{top}"]
            lines = [f"{at}{after}{line}" for at, line in enumerate(lines, labels != 0)]
    elif is_table and rng.random() < 0.5:
        above = ["| " * value.width + "|", "|---" * value.width + "|"]
    elif rule:
        lines = [rule, *lines, rule]
    size = f"{value.width} {value.height}"
    headers = [f"{value.mines}", f"{size} {value.mines}", f"mines: {value.mines}", size]
    headers += [f"# {value.width}x{value.height}/{value.mines}", "My game", "// a comment"]
    headers += [f"# {value.width}x{value.height}/?"]
    above = [*rng.sample(headers, rng.randint(0, 1)), *above]
    legend = ",".join(f"{table[cell].strip() or 'blank'}={MEANINGS[cell]}" for cell in used)
    lines = ["```", *above, *lines, "```"] if rng.random() < 0.1 else [*above, *lines]
    below = rng.choice([[], [], [], [], ["Good luck!"], ["", "Which cell is safe?"]])
    return rng.choice(["\n", "\r\n"]).join([*lines, *below, ""]), legend


def read(text, legend, value):
    options = {"legend": parse_legend(legend)}
    if isinstance(value, Position):
        options |= {"mines": value.mines, "wants_position": True}
    items = found(text, **options)
    try:
        if isinstance(value, Board):
            results = [entry.value for item in items for entry in item.entries()]
        else:
            results = [
                item.content
                if isinstance(item.content, InputError)
                else as_position(item.content, value.mines)
                for item in items
            ]
            for result in results:
                if isinstance(result, Position) and result != value:
                    noguess.deduce(result)  # That no layout fits is a refusal too.
    except InputError as error:
        return [error]
    return results


def is_taken(text, legend, value):
    """True if the value comes back, and false if it is refused. Anything else fails."""
    results = read(text, legend, value)
    is_refused = results and all(isinstance(result, InputError) for result in results)
    assert results == [value] or is_refused, (text, legend)
    return not is_refused


@pytest.mark.parametrize("draw", [position_in, board_in])
@pytest.mark.parametrize("has_legend", [False, True])
def test_the_same_comes_back_or_a_refusal_and_never_a_third_thing(draw, has_legend):
    rng, taken, count = random.Random(1), 0, 600
    for _ in range(count):
        text, legend = dressed(value := draw(rng), rng)
        taken += is_taken(text, legend if has_legend else None, value)
    assert taken > count * (0.95 if has_legend else 0.5)  # Refusing everything would pass too.


@pytest.mark.parametrize("draw", [position_in, board_in])
@pytest.mark.parametrize("has_legend", [False, True])
def test_a_row_that_looks_like_a_rule_is_never_lost(draw, has_legend):
    rng, taken, count = random.Random(2), 0, 120
    for _ in range(count):
        value, cell = in_whole_rows(draw, rng)
        text, legend = dressed(value, rng, {**SYMBOLS, cell: RULES + ["~"] * has_legend})
        taken += is_taken(text, legend if has_legend else None, value)
    assert taken > count * 0.9 or not has_legend
