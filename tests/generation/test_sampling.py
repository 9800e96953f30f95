"""`repair`, `walk` and the choice between the methods."""

import itertools
import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest

import noguess
import oracle
from noguess import GaveUpError, InputError
from noguess.binding import workspace
from noguess.generation import methods
from noguess.generation.request import Request
from tuning import TUNINGS, made, made_until_one_is_undecided, tuned


def walks_alike(spec, count, proposals, tuning, **options):
    options |= {"proposals": proposals, "seed": 7}
    return made(tuning, spec, count, **options) == made("vector", spec, count, **options)


def touching(layouts):
    across, down = layouts[:, :, 1:] & layouts[:, :, :-1], layouts[:, 1:] & layouts[:, :-1]
    return across.sum(axis=(1, 2)) + down.sum(axis=(1, 2))


def apart(ours, theirs):
    """How many standard errors lie between two means."""
    error = np.sqrt(ours.var() / len(ours) + theirs.var() / len(theirs))
    return abs(ours.mean() - theirs.mean()) / error


@pytest.mark.parametrize("method", ["repair", "walk"])
@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("30x16/130", {}),
        ("30x16/240", {}),
        ("16x16/99", {"start": (0, 0)}),
        ("9x9/35", {"start": "random"}),
        ("9x9/35", {"first_click": "safe"}),
        ("9x9/66", {}),
        ("2x12/6", {}),
        ("20x1/3", {}),
        ("5x5/0", {}),
        ("5x5/16", {}),
        ("1x1/0", {}),
        ("70x5/90", {}),
    ],
)
def test_every_board_passes_the_sat_engine(spec, options, method):
    length = {"proposals": 600} if method == "walk" else {}
    mines = int(spec.split("/")[1])
    for board in noguess.generate_many(spec, 4, method=method, seed=1, **options, **length):
        assert (board.method, board.mines) == (method, mines)
        assert board.numbers[board.start] == 0 or "first_click" in options
        assert noguess.verify(board, engine="sat"), board


@pytest.mark.parametrize(
    ("spec", "method"),
    [
        ("evil", "reject"),
        ("30x16/120", "reject"),
        ("30x16/170", "walk"),
        ("30x16/240", "walk"),
        ("9x9/35", "walk"),
        ("16x16/99", "walk"),
        ("9x9/70", "reject"),
        ("70x70/1300", "walk"),
        ("1000x1000/20%", "repair"),
    ],
)
def test_auto_reaches_and_says_how(spec, method):
    board = noguess.generate(spec, seed=1)
    assert board.method == method
    assert noguess.verify(board)
    fields = board._origin.fields()
    assert ("proposals" in fields) == (method == "walk")
    assert noguess.generate(spec, seed=1, method=method, proposals=fields.get("proposals")) == board


@pytest.mark.parametrize(
    ("spec", "method"),
    [
        ("100x100/2700", "walk"),
        ("130x130/27%", "walk"),
        ("390x390/20%", "walk"),
        ("150x150/27%", "repair"),
        ("400x400/20%", "repair"),
    ],
)
def test_where_auto_stops_walking(spec, method):
    assert methods.resolve(Request.parse(spec)).method == method


@pytest.mark.parametrize(
    ("options", "pilots"), [({"score": (900, 1200)}, 1), ({"opening": (4, 30)}, 5)]
)
def test_first_clicks_share_a_pilot_unless_the_filter_is_about_them(options, pilots):
    with tuned("vector"):
        for row in range(5):
            request = Request.parse("12x24/60", (row, 3), **options)
            assert methods.resolve.__wrapped__(request).method == "reject"
        assert np.count_nonzero(workspace._idle[0].state["methods"][:, 0]) == pilots


def test_a_start_that_suits_reject_has_it_although_a_corner_does_not():
    chosen = [methods.resolve(Request.parse("9x9/72", start)).method for start in [(0, 0), (2, 2)]]
    assert chosen == ["walk", "reject"]


def test_a_start_may_leave_room_for_more_mines_than_a_corner_does():
    board = noguess.generate("3x2/5", shape="knight", start=(0, 1), seed=1)
    assert board.rows == ("*0*", "***")


