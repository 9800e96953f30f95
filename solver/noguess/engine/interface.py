"""The structs, codes and names that every host shares with the engine.

`solver/c/noguess.h` says what they mean, and the tests hold it to these. The npm package is built
with a copy of them. A code is the place of its name in a tuple here.
"""

from typing import Annotated, Any, Final

import numpy as np

OK, NO, BAD_INPUT, GAVE_UP, BUG = 0, 1, 2, 3, 70
NO_PROBLEM, INVALID, CLASH, NO_ROOM, STOPPED = range(5)

UNSET: Final = -1
COVERED, BLANK, FLAG = -1, -2, -3  # In a board's numbers, the first is a mine.
UNPROVED, IS_SAFE, IS_MINE = range(3)
NEVER: Final = 2**31 - 1  # In `known_after`.

MAX_CELLS: Final = 1_000_000
MAX_NEIGHBOURS: Final = 35
MAX_SEED = MAX_INDEX = 2**53 - 1  # JavaScript reads every whole number up to here exactly.
ROOM_TO_GUESS: Final = 24_000_000

LATTICES: Final = ("grid", "torus", "hex", "knight", "graph")
GRID, TORUS, HEX, KNIGHT, GRAPH = range(5)
START_RULES: Final = ("", "random", "each")
AT_CELL, RANDOM_START, EACH_START = range(3)
FIRST_CLICKS: Final = ("opening", "safe")
OPENING_CLICK, SAFE_CLICK = range(2)
METHODS: Final = ("auto", "reject", "repair", "walk", "prune", "unverified")
AUTO, REJECT, REPAIR, WALK, PRUNE, UNVERIFIED = range(6)
PUZZLES: Final = ("", "paper", "game")
NO_PUZZLE, PAPER_PUZZLE, GAME_PUZZLE = range(3)
DIFFICULTIES: Final = ("easy", "medium", "hard", "extreme")
EASY, MEDIUM, HARD, EXTREME = range(4)
PATTERNS: Final = ("1-1", "1-2", "1-2-1", "1-2-2-1")
FIRST_START, EASIEST_START = range(2)
CHECK_FLAGS, IGNORE_FLAGS, TRUST_FLAGS = range(3)
LUCKS: Final = ("plain", "kind", "cruel")
PLAIN, KIND, CRUEL = range(3)
# Why a guess was chosen, from the reason -1 on.
REASONS: Final = (
    "No layout that fits has a mine there, so no guess is needed.",
    "No later clue can reach this part of the board, so it must be guessed some "
    "time. Every way to play it was tried, and none clears it more often.",
    "Every way to play on was tried, and none wins more often.",
    "If it is a mine, it is half of a 50:50 that no clue can ever split. So trying it "
    "now costs nothing, and may show something.",
    "Of the safer cells, it has the best balance of safety and of what its number "
    "may lead to. This is an estimate: there are too many layouts to try every way to play on.",
    "The most promising cells were each played out on every layout that fits, "
    "and it won the most. This is an estimate: later guesses simply took the safest cell.",
    "No cell is safer, and looking further ahead was of no help here.",
)

# The width, the height and the mines.
PRESETS: Final = {
    "beginner": (9, 9, 10),
    "intermediate": (16, 16, 40),
    "expert": (30, 16, 99),
    "evil": (30, 20, 130),
}


def struct(*groups: tuple[Any, str]) -> np.dtype[Any]:
    """A C struct. Each group is a type, and the names of its fields with spaces between."""
    fields = [(name, kind) for kind, names in groups for name in names.split()]
    return np.dtype((np.record, np.dtype(fields, align=True)))


_INT, _LONG, _FLOAT = "i4", "i8", "f8"
_POINTER = "u8"  # On a platform with 32-bit addresses, the upper half is ignored.
_SHAPE = (_INT, "width height lattice edge_count"), (_POINTER, "holes edges")

PROBLEM = struct((_INT, "code uses_total cell_count reserved"), (_POINTER, "cells"))
SHAPED = struct((_INT, "size reserved"), *_SHAPE)  # How a request, a board and a position begin.
BOARD = struct(
    (_INT, "size tells_total"),
    *_SHAPE,
    (_INT, "start_row start_column paper reserved"),
    (_POINTER, "numbers givens"),
)
REQUEST = struct(
    (_INT, "size mines"),
    *_SHAPE,
    (_INT, "start_row start_column start_rule first_click method puzzle no_total every_opening"),
    (_LONG, "patterns proposals"),
    ((_LONG, (8, 2)), "ranges"),
    (_LONG, "seed index"),
)
RATING = struct(
    (_INT, "size bbbv zini openings islands difficulty depth needs_total stalls hard_stalls"),
    ((_INT, len(PATTERNS)), "patterns"),
    (_LONG, "score"),
)
STEP = struct(
    (_INT, "clue_count safe_count mine_count uses_total pattern is_reduced"),
    (_POINTER, "clues safe_cells mine_cells"),
)
STEPS = struct(
    (_INT, "size step_count wrong_flag_count reserved"), (_POINTER, "steps wrong_flags known_after")
)
POSITION = struct((_INT, "size mines"), *_SHAPE, (_INT, "flags paper"), (_POINTER, "view"))
CHOICE = struct((_INT, "size row column reason"), (_FLOAT, "safety win_chance"))
DRAW = struct((_INT, "size count"), (_LONG, "seed index"))
CLICK = struct((_INT, "size luck row column"), (_LONG, "seed index"))

# A `noguess_engine`, which lies at the start of its workspace. Only Python's binding looks inside.
ENGINE = struct(
    (_LONG, "tag"),  # As a record's: it says which instructions may be used.
    (_INT, "code uses_total cell_count reserved"),  # These and the next are a PROBLEM.
    (_LONG, "cells status"),
    (_LONG, "bottom top end"),  # The addresses between which memory is taken.
    (_LONG, "stop context work"),  # `work` counts the steps since the host was last asked.
    (_LONG, "done candidates"),  # How many boards this call has finished, and drawn.
    (_LONG, "has_solver needed_solver question view mines answer"),  # See `counting.settling`.
    (_LONG, "maker numbers"),  # The addresses of the last request's set-up and board, if they last.
    # These change only the speed, and tests vary them to show that.
    (_LONG, "uses_vectors vector_budget table_budget counting_budget"),
    ((_LONG, (64, 2)), "methods"),  # The keys of some requests, and what their pilots found.
    (_LONG, "length"),
    (("u1", 1024), "text"),
)
Engine = Annotated[Any, ENGINE, 0]
NO_QUESTION, ANY_LAYOUT, ALL_PROVED = range(3)
# What `judge_many` finds of each board.
VERDICTS, RATINGS, LAYOUT_MEASURES, EFFORTS, RUNGS = range(5)
GO_ON, STOP, NOTHING_FITS = range(3)  # What the host may answer.

STRUCTS: Final = {
    "problem": PROBLEM,
    "board": BOARD,
    "request": REQUEST,
    "rating": RATING,
    "step": STEP,
    "steps": STEPS,
    "position": POSITION,
    "choice": CHOICE,
    "draw": DRAW,
    "click": CLICK,
}
