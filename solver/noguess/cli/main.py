"""The command's entry point, and how every subcommand ends."""

import functools
import gc
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NoReturn, ParamSpec

import typer

from noguess.cli import console
from noguess.cli.click import click
from noguess.cli.convert import convert
from noguess.cli.explain import explain
from noguess.cli.generate import generate
from noguess.cli.hint import hint
from noguess.cli.positions import positions
from noguess.cli.probabilities import probabilities
from noguess.cli.rate import rate
from noguess.cli.status import Status
from noguess.cli.survey import survey
from noguess.cli.verify import verify
from noguess.model.errors import GaveUpError, InputError
from noguess.model.release import RELEASE

P = ParamSpec("P")

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"noguess {RELEASE}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Minesweeper boards that never need a guess.

    Cells are ROW,COL from 0 at the top left. Sizes are WIDTHxHEIGHT.

    Exit status: 0 yes or done, 1 a guess is needed, 2 bad input, 3 gave up.
    """


def _ending_well(command: Callable[P, Status]) -> Callable[P, None]:
    @functools.wraps(command)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            status = command(*args, **kwargs)
        except (InputError, GaveUpError) as error:
            console.complain(error)
            status = Status.BAD_INPUT if isinstance(error, InputError) else Status.GAVE_UP
        except KeyboardInterrupt:
            _stop_now(Status.INTERRUPTED)
        except BrokenPipeError:
            _stop_now(Status.PIPE_CLOSED)
        raise typer.Exit(status)

    return run


def _stop_now(status: Status) -> NoReturn:
    """Exit without waiting for workers or the compiler. Results were flushed as they were made."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)


_COMMANDS: list[Callable[..., Status]] = [
    generate,
    verify,
    rate,
    explain,
    hint,
    probabilities,
    positions,
    click,
    convert,
    survey,
]
for _command in _COMMANDS:
    app.command()(_ending_well(_command))


def main() -> None:
    console.announce_waits()
    try:
        app(prog_name="noguess")
    finally:
        gc.freeze()  # Or Python would spend a fifth of a second tidying Numba away before it exits.
