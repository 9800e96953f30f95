"""An output file that can be carried on after any kind of stop, whatever the job.

Each block that a `Writer` puts in it is vouched for in a journal. To resume, the file is cut after
the last block that matches its receipt, and added to. Parquet cannot be added to, so it is written
again from the journal's copies. Nothing is changed until `carry_on`.
"""

import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from noguess.files.blocks import Block
from noguess.files.journal import Copy, Journal, Plan, Receipt, copy_of
from noguess.files.output import OutputFile, explained, holds_data
from noguess.files.results import Progress, Result
from noguess.formats.interface import Format
from noguess.model.packed import PackedBoards


class Stock(NamedTuple):
    """What the journal vouches for."""

    progress: Progress
    length: int = 0  # Of the file, as far as it matches.
    journal_length: int | None = None


class ResumableFile(OutputFile):
    """Call `start` or `carry_on`, and give it to a `Writer`. However that ends, nothing is lost."""

    def __init__(self, path: Path, format: Format, on_stop: Callable[[int, Path], None]) -> None:
        """`on_stop` is told, if the run ends early, how many boards are kept and where."""
        super().__init__(path)
        self.format, self._on_stop = format, on_stop
        self.journal = Journal(self.marker)
        self.progress = Progress()  # That of the blocks which are safely written.
        self.keeps_hashes = False
        self._replaces_its_own = False  # Whether the file that is there is being written again.
        self._safe_length = 0
        self._is_under_way = False  # Whether the partial file has all that earlier runs made.
        self._is_rewriting = False

    def earlier_plan(self) -> Plan | None:
        with explained(self.path):
            return self.journal.plan()

    def start(self, plan: Plan, force: bool) -> None:
        if not force:
            self.check_free()
        with explained(self.path):
            self.open()
            self.journal.add_plan(plan, at=0)
        self._is_under_way = True

    def take_stock(self) -> Stock | None:
        """None if the file has its own name, and has been changed since it was written."""
        stock = Stock(Progress(), 0, None if self.format.container else 0)
        was_killed = self.partial.is_file()
        with explained(self.path):
            if self.format.container:
                for copy in self.journal.copies():
                    stock.progress.add(self.progress_of(copy))
                return stock
            if not (was_killed or holds_data(self.path)):
                return stock
            with (self.partial if was_killed else self.path).open("rb") as file:
                for end, entry in self.journal.entries():
                    if isinstance(entry, Receipt):
                        if not entry.is_for(block := file.read(entry.length)):
                            return stock if was_killed else None
                        stock.progress.add(entry.progress)
                        stock = stock._replace(length=stock.length + len(block))
                    stock = stock._replace(journal_length=end)
                return stock if was_killed or not file.read(1) else None

    def carry_on(self, plan: Plan, stock: Stock) -> None:
        self.progress, self._is_rewriting = stock.progress, self.format.container is not None
        with explained(self.path):
            self._replaces_its_own = holds_data(self.path) and not self.partial.is_file()
            if not self._is_rewriting:
                if self._replaces_its_own:
                    self.path.resolve().replace(self.partial)
                self.open(stock.length)
                self._safe_length = stock.length
            self.journal.add_plan(plan, stock.journal_length)
        self._is_under_way = not self._is_rewriting

    def rewrite(self, write: Callable[[Copy], None], flush: Callable[[], None]) -> None:
        """Put the journal's copies back in the file, if it could not be added to."""
        if not self._is_rewriting:
            return
        with explained(self.path):
            self.open()
            for copy in self.journal.copies():
                write(copy)
                if isinstance(copy, Result):  # It was a whole block.
                    flush()
            flush()
            self._is_rewriting, self._is_under_way = False, True
            if self._replaces_its_own:  # As in other formats, it is now the partial file.
                self.path.resolve().unlink(missing_ok=True)

    def progress_of(self, written: PackedBoards | Result) -> Progress:
        if isinstance(written, Result):
            return written.progress
        return Progress.of(written, self.keeps_hashes)

    def vouching(
        self, block: Block, pieces: Iterable[Any]
    ) -> tuple[Iterable[Any], Callable[[], None]]:
        """The same pieces, noted as they pass, and what to call once all of them are written."""
        if self._is_rewriting:
            return pieces, lambda: None
        progress, checksum, tables = Progress.total(map(self.progress_of, block)), 0, []
        is_report = isinstance(block[0], Result)

        def noted(piece: Any) -> Any:
            nonlocal checksum
            if not self.format.container:
                checksum = zlib.crc32(piece, checksum)
            elif is_report:
                tables.append(copy_of(piece))
            return piece

        def vouch() -> None:
            with explained(self.path):
                if not self.format.container:
                    length = self.length - self._safe_length
                    self.journal.add_receipt(Receipt(length, checksum, progress))
                elif is_report:
                    self.journal.add_tables(progress, tables)
                else:
                    self.journal.add_boards(block)
            self.progress.add(replace(progress, hashes=[]))  # The job has those.
            self._safe_length = self.length

        return map(noted, pieces), vouch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if not self.marker.file.closed:  # No writer took it.
            self.close(keep=not self.format.container, whole=False)

    def close(self, keep: bool, whole: bool = True) -> None:
        """Unless it is `whole`, `keep` says only whether the file can be read as it is."""
        with explained(self.path):
            try:
                if not self._is_under_way:
                    # The journal of a stopped Parquet run has its boards, so it must stay.
                    if not (self.format.container and self.marker.was_set):
                        self.discard()
                elif whole:
                    self.publish(is_whole=True) if keep else self.discard()
                elif self.progress.boards:
                    self._keep_unfinished(is_readable=keep)
                elif self.path.exists() or not isinstance(sys.exception(), KeyboardInterrupt):
                    self.discard()
                # Otherwise the journal stays: it has the seed, perhaps chosen for the user.
            finally:
                self.leave()

    def _keep_unfinished(self, is_readable: bool) -> None:
        with suppress(OSError):
            if not self.format.container:
                self.cut_to(self._safe_length)
            if is_readable and not holds_data(self.path):  # Only a whole file replaces an old one.
                self.publish(is_whole=False)
        self._on_stop(self.progress.boards, self.path if self.is_published else self.partial)
