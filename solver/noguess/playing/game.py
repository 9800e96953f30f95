"""A game of Minesweeper to embed in a program."""

import importlib
import os
import threading
import time
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from noguess.engine.interface import COVERED, LUCKS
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
from noguess.model.errors import InputError, one_of, yes_or_no
from noguess.model.notebook import svg_of
from noguess.model.position import Position, position_of
from noguess.model.revealing import numbers_in_play, open_at_first, reveal
from noguess.model.shape import Cell, as_graph, shape_of
from noguess.model.starts import Beginning, StartToMake
from noguess.parallel.pool import check_workers
from noguess.playing.luck import Luck

# Keywords of a game that have no bearing on its method.
_IGNORED_BY_WARM_UP = ("seed", "index", "workers", "timeout", "no_guess", "luck")
_SECONDS_TO_WARM_UP = 2
_MOST_STARTS = 1024  # `resolve` remembers only some thousands.


class _Move(NamedTuple):
    """A move that changed something, and all that it takes to undo it. Cells are by number."""

    name: str  # That of its method.
    cell: int
    board: Board | None  # As it was before.
    opened: list[int]
    toggled: list[int]  # The flags that it put on or took off.
    forced: list[int]  # Its clicks that were forced guesses.


class Game:
    """One game. Given a size, it places the mines at the first click, so that no guess is needed.

    It takes `generate`'s keywords, or a ready board. With a ready board or a `start`, the mines are
    placed at once, and the game is no-guess only if the player opens `board.start` first.

    A puzzle, or a ready board with a list of cells as its `start`, begins with its givens open. On
    paper, any other cell shows no number when it is opened.

    With `no_guess=False` the mines are ordinary: those of `random_layouts`, which may need guesses.

    `luck` says what a click finds on a cell that cannot be proved. With "kind" or "cruel", it is
    safe if no cell can be proved safe. If one can, "kind" leaves it as dealt and "cruel" makes it a
    mine. The layout is then drawn again, evenly among those that fit. Such a game has ordinary
    mines, unless it is given a board, `no_guess=True`, a puzzle, a method or a filter.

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
        no_guess: bool | None = None,
        luck: str = "plain",
        **keywords: Unpack[RequestKeywords],
    ) -> None:
        asked = REQUEST_DEFAULTS | keywords
        asked["shape"], puzzle = as_graph(asked["shape"]) or asked["shape"], asked["puzzle"]
        self._locks: dict[int, threading.RLock] = {}
        self._board: Board | None = None
        self._exploded: tuple[Cell, ...] = ()
        self._history: list[_Move] = []
        self._options: dict[str, Any] | None = None  # If the first click is to place the mines.
        is_plain = one_of(luck, "luck", LUCKS) == "plain"
        chosen = choose_seed(seed), check_indices(index, 1).start, check_timeout(timeout)
        self._luck = Luck(str(luck), *chosen)
        if isinstance(spec, Board):
            defaults = REQUEST_DEFAULTS | {"seed": None, "index": 0}
            given = {**asked, "seed": seed, "index": index} if is_plain else asked
            unset = (
                isinstance(it, Hashable) and it == defaults.get(key) for key, it in given.items()
            )
            if not all(unset):
                raise InputError(
                    "A ready board has its mines, so it takes no option but `start`, or `luck` "
                    "and its `seed`."
                )
            self._shape, self._mines = shape_of(spec), spec.mines
            self._set_board(spec if start is None else started(spec, start))
        else:
            # Refuse now a request that would fail from every first click.
            waits = start is None and puzzle is None
            request = Request.parse(spec, "each" if waits else start, **asked)
            is_special = bool(puzzle or request.filters or request.method != "auto")
            no_guess = (is_plain or is_special) if no_guess is None else no_guess
            if yes_or_no(no_guess, "no_guess"):
                refuse_impossible(request)
            elif is_special:
                raise InputError(
                    "Ordinary mines are placed at random, so with no_guess=False there is no "
                    "puzzle, method, difficulty or other filter to ask for."
                )
            self._shape, self._mines = request.shape, request.mines
            options: dict[str, Any] = {
                "spec": spec,
                **asked,
                "outline": request.shape.outline,  # A copy, which the caller cannot change.
                "seed": self._luck.seed,
                "index": self._luck.index,
                "workers": workers if workers is None else check_workers(workers),
                "timeout": self._luck.timeout,
                "no_guess": no_guess,
            }
            if waits:
                self._options = options
            else:
                self._set_board(_make_board(start=start, **options))
        if not is_plain and self._board and not self._board.tells_total:
            raise InputError(f'luck="{luck}" keeps to the mine total, which this puzzle hides.')
        self._covered = np.ones(self._shape.size, np.bool_)
        self._flagged = np.zeros(self._shape.size, np.bool_)
        if self._board and self._board.given:
            self._covered = ~open_at_first(self._board)
        self._opened = int(np.count_nonzero(~self._covered))

    def open(self, cell: Cell) -> list[Cell]:
        """Open a cell, and return the safe cells that this opened, nearest first.

        A flagged or open cell is left alone. If a move raises, as it does when it runs out of time,
        the game is as it was before.
        """
        number = self._shape.number(self._shape.check(cell))
        with self._lock:
            return self._play("open", number, [number])

    def flag(self, cell: Cell, flagged: bool | None = None) -> bool:
        """Toggle a covered cell's flag, or set it to `flagged`. Returns whether it now has one."""
        number = self._shape.number(self._shape.check(cell))
        flagged = None if flagged is None else yes_or_no(flagged, "flagged")
        with self._lock:
            if self._covered[number] and flagged != self._flagged[number] and not self._is_over():
                self._flagged[number] ^= True
                self._history.append(_Move("flag", number, self._board, [], [number], []))
            return bool(self._flagged[number])

    def chord(self, cell: Cell) -> list[Cell]:
        """If an open number has that many flags around it, open its other neighbours.

        Returns the safe cells that this opened. A wrong flag loses the game, unless luck saves it:
        with luck, a chord is just its clicks, in reading order.
        """
        number = self._shape.number(self._shape.check(cell))
        around = self._shape.around(number)
        with self._lock:
            if self._covered[number] or self._flagged[around].sum() != self._numbers[number]:
                return []
            return self._play("chord", number, around if self._is_plain else sorted(around))

    def undo(self) -> bool:
        """Take back the last of the `moves`, even one that ended the game. False if there is none.

        The layout goes back too, so the same move would turn out the same again.
        """
        with self._lock:
            if not self._history:
                return False
            self._take_back(self._history.pop())
            return True

    @property
    def moves(self) -> tuple[tuple[str, Cell], ...]:
        """Those that changed something, as in ("open", (3, 4)). With `seed`, they replay it."""
        with self._lock:
            return tuple((move.name, self._shape.cell(move.cell)) for move in self._history)

    @property
    def forced_guesses(self) -> tuple[Cell, ...] | None:
        """The cells that were clicked when none was provably safe. Plain games do not look."""
        with self._lock:
            forced = (self._shape.cell(cell) for move in self._history for cell in move.forced)
            return None if self._is_plain else tuple(forced)

    @property
    def luck(self) -> str:
        return self._luck.name

    @property
    def seed(self) -> int | None:
        """The one that was given or chosen. A plain game of a ready board has the board's."""
        with self._lock:
            return self._board.seed if self._is_plain and self._board else self._luck.seed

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
                "options": self._options,
                "luck": tuple(self._luck),
                "history": list(map(tuple, self._history)),
                "board": board,
                "covered": np.packbits(self._covered).tobytes(),
                "flagged": np.packbits(self._flagged).tobytes(),
                "exploded": self._exploded,
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        Game.__init__(self, **(state["options"] or {"spec": state["board"]}))
        self._set_board(state["board"])
        self._luck = Luck(*state.get("luck", self._luck))  # Up to release 0.3 there was none.
        self._history = [_Move(*move) for move in state.get("history", ())]
        for name, cells in (("covered", self._covered), ("flagged", self._flagged)):
            cells[:] = np.unpackbits(np.frombuffer(state[name], np.uint8), count=len(cells))
        self._opened = int(np.count_nonzero(~self._covered))
        self._exploded = state["exploded"]

    @property
    def _lock(self) -> "threading.RLock":
        """One for each process: a fork copies a lock, but not the thread that would release it."""
        process = os.getpid()
        return self._locks.get(process) or self._locks.setdefault(process, threading.RLock())

    @property
    def _is_plain(self) -> bool:
        return self._luck.name == "plain"

    def _set_board(self, board: Board | None) -> None:
        if board and board is not self._board:
            self._numbers = numbers_in_play(board)
            self._is_zero = self._numbers == 0
        self._board = board

    def _shown(self) -> NDArray[np.int8]:
        numbers = self._numbers if self._board else np.int8(0)
        return np.where(self._covered, np.int8(COVERED), numbers)

    def _is_over(self) -> bool:
        return self.won or self.lost

    def _play(self, name: str, cell: int, clicks: list[int]) -> list[Cell]:
        if self._is_over():
            return []
        move = _Move(name, cell, self._board, [], [], [])
        try:
            for click in [click for click in clicks if not self._flagged[click]]:
                if self._covered[click] and (self._is_plain or not self._is_over()):
                    self._click(click, move)
        except BaseException:
            self._take_back(move)
            raise
        if move.opened or self._exploded:
            self._history.append(move)
        return [divmod(number, self._shape.width) for number in move.opened]

    def _click(self, number: int, move: _Move) -> None:
        board, cell = self._board, self._shape.cell(number)
        if board is None:
            self._set_board(_make_board(start=cell, **self._options or {}))
        elif not self._is_plain and (self._opened or cell != board.start):  # A start is safe.
            redrawn, is_forced = self._luck.decide(board, self._numbers, self._shown(), cell)
            self._set_board(redrawn)
            move.forced.extend([number] * is_forced)
        if self._numbers[number] == COVERED:
            self._exploded += (cell,)
            return
        revealed = reveal(self._shape, self._is_zero, self._covered, number)
        move.opened.extend(revealed.tolist())
        self._opened += len(revealed)
        if len(revealed) > 1:  # A zero may have shown some flags to be wrong.
            move.toggled.extend(revealed[self._flagged[revealed]].tolist())
            self._flagged[revealed] = False

    def _take_back(self, move: _Move) -> None:
        self._set_board(move.board)
        self._covered[move.opened] = True
        self._flagged[move.toggled] ^= True
        self._opened -= len(move.opened)
        self._exploded = ()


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
