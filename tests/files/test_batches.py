"""Streaming, repeats, ratings, executors, and the formats for data sets."""

import gzip
import json
import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import noguess
from noguess.cli import console
from noguess.files.reading import items
from noguess.files.writing import Writer
from noguess.formats import gzipped, parquet
from noguess.generation.unique import Seen, hashes_of
from noguess.model.packed import PackedBoards
from noguess.parallel import pool

DATA_SETS = ["b.jsonl", "b.jsonl.gz", "b.parquet"]


def load(name):
    return pd.read_parquet(name) if name.endswith("parquet") else pd.read_json(name, lines=True)


def origins(boards):
    return [(board, board._origin) for board in boards]


@pytest.fixture
def small_blocks(monkeypatch):
    for module, name in ((parquet, "PARQUET"), (gzipped, "JSONL_GZ")):
        monkeypatch.setattr(module, name, replace(getattr(module, name), block_cells=5000))


def test_the_iterator_gives_the_boards_of_a_batch():
    options = {"seed": 3, "first_index": 7, "start": "each", "workers": 2}
    batch = noguess.generate_many("beginner", 3000, **options)
    assert origins(noguess.generate_iter("beginner", 3000, **options)) == origins(batch)
    endless = noguess.generate_iter("beginner", **options)
    assert list(islice(endless, 3000)) == list(batch)
    endless.close()
    assert list(endless) == []


def test_the_iterator_refuses_a_bad_request_at_once():
    with pytest.raises(noguess.InputError, match="Too many mines"):
        noguess.generate_iter("3x3/8")


def test_a_dropped_iterator_stops_its_workers():
    before = set(threading.enumerate())
    boards = noguess.generate_iter("expert", workers=2)
    next(boards)
    workers = set(threading.enumerate()) - before
    assert workers
    del boards
    for worker in workers:
        worker.join(60)
        assert not worker.is_alive()


def test_what_is_left_of_an_iterator_is_written(tmp_path):
    boards = noguess.generate_iter("beginner", 500, seed=1)
    list(islice(boards, 5))
    noguess.write(boards, tmp_path / "b.parquet")
    expected = noguess.generate_many("beginner", 500, seed=1)[5:]
    assert origins(noguess.read(tmp_path / "b.parquet")) == origins(expected)


@pytest.mark.parametrize("start", [(0, 0), "random"])
def test_unique_keeps_the_first_of_each_board(start):
    every = noguess.generate_many("4x4/2", 5000, start=start, seed=1)
    expected = list(dict.fromkeys(every))[:55]
    assert expected[-1].index > 54
    options = {"start": start, "seed": 1, "unique": True}
    batch = noguess.generate_many("4x4/2", 55, workers=1, **options)
    assert origins(batch) == origins(expected) == origins(pickle.loads(pickle.dumps(batch)))
    assert origins(noguess.generate_iter("4x4/2", 55, workers=3, **options)) == origins(expected)


def test_giving_up_names_the_filters():
    with pytest.raises(noguess.GaveUpError, match=r"with 3bv=41\.\.44 after .* wider ranges"):
        noguess.generate("beginner", bbbv=(41, 44), method="reject", seed=1, timeout=1e-9)
    with pytest.raises(noguess.GaveUpError, match=r"with no-total after .* fewer mines"):
        noguess.generate("9x9/50", no_total=True, method="reject", seed=1, timeout=1e-9)


def test_giving_up_may_be_the_rating_s_fault(run, monkeypatch):
    monkeypatch.setattr("noguess.rating.ratings.with_ratings", lambda boards, *_: boards[:0])
    done = run("generate", "--rate")
    assert (done.returncode, done.stdout) == (3, "")
    assert "too slow to rate" in done.stderr


def test_the_set_of_hashes_against_a_plain_set():
    random, seen, plain = np.random.default_rng(1), Seen(), set()
    for size in random.integers(1, 400, 200):
        hashes = random.integers(0, 30_000, size).astype(np.uint64)
        expected = [not (value in plain or plain.add(value)) for value in hashes.tolist()]
        assert seen.add(hashes).tolist() == expected
    assert len(seen) == len(plain)


