"""Bulk jobs: to Parquet, on two workers, with flat memory, on a Dask cluster; and surveys."""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import noguess
from benchmarks.earlier import checked_out
from benchmarks.generating import ours
from benchmarks.harness import COMMAND, Row, cores, rates, run_command, run_program, timed, versus
from noguess.cli.main import app

_LONG_RUN = 10_000_000
_USUAL_PART = 100_000
_BEFORE_BULK = "dbef6e2"
# Each job's boards: enough for some seconds on one core, and the usual input for its memory.
_BOARDS = {"verify": 1_000_000, "rate": 100_000, "positions": 2_000}
_USUAL_BOARDS = {"generate": 200_000, "verify": 200_000, "rate": 100_000, "positions": 2_000}
_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def parquet(count: int = _LONG_RUN) -> Iterator[Row]:
    if not find_spec("pyarrow"):
        yield Row("expert boards to Parquet", "", result="pyarrow missing")
        return
    _to_parquet(100)  # This loads the code.
    before = rates(ours=ours("expert"))["ours"]
    seconds, peak, size = _to_parquet(count)
    in_memory = (before + rates(ours=ours("expert"))["ours"]) / 2
    work = f"the command, {count:,} expert boards to Parquet"
    yield versus(work, {"ours": count / seconds, "in memory": in_memory}, 0.5)
    yield Row("its size", f"{size / count:.0f} bytes a board")
    yield Row("its peak memory", f"{peak:.0f} MB", target="under 500 MB", met=peak < 500)
    tenth = _to_parquet(count // 10)[1]
    yield Row(
        "peak memory for a tenth of that count",
        f"{tenth:.0f} MB",
        f"{peak:.0f} MB",
        f"{tenth / peak:.2f} of that",
        "within 20%",
        max(tenth, peak) <= 1.2 * min(tenth, peak),
    )


def _to_parquet(count: int) -> tuple[float, float, int]:
    """The seconds that it takes, its peak memory in MB, and the file's size."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.parquet")
        seconds, peak = run_command("generate", "expert", "--count", count, "--output", path)
        return seconds, peak, path.stat().st_size


def _making(count: int, output: str) -> list[object]:
    return ["generate", "expert", "--count", count, "--seed", 1, "--output", output, "--force"]


def _boards_in(folder: str, count: int, format: str = "parquet") -> Path:
    if not (path := Path(folder, f"{count}.{format}")).exists():
        run_command(*_making(count, str(path)))
    return path


def bulk() -> Iterator[Row]:
    """Each command with two threads beside one. The time of a run on one board is taken off."""
    with tempfile.TemporaryDirectory() as folder:

        def two_beside_one(work: str, count: int, command: Callable[[int], list[object]]) -> Row:
            start_up = min(run_command(*command(1))[0] for _ in range(2))
            seconds = {n: run_command(*command(count), "--workers", n)[0] for n in (1, 2)}
            one, two = (count / (seconds[n] - start_up) for n in (1, 2))
            return versus(f"{work}, two threads", {"ours": two, "one": one}, 1.7)

        work = "generate 800,000 expert boards to a Parquet folder"
        yield two_beside_one(work, 800_000, lambda count: _making(count, f"{folder}/{count}/"))
        for job, format in [*((job, "Parquet") for job in _BOARDS), ("verify", "JSONL")]:

            def command(count: int, job: str = job, format: str = format.lower()) -> list[object]:
                output = Path(folder, f"{job}-{count}.{format}")
                return [job, _boards_in(folder, count, format), "--output", output, "--force"]

            work = f"{job} {_BOARDS[job]:,} expert boards, {format} to {format}"
            yield two_beside_one(work, _BOARDS[job], command)


def memory() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:

        def peak(job: str, count: int) -> float:
            if job == "generate":
                return run_command(*_making(count, f"{folder}/made/"))[1]
            output = Path(folder, f"{job}.parquet")
            return run_command(job, _boards_in(folder, count), "--output", output, "--force")[1]

        for job, count in _USUAL_BOARDS.items():
            usual, large = peak(job, count), peak(job, 10 * count)
            work, beside = f"peak memory of {job}, {10 * count:,} boards", f"a tenth {usual:.0f} MB"
            result, met = f"{large / usual:.2f} x", large <= 1.1 * usual
            yield Row(work, f"{large:.0f} MB", beside, result, "no more, within 10%", met)


def positions() -> Iterator[Row]:
    """Whole commands, each for some seconds. The earlier one compiles for a minute at first."""
    import pyarrow.parquet

    with tempfile.TemporaryDirectory() as folder, checked_out(_BEFORE_BULK) as checkout:

        def rate(count: int, environment: dict[str, str] | None = None) -> float:
            output = Path(folder, "positions.parquet")
            command = ["positions", _boards_in(folder, count), "--output", output, "--force"]
            seconds = run_program([*COMMAND, *map(str, command)], environment)[0]
            return pyarrow.parquet.read_metadata(output).num_rows / seconds

        earlier = {**os.environ, "PYTHONPATH": str(checkout / "solver")}
        earlier.pop("PYTHONDONTWRITEBYTECODE", None)
        rate(300, earlier)
        measured = {"ours": rate(3000), _BEFORE_BULK: rate(300, earlier)}
    yield versus("positions of expert boards to Parquet", measured, 10)


def cluster() -> Iterator[Row]:
    if not (find_spec("distributed") and find_spec("pyarrow")):
        yield Row("two Dask workers, expert", "", result="Dask or pyarrow missing")
        return
    with tempfile.TemporaryDirectory() as folder, _scheduler(folder) as (client, add_worker):

        def clocks() -> list[float]:
            """The time; and the CPU of the command, the scheduler and the workers."""
            theirs = client.run_on_scheduler(time.process_time)
            workers = sum(client.run(time.process_time).values())
            return [time.perf_counter(), time.process_time(), theirs, workers]

        def make(count: int, *options: object) -> list[float]:
            command = [*_making(count, f"{folder}/{count}/"), *options]
            before = clocks()
            try:
                with redirect_stderr(io.StringIO()) as said:
                    app([*map(str, command), "--scheduler", client.scheduler.address])
            except SystemExit as end:
                if end.code:
                    raise RuntimeError(said.getvalue()) from None
            return [after - then for after, then in zip(clocks(), before, strict=True)]

        measured = {}
        for name, parts in (("one", 5), ("ours", 10)):
            add_worker()
            make(1000, "--part-size", 100)  # Each worker loads its code.
            seconds, own, scheduler, workers = make(parts * _USUAL_PART)
            measured[name] = parts * _USUAL_PART / seconds
    yield versus("generate expert boards to a Parquet folder, two Dask workers", measured, 1.7)
    share, beside = own / workers, f"the scheduler's {scheduler / workers:.1%}"
    yield Row("the command's CPU, of the workers'", f"{share:.1%}", beside, "", "5%", share <= 0.05)
    # Worked out, not run. The command and the scheduler are charged their idle time too.
    making = 1e9 / (256 * measured["ours"] / 2)
    sharing = max(own, scheduler) / parts * 1e9 / 1_000_000
    yield Row(
        "a billion expert boards on 256 such workers, in parts of a million",
        f"{max(making, sharing):.0f} s",
        f"the workers {making:.0f} s, handing out the parts {sharing:.0f} s",
    )


@contextmanager
def _scheduler(folder: str) -> Iterator[tuple[Any, Callable[[], None]]]:
    """A client, and a function that adds a worker of one thread."""
    from distributed import Client

    with ExitStack() as stack:

        def start(*arguments: str) -> None:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": folder}
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)

        def add_worker() -> None:
            wanted = len(client.nthreads()) + 1
            start("worker", address, "--nthreads", "1", "--no-nanny")
            client.wait_for_workers(wanted, timeout=60)

        file = Path(folder, "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", str(file))
        ends = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")) and time.monotonic() < ends:
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        client = stack.enter_context(Client(address, set_as_default=False))
        yield client, add_worker


def survey() -> Iterator[Row]:
    def draw_and_verify(count: int) -> None:
        noguess.verify_many(noguess.random_layouts("expert", count), (8, 15))

    measured = rates(
        ours=timed(lambda count: noguess.survey("expert", count, workers=1)),
        **{"random_layouts and verify_many": timed(draw_and_verify)},
    )
    yield versus("survey of expert layouts, with every rung", measured, None)


def rare() -> Iterator[Row]:
    """The estimate's 95% interval must lie within a factor of 1.5 of it."""
    noguess.survey("30x16/130", 2000, rare=True, seed=1)  # This loads the code.
    with cores(2):
        began = time.perf_counter()
        (row,) = noguess.survey("30x16/170", rare=True, seed=1, workers=2)
        seconds = time.perf_counter() - began
    factor = max(row.share / row.low, row.high / row.share)
    measured, result = f"{row.share:.2g}", f"within {factor:.2f} x, in {seconds:.0f} s"
    work, met = "survey --rare 30x16/170, on two cores", factor <= 1.5 and seconds <= 60
    yield Row(work, measured, "", result, "1.5 x, 60 s", met)
