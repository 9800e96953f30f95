"""Every bulk job gives the same results however its work is shared, written, stopped or resumed."""

import csv
import io
import json
import os
import select
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet as pq
import pytest

import noguess
from noguess.cli import bulk, sheets
from noguess.files import marker, parts, reports
from noguess.files.reading import items
from noguess.formats import json_records, parquet
from noguess.formats.source import files_under
from noguess.formats.template import Template
from noguess.generation.unique import Seen
from noguess.notation.content import ReadOptions, Unread
from noguess.parallel.pool import WorkerPool
from processes import PATIENCE, started

JOBS = ["verify", "rate", "positions"]
MAKE = ["generate", "5x4/3", "--start", "random", "--seed", 1, "--count", 250]


@pytest.fixture
def boards(run):
    """Of which about a third need a guess, in several row groups."""
    run("layouts", "7x6/8", "--count", 120, "--start", "random", "--seed", 1, "--output", "b.jsonl")
    run("convert", "b.jsonl", "--output", "b.parquet")
    pq.write_table(pq.read_table("b.parquet"), "b.parquet", row_group_size=50)
    return list(noguess.read("b.jsonl"))


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def records(path):
    """Without what Parquet adds: null columns, and patterns that were not met."""
    if "parquet" in str(path):
        rows = pq.read_table(path).to_pylist()
    else:
        lines = pa.input_stream(str(path)).read().splitlines()
        rows = list(map(json.loads, lines))
    for row in rows:
        if row.get("patterns"):
            row["patterns"] = {name: times for name, times in row["patterns"].items() if times}
    return [{key: value for key, value in row.items() if value is not None} for row in rows]


@pytest.fixture
def stopped(run, monkeypatch):
    """Runs a command that fails once it has done so many boards."""

    def stopped(*arguments, after):
        result_for, done = sheets.Reporting._result_for, [0]

        def failing(self, most, chunk, cancelled):
            if done[0] >= after:
                raise noguess.GaveUpError("Out of time.")
            done[0] += len(chunk)
            return result_for(self, most, chunk, cancelled)

        with monkeypatch.context() as patch:
            patch.setattr(sheets.Reporting, "_result_for", failing)
            patch.setattr(WorkerPool, "_chunk_size", lambda _, left, most: min(len(left), 10))
            ended = run(*arguments, "--workers", 1)
        assert ended.returncode == 3
        return ended

    return stopped


