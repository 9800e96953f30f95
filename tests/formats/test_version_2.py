"""Givens, their rules and holes, in every format."""

import json
import warnings
from pathlib import Path

import networkx
import numpy as np
import pytest

import noguess
from noguess import Board, InputError, Position
from noguess.files.reading import items
from noguess.model.packed import PackedBoards
from texts import serialised

KEEPERS = ["txt", "jsonl", "json", "jsonl.gz", "parquet", "npz"]
ROWS = ["01*1", "0111", "0000"]
PLAIN = Board.from_rows(ROWS, (0, 0))
PUZZLE = Board.from_rows(ROWS, [(0, 1), (1, 3)], paper=True, tells_total=False)
HOLED = Board.from_rows(["~1*1", "0111", "00~~"], (1, 0))


def drawn(count, outline, shape="grid"):
    """Random boards that begin in every way there is."""
    random = np.random.default_rng(count)
    for at in range(count):
        layout = (random.random(outline.shape) < 0.2) & outline
        safe = random.permutation(np.argwhere(outline & ~layout)).tolist()
        beginning, rules = [None, safe[0], safe[: at % 7]][at % 3], {}
        if at % 3 == 2:
            rules = {"paper": at % 2 == 0, "tells_total": at % 4 < 2}
        yield Board.from_array(layout, beginning, outline=outline, shape=shape, **rules)


def outline_of(*rows):
    return np.array([[cell != "~" for cell in row] for row in rows])


OUTLINES = [
    outline_of("....", "....", "...."),
    outline_of("~.~.~", ".....", "~...~", "~~.~~"),
    outline_of("~~~~~", "~~~~~", ".....", "~~~~~", ".....", "~~~~~"),
    outline_of("~~~", "...", "...", "~~~", "...", "~~~"),
    outline_of("~~", "..", "..", "~~", "..", ".."),
    outline_of(*"~....~...~"),
    outline_of("~~~~.....~...~"),
]


@pytest.mark.parametrize("extension", KEEPERS)
@pytest.mark.parametrize("outline", OUTLINES)
def test_round_trip(tmp_path, extension, outline):
    boards = list(drawn(48, outline))
    boards += [] if extension == "npz" else drawn(6, outline, "hex")
    noguess.write(boards, path := tmp_path / f"boards.{extension}")
    assert list(noguess.read(path)) == boards


@pytest.mark.parametrize("extension", KEEPERS)
@pytest.mark.parametrize("board", [PUZZLE, HOLED])
def test_the_printer_and_the_scanner_leave_them_alone(tmp_path, extension, board):
    noguess.write(PackedBoards.packing([board] * 80), path := tmp_path / f"same.{extension}")
    assert list(noguess.read(path)) == [board] * 80
    if extension != "npz":
        mixed = [PLAIN] * 40 + [board] * 40 + [PLAIN] * 40
        noguess.write(mixed, path, force=True)
        assert list(noguess.read(path)) == mixed


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_a_batch_with_holes_is_printed_as_its_boards_are(format):
    options = {"outline": OUTLINES[1], "start": "each", "seed": 1}
    batch = noguess.generate_many("5x4/2", 120, **options)
    assert serialised(batch, format) == serialised(list(batch), format)


