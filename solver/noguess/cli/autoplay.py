"""`noguess autoplay`."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import (
    SPEC_HELP,
    FirstClick,
    FirstIndex,
    Force,
    From,
    Json,
    Legend,
    Outline,
    Output,
    ReportFormat,
    Scheduler,
    Seed,
    ShapeName,
    Timeout,
    Workers,
    output_file,
    start_to_make,
    start_to_play,
)
from noguess.cli.reports import naming_errors, value_of
from noguess.cli.status import Status
from noguess.deduction.verification import with_start
from noguess.files.outlines import read_outline
from noguess.files.overwriting import check_apart
from noguess.files.reading import Entry, entries, read_options
from noguess.files.reports import LINES, Sink, report_format, text_line
from noguess.generation.request import Request, choose_seed
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError
from noguess.model.starts import ANY
from noguess.parallel.pool import client_at
from noguess.playing.matches import Match, find_strategy
from noguess.playing.trials import Miss
from noguess.playing.win_rates import (
    WinRate,
    check_games,
    first_games,
    lead_of,
    pool_for,
    refuse_with_boards,
    win_rate,
    win_rate_on,
)
from noguess.views.guesses import describe_miss, describe_rate
from noguess.views.words import counted

_REQUEST_KEYS = ("shape", "width", "height", "mines", "start", "first_click")
_RATE_KEYS = ("seed", "games", "wins", "share", "low", "high", "guesses")
_LEAD_KEYS = ("lead", "lead_low", "lead_high")
_KEYS = (
    "strategy",
    *_REQUEST_KEYS,
    *_RATE_KEYS,
    *_LEAD_KEYS,
    "holes",
    "stuck",
    "by_difficulty",
    "misses",
)
_LEVEL_KEYS = ("games", "wins", "stuck", "guesses", "share", "low", "high")


def autoplay(
    spec: Annotated[str | None, typer.Argument(metavar="SPEC", help=SPEC_HELP)] = None,
    boards: Annotated[
        list[str] | None,
        typer.Option(
            metavar="INPUT", help="Play these boards from their starts, in place of random ones."
        ),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many to play. Default: 1,000, or all of --boards."),
    ] = None,
    strategy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="best|safest|MODULE:FUNCTION",
            help="Who plays. A function takes a position and returns a cell, or None if it is "
            "stuck. Give several to compare each with the first, on the same boards. "
            "Default: best.",
        ),
    ] = None,
    seed: Seed = None,
    first_index: FirstIndex = 0,
    start: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROW,COL|random|each|any",
            help="The first click. Default: the centre. With --boards it replaces their own, and "
            "any takes the first that works.",
        ),
    ] = None,
    first_click: FirstClick = "opening",
    shape: ShapeName = "grid",
    outline: Outline = None,
    from_: From = None,
    legend: Legend = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    output: Output = None,
    format: ReportFormat = None,
    as_json: Json = False,
    force: Force = False,
) -> Status:
    """Play ordinary boards or your own, and report how often a strategy wins."""
    names, path, seconds = strategy or ["best"], output_file(output), check_timeout(timeout)
    format = report_format(LINES, path, format, as_json)
    request, chosen, chosen_seed = None, [], choose_seed(seed)
    if boards:
        if spec is not None:
            raise InputError("--boards takes the place of a SPEC. Leave out the size.")
        refuse_with_boards(first_click, shape, outline, seed, first_index)
        chosen = first_games(entries(boards, read_options(from_, legend)), games)
        started = [_started(entry, start_to_play(start, ANY), seconds) for entry in chosen]
        indices = range(len(started))
    elif from_ or legend:
        raise InputError("--from and --legend say how to read --boards, which is not given.")
    else:
        size, indices = "beginner" if spec is None else spec, check_games(first_index, games)
        cells = read_outline(outline, size)
        request = Request.parse(
            size, start_to_make(start), first_click, "reject", shape=shape, outline=cells
        )
    if any(":" in name for name in names):
        sys.path.append(str(Path.cwd()))  # Last, so that no file here can hide a library of ours.
    check_apart(_source_files(names), output or "-")

    first: WinRate | None = None
    began = time.perf_counter()
    with Sink(path, console.emit, format, force, _KEYS) as sink, client_at(scheduler) as client:
        pools = [pool_for(name, workers, client) for name in names]
        if request and seed is None:
            console.say(f"Using --seed {chosen_seed}")
        for name, pool in zip(names, pools, strict=True):
            with console.progress_bar(len(indices), True, nouns="games") as bar:
                if request:
                    rate = win_rate(Match(request, chosen_seed, name, seconds), indices, pool, bar)
                else:
                    rate = win_rate_on(started, name, seconds, pool, bar)
            lead, first = lead_of(rate, first) if first else None, first or rate
            if format != "text":
                sink.write(sink.serialise(_record(name, request, rate, lead, chosen)))
                continue
            sink.write(text_line(describe_rate(rate, console.printable(name), lead)))
            for miss in rate.misses[:1]:
                sink.write(
                    text_line(describe_miss(miss, console.printable(chosen[miss.game].name)))
                )
    played, of = counted(len(indices) * len(names), "game"), f" of {request}" if request else ""
    console.say(f"Played {played}{of} in {time.perf_counter() - began:.1f} s.")
    return Status.YES


def _started(entry: Entry[Board], start: Any, seconds: float) -> Board:
    """With a board left out, the rate would be of another set. So any fault stops the command."""
    board = value_of(entry._replace(value=entry.real_value), start)
    with naming_errors(entry):
        return with_start(board, start, seconds)


def _source_files(strategies: list[str]) -> Iterator[str]:
    for name in strategies:
        if ":" in name:
            find_strategy(name)  # This imports its module.
            yield getattr(sys.modules[name.partition(":")[0]], "__file__", None) or ""


def _record(
    name: str,
    request: Request | None,
    rate: WinRate,
    lead: tuple[float, ...] | None,
    chosen: list[Entry[Board]],
) -> dict[str, Any]:
    record = {"strategy": name, **{key: getattr(rate, key) for key in (*_RATE_KEYS, "stuck")}}
    record |= zip(_LEAD_KEYS, lead or (), strict=False)
    if request:
        shape = request.shape
        asked = shape.kind, shape.width, shape.height, request.mines, request.start
        record |= zip(_REQUEST_KEYS, (*asked, request.first_click), strict=True)
        return record | {"holes": list(shape.cells(shape.hole_numbers))}
    record["by_difficulty"] = {
        level: {**{key: getattr(own, key) for key in _LEVEL_KEYS}, "missed": len(own.misses)}
        for level, own in (rate.by_difficulty or {}).items()
    }
    return record | {"misses": [_fields_of(miss, chosen[miss.game]) for miss in rate.misses]}


def _fields_of(miss: Miss, entry: Entry[Board]) -> dict[str, Any]:
    hint, position = miss.hint, miss.position
    where = {"source": entry.source, "index": entry.place, "move": miss.move, "cell": miss.cell}
    seen = {"view": position.rows, "mines": position.mines}
    return {**where, **seen, "safe_cells": sorted(hint.safe_cells), "depth": hint.depth}
