"""However a run stops, nothing is lost, and half a file does not pass for a whole one."""

import errno
import json
import logging
import os
import random
import resource
import shutil
import signal
import sys
import time
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import noguess
from noguess.files import blocks, journal, output
from noguess.files.marker import append
from noguess.files.reading import items
from noguess.formats import gzipped, parquet, registry
from noguess.formats.parquet import PARQUET
from noguess.generation import request
from noguess.generation import run as runs
from processes import PATIENCE, started
from texts import serialised

NAMES = ["b.jsonl", "b.jsonl.gz", "b.parquet", "b.txt"]
STOPPED = Path(__file__).parent / "stopped-0.1.0"
SMALL = ["generate", "5x4/3", "--count", 400, "--start", "random", "--method", "reject"]


def contents(path):
    return [(board, board._origin) for board in noguess.read(path)]


def files():
    return {path.name: path.read_bytes() for path in Path().glob("b*")}


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    for module, name in ((parquet, "PARQUET"), (gzipped, "JSONL_GZ")):
        monkeypatch.setattr(module, name, replace(getattr(module, name), block_cells=5000))


@pytest.fixture
def stopped(run, monkeypatch):
    """Runs a command whose time runs out after so many boards."""

    def stopped(*arguments, after=150):
        batches = runs.Run.batches

        def cut_short(self):
            left = after
            for batch in batches(self):
                if left:
                    yield batch[:left]
                if (left := left - len(batch)) <= 0:
                    raise noguess.GaveUpError("Out of time.")

        with monkeypatch.context() as patch:
            patch.setattr(runs.Run, "batches", cut_short)
            done = run(*arguments)
        assert done.returncode == 3
        return done

    return stopped


@pytest.fixture
def filled(run, monkeypatch):
    """Runs a command on a disk that has room for only three of a module's writes."""

    def filled(module, *arguments):
        calls = iter(range(1000))

        def filling(file, piece):
            if next(calls) >= 3:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            append(file, piece)

        with monkeypatch.context() as patch:
            patch.setattr(module, "append", filling)
            done = run(*arguments)
        assert done.returncode == 2
        assert "No space left" in done.stderr
        return done

    return filled


