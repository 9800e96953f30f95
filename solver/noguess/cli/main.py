"""The command's entry point: the table of subcommands, and how each of them ends."""

import functools
import gc
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any, NoReturn

from noguess.cli.status import Status, exit_for_bug

try:
    import typer
    from typer.core import TyperGroup

    from noguess.cli import console, interrupts
    from noguess.engine.native import library
    from noguess.model.errors import GaveUpError, InputError
    from noguess.model.release import RELEASE
except Exception:
    exit_for_bug()

# Each is the function of that name in the module of that name, which returns a Status.
_BY_TASK = {
    "Make boards": ("generate", "layouts", "mend", "convert"),
    "Judge boards": ("verify", "rate", "explain"),
    "Get help with a position": ("hint", "probabilities", "guess", "solve", "sample", "click"),
    "Study play": ("review", "autoplay", "survey", "positions"),
    "Test reasoning": ("tasks", "grade"),
}
COMMANDS = tuple(name for names in _BY_TASK.values() for name in names)
# What commands call the parameters that name the files they read.
_READ = ("input", "inputs", "source", "replays", "outline", "tasks", "replies", "boards")

# Later versions of Typer have their own copy of Click, and none exports this class.
_UsageError: Any = typer.BadParameter.__base__


class _Commands(TyperGroup):
    """Imports a subcommand only when it is needed, and turns exceptions into exit statuses."""

    def __init__(self, **settings: Any) -> None:
        # Typer needs only the names, to list them and to suggest one for a misspelling.
        settings["commands"] = dict.fromkeys(COMMANDS)
        super().__init__(**settings)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        command = getattr(importlib.import_module(f"noguess.cli.{cmd_name}"), cmd_name)
        alone.command()(_checked(command))
        return typer.main.get_command(alone)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for task, names in _BY_TASK.items():
            helps = {name.ljust(width): self.get_command(ctx, name).help for name in names}
            with formatter.section(task):
                formatter.write_dl([(name, text.split("\n")[0]) for name, text in helps.items()])

    def make_context(self, *arguments: Any, **settings: Any) -> Any:
        with _exit_statuses():
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: Any) -> NoReturn:
        with _exit_statuses():
            raise typer.Exit(super().invoke(ctx))


def _checked(command: Callable[..., Status]) -> Callable[..., Status]:
    """The command, which now first checks the engine, and that it spares the files it reads."""
    from noguess.files.overwriting import check_apart

    @functools.wraps(command)
    def checked(**given: Any) -> Status:
        values = (given.get(key) or [] for key in _READ)
        inputs = [name for each in values for name in ([each] if isinstance(each, str) else each)]
        for output in filter(None, [given.get("output") or "-", given.get("plot")]):
            # Only convert can put the same boards back, and it sees to it that it does.
            check_apart(inputs, output, may_replace=command.__name__ == "convert")
        library.load()  # If it is damaged, say so before any output is begun.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        return command(**given)

    return checked


@contextmanager
def _exit_statuses() -> Iterator[None]:
    """Catch exceptions before Typer does, since it gives several kinds the status 1."""
    try:
        try:
            yield
        except Exception as error:
            if interrupts.was_pressed():  # Then this is most likely what a library made of it.
                _stop_now(Status.INTERRUPTED)
            if not isinstance(error, InputError | GaveUpError | library.EngineError):
                raise
            console.complain(error)
            if isinstance(error, library.EngineError):
                sys.exit(Status.BUG)
            sys.exit(Status.BAD_INPUT if isinstance(error, InputError) else Status.GAVE_UP)
    except (typer.Exit, _UsageError):
        raise
    except KeyboardInterrupt:
        _stop_now(Status.INTERRUPTED)
    except BrokenPipeError:
        _stop_now(Status.PIPE_CLOSED)
    except Exception:
        exit_for_bug()


def _stop_now(status: Status) -> NoReturn:
    """Exit without waiting for workers. Results were flushed as they were made."""
    with suppress(OSError):
        sys.stderr.flush()
    os._exit(status)


app = typer.Typer(
    cls=_Commands,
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


def run() -> None:
    try:
        with _exit_statuses():
            interrupts.listen()
            console.announce_waits()
            app(prog_name="noguess")
    finally:
        gc.freeze()  # This spares Python a last collection of garbage, which is slow.
