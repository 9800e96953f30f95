"""A file of generated boards that can be carried on after any kind of stop."""

import threading
import time
import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from noguess.files import adoption
from noguess.files.blocks import Blocks
from noguess.files.journal import Journal, Receipt
from noguess.files.marker import RESUME
from noguess.files.output import Draft, explained, holds_data
from noguess.files.plan import Plan
from noguess.formats.kinds import Format, Parts
from noguess.generation.unique import Seen, hashes_of
from noguess.model.deadline import DEFAULT_TIMEOUT
from noguess.model.errors import GaveUpError, InputError
from noguess.model.packed import PackedBoards
from noguess.rating.ratings import with_ratings

_CELLS_IN_HAND = 1 << 24  # In all the blocks that are being spelled, which bounds the memory.
_SECONDS_FOR_LAST_BLOCKS = 0.6  # After Ctrl-C.
# A block that is not full waits for a hundredth of the run so far, and within these limits.
_SECONDS_UNWRITTEN = (1, 30)


class Dataset:
    """Call `start` or `resume`, then `write`. However its `with` block ends, nothing is lost.

    Blocks are spelled by several threads, and written by one, which Ctrl-C never interrupts.
    """

    def __init__(
        self, path: Path, format: Format, threads: int, on_stop: Callable[[int, Path], None]
    ) -> None:
        """`on_stop` is told, if the run ends early, how many boards are kept and where."""
        self.count = 0  # Of the boards that are safely written.
        self.next_index = 0
        self.seen: Seen | None = None
        self.path, self.format, self._on_stop = path, format, on_stop
        self._draft = Draft(path)
        self._journal = Journal(self._draft.marker)
        self._blocks = Blocks(format)
        self._ending = format.ending and format.ending()
        self._began = self._flushed = time.monotonic()
        self._threads = min(threads, most_spellers(format))
        self._spellers = ThreadPoolExecutor(self._threads, "noguess-speller")
        self._scribe = ThreadPoolExecutor(1, "noguess-scribe")
        self._pending: deque[Future[None]] = deque()
        self._writing = threading.Lock()
        self._is_stopped = False
        self._is_under_way = False  # Whether the journal is this run's.
        self._unfiled: list[Receipt] = []  # Receipts from before it is.

    def earlier_plan(self) -> Plan | None:
        """That of the run that wrote what is there, if anything is."""
        with explained(self.path):
            if plan := self._journal.plan():
                return plan
            return adoption.plan_in(self.path, self.format) if holds_data(self.path) else None

    def is_finished(self) -> bool:
        """Whether there is no sign that the run which wrote the file meant to write more."""
        with explained(self.path):
            return not (self._draft.marker.was_set or adoption.is_cut_short(self.path, self.format))

    def start(self, plan: Plan, force: bool) -> None:
        if not force:
            self._draft.check_free()
        self._forget(plan)
        with explained(self.path):
            self._draft.open()
            self._journal.start(plan)
        self._is_under_way = True

    def resume(self, plan: Plan) -> None:
        """Take up the boards that are there. The plan must follow from the earlier one."""
        with explained(self.path):
            has_journal, partial = self._journal.plan() is not None, self._draft.partial
            if has_journal and partial.is_file():
                self._recover(plan, partial)
            elif not holds_data(self.path):
                self.start(plan, force=True)
            elif not (has_journal and self._recover(plan, self.path)):
                self._adopt(plan)

    def write(self, batch: PackedBoards) -> None:
        for block in self._blocks.add(batch):
            self._send(block)
            self._catch_up(self._threads + 1)
        least, most = _SECONDS_UNWRITTEN
        now = time.monotonic()
        if now - self._flushed > min(max(least, (now - self._began) / 100), most):
            self._flush()
            self._catch_up(self._threads + 1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        is_whole = False
        try:
            if failure is None:
                self.drain()
                is_whole = True
            elif self._is_under_way:
                with suppress(InputError):  # The first failure is the one to report.
                    self.drain(_SECONDS_FOR_LAST_BLOCKS if failure is KeyboardInterrupt else None)
        finally:
            with self._writing:
                self._is_stopped = True
            self._spellers.shutdown(wait=False, cancel_futures=True)
            self._scribe.shutdown(wait=False, cancel_futures=True)
            with explained(self.path):
                self._close(is_whole, failure is KeyboardInterrupt)

    def _close(self, is_whole: bool, is_interrupted: bool) -> None:
        draft = self._draft
        try:
            if not self._is_under_way:
                draft.discard()
            elif is_whole:
                self._end()
                draft.publish(is_whole=True)
            elif self.count:
                self._stop()
            elif self.path.exists() or not is_interrupted:
                draft.discard()
            # Otherwise the journal stays: it has the seed, perhaps chosen for the user.
        finally:
            draft.leave()

    def _stop(self) -> None:
        kept_in = self._draft.partial
        with suppress(OSError):  # There may be no room even for the ending.
            self._end()
            self._draft.publish(is_whole=False)
            kept_in = self.path
        self._on_stop(self.count, kept_in)

    def _end(self) -> None:
        if self.format.block_cells and not self.count:  # Even no boards are a block in these.
            self._draft.write(block := b"".join(self.format.serialise([])))
            if self._ending:
                self._ending.add(block)
        if self._ending:
            self._draft.write(self._ending.serialise())

    def _forget(self, plan: Plan) -> None:
        self.count, self.next_index = 0, plan.origin.index
        self.seen = Seen() if plan.unique else None
        self._ending = self.format.ending and self.format.ending()

    def _note(self, block: bytes, receipt: Receipt) -> None:
        self.count, self.next_index = self.count + receipt.boards, receipt.next_index
        if self._ending:
            self._ending.add(block)

    def _recover(self, plan: Plan, source: Path) -> bool:
        """Take the blocks that match their receipts, and drop the rest.

        An output that was given its own name may have been changed since, so it must match exactly.
        """
        self._forget(plan)
        length, journal_end, all_match = 0, None, True
        with source.open("rb") as file:
            for end, receipt in self._journal.receipts():
                block = file.read(receipt.length)
                if not (all_match := receipt.is_for(block)):
                    break
                self._note(block, receipt)
                if self.seen is not None:
                    self.seen.add(receipt.hashes)
                length, journal_end = length + len(block), end
            if source == self.path:
                ending = self._ending.serialise() if self._ending and self.count else b""
                if not (all_match and file.read(len(ending) + 1) == ending):
                    return False
        self._check_count(plan, self.count)
        source.resolve().replace(self._draft.partial)
        self._draft.open(length)
        self._is_under_way = True
        self._journal.cut(journal_end)
        self._journal.add_plan(plan)
        return True

    def _adopt(self, plan: Plan) -> None:
        """Check the boards of a file that no journal vouches for and, to go on, copy them."""
        self._forget(plan)
        count = 0
        for batch in adoption.batches_in(self.path, self.format, plan):
            count += len(batch)
            hashes = hashes_of(batch.words, batch.starts)
            if self.seen is not None and not self.seen.add(hashes).all():
                raise InputError(f"Cannot resume {self.path}: it was made without --unique.")
        self._check_count(plan, count)
        if count == plan.count and self.is_finished():
            self.count = count
            return
        if self._draft.marker.advice() != RESUME:  # Or a partial file is only a copy cut short.
            self._draft.check_partial()
            self._draft.marker.set(RESUME)
        self._draft.open()
        for batch in adoption.batches_in(self.path, self.format, plan):
            self.write(_rated_again(batch) if plan.rate else batch)
        self.drain()
        self._journal.start(plan)  # Only now may the copy take the place of the file.
        for receipt in self._unfiled:
            self._journal.add(receipt)
        self._unfiled.clear()
        self._is_under_way = True

    def _check_count(self, plan: Plan, count: int) -> None:
        if plan.count is not None and count > plan.count:
            raise InputError(
                f"Cannot resume {self.path}: it already has {count:,} boards, and --count is "
                f"{plan.count:,}. Ask for at least that many."
            )

    def _flush(self) -> None:
        for block in self._blocks.flush():
            self._send(block)

    def _send(self, block: Parts) -> None:
        self._flushed = time.monotonic()
        serialised = self._spellers.submit(self._serialise, block)
        self._pending.append(self._scribe.submit(self._commit, serialised))

    def _catch_up(self, most_pending: int) -> None:
        """Wait until few enough blocks are on their way, and raise if one could not be written."""
        while self._pending and (len(self._pending) > most_pending or self._pending[0].done()):
            self._pending[0].result()
            self._pending.popleft()

    def drain(self, seconds: float | None = None) -> None:
        """Wait until all the boards so far are written."""
        self._flush()
        wait(self._pending, seconds)
        self._catch_up(len(self._pending))

    def _serialise(self, parts: Parts) -> tuple[bytes, Receipt]:
        batches = [part for part in parts if isinstance(part, PackedBoards)]
        hashes = np.empty(0, np.uint64)
        if self.seen is not None:
            hashes = np.concatenate([hashes_of(each.words, each.starts) for each in batches])
        block = b"".join(self.format.serialise(parts))
        boards, next_index = sum(map(len, batches)), int(batches[-1].indices[-1]) + 1
        return block, Receipt(len(block), zlib.crc32(block), boards, next_index, hashes)

    def _commit(self, serialised: Future[tuple[bytes, Receipt]]) -> None:
        try:
            block, receipt = serialised.result()
            with self._writing, explained(self.path):
                if not self._is_stopped:
                    with self._draft.taking_back():
                        self._draft.write(block)
                        (self._journal.add if self._is_under_way else self._unfiled.append)(receipt)
                    self._note(block, receipt)
        except BaseException:
            self._is_stopped = True  # A later block would leave a gap.
            raise


def most_spellers(format: Format) -> int:
    return max(1, _CELLS_IN_HAND // Blocks(format).cells)


def _rated_again(batch: PackedBoards) -> PackedBoards:
    again = with_ratings(batch, DEFAULT_TIMEOUT)
    if len(again) < len(batch):
        raise GaveUpError(f"Gave up on rating board {batch.indices[len(again)]} again.")
    return again
