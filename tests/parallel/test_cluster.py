"""A real Dask scheduler and workers, which these tests start on the loopback address."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import islice

import pytest
from distributed import Client

import noguess
from noguess.parallel import cluster
from processes import PATIENCE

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
        time.sleep(0.05)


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

        boards = noguess.generate_iter("expert", seed=1, executor=there.client)
        first = list(islice(boards, 5))
        doomed.kill()
        assert first + list(islice(boards, 4995)) == list(expected)
        assert len(there.client.nthreads()) == 1
        boards.close()

        there.client.run(exec, "import noguess; noguess.__version__ = '0.0.1'", {})
        done = run(*command, "--force")
        assert done.returncode == 2
        assert "has noguess 0.0.1" in done.stderr
        there.client.run(exec, "import sys; sys.modules['noguess'] = None", {})
        assert "cannot import noguess" in run(*command, "--force").stderr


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
