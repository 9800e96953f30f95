"""Whatever is passed for any argument of the public API, it works or raises our own error."""

import inspect
from collections.abc import Iterator

import numpy as np
import pytest

import noguess
from noguess import Board, Game, Position

HUGE = 10**5000  # Python refuses to print it.
ODD = {
    "huge": HUGE,
    "minus huge": -HUGE,
    "huge cell": (HUGE, 0),
    "huge range": (0, HUGE),
    "huge both": (HUGE, HUGE),
    "array": np.array([1, 0, 1]),
    "array of text": np.array(["a", "b"]),
    "scalar array": np.array(0.5),
    "nan": float("nan"),
    "object": object(),
    "bytes": b"\xff",
    "dict": {1: 2},
    "ragged": [[1], [1, 2]],
    "pair of arrays": (np.zeros(2), np.zeros(2)),
}
BOARD = Board.from_rows(["...", "...", "..*"], start=(0, 0))
POSITION = Position(("01H", "01H"), 1)
TASK = {"metadata": {"kind": "mines", "view": ["01H", "01H"], "mines": 1}}
SOUND = {
    "spec": "9x9/10",
    "specs": "9x9/10",
    "count": 1,
    "samples": 1,
    "seed": 1,
    "workers": 1,
    "board": BOARD,
    "boards": [BOARD],
    "position": POSITION,
    "matrix": ["EM"],
    "cell": (0, 0),
    "mask": [[0, 1]],
    "rows": ["11", "11"],
    "path": "boards.jsonl",
}
# Each callable, and those of its sound arguments that are not the usual ones.
CALLS = {
    **{
        name: (function, {})
        for name in noguess.__all__
        if inspect.isfunction(function := getattr(noguess, name))
    },
    "positions": (noguess.positions, {"boards": [Board.from_rows(["..*", "..."], start=(0, 0))]}),
    "hint": (noguess.hint, {"cell": (0, 2)}),
    "grade": (noguess.grade, {"task": TASK, "reply": "[(0, 2)]"}),
    "autoplay": (noguess.autoplay, {"games": 3, "boards": None}),
    "autoplay of boards": (noguess.autoplay, {"boards": [BOARD], "spec": "beginner", "seed": None}),
    "review": (noguess.review, {"path": "game.rawvf"}),
    "write": (noguess.write, {"force": True}),
    "warm_up": (lambda spec, bbbv=None: noguess.warm_up(spec, bbbv=bbbv), {}),
    "Position": (Position, {"rows": ["1H"], "mines": 1}),
    "Board.from_array": (Board.from_array, {}),
    "Board.from_rows": (Board.from_rows, {"rows": [".*"]}),
    "Board.with_start": (BOARD.with_start, {"start": None}),
    "Game": (Game, {"start": (0, 0)}),
    "Game of a board": (Game, {"spec": BOARD, "seed": None}),
    **{f"Game.{move}": (getattr(Game(BOARD), move), {}) for move in ("open", "chord")},
    "Game.flag": (Game(BOARD).flag, {}),
    "Survey.plot": (lambda rungs=False: plot(rungs), {}),
}


def plot(rungs):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    noguess.survey("9x9/10", 1, seed=1, workers=1).plot(figure.add_subplot(), rungs=rungs)


def call(function, arguments):
    result = function(**arguments)
    if isinstance(result, Iterator):
        next(result, None)


@pytest.mark.parametrize("name", CALLS)
def test_odd_values_raise_only_our_errors(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    noguess.write([BOARD], SOUND["path"])
    (tmp_path / "game.rawvf").write_text("Width: 2\nHeight: 1\nBoard:\n0*\n0 lr (0 0)\n")
    function, special = CALLS[name]
    parameters = inspect.signature(function).parameters
    sound = {key: value for key, value in SOUND.items() if key in parameters} | special
    call(function, sound)
    escaped = []
    for parameter in parameters:
        for label, value in ODD.items():
            try:
                call(function, sound | {parameter: value})
            except noguess.InputError:
                pass
            except Exception as error:
                escaped.append(f"{parameter}={label}: {error!r:.80}")
    assert not escaped, "\n".join(escaped)
