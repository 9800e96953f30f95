"""A file of generated boards that has no journal, read as the beginning of a run.

It may be whole, or cut short, or written by a release that kept no journal.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from noguess.files.plan import RunPlan
from noguess.files.reading import items_in
from noguess.formats.interface import Format, Keeps
from noguess.formats.source import Source, opened
from noguess.formats.template import is_uniform
from noguess.model.board import Board, origin_of
from noguess.model.errors import InputError
from noguess.model.packed import PackedBoards
from noguess.notation.content import ReadOptions

_ENDS = {"jsonl": b"\n", "text": b"\n\n"}


def plan_in(path: Path, format: Format) -> RunPlan:
    """What the file's first board says of its run."""
    first = next(_batches(path, format), None) if format.keeps is Keeps.ORIGIN else None
    if first is None or (origin := origin_of(first[0])) is None:
        raise _refusal(path, "it does not begin with a board that says how it was made")
    with opened(path) as stream:
        source = Source(stream).unzipped()
        if format.name == "parquet":
            from noguess.formats import parquet

            is_rated = "zini" in parquet.opened(source).schema_arrow.names
        else:
            is_rated = b'"zini":' in source.stream().readline()
    return RunPlan(first.shape, first[0].mines, origin, format.name, None, None, is_rated)


def batches_in(path: Path, format: Format, plan: RunPlan) -> Iterator[PackedBoards]:
    """The file's boards, each checked to be the next that the plan would write."""
    count, next_index = 0, plan.origin.index
    for boards in _batches(path, format):
        origin = boards.origin
        steps = np.diff(boards.indices, prepend=next_index - 1)
        if (
            origin is None
            or (boards.shape, boards[0].mines) != (plan.shape, plan.mines)
            or replace(origin, index=plan.origin.index, release=plan.origin.release) != plan.origin
            or not (steps >= 1 if plan.unique else steps == 1).all()
        ):
            raise _refusal(path, "its boards are not one unbroken run of this request")
        count, next_index = count + len(boards), int(boards.indices[-1]) + 1
        yield boards


def is_cut_short(path: Path, format: Format) -> bool:
    """Whether the file stops in the middle of a board."""
    with opened(path) as stream:
        if format.name == "jsonl.gz":
            from noguess.formats import gzipped

            return not gzipped.is_whole(stream)
        stream.seek(max(0, path.stat().st_size - 4))
        return not stream.read().replace(b"\r\n", b"\n").endswith(_ENDS.get(format.name, b""))


def _batches(path: Path, format: Format) -> Iterator[PackedBoards]:
    """Only the end of a file that was cut short may be unreadable."""
    fault: object = None
    is_empty = True
    for item in items_in(opened(path), str(path), ReadOptions(format.name.removesuffix(".gz"))):
        content = item.content
        if not isinstance(content, Board | PackedBoards):
            fault = fault or (content if isinstance(content, InputError) else "It has a position.")
            continue
        if fault:
            raise _refusal(path, f"part of it cannot be read ({fault})")
        yield from packed(content)
        is_empty = False
    if fault and (is_empty or not is_cut_short(path, format)):
        raise _refusal(path, f"it cannot be read as {format.name} ({fault})")


def packed(content: object) -> Iterator[PackedBoards]:
    """What a reader found, as batches whose boards have one count of mines."""
    if isinstance(content, InputError):
        raise content
    if isinstance(content, Board):
        yield _packed_board(content)
    elif isinstance(content, PackedBoards):
        yield from [content] if is_uniform(content) else map(_packed_board, content)


def _packed_board(board: Board) -> PackedBoards:
    indices = np.array([board.index or 0], np.int64)
    return replace(PackedBoards.packing([board]), indices=indices, origin=origin_of(board))


def _refusal(path: Path, why: str) -> InputError:
    return InputError(
        f"Cannot resume {path}: {why}. Choose another name, "
        "or replace it with --force in place of --resume."
    )
