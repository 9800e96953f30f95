"""The command and the Python functions read typed positions alike."""

import io
import itertools

import networkx as nx
import pytest

import noguess
from noguess import InputError, Position
from noguess.files.reading import position_entries
from noguess.notation.positions import reading


def as_position(given, mines=None, shape=None, legend=None):
    with reading(given, mines, shape, legend) as position:
        return position


@pytest.fixture
def by_command(monkeypatch):
    def read(text, mines=None):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        (entry,) = position_entries(["-"], mines=mines)
        return entry.value

    return read


ROWS = ("0001H", "1101H", "F111H", "HHHHH")
LAYOUTS = [
    "\n".join,
    "/".join,
    lambda rows: "\r\n\r\n".join(map(" ".join, rows)),
    lambda rows: "\n".join(map(",".join, rows)),
    lambda rows: "\ufeffMy game\n```\n" + "\n".join(map("\t".join, rows)) + "\n```",
    lambda rows: "  12345\n" + "\n".join(f"{n} {row}" for n, row in enumerate(rows, 1)),
    lambda rows: "5x4x3\n" + "\n".join(rows),
    lambda rows: "# 5x4/3\n" + "\n".join(rows),
    lambda rows: str([list(row) for row in rows]),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_spelling_gives_the_same_position_to_both(by_command, layout):
    spellings = [*itertools.product("0.", "Hh?Ux#", "Ff*"), "0.F", "0-F", "0_f"]
    for spelling in map("".join, spellings):
        text = layout([row.translate(str.maketrans("0HF", spelling)) for row in ROWS])
        assert by_command(text, 3) == as_position(text, 3) == Position(ROWS, 3), text


def test_dots_beside_covered_cells_are_zeros(by_command):
    for given in ("..1H\n..1H", ["..1H", "..1H"], ["..1H\n", "..1H\n"]):
        hint = noguess.hint(given, 1)
        assert hint.position == by_command("..1H\n..1H", 1) == Position(["001H", "001H"], 1)
        assert not hint.safe_cells


@pytest.mark.parametrize(
    "rows", ["xxxxx\n12xxx\n01xxx", "x*xxx\n12xxx\n01xxx", ".....\n12...\n01..."]
)
def test_a_header_adds_only_the_total(by_command, rows):
    assert by_command(f"5x3x3\n{rows}") == as_position(f"5x3x3\n{rows}") == by_command(rows, 3)


@pytest.mark.parametrize(
    ("given", "rows"),
    [
        (["1M", "11"], ["1F", "11"]),
        ("mm\n0m", ["FF", "0F"]),
        ("2x2x1\nIO\n11", ["HF", "11"]),
        ("...\n...", ["HHH", "HHH"]),
        ("00\n00", ["00", "00"]),
    ],
)
def test_python_takes_rows_that_could_be_a_board_as_a_position(given, rows):
    assert as_position(given, 1) == Position(rows, 1)


def test_letters_are_numbers_on_a_graph():
    star = nx.star_graph(17)
    expected = Position(["h" + "H" * 17], 17, star)
    assert as_position(["h" + "?" * 17], 17, star) == expected
    assert as_position("18x1x17\nh" + " ." * 17, shape=star) == expected


def test_two_positions_are_not_read_as_one():
    with pytest.raises(InputError, match="another begins at line 4"):
        as_position("1H\n1H\n\nH1\nH1", 1)


def test_python_says_how_to_take_a_link_to_a_board():
    with pytest.raises(InputError, match=r"Game\(board\).position"):
        noguess.solve("?b=54&m=10g2")


def test_python_says_how_to_take_back_its_own_numbers():
    position = noguess.Position(["1SH", "~HH"])
    with pytest.raises(InputError, match='legend="-2=safe"'):
        noguess.deduce(position.numbers)
    assert noguess.deduce(position.numbers, legend="-2=safe").mine_cells == {(1, 1)}


@pytest.mark.parametrize("cover", [-1, -2, 9, 10])
def test_the_only_number_that_could_be_covered_is(by_command, cover):
    view = [[cover] * 4, [1, 2, 2, 1], [0] * 4]
    assert by_command(str(view)) == as_position(view) == Position(["HHHH", "1221", "0000"])


def test_minus_one_is_a_flag_beside_another_cover(by_command):
    view = [[1, -1, 10], [1, 1, 10]]
    assert by_command(str(view)) == as_position(view) == Position(["1FH", "11H"])
