"""`noguess tasks`."""

import time
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from noguess.cli import console
from noguess.cli.bulk import Bulk, part_size_for
from noguess.cli.options import BulkOutput, Force, Json, Resume, Scheduler, Seed, Spec, Workers
from noguess.cli.sheets import begin_records
from noguess.cli.status import Status
from noguess.files.reports import Choices, Layout, report_format, text_line
from noguess.files.results import Progress, Result, as_typed
from noguess.files.writing import Writer
from noguess.formats.interface import Format
from noguess.generation.request import check_indices
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError
from noguess.model.release import RELEASE
from noguess.parallel.pool import WorkerPool
from noguess.questions.kinds import SAFE_CELL
from noguess.questions.sets import DEFAULT_DEPTH, Plan
from noguess.questions.writing import TYPES, Task, hash_of
from noguess.views.words import counted

_FORMATS = Choices(("jsonl", "json", "jsonl.gz", "parquet", "text"), "format", "format for tasks")
_TASKS_AT_ONCE = 32
_BYTES_PER_CELL = 32  # Of a task's record, roughly.


def tasks(
    spec: Spec = "beginner",
    kind: Annotated[
        str,
        typer.Option(
            metavar="safe-cell|mines|solve",
            help="Name a safe cell, list every mine that can be proved, or solve a paper puzzle.",
        ),
    ] = SAFE_CELL,
    count: Annotated[int, typer.Option(metavar="N", help="How many to write.")] = 1,
    depth: Annotated[
        str,
        typer.Option(
            metavar="LOW..HIGH",
            help="How many clues must be used at once, from 1 to 5. Those of a range take turns.",
        ),
    ] = DEFAULT_DEPTH,
    no_total: Annotated[
        bool, typer.Option("--no-total", help="Do not tell the number of mines.")
    ] = False,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time allowed for each task.")
    ] = DEFAULT_TIMEOUT,
    output: BulkOutput = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="jsonl|jsonl.gz|parquet|text",
            help="Default: by the output's extension, or jsonl. For a folder, parquet.",
        ),
    ] = None,
    as_json: Json = False,
    part_size: Annotated[
        int | None, typer.Option(metavar="N", help="The tasks for each part of a folder.")
    ] = None,
    force: Force = False,
    resume: Resume = False,
) -> Status:
    """Write questions for a model or a class, with worked answers."""
    places, plan = check_indices(0, count), Plan.parse(spec, kind, depth, no_total, seed, timeout)
    bulk = Bulk(output, force, resume, part_size, workers, scheduler)

    def by_extension(path: Path | None) -> str:
        return report_format(_FORMATS, path, None, as_json or not (path and path.suffix))

    named = "jsonl" if format is None and as_json and bulk.names_folder else format
    chosen = report_format(_FORMATS, None, bulk.format_named(named, by_extension), as_json)
    job = _Writing(plan, count, Layout(chosen, tuple(TYPES), types=TYPES), set())
    usual_size = part_size_for(_BYTES_PER_CELL * plan.request.shape.size)
    with bulk.opened(job.format, usual_size) as (target, pool):
        earlier = target.earlier_plan() if resume and not isinstance(target, Writer) else None
        if seed is None:
            if earlier and (number := str(earlier.get("--seed")).split()[-1]).isdecimal():
                job = replace(job, plan=replace(plan, seed=int(number)))
            console.say(f"Using --seed {job.plan.seed}")
        if not isinstance(target, Writer) and not begin_records(
            target, bulk, job.options(), job, places, nouns="tasks"
        ):
            return Status.YES
        began = time.perf_counter()
        _, made = bulk.fill(target, pool, job, places, count, "tasks")
    if count != 1 or bulk.path:
        seconds, where = time.perf_counter() - began, f", in {output}" if bulk.path else ""
        written = counted(made.progress.boards, f"{plan.kind} task")
        console.say(f"Wrote {written} on {plan.request} in {seconds:.1f} s{where}.")
    return Status.YES


@dataclass(frozen=True)
class _Writing:
    """A set as a bulk job. Its progress counts how far the sequence of each depth has gone."""

    plan: Plan
    count: int
    layout: Layout
    seen: set[int]
    is_in_turn = True

    @property
    def format(self) -> Format:
        return self.layout.as_format()

    def has_enough(self, progress: Progress) -> bool:
        return False

    def options(self) -> dict[str, str]:
        """What decides the records, as a message names it."""
        plan = self.plan
        values = {"--kind": plan.kind, "--depth": f"{plan.depths[0]}..{plan.depths[-1]}"}
        more = {"--no-total": not plan.tells_total, "--seed": plan.seed, "--count": self.count}
        flags = {**values, **more, "--format": self.layout.format}
        return {
            "command": "the command tasks",
            "release": f"release {RELEASE}",
            "size": f"the size {plan.request}",
            **{flag: as_typed(flag, value) for flag, value in flags.items()},
        }

    def results(self, work: range, pool: WorkerPool, before: Progress) -> Generator[Result]:
        if not (before.boards or work.start):
            self.seen.clear()
        while before.hashes:
            self.seen.update(before.hashes.pop().tolist())
        passed = Counter({at: before.counts[f"depth {at}"] for at in self.plan.depths})
        places, held = work[before.boards :], list[tuple[Task, int]]()
        with closing(self.plan.tasks(places, pool, passed, self.seen)) as made:
            try:
                for place, each in zip(places, made, strict=True):
                    held.append(each)
                    if place == places[-1] or (place + 1) % _TASKS_AT_ONCE == 0:
                        some, held = held, []
                        yield self._result(some)
            except GaveUpError:
                yield from [self._result(held)] if held else []
                raise

    def _result(self, made: list[tuple[Task, int]]) -> Result:
        progress = Progress(len(made), hashes=[np.array([hash_of(it) for it, _ in made], "u8")])
        for task, moved in made:
            progress.counts[f"depth {task.metadata['depth']}"] += moved
        spell = _as_text if self.layout.format == "text" else self.layout.serialise
        lines = b"".join(spell(task) for task, _ in made)
        return Result([lines], progress, len(lines))


def _as_text(task: Task) -> bytes:
    heading = f"# {task.id}, depth {task.metadata['depth']}"
    return text_line(f"{heading}\n\n{task.question}\n\n{task.metadata['reasoning']}\n")
