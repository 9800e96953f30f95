"""`noguess generate`."""

import inspect
import time
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.bulk import Bulk, part_size_for
from noguess.cli.options import (
    SPEC_HELP,
    BulkOutput,
    FirstClick,
    FirstIndex,
    Force,
    Outline,
    OutputFormat,
    PartSize,
    Resume,
    Scheduler,
    Seed,
    ShapeName,
    StartToMake,
    Timeout,
    Workers,
    start_to_make,
)
from noguess.cli.status import Status
from noguess.engine.measures import MEASURES
from noguess.files.results import Progress, Result
from noguess.files.writing import Writer
from noguess.formats.interface import Format
from noguess.formats.registry import all_formats, choose_format
from noguess.generation.request import Request, check_indices
from noguess.generation.run import Generation, Run
from noguess.generation.unique import Seen
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import InputError
from noguess.model.release import RELEASE
from noguess.parallel.pool import WorkerPool
from noguess.views.words import counted


def _with_an_option_for_each_measure(command: Callable[..., Status]) -> Callable[..., Status]:
    """They take the place of its `**ranges`, and are listed before --pattern."""
    *own, _ = inspect.signature(command).parameters.values()
    options = [
        inspect.Parameter(
            measure.keyword,
            inspect.Parameter.POSITIONAL_OR_KEYWORD,
            default=None,
            annotation=Annotated[
                str | None,
                typer.Option(
                    f"--{measure.word}",
                    metavar="LEVEL" if measure.names else "LOW..HIGH",
                    help=measure.help,
                ),
            ],
        )
        for measure in MEASURES
    ]
    at = [parameter.name for parameter in own].index("pattern")
    vars(command)["__signature__"] = inspect.Signature([*own[:at], *options, *own[at:]])
    return command


@_with_an_option_for_each_measure
def generate(
    spec: Annotated[str | None, typer.Argument(metavar="SPEC", help=SPEC_HELP)] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="How many boards to make. Default: 1.")
    ] = None,
    seed: Seed = None,
    first_index: FirstIndex = 0,
    start: StartToMake = None,
    first_click: FirstClick = "opening",
    method: Annotated[
        str,
        typer.Option(
            metavar="auto|reject|repair|walk",
            help="How boards are sampled. auto takes the fairest that is affordable.",
        ),
    ] = "auto",
    proposals: Annotated[
        int | None, typer.Option(metavar="N", help="The length of a walk. Default: by the request.")
    ] = None,
    pattern: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...",
            help="Single clues finish it only with these patterns: 1-1, 1-2, 1-2-1, 1-2-2-1.",
        ),
    ] = None,
    no_total: Annotated[
        bool, typer.Option("--no-total", help="The player never needs to know the number of mines.")
    ] = False,
    every_opening: Annotated[
        bool, typer.Option("--every-opening", help="The board is no-guess from each of its zeros.")
    ] = False,
    puzzle: Annotated[
        str | None,
        typer.Option(
            metavar="paper|game",
            help="Make a puzzle with givens, none of which can be spared. On paper, no other "
            "cell shows a number, and past 625 cells extreme steps might spare some.",
        ),
    ] = None,
    shape: ShapeName = "grid",
    outline: Outline = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Leave out repeats. --count counts boards written.")
    ] = False,
    rate: Annotated[
        bool, typer.Option("--rate", help="Add each board's difficulty and measures.")
    ] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    output: BulkOutput = None,
    format: OutputFormat = None,
    part_size: PartSize = None,
    force: Force = False,
    resume: Resume = False,
    **ranges: str | None,
) -> Status:
    """Make boards that never need a guess."""
    size, cells = "beginner" if spec is None else spec, None
    if outline is not None:
        from noguess.files.outlines import read_outline  # Most runs do without the readers.

        cells = read_outline(outline, size)
    request = Request.parse(
        size,
        start_to_make(start),
        first_click=first_click,
        method=method,
        shape=shape,
        outline=cells,
        pattern=",".join(pattern) if pattern else None,
        no_total=no_total,
        every_opening=every_opening,
        puzzle=puzzle,
        proposals=proposals,
        **ranges,
    )
    indices = check_indices(first_index, 1 if count is None else count)
    bulk = Bulk(output, force, resume, part_size, workers, scheduler)
    chosen = _format_for(format, bulk, rate)
    chosen.check_shape(request.shape)
    chosen.check_count(len(indices))

    usual_size, found = part_size_for(request.shape.size), None
    with bulk.opened(chosen, usual_size, count=len(indices), shape=request.shape) as (target, pool):
        if isinstance(target, Writer):
            job = Generation.parse(request, seed, timeout, rate)
        else:
            from noguess.files.resuming import RunOptions, begin  # A terminal does without it.

            options = RunOptions(request, spec is not None, first_index, count, seed, unique, rate)
            begun = begin(target, chosen.name, options, timeout, force, resume)
            if begun is None:
                console.say(f"{output} is not marked as unfinished. To add to it, give a --count.")
                return Status.YES
            job, indices, unique, found = begun.job, begun.indices, begun.is_unique, begun.found
            if found is not None:
                console.say(f"Found {counted(found, 'board')} of seed {job.seed} in {output}.")
            if begun.is_whole:
                console.say(f"{output} is whole.")
                return Status.YES
            began_by = begun.earlier.origin.release if begun.earlier else RELEASE
            if began_by != RELEASE and job.request.method != "reject":
                console.say(
                    f"Release {began_by} began this run. Its boards stay, and the rest are those "
                    f"of release {RELEASE}, which may differ from the ones that it would have made."
                )
        if seed is None and found is None:
            console.say(f"Using --seed {job.seed}")
        began, making = time.perf_counter(), _Making(job, chosen.name, Seen() if unique else None)
        _, made = bulk.fill(target, pool, making, indices, len(indices))

    if found and not made.progress.boards:
        console.say(f"{output} is whole.")
    elif len(indices) != 1 or bulk.path:
        where = f", in {output}" if bulk.path else ""
        in_all = f", which now has {len(indices):,}" if found else ""
        console.say(f"{_summary(making, made, time.perf_counter() - began)}{where}{in_all}.")
    return Status.YES