@pytest.mark.parametrize("job", JOBS)
def test_every_format_and_any_workers_give_the_records_of_one_board_at_a_time(
    run, boards, job, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(sheets, "_FEW", 10**9)
        slow = run(job, "b.parquet", "--output", "slow.jsonl", "--workers", 1)
    monkeypatch.setattr(reports, "_CELLS_PER_BLOCK", 5000)
    for name in ("a.jsonl", "a.jsonl.gz", "a.parquet", "in.parquet/"):
        done = run(job, "b.parquet", "--output", name, "--workers", 3)
        assert (done.returncode, done.stderr) == (slow.returncode, slow.stderr)
        assert records(name) == records("slow.jsonl")
    assert Path("a.jsonl").read_bytes() == Path("slow.jsonl").read_bytes()


@pytest.mark.parametrize(
    "options",
    [{}, {"shape": nx.cycle_graph(12)}, {"puzzle": "paper", "no_total": True}],
    ids=["grid", "graph", "puzzle"],
)
def test_columns_of_positions_are_spelt_as_the_libraries_spell_them(run, options):
    given = noguess.generate_many("12x1/3" if "shape" in options else "6x5/7", 3, seed=1, **options)
    noguess.write(given, name := '=a "b",é.jsonl')
    has_chances = "puzzle" not in options
    command = ["positions", name, "--text", *["--probabilities"] * has_chances]
    lines = run(*command, "--json").stdout.splitlines()
    found = list(map(json.loads, lines))
    assert lines == [json.dumps(record, separators=(",", ":")) for record in found]
    expected = noguess.positions(given, text=True, probabilities=has_chances)
    for record, each in zip(found, expected, strict=True):
        assert (record["mines"], record["text"]) == (each.position.mines, each.text)
        assert record["mine_cells"] == sorted(map(list, each.mine_cells))
        assert record["safe_cells"] == sorted(map(list, each.safe_cells))
    table = csv.DictReader(io.StringIO(run(*command, "--format", "csv").stdout))
    for row, record in zip(table, found, strict=True):
        assert (row.pop("source"), row.pop("error")) == (f"'{name}", "")
        for key, text in row.items():
            value = record[key]
            assert value == (text if isinstance(value, str) else json.loads(text or "null"))
    run(*command, "--output", "a.jsonl")
    run(*command, "--output", "a.parquet")
    assert records("a.parquet") == records("a.jsonl")


def test_rate_writes_the_columns_of_generate(run):
    run(*MAKE, "--rate", "--output", "b.parquet")
    run("rate", "b.parquet", "--output", "r.parquet")
    keys = pq.read_schema("b.parquet").names
    keys = keys[keys.index("difficulty") :]
    assert pq.read_table("r.parquet").select(keys) == pq.read_table("b.parquet").select(keys)


@pytest.mark.parametrize("format", ["parquet", "jsonl.gz", "text"])
@pytest.mark.parametrize("options", [[], ["--unique"]])
def test_a_folder_of_boards_is_one_data_set_whoever_wrote_it(run, format, options):
    command = [*MAKE, *options, "--part-size", 60, "--format", format]
    for workers in (1, 2, 12):
        assert run(*command, "--output", f"{workers}/", "--workers", workers).returncode == 0
    assert contents("1") == contents("2") == contents("12")
    suffix = "txt" if format == "text" else format
    assert [path.name for path in files_under(Path("1"))] == [
        f"part-0000{n}.{suffix}" for n in range(5)
    ]
    expected = noguess.generate_many("5x4/3", 250, start="random", seed=1, unique=bool(options))
    assert list(noguess.read("1")) == list(expected)
    if format == "parquet":
        indices = [board.index for board in expected]
        assert pd.read_parquet("1")["index"].tolist() == indices
        assert pyarrow.dataset.dataset("1").to_table()["index"].to_pylist() == indices


def test_duckdb_reads_a_folder(run):
    duckdb = pytest.importorskip("duckdb")
    run(*MAKE, "--part-size", 60, "--output", "b/")
    assert duckdb.sql("SELECT sum(index) FROM 'b/*.parquet'").fetchall() == [(sum(range(250)),)]


@pytest.mark.parametrize("options", [[], ["--unique"]])
def test_resuming_a_folder_makes_just_what_is_missing(run, options):
    command = [*MAKE, *options, "--part-size", 60]
    run(*command, "--output", "whole/")
    run(*command, "--count", 200, "--output", "b/")
    Path("b/part-00001.parquet").unlink()
    os.truncate("b/part-00002.parquet", 100)
    kept = Path("b/part-00000.parquet").stat()
    done = run(*MAKE, *options, "--output", "b/", "--resume")
    assert "Found 80 boards" in done.stderr
    assert "Made 190 boards" in done.stderr  # The short last part is made again.
    assert contents("b") == contents("whole")
    assert os.path.samestat(kept, Path("b/part-00000.parquet").stat())
    assert "is whole" in run("generate", "--output", "b", "--resume").stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("--resume --seed 2", "with --seed 1, and this one has --seed 2"),
        ("--resume --part-size 7", "with --part-size 60"),
        ("--resume --format jsonl", "with --format parquet"),
        ("--resume --count 100", "already has 250"),
        ("", "already holds parts"),
    ],
)
def test_a_folder_of_another_request_is_refused(run, change, message):
    run(*MAKE, "--part-size", 60, "--output", "b/")
    before, done = contents("b"), run(*MAKE, "--output", "b/", *change.split())
    assert (done.returncode, contents("b")) == (2, before)
    assert message in done.stderr


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.jsonl.gz", "a.parquet", "a/"])
def test_a_stopped_job_resumes_to_the_same_records_and_status(run, boards, stopped, job, name):
    Path("b.jsonl").write_text("{}\n" + Path("b.jsonl").read_text())
    command = [job, "b.jsonl", "b.parquet", *["--part-size", 40] * (name == "a/"), "--output"]
    whole = run(*command, f"whole-{name}")
    assert "--resume" in stopped(*command, name, after=60).stderr
    assert "unfinished" in run(*command, name).stderr
    stopped(*command, name, "--resume", after=100)
    if name != "a/":  # As a kill leaves it.
        Path(f"{name}.partial").write_bytes(Path(name).read_bytes()[:-20])
        Path(name).unlink()
    done = run(*command, name, "--resume", "--workers", 2)
    assert "Found the work on 0 " not in done.stderr
    assert done.returncode == whole.returncode == 2
    assert done.stderr.splitlines()[1:] == whole.stderr.splitlines()[1:]
    read = {"a/": contents, "a.csv": lambda name: Path(name).read_text()}.get(name, records)
    assert read(name) == read(f"whole-{name}")
    assert [path.name for path in Path().glob("a*")] == [name.rstrip("/")]