def size_of(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


@pytest.mark.parametrize("name", NAMES[:3])
def test_killing_real_processes_at_random_moments(run, tmp_path, monkeypatch, name):
    monkeypatch.setattr(parquet, "PARQUET", PARQUET)  # With blocks of the usual size.
    chance, path = random.Random(name), tmp_path / name
    marker, seeds = tmp_path / f"{name}.unfinished", set()
    command = ["generate", "beginner", "--unique", "--output", path, "--resume"]
    for signal_number in (signal.SIGINT, signal.SIGKILL):
        enough = size_of(marker) + 2000  # For some receipts more.
        with started(*command, "--count", 10**9, "--workers", chance.choice([1, 2])) as process:
            while size_of(marker) < enough:
                assert process.poll() is None
                time.sleep(0.002)
            assert "Another run is writing" in run(*command).stderr
            time.sleep(chance.uniform(0, 0.03))
            process.send_signal(signal_number)
            said = process.communicate(timeout=PATIENCE)[1].decode()
        assert "Traceback" not in said
        seeds.add(int(said.split("seed ")[1].split()[0]))
        assert path.exists() == (signal_number == signal.SIGINT)
        assert "is unfinished" in str(list(items([str(path)]))[-1].content)

    (seed,) = seeds
    held = int(
        run(*command, "--count", 1).stderr.split("already has ")[1].split()[0].replace(",", "")
    )
    assert run(*command, "--count", held + 500).returncode == 0
    assert list(files()) == [name]
    expected = noguess.generate_many("beginner", held + 500, seed=seed, unique=True)
    noguess.write(expected, "unbroken.jsonl")
    assert run("convert", name, "--output", "resumed.jsonl").returncode == 0
    assert Path("resumed.jsonl").read_bytes() == Path("unbroken.jsonl").read_bytes()


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("options", [[], ["--unique", "--first-index", 9]])
def test_both_files_cut_anywhere(run, stopped, name, options):
    """As a crash leaves them, or a power cut, after which either may be ahead of the other."""
    command = [*SMALL, *options, "--output", name]
    seed = stopped(*command, after=350).stderr.split("--seed ")[1].split()[0]
    boards, marker = Path(name).read_bytes(), Path(f"{name}.unfinished").read_bytes()
    run(*SMALL, *options, "--seed", seed, "--output", "unbroken.jsonl")
    expected, chance = contents("unbroken.jsonl"), random.Random(name)
    plan_ends = len(b"".join(marker.splitlines(keepends=True)[:2]))
    for _ in range(5):
        Path(name).unlink()
        cut = chance.randrange(len(boards))
        Path(f"{name}.partial").write_bytes(boards[:cut] + bytes(chance.choice([0, 5000])))
        Path(f"{name}.unfinished").write_bytes(marker[: chance.randint(plan_ends, len(marker))])
        assert run(*command, "--resume").returncode == 0
        assert contents(name) == expected
        assert list(files()) == [name]


@pytest.mark.parametrize("name", NAMES[:3])
def test_resuming_keeps_the_boards_and_adds_only_the_rest(run, stopped, name, caplog):
    command = [*SMALL, "--rate", "--unique", "--seed", 4]
    assert f"in {name}, which has 150" in stopped(*command, "--output", name).stderr
    with caplog.at_level(logging.WARNING, "noguess"):
        assert len(contents(name)) == 150
    assert "is unfinished" in caplog.text
    for given in (name, "."):
        checked = run("verify", given)
        assert (checked.returncode, checked.stderr.count("is unfinished")) == (2, 1)
    assert "--resume" in run(*command, "--output", name).stderr

    assert "which has 250" in stopped(*command, "--output", name, "--resume", after=100).stderr
    assert "Made 150 boards" in run("generate", "--output", name, "--resume").stderr
    assert run("verify", name).returncode == 0
    run(*command, "--output", f"unbroken-{name}")
    load = pd.read_parquet if "parquet" in name else lambda name: pd.read_json(name, lines=True)
    pd.testing.assert_frame_equal(load(name), load(f"unbroken-{name}"))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("victim", [output, journal])
def test_a_disk_that_fills(run, filled, name, victim):
    command = [*SMALL, "--seed", 1, "--output", name]
    assert "--resume" in filled(victim, *command).stderr
    assert "is unfinished" in run("verify", name).stderr
    assert "Found 0" not in run(*command, "--resume").stderr
    expected = noguess.generate_many("5x4/3", 400, start="random", method="reject", seed=1)
    assert list(noguess.read(name)) == list(expected)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("victim", [output, journal])
def test_force_keeps_the_old_file_until_the_new_one_is_whole(run, stopped, filled, name, victim):
    run("generate", "--count", 3, "--seed", 2, "--output", name)
    old, command = Path(name).read_bytes(), [*SMALL, "--seed", 1, "--output", name, "--force"]
    assert f"kept, in {Path(name).resolve()}.partial" in filled(victim, *command).stderr
    assert Path(name).read_bytes() == old
    assert f"{name} is the old file" in run("verify", name).stderr
    assert "Found 0" not in stopped(*command, "--resume", after=10).stderr
    assert Path(name).read_bytes() == old
    assert run("generate", "--output", name, "--resume").returncode == 0
    expected = noguess.generate_many("5x4/3", 400, start="random", method="reject", seed=1)
    assert (list(noguess.read(name)), list(files())) == (list(expected), [name])


@pytest.mark.parametrize(("old", "new"), [("npz", "npz"), ("mbf", "mbf"), ("text", "mbf")])
def test_so_does_a_run_that_cannot_be_resumed(run, stopped, old, new):
    def everything():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    run("generate", "--count", 3, "--format", old, "--output", "b")
    before, command = everything(), [*SMALL, "--format", new, "--output", "b", "--force"]
    assert "b is left as it was" in stopped(*command, after=5).stderr
    assert everything() == before
    assert run(*command, "--count", 2).returncode == 0
    assert [board.width for board in noguess.read("b")] == [5, 5]


@pytest.mark.parametrize(
    "command", ["layouts expert --count 100000", "survey 4x4/1..5 --samples 9"]
)
def test_and_so_do_other_commands(filled, command):
    Path("b.txt").write_text("precious")
    filled(output, *command.split(), "--output", "b.txt", "--force")
    assert files() == {"b.txt": b"precious"}


def test_a_real_limit_on_the_file_s_size(run, tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "PARQUET", PARQUET)  # With blocks of the usual size.

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_200_000, 3_200_000))

    command = ["generate", "expert", "--count", 20_000, "--seed", 1, "--output", "b.parquet"]
    with started(*command, cwd=tmp_path, preexec_fn=limit) as process:
        assert b"Cannot write" in process.communicate(timeout=PATIENCE)[1]
    assert "Found 0" not in run(*command, "--resume").stderr
    assert list(noguess.read("b.parquet")) == list(noguess.generate_many("expert", 20_000, seed=1))


