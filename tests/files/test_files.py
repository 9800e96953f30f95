import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import noguess
from noguess import Board, InputError
from noguess.files.reading import items_in
from texts import serialised

BOARD = Board.from_rows(["0001*", "11011", "*1111", "111*1"], start=(0, 1))
TEXT = "# 5x4/3 start=0,1\n0001*\n11011\n*1111\n111*1\n\n"
RECORD = '{"start":[0,1],"rows":["0001*","11011","*1111","111*1"]}\n'

both_formats = pytest.mark.parametrize("format", ["text", "jsonl"])


def parse(data):
    data = data if isinstance(data, bytes) else data.encode()
    return [entry.value for item in items_in(io.BytesIO(data), "f") for entry in item.entries()]


def test_the_record_is_as_documented():
    board = noguess.generate("5x4/3", start=(0, 1), seed=7, index=2)
    assert list(json.loads(serialised(board, "jsonl")).items()) == [
        *{"version": 1, "shape": "grid", "width": 5, "height": 4, "mines": 3}.items(),
        *{"start": [0, 1], "rows": list(board.rows), "seed": 7, "index": 2}.items(),
        *{"method": "reject", "request": {"start": [0, 1], "first_click": "opening"}}.items(),
        ("release", noguess.__version__),
    ]
    assert serialised(BOARD, "text").decode() == TEXT


def test_a_record_makes_its_board_again():
    batch = noguess.generate_many("9x7/9", 20, start="random", first_click="safe", first_index=95)
    for line, board in zip(serialised(batch, "jsonl").splitlines(), batch, strict=True):
        record = json.loads(line)
        spec = "{width}x{height}/{mines}".format(**record)
        options = {key: record[key] for key in ("seed", "index", "method")}
        assert noguess.generate(spec, **options, **record["request"]) == board


@both_formats
@pytest.mark.parametrize(
    ("spec", "count"),
    [
        ("1x1/0", 9),
        ("expert", 3000),
        ("5x5/16", 9),
        ("64x3/6", 140),
        ("131x3/9", 400),
        ("1x70/1", 80),
    ],
)
def test_compiled_text_equals_python_s_and_reads_back(spec, count, format):
    start = (2, 2) if spec == "5x5/16" else "each"
    batch = noguess.generate_many(spec, count, start=start, seed=1, first_index=10**15 - 5)
    text = serialised(batch, format)
    assert text == serialised(list(batch), format)
    read = parse(text)
    assert read == list(batch)
    assert serialised(read, format) == text
    assert parse(serialised(batch[::-1], format)) == read[::-1]


@pytest.mark.parametrize("text", [TEXT, RECORD])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n  "),
        lambda text: "\n\n" + text.strip(),
    ],
)
def test_files_as_people_save_them(text, save):
    assert parse(save(text)) == [BOARD]


@pytest.mark.parametrize("text", [TEXT, RECORD])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_mark(text, encoding):
    (error,) = parse(text.encode(encoding))
    assert "UTF-16 with no byte-order mark" in str(error)


def test_text_as_people_type_it():
    bare = BOARD.with_start(None)
    assert parse("....*\n.....\n*....\n...*.\n\n..*\n") == [bare, Board.from_rows(["..*"])]
    assert parse("# mine\n0 0 0 1 *\n\n1 1 0 1 1\n\n* 1 1 1 1\n\n1 1 1 * 1") == [bare]
    assert parse("# Start = 0, 1\n" + str(BOARD)) == [BOARD]
    assert parse('{"rows":["*1"],"seed":"mine","depth":3}') == [Board.from_rows(["*1"])]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"rows":["*1"', "Not valid JSON"),
        ('{"rows":["*1","1"]}', "ragged"),
        ('{"rows":["*2"]}', "contradict"),
        ('{"rows":["*1"],"mines":2}', "states 2 for mines"),
        ('{"rows":["*1"],"start":[0,0]}', "on a mine"),
        ('{"rows":["*1"],"start":[0,2]}', "off the 2x1 board"),
        ('{"rows":["*1"],"version":3}', "Upgrade"),
        ('{"rows":["*1"],"shape":"cube"}', "no shape 'cube'"),
        ("{}", 'no "rows"'),
        ("[1]", "JSON object"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        ("# 2x2/1\n*1", "states 2 for height"),
        ("# 2x1/1 start=here\n*1", "Cannot read the start"),
        ("# 2x1/1", "no rows"),
        ("#.z\n...", "Cell 0,2 is 'z'"),
        pytest.param("# start=0,0\n" + ("." * 1000 + "\n") * 1200, "limit", id="huge"),
    ],
)
def test_a_bad_record_names_its_line_and_does_not_stop_the_rest(bad, message):
    good = TEXT if bad.startswith("#") else RECORD
    first, error, last = parse(good + bad + "\n" + good)
    assert first == last == BOARD
    assert isinstance(error, InputError)
    assert str(error).startswith(f"f, line {good.count(chr(10)) + 1}: ")
    assert message in str(error)


@given(
    st.sampled_from([TEXT, RECORD]),
    st.integers(0, 60),
    st.integers(0, 5),
    st.binary(max_size=6) | st.text('[]{}",:#x=*0123-.\n', max_size=6).map(str.encode),
)
def test_any_damage_gives_a_board_or_our_own_error(text, at, cut, added):
    results = parse(text.encode()[:at] + added + text.encode()[at + cut :])
    assert {type(result) for result in results} in ({Board}, {InputError}, {Board, InputError})


@pytest.mark.parametrize("text", [".\n", "0 1\r\n", "word\n"])
def test_millions_of_lines_are_refused_without_parsing_each(monkeypatch, text):
    monkeypatch.delattr("noguess.notation.readings.read_lines")
    (error,) = parse("# mine\n" + text * 2_300_000)
    assert "more lines than the limit" in str(error)


def test_unreadable_files(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "blank").write_text("\n")
    (tmp_path / "long").write_text("." * 32_000_001)
    (tmp_path / "binary").write_bytes(b"\x05\x04\x01\x03")
    for name, message in [
        ("missing", "missing: Cannot read it: No such file"),
        ("empty", "holds no files"),
        ("blank", "holds no boards"),
        ("long", "limit of 32 MB"),
        ("binary", "not a text file"),
    ]:
        with pytest.raises(InputError, match=message):
            list(noguess.read(tmp_path / name))


def test_a_folder_is_read_in_order_without_hidden_files(tmp_path):
    boards = noguess.generate_many(count=4, seed=1)
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    for name, board in zip(["a.jsonl", "b/z.txt", "c", ".hidden"], boards, strict=True):
        noguess.write(board, tmp_path / name)
    assert list(noguess.read(tmp_path)) == list(boards[:3])


def test_writing_loses_nothing(tmp_path):
    path = tmp_path / "boards.jsonl"
    noguess.write([BOARD], path)
    with pytest.raises(InputError, match="already exists"):
        noguess.write([], path)
    with pytest.raises(InputError, match="Expected a Board"):
        noguess.write([BOARD, None], path, force=True)
    noguess.write(noguess.read(path), path, "text", force=True)
    assert path.read_text() == TEXT
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "format", "message"),
    [
        ("a.doc", None, "names no format"),
        ("a", "doc", "no format 'doc'"),
        ("no/a", None, "no folder"),
        (".", None, "is a folder"),
    ],
)
def test_bad_outputs(tmp_path, name, format, message):
    with pytest.raises(InputError, match=message):
        noguess.write(BOARD, tmp_path / name, format)
    assert list(tmp_path.iterdir()) == []