def test_repair_meets_every_opening_on_a_dense_board():
    board = noguess.generate("40x40/1200", method="repair", every_opening=True, seed=1)
    zeros = np.argwhere(board.numbers == 0).tolist()
    assert zeros and all(noguess.verify(board, start=tuple(zero)) for zero in zeros)


@pytest.mark.parametrize("name", TUNINGS)
@pytest.mark.parametrize(
    ("spec", "options"),
    [("16x16/128", {}), ("12x12/60", {"shape": "hex"}), ("12x12/60", {"difficulty": "medium"})],
)
def test_every_kernel_settles_a_repair_alike(spec, options, name):
    boards = made(name, spec, 6, method="repair", **options)
    assert boards == made("vector", spec, 6, method="repair", **options)
    assert all(noguess.verify(board, engine="sat") for board in boards[:2])


@pytest.mark.parametrize(
    ("spec", "options", "each"),
    [
        ("50x50/650", {}, 4),
        ("30x16/170", {}, 7),
        ("30x16/240", {}, 62),
        ("32x15/170", {}, 22),
        ("30x16/170", {"shape": "hex"}, 22),
        ("30x16/170", {"no_total": True}, 22),
        ("30x16/170", {"outline": np.arange(480).reshape(16, 30) > 0}, 22),
    ],
)
def test_a_walk_is_shortened_only_where_that_was_measured(spec, options, each):
    request = methods.resolve(Request.parse(spec, method="walk", **options))
    assert request.proposals == each * request.mines


def test_a_small_dense_board_from_every_start():
    batch = noguess.generate_many("6x6/10", 36, start="each", seed=1)
    assert [board.start for board in batch] == list(np.ndindex(6, 6))
    assert all(noguess.verify(board, engine="sat") for board in batch)


def test_a_timeout_never_changes_the_choice():
    request = Request.parse("30x16/150")
    with pytest.raises(GaveUpError, match="while choosing a method"):
        methods.resolve(request, 1e-9)
    assert methods.resolve(request, 60) == methods.resolve(request, 600)


@pytest.mark.parametrize("method", ["repair", "walk"])
def test_a_board_depends_only_on_its_index(method):
    batch = noguess.generate_many("12x12/50", 30, method=method, seed=2, workers=2)
    later = noguess.generate_many("12x12/50", 9, method=method, seed=2, first_index=21, workers=1)
    assert later == batch[21:]
    assert len(set(batch)) == 30


@pytest.mark.parametrize("name", TUNINGS)
@pytest.mark.parametrize(
    ("spec", "options"),
    [("9x9/28", {}), ("7x6/12", {"first_click": "safe", "start": "each"}), ("30x16/150", {})],
)
def test_reusing_the_proof_changes_no_move(spec, options, name):
    """One wrong verdict would send the walk another way. The table kernel reuses nothing."""
    count = 12 if name == "table" else 1
    assert walks_alike(spec, count, 1500 if name == "table" else 60, name, **options)


@pytest.mark.parametrize(
    ("shape", "small", "large"),
    [
        ("grid", "16x14/26%", "70x30/25%"),
        ("torus", "8x8/22%", "66x12/22%"),
        ("hex", "13x11/24%", "35x66/21%"),
        ("knight", "12x12/24%", "65x28/22%"),
    ],
)
@pytest.mark.parametrize("options", [{}, {"no_total": True}, {"outline": 0.06}])
def test_reusing_the_proof_changes_no_move_on_any_shape(shape, small, large, options):
    for spec, count in ((small, 4), (large, 1)):
        asked = {**options, "shape": shape, "start": "random", "first_click": "safe"}
        if "outline" in options:
            size = Request.parse(spec).shape
            is_cell = np.random.default_rng(1).random((size.height, size.width))
            asked["outline"] = is_cell > options["outline"]
        assert walks_alike(spec, count, 500, "table", **asked), spec


@pytest.mark.parametrize("name", TUNINGS)
def test_a_walk_in_tiles_goes_on_from_a_move_that_was_settled_elsewhere(name):
    assert walks_alike("66x9/22%", 1, 80, name)


