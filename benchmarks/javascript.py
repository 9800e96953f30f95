"""The npm package, in Node."""

import gzip
import json
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.generating import ours
from benchmarks.harness import Row, cores, rates, versus

_TIMER = ["node", str(Path(__file__).with_suffix(".mjs"))]
_TO_WARM_UP = 20_000  # Boards, by which Node has compiled the script.
_OFF_THE_PRESETS: tuple[tuple[str, dict[str, str]], ...] = (
    ("12x24/60", {}),
    ("40x40/320", {}),
    ("expert", {"shape": "hex"}),
    ("30x16/170", {"difficulty": "hard"}),
)
_SCRIPT = Path(__file__).parents[1] / "solver" / "js" / "noguess.js"


def in_node() -> Iterator[Row]:
    size = len(gzip.compress(_SCRIPT.read_bytes())) / 1000
    yield Row("the npm package, gzipped", f"{size:.0f} KB", target="under 250 KB", met=size < 250)
    if not shutil.which("node"):
        yield Row("expert boards in Node", "there is no node")
        return
    starts = (subprocess.check_output(_TIMER, stdin=subprocess.DEVNULL) for _ in range(21))
    wait = 1000 * statistics.median(map(float, starts))
    work = "importing, loading and a first expert board, in Node"
    yield Row(work, f"{wait:.0f} ms", target="under 50 ms", met=wait < 50)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with cores(1), subprocess.Popen(_TIMER, text=True, **pipes) as node:
        assert node.stdin and node.stdout
        node.stdout.readline()

        def make(how: str, count: int, spec: str = "expert", **options: str) -> tuple[int, float]:
            print(json.dumps([how, count, spec, options]), file=node.stdin, flush=True)
            return count, float(node.stdout.readline())

        for how, words, target in (("bulk", "in bulk", 200), ("single", "one call a board", 150)):
            make(how, _TO_WARM_UP)
            measured = rates(ours=partial(make, how), Tatham=peers.tatham("expert"))
            yield versus(f"expert boards in Node, {words}", measured, target)

        for spec, options in _OFF_THE_PRESETS:
            measured = rates(
                ours=partial(make, "bulk", spec=spec, **options), Python=ours(spec, **options)
            )
            yield versus(" ".join([spec, *options.values(), "in Node"]), measured, 0.25)