def test_layouts_that_differ_a_little_have_different_hashes():
    pairs = np.array([(a, b) for a in range(512) for b in range(a)])
    layouts = np.zeros((len(pairs), 8), np.uint64)
    for bits in pairs.T:
        layouts[np.arange(len(pairs)), bits // 64] |= np.uint64(1) << (bits % 64).astype(np.uint64)
    hashes = [hashes_of(layouts, np.full(len(pairs), start, np.int32)) for start in (0, 1)]
    assert len(np.unique(hashes)) == 2 * len(pairs)


def test_a_small_board_runs_out(run):
    different = len(set(noguess.generate_many("4x4/1", 2000, seed=1)))
    options = "--unique --count 100 --timeout 0.2 --output b.jsonl"
    done = run("generate", "4x4/1", *options.split())
    assert done.returncode == 3
    assert f"after {different} different boards" in done.stderr
    assert "every board was a repeat" in done.stderr
    assert len(set(noguess.read("b.jsonl"))) == different == len(load("b.jsonl"))


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("name", DATA_SETS)
def test_a_data_set_loads_in_pandas_and_can_be_made_again(run, name):
    options = "--count 300 --seed 8 --start random --rate --unique --no-total"
    done = run("generate", "5x4/3", *options.split(), "--output", name)
    assert done.returncode == 0
    assert sorted(path.name for path in Path().glob("b*")) == [name]
    batch = noguess.generate_many("5x4/3", 300, seed=8, start="random", unique=True, no_total=True)
    assert f"leaving out {batch[-1].index + 1 - 300} repeats, with seed 8" in done.stderr
    assert origins(noguess.read(name)) == origins(batch)

    frame = load(name)
    assert [tuple(rows) for rows in frame["rows"]] == [board.rows for board in batch]
    for key, column in noguess.rate_many(batch).columns().items():
        assert key == "outcome" or frame[key].tolist() == column.tolist()
    last = frame.iloc[-1]
    request = json.loads(last.request) if name.endswith("parquet") else last.request
    made = {"seed": last.seed, "index": last["index"], "method": last.method}
    assert (
        noguess.generate(f"{last.width}x{last.height}/{last.mines}", **made, **request) == batch[-1]
    )
    assert last.version == 1


def test_the_summary_counts_the_candidates(run):
    first_tries = noguess.random_layouts("9x9/2", 50, seed=1)
    assert noguess.verify_many(first_tries, (4, 4)).no_guess.all()
    said = run("generate", "9x9/2", "--count", 50, "--seed", 1, "--method", "reject").stderr
    assert "Made 50 boards of 9x9/2 by reject from 50 candidates, with seed 1" in said
    said = run("generate", "expert", "--count", 2000, "--seed", 1).stderr
    candidates = int(said.split(" from ")[1].split()[0].replace(",", ""))
    assert 2000 / candidates == pytest.approx(0.158, abs=0.012)


def test_progress_has_the_count_the_rate_and_the_time_left(monkeypatch, capsys):
    now = [0.0]
    monkeypatch.setattr(console.time, "monotonic", lambda: now[0])
    with console.progress_bar(1_000_000, True, done=900) as advance:
        advance(100)
        now[0] = 100
        advance(20_000)
    assert capsys.readouterr().err == "21,000 of 1,000,000 boards, 200 a second, 1:21:35 left\n"


def test_ratings_need_a_format_with_room_for_them(run):
    assert "difficulty" in json.loads(run("generate", "--rate").stdout)
    done = run("generate", "--rate", "--output", "b.txt")
    assert (done.returncode, list(Path().glob("b*"))) == (2, [])
    assert "jsonl, jsonl.gz, parquet" in done.stderr


@pytest.mark.parametrize("name", DATA_SETS)
def test_no_boards_make_a_file_too(run, name):
    assert run("generate", "--count", 0, "--output", name).returncode == 0
    noguess.write([], f"other-{name}")
    assert len(load(name)) == len(load(f"other-{name}")) == 0


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("name", DATA_SETS[1:])
def test_any_boards_come_back(tmp_path, name):
    boards = [
        *noguess.generate_many("beginner", 100, seed=1),
        noguess.Board.from_rows(["..*", "..."]),
        noguess.Board.from_rows(["..*", "..."], (1, 0)),
        *noguess.generate_many("6x5/4", 20, shape="hex", seed=1, method="reject"),
        noguess.generate(2, shape=nx.cycle_graph(9), seed=1, method="reject"),
    ]
    noguess.write(boards, tmp_path / name)
    assert origins(noguess.read(tmp_path / name)) == origins(boards)
    graphs = noguess.generate_many(2, 50, shape=nx.cycle_graph(9), seed=1, method="reject")
    noguess.write(graphs, tmp_path / name, force=True)
    assert origins(noguess.read(tmp_path / name)) == origins(graphs)


@pytest.mark.parametrize("each", [1, 8])  # One by one, and as arrays.
def test_parquet_with_hundreds_of_different_requests(run, each):
    options = {"seed": 1, "method": "reject", "workers": 1}
    starts = np.ndindex(15, 20)
    batches = [noguess.generate_many("20x15/2", each, start=cell, **options) for cell in starts]
    with Writer("b.parquet") as writer:
        for batch in batches:
            writer.write(batch)
    assert origins(noguess.read("b.parquet")) == origins(chain(*batches))


@pytest.mark.usefixtures("small_blocks")
def test_the_three_formats_hold_the_same(run):
    run("generate", "expert", "--count", 200, "--start", "each", "--output", "b.parquet")
    assert pq.ParquetFile("b.parquet").num_row_groups > 15
    assert all(isinstance(item.content, PackedBoards) for item in list(items(["b.parquet"]))[:15])
    noguess.write(noguess.read("b.parquet"), "b.jsonl")
    noguess.write(noguess.read("b.jsonl"), "b.jsonl.gz")
    assert gzip.decompress(Path("b.jsonl.gz").read_bytes()) == Path("b.jsonl").read_bytes()
    for row, line in zip(
        pq.read_table("b.parquet").to_pylist(), open_lines("b.jsonl"), strict=True
    ):
        row["request"] = json.loads(row["request"])
        assert {key: value for key, value in row.items() if value is not None} == line
    assert pq.read_table("b.parquet", filters=[("index", "=", 150)])["index"].to_pylist() == [150]


def open_lines(name):
    return map(json.loads, Path(name).read_text().splitlines())


def test_parquet_that_pandas_saved_is_read(tmp_path):
    batch = noguess.generate_many("beginner", 30, seed=1, start="each")
    noguess.write(batch, tmp_path / "b.jsonl")
    frame = pd.read_json(tmp_path / "b.jsonl", lines=True)
    frame[::-1].to_parquet(tmp_path / "all.parquet")
    assert origins(noguess.read(tmp_path / "all.parquet")) == origins(batch[::-1])
    frame[["rows", "start"]].to_parquet(tmp_path / "some.parquet")
    assert list(noguess.read(tmp_path / "some.parquet")) == list(batch)


@pytest.mark.parametrize(
    ("key", "spoil", "message"),
    [
        (
            "rows",
            lambda rows: [*rows[:4], rows[4][:4] + "7" + rows[4][5:], *rows[5:]],
            "contradict",
        ),
        ("rows", lambda rows: rows[:-1], "Row 13"),
        ("rows", lambda rows: [rows[0] + rows[1][0], rows[1][1:], *rows[2:]], "Row 13"),
        ("rows", lambda rows: None, 'no "rows"'),
        ("start", lambda start: [0, 9], "off the 9x9 board"),
        ("start", lambda start: [-1, 0], "off the 9x9 board"),
        ("start", lambda start: [4], "Row 13"),
        ("mines", lambda mines: 11, "states 11"),
        ("version", lambda version: 3, "Upgrade"),
    ],
)
def test_one_bad_row_of_parquet_is_found(run, key, spoil, message):
    noguess.write(noguess.generate_many("beginner", 30, seed=1), "b.parquet")
    table = pq.read_table("b.parquet")
    rows = table.to_pylist()
    rows[13][key] = spoil(rows[13][key])
    pq.write_table(pa.Table.from_pylist(rows, table.schema), "b.parquet")
    done = run("verify", "b.parquet", "--json")
    outcomes = [json.loads(line)["outcome"] for line in done.stdout.splitlines()]
    assert outcomes == ["no-guess"] * 13 + ["error"] + ["no-guess"] * 16
    assert message in done.stderr


def test_parquet_that_is_not_boards(run):
    pq.write_table(pa.table({"price": [1]}), "prices.parquet")
    assert 'no column "rows"' in run("verify", "prices.parquet").stderr
    noguess.write(noguess.generate_many("beginner", 300), "b.parquet")
    whole = Path("b.parquet").read_bytes()
    Path("b.parquet").write_bytes(whole[:-100])
    assert "cut short" in run("verify", "b.parquet").stderr
    Path("b.parquet").write_bytes(whole[:20] + bytes(3000) + whole[3020:])
    assert "damaged" in run("verify", "b.parquet").stderr


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [
        ("pyarrow.parquet", ["--output", "b.parquet"], "parquet"),
        ("distributed", ["--scheduler", "nowhere", "--output", "b.jsonl"], "cluster"),
    ],
)
def test_a_missing_extra(run, monkeypatch, module, options, extra):
    monkeypatch.setitem(sys.modules, module, None)
    done = run("generate", *options)
    assert (done.returncode, list(Path().glob("b*"))) == (2, [])
    assert f"pip install '.[{extra}]'" in done.stderr