@pytest.mark.parametrize("name", ["a.parquet", "a/"])
def test_another_job_is_refused(run, boards, stopped, name):
    output = [*["--part-size", 10] * (name == "a/"), "--output", name]
    stopped("rate", "b.jsonl", *output, after=30)
    for command, message in (
        ("rate b.parquet", "with the input b.jsonl"),
        ("rate b.jsonl --start 0,0", "with no --start, and this one has --start 0,0"),
        ("verify b.jsonl", "with the command rate, and this one has the command verify."),
        ("generate", "with the command rate"),
        ("rate -", "standard input can be read only once"),
    ):
        done = run(*command.split(), *output, "--resume")
        assert (done.returncode, message in done.stderr) == (2, True)
    Path("b.jsonl").write_text(Path("b.jsonl").read_text() + "\n")
    assert "sizes and dates" in run("rate", "b.jsonl", *output, "--resume").stderr


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl.gz", "a.parquet"])
def test_resuming_a_finished_file_gives_its_verdict_or_refuses_it(run, boards, name):
    command = ["b.jsonl", "--output", name, "--resume"]
    whole, before = run("verify", *command), Path(name).read_bytes()
    again = run("verify", *command)
    assert again.returncode == whole.returncode == 1
    assert again.stderr.endswith(whole.stderr)
    assert "not what this command wrote" in run("rate", *command).stderr
    lines = Path("b.jsonl").read_text().splitlines(keepends=True)
    for changed in (lines[:-1], lines + lines[:1], lines[:-1] + lines[:1]):
        Path("b.jsonl").write_text("".join(changed))
        assert "not what this command wrote" in run("verify", *command).stderr
    assert Path(name).read_bytes() == before


def test_an_input_that_is_no_longer_marked_as_unfinished_is_another_input(run, boards, stopped):
    Path("b.jsonl.unfinished").write_text(f"{marker.REDO}\n")
    command = ["verify", "b.jsonl", "b.parquet", "--output", "a.jsonl"]
    stopped(*command, after=150)
    Path("b.jsonl.unfinished").unlink()  # Its error had a place, so a board would be skipped.
    assert "a different request" in run(*command, "--resume").stderr


@pytest.mark.parametrize("job", JOBS)
def test_no_boards_make_a_data_set(run, job):
    run("generate", "--count", 0, "--output", "none/")
    assert run(job, "none", "--output", "a/").returncode == 0
    assert (records("a/part-00000.parquet"), pd.read_parquet("a").columns[0]) == ([], "source")


