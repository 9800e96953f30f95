"""Options and arguments that several commands share."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from noguess.cli import console
from noguess.formats.interface import Format, Keeps
from noguess.formats.registry import FORMATS, READ_AS, choose_format
from noguess.formats.source import as_path
from noguess.model.errors import InputError
from noguess.model.shape import Cell, Shape, parse_cell
from noguess.model.starts import START_RULES, Beginning, Word, parse_start
from noguess.views import terminal

if TYPE_CHECKING:
    from noguess.files.output import OutputFile
    from noguess.files.writing import Writer

START_HELP = "The first click, in place of the board's own. Repeat it to open several cells."

Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT...", help="Files, folders, game IDs, links, rows, or - for standard input."
    ),
]
Input = Annotated[
    str,
    typer.Argument(
        metavar="INPUT", help="A file, a game ID, a link, rows, or - for standard input."
    ),
]
From = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help=f"Read the input as one of {', '.join(READ_AS)}. Default: by its content.",
    ),
]
Legend = Annotated[
    str | None,
    typer.Option(
        metavar="SYMBOL=MEANING,...",
        help="What a typed grid's symbols mean: covered, flag, mine, safe, start, hole or a digit.",
    ),
]
StartOrFirst = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROW,COL|any",
        help=f"{START_HELP} any takes the first start that works.",
    ),
]
Mines = Annotated[
    int | None,
    typer.Option(metavar="N", help="The mine total, flags included, in place of the input's own."),
]
ReportFormat = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="text|jsonl|csv", help="Default: by the output's extension, or text."
    ),
]
Timeout = Annotated[float, typer.Option(metavar="SECONDS", help="The time allowed for each board.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Output = Annotated[
    str | None, typer.Option(metavar="PATH", help="Write here, not to standard output.")
]
OutputFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}. Default: by the output's extension, or text.",
    ),
]
SPEC_HELP = (
    "WIDTHxHEIGHT/MINES, as in 30x16/99 or 30x16/20%, "
    "or beginner (the default), intermediate, expert or evil."
)
Spec = Annotated[str, typer.Argument(metavar="SPEC", help=SPEC_HELP, show_default=False)]
Seed = Annotated[
    int | None,
    typer.Option(metavar="N", help="The same seed gives the same boards. Default: a new one."),
]
FirstIndex = Annotated[
    int, typer.Option(metavar="N", help="Where to begin in the seed's sequence of boards.")
]
StartToMake = Annotated[
    list[str] | None,
    typer.Option(
        metavar="ROW,COL|random|each",
        help="The first click; each takes the cells in turn. Default: the centre.",
    ),
]
FirstClick = Annotated[
    str,
    typer.Option(
        metavar="opening|safe", help="Keep the start's neighbours clear too, or only the start."
    ),
]
ShapeName = Annotated[
    str, typer.Option(metavar="grid|torus|hex|knight", help="Which cells are neighbours.")
]
Outline = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="A drawing of the SPEC's size. A hole is ~, or a space."),
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Threads to use. Default: one for each core.")
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on the Dask cluster there, as in tcp://HOST:8786."),
]
BulkOutput = Annotated[
    str | None,
    typer.Option(
        metavar="PATH", help="Write here, not to standard output. A FOLDER/ is written in parts."
    ),
]
DataFormat = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="FORMAT",
        help="One of text, jsonl, jsonl.gz, csv, parquet. "
        "Default: by the output's extension, or text. For a folder, parquet.",
    ),
]
PartSize = Annotated[
    int | None,
    typer.Option(metavar="N", help="The boards for each part of a folder. Default: by their size."),
]
Resume = Annotated[bool, typer.Option("--resume", help="Carry on from what the output has.")]
Index = Annotated[
    int | None, typer.Option(metavar="N", help="Take only this one of several in INPUT, from 0.")
]
Opening = Annotated[
    list[str] | None,
    typer.Option(metavar="ROW,COL", help="For a board: the clicks that open the position."),
]
Paper = Annotated[
    bool,
    typer.Option("--paper", help="Take it as a paper puzzle, in which no more numbers ever show."),
]
TrustFlags = Annotated[bool, typer.Option("--trust-flags", help="Take the flags as known mines.")]
PositionTimeout = Annotated[
    float, typer.Option(metavar="SECONDS", help="The time allowed for each position.")
]
PositionFormat = Annotated[
    str | None,
    typer.Option(
        metavar="text|jsonl|csv|svg|png", help="Default: by the output's extension, or text."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]


def start_to_play(texts: list[str] | None, *words: Word) -> Beginning | Word | None:
    """What --start says on a command that reads boards. Repeated, it gives a list of givens."""
    if texts and len(texts) > 1:
        return [parse_cell(text, "start", ", each time that --start is repeated") for text in texts]
    return parse_start(texts[0] if texts else None, *words)


def start_to_make(texts: list[str] | None) -> Cell | str | None:
    """What --start says on a command that makes boards."""
    if texts and len(texts) > 1:
        raise InputError(
            f"--start is given {len(texts)} times, but a board is made around one first click. "
            "Give it once. For several open cells, use generate --puzzle game."
        )
    return parse_start(texts[0] if texts else None, *START_RULES)


@contextmanager
def board_writer(
    output: "str | OutputFile | None",
    format: str | Format | None,
    force: bool,
    *,
    draft: bool = False,
    count: int = 0,
    shape: Shape | None = None,
    threads: int = 1,
) -> Iterator["Writer"]:
    """A Writer for --output, --format and --force, which ends by saying what the format lost."""
    from noguess.files.writing import Writer  # Commands that only read do without it.

    path = None if output == "-" else output
    emit: Callable[[bytes], None] = console.emit
    if path is None:
        format = format if isinstance(format, Format) else choose_format(format, None)
        if (format.name, format.keeps) == ("text", Keeps.ORIGIN) and terminal.wants_colour():
            emit = _emit_coloured
    target = emit if path is None else path
    writer = Writer(target, format, force, draft=draft, count=count, shape=shape, threads=threads)
    if path is None and writer.format.binary and os.isatty(1):
        raise InputError(f"{writer.format.name} is not text. Name a file for it with --output.")
    kept = not draft
    try:
        with writer:
            yield writer
        kept = True
    except BrokenPipeError:
        kept = False
        raise
    finally:
        for loss in (*writer.losses.major(), *writer.losses.minor()) if kept else ():
            console.say(loss)


def _emit_coloured(boards: bytes) -> None:
    console.emit(terminal.coloured(boards))


def output_file(output: str | None) -> Path | None:
    """The one file that `--output` names, or None for standard output."""
    if output is None or output == "-":
        return None
    if output.endswith(("/", os.sep)):
        raise InputError(f"{output} names a folder, but this is written as one file.")
    return as_path(output)
