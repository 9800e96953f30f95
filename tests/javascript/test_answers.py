"""The package's answers are Python's."""

import itertools
import json
import random
import re

import numpy as np
import pytest

import noguess
from boards import DEPTHS, random_boards
from in_python import answer as in_python
from in_python import as_json
from noguess.cli.reports import CLASH_KEYS
from noguess.notation.records import record_of, record_of_position

RING = [[not (2 < row < 6 and 2 < column < 6) for column in range(9)] for row in range(9)]


@pytest.fixture
def agree(ask):
    """Checks that both languages answer each call alike, and returns the answers."""

    def agree(questions):
        questions = as_json(list(questions))
        answers = ask(questions)
        for question, answer in zip(questions, answers, strict=True):
            expected = in_python(*question)
            assert answer == expected, question
            assert in_order(answer) == in_order(expected)
        return answers

    return agree


def in_order(answer):
    """With its keys as lists, so that their order counts."""
    return json.loads(json.dumps(answer), object_pairs_hook=list)


def ordinary(seed=0):
    """Boards of every shape, of which about half need a guess."""
    for shape in ("grid", "torus", "hex", "knight"):
        for size in ((5, 4, 4), (9, 9, 14), (12, 7, 18)):
            yield from random_boards(shape, *size, 12, seed)
    yield from random_boards("grid", 30, 16, 99, 24, seed)


def positions_of(board, rng, most):
    """Positions from a solution of the board, the hardest first, with flags right and wrong."""
    proof = noguess.explain(board)
    hardest = sorted(proof, key=lambda step: (-step.size, rng.random()))[:most]
    for position in [*(step.position for step in hardest), proof.position]:
        kept, wrong = rng.choice([0, 0.5, 1]), rng.choice([0, 0, 0.02])
        chances = {"F": kept, "H": wrong}
        view = [
            "".join("HF"[rng.random() < chances[face]] if face in chances else face for face in row)
            for row in position.rows
        ]
        mines = position.mines if rng.random() < 0.85 else None
        yield record_of_position(position) | {"view": view, "mines": mines}


def questions_for(position):
    return ["hint"] if position["mines"] is None else ["hint", "probabilities"]


def test_the_example_of_the_design_gives_the_records_of_the_command(ask, run, tmp_path):
    options = {"start": [3, 3], "seed": 7, "index": 0, "difficulty": "hard"}
    made = run(
        "generate",
        "expert",
        "--start",
        "3,3",
        "--seed",
        7,
        "--difficulty",
        "hard",
        "--format",
        "jsonl",
    )
    board = json.loads(made.stdout)
    questions = ("verify", "rate", "hint", "probabilities")
    generated, *answers = ask([["generate", "expert", options], *([q, board] for q in questions)])
    assert generated == board
    for question, answer in zip(questions, answers, strict=True):
        reported = json.loads(run(question, "-", "--json", stdin=made.stdout).stdout)
        assert answer == {key: reported[key] for key in answer}
        about_the_input = {"source", "index", "width", "height", "mines", "start", *CLASH_KEYS}
        assert reported.keys() - answer.keys() <= about_the_input


def test_presets_are_the_same_boards(agree):
    presets = ("beginner", "intermediate", "expert", "evil")
    starts = (None, [0, 0], "random", "each")
    answers = agree(
        ["generate_many", spec, 150, {"seed": seed, "start": start, "first_click": click}]
        for seed, (spec, start, click) in enumerate(
            itertools.product(presets, starts, ("opening", "safe"))
        )
    )
    assert sum(map(len, answers)) == 4800


def test_batches_go_up_to_the_last_seed_and_index(agree):
    many, last, none = agree(
        [
            ["generate_many", "beginner", 2100, {"seed": 2**53 - 1}],
            ["generate_many", "beginner", 9, {"seed": 0, "first_index": 2**53 - 9}],
            ["generate_many", "beginner", 0, {}],
        ]
    )
    assert ([board["index"] for board in many], none) == (list(range(2100)), [])
    assert last[-1]["index"] == 2**53 - 1


FILTERS = [
    {},
    {"difficulty": "easy"},
    {"difficulty": ["hard", None]},
    {"bbbv": "30..34", "no_total": True},
    {"score": [150, None]},
    {"opening": "..20", "start": "random"},
    {"pattern": ["1-2-1"]},
    {"every_opening": True},
    {"every_opening": True, "difficulty": "medium"},
    {"outline": RING, "start": [0, 0]},
]


