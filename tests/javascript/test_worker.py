"""The page's worker, run in Node, describes boards and words proofs as Python does."""

import itertools
import random
import re

import numpy as np
import pytest

import noguess
from boards import DEPTHS
from in_python import as_json
from noguess.model.shape import shape_of
from noguess.views.geometry import geometry_of
from noguess.views.page_data import board_data, proof_data, shape_data, step_data

SHAPES = ("grid", "torus", "hex", "knight")


@pytest.fixture
def work(ask):
    def work(call, questions):
        replies = ask([[call, question] for question in questions], "worker.mjs")
        assert [reply for reply in replies if "error" in reply] == []
        return [reply["answer"] for reply in replies]

    return work


def seen(position, paper=False):
    faces = {"faces": "".join(position.rows), "width": position.width, "kind": position.shape}
    return faces | {"mines": position.mines, "paper": paper}


def test_new_boards_are_described_as_a_pages_own(work):
    cases = [
        (size, {"shape": shape} | options)
        for shape in SHAPES
        for size, options in [
            ("7x6/5", {"start": (2, 2)}),
            ("6x1/0", {"start": (0, 0)}),
            ("5x2/1", {"puzzle": "game"}),
            ("6x7/12", {"puzzle": "paper"}),
        ]
    ]
    cases += [("64x64/1000", {"puzzle": "game"})]
    links = [
        {"size": size, "seed": "4"} | {key: str(value) for key, value in options.items()}
        for size, options in cases
    ]
    for (size, options), link, made in zip(cases, links, work("make", links), strict=True):
        board = noguess.generate(size, seed=4, **options)
        shape = shape_of(board)
        expected = board_data(board, noguess.Outcome.NO_GUESS) | {"id": made["id"], "link": link}
        expected["shape"] = shape_data(shape, geometry_of(shape, np.arange(shape.size)))
        assert made == as_json(expected)


def test_links_keep_the_names_that_games_were_saved_under(work):
    links = [{"seed": "07"}, {"seed": "7", "start": "4,4"}]
    links += [{"start": "3,3", "size": "expert", "seed": "7"}, {}]
    unstarted, centred, made, waiting = work("make", links)
    assert made["id"] == "1bfc1bcb20c7435c0f4db486"
    assert unstarted == centred
    assert (waiting["link"], waiting["awaitsClick"]) == ({"size": "beginner"}, True)


def test_proofs_are_the_same_part_for_part(work):
    boards = list(noguess.read(DEPTHS))
    for shape in SHAPES:
        boards += noguess.generate_many("9x9/18", 10, shape=shape, difficulty="hard..", seed=1)
        boards += noguess.generate_many("9x9/25", 8, shape=shape, puzzle="paper", seed=1)
        boards += noguess.generate_many("9x9/25", 4, shape=shape, puzzle="game", seed=1)
    tangled = {"shape": "knight", "difficulty": "extreme", "seed": 1}  # For the rarest phrases.
    boards += [noguess.generate("10x10/24", index=index, **tangled) for index in (12, 13)]
    questions = [
        board_data(board, noguess.Outcome.NO_GUESS) | {"width": board.width, "kind": board.shape}
        for board in boards
    ]
    proofs = work("prove", questions)
    for board, proof in zip(boards, proofs, strict=True):
        assert proof == as_json(proof_data(noguess.explain(board))), board

    steps = [step for proof in proofs for step in proof["steps"]]
    words = " ".join(part["text"] for step in steps for part in step["parts"])
    rare = ["Suppose that", "Suppose also", "The same argument", "No short argument"]
    rare += ["Inside group", "share no undecided cell", "the separate groups"]
    assert [phrase for phrase in rare if phrase not in words] == []


def test_a_hint_is_pythons_first_new_step_whatever_the_flags(work):
    rng, positions = random.Random(1), []

    def flag(found):
        return "HF"[rng.random() < (0.7 if found[0] == "F" else 0.05)]

    for board in itertools.islice(noguess.read(DEPTHS), 0, None, 2):
        for step in sorted(noguess.explain(board), key=lambda step: -step.size)[:3]:
            rows = [re.sub("[HF]", flag, row) for row in step.position.rows]
            positions.append(noguess.Position(rows, board.mines, board.shape))
    positions += [noguess.Position(["01H" + "H" * 97, "011" + "H" * 97], 9)]  # Past 64 columns.
    for position, hint in zip(positions, work("hint", map(seen, positions)), strict=True):
        expected, shape = noguess.hint(position), shape_of(position)
        assert hint["step"] == as_json(step_data(expected.new_steps[0], shape))
        assert hint["wrong"] == sorted(map(shape.number, expected.wrong_flags))


def test_with_no_safe_cell_a_hint_says_what_python_does(work):
    views = [(["01H", "01H"], 1), (["01H", "01H"], None), (["1H"], 1), (["H2H"], 2), (["F2H"], 2)]
    positions = [noguess.Position(*view) for view in views]
    expected = [{"step": None, "wrong": [], "text": str(noguess.hint(it))} for it in positions]
    assert work("hint", map(seen, positions)) == expected


def test_on_paper_each_hint_is_as_easy_as_the_proofs_step(work):
    board = noguess.generate("9x9/25", puzzle="paper", seed=2)
    steps = noguess.explain(board)
    hints = work("hint", [seen(step.position, paper=True) for step in steps])
    for step, found in zip(steps, (hint["step"] for hint in hints), strict=True):
        size = 2 if found["pattern"] else len(found["clues"]) + found["total"]
        assert min(size, 5) == min(step.size, 5)
        assert board.layout.flat[found["mines"]].all()
        assert not board.layout.flat[found["safe"]].any()
    assert any(not hint["step"]["safe"] for hint in hints), "A mine is a step too."


def test_a_hint_is_never_harder_than_a_move_that_the_flags_give(work):
    """The player flags all that can be proved, however hard that was, and opens cells at random."""
    turns = []
    for seed in range(3):
        game, chance = noguess.Game("12x10/30", seed=seed, difficulty="hard"), random.Random(seed)
        game.open((4, 4))
        while not game.won:
            proved = noguess.deduce(game.position)
            for mine in proved.mine_cells:
                game.flag(mine, True)
            turns.append((game.position, proved.safe_cells))
            game.open(chance.choice(sorted(proved.safe_cells)))
    hints = work("hint", [seen(position) for position, _ in turns])
    for (position, safe_cells), step in zip(turns, (hint["step"] for hint in hints), strict=True):
        size = 2 if step["pattern"] else len(step["clues"]) + step["total"]
        assert min(size, 5) == noguess.hint(position, trust_flags=True).depth
        assert {divmod(at, 12) for at in step["safe"]} <= safe_cells