def test_any_executor_makes_the_same_boards():
    expected = origins(noguess.generate_many("expert", 3000, seed=1))
    processes = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    for executor in (ThreadPoolExecutor(2), processes):
        with executor:
            batch = noguess.generate_many("expert", 3000, seed=1, executor=executor)
            assert origins(batch) == expected
            assert executor.submit(abs, -1).result() == 1  # It is still the user's to use.
        with pytest.raises(noguess.InputError, match="The workers failed"):
            noguess.generate_many("expert", 3, executor=executor)
    with pytest.raises(noguess.InputError, match=r"concurrent\.futures"):
        noguess.generate_many(executor="tcp://scheduler")


class Lazy(Executor):
    """Runs a task only when its result is asked for, and counts those that wait."""

    def __init__(self):
        self.waiting = self.most_waiting = 0

    def submit(self, function, *arguments):
        self.waiting += 1
        self.most_waiting = max(self.most_waiting, self.waiting)

        def result():
            self.waiting -= 1
            return function(*arguments)

        future = Future()
        future.result = result
        return future


def test_only_so_many_chunks_are_in_flight():
    executor = Lazy()
    boards = noguess.generate_iter("beginner", executor=executor, workers=3)
    assert len(list(islice(boards, 2000))) == 2000
    assert 3 <= executor.most_waiting <= 12


def test_a_worker_of_another_release_does_not_unpickle_its_job():
    with pytest.raises(noguess.InputError, match="Install the same release"):
        pool.work_on("0.0.1", b"not a pickle", range(1))


@pytest.mark.parametrize("keys", [["shape"], ["mines", "seed", "release", "request"], ["index"]])
def test_a_partitioned_data_set_with_its_bookkeeping(tmp_path, keys):
    boards = noguess.generate_many("5x4/3", 10, shape="hex", seed=1)
    noguess.write(boards, tmp_path / "b.parquet")
    pd.read_parquet(tmp_path / "b.parquet").to_parquet(tmp_path / "set", partition_cols=keys)
    for name in ("_SUCCESS", "_metadata", "_common_metadata", "_committed_123", "._SUCCESS.crc"):
        (tmp_path / "set" / name).touch()
    noguess.write([], tmp_path / "set" / "part-00000.parquet")
    read = [(board, board._origin) for board in noguess.read(tmp_path / "set")]
    assert read == [(board, board._origin) for board in boards]
    noguess.write(boards[0], tmp_path / "set" / "_mine.txt")
    assert len(list(noguess.read(tmp_path / "set"))) == 11
