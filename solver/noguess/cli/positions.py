"""`noguess positions`."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import Annotated, Any

import numpy as np
import typer

from noguess.cli import console
from noguess.cli.bulk import Bulk
from noguess.cli.options import (
    BulkOutput,
    DataFormat,
    Force,
    From,
    Inputs,
    Json,
    Legend,
    PartSize,
    PositionTimeout,
    Resume,
    Scheduler,
    StartOrFirst,
    Workers,
    start_to_play,
)
from noguess.cli.reports import named, sum_up
from noguess.cli.sheets import ROWS, Sheet, common_columns, report_on, started_runs
from noguess.cli.status import Status
from noguess.deduction.verdict import OUTCOMES
from noguess.deduction.verification import with_start
from noguess.files.reading import Entry, Item, Place, called, read_options
from noguess.files.reports import text_line
from noguess.formats.columns import (
    CellLists,
    Chances,
    Choices,
    Columns,
    Grids,
    Numbers,
    Phrase,
    joined,
)
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, check_timeout
from noguess.model.filters import DEEPEST
from noguess.model.packed import PackedBoards
from noguess.model.shape import shape_of
from noguess.model.starts import ANY
from noguess.notation.records import version_of
from noguess.probability.labeller import Advice, Labels, Shown, Wanted, check_count, label
from noguess.views.words import counted

_KEYS = ("version", "shape", "step", "view", "safe_cells", "mine_cells", "depth")
_CELLS_PER_BLOCK = 1 << 14  # Of boards.
_BYTES_PER_CELL, _BYTES_PER_CHANCE = 3, 8  # Of a position, once it is spelt out.
_DEPTHS = [None, *range(1, DEEPEST + 1)]


def positions(
    inputs: Inputs,
    start: StartOrFirst = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Add each cell's chance of being a mine.")
    ] = False,
    depth: Annotated[
        str | None,
        typer.Option(
            metavar="LOW..HIGH",
            help="Keep only these depths, from 1 to 5, and add the hint's words.",
        ),
    ] = None,
    text: Annotated[
        bool | None,
        typer.Option(
            "--text/--no-text",
            help="Whether to add the hint's words, which take far longer than the other labels.",
        ),
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after so many positions. Default: all.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: PositionTimeout = DEFAULT_TIMEOUT,
    as_json: Json = False,
    from_: From = None,
    legend: Legend = None,
    output: BulkOutput = None,
    format: DataFormat = None,
    part_size: PartSize = None,
    force: Force = False,
    resume: Resume = False,
) -> Status:
    """Write labelled positions from along each board's solution."""
    chosen_start = start_to_play(start, ANY)
    text = Wanted.parse(depth, text, probabilities, check_timeout(timeout)).has_text
    counts = report_on(
        inputs,
        read_options(from_, legend),
        partial(_label, start=chosen_start, depth=depth, text=text, probabilities=probabilities),
        (*_KEYS, *["text"] * text, *["probabilities"] * probabilities),
        Bulk(output, force, resume, part_size, workers, scheduler),
        format,
        as_json,
        timeout,
        most=check_count(count),
        block_size=_CELLS_PER_BLOCK // (_BYTES_PER_CHANCE if probabilities else 1),
        are_positions=True,
    )
    is_short = count is not None and counts[ROWS] < count
    why = f": the input has no more, though --count is {count:,}" if is_short else ""
    console.say(f"Wrote {counted(counts[ROWS], 'position')}{why}.")
    return sum_up(counts)


def _label(
    sheet: Sheet,
    items: Iterable[Item],
    start: Any,
    depth: str | None,
    text: bool,
    probabilities: bool,
) -> None:
    wanted = Wanted.parse(depth, text, probabilities, sheet.timeout)
    for item in items:
        for some, boards in started_runs(item, start):
            if boards:
                _label_batch(sheet, Place(some.source, some.place), boards, wanted)
                continue
            entries = takewhile(lambda _: sheet.room, some.entries(sheet.timeout))
            ask = partial(with_start, start=start, seconds=sheet.timeout)
            for entry, board in sheet.answers(entries, ask, start):
                place = Place(entry.source, entry.place)
                _label_batch(sheet, place, PackedBoards.packing([board]), wanted)