@pytest.mark.parametrize("is_whole", [False, True])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("5x4/4", "with 5x4/3, and this one has 5x4/4"),
        ("5x4/3 --seed 2", "with --seed 1, and this one has --seed 2"),
        ("5x4/3 --first-click safe", "--first-click opening"),
        ("5x4/3 --first-index 3", "--first-index 0"),
        ("5x4/3 --no-total", "no --no-total"),
        ("5x4/3 --rate", "no --rate"),
        ("5x4/3 --unique", "--unique"),
        ("5x4/3 --format text", "Cannot resume"),
        ("5x4/3 --count 10", "already has"),
    ],
)
def test_another_request_is_refused(run, stopped, is_whole, change, message):
    (run if is_whole else stopped)(*SMALL, "--seed", 1, "--output", "b.jsonl")
    before = files()
    done = run("generate", *SMALL[2:], *change.split(), "--output", "b.jsonl", "--resume")
    assert (done.returncode, files()) == (2, before)
    assert message in done.stderr


@pytest.mark.parametrize("name", [*NAMES, "b.tatham"])
def test_the_boards_of_another_release_stay(run, stopped, monkeypatch, name):
    command = ["generate", "5x4/3", "--count", 200, "--seed", 1, "--output", name]
    make = runs.make_boards
    with monkeypatch.context() as patch:
        patch.setattr(request, "RELEASE", "0.0.1")
        patch.setattr(runs, "make_boards", lambda asked, _, *others: make(asked, 2, *others))
        stopped(*command, "--method", "repair")
    done = run(*command, "--resume")
    assert "Release 0.0.1 began this run" in done.stderr
    theirs, ours = (noguess.generate_many("5x4/3", 200, method="repair", seed=s) for s in (2, 1))
    assert list(noguess.read(name)) == [*theirs[:150], *ours[150:]]


@pytest.mark.parametrize("again", ["", "16x16/85", "16x16/85 --method walk"])
def test_a_walk_of_the_full_length_goes_on_as_it_began(run, stopped, again):
    """Release 0.2 made 1,530 proposals for these boards by default."""
    output = ["--seed", 1, "--output", "b.jsonl"]
    stopped("generate", "16x16/85", "--proposals", 1530, "--count", 6, *output, after=3)
    assert run("generate", *again.split(), *output, "--resume").returncode == 0
    expected = noguess.generate_many("16x16/85", 6, proposals=1530, seed=1)
    assert contents("b.jsonl") == [(board, board._origin) for board in expected]


@pytest.mark.parametrize("asked", ["beginner", "5x4/3 --method reject"])
def test_another_release_makes_the_same_boards_by_reject(run, stopped, monkeypatch, asked):
    command = ["generate", *asked.split(), "--count", 400, "--seed", 1, "--output", "b.jsonl"]
    with monkeypatch.context() as patch:
        patch.setattr(request, "RELEASE", "0.0.1")
        stopped(*command)
    assert "0.0.1" not in run(*command, "--resume").stderr
    assert list(noguess.read("b.jsonl")) == list(noguess.generate_many(command[1], 400, seed=1))