@pytest.mark.parametrize("method", ["auto", "reject", "walk", "repair"])
def test_every_method_and_filter_makes_the_same_boards(agree, method):
    answers = agree(
        ["generate_many", "9x9/19.5%", 10, {"seed": 3, "method": method, **filters}]
        for filters in FILTERS
    )
    assert [len(boards) for boards in answers] == [10] * len(FILTERS)


def test_other_sizes_shapes_and_puzzles_are_the_same(agree):
    questions = [[spec, {}] for spec in ("1x1/0", "32x1/3", "3x16/4", "64x64/500", "30x16/170")]
    questions += [
        [spec, {"shape": shape, "start": start}]
        for shape in ("torus", "hex", "knight")
        for spec in ("9x9/12", "13x7/15%")
        for start in (None, "random")
    ]
    questions += [["16x16/60", {"proposals": 300}]]
    questions += [
        ["9x9/20", {"puzzle": kind, **more}]
        for kind in ("paper", "game")
        for more in ({}, {"no_total": True}, {"difficulty": "medium"}, {"outline": RING})
    ]
    boards = agree(
        ["generate", spec, {"seed": 5, "index": index, **options}]
        for spec, options in questions
        for index in range(10)
    )
    assert {board["method"] for board in boards} == {"reject", "walk", "prune"}
    verdicts = agree([name, board, {}] for board in boards for name in ("verify", "rate"))
    assert {verdict["outcome"] for verdict in verdicts} == {"no-guess"}


def test_verdicts_and_ratings_are_the_same(agree):
    boards = [record_of(board) for seed in range(6) for board in ordinary(seed)]
    boards += map(json.loads, DEPTHS.read_text().splitlines())
    answers = agree([name, board, {}] for board in boards for name in ("verify", "rate"))
    assert {answer["outcome"] for answer in answers} == {"no-guess", "needs-guess"}
    assert {answer.get("depth") for answer in answers} == {None, 1, 2, 3, 4, 5}
    agree([name, board, {"start": "any"}] for board in boards[::4] for name in ("verify", "rate"))
    assert agree([["rate", {"rows": ["*.."]}, {}]])[0]["outcome"] == "no-start"


def test_hints_and_chances_are_the_same(agree):
    rng = random.Random(1)
    boards = [*ordinary(0), *ordinary(1), *noguess.read(DEPTHS)]
    boards += noguess.generate_many("9x9/20", 6, puzzle="paper", seed=1)
    boards += noguess.generate_many("9x9/14", 6, outline=RING, start=(0, 0), seed=1)
    answers = agree(
        [name, position, {"trust_flags": rng.random() < 0.2}]
        for board in boards
        for position in positions_of(board, rng, 3)
        for name in questions_for(position)
    )
    assert len(answers) > 2500
    assert {answer.get("depth") for answer in answers} == {None, 1, 2, 3, 4, 5}
    assert {answer.get("error") for answer in answers} == {None, "InputError"}


def test_samples_deductions_and_proofs_of_cells_are_the_same(agree):
    rng, questions = random.Random(4), []
    boards = [*itertools.islice(ordinary(), 0, None, 4), *list(noguess.read(DEPTHS))[::4]]
    boards += noguess.generate_many("9x9/14", 2, outline=RING, start=(0, 0), seed=1)
    for position in (each for board in boards for each in positions_of(board, rng, 1)):
        options = {"trust_flags": rng.random() < 0.2}
        draw = {"seed": rng.randrange(2**53), "first_index": rng.choice([0, 2**53 - 3])}
        questions += [["deduce", position, options], ["sample", position, 3, options | draw]]
        proved = in_python("deduce", as_json(position), {})["safe_cells"]
        covered = np.argwhere(np.array([list(row) for row in position["view"]]) == "H").tolist()
        for cell in proved[-1:] + rng.sample(covered, min(2, len(covered))):
            questions += [["hint", position, options | {"cell": cell}]]
    assert {answer["outcome"] for answer in agree(questions) if "cell" in answer} == {
        *("safe", "mine", "undecided")
    }
    position = {"view": ["1" + "H" * 63, *["H" * 64] * 63], "mines": 800}
    many, none = agree([["sample", position, count, {"seed": 1}] for count in (260, 0)])
    assert (len(many), none) == (260, [])