def test_a_folder_that_has_lost_a_part_does_not_pass_for_a_whole_one(run):
    run(*MAKE, "--part-size", 100, "--output", "b/")
    Path("b/part-00002.parquet").unlink()
    done = run("verify", "b")
    assert (done.returncode, "it has lost part-00002." in done.stderr) == (2, True)
    run(*MAKE, "--output", "b/", "--resume")
    assert run("verify", "b").returncode == 0


def test_other_files_in_a_folder_are_kept_and_pointed_out(run):
    assert "other files" not in run(*MAKE, "--output", "b/").stderr
    assert "other files" not in run(*MAKE, "--output", "b/", "--force").stderr
    run("generate", "--output", "b/more.parquet")
    assert "such as b/more.parquet" in run(*MAKE, "--output", "b/", "--force").stderr
    assert Path("b/more.parquet").exists()


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("odd", ["{}", "", "words", "{}\r{}", "\ufeff{}", '{"view":["1H"]}'])
def test_workers_read_blocks_of_jsonl_as_the_command_would(run, boards, monkeypatch, odd, ending):
    lines = Path("b.jsonl").read_text().splitlines()
    lines[13] = lines[13][:50]
    lines[30] = run("generate", "5x5/3", "--shape", "hex", "--format", "jsonl").stdout.strip()
    lines[90] = odd
    Path("b.jsonl").write_bytes((ending.join(lines) + ending * (odd == "{}")).encode())
    alone = run("verify", "b.jsonl", "--output", "alone.jsonl")
    assert "line 14" in alone.stderr
    monkeypatch.setattr(json_records, "_BYTES_PER_BLOCK", 3000)
    found = list(items(["b.jsonl"], ReadOptions(leaves_unread=True)))
    assert sum(item.size for item in found if isinstance(item.content, Unread)) > 70
    for output in (["a.jsonl"], ["a/", "--json", "--part-size", 50]):
        shared = run("verify", "b.jsonl", "--workers", 3, "--output", *output)
        assert (shared.returncode, shared.stderr) == (2, alone.stderr)
        written = b"".join(map(Path.read_bytes, files_under(Path(output[0]))))
        assert written == Path("alone.jsonl").read_bytes()


@pytest.mark.parametrize("name", ["a.jsonl", "a.txt", "a.parquet"])
@pytest.mark.parametrize("total", [None, 5])
def test_boards_with_no_start_and_any_mines_are_written_as_arrays(run, monkeypatch, name, total):
    batch = noguess.sample(["1HHHH", *["HHHHH"] * 4], 50, mines=total, seed=1)
    boards = list(batch)
    assert (len({board.mines for board in boards}) > 1) == (total is None)
    noguess.write(boards, f"slow-{name}")
    with monkeypatch.context() as patch:
        patch.setattr(Template, "fill", None)
        patch.setattr(parquet, "_table_of_boards", None)
        noguess.write(batch, name)
    read = pq.read_table if name == "a.parquet" else lambda name: Path(name).read_bytes()
    assert read(name) == read(f"slow-{name}")
    found = [(board, board.index) for board in noguess.read(name)]
    assert found == [(board, board.index) for board in boards]
    if name == "a.parquet":
        assert [item.size for item in items([name])] == [50]


