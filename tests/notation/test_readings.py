"""Which reading a typed grid gets: its symbols, the lines around it, and `--legend`."""

import json
import re

import pytest

import noguess
from noguess import Board, InputError, Position
from texts import BARE, BOARD, OPENED, POSITION, found, parse, serialised


def position(text, mines=None, **keywords):
    return noguess.deduce(text, mines, **keywords).position


@pytest.mark.parametrize(
    ("text", "mines", "rows"),
    [
        *((f"1 {flag} ?\n1 1 ?", 1, "1FH 11H") for flag in "!P*mM@9\N{BLACK FLAG}"),
        *((f"1m{c}{c}\n11{c}{c}\n00{c}{c}", 2, "1FHH 11HH 00HH") for c in "-._#\N{BLACK SQUARE}"),
        ("1M#\n###", 2, "1FH HHH"),
        ("[[1,-1,-1],[-1,-1,-1]]", 1, "1HH HHH"),
        ("1,-1\n1,1", 1, "1H 11"),
        ("1,-1,?\n1,1,?", 1, "1FH 11H"),
        (",,\n1,2,\n0,1,", 2, "HHH 12H 01H"),
        ("\t\t\n1\t2\t\n0\t1\t", 2, "HHH 12H 01H"),
        ("|   |\n|12 |\n|01 |", 2, "HHH 12H 01H"),
        (" |123|\n-|---|\n1|/1.|\n2|/1.|\n3|/1.|\n-|---|", 1, "01H 01H 01H"),
        ("////\n////\n//11\n//1.", 1, "0000 0000 0011 001H"),
        ("// a comment\n//1.\n//1.", 1, "001H 001H"),
        *((f"{c} {c} {c} {c}\n1 2 2 1\n0 0 0 0", 2, "HHHH 1221 0000") for c in [*"*z='", "-2"]),
        ("1?H\n11H", 1, "1HH 11H"),
        ("1*.\n11.", 1, "1FH 11H"),
        ("1*-\n11-", 1, "1FH 11H"),
        ("Title\n=====\n???\n121", 2, "HHH 121"),
        *((f"{c * 3}\n121\n000", 2, "HHH 121 000") for c in "=\u2500\u2014\u53e3"),
        ("| 1 | 1 |\n|===|===|\n| ? | ? |", 1, "11 HH"),
        ("1H\nh1", 1, "1H H1"),
        ("1F*\n11*", 1, "1FH 11H"),
        ("---\n121\n000", 2, "HHH 121 000"),
        ("---\n???\n121\n---", 2, "HHH 121"),
        ("H,H,H,\n1,2,1,\n0,0,0,", 2, "HHH 121 000"),
        ("| 0  0  1    |\n| 1  1  2    |\n|            |", 3, "001H 112H HHHH"),
        ("\tA\tB\n1\t1\t1\n2\t:\t:", 1, "11 HH"),
        ("[ ][1]\n[ ][1]", 1, "H1 H1"),
        ('[["1", " "], ["1", " "]]', 1, "1H 1H"),
        ("| | | |\n|---|---|---|\n| ? | ? | ? |\n| 1 | 2 | 1 |", 2, "HHH 121"),
        *(
            (f"|   | A | B |\n|{rule}|{rule}|{rule}|\n| 1 | ? | ? |\n| 2 | 1 | 1 |", 1, "HH 11")
            for rule in ["-", "---", ":-:"]
        ),
        (
            " │123│\n—│———│\n1│/1.│\n2│/1.│",
            1,
            "01H 01H",
        ),
        ("    0  1\n   -- --\n0 | X  X\n1 | 1  1", 1, "HH 11"),
        ("Solve it.\n???\n121\n\nReply like so:\n[(0, 0), (2, 2)]", 2, "HHH 121"),
        ("Solve it.\n???\n121\nGood luck!", 2, "HHH 121"),
        ("-1.\n-11\n---", 1, "01H 011 000"),
        ("2\n? ? ? ?\n1 2 2 1", None, "HHHH 1221"),
        ("2\n\n????\n1221", None, "HHHH 1221"),
        ("4 2\n2\n????\n1221", None, "HHHH 1221"),
        ("3 3 2\n? ? ?\n1 2 1\n0 0 0", None, "HHH 121 000"),
        ("2 2\n? ?\n? ?", 2, "22 HH HH"),
        ("0,1,2,3,4,5\n1,?,?,?,?,?\n2,?,?,?,1,?", 3, "HHHHH HHH1H"),
        ("0 1 2\n1 ? ?\n2 ? 1", 1, "HH H1"),
        ("  1 2 3\nA ? ? ?\nB 1 2 1", 2, "HHH 121"),
        ("2 ? ? ?\n1 1 2 1\n  a b c", 2, "HHH 121"),
        ("1 | ? ? ?\n2 | 1 2 1", 2, "HHH 121"),
    ],
)
def test_positions(text, mines, rows):
    assert position(text, mines) == Position(rows.split(), 2 if mines is None else mines)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        *(
            (f"{top}\n..*\n...\n...", ["01* 011 000"])
            for top in ["3 3 1", "3 3", "3", "1", "3\n3\n1"]
        ),
        ("3 3 1\n. . *\n. . .\n. . .", ["01* 011 000"]),
        ("2 3\n..*\n...\n3 3\n*..\n...\n...\n0 0", ["01* 011", "*10 110 000"]),
        ("2 2\n*.\n..\n\n2 2\n..\n.*\n\n0 0", ["*1 11", "11 1*"]),
        ("2 2\n* *\n2 2\n0 0", ["22 ** 22 00"]),
        ("+----+\n|*  *|\n|    |\n| *  |\n+----+", ["*11* 2221 1*10"]),
        ("// c\n..*\n...", ["01* 011"]),
        ("~~~\n...*\n....\n~~~", ["001* 0011"]),
        ("~~~\n# 3x2/1\n..*\n...\n~~~", ["01* 011"]),
        ("```\n..*\n...\n```", ["01* 011"]),
    ],
)
def test_boards(text, boards):
    assert parse(text) == [Board.from_rows(rows.split()) for rows in boards]