def test_guesses_are_the_same(agree):
    verdicts = map(noguess.verify, itertools.islice(ordinary(), 0, None, 5))
    positions = [record_of_position(verdict.position) for verdict in verdicts]
    answers = agree(["best_guess", each, {}] for each in [*positions, {"view": ["0H"], "mines": 0}])
    assert len({answer.get("reason") for answer in answers}) > 3


def test_positions_that_nothing_fits_blame_the_same_clues(agree):
    rng = random.Random(2)

    def spoilt(position):
        view = [
            re.sub(r"\d", lambda n: rng.choice([n[0]] * 20 + [*"123"]), row)
            for row in position["view"]
        ]
        return position | {
            "view": view,
            "mines": (position["mines"] or 3) + rng.choice([0, 0, -2, 5]),
        }

    boards = itertools.islice(ordinary(), 0, None, 2)
    positions = [spoilt(each) for board in boards for each in positions_of(board, rng, 1)]
    answers = agree([name, each, {}] for each in positions for name in ("hint", "probabilities"))
    assert 50 < sum("error" in answer for answer in answers) < len(answers) - 50


def test_games_are_the_same(agree):
    rng = random.Random(3)

    def moves():
        kinds = rng.choices(["open", "flag", "chord", "undo"], [4, 2, 8, 1], k=rng.randrange(30))
        return [
            [kind, [rng.randrange(6), rng.randrange(6)]][: 1 + (kind != "undo")] for kind in kinds
        ]

    kinds = [{}, {"no_guess": False}, {"shape": "hex"}, {"puzzle": "paper"}, {"start": [1, 1]}]
    kinds += [{"shape": "torus"}, {"shape": "knight"}, {"puzzle": "game", "no_total": True}]
    games = [["play", "6x6/3", {"seed": n, **kinds[n % 8]}, moves()] for n in range(400)]
    games += [["play", record_of(b), {}, moves()] for b in random_boards("grid", 6, 6, 3, 50)]
    made = record_of(noguess.generate("6x6/3", seed=1, start=(0, 0)))
    games += [["play", made, {"start": start}, moves()] for start in ([0, 0], [0, 1], [[1, 1]])]
    games += [["play", "6x6/3", {"seed": 1}, [["flag", [0, 0], True], ["flag", [0, 0], True]]]]
    for n, luck in enumerate(["kind", "cruel"] * 70):
        options = {"seed": n, "index": n % 3, "luck": luck}
        games += [["play", "6x6/8", options | kinds[n % 7], moves()]]
        games += [["play", made, options, moves()]] * (n < 20)
    answers = agree(games)
    assert sum(bool(game["forced_guesses"]) for game in answers) > 20
    ends = {(game["won"], game["lost"]) for game in answers}
    assert ends == {(False, False), (True, False), (False, True)}


ODD = [
    True,
    -1,
    1.5,
    10**9,
    "",
    "x",
    "9" * 40,
    [],
    [[]],
    [-1],
    [1, 2, 3],
    ["a", "b"],
    [[99, 0]],
    {"a": 1},
]


