"""Every format: its published example, round trips, files as people save them, and damage."""

import gzip
import io
import json
import re
import tracemalloc
import warnings
import zipfile
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import noguess
from noguess import Board, InputError, Position
from noguess.files.reading import as_position
from noguess.formats.interface import Keeps
from noguess.formats.registry import READ_AS, all_formats
from noguess.model.board import with_origin
from noguess.model.filters import Filters
from noguess.notation.content import View, seen
from texts import (
    BARE,
    BOARD,
    GRID,
    OPENED,
    POSITION,
    SAVED_GAME,
    boards,
    damaged,
    found,
    parse,
    serialised,
)

FORMATS = {format.name: format for format in all_formats()}

RECORD = json.dumps({"start": [0, 1], "rows": BOARD.rows})

BINARY = ["mbf", "npz"]
TEXTUAL = ["text", "jsonl", "json", "csv", "tatham", "tatham-plain", "tatham-link", "pttacg"]
TEXTUAL += ["hex", "mine", "board", "leetcode"]
RAWVF = "Width: 5\nHeight: 4\nMines: 3\nBoard:\n0000*\n00000\n*0000\n000*0\nEvents:\n"


def position(data, mines=None, format=None):
    (item,) = found(data, format, mines=mines, wants_position=True)
    return as_position(item.content, mines)


def kept(board, format):
    """What should come back."""
    keeps = FORMATS[format].keeps
    if keeps is Keeps.OPENING and board.start and board.numbers[board.start] == 0:
        return board.with_start(min(map(tuple, np.argwhere(seen(board).numbers == 0).tolist())))
    return board.with_start(None) if keeps is Keeps.MINES else board


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return file.getvalue()


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("hex", "05 04 00 03 04 00 00 02 03 03\n"),
        ("tatham", "5x4:1,0,mdf297\n"),
        ("tatham-plain", "5x4:1,0,u08202\n"),
        ("tatham-link", "/mines.html#5x4:1,0,mdf297\n"),
        ("pttacg", "/?b=54&m=10g2\n"),
        ("mine", "5x4x3\n0001?\n1101H\n?111H\nHHH?H\n"),
        ("csv", "0,0,0,1,-1\n1,1,0,1,1\n-1,1,1,1,1\n1,1,1,-1,1\n"),
        ("leetcode", '["M","1","1","1","E"],["E","E","E","M","E"]]\n'),
        ("board", f"[real]\n{GRID}\n\n[view]\n0001U\n1101U\nU111U\nUUUUU\n"),
        ("discord", "||:one:||||:one:||||:one:||||:bomb:||||:one:||\n"),
    ],
)
def test_the_example_of_each_format(format, text):
    assert serialised(BOARD, format).decode().endswith(text)


def test_the_example_of_an_analysis_link():
    assert serialised(POSITION, "analysis").endswith(b"/?analysis=afaeaaaddlSdlS2bmX\n")
    assert position("?analysis=afaeaaaddlSdlS2bmX") == POSITION


@pytest.mark.parametrize("format", BINARY + TEXTUAL)
@settings(max_examples=40)
@given(data=st.data())
def test_boards_come_back(format, data):
    board = data.draw(boards(FORMATS[format].least_cells))
    text = serialised(board, format)
    assert parse(text) == parse(text, READ_AS[format]) == [kept(board, format)]


@pytest.mark.parametrize("format", ["text", "jsonl", "mine", "analysis", "board"])
@settings(max_examples=40)
@given(board=boards(), seed=st.integers(0, 99))
def test_positions_come_back_even_with_wrong_flags(format, board, seed):
    rng = np.random.default_rng(seed)
    rows = [
        "".join(rng.choice(["H", "F"] + [cell] * 3 * (cell != "*")) for cell in row)
        for row in board.rows
    ]
    given = Position((f"H{rows[0][1:]}", *rows[1:]), board.mines)
    assert position(serialised(given, format)) == given


@pytest.mark.parametrize("format", TEXTUAL)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n  "),
        lambda text: "\n\n" + text.strip(),
        lambda text: f"My favourite board, 5x4\n\n{text}",
        lambda text: f"# a comment\n// and another\n{text}",
        lambda text: f"Here it is:\n```json\n{text}```\n\nHave fun.\n",
    ],
)
def test_files_as_people_save_them(format, save):
    assert parse(save(serialised(BOARD, format).decode())) == [kept(BOARD, format)]