@pytest.mark.parametrize("mark", "cCsS")
def test_a_mark_is_the_start(mark):
    text = f".{mark}..*\n.....\n*....\n...*."
    assert parse(text) == [BOARD]
    assert position(text).rows == ("0001H", "1101H", "H111H", "HHHHH")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 3\n1\n2 2", "list of cells"),
        ("3 3\n0 1\n2 2", "list of cells"),
        ("3 3 2\n..*\n...\n...", "states 2 for mines"),
        ("1x.\n22.", "read as '.=safe,x=mine'"),
        ("| *   * |\n|       |", "spacing=2"),
        ("4 4\n1 2\n..*.\n....\n....\n....", "line 2: '1 2' is no row, nor the size"),
        ("-+--\n1-1-\n--1-", "Cell 0,1 is '+'"),
        (".1Ax\n.1Bx\n.1Dx", "--legend 'A=covered,B=covered,D=covered'"),
        ("..*\n---\n...", "line 2: These dashes"),
        (json.dumps({"rows": 2, "columns": 2, "level": [0, 1, 0, 0]}), "'level' is a flat list"),
        (json.dumps({"meta": json.dumps({"grid": [[1, -2, 1]]})}), "If 'meta.grid' is the grid"),
        (json.dumps({"w": 3, "at": [[2, 2], [0, 1]]}), "'at' looks like a list of cells"),
        ("1c?\n11?", "mixes ? c"),
        (json.dumps({"width": 2, "board": [[0, 1]]}), "If 'board' is the grid"),
        (":one::cat:", "'cat' is no cell"),
        (":one:||:bomb:||\n:one::two:", "line 2: The numbers contradict"),
    ],
)
def test_a_refusal_says_why(text, message):
    (error,) = parse(text)
    assert message in str(error)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (".1-\n.1-", {"01H 01H", "H10 H10"}),
        ("\u2b1b1\u2b1c\n\u2b1b1\u2b1c", {"01H 01H", "H10 H10"}),
        ("..1*\n..1*", {"001H 001H", "HH1F HH1F"}),
        (".1*\n.11\n...", {"01H 011 000", "H1F H11 HHH"}),
        ("1X\n##", {"1H HH", "1F HH", "1H FF"}),
        ("1X\nxx", {"1H HH", "1F HH", "1H FF"}),
        ("01.\n01H", {"01H 01H", "01F 01H"}),
        ("0,0,1,\n1,1,2,\nH,H,H,", {"001H 112H HHHH", "001F 112F HHHF"}),
        ("|  1  |\n|  F  |", {"H1H HFH", "HH1HH HHFHH"}),
    ],
)
def test_readings_that_disagree_are_named_with_legends_that_work(text, readings):
    with pytest.raises(InputError, match="more than one way") as caught:
        position(text)
    legends = re.findall("--legend '(.+?)'", str(caught.value))
    assert readings <= {" ".join(position(text, legend=legend).rows) for legend in legends}