def _label_batch(sheet: Sheet, first: Place, boards: PackedBoards, wanted: Wanted) -> None:
    """The positions are spelt out only as they are written, since that takes far more room."""
    spell = _as_text if sheet.format == "text" else _as_columns
    weight = boards.shape.size * (_BYTES_PER_CELL + _BYTES_PER_CHANCE * wanted.has_chances)
    while boards and sheet.room:
        labels, error = label(boards, wanted, sheet.room, sheet.deadline())
        sheet.count_each(labels.statuses, Status.YES)
        sheet.write(partial(spell, first, labels), len(labels), len(labels) * weight)
        done = len(labels.boards)
        if error:
            entry = Entry(first.source, first.place + done, boards[done])
            sheet.fail(entry, named(error, entry))
        first, boards = first._replace(place=first.place + done + 1), boards[done + 1 :]


def _as_columns(first: Place, labels: Labels) -> Iterator[Columns]:
    boards, wanted = labels.boards, labels.wanted
    for shown in labels.shown():
        some, (safe, mines) = shown.labels, _cell_lists(shown)
        columns = common_columns(first, boards, some.places) | boards.shape.fields()
        columns |= {"outcome": Choices(OUTCOMES, labels.statuses[some.places])}
        columns |= {"version": version_of(boards[0]), "step": Numbers(some.steps)}
        columns |= {"view": Grids(shown.views), "safe_cells": safe, "mine_cells": mines}
        columns |= {"depth": Choices(_DEPTHS, some.depths)}
        if not boards.rules.tells_total:
            columns["mines"] = None
        if wanted.has_text or wanted.has_chances:
            texts, chances = zip(*shown.advice(), strict=True)
            columns |= {"text": Choices(texts)} if wanted.has_text else {}
            columns |= {"probabilities": Chances(np.stack(chances))} if wanted.has_chances else {}
        yield Columns(len(some), columns)


def _cell_lists(shown: Shown) -> list[CellLists]:
    shape = shown.labels.boards.shape
    return [CellLists(shape, *kind) for kind in zip(shown.cells, shown.ends, strict=True)]


def _as_text(first: Place, labels: Labels) -> Iterator[bytes]:
    """Each position, as in a `.mine` file if it can be, under its labels as comments."""
    name = text_line(f"# {console.printable(called(first.source))}, board ")[:-1]
    depths = [b"no safe cell", *(b"depth %d" % depth for depth in range(1, DEEPEST + 1))]
    for shown in labels.shown():
        some = shown.labels
        phrase: Phrase = [name, Numbers(some.places + first.place).spans(), b", step "]
        phrase += Numbers(some.steps).spans(), b": ", Choices(depths, some.depths).spans()
        for title, cells in zip((b"\n# safe: ", b"\n# mines: "), _cell_lists(shown), strict=True):
            phrase += title, cells.spans(b" %d,%d"), Choices([b"", b"none"], cells.is_empty).spans()
        phrase.append(b"\n")
        if labels.wanted.has_text or labels.wanted.has_chances:
            phrase.append(Choices(list(shown.advice())).spans(_as_comments))
        totals, which = np.unique(labels.boards.mines, return_inverse=True)
        header = partial(_header, labels.boards[0])
        phrase += Choices(totals.tolist(), which[some.places]).spans(header), b"\n"
        yield joined(len(some), [*phrase, Grids(shown.views).spans(b"\n"), b"\n\n"]).tobytes()


def _as_comments(advice: Advice) -> bytes:
    notes = [f"hint: {line}" for line in (advice.text or "").splitlines()]
    for number, row in enumerate([] if advice.chances is None else advice.chances.tolist()):
        notes.append(f"chances in row {number}: {' '.join(map(str, row)).replace('nan', '-')}")
    return b"".join(text_line(f"# {note}") for note in notes)


def _header(board: Board, total: int) -> bytes:
    shape = shape_of(board)
    if version_of(board) > 1:  # That format has no hole, no blank cell and always a total.
        kind = "" if shape.is_grid else f" shape={shape.kind}"
        return f"# {shape}/{total if board.tells_total else '?'}{kind}".encode()
    # Nor has it another shape, so one is named where no reader can overlook it.
    return f"{shape}x{total}{'' if shape.is_grid else f' {shape.kind}'}".encode()
