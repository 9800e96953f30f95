"""The work on which two commits are compared. It uses only public names, so any release runs it.

Run as a program, it reads "COUNT NAME" lines, does that work, and answers with the seconds taken.
"""

import functools
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import noguess

Do = Callable[[int], object]  # If it returns a float, those seconds count in place of its own.

WORKLOADS: dict[str, Callable[[Path], Do]] = {}  # Each sets up its work, given a scratch folder.


def _generating(spec: str, **options: Any) -> None:
    def work(count: int) -> object:
        return noguess.generate_many(spec, count, seed=1, workers=1, **options)

    WORKLOADS[" ".join(map(str, ["generate", spec, *options.values()]))] = lambda _: work


def _one_by_one(
    name: str, function: Callable[[Any], object], given: Callable[[], Iterable[Any]]
) -> None:
    def set_up(_: Path) -> Do:
        values = list(given())
        return lambda count: [function(value) for value in islice(cycle(values), count)]

    WORKLOADS[name] = set_up


def _hint_percentile(name: str, percent: int) -> None:
    """Each piece of this work counts for that percentile of the waits in 30 expert games."""

    def set_up(_: Path) -> Do:
        games = map(noguess.explain, _experts()[:30])
        positions = [step.position for game in games for step in game[::20]]

        def work(count: int) -> float:
            waits = [timeit.timeit(lambda at=at: noguess.hint(at), number=1) for at in positions]
            return count * statistics.quantiles(waits, n=100)[percent - 1]

        return work

    WORKLOADS[name] = set_up


def _command(name: str, boards: Callable[[], Any], *arguments: str) -> None:
    """A whole process, on so many boards that starting it counts for little."""

    def set_up(folder: Path) -> Do:
        noguess.write(boards(), folder / "given.jsonl", force=True)
        command = [sys.executable, "-m", "noguess", *arguments]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": folder}

        def work(count: int) -> None:
            for _ in range(count):
                if subprocess.run(command, **quiet).returncode > 1:
                    raise RuntimeError(f"{name} failed.")

        return work

    WORKLOADS[name] = set_up


@functools.cache
def _experts(count: int = 2000) -> noguess.Batch:
    return noguess.generate_many("expert", count, seed=1, workers=1)


def _layouts(count: int = 20_000) -> Any:
    return noguess.random_layouts("expert", count, seed=1)


def _positions() -> list[noguess.Position]:
    return [step.position for board in _experts()[:3] for step in noguess.explain(board)[::20]]


def _unverified() -> list[noguess.Board]:
    return [noguess.Board.from_array(layout, (8, 15)) for layout in _layouts(10_000)]


for _spec in ("beginner", "intermediate", "expert", "evil"):
    _generating(_spec)
for _shape in ("torus", "hex", "knight"):
    _generating("expert", method="reject", shape=_shape)
for _spec in ("50x50/500", "65x65/825", "100x100/2000"):
    _generating(_spec, method="reject")
for _spec in ("30x16/170", "30x16/240", "100x100/2000"):
    _generating(_spec, method="repair")
_generating("30x16/170", method="walk")
# A round has time for only a few of these, and their times vary, so both sides make as many.
_one_by_one(
    "generate 50x50/650 walk, by 32",
    functools.partial(noguess.generate_many, count=32, method="walk", seed=1, workers=1),
    lambda: ["50x50/650"],
)
for _difficulty in ("easy", "medium", "hard", "extreme"):
    _generating("expert", difficulty=_difficulty)
_one_by_one(
    "first click", lambda seed: noguess.Game("expert", seed=seed).open((3, 3)), lambda: range(50)
)
_one_by_one("verify", noguess.verify, lambda: _experts()[:50])
_one_by_one(
    "verify by sat", functools.partial(noguess.verify, engine="sat"), lambda: _experts()[:5]
)
_one_by_one("verify any start", lambda board: noguess.verify(board, "any"), lambda: _experts()[:50])
_one_by_one(
    "verify_many", functools.partial(noguess.verify_many, start=(8, 15)), lambda: [_layouts()]
)
_one_by_one("rate", noguess.rate, lambda: _experts()[:50])
_one_by_one("rate_many", noguess.rate_many, lambda: [_experts()])
_one_by_one(
    "rate_many, with score and patterns",
    lambda some: noguess.rate_many(some).patterns,
    lambda: [_experts()],
)
_one_by_one("explain", noguess.explain, lambda: _experts()[:5])
_one_by_one("hint", noguess.hint, _positions)
_hint_percentile("hint, median", 50)
_hint_percentile("hint, 99th percentile", 99)
_one_by_one("probabilities", noguess.probabilities, _positions)
# A few boards have hard steps that outweigh all the rest, so both sides must do the same hundred.
_one_by_one(
    "positions", lambda some: sum(1 for _ in noguess.positions(some)), lambda: [_experts(100)]
)
_one_by_one("survey", lambda spec: noguess.survey(spec, seed=1, workers=1), lambda: ["expert"])
_command("command: verify", lambda: _experts(200_000), "verify", "given.jsonl", "--json")
_command("command: verify random layouts", _unverified, "verify", "given.jsonl", "--json")
_command("command: rate", lambda: _experts(30_000), "rate", "given.jsonl", "--json")
for _format in ("jsonl", "parquet"):
    _command(
        f"command: generate to {_format}",
        lambda: _experts()[:1],
        *f"generate expert --count 300000 --seed 1 --output made.{_format} --force".split(),
    )


def _serve() -> None:
    with tempfile.TemporaryDirectory() as folder:
        set_up = functools.lru_cache(1)(lambda name: WORKLOADS[name](Path(folder)))
        for line in sys.stdin:
            count, name = line.strip().split(" ", 1)
            work, began = set_up(name), time.perf_counter()
            seconds = work(int(count))
            print(seconds if type(seconds) is float else time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    _serve()