@pytest.mark.parametrize(
    ("text", "as_margin", "as_cells"),
    [
        ("Top\n===\n???\n121", "HHH 121", "HHH HHH 121"),
        ("|121|\n|???|\n|===|", "121 HHH", "121 HHH HHH"),
        ("1 1\n? ?\n\u2500 \u2500", "11 HH", "11 HH HH"),
        ("~~~\n???\n121\n~~~", "HHH 121", "~~~ HHH 121 ~~~"),
    ],
)
def test_a_line_that_may_be_a_row_is_named_with_legends_that_work(text, as_margin, as_cells):
    with pytest.raises(InputError, match="can be read two ways") as caught:
        position(text)
    legends = re.findall("'(.=[a-z]+)'", str(caught.value))
    read = [" ".join(position(text, legend=legend).rows) for legend in legends]
    assert read == [as_margin, as_cells]


@pytest.mark.parametrize("symbol", "=~`\u2550")
def test_a_legend_makes_a_row_of_a_rule_or_a_fence(symbol):
    read = position(f"{symbol * 3}\n121\n???", legend=f"{symbol}=covered")
    assert read.rows == ("HHH", "121", "HHH")


def test_a_row_of_numbers_is_not_taken_for_the_next_board_s_size():
    text = "3 4 4\n1;X;2;\n2;4;X;\n1;X;X;\n1;2;2;"
    assert parse(text) == [Board.from_rows(["1*2", "24*", "1**", "122"])]


def test_a_total_may_equal_the_side():
    text = "3\n?2?\n???\n???"
    with pytest.raises(InputError, match="'top=size' or --legend 'top=total'"):
        position(text)
    assert position(text, legend="top=total").mines == position(text, 3).mines == 3
    assert position(text, legend="top=size").mines is None


def test_two_marks_are_both_mines_only_if_the_numbers_prove_it():
    assert parse("1*X\n122") == [Board.from_rows(["1**", "122"])]
    assert "--legend 'M=mine,X=safe'" in str(parse("XXM\nXXX")[0])
    assert list(noguess.read("XXM\nXXX", legend="x=safe")) == [Board.from_rows(["..*", "..."])]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("in_doubt", "other", "expected"),
    [
        (".1-\n.1-", "..1-\n..1-\n.12-\n.1--", Position(["01H", "01H"])),
        ("3\n?2?\n???\n???", "2\n???\n121", Position(["H2H", "HHH", "HHH"], 3)),
        ("2 2\n? ?\n2 2", "3 2\n? ? ?\n1 2 1", Position(["HH", "22"])),
    ],
)
def test_the_other_grids_of_a_file_settle_one_that_is_in_doubt(in_doubt, other, expected, order):
    items = found("\n\n".join([in_doubt, other][::order]), wants_position=True)
    assert items[::order][0].content.position == expected


def test_a_legend_says_whether_dashes_are_a_row():
    text = "..*\n---\n*.."
    assert [board.height for board in noguess.read(text, legend="-=safe")] == [3]
    text = "..*\n...\n---\n*..\n..."
    assert [board.height for board in noguess.read(text, legend="-=margin")] == [2, 2]
    assert position("-+--\n1-1-\n--1-", legend="+=flag").rows == ("HFHH", "1H1H", "HH1H")


@pytest.mark.parametrize("command", ["hint", "probabilities", "guess", "solve", "convert"])
@pytest.mark.parametrize("rows", ["000/121/???", "0 0 0/1 2 1/# # #", "0,0,0;1,2,1;-1,-1,-1"])
def test_every_command_takes_rows_as_an_argument(run, command, rows):
    inline = run(command, rows, "--mines", 2)
    piped = run(command, "-", "--mines", 2, stdin="000\n121\nHHH")
    assert inline.returncode == 0
    assert inline.stdout.replace(rows, "standard input") == piped.stdout


def test_an_argument_may_use_a_legend_s_letters_but_a_path_is_no_grid(run):
    assert run("hint", "zzz/121/ooo", "--legend", "z=0,o=covered").returncode == 0
    for path in ("data/more", "./000", "v1/v2", "games/*.txt", "*", "*.mbf", "**/*.hex"):
        assert "Cannot read it" in run("hint", path).stderr
    assert "give o and z a meaning" in run("hint", "zzz/121/ooo").stderr
    assert "--legend" not in run("hint", "data/more").stderr


def test_the_total_chooses_among_readings():
    assert position(".1--\n.1--", 3).rows == ("01HH", "01HH")


