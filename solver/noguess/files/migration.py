"""Brings generated boards that no journal vouches for under one, so that they resume as any do.

They are in a file that is whole and is to grow, that was cut short or changed, or that release
0.1 left: it kept no copies of its Parquet.
"""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from noguess.files.blocks import BlockWriter
from noguess.files.journal import Receipt
from noguess.files.marker import RESUME
from noguess.files.output import holds_data
from noguess.files.plan import RunPlan
from noguess.files.reading import items_in
from noguess.files.resumable import ResumableFile
from noguess.formats.interface import Format, Keeps
from noguess.formats.source import Source, opened
from noguess.model.board import Board, origin_of
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError, InputError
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


def stray_boards(file: ResumableFile, plan: RunPlan, first_index: int) -> Iterator[PackedBoards]:
    """Those from this index on."""
    if file.format.container and file.partial.is_file() and file.earlier_plan():
        batches = _blocks_of_the_first_release(file)
    else:
        batches = _batches_in(file.path, file.format, plan) if holds_data(file.path) else iter(())
    for boards in batches:
        if boards := boards[np.flatnonzero(boards.index_array >= first_index)]:
            yield boards


def adopt(file: ResumableFile, plan: RunPlan, strays: Iterable[PackedBoards]) -> None:
    """Vouch for the boards. The file that they are read from stays as it is."""
    rated = (_rated(boards, plan) for boards in strays)
    if file.marker.advice() != RESUME:  # Or a partial file is only a copy that was cut short.
        file.check_partial()
    if file.format.container:
        has_plan = file.earlier_plan() is not None
        file.journal.add_plan(plan.fields()) if has_plan else file.marker.set(RESUME)
        for boards in rated:
            file.journal.add_boards([boards])
        return
    file.marker.set(RESUME)
    file.open()
    blocks = BlockWriter(file.format, file.write, vouching=file.vouching)
    try:
        for boards in rated:
            blocks.write(boards)
        blocks.flush()
    finally:
        blocks.stop()


def _blocks_of_the_first_release(file: ResumableFile) -> Iterator[PackedBoards]:
    """Each is a Parquet file without its last four bytes."""
    with file.partial.open("rb") as partial:
        for _, entry in file.journal.entries():
            if isinstance(entry, Receipt):
                if not entry.is_for(block := partial.read(entry.length)):
                    return
                for item in items_in(io.BytesIO(block + b"PAR1"), partial.name):
                    yield from _packed(item.content)


def _rated(boards: PackedBoards, plan: RunPlan) -> PackedBoards:
    """Readers skip ratings, so boards that were read from a rated file are rated again."""
    if not plan.rate:
        return boards
    from noguess.rating.ratings import with_ratings

    rated = with_ratings(boards, DEFAULT_TIMEOUT, plan.scored)
    if len(rated) < len(boards):
        raise GaveUpError(f"Gave up on rating board {boards.indices[len(rated)]} again.")
    return rated


def _batches_in(path: Path, format: Format, plan: RunPlan) -> Iterator[PackedBoards]:
    """The file's boards, each checked to be the next that the plan would write."""
    next_index = plan.origin.index
    for boards in _batches(path, format):
        origin = boards.origin
        steps = np.diff(boards.indices, prepend=next_index - 1)
        if (
            origin is None
            or boards.shape != plan.shape
            or (boards.mines != plan.mines).any()
            or replace(origin, index=plan.origin.index, release=plan.origin.release) != plan.origin
            or not (steps >= 1 if plan.unique else steps == 1).all()
        ):
            raise _refusal(path, "its boards are not one unbroken run of this request")
        next_index = int(boards.indices[-1]) + 1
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
        yield from _packed(content)
        is_empty = False
    if fault and (is_empty or not is_cut_short(path, format)):
        raise _refusal(path, f"it cannot be read as {format.name} ({fault})")


def _packed(content: object) -> Iterator[PackedBoards]:
    if isinstance(content, InputError):
        raise content
    if isinstance(content, Board):
        indices = np.array([content.index or 0], np.int64)
        yield replace(PackedBoards.packing([content]), indices=indices, origin=origin_of(content))
    elif isinstance(content, PackedBoards):
        yield content


def _refusal(path: Path, why: str) -> InputError:
    return InputError(
        f"Cannot resume {path}: {why}. Choose another name, "
        "or replace it with --force in place of --resume."
    )
