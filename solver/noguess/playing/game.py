"""A game of Minesweeper to embed in a program."""

import importlib
import os
import threading
import time
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import COVERED
from noguess.generation.boards import generate
from noguess.generation.methods import always_rejects, refuse_impossible, resolve
from noguess.generation.ordinary import draw_boards
from noguess.generation.request import (
    PRESETS,
    REQUEST_DEFAULTS,
    Request,
    RequestKeywords,
    check_indices,
    choose_seed,
    takes_a_request,
)
from noguess.model.board import Board, started
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, yes_or_no
from noguess.model.notebook import svg_of
from noguess.model.position import Position, position_of
from noguess.model.revealing import numbers_in_play, open_at_first, reveal
from noguess.model.shape import Cell, as_graph, shape_of
from noguess.model.starts import Beginning, StartToMake
from noguess.parallel.pool import check_workers

# Keywords of a game that have no bearing on its method.
_IGNORED_BY_WARM_UP = ("seed", "index", "workers", "timeout", "no_guess")
_SECONDS_TO_WARM_UP = 2
_MOST_STARTS = 1024  # `resolve` remembers only some thousands.


class Game:
    """One game. Given a size, it places the mines at the first click, so that no guess is needed.

    It takes `generate`'s keywords, or a ready board. With a ready board or a `start`, the mines are
    placed at once, and the game is no-guess only if the player opens `board.start` first.

    A puzzle, or a ready board with a list of cells as its `start`, begins with its givens open. On
    paper, any other cell shows no number when it is opened.

    With `no_guess=False` the mines are ordinary: those of `random_layouts`, which may need guesses.

    Each move is atomic, so threads may share a game. Once it is won or lost, moves do nothing.
    """

    @takes_a_request
    def __init__(
        self,
        spec: str | int | Board = "beginner",
        *,
        start: StartToMake | Beginning = None,
        seed: int | None = None,
        index: int = 0,
        workers: int | None = None,
        timeout: float | None = DEFAULT_TIMEOUT,
        no_guess: bool = True,
        **keywords: Unpack[RequestKeywords],
    ) -> None:
        asked = REQUEST_DEFAULTS | keywords
        asked["shape"], puzzle = as_graph(asked["shape"]) or asked["shape"], asked["puzzle"]
        self._locks: dict[int, threading.RLock] = {}
        self._board: Board | None = None
        self._exploded: tuple[Cell, ...] = ()
        if isinstance(spec, Board):
            defaults = REQUEST_DEFAULTS | {"seed": None, "index": 0}
            given = {**asked, "seed": seed, "index": index}
            unset = (
                isinstance(it, Hashable) and it == defaults.get(key) for key, it in given.items()
            )
            if not all(unset):
                raise InputError("A ready board has its mines, so it takes no option but `start`.")
            self._shape, self._mines = shape_of(spec), spec.mines
            self._set_board(spec if start is None else started(spec, start))
        else:
            # Refuse now a request that would fail from every first click.
            waits = start is None and puzzle is None
            request = Request.parse(spec, "each" if waits else start, **asked)
            if yes_or_no(no_guess, "no_guess"):
                refuse_impossible(request)
            elif puzzle or request.filters or request.method != "auto":
                raise InputError(
                    "Ordinary mines are placed at random, so with no_guess=False there is no "
                    "puzzle, method, difficulty or other filter to ask for."
                )
            self._shape, self._mines = request.shape, request.mines
            self._options: dict[str, Any] = {
                "spec": spec,
                **asked,
                "outline": request.shape.outline,  # A copy, which the caller cannot change.
                "seed": choose_seed(seed),
                "index": check_indices(index, 1).start,
                "workers": workers if workers is None else check_workers(workers),
                "timeout": check_timeout(timeout),
                "no_guess": no_guess,
            }
            if not waits:
                self._set_board(_make_board(start=start, **self._options))
        self._covered = np.ones(self._shape.size, np.bool_)
        self._flagged = np.zeros(self._shape.size, np.bool_)
        if self._board and self._board.given:
            self._covered = ~open_at_first(self._board)
        self._opened = int(np.count_nonzero(~self._covered))

    def open(self, cell: Cell) -> list[Cell]:
        """Open a cell, and return the safe cells that this opened, nearest first.

        A flagged or open cell is left alone. If the first click raises, as it does when it runs out
        of time, the game is as it was before.
        """
        cell = self._shape.check(cell)
        with self._lock:
            number = self._shape.number(cell)
            if self._board is None and not self._flagged[number]:
                self._set_board(_make_board(start=cell, **self._options))
            return self._open_all([number])

    def flag(self, cell: Cell, flagged: bool | None = None) -> bool:
        """Toggle a covered cell's flag, or set it to `flagged`. Returns whether it now has one."""
        number = self._shape.number(self._shape.check(cell))
        flagged = None if flagged is None else yes_or_no(flagged, "flagged")
        with self._lock:
            if self._covered[number] and not self._is_over():
                self._flagged[number] = not self._flagged[number] if flagged is None else flagged
            return bool(self._flagged[number])

    def chord(self, cell: Cell) -> list[Cell]:
        """If an open number has that many flags around it, open its other neighbours.

        Returns the safe cells that this opened. A wrong flag loses the game.
        """
        number = self._shape.number(self._shape.check(cell))
        around = self._shape.around(number)
        with self._lock:
            if self._covered[number] or self._flagged[around].sum() != self._numbers[number]:
                return []
            return self._open_all(around)

    @property
    def started(self) -> bool:
        """Whether a cell has been opened."""
        with self._lock:
            return self._opened > 0 or self.lost

    @property
    def won(self) -> bool:
        """Whether every safe cell is open. Flags do not matter."""
        with self._lock:
            return 0 < self._opened == self._shape.cell_count - self._mines and not self.lost

    @property
    def lost(self) -> bool:
        return bool(self.exploded)

    @property
    def exploded(self) -> tuple[Cell, ...]:
        """The mines that the losing move hit. A chord can hit several."""
        with self._lock:
            return self._exploded

    @property
    def board(self) -> Board | None:
        """The board, which the player should not see, or None until its mines are placed."""
        with self._lock:
            return self._board

    @property
    def position(self) -> Position:
        """What the player sees now."""
        with self._lock:
            total = None if self._board and not self._board.tells_total else self._mines
            return position_of(self._shape, total, self._shown(), self._flagged)

    def __repr__(self) -> str:
        with self._lock:
            under_way = "playing" if self.started else "unstarted"
            state = "won" if self.won else "lost" if self.lost else under_way
        return f"<Game {self._shape.spec(self._mines)}, {state}>"

    def _repr_svg_(self) -> str:
        return svg_of(self.position)

    def __getstate__(self) -> dict[str, Any]:
        """Only plain values, so that a saved game does not depend on how this class is built."""
        with self._lock:
            board = self._board
            return {
                "options": None if board else self._options,
                "board": board,
                "covered": np.packbits(self._covered).tobytes(),
                "flagged": np.packbits(self._flagged).tobytes(),
                "exploded": self._exploded,
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Game.__init__(self, **(state["options"] or {"spec": state["board"]}))
        for name, cells in (("covered", self._covered), ("flagged", self._flagged)):
            cells[:] = np.unpackbits(np.frombuffer(state[name], np.uint8), count=len(cells))
        self._opened = int(np.count_nonzero(~self._covered))
        self._exploded = state["exploded"]

    @property
    def _lock(self) -> "threading.RLock":
        """One for each process: a fork copies a lock, but not the thread that would release it."""
        process = os.getpid()
        return self._locks.get(process) or self._locks.setdefault(process, threading.RLock())

    def _set_board(self, board: Board) -> None:
        self._numbers = numbers_in_play(board)
        self._is_zero = self._numbers == 0
        self._board = board

    def _shown(self) -> NDArray[np.int8]:
        numbers = self._numbers if self._board else np.int8(0)
        return np.where(self._covered, np.int8(COVERED), numbers)

    def _is_over(self) -> bool:
        return self.won or self.lost

    def _open_all(self, numbers: Iterable[int]) -> list[Cell]:
        if self._is_over():
            return []
        opened: list[Cell] = []
        for number in [number for number in numbers if not self._flagged[number]]:
            if self._numbers[number] == COVERED:
                self._exploded += (self._shape.cell(number),)
            elif self._covered[number]:
                revealed = reveal(self._shape, self._is_zero, self._covered, number)
                self._flagged[revealed] = False  # A zero has shown these flags to be wrong.
                opened += self._shape.cells(revealed)
        self._opened += len(opened)
        return opened


def _make_board(no_guess: bool, **options: Any) -> Board:
    if no_guess:
        return generate(**options)
    indices = check_indices(options["index"], 1)
    request = Request.parse(
        options["spec"], options["start"], **{it: options[it] for it in REQUEST_DEFAULTS}
    )
    return draw_boards(request, options["seed"], indices)[0]


def warm_up(*specs: str | int, **options: Any) -> None:
    """Do now what would otherwise delay a first click: load the engine, and choose the method.

    With no sizes, it does so for the presets. `options` are the keywords that the games will have.
    The method is chosen by a short trial run, which depends on the start. Without a `start`, it
    runs that of the centre, and then others for about two seconds a size.
    """
    asked = {name: value for name, value in options.items() if name not in _IGNORED_BY_WARM_UP}
    timeout = check_timeout(options.get("timeout", DEFAULT_TIMEOUT))
    importlib.import_module("pysat.solvers")  # For the rare layout that the engine leaves open.
    for spec in specs or PRESETS:
        waits = asked.get("start") is None and not asked.get("puzzle")
        request = Request.parse(spec, **(asked | {"start": "each"} if waits else asked))
        refuse_impossible(request)
        requests = _by_first_click(request) if waits else [request]
        ends = time.monotonic() + _SECONDS_TO_WARM_UP
        for request in requests:
            with suppress(InputError):  # No board begins there, and that click will say so.
                resolve(request, timeout)
            if always_rejects(request) or time.monotonic() > ends:
                break
    Game("2x2/0").open((0, 0))


def _by_first_click(request: Request) -> list[Request]:
    """The request from each of its starts: the centre, the corners, and then the rest."""
    shape = request.shape
    corners = [(row, column) for row in (0, shape.height - 1) for column in (0, shape.width - 1)]
    others = shape.cells(np.flatnonzero(~shape.is_hole)[:_MOST_STARTS])
    return [replace(request, start=it) for it in dict.fromkeys([shape.centre, *corners, *others])]
