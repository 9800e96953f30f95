"""The one path by which boards and reports reach a file that holds any number of them.

gathered into blocks -> serialised, perhaps on several threads -> written in order -> vouched for
"""

from __future__ import annotations

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from noguess.files.results import Result
from noguess.formats.interface import Format
from noguess.model.board import Board
from noguess.model.shape import shape_of

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

LEAST_CELLS = 128  # The rest of a board's record takes about this much room, however small it is.
_PLAIN_BLOCK_CELLS = 1 << 22  # So that the text of a long batch is never all in memory.
_CELLS_IN_FLIGHT = 1 << 24  # In all the blocks that are being serialised, which bounds the memory.
_CELLS_BEFORE_THREADS = 1 << 18
_PIECES_AHEAD = 16  # The rest of a block wait for its turn: one board's positions may fill a disk.
# A block that is not full waits for a hundredth of the run so far, and within these limits.
_SECONDS_UNWRITTEN = (1, 30)

Block = list[Any]  # Runs of boards, or a report's results.
# It passes on a block's pieces, and gives a function to call once all of them are written.
Vouching = Callable[[Block, Iterable[Any]], tuple[Iterable[Any], Callable[[], None]]]


class BlockWriter:
    """With several `threads`, each serialises a block and then waits its turn to write it.

    A block that is to be vouched for always goes to a thread. Ctrl-C goes to the main thread, so it
    never comes between such a block and its receipt.
    """

    def __init__(
        self,
        format: Format,
        write: Callable[[bytes], None],
        threads: int = 1,
        vouching: Vouching | None = None,
        is_begun: bool = False,
    ) -> None:
        self._format, self._vouching, self._is_begun = format, vouching, is_begun
        self._container = format.container and format.container(write)
        self._put = self._container.add if self._container else write
        self._header = [] if is_begun or not format.header else [format.header]  # Until it is sent.
        self._block: Block = []
        self._room = self._block_cells = format.block_cells or _PLAIN_BLOCK_CELLS
        self._cells_sent = 0
        self._threads = min(threads, _CELLS_IN_FLIGHT // self._block_cells)
        self._pool: ThreadPoolExecutor | None = None
        self._pending: deque[Future[None]] = deque()
        self._writing = threading.Lock()
        self._is_stopped = False
        self._began = self._sent = time.monotonic()

    def write(self, boards: Sequence[Board]) -> None:
        """Take boards of one shape."""
        cells = max(shape_of(boards[0]).size, LEAST_CELLS)
        while boards:
            fit = -(-self._room // cells)
            part, boards = boards[:fit], boards[fit:]
            self._add(part, len(part) * cells, may_end=True)

    def write_report(self, result: Result) -> None:
        self._add(result, result.cells, result.ends_block)

    def write_bytes(self, piece: bytes) -> None:
        """Take what is already serialised."""
        self.flush()
        self._write([piece])

    def flush(self, seconds: float | None = None) -> None:
        """Wait until all so far is written, or for so many seconds."""
        self._send()
        if self._pending:
            from concurrent.futures import wait

            wait(self._pending, seconds)
            self._catch_up(len(self._pending))

    def stop(self) -> None:
        """Let the piece that is being written finish, and drop those behind it."""
        self._is_stopped = True
        with self._writing:
            if self._pool:
                self._pool.shutdown(wait=False, cancel_futures=True)

    def end(self) -> None:
        """Write whatever makes the file valid: a header, an empty compressed block, a footer."""
        is_empty = self._format.block_cells and not self._is_begun
        for piece in chain(self._header, self._format.serialise([]) if is_empty else ()):
            self._put(piece)
            self._is_begun, self._header = True, []
        if self._container:
            self._container.close()

    def _add(self, part: Any, cells: int, may_end: bool) -> None:
        self._block.append(part)
        self._room -= cells
        if (may_end and self._room <= 0) or not self._format.block_cells or self._is_overdue():
            self._send()
            self._catch_up(self._threads if self._threads > 1 else 0)

    def _is_overdue(self) -> bool:
        """Whether a kill would lose too much work, in a long run of slow boards."""
        now, (least, most) = time.monotonic(), _SECONDS_UNWRITTEN
        patience = min(max(least, (now - self._began) / 100), most)
        return self._vouching is not None and now - self._sent > patience

    def _send(self) -> None:
        self._cells_sent += self._block_cells - self._room
        block, self._block, self._room = self._block, [], self._block_cells
        self._sent = time.monotonic()
        if not block:
            return
        header, self._header = self._header, []
        if self._vouching or (self._threads > 1 and self._cells_sent > _CELLS_BEFORE_THREADS):
            from concurrent.futures import ThreadPoolExecutor

            self._pool = self._pool or ThreadPoolExecutor(self._threads + 1, "noguess-writer")
            ahead = self._pending[-1] if self._pending else None
            self._pending.append(self._pool.submit(self._write_in_turn, header, block, ahead))
        else:
            self._write(chain(header, self._format.serialise(block)))

    def _write_in_turn(self, header: list[bytes], block: Block, ahead: Future[None] | None) -> None:
        pieces: Iterable[Any] = chain(header, self._format.serialise(block))
        pieces, vouch = self._vouching(block, pieces) if self._vouching else (pieces, None)
        ready = list(islice(rest := iter(pieces), _PIECES_AHEAD))
        if ahead:
            ahead.result()  # If that block failed, so must this, or it would leave a gap.
        with self._writing:
            if not self._is_stopped and self._write(chain(ready, rest)) and vouch:
                vouch()

    def _write(self, pieces: Iterable[Any]) -> bool:
        """False if it was stopped."""
        for piece in pieces:
            if self._is_stopped:
                return False
            self._put(piece)
            self._is_begun = True
        return True

    def _catch_up(self, most_pending: int) -> None:
        """Wait until few enough blocks are on their way, and raise if one could not be written."""
        while self._pending and (len(self._pending) > most_pending or self._pending[0].done()):
            self._pending[0].result()
            self._pending.popleft()
