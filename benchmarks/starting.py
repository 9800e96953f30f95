"""The waits that the other figures leave out: starting, compiling and stopping."""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator

from benchmarks.harness import COMMAND, Row


def start_up() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.

        def seconds(*arguments: str) -> float:
            began = time.perf_counter()
            subprocess.run([*COMMAND, *arguments], env=environment, check=True, capture_output=True)
            return time.perf_counter() - began

        yield _wait("Ctrl-C while compiling", _stopping(environment), 1)
        yield _wait("first run, compiling", seconds("generate", "expert"), 30)
        warm = statistics.median(seconds("generate", "expert") for _ in range(5))
        yield _wait("one board from the command, warm", warm, 1.2)
        yield _wait("--help", statistics.median(seconds("--help") for _ in range(5)), None)
        yield _wait("Ctrl-C while generating", _stopping(environment), 1)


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