@pytest.mark.parametrize(
    ("name", "state"),
    [("b.jsonl", "killed"), *(("b.parquet", state) for state in ("killed", "stopped", "whole"))],
)
def test_repaired_boards_of_the_first_release_are_carried_on(run, name, state):
    """Release 0.1.0 wrote these files, and gave up after 12 of its 20 boards."""
    shutil.copy(STOPPED / name, f"{name}.partial" if state == "killed" else name)
    if state != "whole":
        shutil.copy(STOPPED / f"{name}.unfinished", ".")
    command = ["generate", "9x9/30", "--method", "repair", "--count", 20, "--output", name]
    assert "Found 12 boards" in run(*command, "--resume").stderr
    ours = noguess.generate_many("9x9/30", 20, method="repair", seed=5)
    expected = [*contents(STOPPED / "b.jsonl"), *((board, board._origin) for board in ours[12:])]
    assert (contents(name), list(files())) == (expected, [name])


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_failure_while_rewriting_parquet_loses_nothing(run, stopped, monkeypatch, is_killed):
    command = [*SMALL, "--output", "b.parquet"]
    stopped(*command)
    if is_killed:
        Path("b.parquet").rename("b.parquet.partial")

    def full(file, piece):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(output, "append", full)
        assert "No space left" in run(*command, "--resume").stderr
    assert "Found 150 boards" in run(*command, "--resume").stderr


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="It needs a list of open files.")
@pytest.mark.parametrize("name", [*NAMES, "b.npz", "b.mbf"])
def test_no_open_file_is_removed_or_renamed(run, stopped, monkeypatch, name):
    """Windows refuses to do either."""

    def as_on_windows(call):
        def refusing(*paths, **options):
            in_use = {os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()}
            if in_use & set(map(os.path.realpath, paths)):
                raise PermissionError(errno.EACCES, "The file is in use")
            return call(*paths, **options)

        return refusing

    for call in ("unlink", "remove", "rename", "replace"):
        monkeypatch.setattr(os, call, as_on_windows(getattr(os, call)))
    command = [*SMALL, "--count", 20, "--output", name]
    stopped(*command, after=0)
    assert files() == {}
    stopped(*command, after=5)
    assert run(*command, "--resume" if name in NAMES else "--force").returncode == 0
    if name in NAMES:
        assert run(*command, "--count", 30, "--resume").returncode == 0
        assert run("convert", name, "--output", name, "--force").returncode == 0
    assert [path.name for path in Path().glob("b*")] == [name]
    assert not list(Path().rglob("*.unfinished"))


@pytest.mark.parametrize("name", NAMES)
def test_a_file_with_no_marker(run, name):
    command = [*SMALL, "--unique", "--output", name]
    run(*command, "--seed", 1, "--count", 200)
    before = files()
    assert "is whole" in run(*command, "--count", 200, "--resume").stderr
    assert files() == before
    assert "Made 200 boards" in run(*command, "--resume").stderr
    expected = noguess.generate_many("5x4/3", 400, start="random", seed=1, unique=True)
    assert contents(name) == [(board, board._origin) for board in expected]


