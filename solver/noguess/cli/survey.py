"""`noguess survey`."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.options import (
    FirstClick,
    Force,
    Json,
    Output,
    ReportFormat,
    Scheduler,
    ShapeName,
    Timeout,
    Workers,
    output_file,
)
from noguess.cli.reports import chosen_format, csv_line
from noguess.cli.status import Status
from noguess.files.output import GrowingFile
from noguess.formats.source import as_path
from noguess.generation.request import choose_seed
from noguess.generation.survey_rows import Share
from noguess.generation.surveys import DEFAULT_SAMPLES, check_samples, samplings, shares
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import InputError
from noguess.model.starts import START_RULES, parse_start
from noguess.parallel.cluster import connected
from noguess.parallel.pool import WorkerPool
from noguess.views import surveys
from noguess.views.words import counted

_PICTURES = (".png", ".svg", ".pdf")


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
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="The same seed gives the same figures. Default: a new one."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="ROW,COL|random|each", help="The first click. Default: the centre."),
    ] = None,
    first_click: FirstClick = "opening",
    shape: ShapeName = "grid",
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
    first_cell = parse_start(start, *START_RULES)
    jobs = samplings(specs, first_cell, first_click, shape, chosen_seed, timeout)
    path = output_file(output)
    plot_path = None if plot is None else as_path(plot)
    if path and path.suffix.lower() in _PICTURES and not (plot_path or format or as_json):
        path, plot_path = None, path
    format = chosen_format(format, as_json, path.suffix.lower() if path else "")
    if plot_path:
        if plot_path.suffix.lower() not in _PICTURES:
            raise InputError(f"Cannot draw {plot_path}: name a .png, .svg or .pdf file.")
        surveys.prepare()

    rows: list[Share] = []
    began = time.perf_counter()
    with ExitStack() as stack:
        write = stack.enter_context(_writing(path, force))
        write_plot = stack.enter_context(_writing(plot_path, force))
        pool = WorkerPool.parse(workers, stack.enter_context(connected(scheduler)))
        if seed is None:
            console.say(f"Using --seed {chosen_seed}")
        # Rows that scroll up a terminal are their own progress, and would tear the bar.
        has_bar = path is not None or len(jobs) == 1 or not os.isatty(1)
        with (
            console.progress_bar(samples * len(jobs), has_bar, nouns="layouts") as advance,
            closing(shares(jobs, samples, pool, advance)) as found,
        ):
            for row in found:
                rows.append(row)
                if len(rows) < len(jobs):
                    write(_lines(row, format, is_first=len(rows) == 1))
        write(_lines(rows[-1], format, is_first=len(rows) == 1))  # Once the bar is gone.
        if plot_path:
            write_plot(surveys.picture(rows, plot_path.suffix.lower()[1:]))

    seconds, total = time.perf_counter() - began, samples * len(rows)
    where = "".join(f", in {each}" for each in (path, plot_path) if each)
    console.say(f"Judged {counted(total, 'layout')} in {seconds:.1f} s{where}.")
    if gave_up := sum(row.gave_up for row in rows):
        console.say(
            f"Gave up on {counted(gave_up, 'layout')}. The shares leave them out, and the "
            "intervals allow for either verdict. A longer --timeout may settle them."
        )
    return Status.GAVE_UP if gave_up else Status.YES


@contextmanager
def _writing(path: Path | None, force: bool) -> Iterator[Callable[[bytes], None]]:
    if path is None:
        yield console.emit
        return
    file, is_whole = GrowingFile(path, force), False
    try:
        yield file.write
        is_whole = True
    finally:
        file.close(whole=is_whole)


def _lines(row: Share, format: str, is_first: bool) -> bytes:
    record = asdict(row)
    if format == "jsonl":
        return f"{json.dumps(record, separators=(',', ':'))}\n".encode()
    if format == "text":
        return f"{surveys.table([row]) if is_first else surveys.line(row)}\n".encode()
    header = csv_line(list(record)) if is_first else b""
    return header + csv_line(list(record.values()))
