"""What a release promises, in forms that later releases can be held to.

Run this file under a release, with a new folder as its argument, to keep that release's pickles,
its public names and a killed Parquet run.
"""

import enum
import inspect
import json
import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence, Set
from pathlib import Path

import networkx
import numpy as np
import typer

import noguess
from noguess.cli.main import app
from noguess.explaining.parts import Part

KILLED_RUN = ["generate", "100x100/20", "--method", "reject", "--seed", "7", "--count", "100000"]
LOST_GAME = """Width: 3
Height: 2
Board:
00*
000
0.00 lc (8 8)
0.00 lr (8 8)
1.00 lc (40 8)
1.00 lr (40 8)
"""


def surface():
    """Every public name, with its arguments or its flags."""
    found = {}
    for name in noguess.__all__:
        value = getattr(noguess, name)
        is_made_by_users = name in ("Game", "Position") or not isinstance(value, type)
        found[name] = _arguments(value) if is_made_by_users else []
        if isinstance(value, type):
            fields = getattr(value, "__dataclass_fields__", {})
            for member in {*dir(value), *fields} - {*dir(str), *dir(Exception)} | {"index"}:
                if not member.startswith("_") and (hasattr(value, member) or member in fields):
                    found[f"{name}.{member}"] = _arguments(getattr(value, member, None))
    group = typer.main.get_command(app)
    for name in group.list_commands(None):
        options = group.get_command(None, name).params
        found[f"noguess {name}"] = [
            flag if flag.startswith("-") else f"argument {place}"
            for place, option in enumerate(options)
            for flag in option.opts
        ]
    return dict(sorted(found.items()))


def _arguments(function):
    if not (
        inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)
    ):
        return []
    return [
        ("keyword" if each.kind is each.KEYWORD_ONLY else str(place))
        + f" {each.name}"
        + ("" if each.default is each.empty else f"={each.default!r}")
        for place, each in enumerate(inspect.signature(function).parameters.values())
    ]


def described(value, names):
    """A value as JSON, by all of its attributes that are among the `names` of a surface."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, np.ndarray):
        return repr(value.tolist())
    if isinstance(value, Set):
        return sorted(described(each, names) for each in value)
    if isinstance(value, Part):  # Its repr has a set in it.
        return described(vars(value), names)
    if isinstance(value, Mapping):
        return {str(key): described(each, names) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [described(each, names) for each in value]
    kind = next((each.__name__ for each in type(value).__mro__ if each.__name__ in names), None)
    if kind is None:
        return repr(value)
    members = [name.partition(".")[2] for name in names if name.startswith(f"{kind}.")]
    found = {name: getattr(value, name) for name in members}
    found = {name: described(each, names) for name, each in found.items() if not callable(each)}
    if isinstance(value, Sequence):
        found["items"] = [described(each, names) for each in value]
    return {"class": kind, "text": str(value) if isinstance(value, Exception) else "", **found}


def values():
    """One of every public value, in each of the forms that it takes inside."""
    board = noguess.generate("6x5/5", seed=7, difficulty="medium")
    stuck = noguess.Board.from_rows(["..*", "..."], start=(0, 0))
    batch = noguess.generate_many("5x4/3", 3, start="each", seed=7)
    layouts = noguess.random_layouts("5x4/4", 4, start=(0, 0), seed=7)
    position = noguess.Position(["000", "121", "FHH"], 2)
    game = noguess.Game("6x5/5", seed=7)
    game.open((0, 0))
    game.flag(min(game.position.covered))
    unstarted = noguess.Game("6x5/5", seed=7, shape="hex", bbbv=(2, 20))
    unstarted.flag((4, 5))
    lost = noguess.Game(stuck)
    lost.open((0, 2))
    survey = noguess.survey("5x4/3..4", 50, seed=7)
    return {
        "board": board,
        "walked board": noguess.generate("6x5/8", seed=7, proposals=20, start="random"),
        "board on a graph": noguess.generate(2, shape=networkx.cycle_graph(8), seed=7),
        "board with no start": stuck.with_start(None),
        "batch": batch,
        "unique batch": noguess.generate_many("3x3/1", 3, start=(0, 0), seed=7, unique=True),
        "position": position,
        "hex position": noguess.Position(["1H", "HH"], 1, "hex"),
        "outcome": noguess.Outcome.NEEDS_GUESS,
        "difficulty": noguess.Difficulty.HARD,
        "verdict": noguess.verify(stuck),
        "verdict for any start": noguess.verify(board, "any"),
        "verdict of many": next(each for each in noguess.verify_many(layouts, (0, 0)) if not each),
        "verdicts of a batch": noguess.verify_many(batch),
        "verdicts of an array": noguess.verify_many(layouts, (0, 0)),
        "verdicts by sat": noguess.verify_many([board, stuck], engine="sat"),
        "rating": noguess.rate(board),
        "rating for any start": noguess.rate(board, "any"),
        "ratings of a batch": noguess.rate_many(batch),
        "ratings of an array": noguess.rate_many(layouts, (0, 0))[1:],
        "ratings for any start": noguess.rate_many([board, stuck], "any"),
        "explanation": noguess.explain(board),
        "explanation of a guess": noguess.explain(stuck),
        "step": noguess.explain(board)[1],
        "hint": noguess.hint(position),
        "deduction": noguess.deduce(position),
        "probabilities": noguess.probabilities(noguess.Position(["1HH", "HHH"], 2)),
        "labelled position": next(noguess.positions(board, probabilities=True)),
        "puzzle": noguess.generate("5x4/5", seed=7, puzzle="paper", no_total=True),
        "batch of puzzles": noguess.generate_many("5x4/5", 2, seed=7, puzzle="game"),
        "board with a hole": noguess.Board.from_rows(["..*", ".~."], start=(0, 0)),
        "solution": noguess.solve(position),
        "guess": noguess.best_guess(noguess.Position(["1HH", "HHH"], 2)),
        "win rate": noguess.autoplay("5x4/3", 20, seed=7),
        "review": _review(),
        "survey": survey,
        "row of a survey": survey[0],
        "game in play": game,
        "game before the first click": unstarted,
        "lost game": lost,
        "error": noguess.NoGuessError("Something went wrong."),
        "input error": _raised(noguess.generate, "3x3/9"),
        "clash": _raised(noguess.hint, noguess.Position(["2H"], 1)),
        "giving up": _raised(
            noguess.generate_many, "3x1/1", 2, start="each", first_click="safe", timeout=0.05
        ),
    }


def _review():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.rawvf")).write_text(LOST_GAME)
        return noguess.review(path)


def _raised(function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except noguess.NoGuessError as error:
        return error
    raise AssertionError("It did not raise.")


def keep(folder):
    folder.mkdir()
    names = surface()
    pickles = {name: pickle.dumps(value) for name, value in values().items()}
    (folder / "values.pickle").write_bytes(pickle.dumps(pickles))
    descriptions = {name: described(pickle.loads(each), names) for name, each in pickles.items()}
    for name, content in (("surface", names), ("values", descriptions)):
        lines = (f"{json.dumps(key)}: {json.dumps(each)}" for key, each in content.items())
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

    command = [sys.executable, "-m", "noguess", *KILLED_RUN, "--output", "killed.parquet"]
    with subprocess.Popen(command, cwd=folder, env=os.environ) as run:
        # Its marker has a line of advice, the plan, and then a line for some boards.
        while not any(each.read_bytes().count(b"\n") > 2 for each in folder.glob("*.unfinished")):
            time.sleep(0.001)
        run.kill()


if __name__ == "__main__":
    keep(Path(sys.argv[1]))
