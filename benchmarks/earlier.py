"""This checkout beside an earlier commit, turn and turn about, so that a slowdown is seen."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import workloads
from benchmarks.harness import Row, Work, rates, versus
from noguess import InputError

FIRST_RELEASE = "04ea2d3"

_ROOT = Path(__file__).parents[1]
_WITHIN_NOISE = 0.9


def compare(commit: str = FIRST_RELEASE, words: str = "") -> Iterator[Row]:
    """Our rate beside the commit's, for each workload with `words` in its name."""
    with checked_out(commit) as folder, _serving(_ROOT) as ours, _serving(folder) as theirs:
        for name in (name for name in workloads.WORKLOADS if words in name):
            measured = rates(ours=_work(ours, name), **{commit: _work(theirs, name)})
            yield versus(name, measured, _WITHIN_NOISE)


@contextmanager
def checked_out(commit: str) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", commit, "solver"], cwd=_ROOT, capture_output=True)
    if archive.returncode:
        raise InputError(f"Cannot check out {commit}: {archive.stderr.decode().strip()}")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


@contextmanager
def _serving(checkout: Path) -> Iterator[subprocess.Popen[str]]:
    environment = {**os.environ, "PYTHONPATH": str(checkout / "solver")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    # With -P, the script's own folder cannot hide a module of Python's.
    with subprocess.Popen(
        [sys.executable, "-P", workloads.__file__], env=environment, **pipes
    ) as it:
        yield it


def _work(server: subprocess.Popen[str], name: str) -> Work:
    def work(count: int) -> tuple[int, float]:
        print(count, name, file=server.stdin, flush=True)
        return count, float(server.stdout.readline())

    return work
