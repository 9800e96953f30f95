"""What the page may ask of its worker. `views/assets/types.d.ts` describes questions and answers.

Like `calls`, these also run as they are in Python.
"""

import hashlib
import math
from collections.abc import Iterator
from copy import copy

import numpy as np

from noguess.deduction.analysis import Analysis
from noguess.deduction.verdict import Outcome
from noguess.explaining.explanation import explain
from noguess.explaining.hint_search import HintSearch, timeline_of
from noguess.explaining.hints import Hint
from noguess.explaining.patterns import with_whole_pattern
from noguess.explaining.proof_finder import ProofFinder
from noguess.explaining.steps import Step, step_of
from noguess.explaining.walkthrough import Walkthrough
from noguess.generation.request import choose_seed, parse_spec
from noguess.javascript import calls
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline
from noguess.model.errors import NoGuessError, one_of
from noguess.model.position import Position
from noguess.model.shape import Shape, parse_cell, shape_of
from noguess.probability.probabilities import chances_in
from noguess.views.geometry import geometry_of_rows
from noguess.views.page_data import Data, board_data, proof_data, shape_data, step_data
from noguess.views.words import size_of

_LINK_KEYS = ("size", "shape", "difficulty", "puzzle", "seed", "start")
_REHEARSED_STEPS = tuple(range(0, 60, 5))


def make(link: dict[str, str]) -> Data:
    """The board that a link asks for. If that waits for a first click, it has no layout yet."""
    for key in link:
        one_of(key, "link option", _LINK_KEYS)
    size, text = link.get("size", "beginner"), link.get("seed")
    seed = choose_seed(int(text) if text and text.isdecimal() else text)
    options: Data = {key: link[key] for key in ("shape", "difficulty", "puzzle") if key in link}
    if "start" in link:
        options["start"] = parse_cell(link["start"], "start")
    game = calls.new_game(size, options | {"seed": seed})

    shape, mines = parse_spec(size, link.get("shape", "grid"))
    if game.board:
        data = board_data(game.board, Outcome.NO_GUESS)
    else:
        facts = [size_of(game.position), str(Outcome.NO_GUESS), f"seed {seed}"]
        data = {"facts": facts, "layout": "?" * shape.size, "mines": mines, "start": None}
        data |= {"givens": [], "paper": False, "noGuess": True, "awaitsClick": True}
    if "difficulty" in link:
        data["facts"] = [data["facts"][0], link["difficulty"], *data["facts"][1:]]
    link = link | {"size": size, "seed": str(seed)}
    link = {key: link[key] for key in _LINK_KEYS if key in link}
    name = hashlib.sha256(" ".join([*link.values(), data["layout"]]).encode()).hexdigest()[:24]
    geometry = geometry_of_rows(shape, np.arange(shape.size))
    return data | {"id": name, "link": link, "shape": shape_data(shape, geometry)}


def prove(puzzle: Data) -> Data:
    """The proof of a board that `make` made."""
    rows = _rows(puzzle["layout"].replace("S", "."), puzzle["width"])
    givens = [divmod(cell, puzzle["width"]) for cell in puzzle["givens"]]
    beginning = givens or divmod(puzzle["start"], puzzle["width"])
    board = Board.from_rows(rows, beginning, shape=puzzle["kind"], paper=puzzle["paper"])
    return proof_data(explain(board))


def hint(seen: Data) -> Data:
    """The next step for a player. On paper, the marks that are given must all be right."""
    position, deadline = _position(seen), Deadline(DEFAULT_TIMEOUT)
    analysis, shape = Analysis(position, deadline, seen["paper"]), shape_of(position)
    step = _easiest_on_paper(analysis) if seen["paper"] else _towards_a_safe_cell(analysis, shape)
    wrong = analysis.wrong_flags()
    if step:
        return {"step": step_data(step, shape), "wrong": wrong}
    nothing = Hint(position, (), frozenset(), _mines=frozenset(map(shape.cell, analysis.proved)))
    return {"step": None, "wrong": wrong, "text": str(nothing)}


def chances(seen: Data) -> list[float | None]:
    """Each cell's chance of a mine, or None if it is open."""
    found = chances_in(_position(seen), Deadline(DEFAULT_TIMEOUT))
    return [chance if chance >= 0 else None for chance in found.array.ravel().tolist()]


def rehearse() -> Iterator[None]:
    """Hints for a game that nobody plays, a few at a time: JavaScript is slow until it is warm."""
    board = calls.new_game("expert", {"seed": 1, "start": (8, 15)}).board
    assert board
    play = Walkthrough(board, Deadline(math.inf))
    for _ in play:
        yield
        if play.steps > _REHEARSED_STEPS[-1]:
            return
        if play.steps in _REHEARSED_STEPS:
            faces = "".join(play.timeline.position(play.steps).rows)
            if play.steps % 2:  # Some players set no flags.
                faces = faces.replace("F", "H")
            hint({"faces": faces, "width": 30, "kind": "grid", "mines": 99, "paper": False})


def _towards_a_safe_cell(analysis: Analysis, shape: Shape) -> Step | None:
    """The first step of the easiest way, where the flags that can be proved right cost nothing.

    `Hint.new_steps` chooses its way before it looks at the flags, so it can miss a move that they
    have made plain.
    """
    right_flags = analysis.right_flags()
    with_flags = copy(analysis)
    with_flags.start = analysis.start.copy()
    for flag in right_flags:
        with_flags.start.decide(flag, is_mine=True)
    if not (steps := HintSearch(with_flags).easiest()):
        return None
    flags = frozenset(map(shape.number, analysis.position.flags))
    steps[0]._timeline.unproved_flags = flags - set(right_flags)
    return steps[0]


def _easiest_on_paper(analysis: Analysis) -> Step | None:
    """Here a mine is worth as much as a safe cell: neither shows anything new."""
    knowledge = analysis.start.copy()
    timeline = timeline_of(analysis.position, knowledge)
    timeline.is_paper = True
    proof = ProofFinder(knowledge, analysis.layout, analysis.deadline).easiest()
    return step_of(with_whole_pattern(proof, knowledge), knowledge, timeline, 0) if proof else None


def _position(seen: Data) -> Position:
    return Position(_rows(seen["faces"], seen["width"]), seen["mines"], seen["kind"])


def _rows(faces: str, width: int) -> tuple[str, ...]:
    return tuple(faces[at : at + width] for at in range(0, len(faces), width))


CALLS = (make, prove, hint, chances, rehearse, NoGuessError)
