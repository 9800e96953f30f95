"""Long runs: to Parquet, with flat memory, on a Dask cluster, and surveys."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import noguess
from benchmarks.generating import ours
from benchmarks.harness import Row, cores, per_second, rates, run_command, timed, versus
from noguess.files.writing import Writer
from noguess.formats.parquet import PARQUET

_LONG_RUN = 10_000_000
_CLUSTER_SECONDS = 10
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


def cluster() -> Iterator[Row]:
    if not find_spec("distributed"):
        yield Row("two Dask workers, expert", "", result="Dask missing")
        return
    threads = ours("expert", workers=2)
    count = round(_CLUSTER_SECONDS * rates(ours=threads)["ours"])
    with _two_workers() as client:
        client.run(noguess.generate_many, "expert", 100)  # Each worker loads its kernels.
        began, own = time.perf_counter(), time.process_time()
        noguess.generate_many("expert", count, executor=client)
        seconds, own = time.perf_counter() - began, time.process_time() - own
    measured = {"ours": count / seconds, "two threads": count / threads(count)[1]}
    yield versus(f"two Dask workers, {count:,} expert boards", measured, 0.7)
    if find_spec("pyarrow"):
        yield from _a_billion(measured["ours"] / 2, count / own)


def _a_billion(one_worker: float, gathering: float) -> Iterator[Row]:
    """Worked out, not run. Workers make the boards, but the client gathers and writes them all."""
    batch = noguess.generate_many("expert", PARQUET.block_cells // (30 * 16))
    with Writer(lambda piece: None, "parquet") as writer:
        blocks = timed(lambda count: [writer.write(batch) for _ in range(count)])
        writing = len(batch) * rates(ours=blocks)["ours"]
    limit = min(gathering, writing)
    yield Row("one Dask worker", per_second(one_worker))
    yield Row("the client: gathering, by its processor time", per_second(gathering))
    yield Row("the client: Parquet", per_second(writing))
    yield Row(
        "a billion expert boards, worked out from these",
        f"{1e9 / limit / 60:.0f} min on {math.ceil(limit / one_worker)} workers or more",
        f"{1e9 / one_worker / 60:.0f} min on one",
    )


@contextmanager
def _two_workers() -> Iterator[Any]:
    from distributed import Client

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def start(*arguments: str) -> None:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            environment = {**os.environ, "DASK_TEMPORARY_DIRECTORY": folder}
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)

        file = Path(folder, "scheduler.json")
        start("scheduler", "--port", "0", "--scheduler-file", str(file))
        ends = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")) and time.monotonic() < ends:
            time.sleep(0.05)
        address = json.loads(file.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--nthreads", "1", "--no-nanny")
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2, timeout=60)
        yield client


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
