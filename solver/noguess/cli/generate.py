"""`noguess generate`."""

import os
import time
from contextlib import ExitStack, closing
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import Force, Output, OutputFormat, Timeout, board_writer, parse_start
from noguess.cli.status import Status
from noguess.generation.methods import settle
from noguess.generation.request import START_RULES, Request, check_indices, choose_seed
from noguess.generation.run import Run, check_workers
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError
from noguess.views.verdicts import counted


def generate(
    spec: Annotated[
        str,
        typer.Argument(
            metavar="SPEC",
            help="WIDTHxHEIGHT/MINES, as in 30x16/99 or 30x16/20%, "
            "or beginner, intermediate, expert or evil.",
        ),
    ] = "beginner",
    count: Annotated[int, typer.Option(metavar="N", help="How many boards to make.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same boards. Default: a new one."),
    ] = None,
    first_index: Annotated[
        int, typer.Option(metavar="N", help="Where to begin in the seed's sequence of boards.")
    ] = 0,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="ROW,COL|random|each",
            help="The first click; each takes the cells in turn. Default: the centre.",
        ),
    ] = None,
    first_click: Annotated[
        str,
        typer.Option(
            metavar="opening|safe", help="Keep the start's neighbours clear too, or only the start."
        ),
    ] = "opening",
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
    difficulty: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help="easy, medium, hard or extreme, or a range: medium..extreme."
        ),
    ] = None,
    bbbv: Annotated[
        str | None, typer.Option("--3bv", metavar="LOW..HIGH", help="The 3BV, as in 150..180.")
    ] = None,
    no_total: Annotated[
        bool, typer.Option("--no-total", help="The player never needs to know the number of mines.")
    ] = False,
    shape: Annotated[
        str, typer.Option(metavar="grid|torus|hex|knight", help="Which cells are neighbours.")
    ] = "grid",
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Threads to use. Default: one for each core.")
    ] = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    output: Output = None,
    format: OutputFormat = None,
    force: Force = False,
) -> Status:
    """Make boards that never need a guess."""
    request = Request.parse(
        spec,
        parse_start(start, *START_RULES),
        first_click,
        method,
        shape=shape,
        difficulty=difficulty,
        bbbv=bbbv,
        no_total=no_total,
        proposals=proposals,
    )
    run = Run(
        settle(request, check_timeout(timeout)),
        choose_seed(seed),
        check_indices(first_index, count),
        check_workers(workers),
        check_timeout(timeout),
    )
    to_file = output not in (None, "-")
    made, began = 0, time.perf_counter()
    try:
        with ExitStack() as stack:
            writer = stack.enter_context(
                board_writer(output, format, force, count=count, shape=run.request.shape)
            )
            if seed is None:
                console.say(f"Using --seed {run.seed}")
            # Boards that scroll up a terminal are their own progress, and would tear the bar.
            advance = stack.enter_context(console.progress_bar(count, to_file or not os.isatty(1)))
            for batch in stack.enter_context(closing(run.batches())):
                writer.write(batch)
                made += len(batch)
                advance(len(batch))
    except (GaveUpError, KeyboardInterrupt):
        if made:
            console.say(f"Stopped early. The boards made so far are kept{_in(output)}.")
        raise
    if count != 1 or to_file:
        seconds = time.perf_counter() - began
        console.say(
            f"Made {counted(made, 'board')} of {run.request} by {run.request.method} "
            f"in {seconds:.1f} s{_in(output)}."
        )
    return Status.YES


def _in(output: str | None) -> str:
    return "" if output in (None, "-") else f", in {output}"
