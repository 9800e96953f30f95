"""A real Dask scheduler and workers, which these tests start on the loopback address."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path

import pytest
from distributed import Client

import noguess
from noguess.parallel import cluster
from processes import PATIENCE, started

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask(folder, *arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOCAL]
    options = {"cwd": folder, "env": {**os.environ, "DASK_TEMPORARY_DIRECTORY": str(folder)}}
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(is_so):
    ends = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < ends
        time.sleep(0.005)


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def add_workers(self, count):
        wanted = len(self.client.nthreads()) + count
        options = [self.address, "--nthreads", 1, "--no-nanny"]
        workers = [self._start("worker", *options) for _ in range(count)]
        wait_until(lambda: len(self.client.nthreads()) == wanted)
        return workers

    def _start(self, *arguments):
        return self._stack.enter_context(dask(self._folder, *arguments))


def test_a_cluster_from_its_first_worker_to_its_end(run, tmp_path, monkeypatch):
    """One story, as each process takes seconds to start."""
    expected = noguess.generate_many("expert", 5000, seed=1)
    with ExitStack() as stack:
        there = Cluster(tmp_path, stack)
        command = ["generate", "expert", "--count", 5000, "--seed", 1, "--output", "b.parquet"]
        command += ["--scheduler", there.address]
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "_SECONDS_FOR_FIRST_WORKER", 0)
            done = run(*command)
        assert (done.returncode, list(tmp_path.glob("b.*"))) == (2, [])
        assert f"dask worker {there.address}" in done.stderr

        doomed, _ = there.add_workers(2)
        assert run(*command).returncode == 0
        assert list(noguess.read("b.parquet")) == list(expected)
        survey = ["survey", "30x16/90..99:3", "--seed", 1]
        assert run(*survey, "--scheduler", there.address).stdout == run(*survey).stdout != ""
        games = ["autoplay", "9x9/16", "--games", 300, "--seed", 1]
        assert run(*games).stdout == run(*games, "--scheduler", there.address).stdout != ""

        for job in (["verify"], ["rate"], ["positions", "--count", 300]):
            job = [*job, "b.parquet", "--json"]
            assert run(*job, "--scheduler", there.address).stdout == run(*job).stdout != ""
        noguess.write(expected, "b.jsonl")
        with monkeypatch.context() as patch:
            patch.setattr("noguess.formats.json_records._BYTES_PER_BLOCK", 1 << 20)
            for name, workers in (("here/", []), ("there/", ["--scheduler", there.address])):
                run("verify", "b.jsonl", "--part-size", 2000, "--output", name, *workers)
        assert contents("there") == contents("here")
        some = expected[:20]
        assert noguess.rate_many(some, executor=there.client) == noguess.rate_many(some)
        check_what_workers_cannot_see(run, there)

        boards = noguess.generate_iter("expert", seed=1, executor=there.client)
        first = list(islice(boards, 5))
        rate = ["rate", "b.parquet", "--part-size", 100, "--output"]
        on_cluster = [*rate, "parts/", "--resume", "--scheduler", there.address]
        run(*rate, "unbroken/")
        with started(*on_cluster) as process:
            kill_soon(doomed)
            kill_soon(process)
        assert "is unfinished" in run("verify", "parts").stderr
        assert first + list(islice(boards, 4995)) == list(expected)
        assert len(there.client.nthreads()) == 1
        boards.close()

        there.client.run(exec, "import noguess; noguess.__version__ = '0.0.1'", {})
        done = run(*command, "--force")
        assert done.returncode == 2
        assert "has noguess 0.0.1" in done.stderr
        hide = "import sys; sys.kept = sys.modules['noguess']; sys.modules['noguess'] = None"
        there.client.run(exec, hide, {})
        assert "cannot import noguess" in run(*command, "--force").stderr
        there.client.run(exec, "import sys; sys.modules['noguess'] = sys.kept", {})
        there.client.run(exec, f"import noguess; noguess.__version__ = {noguess.__version__!r}", {})

        with started(*on_cluster) as process:
            kill_soon(there.scheduler)
            said = process.communicate(timeout=PATIENCE)[1].decode()
        assert (process.returncode, "Traceback" in said) == (2, False)
        assert "The workers failed" in said
        assert "with --resume" in said
    assert run(*rate, "parts/", "--resume").returncode == 0
    assert contents("parts") == contents("unbroken")


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def kill_soon(process):
    """At a random moment, once another part is in."""
    before = len(list(Path("parts").glob("part-*")))
    wait_until(lambda: len(list(Path("parts").glob("part-*"))) > before)
    time.sleep(random.Random(before).uniform(0, 0.02))
    process.kill()


def check_what_workers_cannot_see(run, there):
    """They are on our own machine, so their view of the disk is mocked."""
    command = ["rate", "b.parquet", "--output", "unseen/", "--scheduler", there.address]
    for method, message in (("is_dir", "cannot see the folder"), ("stat", "b.parquet, or the")):
        hide = f"""
import pathlib
real = pathlib.Path.kept = pathlib.Path.{method}
def hidden(path, **options):
    name = ".drafts" if {method == "is_dir"} else "b.parquet"
    return real(path.with_name("nothing") if name in path.name else path, **options)
pathlib.Path.{method} = hidden
"""
        there.client.run(exec, hide, {})
        done = run(*command)
        there.client.run(exec, f"from pathlib import Path; Path.{method} = Path.kept", {})
        assert (done.returncode, message in done.stderr) == (2, True)


def test_an_unreachable_scheduler(run, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        done = run("generate", "--scheduler", f"tcp://127.0.0.1:{held.getsockname()[1]}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Start one with `dask scheduler`" in done.stderr


@pytest.mark.parametrize("address", ["", " "])
def test_no_address(run, address):
    assert "it is empty" in run("survey", "beginner", "--scheduler", address).stderr
