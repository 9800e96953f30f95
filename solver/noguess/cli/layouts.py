"""`noguess layouts`."""

from typing import Annotated

import typer

from noguess.cli import console
from noguess.cli.boards import board_format
from noguess.cli.options import (
    FirstClick,
    FirstIndex,
    Force,
    Json,
    Outline,
    Output,
    OutputFormat,
    Seed,
    ShapeName,
    Spec,
    StartToMake,
    board_writer,
    start_to_make,
)
from noguess.cli.status import Status
from noguess.files.outlines import read_outline
from noguess.generation.ordinary import ordinary_boards
from noguess.generation.request import Request, check_indices, choose_seed


def layouts(
    spec: Spec = "beginner",
    count: Annotated[int, typer.Option(metavar="N", help="How many boards to write.")] = 1,
    seed: Seed = None,
    first_index: FirstIndex = 0,
    start: StartToMake = None,
    first_click: FirstClick = "opening",
    shape: ShapeName = "grid",
    outline: Outline = None,
    output: Output = None,
    format: OutputFormat = None,
    as_json: Json = False,
    force: Force = False,
) -> Status:
    """Write ordinary random boards, which may need a guess."""
    request = Request.parse(
        spec,
        start_to_make(start),
        first_click,
        "reject",
        shape=shape,
        outline=read_outline(outline, spec),
    )
    indices, chosen_seed = check_indices(first_index, count), choose_seed(seed)
    format = board_format(format, as_json)
    with board_writer(output, format, force, count=count, shape=request.shape) as writer:
        if seed is None:
            console.say(f"Using --seed {chosen_seed}")
        for boards in ordinary_boards(request, chosen_seed, indices):
            writer.write(boards)
    return Status.YES