@pytest.mark.parametrize("name", ["b.jsonl", "b.jsonl.gz", "b.txt"])
def test_such_a_file_that_was_cut_short(run, name):
    command = ["generate", "--count", 1000, "--output", name]
    run(*command)
    expected = contents(name)
    os.truncate(name, Path(name).stat().st_size * 3 // 4)
    assert run(*command, "--resume").returncode == 0
    assert contents(name) == expected


def test_a_stop_while_copying_such_a_file_leaves_it_alone(run, monkeypatch):
    run(*SMALL, "--count", 200, "--output", "b.jsonl")
    before, write = files(), blocks.BlockWriter.write

    def failing(self, batch):
        write(self, batch[:10])
        raise noguess.GaveUpError("Out of time.")

    monkeypatch.setattr(blocks.BlockWriter, "write", failing)
    assert run(*SMALL, "--output", "b.jsonl", "--resume").returncode == 3
    assert files() == before


def test_a_stopped_file_that_was_changed_is_not_cut(run, stopped):
    stopped(*SMALL, "--output", "b.jsonl")
    lines = Path("b.jsonl").read_text().splitlines(keepends=True)
    for changed in (
        ["precious"],
        [*lines, "precious\n"],
        [*lines[:70], *lines[71:]],
        [*lines[:70], "?\n", *lines[70:]],
    ):
        Path("b.jsonl").write_text("".join(changed))
        before = files()
        assert "Cannot resume" in run(*SMALL, "--output", "b.jsonl", "--resume").stderr
        assert files() == before


def test_force_starts_again(run, stopped):
    stopped(*SMALL, "--output", "b.jsonl")
    Path("b.jsonl").rename("b.jsonl.partial")
    before = files()
    with pytest.raises(noguess.InputError, match="unfinished"):
        noguess.write(noguess.generate(), "b.jsonl")
    assert (run("generate", "--output", "b.jsonl").returncode, files()) == (2, before)
    assert run("generate", "--output", "b.jsonl", "--force").returncode == 0
    assert (list(files()), len(contents("b.jsonl"))) == (["b.jsonl"], 1)


def test_a_user_s_own_partial_file_is_safe(run):
    Path("b.txt.partial").write_text("precious")
    for options in ([], ["--resume"]):
        assert "in the way" in run("generate", "--output", "b.txt", *options).stderr
        assert files() == {"b.txt.partial": b"precious"}
    Path("b.txt").write_text(run("generate").stdout)
    assert "in the way" in run("generate", "--count", 2, "--output", "b.txt", "--resume").stderr


def test_a_user_s_own_file_is_not_taken_for_a_marker(run):
    Path("b.txt.unfinished").write_text("precious")
    for options in ([], ["--resume"], ["--force"]):
        assert "in the way" in run("generate", "--output", "b.txt", *options).stderr
        assert files() == {"b.txt.unfinished": b"precious"}
    Path("b.txt").write_text(run("generate").stdout)
    assert run("verify", "b.txt").returncode == 0


def test_a_link_to_itself_is_refused(run):
    Path("b").symlink_to("b")
    for format in ("text", "npz", "mbf"):
        done = run(*SMALL, "--format", format, "--output", "b")
        assert (done.returncode, list(Path().glob("b.*"))) == (2, [])
        assert "Cannot write b" in done.stderr


def test_what_another_writer_left_when_it_was_killed_is_safe(run):
    lines = run(*SMALL, "--seed", 1, "--format", "jsonl").stdout
    killed = output.OutputFile(Path("b.jsonl"), force=False)
    killed.write(lines[:9000].encode())
    killed.leave()
    before, command = files(), [*SMALL, "--output", "b.jsonl"]
    for again in (command, [*command, "--resume"], ["rate", "-", "--output", "b.jsonl"]):
        assert "what a stopped run wrote" in run(*again, stdin=lines).stderr
        assert files() == before
    Path("b.jsonl.partial").rename("b.jsonl")
    assert run(*command, "--resume").returncode == 0
    assert files() == {"b.jsonl": lines.encode()}


def test_a_failure_while_taking_up_the_boards_keeps_them(run, stopped, monkeypatch):
    command, open_draft = [*SMALL, "--output", "b.jsonl"], output.OutputFile.open
    stopped(*command)

    def failing(self, length):
        open_draft(self, length)
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    with monkeypatch.context() as patch:
        patch.setattr(output.OutputFile, "open", failing)
        assert run(*command, "--resume").returncode == 2
    assert "Found 150 boards" in run(*command, "--resume").stderr


def test_a_kill_while_copying_a_file_with_no_marker(run, monkeypatch):
    run(*SMALL, "--count", 200, "--output", "b.jsonl")
    command = [*SMALL, "--output", "b.jsonl", "--resume"]
    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "add_plan", lambda *_: sys.exit(9))
        patch.setattr(output.OutputFile, "discard", output.OutputFile.leave)
        assert run(*command).returncode == 9
    assert "with --resume" in run("verify", "b.jsonl").stderr  # --force would lose its boards.
    assert "Found 200 boards" in run(*command).stderr


