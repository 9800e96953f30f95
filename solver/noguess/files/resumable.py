"""A file of generated boards that can be carried on after any kind of stop.

What is there                        To carry on
blocks that match their receipts     `_append` drops what follows them, and adds to the file
a file that no journal vouches for   `_copy` checks its boards, and copies them to a new file
Parquet, which cannot be added to    `_rewrite` writes a new file from the journal's copies

Each first checks what it finds, and changes nothing unless the run can go on.
"""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, cast

import numpy as np

from noguess.files import unjournalled
from noguess.files.blocks import Block, BlockWriter
from noguess.files.journal import Journal, Receipt
from noguess.files.marker import RESUME
from noguess.files.output import OutputFile, explained, holds_data
from noguess.files.plan import RunPlan
from noguess.files.reading import items_in
from noguess.formats.interface import Format
from noguess.generation.unique import Seen, hashes_of
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError, InputError
from noguess.model.packed import PackedBoards

_SECONDS_FOR_LAST_BLOCKS = 0.6  # After Ctrl-C.
_BOARDS_COMPARED = 8

Remake = Callable[[int], Board]  # Makes the board that has this index.


class ResumableFile(BlockWriter):
    """Call `start` or `resume`, then `write`. However its `with` block ends, nothing is lost."""

    def __init__(
        self, path: Path, format: Format, threads: int, on_stop: Callable[[int, Path], None]
    ) -> None:
        """`on_stop` is told, if the run ends early, how many boards are kept and where."""
        self.count = 0  # Of the boards that are safely written.
        self.next_index = 0
        self.seen: Seen | None = None
        self.path, self._on_stop = path, on_stop
        self._file = OutputFile(path)
        self._journal = Journal(self._file.marker)
        self._is_under_way = False  # Whether the partial file has all that earlier runs made.
        self._is_replaying = False  # Whether the boards being written come from the journal.
        super().__init__(format, self._file.write, threads)

    def earlier_plan(self) -> RunPlan | None:
        """The plan of the run that wrote what is there, if anything is."""
        with explained(self.path):
            if plan := self._journal.plan():
                return plan
            return unjournalled.plan_in(self.path, self.format) if holds_data(self.path) else None

    def is_finished(self) -> bool:
        """Whether there is no sign that the run which wrote the file meant to write more."""
        with explained(self.path):
            is_marked = self._file.marker.was_set
            return not (is_marked or unjournalled.is_cut_short(self.path, self.format))

    def start(self, plan: RunPlan, force: bool) -> None:
        if not force:
            self._file.check_free()
        self._reset(plan)
        with explained(self.path):
            self._file.open()
            self._journal.add_plan(plan, at=0)
        self._is_under_way = True

    def resume(self, plan: RunPlan, remake: Remake | None = None) -> None:
        """Take up the boards that are there. The plan must follow from the earlier one.

        With `remake`, raise `OtherBoardsError` unless it makes the last of those boards again.
        """
        with explained(self.path):
            has_journal = self._journal.plan() is not None
            if has_journal and self.format.container:
                self._rewrite(plan, remake)
            elif has_journal and self._file.partial.is_file():
                self._append(plan, remake, self._file.partial)
            elif not holds_data(self.path):
                self.start(plan, force=True)
            elif not (has_journal and self._append(plan, remake, self.path)):
                self._copy(plan, remake)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        is_whole = False
        is_interrupted = failure is not None and issubclass(failure, KeyboardInterrupt)
        try:
            if failure is None:
                self.flush()
                is_whole = True
            elif self._is_under_way:
                with suppress(InputError):  # The first failure is the one to report.
                    self.flush(_SECONDS_FOR_LAST_BLOCKS if is_interrupted else None)
        finally:
            self.stop()
            with explained(self.path):
                self._close(is_whole, is_interrupted)

    def _close(self, is_whole: bool, is_interrupted: bool) -> None:
        try:
            if not self._is_under_way:
                # The journal of a stopped Parquet run has its boards, so it must stay.
                if not (self.format.container and self._file.marker.was_set):
                    self._file.discard()
            elif is_whole:
                self.end(is_empty=not self.count)
                self._file.publish(is_whole=True)
            elif self.count:
                with suppress(OSError, InputError):  # There may be no room even for a footer.
                    self.end(is_empty=False)
                    if not holds_data(self.path):  # Only a whole file takes an old one's place.
                        self._file.publish(is_whole=False)
                kept_in = self.path if self._file.is_published else self._file.partial
                self._on_stop(self.count, kept_in)
            elif self.path.exists() or not is_interrupted:
                self._file.discard()
            # Otherwise the journal stays: it has the seed, perhaps chosen for the user.
        finally:
            self._file.leave()

    def _reset(self, plan: RunPlan) -> None:
        self.count, self.next_index = 0, plan.origin.index
        self.seen = Seen() if plan.unique else None

    def _advance(self, count: int, next_index: int) -> None:
        self.count, self.next_index = self.count + count, next_index

    def _write_block(self, block: Block, pieces: Iterable[Any]) -> None:
        """Write a block, and vouch for it in the journal."""
        batches = cast(list[PackedBoards], block)
        count, next_index = sum(map(len, batches)), _index_after(batches[-1])
        with explained(self.path):
            if self.format.container:
                if not self._is_replaying:
                    self._journal.add_copies(batches)
                self._advance(count, next_index)  # They are safe, whatever becomes of the file.
                super()._write_block(block, pieces)
                return
            data, hashes, length = b"".join(pieces), np.empty(0, np.uint64), self._file.length
            if self.seen is not None:
                hashes = np.concatenate([hashes_of(one.words, one.beginnings) for one in batches])
            receipt = Receipt(len(data), zlib.crc32(data), count, next_index, hashes)
            self._file.write(data)
            try:
                self._journal.add_receipt(receipt)
            except BaseException:
                self._file.cut_to(length)
                raise
            self._advance(count, next_index)

    def _append(self, plan: RunPlan, remake: Remake | None, source: Path) -> bool:
        """An output that has its own name may have been edited since, so it must match exactly."""
        self._reset(plan)
        length, journal_end, last_block, all_match = 0, 0, b"", True
        with source.open("rb") as file:
            for end, entry in self._journal.entries():
                if isinstance(entry, Receipt):
                    block = file.read(entry.length)
                    if not (all_match := entry.is_for(block)):
                        break
                    self._advance(entry.boards, entry.next_index)
                    if self.seen is not None:
                        self.seen.add(entry.hashes)
                    length, last_block = length + len(block), block
                journal_end = end
            if source == self.path and (not all_match or file.read(1)):
                return False
        self._check_count(plan, self.count)
        if remake and last_block:
            self._check_last_block(last_block, remake)
        source.resolve().replace(self._file.partial)
        self._file.open(length)
        self._is_under_way = True
        self._journal.add_plan(plan, journal_end)
        return True

    def _copy(self, plan: RunPlan, remake: Remake | None) -> None:
        if not self._has_more_to_do(plan, remake, self._boards_in_output(plan)):
            return
        if self._file.marker.advice() != RESUME:  # Or a partial file is only a copy cut short.
            self._file.check_partial()
        self._file.marker.set(RESUME)
        self._write_anew(_rated(boards, plan) for boards in self._boards_in_output(plan))
        self._journal.add_plan(plan)  # Only now may the copy take the place of the file.
        self._is_under_way = True

    def _rewrite(self, plan: RunPlan, remake: Remake | None) -> None:
        was_killed = self._file.partial.is_file()
        copied_to = max(map(_index_after, self._journal.copies()), default=0)

        def not_copied() -> Iterator[PackedBoards]:
            for boards in self._old_blocks() if was_killed else self._boards_in_output(plan):
                if boards := boards[np.flatnonzero(boards.index_array >= copied_to)]:
                    yield boards

        if not self._has_more_to_do(plan, remake, self._journal.copies(), not_copied()):
            return
        self._journal.add_plan(plan)
        for boards in not_copied():
            self._journal.add_copies([_rated(boards, plan)])
        self._is_replaying = True
        self._write_anew(self._journal.copies())
        self._is_replaying, self._is_under_way = False, True
        if not was_killed:  # As in other formats, it is now the partial file.
            self.path.resolve().unlink(missing_ok=True)

    def _write_anew(self, batches: Iterable[PackedBoards]) -> None:
        self._file.open()
        for boards in batches:
            self.write(boards)
        self.flush()

    def _boards_in_output(self, plan: RunPlan) -> Iterator[PackedBoards]:
        if holds_data(self.path):
            yield from unjournalled.batches_in(self.path, self.format, plan)

    def _old_blocks(self) -> Iterator[PackedBoards]:
        """Release 0.1 wrote each block as a Parquet file without its last four bytes."""
        with self._file.partial.open("rb") as file:
            for _, entry in self._journal.entries():
                if isinstance(entry, Receipt):
                    if not entry.is_for(block := file.read(entry.length)):
                        return
                    for item in items_in(io.BytesIO(block + b"PAR1"), file.name):
                        yield from unjournalled.packed(item.content)

    def _has_more_to_do(
        self, plan: RunPlan, remake: Remake | None, *sources: Iterable[PackedBoards]
    ) -> bool:
        """Check the boards that are there. False if they are already the whole output."""
        self._reset(plan)
        count, last = 0, list[Board]()
        for boards in (boards for source in sources for boards in source):
            count += len(boards)
            last = [*last, *boards[-_BOARDS_COMPARED:]][-_BOARDS_COMPARED:]
            seen = self.seen
            if seen is not None and not seen.add(hashes_of(boards.words, boards.beginnings)).all():
                raise InputError(f"Cannot resume {self.path}: it was made without --unique.")
        self._check_count(plan, count)
        if remake and any(remake(board.index or 0) != board for board in last):
            raise OtherBoardsError
        if count == plan.count and self.is_finished():
            self.count = count
            return False
        return True

    def _check_last_block(self, block: bytes, remake: Remake) -> None:
        """Boards are compared as they read back, since a format may keep only part of them."""

        def read(data: bytes) -> list[Any]:
            contents = (item.content for item in items_in(io.BytesIO(data), str(self.path)))
            batches = (each if isinstance(each, PackedBoards) else [each] for each in contents)
            return [value for batch in batches for value in batch[-_BOARDS_COMPARED:]]

        last = read(block)[-_BOARDS_COMPARED:]
        indices = [value.index if isinstance(value, Board) else None for value in last]
        if None in indices:  # Then only the last board's is known.
            last, indices = last[-1:], [self.next_index - 1]
        again = [remake(index or 0) for index in indices]
        if read(b"".join(self.format.serialise([again]))) != last:
            raise OtherBoardsError

    def _check_count(self, plan: RunPlan, count: int) -> None:
        if plan.count is not None and count > plan.count:
            raise InputError(
                f"Cannot resume {self.path}: it already has {count:,} boards, and --count is "
                f"{plan.count:,}. Ask for at least that many."
            )


class OtherBoardsError(Exception):
    """The boards that are there are not those that this release makes."""


def _index_after(boards: PackedBoards) -> int:
    return int(boards.indices[-1]) + 1


def _rated(boards: PackedBoards, plan: RunPlan) -> PackedBoards:
    """Readers skip ratings, so boards that were read from a rated file are rated again."""
    rated = boards
    if plan.rate:
        from noguess.rating.ratings import with_ratings

        rated = with_ratings(boards, DEFAULT_TIMEOUT, plan.scored)
    if len(rated) < len(boards):
        raise GaveUpError(f"Gave up on rating board {boards.indices[len(rated)]} again.")
    return rated
