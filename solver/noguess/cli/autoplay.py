"""`noguess autoplay`."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import (
    FirstClick,
    FirstIndex,
    Force,
    Json,
    Outline,
    Output,
    ReportFormat,
    Scheduler,
    Seed,
    ShapeName,
    Spec,
    StartToMake,
    Timeout,
    Workers,
    output_file,
    start_to_make,
)
from noguess.cli.status import Status
from noguess.files.outlines import read_outline
from noguess.files.overwriting import check_apart
from noguess.files.reports import LINES, Sink, report_format, text_line
from noguess.generation.request import Request, choose_seed
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.parallel.pool import client_at
from noguess.playing.matches import Match, find_strategy
from noguess.playing.win_rates import (
    DEFAULT_GAMES,
    WinRate,
    check_games,
    lead_of,
    pool_for,
    win_rate,
)
from noguess.views.guesses import describe_rate
from noguess.views.words import counted

_REQUEST_KEYS = ("shape", "width", "height", "mines", "start", "first_click")
_RATE_KEYS = ("seed", "games", "wins", "share", "low", "high", "guesses")
_KEYS = ("strategy", *_REQUEST_KEYS, *_RATE_KEYS, "lead", "lead_low", "lead_high", "holes")


def autoplay(
    spec: Spec = "beginner",
    games: Annotated[int, typer.Option(metavar="N", help="How many to play.")] = DEFAULT_GAMES,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="best|safest|MODULE:FUNCTION",
            help="Who plays. A function takes a position and returns a cell. Give several to "
            "compare each with the first, on the same boards. Default: best.",
        ),
    ] = None,
    seed: Seed = None,
    first_index: FirstIndex = 0,
    start: StartToMake = None,
    first_click: FirstClick = "opening",
    shape: ShapeName = "grid",
    outline: Outline = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    output: Output = None,
    format: ReportFormat = None,
    as_json: Json = False,
    force: Force = False,
) -> Status:
    """Play ordinary boards, and report how often a strategy wins."""
    cells = read_outline(outline, spec)
    request = Request.parse(
        spec, start_to_make(start), first_click, "reject", shape=shape, outline=cells
    )
    indices, chosen_seed = check_games(first_index, games), choose_seed(seed)
    names, path = strategy or ["best"], output_file(output)
    matches = [Match(request, chosen_seed, name, check_timeout(timeout)) for name in names]
    format = report_format(LINES, path, format, as_json)
    if any(":" in name for name in names):
        sys.path.append(str(Path.cwd()))  # Last, so that no file here can hide a library of ours.
    check_apart(_source_files(names), output or "-")

    first: WinRate | None = None
    began = time.perf_counter()
    with Sink(path, console.emit, format, force, _KEYS) as sink, client_at(scheduler) as client:
        pools = [pool_for(match, workers, client) for match in matches]
        if seed is None:
            console.say(f"Using --seed {chosen_seed}")
        for name, match, pool in zip(names, matches, pools, strict=True):
            with console.progress_bar(games, True, nouns="games") as advance:
                rate = win_rate(match, indices, pool, advance)
            lead, first = lead_of(rate, first) if first else None, first or rate
            if format == "text":
                sink.write(text_line(describe_rate(rate, console.printable(name), lead)))
            else:
                sink.write(sink.serialise(_record(name, request, rate, lead)))
    seconds = time.perf_counter() - began
    console.say(f"Played {counted(games * len(names), 'game')} of {request} in {seconds:.1f} s.")
    return Status.YES


def _source_files(strategies: list[str]) -> Iterator[str]:
    for name in strategies:
        if ":" in name:
            find_strategy(name)  # This imports its module.
            yield getattr(sys.modules[name.partition(":")[0]], "__file__", None) or ""


def _record(
    name: str, request: Request, rate: WinRate, lead: tuple[float, ...] | None
) -> dict[str, Any]:
    shape = request.shape
    asked = shape.kind, shape.width, shape.height, request.mines, request.start, request.first_click
    found = (getattr(rate, key) for key in _RATE_KEYS)
    holes = list(shape.cells(shape.hole_numbers))
    return dict(zip(_KEYS, (name, *asked, *found, *(lead or [None] * 3), holes), strict=True))
