"""C's library gives the answers of Python's, which has other kernels, more memory and SAT."""

import networkx as nx
import numpy as np
import pytest

import noguess
from c_calls import Engine, array_at, function, request_for
from noguess.binding.structs import of_board, of_position, struct
from noguess.engine import interface as c
from noguess.engine.measures import BBBV, DIFFICULTY, OPENING, SCORE
from noguess.model.shape import shape_of

RING = np.hypot(*np.mgrid[-5:6, -5:6]).round().astype(int) % 6 > 1

# A spec and its shape, and how many cases it gets of each kind.
SHAPES = {
    "beginner": ("beginner", {}, 150),
    "expert": ("expert", {}, 60),
    "evil": ("evil", {}, 20),
    "tall": ("7x25/22", {}, 50),
    "row": ("40x1/3", {}, 50),
    "tiles": ("70x35/330", {}, 6),
    "torus": ("9x8/11", {"shape": "torus"}, 100),
    "narrow torus": ("12x4/5", {"shape": "torus"}, 50),
    "hex": ("11x9/14", {"shape": "hex"}, 100),
    "large hex": ("40x20/90", {"shape": "hex"}, 10),
    "knight": ("9x9/11", {"shape": "knight"}, 100),
    "holes": ("11x11/9", {"outline": RING}, 100),
    "graph": (7, {"shape": nx.random_regular_graph(5, 48, seed=1)}, 100),
}
# The same request as Python's keywords, and as C's fields.
OPTIONS = [
    ({"method": "repair"}, {"method": c.REPAIR}),
    ({"proposals": 30}, {"proposals": 30}),
    ({"start": "random"}, {"start_rule": c.RANDOM_START}),
    ({"start": "each", "first_click": "safe"}, {"start_rule": c.EACH_START, "first_click": 1}),
    ({"no_total": True}, {"no_total": 1}),
    ({"every_opening": True}, {"every_opening": 1}),
    ({"difficulty": "medium"}, {"ranges": [(DIFFICULTY, c.MEDIUM)]}),
    ({"bbbv": (12, 30)}, {"ranges": [(BBBV, (12, 30))]}),
    ({"score": (40, 5000)}, {"ranges": [(SCORE, (40, 5000))]}),
    ({"opening": (10, 40)}, {"ranges": [(OPENING, (10, 40))]}),
    ({"puzzle": "paper"}, {"puzzle": c.PAPER_PUZZLE}),
    ({"puzzle": "game"}, {"puzzle": c.GAME_PUZZLE}),
]
FILTERED = [(name, *pair) for name in ("beginner", "torus", "hex", "holes") for pair in OPTIONS]
FILTERED += [("beginner", {"pattern": "1-2-1"}, {"patterns": 1 << c.PATTERNS.index("1-2-1")})]
FILTERED += [(name, *pair) for name in ("expert", "tiles", "graph") for pair in OPTIONS[:2]]

every_shape = pytest.mark.parametrize("name", SHAPES)


def engine_for(shape, room=0):
    return Engine(function("workspace_size")(shape.width, shape.height) + room)


def cells_where(shape, marks):
    return set(shape.cells(np.flatnonzero(marks)))


def ordinary_boards(name):
    """They are dealt at random, so many need a guess."""
    spec, options, count = SHAPES[name]
    like = noguess.generate(spec, seed=0, method="repair", **options)
    shape, engine = shape_of(like), engine_for(shape_of(like))
    for index in range(count):
        numbers, board = np.empty((shape.height, shape.width), np.int8), struct(c.BOARD)
        fields = {"method": c.UNVERIFIED, "start_rule": c.RANDOM_START, "index": index}
        assert engine.generate(request_for(shape, like.mines, **fields), numbers) == c.OK
        assert engine.describe(board, None) == c.OK
        start = board("start_row"), board("start_column")
        yield engine, shape, noguess.Board.from_array(numbers == -1, start, **options)


def steps_in(shape, steps):
    return [
        (
            *(
                set(shape.cells(array_at(step[cells], step[count], np.int32)))
                for cells, count in LISTS
            ),
            step["uses_total"],
            None
            if step["pattern"] == c.UNSET
            else c.PATTERNS[step["pattern"]] + " reduced" * int(step["is_reduced"]),
        )
        for step in array_at(steps("steps"), steps("step_count"), c.STEP)
    ]


LISTS = ("clues", "clue_count"), ("safe_cells", "safe_count"), ("mine_cells", "mine_count")


def facts_of(steps):
    return [
        (set(it.clues), it.safe_cells, it.mine_cells, it.uses_total, it.pattern) for it in steps
    ]


@pytest.mark.parametrize(
    ("name", "keywords", "fields"), [(name, {}, {}) for name in SHAPES] + FILTERED, ids=str
)
def test_boards(name, keywords, fields):
    spec, options, count = SHAPES[name]
    boards = noguess.generate_many(
        spec, min(count, 20) if fields else count, seed=5, workers=1, **options, **keywords
    )
    shape = shape_of(boards[0])
    engine, described = engine_for(shape), struct(c.BOARD)
    numbers, givens = np.empty(shape.size, np.int8), np.empty(shape.size, np.uint8)
    for index, board in enumerate(boards):
        request = request_for(shape, board.mines, seed=5, index=index, **fields)
        assert engine.generate(request, numbers) == engine.describe(described, givens) == c.OK
        assert numbers.tolist() == board.numbers.ravel().tolist()
        if board.given is None:
            assert (described("start_row"), described("start_column")) == board.start
        else:
            assert cells_where(shape, givens) == set(board.given)


