"""`noguess explain`."""

from itertools import islice
from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.boards import board_items
from noguess.cli.options import (
    Force,
    From,
    Index,
    Input,
    Json,
    Legend,
    Mines,
    Output,
    Paper,
    StartOrFirst,
    Timeout,
    start_to_play,
)
from noguess.cli.reports import (
    Report,
    common_keys,
    selected,
)
from noguess.cli.status import Status
from noguess.deduction.verdict import Outcome
from noguess.explaining import explanation
from noguess.explaining.explanation import Explanation
from noguess.files.reading import read_options
from noguess.files.reports import LINES_OR_PICTURE, text_line
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.errors import InputError, whole_number
from noguess.model.starts import ANY
from noguess.views.explanations import lines_of, records_of
from noguess.views.words import counted

_STEP_KEYS = ("step", "clues", "uses_total", "safe_cells", "mine_cells", "pattern", "text")
_KEYS = (*_STEP_KEYS, "undecided", "layouts", "parts")
_LINES_AT_ONCE = 200


def explain(
    input: Input,
    start: StartOrFirst = None,
    paper: Paper = False,
    mines: Mines = None,
    step: Annotated[
        int | None, typer.Option(metavar="N", help="Show only this step, from 1, with its picture.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="In text, draw every step.")] = False,
    index: Index = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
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
    chosen_start = start_to_play(start, ANY)
    check_timeout(timeout)
    if step is not None:
        whole_number(step, "step", 1)

    def ask(board: Board) -> Explanation:
        found = explanation.explain(board, chosen_start, timeout=timeout)
        if step and step > len(found):
            steps = counted(len(found), "step")
            raise InputError(f"There is no step {step}. The solution has {steps}.")
        return found

    with Report(_KEYS, output, format, force, as_json, LINES_OR_PICTURE) as report:
        items = board_items([input], read_options(from_, legend), chosen_start, paper, mines)
        boards = selected((entry for item in items for entry in item.entries(timeout)), index)
        if step and report.format == "html":
            raise InputError("A page holds every step. Leave out --step, or draw it as svg or png.")
        for entry, found in report.answers(boards, ask, chosen_start):
            if report.is_picture:
                report.add(
                    entry, found.outcome, {}, None, picture=found[step - 1] if step else found
                )
                if found.outcome is not Outcome.NO_GUESS:
                    console.say(found.conclusion)
                continue
            report.count(found.outcome, 1)
            if report.format == "text":
                name = console.printable(entry.name)
                lines = map(text_line, lines_of(found, step, draw, report.is_coloured, name))
            else:
                head = common_keys(entry._replace(value=found.board)) | {"outcome": found.outcome}
                lines = map(report.serialise, records_of(found, step, head))
            report.write(b"")  # A solution of no steps still makes a file.
            while some := b"".join(islice(lines, _LINES_AT_ONCE)):
                report.write(some)
    return report.finish()