@pytest.mark.parametrize("format", [name for name in TEXTUAL if "json" not in name])
@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_either_letter_case(format, case):
    assert parse(case(serialised(BOARD, format).decode())) == [kept(BOARD, format)]


def typed(separator, mine="*", safe=None, end=""):
    cells = [[mine if cell == "*" else safe or cell for cell in row] for row in BOARD.rows]
    return "".join(separator.join(row) + f"{end}\n" for row in cells)


@pytest.mark.parametrize("separator", ["", " ", "  ", "\t", ",", ", ", ";", " | "])
@pytest.mark.parametrize("safe", [None, ".", "-", "_"])
def test_the_usual_symbols(separator, safe):
    for mine in [*"*xXmM#@9\N{BOMB}", "B", "b"] + ["-1"] * bool(separator):
        assert parse(typed(separator, mine, safe)) == [BARE], mine


@pytest.mark.parametrize(
    "text",
    [
        *(f"{title}\n{GRID}" for title in ["Board", "Level 3", "5x4", "4 5", "5 4 3", "#1"]),
        *(f"{title}\n{GRID}" for title in ["5x4/3", "2024-05-06", "Game\n====", "Board\n-----"]),
        f"\u5730\u96f7\n{GRID}",
        f"From https://example.com/boards\n{GRID}",
        typed(",", end=","),
        typed("\t", end="\t"),
        "Title,,,,\n,,,,\n" + typed(",") + ",,,,\n",
        typed(",").replace("0", ""),
        typed("\t").replace("0", ""),
        typed(",", safe=" "),
        '"' + typed('","', end='"').replace("\n", '\n"')[:-1],
        "0,1,2,3,4\n" + typed(",", "-1"),
        ",0,1,2,3,4\n" + "".join(f"{n},{row}\n" for n, row in enumerate(typed(",").split())),
        "  A B C D E\n" + "".join(f"{n} {' '.join(row)}\n" for n, row in enumerate(BOARD.rows, 1)),
        "|---|---|\n| " + typed(" | ", end=" |").replace("\n", "\n| ", 3),
        str(BOARD.numbers.tolist())[1:-1],
        saved(np.savetxt, BOARD.numbers),
        saved(np.savetxt, BOARD.numbers, delimiter=",", fmt="%.1f"),
        saved(np.savetxt, BOARD.numbers, delimiter=";", fmt="%.0e"),
        GRID.replace("1", "\N{FULLWIDTH DIGIT ONE}"),
        json.dumps({"rows": BOARD.rows, "shape": None, "start": None}),
        str(BOARD.numbers),
        str(BOARD.numbers.astype(float)),
        str(BOARD.layout),
        "board = " + str(BOARD.numbers.tolist()),
        "\n".join(map(str, BOARD.numbers.tolist())),
        json.dumps(BOARD.numbers.tolist(), indent=1),
        json.dumps(BOARD.layout.tolist()),
        json.dumps(BOARD.rows),
        json.dumps(BOARD.rows, indent=2),
        "EEEEM\nEEEEE\nMEEEE\nEEEME",
        *(typed("", safe=".").strip().replace("\n", between) for between in " /,;|"),
        *(f"{size}\n" + typed("", safe=".") for size in ["5x4x3", "5 4 3"]),
        "".join(f"{n}: {row}\n" for n, row in enumerate(BOARD.rows)),
        "  12345\n" + "".join(f"{n} {row}\n" for n, row in enumerate(BOARD.rows, 1)),
        '"","V1","V2","V3","V4","V5"\n'
        + "".join(f'"{n}",{row}\n' for n, row in enumerate(typed(",").split(), 1)),
        "".join(f"| {row} |\n" for row in typed(" | ", safe=" ").splitlines()),
        "\u250c\u2500\u2500\u2510\n" + "".join(f"\u2502{row}\u2502\n" for row in BOARD.rows),
        GRID.replace("*", "\\*"),
        json.dumps(typed("", safe=" ").splitlines()),
        json.dumps([row.replace("0", " ") for row in BOARD.rows]),
        f"Input: board = {BOARD.numbers.tolist()}, click = [3,0]",
        "5x4x3\nHHHHM\nHHHHH\n?HHHH\nHHHFH",
        "05040003 0002 0303\n0400",
        "0x05, 0x04, 0x00, 0x03, 0x04, 0x00, 0x00, 0x02, 0x03, 0x03",
        "https://llamasweeper.com/#/game/board-editor?b=54&m=10g2",
        "<https://example.com/?m=10g2&amp;b=0504>",
        "5x4n3a:08202",
        RAWVF,
        saved(np.save, BOARD.layout),
        saved(np.savez, BOARD.numbers),
        saved(np.savez_compressed, mask=np.asfortranarray(BOARD.layout, float)),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_boards_as_people_type_them(text):
    assert parse(text) == [BARE]


@pytest.mark.parametrize(
    "text",
    [
        f"Puzzle 3, start: (0, 1)\n{GRID}",
        "mines.html#5x4%3A1%2C0%2Cmdf297",
        'name,id\nfirst,"5x4:1,0,mdf297"',
        "first,5x4:1,0,mdf297,easy",
        "5x4n3#123\t5x4:1,0,mdf297\t5x4:1,0,u08202",
        f"{GRID}\nstart: 0,1",
        f"# 5x4/3\n{GRID}\nstart: 0,1\n",
        SAVED_GAME,
        RAWVF + "0.000 lc 2 1 (17 5)\n0.000 lr 2 1 (17 5)",
        RAWVF + "0 rc (0 0)\n0 rr (0 0)\n0 lc (0 0)\n0 lr (0 0)\n1 lc (99 5)\n1 lr (17 5)",
        RAWVF + "0.000 lc 1 0 (17 5)\n0.000 lr 1 0 (17 5)",  # Cells counted from 0.
        "SquareSize: 32\n" + RAWVF + "0 lc (0 0)\n0 rc (0 0)\n0 lr (0 0)\n0 rr (0 0)\n"
        "1 lc (33 31)\n1 lr (33 31)",
        json.dumps(json.loads(RECORD), indent=2),
        f"[{RECORD}]",
        f"/* boards */\n[\n  // the first\n  {RECORD},\n]\n",
        RECORD.replace("[0, 1]", '[0.0, 1.0], "width": 5.0, "version": 1.0'),
        saved(np.savez, layout=BOARD.layout, start=[0.0, 1.0]),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_other_ways_to_give_a_start(text):
    assert parse(text) == [BOARD]


@pytest.mark.parametrize(
    ("text", "mines"),
    [
        ("5x4x3\n0001H\n1101H\nF111H\nHHHHH", None),
        ("...1-\n11.1-\nF111-\n-----", 3),
        ("5X4X3\n0001m\n1101h\nf111h\nhhh?h", None),
        ("...1x 11.1x *111x xxxxx", 3),
        ("...1x\n11.1x\n*111x\nxxxxx", 3),
        ("0001?\n1101?\nF111H\nHHHHH", 3),
        ("0001#\n1101#\nF111#\n#####", 3),
        ("mines: 3\n0001.\n1101.\nF111.\n.....", None),
        ("# 5x4/9\n0 0 0 1 ?\n1 1 0 1 ?\nF 1 1 1 ?\n? ? ? ? ?", 3),
        ("[[0,0,0,1,10],[1,1,0,1,10],[11,1,1,1,10],[10,10,10,10,12]]", 3),
        (json.dumps({"view": POSITION.rows, "mines": 3, "step": 2}), None),
        ("rows: 4\ncolumns: 5\nmines: 3\n[view]\n0001?\n1101U\n#111U\nUUU@U", None),
        (
            "rows: 4\ncolumns: 5\nmines: 3\n[view]\n0\ufe0f\u20e3001\u2b1c\n1101\u2753\n"
            "\U0001f6a9111U\nUUU\U0001f4a3U",
            None,
        ),
        (SAVED_GAME, None),
    ],
)
def test_positions_as_people_type_them(text, mines):
    assert position(text, mines) == POSITION


def test_a_saved_game_is_played_as_far_as_it_was():
    assert position(SAVED_GAME.replace(":1:3", ":1:4")).rows == ("0001H", "1101H", "F111H", "111HH")


@pytest.mark.parametrize(
    ("moves", "rows"),
    [
        ("F2,0 F2,1 O0,0", ("00FH", "11FH", "HHHH")),
        ("F2,0 F2,1 O0,0 F2,0", ("00HH", "11FH", "HHHH")),
        ("F2,0 F2,1 F2,0 O0,0", ("0000", "11F0", "H100")),
        ("F0,0 F0,2", ("0000", "1100", "F100")),
    ],
)
def test_an_opening_stops_at_a_flag_in_a_saved_game(moves, rows):
    text = "SAVEFILE:1:x\nPARAMS  :3:4x3\nDESC    :8:0,0,u008\n"
    text += "".join(f"MOVE    :4:{move}\n" for move in moves.split())
    assert position(text).rows == rows


def test_saved_games_that_were_joined_are_all_read():
    games = [f"SAVEFILE:1:x\nPARAMS  :3:4x3\nDESC    :8:0,0,u00{last}\n" for last in "81"]
    assert [board.rows[2] for board in parse("".join(games))] == ["*100", "001*"]


@pytest.mark.parametrize(
    ("size", "warns"), [((3, 3), True), ((1, 32_768), True), ((2, 5), False), ((1, 32_767), False)]
)
def test_sizes_that_newer_versions_of_tatham_s_game_refuse(tmp_path, size, warns):
    with warnings.catch_warnings(record=True, action="always") as given:
        noguess.write(Board.from_array(np.zeros(size)), tmp_path / "b.tatham")
    assert ["Newer versions" in str(warning.message) for warning in given] == [True] * warns


def test_a_position_needs_no_total_and_is_no_board():
    assert position("1x\nxx") == noguess.Position(["1H", "HH"])
    assert "This is a position" in str(parse("2x2x1\n1H\nHH")[0])


@pytest.mark.parametrize(
    "text", [typed(",", "1", "0"), typed("", "1", "0"), str(BOARD.layout.astype(int).tolist())]
)
def test_only_the_user_can_say_what_0_and_1_mean(text):
    assert "--from mask" in str(parse(text)[0])
    assert parse(text, "mask") == [BARE]


def test_an_array_of_0_and_1_is_ambiguous_too():
    data = saved(np.save, BOARD.layout.astype(int))
    assert "--from mask" in str(parse(data)[0])
    assert parse(data, "mask") == [BARE]
    assert "two ways" in str(parse("0101\n0000")[0])  # It is also sound MBF in hex.


@pytest.mark.parametrize("between", ["\n", "# Next\n", "// next\n", "========\n", "Next\n"])
@pytest.mark.parametrize("ending", ["\n", "\r\r\n"])
def test_two_boards_are_never_read_as_one(between, ending):
    text = f"First\n{typed('', safe='.')}{between}{typed('', safe='.')}"
    assert parse(text.replace("\n", ending)) == [BARE, BARE]


def test_a_rule_as_wide_as_the_boards_parts_them_only_if_the_legend_says_so():
    text = f"{GRID}\n=====\n{GRID}"
    (error,) = parse(text)
    assert "--legend '==margin', or a meaning such as '==safe'" in str(error)
    assert list(noguess.read(text, legend="==margin")) == [BARE, BARE]
    assert [board.height for board in noguess.read(text, legend="==safe")] == [9]


def test_a_start_goes_with_its_own_board():
    assert parse(f"{GRID}\n\nstart: 0,1\n\n{GRID}\n\nstart: 0,0\n") == [BOARD, OPENED]
    assert parse(f"start: 0,1\n\n{GRID}\n\nstart: 0,0\n\n{GRID}") == [BOARD, OPENED]
    assert parse(f"{GRID}\n\nstart: 0,1\n{GRID}") == [BARE, BOARD]


@pytest.mark.parametrize("form", ["{} {}", "{},{}", '["{}", "{}"]'])
def test_every_id_on_a_line_is_read(form):
    assert parse(form.format("5x4:1,0,u08202", "5x4:0,0,u08202")) == [BOARD, OPENED]


def test_the_content_counts_for_more_than_the_name(tmp_path):
    (path := tmp_path / "board.mbf").write_text(GRID)
    assert list(noguess.read(path)) == [BARE]


def test_a_top_row_may_look_like_a_header():
    assert parse("1x2x1\n11211") == [Board.from_rows(["1*2*1", "11211"])]
    assert parse("1x2x1\nF\n1") == [Board.from_rows(["*", "1"], (1, 0))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n0001*\n1101\n*1111", "line 4: The rows are ragged"),
        ("0001*\n11011\n*1z11", "line 3: Cell 2,2 is 'z'"),
        ("..oops.*\n........", "line 1: Cell 0,2"),
        ("0,0,n/a,1,*\n1,1,0,1,1", "line 1: Cell 0,2 is 'n/a'"),
        ("0,0,none,1,*\n1,1,0,1,1", "line 1: Cell 0,2 is 'none'"),
        ("Title\n........\n..oops.*", "line 3: Cell 1,2"),
        ("#DIV/0!,0,0\n0,0,0", "line 1: Cell 0,0"),
        ("0,0,0\n#DIV/0!,0,0", "line 2: Cell 1,0"),
        ("....*\nhello\n.....", "line 2: Cell 1,1"),
        ("0,0,15\n0,0,0", "line 1: Cell 0,2 is '15'"),
        ("0001x\n11011\nx1211\n111x1", "line 3: The numbers contradict"),
        ("0000*\n00000", "--from mask"),
        ("0000x\n00000", "--from mask"),
        ("*   *\n * * ", "'blank=margin' or --legend 'blank=safe'"),
        ("1*1 1*1\n111 111", "'blank=margin' or --legend 'blank=safe'"),
        ("..*\n...\n---\n*..", "line 3: These dashes can be read two ways"),
        (typed(",", safe=".") + ",,,,\n" + typed(",", safe="."), "line 5: This empty row"),
        ("start: 0,1", "no rows"),
        (".1-\n.1-", "--legend '-=covered,.=0' or --legend '-=0,.=covered'"),
        ("OOX\nXOO", "line 1: Cell 0,0 is 'O'"),
        ("5x4x3\n0001H\n1101\nF111H\nHHHHH", "line 3: The row has 4 cells"),
        ("5x4x3\n0001H", "says 4 rows"),
        ("05 04 00 03 04 00 00 02", "10 bytes long"),
        ("05 04 00 01 05 00", "off the 5x4 board"),
        ("05 04 00 02 04 00 04 00", "repeats"),
        ("5x4:1,0,mdf29", "5 hex digits"),
        ("5x4:1,0,u0820z", "not a hex digit"),
        ("5x4:4,0,u08202", "on a mine"),
        ("9x9n10#12345", "random seed"),
        ("9x9:r10,u,abc123", "random seed"),
        ("?b=54&m=10g", "takes 4"),
        ("?b=54&m=10gz", "only 0-9 and a-v"),
        ("?analysis=afaeaaaddlS", "lacks 15"),
        ("https://minesweeper.online/game/123", "no link with a board"),
        (SAVED_GAME.replace("Mines", "Loopy"), "not of Mines"),
        (RAWVF.replace("Mines: 3", "Mines: 4"), "states 4 mines"),
        (RAWVF.replace("00000", "0000"), "line 6: Expected a row"),
        ("rows: 1\ncolumns: 2\nmines: 1\n[real]\n*1\n[view]\nU2", "line 7: [view] and [real]"),
        ('[["E","M"],\n["E"]]', "line 2: The rows are ragged"),
        ('[["E","M"],', "cut short"),
        (saved(np.savez, layouts=np.array([[None]])), "booleans or numbers"),
        (saved(np.savez, a=[[0]], b=[[0]]), "none of them"),
        (saved(np.savez, layouts=[[[True]]], starts=[[0, 0]]), "on a mine"),
        (saved(np.save, BOARD.layout)[:-1], "cut short"),
    ],
    ids=lambda text: repr(text[:30]),
)
def test_an_error_names_the_file_the_line_and_the_cause(text, message):
    (error,) = parse(text)
    assert str(error).startswith("f")
    assert message in str(error)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("5x4:1,0,mdf297\nnonsense\n5x4:1,0,u08202", 2),
        (f'[\n{RECORD},\n{{"rows": ["*1", }},\n{RECORD}\n]', 3),
        (f"[{RECORD}, 7, {RECORD}]", 1),
        (f"{RECORD}\n{'[' * 32_000_001}\n{RECORD}", 2),
    ],
    ids=["links", "syntax", "number", "long"],
)
def test_a_bad_record_does_not_stop_the_rest(text, line):
    first, error, last = parse(text)
    assert first == last == BOARD
    assert str(error).startswith(f"f, line {line}: ")


def test_a_file_that_is_cut_short_gives_what_it_has_and_says_so():
    batch = noguess.generate_many(count=900, seed=1)
    for data in (gzip.compress(serialised(batch, "jsonl"))[:-99], serialised(batch, "json")[:-2]):
        *read, error = parse(data)
        assert len(read) > 800
        assert read == list(batch[: len(read)])
        assert "cut short" in str(error)


def huge_array():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive, archive.open("a.npy", "w") as array:
        header = {"descr": "|b1", "fortran_order": False, "shape": (9, 10**6, 10**6)}
        np.lib.format.write_array_header_1_0(array, header)
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: "99999x99999:0,0,u00",
        lambda: "99999x99999x1\nHH",
        lambda: "?mines/99999/99999/z",
        lambda: "pzprv3\nmines\n99999\n99999\n.",
        lambda: "?b=99999999&m=0",
        lambda: "?analysis=9999aaaa" + "S" * 99,
        lambda: "Width: 99999\nHeight: 99999\nBoard:\n0",
        lambda: "rows: 99999\ncolumns: 99999\nmines: 1\n[real]\n*",
        lambda: "0," * 1_500_000,
        lambda: "[[" + "0," * 1_500_000 + "0]]",
        lambda: "[real]\n" + "0\n" * 2_300_000,
        huge_array,
    ],
)
def test_input_past_the_limit_is_refused_in_little_memory(make):
    data = make()
    tracemalloc.start()
    (error,) = parse(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit" in str(error)
    assert peak < 1_000_000 + 8 * len(data)


SOUND = [serialised(BOARD, format) for format in (*BINARY, *TEXTUAL, "analysis", "discord")]
SOUND += [serialised(POSITION, format) for format in ("puzzlink", "pzpr")]
SOUND += [text.encode() for text in (SAVED_GAME, RAWVF + "0 lr 2 1 (17 5)", "...1x 11.1x")]
SOUND += [saved(np.save, BOARD.numbers), gzip.compress(RECORD.encode(), mtime=0)]
SOUND += [b"# 3x1/1 shape=graph edges=0-1,1-2\n*10\n", b",0,1\n0,*,1\n1,1,1\n", b'["*1","11"]']


@pytest.mark.parametrize("seed", range(len(SOUND)))
def test_any_damage_gives_a_board_or_our_own_error(seed):
    rng = np.random.default_rng(seed)
    for _ in range(100):
        data = damaged(SOUND[seed], rng)
        for format in (None, str(rng.choice(list(READ_AS.values())))):
            items = found(data, format)
            assert items, data
            for item in items:
                assert all(isinstance(entry.value, Board | InputError) for entry in item.entries())


@pytest.mark.parametrize("format", [None, "text", "jsonl", "mask", "tatham"])
@pytest.mark.parametrize("head", [b"\xff\xd8\xff\xe0", b"%PDF-1.4\n1 0\n2 0\n", b'{"a\n5x4:1,0\n'])
def test_a_file_that_is_not_text_gets_one_line(head, format):
    (error,) = parse(head + np.random.default_rng(1).bytes(200_000), format)
    assert ("is a picture" if head[0] == 0xFF else "not a text file") in str(error)


def test_a_blank_picture_and_a_spreadsheet_are_not_taken_for_grids():
    (error,) = parse(b"BM" + bytes(50) + b"\xff" * 30_000)
    assert "is a picture" in str(error)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    assert "zip archive with no arrays" in str(parse(file.getvalue())[0])


def npy_of(*arrays):
    file = io.BytesIO()
    for array in arrays:
        np.save(file, array)
    return file.getvalue()


@pytest.mark.parametrize("format", ["npz", "parquet"])
@pytest.mark.parametrize("counts", [(1, 1), (1, 50), (50, 1)])
def test_files_that_cannot_be_joined_are_refused(format, counts):
    if format == "parquet":
        pytest.importorskip("pyarrow")
    (error,) = parse(b"".join(serialised([BOARD] * count, format) for count in counts))
    assert "joined with cat" in str(error)


def test_every_array_of_an_npy_file_is_read():
    other = Board.from_rows(["*1", "11"])
    assert parse(npy_of(BOARD.layout, [other.layout] * 2)) == [BARE, other, other]
    assert "not a sound" in str(parse(npy_of(BOARD.layout) + serialised(BOARD, "npz"))[-1])
    assert "joined with cat" in str(parse(serialised(BOARD, "npz") + npy_of(BOARD.layout))[-1])


@pytest.mark.parametrize("format", ["svg", "html", "cnf"])
def test_what_is_only_written_says_so(format):
    (error,) = parse(serialised(BOARD, format))
    assert f"{format}, which is written but not read" in str(error)


def test_the_manual_s_table_is_true():
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
    rows = [line.split("|")[1:-1] for line in page.splitlines() if line.count(" |") == 8]
    table = {name: row for row in rows for name in re.findall("`(.+?)`", row[0])}
    assert table.keys() == FORMATS.keys() | READ_AS.keys()
    for name, row in table.items():
        _, _, extensions, read, written, keeps, positions, _ = map(str.strip, row)
        assert (bool(read), bool(written)) == (name in READ_AS, name in FORMATS), name
        if format := FORMATS.get(name):
            assert all(f"`{extension}`" in extensions for extension in format.extensions), name
            assert ("shape" in keeps) == format.any_shape, name
            assert ("origin" in keeps) == (format.keeps is Keeps.ORIGIN), name
            assert (positions == "yes") == bool(format.serialise_position), name


def test_discord_messages_fit_and_hold_every_cell():
    board = noguess.generate("expert", seed=1)
    messages = serialised(board, "discord").decode().strip().split("\n\n")
    assert max(map(len, messages)) <= 2000
    assert max(text.count(":") // 2 + text.count("||") // 2 for text in messages) < 200
    rows = "\n".join(messages).split("\n")
    assert [row.count(":") for row in rows] == [60] * 16
    assert parse("\n\n".join(messages)) == [kept(board, "discord")]
    assert "".join(rows).count("||:bomb:||") == 99
    assert "".join(rows).count("||") == 2 * len(seen(board).covered) < 2 * 480


@pytest.mark.parametrize(
    ("format", "size"),
    [
        ("mbf", (256, 1)),
        ("hex", (1, 256)),
        ("pttacg", (1, 101)),
        ("discord", (1, 100)),
        ("tatham", (2, 4)),
    ],
)
def test_a_board_that_does_not_fit_is_refused(format, size):
    with pytest.raises(InputError, match=f"too (big|small) for {format}"):
        serialised(Board.from_array(np.zeros(size)), format)


@pytest.mark.parametrize("size", [(139, 31), (254, 255), (75, 80), (10, 35), (34, 123)])
def test_mbf_that_begins_like_another_format(size):
    layout = np.arange(size[0] * size[1]).reshape(size) < 0x0800 - 0x4FC * (size == (75, 80))
    board = Board.from_array(layout)
    assert parse(serialised(board, "mbf")) == [board]


@pytest.mark.parametrize("shape", ["torus", "hex", "knight", "graph"])
def test_records_hold_every_shape_and_other_formats_refuse_it(shape):
    if shape == "graph":
        board = Board.from_array([0] + [1] * 33 + [0], (0, 0), shape=nx.star_graph(34))
    else:
        board = noguess.generate("6x6/4", shape=shape, seed=1)
    for format in [*BINARY, *TEXTUAL, "analysis", "discord"]:
        if format in ("text", "jsonl", "json"):
            (read,) = parse(serialised(board, format))
            assert (read, read._origin) == (board, board._origin)
        else:
            with pytest.raises(InputError, match="knows only grids"):
                serialised(board, format)
    for format in ("text", "jsonl"):
        assert position(serialised(seen(board), format)) == seen(board)


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_records_hold_the_whole_origin(format):
    board = noguess.generate(seed=1)
    filters = Filters.parse({"difficulty": "medium..hard", "bbbv": "5..20", "no_total": True})
    origin = replace(board._origin, filters=filters, method="walk", proposals=70)
    assert parse(serialised(with_origin(board, origin), format))[0]._origin == origin


def test_npz_is_plain_numpy(tmp_path):
    batch = noguess.generate_many("expert", 3000, start="random", seed=1)
    noguess.write(batch, tmp_path / "b.npz")
    with np.load(tmp_path / "b.npz") as arrays:
        assert (arrays["layouts"] == batch.layouts).all()
        assert (arrays["starts"] == batch.starts).all()
    assert list(noguess.read(tmp_path / "b.npz")) == list(batch)


def test_the_library_warns_of_a_lost_start_and_reads_an_id(tmp_path):
    with pytest.warns(UserWarning, match="Click this cell first .*: 0,1"):
        noguess.write(BOARD, tmp_path / "b.mbf")
    with warnings.catch_warnings(action="error"):
        noguess.write(BOARD, tmp_path / "b.mine")
    assert list(noguess.read(tmp_path)) == [BARE, OPENED]
    assert list(noguess.read("5x4:1,0,mdf297")) == [BOARD]
    assert isinstance(found((tmp_path / "b.mine").read_bytes())[0].content, View)
