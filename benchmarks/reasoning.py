"""`tasks` and `grade`, as the commands do them: files count, and start-up does not."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

from benchmarks import peers
from benchmarks.harness import Row, seconds_for, versus
from noguess.cli.grade import grade
from noguess.cli.tasks import tasks as write_tasks
from noguess.explaining.phrasebook import _template
from noguess.questions.kinds import KINDS
from noguess.questions.replies import cells_in

_COUNTS = {1: 2000, 2: 3000, 3: 256, 4: 128, 5: 64}
_TATHAM_BOARDS = 100
_HOSTILE = ("[", "[(", "(1,2), ", "(1,2) x ", "\\boxed{", "answer ", "9", " ", "```\n", "(1,")


def tasks() -> Iterator[Row]:
    """Each set is timed once, with no step's words remembered from another."""
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            tatham = peers.tatham("expert")
            peer = {"Tatham": _TATHAM_BOARDS / tatham(_TATHAM_BOARDS)[1]} if tatham else {}
            for depth, count in _COUNTS.items():
                path = Path(folder, f"{kind}-{depth}.jsonl")
                _write(kind, depth, 1, path)
                _template.cache_clear()
                rate = count / seconds_for(_write, kind, depth, count, path)
                work = f"tasks, 9x9/10, {kind}, depth {depth}"
                yield versus(work, {"ours": rate, **peer}, 5 if depth <= 2 else 0.25)
            rate = _grading(Path(folder), kind)
            yield versus(f"grade, {kind}, depths 1 to 3", {"ours": rate, **peer}, 20)
    yield _long_replies()


def _write(kind: str, depth: int, count: int, path: Path) -> None:
    with redirect_stderr(StringIO()):
        write_tasks(
            "9x9/10", kind, count, str(depth), seed=1, workers=1, output=str(path), force=True
        )


def _grading(folder: Path, kind: str) -> float:
    """Each reply is a sentence and an answer. Every other answer is that of another task."""
    files = (folder / f"{kind}-{depth}.jsonl" for depth in (1, 2, 3))
    lines = [line for file in files for line in file.read_text().splitlines()[: _COUNTS[3]]]
    records = list(map(json.loads, lines))
    replies = (
        {"id": task["id"], "reply": f"The 1 at (2,3) settles it.\n{records[at - at % 2]['answer']}"}
        for at, task in enumerate(records)
    )
    tasks, answers, grades = (folder / f"{name}.jsonl" for name in ("tasks", "replies", "grades"))
    tasks.write_text("\n".join(lines))
    answers.write_text("\n".join(map(json.dumps, replies)))

    def run() -> None:
        with redirect_stderr(StringIO()):
            grade(str(tasks), str(answers), output=str(grades), force=True)

    return len(records) / min(seconds_for(run) for _ in range(3))


def _long_replies() -> Row:
    def seconds(piece: str, length: int) -> float:
        return min(seconds_for(cells_in, piece * (length // len(piece))) for _ in range(2))

    times = [(seconds(piece, 10**6), seconds(piece, 10**5)) for piece in _HOSTILE]
    growth = max(long / short for long, short in times)
    return Row(
        f"grade, a reply of 1 MB, the worst of {len(_HOSTILE)} nested or repetitive forms",
        f"{max(times)[0]:.2f} s",
        result=f"{growth:.0f} x the time for a tenth of it",
        target="under 20 x",
        met=growth < 20,
    )
