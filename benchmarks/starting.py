"""The waits that the other figures leave out: starting and stopping."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import COMMAND, Row, run_program


def start_up() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        environment = dict(os.environ)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.

        def run(*arguments: str) -> tuple[float, float]:
            return run_program([*COMMAND, *arguments], environment)

        board, position = Path(folder, "board.txt"), Path(folder, "position.mine")
        run("generate", "beginner", "--seed", "1", "--output", str(board))
        position.write_text("3x3x2\n000\n121\nHHH\n")
        yield _beside_numpy(environment, 1.6, "generate", "expert")
        for command in ("verify", "rate", "hint", "probabilities"):
            given = board if command in ("verify", "rate") else position
            yield _beside_numpy(environment, 3.5, command, str(given))
        yield _beside_numpy(environment, None, "--help")
        peak = run("generate", "expert")[1]
        yield Row("memory for one board", f"{peak:.0f} MB", target="60 MB", met=peak <= 60)
        yield _wait("Ctrl-C while generating", _stopping(environment), 1)


def _beside_numpy(environment: dict[str, str], most: float | None, *arguments: str) -> Row:
    """A warm command, beside the least that a program which uses NumPy can take."""
    programs = [*COMMAND, *arguments], [sys.executable, "-c", "import numpy"]
    run_program(programs[0], environment)  # It may have to write Python's bytecode.
    rounds = [[run_program(each, environment)[0] for each in programs] for _ in range(11)]
    ours, numpys = map(statistics.median, zip(*rounds, strict=True))
    row = Row(f"{arguments[0]}, warm", f"{ours:.3f} s", f"import numpy {numpys:.3f} s")
    row = row._replace(result=f"{ours / numpys:.1f} x the time")
    return row._replace(target=f"at most {most} x", met=ours <= most * numpys) if most else row


def _stopping(environment: dict[str, str]) -> float:
    """How long a run that is two seconds old takes to stop."""
    with subprocess.Popen(
        [*COMMAND, "generate", "expert", "--count", "1000000000"],
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        time.sleep(2)
        began = time.perf_counter()
        process.send_signal(signal.SIGINT)
    return time.perf_counter() - began


def _wait(work: str, seconds: float, most: float | None) -> Row:
    row = Row(work, f"{seconds:.2f} s")
    return row._replace(target=f"under {most} s", met=seconds < most) if most else row
