"""`noguess hint`."""

import functools
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import Force, From, Input, Json, Mines, Output
from noguess.cli.reports import Report
from noguess.cli.showing import (
    CLASH_KEYS,
    Index,
    Opening,
    Picture,
    PositionFormat,
    PositionTimeout,
    about,
    clash_in,
    drawn,
    only,
    selected,
)
from noguess.cli.status import Status
from noguess.explaining import hints
from noguess.explaining.hints import Hint
from noguess.files.reading import PositionEntry, position_entries
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError
from noguess.model.starts import parse_start
from noguess.views.words import counted, named

_KEYS = ("steps", "wrong_flags", "depth", *CLASH_KEYS)
_MOST_FLAGS_CONFIRMED = 3  # In text, more steps than this that only prove flags are summed up.


def hint(
    input: Input,
    mines: Mines = None,
    spoiler_free: Annotated[
        bool, typer.Option("--spoiler-free", help="Say only whether there is a safe move.")
    ] = False,
    start: Opening = None,
    index: Index = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: PositionFormat = None,
    force: Force = False,
) -> Status:
    """Show the easiest way to a safe cell in a position."""
    check_timeout(timeout)
    picture = Picture.asked_for(output, format, force, as_json)
    if picture and spoiler_free:
        raise InputError(
            "A picture would give the hint away. Ask for text, or drop --spoiler-free."
        )
    if picture and picture.format == "html":
        raise InputError("Only explain writes a page. A hint can be drawn as svg or png.")
    positions = selected(position_entries([input], from_, mines, parse_start(start)), index)

    if picture:
        entry = only(positions, "position")
        found = _hinted(entry, timeout)
        picture.write(found, entry.name)
        return _status(found)

    with Report(CLASH_KEYS if spoiler_free else _KEYS, output, format, force, as_json) as report:
        for entry in positions:
            try:
                found = _hinted(entry, timeout)
            except (InputError, GaveUpError) as error:
                report.fail(entry, error, clash_in(error))
                continue
            report.add(
                entry,
                "safe-move" if found else "no-safe-move",
                {} if spoiler_free else _fields(found),
                functools.partial(_text, entry, found, spoiler_free, output),
                _status(found),
            )
    return report.finish("position")


def _hinted(entry: PositionEntry, timeout: float) -> Hint:
    if isinstance(entry.position, InputError):
        raise entry.position
    with about(entry):
        return hints.hint(entry.position, timeout=timeout)


def _status(found: Hint) -> Status:
    return Status.YES if found else Status.NO


def _fields(found: Hint) -> dict[str, Any]:
    steps = [step._fields() for step in found.steps]
    return {"steps": steps, "wrong_flags": sorted(found.wrong_flags), "depth": found.depth}


def _text(entry: PositionEntry, found: Hint, spoiler_free: bool, output: str | None) -> str:
    name = console.printable(entry.name)
    lines = [f"{name}: there is a safe move" if found else f"{name}: there is no safe move"]
    if spoiler_free:
        return lines[0]
    if wrong := sorted(found.wrong_flags):
        flags = "flag is on a safe cell" if len(wrong) == 1 else "flags are on safe cells"
        lines.append(f"{len(wrong):,} {flags}: {named(wrong)}")
    if not found and len(found.position.covered) == found.position.mines:
        return "\n".join([*lines, "Every safe cell is open."])
    if not found:
        return "\n".join([*lines, "Every move is a guess. noguess probabilities gives the odds."])

    *earlier, last = found.steps
    flagged = found.position.flags
    confirming = [step for step in earlier if step.mine_cells <= flagged]
    if len(confirming) > _MOST_FLAGS_CONFIRMED:
        flags = counted(sum(len(step.mine_cells) for step in confirming), "flag")
        lines.append(f"This rests on {flags} that can be proved right (--json has those steps).")
        earlier = [step for step in earlier if not step.mine_cells <= flagged]
    lines += [f"{number}. {step}" for number, step in enumerate([*earlier, last], 1)]
    return "\n".join([*lines, drawn(last, output)])