def test_force_keeps_the_old_parts_until_the_new_are_whole(run, boards, stopped):
    run("verify", "b.jsonl", "--output", "a/", "--part-size", 10, "--format", "csv")
    old, command = contents("a"), ["rate", "b.jsonl", "--part-size", 50, "--output"]
    run("rate", "missing", "--output", "a/", "--force")
    stopped(*command, "a/", "--force", after=0)
    assert contents("a") == old
    stopped(*command, "a/", "--force", after=50)
    assert "a is the old data set" in run("verify", "a").stderr
    assert all(Path("a", name).read_bytes() == data for name, data in old.items())
    assert "work on 50 of" in run(*command, "a/", "--resume").stderr
    run(*command, "whole/")
    assert contents("a") == contents("whole")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("in --output in/ --force", "would spoil in"),
        ("in --output in/rated/", "would spoil in"),
        ("in/part-00000.parquet --output in/ --force", "would spoil in/part-00000.parquet"),
        ("in --output in/part-00000.parquet/", "would spoil"),
        ("in --output no/such/", "there is no folder no"),
        ("in --output a.jsonl --part-size 5", "--part-size is for a folder"),
        ("in --output a/ --part-size 0", "part size must be"),
        ("in --output a/ --workers 0", "number of workers"),
        ("in --resume", "can be resumed"),
    ],
)
def test_bad_options_change_nothing(run, options, message):
    run("generate", "--output", "in/")
    before, done = contents("in"), run("rate", *options.split())
    assert (done.returncode, message in done.stderr) == (2, True)
    assert (contents("in"), [path.name for path in Path().glob("[!.]*")]) == (before, ["in"])


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("output", ["a.parquet", "a.parquet/"])
def test_bad_rows_are_reported_with_their_places_and_the_rest_are_done(run, boards, job, output):
    table = pq.read_table("b.parquet")
    rows = table.to_pylist()
    rows[13]["mines"] = 1
    pq.write_table(pa.Table.from_pylist(rows, table.schema), "b.parquet", row_group_size=50)
    second = pq.read_metadata("b.parquet").row_group(1).column(0).dictionary_page_offset
    with Path("b.parquet").open("r+b") as file:
        file.seek(second)
        file.write(bytes(50))
    done = run(job, "b.parquet", "--output", output, *["--part-size", 100] * output.endswith("/"))
    assert done.returncode == 2
    assert "b.parquet: Row 13: It states 1 for mines" in done.stderr
    assert "rows 50 to 99 cannot be read" in done.stderr
    found = records(output)
    assert [record["index"] for record in found if "error" in record] == [13, 50]
    run(job, "b.jsonl", "--output", "sound.jsonl")
    lost = {13, *range(50, 100)}
    expected = [each for each in records("sound.jsonl") if each["index"] not in lost]
    assert [each | {"source": "b.jsonl"} for each in found if "error" not in each] == expected


def test_a_part_sends_back_only_so_many_errors(run, monkeypatch):
    monkeypatch.setattr(parts, "_MOST_COMPLAINTS", 2)
    done = run("verify", "-", "--output", "a/", stdin='{"rows":7}\n' * 5)
    assert done.stderr.count("standard input, line") == 2
    assert "3 more errors for part-00000.parquet" in done.stderr


@pytest.mark.parametrize("options", [[], ["--depth", "2..3", "--no-text"], ["--depth", "2"]])
def test_count_takes_the_first_positions(run, boards, options):
    command = ["positions", "b.parquet", *options]
    every = run(*command, "--json").stdout.splitlines()
    assert ('"text"' in every[0]) == (options == ["--depth", "2"])
    for wanted in (0, 1, 47):
        alone, shared = (run(*command, "--json", "--count", wanted, "--workers", n) for n in (1, 3))
        assert alone.stdout.splitlines() == shared.stdout.splitlines() == every[:wanted]
        assert alone.stderr == shared.stderr
    run(*command, "--count", 47, "--output", "a/", "--part-size", 3)
    assert pd.read_parquet("a")["step"].tolist() == [json.loads(it)["step"] for it in every[:47]]
    assert run("hint", "a").stderr.startswith("47 positions")  # Though some parts are empty.
    assert "the input has no more" in run(*command, "--count", 10**6).stderr


def test_python_shares_the_same_work(boards, monkeypatch):
    monkeypatch.setattr("noguess.deduction.batches._CELLS_WORTH_A_THREAD", 1)

    def everything(**options):
        ratings = noguess.rate_many(boards, **options)
        return (
            *(list(ratings), ratings.score.tolist(), noguess.verify_many(boards, **options)),
            list(noguess.rate_many(boards[:5], "any", **options)),
            list(noguess.verify_many(boards[:5], "any", **options)),
            list(noguess.positions(boards, depth=(2, 5), count=40, **options)),
        )

    with ThreadPoolExecutor(2) as executor:
        assert everything(workers=1) == everything(workers=3) == everything(executor=executor)


