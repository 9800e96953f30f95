"""`verify` and `convert` on big files, as whole processes: start-up and reading count."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import noguess
from benchmarks import peers
from benchmarks.harness import COMMAND, Row, per_second, rates, versus

_COUNT = 500_000
_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024  # In the units of ru_maxrss.
# A process begins with its parent's peak memory, so each command gets a small parent of its own.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def reading() -> Iterator[Row]:
    peer = peers.toollib_verifier(list(noguess.generate_many("expert", 1000, seed=1)))
    with tempfile.TemporaryDirectory() as folder:
        tiny, small, big = (Path(folder, f"{name}.jsonl") for name in ("tiny", "small", "big"))
        for path, count in ((tiny, 100), (small, _COUNT // 10), (big, _COUNT)):
            _run("generate", "expert", "--seed", 1, "--count", count, "--output", path)
        _run("verify", tiny)  # This compiles, if that is needed.

        before = rates(toollib=peer)
        seconds, memory = _run("verify", big, "--json")
        measured = {name: (before[name] + rate) / 2 for name, rate in rates(toollib=peer).items()}
        work = f"verify, {_COUNT:,} no-guess expert boards in JSONL"
        yield versus(work, {"ours": _COUNT / seconds, **measured}, 40)
        yield _flat("verify", memory, _run("verify", small, "--json")[1])

        output = ["--output", Path(folder, "boards.npz"), "--force"]
        _run("convert", tiny, *output)
        seconds, memory = _run("convert", big, *output)
        yield Row("convert, the same to npz", per_second(_COUNT / seconds))
        yield _flat("convert", memory, _run("convert", small, *output)[1])


def _flat(command: str, memory: float, with_a_tenth: float) -> Row:
    ratio = memory / with_a_tenth
    beside = f"{with_a_tenth:.0f} MB for a tenth of the count"
    work = f"{command}, peak memory"
    return Row(work, f"{memory:.0f} MB", beside, f"{ratio:.2f} x", "under 1.2 x", ratio < 1.2)


def _run(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a command."""
    command = [sys.executable, "-c", _MEASURE, *COMMAND, *map(str, arguments)]
    seconds, peak = subprocess.run(command, check=True, capture_output=True).stdout.split()
    return float(seconds), int(peak) / _MEGABYTE
