"""`noguess tasks`."""

import math
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from noguess.cli import console
from noguess.cli.bulk import Bulk, part_size_for
from noguess.cli.options import BulkOutput, Force, Json, Resume, Scheduler, Seed, Spec, Workers
from noguess.cli.sheets import Reporting, Sheet, write_records
from noguess.cli.status import Status
from noguess.files.reports import Choices, Layout, report_format, text_line
from noguess.files.results import Progress, Result, as_typed
from noguess.files.writing import Writer
from noguess.generation.request import check_indices
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError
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
    bulk = Bulk(output, force, resume, part_size, workers, scheduler, "tasks")

    def by_extension(path: Path | None) -> str:
        return report_format(_FORMATS, path, None, as_json or not (path and path.suffix))

    named = "jsonl" if format is None and as_json and bulk.names_folder else format
    chosen = report_format(_FORMATS, None, bulk.format_named(named, by_extension), as_json)
    layout = Layout(chosen, tuple(TYPES), types=TYPES)
    if seed is None:
        plan = replace(plan, seed=_earlier_seed(bulk, layout, plan.seed))
        console.say(f"Using --seed {plan.seed}")

    span = f"{plan.depths[0]}..{plan.depths[-1]}"
    options = {"kind": kind, "depth": span, "no-total": no_total, "seed": plan.seed, "count": count}
    asked = {f"--{name}": as_typed(f"--{name}", value) for name, value in options.items()}
    job = _Set(partial(_write), layout, plan.timeout, plan=plan, seen=set())
    part_size = part_size_for(_BYTES_PER_CELL * plan.request.shape.size)
    write_records(job, places, bulk, part_size, {"size": f"size {plan.request}", **asked})
    if bulk.path:
        console.say(f"{output} has {counted(count, f'{kind} task')} on {plan.request}.")
    return Status.YES


def _earlier_seed(bulk: Bulk, layout: Layout, default: int) -> int:
    """That of the run that is to be resumed, if there is one."""
    if not bulk.resume:
        return default
    with replace(bulk, scheduler=None).opened(layout.as_format(), 1) as (target, _):
        earlier = None if isinstance(target, Writer) else target.earlier_plan()
    number = str((earlier or {}).get("--seed")).removeprefix("--seed ")
    return int(number) if number.isdecimal() else default


@dataclass(frozen=True, kw_only=True)
class _Set(Reporting):
    """Workers make the tasks, and repeats are left out here, so each part waits for the last."""

    plan: Plan
    seen: set[int]

    @property
    def is_in_turn(self) -> bool:
        return True

    def results(self, work: range, pool: WorkerPool, before: Progress) -> Generator[Result]:
        while before.hashes:
            self.seen.update(before.hashes.pop().tolist())
        passed = Counter({depth: before.counts[f"depth {depth}"] for depth in self.plan.depths})
        places, sheet = work[before.boards :], Sheet(self, math.inf, None)
        with closing(self.plan.tasks(places, pool, passed, self.seen)) as made:
            try:
                for place, (task, moved) in zip(places, made, strict=True):
                    self.fill(sheet, task, moved)
                    if place == places[-1] or (place + 1) % _TASKS_AT_ONCE == 0:
                        yield sheet.result
                        sheet = Sheet(self, math.inf, None)
            except GaveUpError:
                if sheet.result.progress.boards:
                    yield sheet.result
                raise


def _write(sheet: Sheet, task: Task, moved: int) -> None:
    """For `--resume`, the progress notes the task, and how far its depth's sequence has gone."""
    depth, reasoning = task.metadata["depth"], task.metadata["reasoning"]
    if sheet.format == "text":
        content = text_line(f"# {task.id}, depth {depth}\n\n{task.question}\n\n{reasoning}\n")
    else:
        content = sheet.serialise(task)
    sheet.write(content, cells=len(content))
    hashes = np.array([hash_of(task)], np.uint64)
    sheet.result.progress.add(
        Progress(1, counts=Counter({f"depth {depth}": moved}), hashes=[hashes])
    )