def test_a_large_board_s_positions_come_in_rounds(boards, monkeypatch):
    expected = list(noguess.positions(boards[:9]))
    monkeypatch.setattr("noguess.probability.positions._CELLS_IN_FIRST_ROUND", 2 * 42)
    assert list(noguess.positions(boards[:9])) == expected
    assert list(noguess.positions(boards[:9], count=30)) == expected[:30]


def test_a_board_that_runs_out_of_time_spoils_only_its_own_positions(run, boards, monkeypatch):
    from noguess.probability import labeller

    command = ["positions", "b.parquet", "--probabilities", "--count", 150, "--json"]
    expected = [json.loads(line) for line in run(*command).stdout.splitlines()]
    late, chances_in = expected[60], labeller.chances_in

    def giving_up(position, deadline):
        if list(position.rows) == late["view"]:
            raise noguess.GaveUpError("Late.")
        return chances_in(position, deadline)

    monkeypatch.setattr(labeller, "chances_in", giving_up)
    done = run(*command)
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, len(found)) == (3, 151)
    assert [each["index"] for each in found if each["outcome"] == "gave-up"] == [late["index"]]
    others = [each for each in expected if each["index"] != late["index"]]
    assert [each for each in found if "error" not in each][: len(others)] == others


def test_a_program_that_feeds_boards_is_not_kept_waiting(boards):
    lines = Path("b.jsonl").read_bytes().splitlines(keepends=True)
    with started(
        "rate", "-", "--json", "--workers", 2, stdin=subprocess.PIPE, bufsize=0
    ) as process:
        for some in (lines[:1], lines[1:100], lines[100:101]):
            process.stdin.write(b"".join(some))
            for _ in some:
                assert select.select([process.stdout], [], [], PATIENCE)[0]
                assert b"outcome" in process.stdout.readline()


def test_the_pool_finishes_what_came_before_a_failure_and_reads_only_a_little_ahead():
    def blocks():
        yield from ([1, 2], [3])
        raise noguess.InputError

    sums = WorkerPool(3).map(lambda block, _: sum(block), blocks())
    assert list(islice(sums, 2)) == [3, 3]
    with pytest.raises(noguess.InputError):
        next(sums)
    endless = count()
    assert next(WorkerPool(3).map(lambda number, _: number, endless)) == 0
    assert next(endless) == 6


def test_the_set_of_hashes_takes_no_more_than_it_is_asked_for():
    seen, hashes = Seen(), np.array([9, 9, 1, 5, 3], np.uint64)
    assert np.flatnonzero(seen.add(hashes, 2)).tolist() == [0, 2]
    assert np.flatnonzero(seen.add(hashes)).tolist() == [3, 4]


def test_parts_past_five_digits_are_read_in_order(tmp_path):
    names = ["part-00001.txt", "part-99999.txt", "part-100000.txt"]
    for name in names:
        (tmp_path / name).touch()
    assert [path.name for path in files_under(tmp_path)] == names


def _squares(sheet, indices, power):
    for index in indices:
        sheet.write(sheet.serialise({"id": str(index), "about": {"value": index**power}}))


def test_a_new_job_over_indices_is_a_function_and_a_layout(run):
    layout = reports.Layout(
        "parquet", ("id", "about"), types={"id": "string", "about": {"value": "int64"}}
    )
    job = sheets.Reporting(partial(_squares, power=2), layout, timeout=1)
    for output in ("a.parquet", "b.parquet/"):
        sheets.write_records(job, range(3, 30), bulk.Bulk(output, False, True, None, 2, None), 10)
        assert records(output) == [{"id": str(n), "about": {"value": n * n}} for n in range(3, 30)]
