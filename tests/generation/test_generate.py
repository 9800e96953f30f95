import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

import noguess
import oracle
from noguess import Board, GaveUpError, InputError
from noguess.generation.request import Request
from pinned import PINNED, digest
from tuning import TUNINGS, made, made_until_one_is_undecided


def test_the_first_example_is_pinned():
    assert noguess.generate("8x8/10", start=(3, 3), seed=7).rows == (
        "*2221000",
        "23**1000",
        "*2221000",
        "11001110",
        "00123*10",
        "111**210",
        "*1123321",
        "11001**1",
    )


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("spec", "options", "expected"), PINNED)
def test_pinned_boards(spec, options, expected, workers):
    assert digest(spec, workers=workers, **options) == expected


@pytest.mark.parametrize("name", TUNINGS)
@pytest.mark.parametrize("spec", ["8x8/14", "expert"])
def test_every_kernel_and_budget_makes_the_same_boards(spec, name):
    assert made(name, spec, 20, method="reject") == made("vector", spec, 20, method="reject")


def test_a_board_depends_on_its_index_and_not_on_the_count():
    batch = noguess.generate_many("expert", 5000, seed=3, workers=2)
    assert noguess.generate_many("expert", 17, seed=3) == batch[:17]
    assert noguess.generate_many("expert", 900, seed=3, first_index=4100, workers=1) == batch[4100:]
    assert noguess.generate("30x16/99", seed=3, index=1234, start=(8, 15)) == batch[1234]
    assert noguess.generate("expert", seed=3, method="reject") == batch[0]
    assert len(set(batch)) == 5000
    assert batch[0] != noguess.generate("expert", seed=4)


@pytest.mark.parametrize(
    ("width", "height", "mines", "start", "first_click"),
    [
        (8, 8, 12, (3, 3), "opening"),
        (30, 16, 99, (0, 29), "safe"),
        (5, 4, 12, "random", "opening"),
        (9, 9, 10, "random", "safe"),
        (4, 3, 2, "each", "opening"),
        (40, 3, 9, (1, 1), "opening"),
        (70, 3, 15, "random", "opening"),
        (3, 1, 1, (0, 0), "safe"),
    ],
)
def test_a_board_is_the_first_no_guess_candidate_of_the_documented_stream(
    width, height, mines, start, first_click
):
    def board_of(start, cells):
        layout = np.zeros((height, width), bool)
        layout[*zip(*cells, strict=True)] = True
        return Board.from_array(layout, start)

    for seed, index in [(0, 0), (7, 13), (2**53 - 1, 2**53 - 1)]:
        stream = oracle.candidates(width, height, mines, start, first_click, seed, index)
        boards = (board_of(*candidate) for candidate in stream)
        expected = next(board for board in boards if noguess.verify(board, engine="sat"))
        options = {"start": start, "first_click": first_click, "seed": seed, "index": index}
        assert noguess.generate(f"{width}x{height}/{mines}", **options) == expected


@pytest.mark.parametrize(
    ("height", "width", "mines", "start", "first_click"),
    [(4, 4, 3, (0, 0), "opening"), (4, 5, 5, (1, 1), "opening"), (3, 4, 3, (0, 1), "safe")],
)
def test_reject_is_uniform(height, width, mines, start, first_click):
    no_guess = {
        (numbers < 0).tobytes()
        for numbers in oracle.every_layout(height, width, mines)
        if numbers[start] in (range(1) if first_click == "opening" else range(9))
        and not oracle.play(numbers, start)
    }
    spec, count = f"{width}x{height}/{mines}", 500 * len(no_guess)
    batch = noguess.generate_many(spec, count, start=start, first_click=first_click, seed=1)
    seen = Counter(layout.tobytes() for layout in batch.layouts)
    assert set(seen) == no_guess
    assert abs(oracle.chi_square_score(list(seen.values()))) < 3.5


def test_the_test_for_uniformity_notices_a_small_bias():
    chances = np.linspace(0.9, 1.1, 200)
    counts = np.random.default_rng(1).multinomial(500 * 200, chances / chances.sum())
    assert oracle.chi_square_score(counts) > 3.5


def test_random_layouts_favour_no_cell():
    layouts = noguess.random_layouts("expert", 100_000, seed=2)
    assert (layouts.sum(axis=(1, 2)) == 99).all()
    totals = layouts.sum(axis=0)
    assert oracle.cells_of(totals == 0) == {(8, 15), *oracle.neighbours((8, 15), 16, 30)}
    share = 99 / 471
    scores = (totals[totals > 0] - 100_000 * share) / np.sqrt(100_000 * share * (1 - share))
    assert abs(scores).max() < 4.5
    assert scores.std() == pytest.approx(1, abs=0.12)


def test_random_layouts_are_each_index_s_first_candidate():
    layouts = noguess.random_layouts("expert", 3000, seed=2, first_index=5)
    kept = noguess.verify_many(layouts, (8, 15)).no_guess
    boards = noguess.generate_many("expert", 3000, seed=2, first_index=5).layouts
    assert np.array_equal((layouts == boards).all(axis=(1, 2)), kept)


@pytest.mark.parametrize(
    "spec", ["beginner", "intermediate", "expert", "evil", "50x50/500", "100x70/900", "4x4/7"]
)
@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_boards_meet_the_request_and_pass_the_blind_engine(spec, first_click):
    request = Request.parse(spec, "random", first_click, "auto")
    for board in noguess.generate_many(spec, 4, start="random", first_click=first_click, seed=1):
        assert (board._shape, board.mines) == (request.shape, request.mines)
        assert board.numbers[board.start] == 0 or first_click == "safe"
        assert noguess.verify(board, engine="sat")