def test_an_odd_value_is_refused_or_means_what_it_does_in_python(ask):
    board = {"version": 2, "rows": ["*1.", "11.", "..."], "start": [2, 2]}
    position = {"version": 2, "view": ["01H", "01H"], "mines": 1}
    record_keys = ["rows", "view", "start", "given", "mines", "shape", "width", "paper", "version"]
    options = noguess.generate.__kwdefaults__.keys() - {"workers", "seed", "proposals"}
    questions = []
    for odd in ODD:
        questions += [["generate", "5x5/3", {"seed": 1, key: odd}] for key in sorted(options)]
        questions += [["generate", "5x5/3", {"seed": odd}], ["generate", odd, {"seed": 1}]]
        questions += [["play", "5x5/3", {"seed": 1}, [["open", odd]]]]
        for name, record in (
            ("verify", board),
            ("rate", board),
            ("hint", position),
            ("probabilities", position),
        ):
            questions += [[name, odd, {}], [name, record, odd], [name, record, {"start": odd}]]
            questions += [[name, record | {key: odd}, {}] for key in record_keys]
    answers = ask(questions)
    assert [answer for answer in answers if "fault" in answer] == []
    taken = [pair for pair in zip(questions, answers, strict=True) if "error" not in pair[1]]
    assert 20 < len(taken) < len(questions) // 4
    for question, answer in taken:
        # A position's record may hold a board too, which only Python reads.
        is_ignored = "view" in question[1] and len(question[1]) > len(position)
        if not is_ignored and question[1:].count([]) == 0:
            assert answer == in_python(*question), question


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (["generate", "65x64/10"], "the limit here is 64x64"),
        (["play", "10x65/10", {}, []], "the limit here is 64x64"),
        (["verify", {"rows": ["." * 65], "start": [0, 0]}], "the limit here is 64x64"),
        (["generate", "expert", {"firstClick": "safe"}], 'no option "firstClick".*first_click'),
        (["generate", "9x9/80"], "Too many mines"),
        (["generate", "0x9/0"], "at least one"),
        (["generate", "9x9/4294967306"], "number of mines.*not 4294967306"),
        (["generate", "9x9/9", {"bbbv": [9, 3]}], "3BV"),
        (["generate", "9x9/9", {"start": [-1, -1]}], "off the 9x9 board"),
        (["generate", "9x9/9", {"method": "unverified"}], "no method"),
        (["generate", "9x9/9", {"outline": [[1]]}], "9 rows of 9"),
        (["generate", "1x1/0", {"outline": [[0]]}], "all holes"),
        (["generate", "9x9/9", {"puzzle": "paper", "start": [1, 1]}], "no start"),
        (["generate_many", "9x9/9", 2, {"first_index": 2**53 - 1}], "count.*from 0 to 1,"),
        (["play", "9x9/80", {}, []], "Too many mines"),
        (["play", "9x9/9", {"no_guess": False, "bbbv": 9}, []], "placed at random"),
        (["play", "9x9/9", {"no_guess": False, "method": "walk"}, []], "placed at random"),
        (["play", {"rows": ["*."]}, {"seed": 1}, []], "no option but start"),
        (["verify", {"rows": ["*2"], "start": [0, 1]}], "0,1 shows 2, but it is next to 1"),
        (["verify", {"rows": ["*."], "mines": 2}], "states 2 for mines"),
        (["verify", {"rows": ["*."], "version": 3}], "Upgrade"),
        (["verify", {"view": ["1H"]}], "this is a position"),
        (["verify", {"rows": ["*."], "given": [], "paper": True}, {"start": "any"}], "On paper"),
        (["generate", "2x9/3"], "no clue tells apart"),
        (["verify", {"rows": ["*.", "."], "start": [0, 1]}], "ragged"),
        (["verify", {"rows": ["*."], "start": [0, 2]}], "off the 2x1 board"),
        (["verify", {"rows": ["*."], "start": [0, 0]}], "on a mine"),
        (["verify", {"rows": ["*."], "shape": "graph", "edges": [[0, 1]]}], "Python takes a graph"),
        (["hint", {"view": ["1H"]}, {"cell": [0, 0]}], "already open"),
        (["hint", {"view": ["1H"]}, {"cell": [0, 2]}], "off the 2x1 board"),
        (["sample", {"view": ["2H"]}, 0], "No layout fits"),
        (["sample", {"view": ["1H"]}, -1], "count"),
        (["best_guess", {"view": ["1HH"]}], "mine total"),
        (["play", "9x9/9", {"luck": "good"}, []], "plain, kind, cruel"),
        (["play", "6x6/8", {"luck": "kind", "puzzle": "game", "no_total": True}, []], "hides"),
        (["hint", {"view": ["1\N{BOMB}"]}], "Cell 0,1"),
        (["probabilities", {"view": ["1H"]}], 'mine total.*Give it as "mines"'),
        (["verify", {"rows": ["*.."]}], r"Pass start: \[row, column\]"),
        (["play", "9x9/10", {}, [["open", 3, 3]]], r"must be \[row, column\]"),
        (["verify", {"rows": ["..*.."], "given": [[0, 0]], "paper": 1}], "true or false, not 1"),
        (["hint", {"view": ["1H"], "mines": 1, "tells_total": 0}], "true or false, not 0"),
    ],
)
def test_bad_input_names_its_cause(ask, question, cause):
    (answer,) = ask([question])
    assert answer["error"] == "InputError"
    assert re.search(cause, answer["message"])