def test_an_undecided_move_is_never_skipped():
    assert made_until_one_is_undecided("9x9/28", 1, vector_budget=0, proposals=200) == []


@pytest.mark.parametrize(("height", "width", "mines"), [(4, 4, 3), (3, 5, 4), (1, 4, 1)])
def test_the_walk_is_uniform_over_the_boards_that_it_can_reach(height, width, mines):
    start = (0, 0)
    no_guess = {
        frozenset(oracle.cells_of(numbers < 0))
        for numbers in oracle.every_layout(height, width, mines)
        if numbers[start] == 0 and not oracle.play(numbers, start)
    }
    reached, new = set(), {min(no_guess, key=sorted)}
    while new:
        reached |= new
        new = {b for b in no_guess - reached if any(len(a - b) == 1 for a in new)}
    assert reached == no_guess

    spec, count = f"{width}x{height}/{mines}", 60 * len(no_guess)
    batch = noguess.generate_many(spec, count, start=start, method="walk", seed=1)
    seen = Counter(frozenset(oracle.cells_of(layout)) for layout in batch.layouts)
    assert set(seen) == no_guess
    assert abs(oracle.chi_square_score(list(seen.values()))) < 3.5


def test_the_walk_spreads_mines_as_reject_does_and_repair_does_not():
    made = {
        method: noguess.generate_many("9x9/25", 4000, method=method, seed=1).layouts
        for method in ("reject", "repair", "walk")
    }
    rim = np.ones((9, 9), int)
    rim[1:-1, 1:-1] = 0
    corners = np.zeros((9, 9), int)
    corners[::8, ::8] = 1

    def gaps(method):
        measures = [touching] + [
            lambda layouts, where=where: (layouts * where).sum(axis=(1, 2))
            for where in (corners, rim - corners)
        ]
        return [apart(measure(made[method]), measure(made["reject"])) for measure in measures]

    assert max(gaps("walk")) < 3.5
    assert max(gaps("repair")) > 5


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("2x10/3", {}, "even number of mines"),
        ("10x2/5", {"method": "repair"}, "even number of mines"),
        ("16x2/9", {"first_click": "safe"}, "even number of mines"),
        ("3x3/2", {"shape": "knight"}, "only 0 of the other 8"),
        ("2x2/1", {"first_click": "safe"}, "at most 0 mines"),
        ("3x9/4", {"shape": "torus"}, "multiple of three"),
        ("9x9/75", {"first_click": "safe"}, "at most 72 mines"),
        ("expert", {"method": "reject", "proposals": 5}, "Only a walk makes proposals"),
        ("expert", {"proposals": -1}, "proposals must be a whole number"),
    ],
)
def test_refusals(spec, options, message):
    with pytest.raises(InputError, match=message):
        noguess.generate(spec, **options)


@pytest.mark.parametrize(("height", "width"), [(1, 5), (2, 2), (2, 4), (5, 2), (3, 3), (3, 4)])
def test_nothing_that_exists_is_refused(height, width):
    refused = 0
    for mines, start, first_click in itertools.product(
        range(height * width), [(0, 0), (height // 2, 1)], ["opening", "safe"]
    ):
        try:
            methods.resolve(
                Request.parse(f"{width}x{height}/{mines}", start, first_click, "reject")
            )
        except InputError:
            refused += 1
            shown = range(1) if first_click == "opening" else range(9)
            layouts = oracle.every_layout(height, width, mines)
            assert all(oracle.play(each, start) for each in layouts if each[start] in shown)
    assert refused


@pytest.mark.parametrize("method", ["auto", "repair", "walk"])
def test_where_no_board_exists_it_gives_up(method):
    with pytest.raises(GaveUpError):
        noguess.generate(1, shape=nx.star_graph(3), method=method, timeout=0.2)


def test_a_game_takes_the_same_options():
    game = pickle.loads(pickle.dumps(noguess.Game("16x16/99", proposals=50, seed=3)))
    game.open((2, 2))
    assert game.board.proposals == 50
    assert game.board == noguess.generate("16x16/99", start=(2, 2), proposals=50, seed=3)