def test_a_rule_that_changes_from_line_to_line_is_not_skipped(tmp_path):
    records = [{"start": [0, 0], "paper": at == 60, "rows": ROWS} for at in range(70)]
    (path := tmp_path / "a.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
    assert [board.paper for board in noguess.read(path)] == [at == 60 for at in range(70)]


def test_a_puzzle_on_a_graph(tmp_path):
    boards = [Board.from_rows(["1*10"], [(0, 0)], shape=networkx.path_graph(4), paper=True)]
    for extension in KEEPERS[:-1]:
        noguess.write(boards, path := tmp_path / f"graph.{extension}")
        assert list(noguess.read(path)) == boards


def test_only_a_record_that_needs_it_is_of_version_2():
    lines = serialised([PLAIN, PUZZLE, HOLED], "jsonl").splitlines()
    plain, puzzle, holed = map(json.loads, lines)
    assert (plain["version"], puzzle["version"], holed["version"]) == (1, 2, 2)
    assert puzzle.keys() - plain.keys() == {"given", "paper", "tells_total"}
    assert (puzzle["given"], "start" in puzzle) == ([[0, 1], [1, 3]], False)
    assert holed.keys() == plain.keys()


@pytest.mark.parametrize("extension", ["txt", "jsonl"])
@pytest.mark.parametrize(
    ("rows", "mines", "version"),
    [(["1H", "HH"], 1, 1), (["1H", "HH"], None, 1), (["1S", "HH"], 1, 2), (["1~", "HH"], None, 2)],
)
def test_positions(tmp_path, extension, rows, mines, version):
    noguess.write(Position(rows, mines), path := tmp_path / f"a.{extension}")
    (item,) = items([str(path)])
    assert item.content.position.rows == tuple(rows)
    assert item.content.position.mines == mines
    assert extension == "txt" or json.loads(path.read_text())["version"] == version


def test_another_programs_keys_are_still_ignored():
    record = {"start": [0, 0], "rows": ROWS, "paper": "Kaye 2000", "given": "Richard"}
    assert list(noguess.read(json.dumps(record))) == [PLAIN]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"given": [0, 0]}, "list of cells"),
        ({"given": [[0, 2]]}, "is on a mine"),
        ({"given": [[0, 9]]}, "is off the"),
        ({"given": [[0, 0]], "start": [0, 0]}, "both"),
        ({"given": [[0, 0]], "paper": "yes"}, "paper"),
        ({"given": [[0, 0]], "paper": 1, "version": None}, '"paper" must be true or false'),
        ({"given": [[0, 0]], "tells_total": 0, "version": 1}, '"tells_total" must be true or'),
        ({"paper": True}, "needs given cells"),
        ({"version": 3}, "reads up to 2"),
    ],
)
def test_bad_records(fields, complaint):
    with pytest.raises(InputError, match=complaint):
        list(noguess.read(json.dumps({"version": 2, "rows": ROWS} | fields)))


@pytest.mark.parametrize("format", ["csv", "tatham", "pttacg", "mbf", "mine", "board", "leetcode"])
def test_other_formats_refuse_holes_and_own_up_to_lost_givens(tmp_path, format):
    with pytest.raises(InputError, match="has holes"):
        noguess.write(HOLED, tmp_path / "holed", format)
    with pytest.warns(UserWarning, match="givens|gives away the mine total") as said:
        noguess.write(PUZZLE, tmp_path / "puzzle", format)
    assert len(said) == 2
    assert [board.rows for board in noguess.read(tmp_path / "puzzle")] == [PUZZLE.rows]


def test_npz_holds_one_outline_and_loses_nothing(tmp_path):
    with pytest.raises(InputError, match="one outline"):
        noguess.write([PLAIN, HOLED], tmp_path / "a.npz")
    with warnings.catch_warnings(action="error"):
        noguess.write(PUZZLE, tmp_path / "a.npz")


def test_parquet_refuses_givens_once_its_columns_are_fixed(tmp_path):
    many = [Board.from_array(np.zeros((1000, 1000), bool))] * 5
    with pytest.raises(InputError, match="Put the puzzles first"):
        noguess.write([*many, PUZZLE], tmp_path / "a.parquet")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("extension", KEEPERS)
def test_files_that_were_written_before_still_open(extension):
    path = Path(__file__).parents[1] / "released" / f"version-2.{extension}"
    puzzle = Board.from_rows(HOLED.rows, [(0, 1), (1, 3)], paper=True, tells_total=False)
    assert list(noguess.read(path)) == [HOLED, puzzle, HOLED.with_start([(2, 0)])]