@pytest.mark.parametrize(
    "spec", ["1x1/0", "9x1/2", "1x9/2", "5x5/0", "3x3/0", "1000x1000/0", "200x1/2", "5x5/16"]
)
def test_odd_sizes(spec):
    assert noguess.verify(noguess.generate(spec, seed=1))


def test_a_safe_click_can_be_the_only_safe_cell():
    assert noguess.generate("3x3/8", first_click="safe").rows == ("***", "*8*", "***")


def test_each_takes_the_starts_with_room_in_turn():
    starts = [board.start for board in noguess.generate_many("3x3/4", 5, start="each", seed=1)]
    assert starts == [(0, 0), (0, 2), (2, 0), (2, 2), (0, 0)]


def test_a_random_start_is_uniform_however_hard_its_boards_are_to_find():
    starts = noguess.generate_many("6x5/6", 30_000, start="random", seed=1).starts
    counts = Counter(map(tuple, starts.tolist()))
    assert len(counts) == 30
    assert abs(oracle.chi_square_score(list(counts.values()))) < 3.5


@pytest.mark.parametrize(
    ("spec", "expected"),
    [("30x16/20%", 96), ("5x5/10%", 3), (" 9X9 / 12.5 % ", 10), ("EXPERT", 99), ("9\xd79/1", 1)],
)
def test_ways_to_write_a_size(spec, expected):
    assert noguess.generate(spec).mines == expected


def test_a_chosen_seed_makes_the_board_again():
    board = noguess.generate("expert")
    assert 0 <= board.seed < 2**53
    assert (board.index, board.method) == (0, "reject")
    assert noguess.generate("expert", seed=board.seed) == board != noguess.generate("expert")


def test_a_batch_is_a_frozen_sequence():
    batch = noguess.generate_many("8x6/7", 20, seed=1, first_index=10, start="each")
    assert batch.layouts.shape == (20, 6, 8)
    assert batch.layouts.dtype == bool
    assert [board.index for board in batch[::-7]] == [29, 22, 15]
    assert batch[-1] == Board.from_array(batch.layouts[19], tuple(batch.starts[19]))
    assert pickle.loads(pickle.dumps(batch)) == batch
    assert hash(batch[:]) == hash(batch)
    batch.layouts[:] = False
    assert batch[0].mines == 7
    with pytest.raises(IndexError):
        batch[20]
    assert noguess.generate_many("expert", 0).layouts.shape == (0, 16, 30)


@pytest.mark.parametrize("workers", [1, 2])
def test_giving_up_keeps_the_unbroken_run_of_boards(workers):
    # From the middle of this row, the mine can always be on either side.
    options = {"start": "each", "seed": 1, "method": "reject", "first_click": "safe"}
    with pytest.raises(GaveUpError, match=r"Gave up on board 1 of 3x1/1 after 0\.2 s") as caught:
        noguess.generate_many("3x1/1", 50, timeout=0.2, workers=workers, **options)
    assert list(caught.value.boards) == [noguess.generate("3x1/1", **options)]
    assert pickle.loads(pickle.dumps(caught.value)).boards == caught.value.boards


def test_an_undecided_candidate_is_never_skipped():
    boards = made_until_one_is_undecided("beginner", 5000, vector_budget=20)
    assert 0 < len(boards) < 5000
    assert boards == made("vector", "beginner", len(boards))


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("9x9/73", {}, "start at 4,4 and its neighbours clear, at most 72 fit"),
        ("9x9/78", {"start": "random"}, "at most 77 fit"),
        ("9x9/81", {"first_click": "safe"}, "at most 80 fit"),
        ("9x9/200%", {}, "at most 72 fit"),
        ("1001x1000/1", {}, "limit is 1,000,000"),
        ("0x5/0", {}, "at least one row"),
        ("9x9", {}, "WIDTHxHEIGHT/MINES"),
        ("9x9/-1", {}, "WIDTHxHEIGHT/MINES"),
        ((9, 9, 10), {}, "WIDTHxHEIGHT/MINES"),
        ("expert", {"start": (16, 0)}, "start 16,0 is off the 30x16 board"),
        ("expert", {"start": (-1, 0)}, "off the 30x16 board"),
        ("expert", {"start": (1.5, 0)}, "whole numbers"),
        ("expert", {"start": "any"}, "random, each"),
        ("expert", {"first_click": "zero"}, "opening, safe"),
        ("expert", {"method": "luck"}, "no method 'luck'"),
        ("expert", {"seed": 2**53}, "seed must be a whole number from 0 to 9007199254740991"),
        ("expert", {"seed": "7"}, "seed"),
        ("expert", {"count": -1}, "count"),
        ("expert", {"count": 10**15}, "do not fit in memory"),
        ("expert", {"first_index": -1}, "index"),
        ("expert", {"workers": 0}, "workers"),
        ("expert", {"timeout": 0}, "timeout"),
        ("expert", {"timeout": float("nan")}, "timeout"),
    ],
)
def test_bad_requests(spec, options, message):
    with pytest.raises(InputError, match=message):
        noguess.generate_many(spec, **options)


def test_one_plain_board_imports_no_kernel_and_no_rating():
    script = "import sys, noguess; noguess.generate('expert'); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "noguess.binding.workspace" in loaded
    unused = ("engine.vector", "engine.table", "engine.generating", "rating", "deduction.prover")
    assert not loaded & {f"noguess.{name}" for name in unused}
