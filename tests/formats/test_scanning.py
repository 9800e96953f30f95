"""Reading many boards at once must give just what reading them one by one does."""

import io
import json
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess import Board
from noguess.files.reading import items_in
from noguess.formats import scanning
from noguess.model.packed import PackedBoards
from texts import damaged, found, serialised


def outcome(items):
    entries = (entry for item in items for entry in item.entries())
    return [
        (place, (board, board._origin) if isinstance(board, Board) else str(board))
        for _, place, board, *_ in entries
    ]


@pytest.fixture
def both_ways(monkeypatch):
    """Checks that they agree, and gives how many boards were scanned."""

    def read(data):
        monkeypatch.setattr(scanning, "BOARDS_BEFORE_SCANNING", 1)
        fast = found(data)
        monkeypatch.setattr(scanning, "BOARDS_BEFORE_SCANNING", 10**9)
        slow = found(data)
        assert not any(isinstance(item.content, PackedBoards) for item in slow)
        assert outcome(fast) == outcome(slow), data
        return sum(len(item.content) for item in fast if isinstance(item.content, PackedBoards))

    return read


def foreign(batch, **options):
    """As another program might write them, with keys of its own."""
    extras = [True, False, None, 0, 12.5, "hard", ""]
    return "".join(
        json.dumps(
            {"seed": at, "rows": board.rows, "start": board.start, "note": extras[at % 7]},
            **options,
        )
        + "\r\n"
        for at, board in enumerate(batch)
    ).encode()


@pytest.mark.parametrize("spec", ["1x1/0", "expert", "7x1/1", "1x9/1", "64x3/6", "131x3/9"])
@pytest.mark.parametrize("start", [None, "each"])
def test_a_batch_is_scanned(both_ways, spec, start):
    batch = noguess.generate_many(spec, 40, start=start, seed=1, first_index=90)
    for data in (serialised(batch, "jsonl"), serialised(batch, "text"), foreign(batch)):
        assert both_ways(data) == 39


def test_boards_without_starts_and_with_any_number_of_mines(both_ways):
    layouts = np.random.default_rng(1).random((50, 5, 6)) < 0.3
    for format in ("jsonl", "text"):
        assert both_ways(serialised(list(map(Board.from_array, layouts)), format)) == 49


def test_scanning_takes_up_again_after_a_change(both_ways):
    batches = [noguess.generate_many(spec, 30, seed=1) for spec in ("9x9/10", "8x9/10", "8x9/9")]
    data = b"oops\n".join(serialised(batch, "jsonl") for batch in batches)
    assert both_ways(data) == 87


@pytest.mark.parametrize(
    "serialise", [lambda b: serialised(b, "jsonl"), lambda b: serialised(b, "text"), foreign]
)
def test_no_damage_gets_past_the_scanner(both_ways, serialise):
    batch = noguess.generate_many("5x4/3", 5, start="random", seed=1, first_index=8)
    first, rest = serialise(batch[:1]), serialise(batch[1:])
    rng = np.random.default_rng(1)
    for _ in range(250):
        changed = bytearray(rest)
        changed[rng.integers(len(rest))] = rng.choice(list(b'0123459*."\\'))
        both_ways(first + bytes(changed))
        both_ways(first + damaged(rest, rng))


def test_a_stream_that_comes_in_dribbles():
    class Dribble(io.BytesIO):
        def read1(self, size):
            return super().read1(min(size, 777))

    batch = noguess.generate_many(count=200, seed=1)
    for format in ("jsonl", "text"):
        data = serialised(batch, format)
        assert outcome(items_in(Dribble(data), "f")) == outcome(found(data))


@pytest.mark.parametrize(
    "options", ["", "--json", "--format csv", "--json --start 0,0", "--json --start 9,9"]
)
def test_verify_says_the_same_of_packed_boards(run, monkeypatch, options):
    rng = np.random.default_rng(2)
    layouts = rng.random((90, 6, 7)) < 0.12
    starts = [tuple(rng.choice(np.argwhere(~layout))) for layout in layouts]
    boards = [*map(Board.from_array, layouts, starts), *map(Board.from_array, layouts[:40])]
    Path("100%d.jsonl").write_bytes(serialised(boards, "jsonl"))
    fast = run("verify", "100%d.jsonl", *options.split())
    monkeypatch.setattr(scanning, "BOARDS_BEFORE_SCANNING", 10**9)
    slow = run("verify", "100%d.jsonl", *options.split())
    assert vars(fast) == vars(slow)
    assert "130 boards" in fast.stderr
