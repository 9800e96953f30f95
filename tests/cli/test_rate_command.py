import csv
import io
import json

import pytest

import noguess
from noguess.files.reading import items
from noguess.model.packed import PackedBoards
from noguess.rating.table import KEYS

MEDIUM = "*.*\n...\n...\n"


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def as_record(rating):
    board = rating.board
    record = {"width": board.width, "height": board.height, "mines": board.mines}
    record |= {"start": list(rating.start), "outcome": rating.outcome}
    return record | {key: getattr(rating, key) for key in (*KEYS, "score", "patterns")}


@pytest.fixture
def boards(run):
    boards = [
        *noguess.generate_many("9x9/15", 80, start="random", seed=1),
        *noguess.generate_many("6x7/5", 5, seed=1),
    ]
    noguess.write(boards, "boards.jsonl")
    return boards


def test_one_board_in_words(run):
    done = run("rate", "-", "--start", "2,1", stdin=MEDIUM)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "standard input, board 0: medium from 2,1 (depth 2, 1 stall); "
        "3BV 2, ZiNi 2, 1 opening, 1 island; score 35 (1-2-1 x1)\n"
    )


@pytest.mark.parametrize("name", ["boards.jsonl", "boards.txt", "-"])
def test_a_batch_has_a_line_for_each_board(run, boards, name, tmp_path):
    noguess.write(boards, "boards.txt")
    done = run("rate", name, "--json", stdin=(tmp_path / "boards.jsonl").read_text())
    assert done.returncode == 0
    assert records(done) == [
        {"source": name, "index": index, **as_record(noguess.rate(board))}
        for index, board in enumerate(boards)
    ]


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_a_batch_gives_the_lines_that_its_boards_would(run, format, monkeypatch):
    name = f"=%d {10**18}.jsonl"
    layouts = noguess.random_layouts("9x9/15", 100, seed=1)
    noguess.write([noguess.Board.from_array(layout, (4, 4)) for layout in layouts], name)
    with monkeypatch.context() as patch:
        patch.setattr("noguess.cli.rate.started_runs", lambda item, start: [(item, None)])
        singly = run("rate", name, "--format", format)
    done = run("rate", name, "--format", format)
    assert (done.returncode, done.stdout, done.stderr) == (1, singly.stdout, singly.stderr)
    assert any(isinstance(item.content, PackedBoards) for item in items([name]))


def test_csv_holds_what_json_does(run, boards, tmp_path):
    assert run("rate", "boards.jsonl", "--output", "ratings.csv").stdout == ""
    rows = list(csv.DictReader(io.StringIO((tmp_path / "ratings.csv").read_text())))
    for row, record in zip(rows, records(run("rate", "boards.jsonl", "--json")), strict=True):
        assert row["difficulty"] == record["difficulty"]
        assert [json.loads(row[key]) for key in KEYS[1:]] == [record[key] for key in KEYS[1:]]
    assert run("rate", "boards.jsonl", "--output", "ratings.csv").returncode == 2


def test_the_summary_has_histograms(run, boards):
    ratings = noguess.rate_many(boards)
    first, *lines = run("rate", "boards.jsonl").stderr.splitlines()
    assert first == "85 boards: 85 no-guess."
    assert f"{ratings.needs_total.mean():.1%} need the mine total" in lines[0]
    assert f"mean {ratings.bbbv.mean():.1f}" in lines[5]
    for word, count, *_ in map(str.split, lines[1:5]):
        assert int(count) == (ratings.difficulty == word).sum()
    bins = [line.split()[:2] for line in lines[6:]]
    assert sum(int(count) for _, count in bins) == 85
    for label, count in bins:
        low, high = map(int, label.split(".."))
        assert int(count) == ((ratings.bbbv >= low) & (ratings.bbbv <= high)).sum()


def test_a_board_without_a_start_keeps_its_measures(run):
    done = run("rate", "-", "--json", stdin=MEDIUM)
    [record] = records(done)
    assert (done.returncode, record["outcome"], record["depth"]) == (2, "no-start", None)
    assert (record["bbbv"], record["zini"], record["openings"], record["islands"]) == (2, 2, 1, 1)
    assert "--start any" in done.stderr
    assert "no-start; 3BV 2" in run("rate", "-", stdin=MEDIUM).stdout


def test_any_start_says_how_many_work(run):
    [record] = records(run("rate", "-", "--start", "any", "--json", stdin=MEDIUM))
    rating = noguess.rate(noguess.Board.from_rows(MEDIUM.split()), "any")
    assert record["working_starts"] == len(rating.starts) > 1
    assert record.items() >= as_record(rating).items()

    done = run("rate", "-", "--start", "any", stdin="*.\n..\n")
    assert done.returncode == 1
    assert "needs-guess from every start; 3BV 3" in done.stdout


def test_a_start_on_some_mines_spoils_only_those_boards(run, boards):
    done = run("rate", "boards.jsonl", "--start", "0,0", "--json")
    assert done.returncode == 2
    for record, board in zip(records(done), boards, strict=True):
        if board.layout[0, 0]:
            assert "on a mine" in record["error"]
        else:
            assert record.items() >= as_record(noguess.rate(board, (0, 0))).items()


def test_an_unreadable_input_keeps_its_line(run, boards):
    done = run("rate", "missing.txt", "boards.jsonl", "--json")
    first, *rest = records(done)
    assert (done.returncode, first["outcome"], first["bbbv"], len(rest)) == (2, "error", None, 85)
