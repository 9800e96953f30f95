"""`verify` and `convert` on big files, as whole processes: start-up and reading count."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import noguess
from benchmarks import peers
from benchmarks.harness import Row, per_second, rates, run_command, versus

_COUNT = 500_000


def reading() -> Iterator[Row]:
    peer = peers.toollib_verifier(list(noguess.generate_many("expert", 1000, seed=1)))
    with tempfile.TemporaryDirectory() as folder:
        tiny, small, big = (Path(folder, f"{name}.jsonl") for name in ("tiny", "small", "big"))
        for path, count in ((tiny, 100), (small, _COUNT // 10), (big, _COUNT)):
            run_command("generate", "expert", "--seed", 1, "--count", count, "--output", path)
        run_command("verify", tiny)  # This writes Python's bytecode, if there is none.

        before = rates(toollib=peer)
        seconds, memory = run_command("verify", big, "--json")
        measured = {name: (before[name] + rate) / 2 for name, rate in rates(toollib=peer).items()}
        work = f"verify, {_COUNT:,} no-guess expert boards in JSONL"
        yield versus(work, {"ours": _COUNT / seconds, **measured}, 40)
        yield _flat("verify", memory, run_command("verify", small, "--json")[1])

        output = ["--output", Path(folder, "boards.npz"), "--force"]
        run_command("convert", tiny, *output)
        seconds, memory = run_command("convert", big, *output)
        yield Row("convert, the same to npz", per_second(_COUNT / seconds))
        yield _flat("convert", memory, run_command("convert", small, *output)[1])
        yield _needing_guesses(Path(folder))


def _needing_guesses(folder: Path) -> Row:
    """Five in six random layouts need a guess, and their lines list the undecided cells."""
    tiny, big = folder / "few layouts.jsonl", folder / "layouts.jsonl"
    for path, count in ((tiny, 1000), (big, _COUNT)):
        run_command("layouts", "expert", "--seed", 1, "--count", count, "--output", path)
    run_command("verify", tiny, "--json", status=1)
    peer = peers.toollib_verifier(list(noguess.read(tiny)))
    before = rates(toollib=peer)
    seconds, _ = run_command("verify", big, "--json", status=1)
    measured = {name: (before[name] + rate) / 2 for name, rate in rates(toollib=peer).items()}
    work = f"verify --json, {_COUNT:,} random expert layouts in JSONL"
    return versus(work, {"ours": _COUNT / seconds, **measured}, 50)


def _flat(command: str, memory: float, with_a_tenth: float) -> Row:
    ratio = memory / with_a_tenth
    beside = f"{with_a_tenth:.0f} MB for a tenth of the count"
    work = f"{command}, peak memory"
    return Row(work, f"{memory:.0f} MB", beside, f"{ratio:.2f} x", "under 1.2 x", ratio < 1.2)
