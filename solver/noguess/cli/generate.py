"""`noguess generate`."""

import inspect
import os
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from noguess.cli import console
from noguess.cli.options import (
    SPEC_HELP,
    FirstClick,
    FirstIndex,
    Force,
    Outline,
    Output,
    OutputFormat,
    Scheduler,
    Seed,
    ShapeName,
    StartToMake,
    Timeout,
    Workers,
    board_writer,
    output_file,
    start_to_make,
)
from noguess.cli.status import Status
from noguess.engine.measures import MEASURES
from noguess.files.losses import Losses
from noguess.files.outlines import read_outline
from noguess.files.output import is_device
from noguess.formats.interface import Format, Holds
from noguess.formats.registry import all_formats, choose_format
from noguess.formats.source import as_path
from noguess.generation.request import Request, check_indices
from noguess.generation.run import Generation, Run
from noguess.generation.unique import Seen
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError, InputError
from noguess.model.packed import PackedBoards
from noguess.parallel.cluster import connected
from noguess.parallel.pool import WorkerPool, check_workers
from noguess.views.words import counted

if TYPE_CHECKING:
    from noguess.files.resumable import ResumableFile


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
            help="Make a puzzle with givens, none of which can be spared. "
            "On paper, no other cell shows a number.",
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
    output: Output = None,
    format: OutputFormat = None,
    force: Force = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Carry on from the boards that the output has.")
    ] = False,
    **ranges: str | None,
) -> Status:
    """Make boards that never need a guess."""
    size = "beginner" if spec is None else spec
    request = Request.parse(
        size,
        start_to_make(start),
        first_click=first_click,
        method=method,
        shape=shape,
        outline=read_outline(outline, size),
        pattern=",".join(pattern) if pattern else None,
        no_total=no_total,
        every_opening=every_opening,
        puzzle=puzzle,
        proposals=proposals,
        **ranges,
    )
    indices = check_indices(first_index, 1 if count is None else count)
    path = None if output in (None, "-") else as_path(output)
    chosen = _format_for(format, path, rate)
    chosen.check_shape(request.shape)
    chosen.check_count(len(indices))
    threads = check_workers(workers)

    if path is None or chosen.holds is not Holds.STREAM or is_device(path):
        if resume:
            raise InputError(
                "Only a file that boards can be added to can be resumed. Name one with --output, "
                "in a format such as jsonl, jsonl.gz, parquet or text."
            )
        job = Generation.parse(request, seed, timeout, rate)
        with connected(scheduler) as client:
            run = Run(job, indices, WorkerPool.parse(workers, client), Seen() if unique else None)
            _write_once(run, output, chosen, force, is_seed_new=seed is None)
        return Status.YES

    # Imported here, so that a board for the terminal does not wait for them.
    from noguess.files.resumable import ResumableFile
    from noguess.files.resuming import RunOptions, begin

    output_file(output)  # This refuses the name of a folder.
    options = RunOptions(request, spec is not None, first_index, count, seed, unique, rate)
    with (
        ResumableFile(path, chosen, threads, _tell_of_stop) as file,
        connected(scheduler) as client,
    ):
        pool = WorkerPool.parse(workers, client)
        begun = begin(file, options, timeout, force, resume)
        if begun is None:
            console.say(f"{path} is not marked as unfinished. To add to it, give a --count.")
            return Status.YES
        if begun.is_resumed:
            console.say(f"Found {counted(file.count, 'board')} of seed {begun.job.seed} in {path}.")
        elif seed is None:
            console.say(f"Using --seed {begun.job.seed}")
        notes = _fill(file, begun.count, begun.job, pool)
    for note in notes:
        console.say(note)
    return Status.YES


def _fill(file: "ResumableFile", count: int, job: Generation, pool: WorkerPool) -> list[str]:
    """Make the boards that are missing. Returns what to say once the file is closed."""
    before, losses, began = file.count, Losses(file.format), time.perf_counter()
    if before == count > 0:
        return [f"{file.path} is whole."]
    missing = range(file.next_index, file.next_index + count - before)
    run = Run(job, missing, pool, file.seen)

    def write(batch: PackedBoards) -> None:
        file.write(batch)
        losses.add(batch, before + run.made - len(batch))

    _write_batches(run, write, before)
    file.flush()
    in_all = f", which now has {count:,}" if before else ""
    summary = f"{_summary(run, began)}, in {file.path}{in_all}."
    return [*losses.major(), *losses.minor(), summary]


def _format_for(name: str | None, path: Path | None, rate: bool) -> Format:
    is_unnamed = name is None and not (path and path.suffix)
    format = choose_format("jsonl" if rate and is_unnamed else name, path)
    if rate and not format.holds_ratings:
        able = ", ".join(each.name for each in all_formats() if each.holds_ratings)
        raise InputError(f"{format.name} has no room for ratings. Use --rate with: {able}.")
    format.prepare()
    return format


def _write_once(
    run: Run, output: str | None, format: Format, force: bool, is_seed_new: bool
) -> None:
    """To standard output, or in a format that cannot be added to later."""
    where = "" if output in (None, "-") else f", in {output}"
    count, shape, began = len(run.indices), run.job.request.shape, time.perf_counter()
    writer = None
    try:
        with board_writer(output, format.name, force, count=count, shape=shape) as writer:
            if is_seed_new:
                console.say(f"Using --seed {run.job.seed}")
            # Boards that scroll up a terminal are their own progress, and would tear the bar.
            _write_batches(run, writer.write, shows_progress=bool(where) or not os.isatty(1))
    except (GaveUpError, KeyboardInterrupt):
        if run.made and writer and writer.is_published:
            console.say(f"Stopped early. The boards made so far are kept{where}.")
        elif run.made:
            console.say(f"Stopped early, so {output} is left as it was.")
        raise
    if count != 1 or where:
        console.say(f"{_summary(run, began)}{where}.")


def _write_batches(
    run: Run, write: Callable[[PackedBoards], None], before: int = 0, shows_progress: bool = True
) -> None:
    with (
        console.progress_bar(before + len(run.indices), shows_progress, before) as advance,
        closing(run.batches()) as batches,
    ):
        for batch in batches:
            write(batch)
            advance(len(batch))


def _tell_of_stop(count: int, kept_in: Path) -> None:
    console.say(
        f"Stopped early. The boards made so far are kept, in {kept_in}, which has {count:,} and is "
        "marked as unfinished. To finish it, run the same command with --resume."
    )


def _summary(run: Run, began: float) -> str:
    seconds, request = time.perf_counter() - began, run.job.request
    repeats = "" if run.seen is None else f", leaving out {counted(run.repeats, 'repeat')}"
    return (
        f"Made {counted(run.made, 'board')} of {request} by {request.method} from "
        f"{counted(run.candidates, 'candidate')}{repeats}, with seed {run.job.seed}, "
        f"in {seconds:.1f} s ({console.per_second(run.made / seconds)})"
    )
