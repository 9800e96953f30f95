"""`noguess survey`."""

import os
import time
from contextlib import ExitStack, closing
from dataclasses import asdict
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import (
    FirstClick,
    Force,
    Json,
    Outline,
    Output,
    ReportFormat,
    Scheduler,
    ShapeName,
    Timeout,
    Workers,
    output_file,
    start_to_make,
)
from noguess.cli.status import Status
from noguess.files.outlines import read_outline
from noguess.files.reports import LINES, Sink, report_format, text_line
from noguess.formats.source import as_path
from noguess.generation.request import choose_seed
from noguess.generation.sampling import Sampling, shares
from noguess.generation.survey_rows import Share
from noguess.generation.surveys import DEFAULT_SAMPLES, check_samples, samplings
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import InputError
from noguess.parallel.pool import WorkerPool, client_at
from noguess.views import surveys
from noguess.views.words import counted

_PLOT_EXTENSIONS = (".png", ".svg", ".pdf")


def survey(
    specs: Annotated[
        list[str],
        typer.Argument(
            metavar="SPEC...",
            help="As for generate, or with a range of mines and perhaps a step: "
            "30x16/60..130, 30x16/60..130:5, 50x50/10%..25%:1%.",
        ),
    ],
    samples: Annotated[
        int, typer.Option(metavar="N", help="How many random layouts to try for each row.")
    ] = DEFAULT_SAMPLES,
    rare: Annotated[
        bool, typer.Option("--rare", help="Estimate the shares that are too small to sample.")
    ] = False,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same figures. Default: a new one."),
    ] = None,
    start: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW,COL|random|each", help="The first click. Default: the centre."),
    ] = None,
    first_click: FirstClick = "opening",
    shape: ShapeName = "grid",
    outline: Outline = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    output: Output = None,
    format: ReportFormat = None,
    as_json: Json = False,
    plot: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also draw the shares, in a .png, .svg or .pdf file."),
    ] = None,
    force: Force = False,
) -> Status:
    """Find the share of random boards that are no-guess."""
    chosen_seed, samples = choose_seed(seed), check_samples(samples)
    first_cell = start_to_make(start)
    cells = read_outline(outline, specs[0])
    jobs = samplings(specs, first_cell, first_click, shape, chosen_seed, timeout, cells)
    path = output_file(output)
    plot_path = None if plot is None else as_path(plot)
    if path and path.suffix.lower() in _PLOT_EXTENSIONS and not (plot_path or format or as_json):
        path, plot_path = None, path
    format = report_format(LINES, path, format, as_json)
    if plot_path:
        if plot_path.suffix.lower() not in _PLOT_EXTENSIONS:
            raise InputError(f"Cannot draw {plot_path}: name a .png, .svg or .pdf file.")
        surveys.prepare()

    rows: list[Share] = []
    began = time.perf_counter()
    with ExitStack() as stack:
        sink = stack.enter_context(Sink(path, console.emit, format, force, Share.__annotations__))
        plot_sink = stack.enter_context(Sink(plot_path, console.emit, "plot", force))
        pool = WorkerPool.parse(workers, stack.enter_context(client_at(scheduler)))
        if seed is None:
            console.say(f"Using --seed {chosen_seed}")
        # Rows that scroll up a terminal are their own progress, and would tear the bar.
        has_bar = path is not None or len(jobs) == 1 or rare or not os.isatty(1)
        with (
            console.progress_bar(samples * len(jobs), has_bar, nouns="layouts") as advance,
            closing(shares(jobs, samples, pool, advance)) as found,
        ):
            for row in found:
                rows.append(row)
                if len(rows) < len(jobs) and not rare:
                    _write_row(sink, rows)
        if rare:
            rows = _estimated(jobs, rows, pool)
            for count in range(1, len(rows)):
                _write_row(sink, rows[:count])
        _write_row(sink, rows)  # Once the bar is gone.
        if plot_path:
            plot_sink.write(surveys.picture(rows, plot_path.suffix.lower()[1:]))

    seconds, total = time.perf_counter() - began, samples * len(rows)
    where = "".join(f", in {each}" for each in (path, plot_path) if each)
    console.say(f"Judged {counted(total, 'layout')} in {seconds:.1f} s{where}.")
    if estimates := sum(row.estimated for row in rows):
        console.say(f"Estimated {counted(estimates, 'share')} too small to sample.")
    if gave_up := sum(row.gave_up for row in rows):
        console.say(
            f"Gave up on {counted(gave_up, 'layout')}. The shares leave them out, and the "
            "intervals allow for either verdict. A longer --timeout may settle them."
        )
    return Status.GAVE_UP if gave_up else Status.YES


def _estimated(jobs: list[Sampling], rows: list[Share], pool: WorkerPool) -> list[Share]:
    from noguess.generation.rare import POPULATIONS, climbs_for, with_estimates

    climbs = climbs_for(jobs, rows)
    with console.progress_bar(
        POPULATIONS * len(climbs), bool(climbs), nouns="populations"
    ) as advance:
        return with_estimates(rows, climbs, pool, advance)


def _write_row(sink: Sink, rows: list[Share]) -> None:
    """Write the latest row. In text, the first comes under the table's header."""
    if sink.format != "text":
        sink.write(sink.serialise(asdict(rows[-1])))
    else:
        sink.write(text_line(surveys.table(rows) if len(rows) == 1 else surveys.line(rows[-1])))