@pytest.mark.parametrize(("text", "mines"), [("2 1\n? ?", 1), ("0 1\n1 ?", 0), ("..1H\n..2H", 2)])
def test_a_slip_is_not_explained_away(text, mines):
    with pytest.raises(InputError, match="No layout fits"):
        position(text, mines)


def test_a_clash_says_how_the_symbols_were_read(run):
    said = "read as '.=0,x=covered'"
    with pytest.raises(InputError, match=said):
        noguess.probabilities("..1x\n..2x", 2)
    assert said in run("hint", "-", "--mines", "2", stdin="..1x\n..2x").stderr


@pytest.mark.parametrize(
    ("given", "legend"),
    [
        ("///1.\n11/1.\n*111.\n.....", ".=covered,*=flag,/=0"),
        ("5x4x3\nzzz1c\n11z1c\n>111c\nccccc", "Z=0, c = Covered, >=mine"),
        ("0,0,0,1,\n1,1,0,1,\n-2,1,1,1,\n,,,,", "blank=covered,-2=flag"),
        ([[0, 0, 0, 1, 9], [1, 1, 0, 1, 9], [-1, 1, 1, 1, 9], [9] * 5], "9=covered,-1=flag"),
    ],
)
def test_a_legend_gives_symbols_their_meanings(given, legend):
    assert position(given, 3, legend=legend) == POSITION


def test_a_legend_for_boards():
    assert list(noguess.read("00001\n00000\n10000\n00010", legend="1=mine,0=safe")) == [BARE]
    text = "Title\naxaa+\naaaaa\n+aaaa\naaa+a"
    assert list(noguess.read(text, legend="a=safe,+=mine,x=start")) == [BOARD]


@pytest.mark.parametrize(
    "legend", ["", ".", ".=hidden", "ab=mine", "x=mine,x=flag", "top=mine", "x=margin", ".=9", 7]
)
def test_a_bad_legend_is_refused(legend):
    with pytest.raises(InputError, match=r"in the legend|no meaning"):
        position("1H", 1, legend=legend)


@pytest.mark.parametrize(
    "command", ["verify", "rate", "explain", "convert", "hint", "probabilities", "positions"]
)
def test_every_command_takes_a_legend(run, command):
    typed = run(
        command, "-", "--legend", "o=safe,+=mine,>=start", stdin="o>oo+\nooooo\n+oooo\nooo+o"
    )
    plain = run(command, "-", stdin=f"start=0,1\n{BOARD}")
    assert typed.stdout == plain.stdout != ""


def test_several_marks_are_givens():
    expected = [Board.from_rows(["..*.*.."], [(0, 0), (0, 6)])]
    assert parse("c.*.*.c") == parse("start=0,6\nS.*.*..") == expected
    assert position("c.*.*.c").rows == ("01HHH10",)
    assert parse(":one:||:bomb:||:one:") == [Board.from_rows(["1*1"], [(0, 0), (0, 2)])]


@pytest.mark.parametrize(
    "rows", ["~~~~ ~~~~ ~1*~ 0111", "~~~0~~~ ~~111~~ ~01*10~ ~~~~~~~", "~~~ 1*1 ~~~ 000"]
)
def test_holes_are_not_taken_for_a_fence(rows):
    board = Board.from_rows(rows.split())
    assert parse(serialised(board, "text")) == [board]
    if board.width > 3:
        assert parse(str(board)) == [board]
        assert position(str(board).replace("*", "?"), 1).rows == tuple(
            rows.replace("*", "H").split()
        )


def test_a_safe_cell_may_show_no_number():
    assert position("1Sx\nxxx", 1).rows == ("1SH", "HHH")
    assert position("1S\n#1", 1).rows == ("1S", "H1")
    assert position("1o\n..", 1, legend="o=safe").rows == ("1S", "HH")


@pytest.mark.parametrize(
    "emoji",
    [
        [":zero:", ":one:", ":boom:"],
        ["0\ufe0f\u20e3", "1\ufe0f\u20e3", "\N{BOMB}"],
        ["\N{LARGE BLUE SQUARE}", "1\u20e3", "\N{COLLISION SYMBOL}"],
    ],
)
@pytest.mark.parametrize("space", ["", " "])
def test_discord_spoilers_with_spaces_and_talk(emoji, space):
    names = dict(zip("01*", emoji, strict=True))
    rows = [
        space.join(
            f"||{space}{names[cell]}{space}||" if shown in "HF" else names[cell]
            for cell, shown in zip(*pair, strict=True)
        )
        for pair in zip(BOARD.rows, POSITION.rows, strict=True)
    ]
    assert parse("\N{BOMB} Here is a board:\n" + "\n".join(rows)) == [OPENED]