@pytest.mark.parametrize("name", NAMES)
def test_resuming_with_no_count_once_it_is_finished(run, name):
    run(*SMALL, "--unique", "--first-index", 3, "--output", name)
    before, command = files(), ["generate", "--output", name, "--resume"]
    assert (run(*command).returncode, files()) == (0, before)
    assert "different request" in run(*command, "expert").stderr
    os.truncate(name, len(before[name]) - 30)
    assert run(*command).returncode == 2


def test_two_writers_cannot_share_an_output(run):
    def boards():
        yield noguess.generate()
        assert "Another run is writing" in run("generate", "--output", "b.txt", "--force").stderr
        Path("link").symlink_to("b.txt")
        with pytest.raises(noguess.InputError, match="Another run"):
            noguess.write([], "link", force=True)

    noguess.write(boards(), "b.txt")
    assert list(files()) == ["b.txt"]


@pytest.mark.parametrize("options", [["--format", "npz"], ["--format", "mbf"]])
def test_formats_that_cannot_be_resumed_are_marked_too(run, stopped, options):
    command = [*SMALL, *options, "--output", "b"]
    stopped(*command, after=5)
    assert "is unfinished" in run("verify", "b", "--start", "any").stderr
    assert "can be resumed" in run(*command, "--resume").stderr
    assert run(*command, "--count", 3, "--force").returncode == 0
    assert "unfinished" not in run("verify", "b", "--start", "any").stderr


@pytest.mark.parametrize("format", list(registry.all_formats()), ids=registry.FORMATS)
def test_the_command_writes_each_format_as_the_library_does(run, format):
    puzzle = "paper" if format.name == "sheet" else None  # Only a puzzle can be printed.
    command = ["generate", "--seed", 1, *(["--puzzle", puzzle] if puzzle else [])]
    assert run(*command, "--format", format.name, "--output", "b").returncode == 0
    assert list(files()) == ["b"]
    if format.name != "npz":  # Which may hold the time.
        assert files()["b"] == serialised(noguess.generate_many(seed=1, puzzle=puzzle), format.name)


def test_odd_outputs(run):
    assert run("generate", "--output", "/dev/stdout").stdout.startswith("# 9x9/10")
    long = "b" * 250 + ".txt"
    assert run("generate", "--output", long).returncode == 0
    assert run("generate", "--output", os.devnull).returncode == 0
    Path(long).chmod(0o600)
    Path("link.txt").symlink_to(long)
    assert run("generate", "--count", 2, "--output", "link.txt", "--force").returncode == 0
    assert (len(contents(long)), Path(long).stat().st_mode & 0o777) == (2, 0o600)
    assert sorted(path.name for path in Path().iterdir()) == [".stdin", long, "link.txt"]


@pytest.mark.parametrize("name", ["rated.jsonl", "rated.parquet"])
@pytest.mark.parametrize("has_journal", [True, False])
def test_a_run_rated_without_scores_resumes_with_the_same_keys_throughout(run, name, has_journal):
    """With its journal it goes on as it began. Without, every board is rated again."""
    for path in STOPPED.glob(name + "*" * has_journal):
        Path(path.name).write_bytes(path.read_bytes())
    command = ["generate", "intermediate", "--count", 6, "--rate", "--output", name]
    assert run(*command, "--resume").returncode == 0
    if name.endswith("parquet"):
        records = pytest.importorskip("pyarrow.parquet").read_table(name).to_pylist()
    else:
        records = list(map(json.loads, Path(name).read_text().splitlines()))
    ratings = noguess.rate_many(noguess.generate_many("intermediate", 6, seed=7))
    assert [record["zini"] for record in records] == ratings.zini.tolist()
    scores = [None] * 6 if has_journal else ratings.score.tolist()
    assert [record.get("score") for record in records] == scores
    assert len({tuple(record) for record in records}) == 1