@dataclass(frozen=True)
class _Making:
    """Generation as a bulk job. Its work is a range of indices."""

    job: Generation
    format_name: str
    seen: Seen | None  # If repeats are left out.

    @property
    def format(self) -> Format:
        return choose_format(self.format_name, None)

    @property
    def is_in_turn(self) -> bool:
        return self.seen is not None

    def has_enough(self, progress: Progress) -> bool:
        return False

    def results(self, work: range, pool: WorkerPool, before: Progress) -> Generator[Result]:
        while self.seen is not None and before.hashes:
            self.seen.add(before.hashes.pop())
        first = max(before.next_index, work.start)
        run = Run(self.job, range(first, first + len(work) - before.boards), pool, self.seen)
        told = Counter[str]()
        with closing(run.batches()) as batches:
            for batch in batches:
                costs = Counter(candidates=run.candidates, repeats=run.repeats)
                yield Result(batch, Progress.of(batch, self.is_in_turn), costs=costs - told)
                told = costs


def _format_for(name: str | None, bulk: Bulk, rate: bool) -> Format:
    def by_extension(path: Path | None) -> str:
        return "jsonl" if rate and not (path and path.suffix) else choose_format(None, path).name

    format = choose_format(bulk.format_named(name, by_extension), None)
    if rate and not format.holds_ratings:
        able = ", ".join(each.name for each in all_formats() if each.holds_ratings)
        raise InputError(f"{format.name} has no room for ratings. Use --rate with: {able}.")
    return format


def _summary(making: _Making, made: Result, seconds: float) -> str:
    request, boards, costs = making.job.request, made.progress.boards, made.costs
    repeats = f", leaving out {counted(costs['repeats'], 'repeat')}" * making.is_in_turn
    return (
        f"Made {counted(boards, 'board')} of {request} by {request.method} from "
        f"{counted(costs['candidates'], 'candidate')}{repeats}, with seed {making.job.seed}, "
        f"in {seconds:.1f} s ({console.per_second(boards / seconds)})"
    )
