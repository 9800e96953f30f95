"""`noguess explain`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated, Any

import typer

from noguess.cli import console
from noguess.cli.options import Force, From, Input, Json, Output, StartOrFirst, Timeout
from noguess.cli.reports import Report, common_keys, playable
from noguess.cli.showing import Index, Picture, about, drawn, only, selected
from noguess.cli.status import Status
from noguess.deduction.verdict import Outcome
from noguess.explaining import explanation
from noguess.explaining.explanation import Explanation, look_alikes_of
from noguess.files.reading import Entry, entries
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import GaveUpError, InputError, whole_number
from noguess.model.shape import Cell, shape_of
from noguess.model.starts import ANY, StartToPlay, parse_start
from noguess.views.words import counted, named

_KEYS = ("step", "clues", "uses_total", "safe_cells", "mine_cells", "pattern", "text")
_LINES_AT_ONCE = 200
_MOST_LAYOUTS, _MOST_MINES = 20, 40  # In text. A record has them all.


def explain(
    input: Input,
    start: StartOrFirst = None,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="Show only this step, from 1, with its picture.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="In text, draw every step.")] = False,
    index: Index = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    output: Output = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="text|jsonl|csv|html|svg|png",
            help="Default: by the output's extension, or text.",
        ),
    ] = None,
    force: Force = False,
) -> Status:
    """Show a board's whole solution, easiest step first."""
    chosen_start = parse_start(start, ANY)
    check_timeout(timeout)
    if step is not None:
        whole_number(step, "step", 1)
    picture = Picture.asked_for(output, format, force, as_json)
    boards = selected(entries([input], from_), index)

    if picture:
        if step and picture.format == "html":
            raise InputError("A page holds every step. Leave out --step, or draw it as svg or png.")
        entry = only(boards, "board")
        found = _explained(entry, chosen_start, step, timeout)
        picture.write(found[step - 1] if step else found, entry.name)
        if found.outcome is Outcome.NO_GUESS:
            return Status.YES
        console.say(found.conclusion)
        return Status.NO

    with Report((*_KEYS, "undecided", "layouts"), output, format, force, as_json) as report:
        for entry in boards:
            try:
                found = _explained(entry, chosen_start, step, timeout)
            except (InputError, GaveUpError) as error:
                report.fail(entry, error)
                continue
            report.count(found.outcome.value, 1)
            numbers = [step] if step else range(1, len(found) + 1)
            if report.format == "text":
                text = _text(entry, found, numbers, draw or bool(step), not step, output)
                lines = (f"{line}\n".encode(errors="backslashreplace") for line in text)
            else:
                lines = (
                    report.serialise(each) for each in _records(entry, found, numbers, not step)
                )
            report.write(b"")  # So that even no steps make a file.
            while some := b"".join(islice(lines, _LINES_AT_ONCE)):
                report.write(some)
    return report.finish()


def _explained(entry: Entry, start: StartToPlay, step: int | None, timeout: float) -> Explanation:
    board = playable(entry, start)
    with about(entry):
        found = explanation.explain(board, start, timeout=timeout)
    if step and step > len(found):
        steps = counted(len(found), "step")
        raise InputError(f"{entry.name}: There is no step {step}. The solution has {steps}.")
    return found


def _records(
    entry: Entry, found: Explanation, numbers: Sequence[int], to_the_end: bool
) -> Iterator[dict[str, Any]]:
    head = common_keys(entry) | {"start": found.board.start, "outcome": found.outcome.value}
    for number in numbers:
        yield head | {"step": number} | found[number - 1]._fields()
    if to_the_end and found.outcome is Outcome.NEEDS_GUESS:
        yield head | {
            "clues": [],
            "uses_total": False,
            "safe_cells": [],
            "mine_cells": [],
            "text": found.conclusion,
            "undecided": sorted(found.undecided),
            "layouts": list(_undecided_mines(found)),
        }


def _text(
    entry: Entry,
    found: Explanation,
    numbers: Sequence[int],
    draw: bool,
    to_the_end: bool,
    output: str | None,
) -> Iterator[str]:
    start = named([found.board.start] if found.board.start else [])
    steps = counted(len(found), "step")
    yield f"{console.printable(entry.name)}: {found.outcome} from {start}, {steps}"
    for number in numbers:
        yield f"{number:>{len(str(len(found)))}}. {found[number - 1]}"
        if draw:
            yield f"{drawn(found[number - 1], output)}\n"
    if not to_the_end:
        return
    yield found.conclusion
    if found.outcome is Outcome.NEEDS_GUESS:
        yield drawn(found.position, output)
        for number, mines in enumerate(islice(_undecided_mines(found), _MOST_LAYOUTS), 1):
            which = "The board itself" if number == 1 else f"Layout {number}"
            yield f"{which} has the rest of its mines at {named(mines[:_MOST_MINES])}" + (
                f" and {len(mines) - _MOST_MINES:,} more" if len(mines) > _MOST_MINES else ""
            )
        layouts = look_alikes_of(found)
        if len(layouts) > _MOST_LAYOUTS or len(layouts[0]) > _MOST_MINES:
            yield "--json gives every layout in full."


def _undecided_mines(found: Explanation) -> Iterator[list[Cell]]:
    return (list(map(shape_of(found.board).cell, mines)) for mines in look_alikes_of(found))
