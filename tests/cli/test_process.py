"""The command as a real process: signals, pipes, terminals and full disks."""

import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import noguess
from processes import PATIENCE, started

ENDLESS = ["generate", "expert", "--count", "1000000000", "--seed", "1"]


def interrupt(process):
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=PATIENCE)[1]
    assert process.returncode == 130
    assert b"Traceback" not in errors


def assert_unbroken(path):
    boards = list(noguess.read(path))
    assert boards == list(noguess.generate_many("expert", len(boards), seed=1))


@pytest.mark.parametrize("workers", [1, 2])
def test_ctrl_c_keeps_whole_boards(tmp_path, workers):
    path = tmp_path / "b.jsonl"
    with started(*ENDLESS, "--output", path, "--workers", workers) as process:
        partial = tmp_path / "b.jsonl.partial"
        while not (partial.exists() and partial.stat().st_size > 100_000):
            assert process.poll() is None
            time.sleep(0.005)
        interrupt(process)
    assert_unbroken(path)


@pytest.mark.parametrize("count", [1, 5])
def test_ctrl_c_stops_a_hopeless_search(count):
    options = ["--method", "reject", "--timeout", "1000", "--count", count]
    with started("generate", "30x16/240", *options) as process:
        assert b"--seed" in process.stderr.readline()
        time.sleep(1.5)
        interrupt(process)


def test_a_closed_pipe_ends_it_quietly():
    with started(*ENDLESS) as process:
        assert process.stdout.readline().startswith(b"# 30x16/99")
        process.stdout.close()
        assert process.wait(PATIENCE) == 141
        assert process.stderr.read() == b""


def test_a_full_disk_keeps_whole_boards(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3_000_000, 3_000_000))

    with started(*ENDLESS, "--output", tmp_path / "b.txt", preexec_fn=limit) as process:
        assert b"Cannot write" in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == 2
    assert_unbroken(tmp_path / "b.txt")


def test_only_a_terminal_is_shown_the_progress_bar():
    arguments = ["generate", "--count", "2000"]
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    with started(*arguments, stdout=subprocess.DEVNULL, stderr=terminal, env=environment):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # How Linux says that the other end has closed.
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert b"of 2,000 boards" in shown
    with started(*arguments) as process:
        assert b"of 2,000 boards" not in process.communicate(timeout=PATIENCE)[1]


@pytest.mark.parametrize(
    "reaction", ["pass", "raise RuntimeError from None", "raise noguess.InputError('No pandas.')"]
)
def test_ctrl_c_is_heard_whatever_a_library_makes_of_it(tmp_path, reaction):
    (tmp_path / "careless.py").write_text(
        "import noguess, signal, threading\n"
        "try:\n    signal.raise_signal(signal.SIGINT)\n"
        f"except BaseException:\n    {reaction}\n"
        "threading.Event().wait()\n"
    )
    with started("autoplay", "--strategy", "careless:play", cwd=tmp_path) as process:
        assert process.communicate(timeout=PATIENCE)[1] == b""
        assert process.returncode == 130


def test_reading_parquet_does_not_import_pandas(tmp_path):
    """pyarrow does that in C++, which drops a Ctrl-C that comes meanwhile."""
    noguess.write(noguess.generate_many(count=20, seed=1), tmp_path / "b.parquet")
    code = "import noguess, sys; print(len([*noguess.read('b.parquet')]), 'pandas' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)
    assert printed.split() == [b"20", b"False"]