@every_shape
def test_verdicts_and_ratings(name):
    for engine, shape, board in ordinary_boards(name):
        given, undecided = of_board(board), np.empty(shape.size, np.uint8)
        verdict, status = noguess.verify(board), engine.verify(given, None)
        assert status == engine.verify(given, undecided) == (c.OK if verdict else c.NO)
        assert cells_where(shape, undecided) == set(verdict.undecided)

        ours, theirs = struct(c.RATING), noguess.rate(board)
        assert engine.rate(given, ours) == status
        names = ["bbbv", "zini", "openings", "islands"]
        if verdict:
            names += ["depth", "needs_total", "stalls", "hard_stalls", "score"]
            assert c.DIFFICULTIES[ours("difficulty")] == str(theirs.difficulty)
            assert ours("patterns") == [theirs.patterns.get(pattern, 0) for pattern in c.PATTERNS]
        assert [ours(name) for name in names] == [getattr(theirs, name) for name in names]


@every_shape
def test_steps_hints_and_probabilities(name):
    for engine, shape, board in ordinary_boards(name):
        explanation, steps = noguess.explain(board), struct(c.STEPS)
        assert engine.explain(of_board(board), steps) == (c.OK if noguess.verify(board) else c.NO)
        assert steps_in(shape, steps) == facts_of(explanation.steps)

        hardest = sorted(explanation.steps, key=lambda step: step.size)[-1:]
        for position in [step.position for step in hardest] + [explanation.position]:
            given, hint = of_position(position), noguess.hint(position)
            assert engine.hint(given, steps) == (c.OK if hint else c.NO)
            assert steps_in(shape, steps) == facts_of(hint.new_steps)

            proved, deduction = np.empty(shape.size, np.int8), noguess.deduce(position)
            assert engine.deduce(given, proved, None) == (c.OK if hint else c.NO)
            assert cells_where(shape, proved == c.IS_SAFE) == deduction.safe_cells
            assert cells_where(shape, proved == c.IS_MINE) == deduction.mine_cells

            chances = np.empty((shape.height, shape.width))
            assert engine.probabilities(given, chances) == c.OK
            np.testing.assert_array_equal(chances, noguess.probabilities(position).array)


@every_shape
def test_samples_proofs_of_cells_and_luck(name):
    for seed, (engine, shape, board) in zip(range(8), ordinary_boards(name), strict=False):
        game = noguess.Game(board, luck="cruel", seed=seed, index=3)
        game.open(board.start)
        given, numbers = of_position(game.position), np.empty((2, shape.size), np.int8)
        assert engine.sample(given, struct(c.DRAW, count=2, seed=seed, index=5), numbers) == c.OK
        batch = noguess.sample(game.position, 2, seed=seed, first_index=5)
        assert numbers.tolist() == numbers_of(batch)

        safe = sorted(noguess.deduce(game.position).safe_cells)
        for cell in (*safe[:2], max(game.position.covered)):
            hint, steps = noguess.hint(game.position, cell=cell), struct(c.STEPS)
            assert engine.hint_cell(given, *cell, steps, numbers) == (c.OK if hint else c.NO)
            assert steps_in(shape, steps) == facts_of(hint.steps)
            assert hint or numbers.tolist() == numbers_of(hint.layouts)

        click = struct(c.CLICK, luck=c.CRUEL, row=cell[0], column=cell[1], seed=seed, index=3)
        status = engine.redraw(given, click, dealt := board.numbers)
        game.open(cell)
        assert (dealt == game.board.numbers).all() and (status == c.NO) == bool(game.forced_guesses)


def numbers_of(boards):
    return [board.numbers.ravel().tolist() for board in boards]


def test_a_click_is_refused_unless_the_mines_fit():
    position, engine = of_position(noguess.Position(["1HH"], 1)), Engine(1 << 20)
    for dealt in ([-1, 0, 0], [0, 0, -1], [0, -1, -1], [0, -1, 0]):
        status = engine.redraw(position, struct(c.CLICK, column=2), np.array(dealt, np.int8))
        assert status == (c.OK if dealt == [0, -1, 0] else c.BAD_INPUT)


@pytest.mark.parametrize("name", ["beginner", "hex", "graph"])
def test_guesses(name):
    verdicts = [noguess.verify(board) for _, _, board in ordinary_boards(name)]
    stuck = [verdict.position for verdict in verdicts if not verdict]
    assert stuck
    for position in stuck[:10]:
        choice, theirs = struct(c.CHOICE), noguess.best_guess(position)
        engine = engine_for(shape_of(position), c.ROOM_TO_GUESS)
        assert engine.guess(of_position(position), choice, None) == c.OK
        assert ((choice("row"), choice("column")), choice("safety")) == (theirs.cell, theirs.safety)
