"""The one path by which boards reach a file that holds any number of them.

boards -> gathered into blocks -> serialised, perhaps on several threads -> written in order
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from noguess.formats.interface import Format
from noguess.model.board import Board
from noguess.model.shape import shape_of

_PLAIN_BLOCK_CELLS = 1 << 22  # So that the text of a long batch is never all in memory.
_CELLS_IN_FLIGHT = 1 << 24  # In all the blocks that are being serialised, which bounds the memory.
_LEAST_CELLS = 128  # The rest of a board's record takes about this much room, however small it is.
# A block that is not full waits for a hundredth of the run so far, and within these limits.
_SECONDS_UNWRITTEN = (1, 30)
Block = list[Sequence[Board]]


class BlockWriter:
    """With no `threads`, all the work is done by the caller.

    With some, each serialises a block and then waits its turn to write it. Ctrl-C goes to the main
    thread, so it never interrupts the writing of a block.
    """

    def __init__(self, format: Format, write: Callable[[bytes], None], threads: int = 0) -> None:
        self.format = format
        self._container = format.container and format.container(write)
        self._put = self._container.add if self._container else write
        self._block: Block = []
        self._room = self._block_cells = format.block_cells or _PLAIN_BLOCK_CELLS
        self._threads = min(threads, max(1, _CELLS_IN_FLIGHT // self._block_cells))
        self._pool = ThreadPoolExecutor(self._threads + 1, "noguess-writer")
        self._pending: deque[Future[None]] = deque()
        self._writing = threading.Lock()
        self._is_stopped = False
        self._began = self._sent = time.monotonic()

    def write(self, boards: Sequence[Board]) -> None:
        """Take boards of one shape."""
        cells = max(shape_of(boards[0]).size, _LEAST_CELLS)
        while boards:
            fit = -(-self._room // cells)
            part, boards = boards[:fit], boards[fit:]
            self._block.append(part)
            self._room -= len(part) * cells
            if self._room <= 0 or not self.format.block_cells or self._is_overdue():
                self._send()
                self._catch_up(self._threads + 1)

    def flush(self, seconds: float | None = None) -> None:
        """Wait until all the boards so far are written, or for so many seconds."""
        self._send()
        wait(self._pending, seconds)
        self._catch_up(len(self._pending))

    def stop(self) -> None:
        """Let the block that is being written finish, and drop those behind it."""
        with self._writing:
            self._is_stopped = True
        self._pool.shutdown(wait=False, cancel_futures=True)

    def end(self, is_empty: bool) -> None:
        """Write whatever makes the file valid: a footer, or a compressed block of no boards."""
        if is_empty and self.format.block_cells:
            for piece in self.format.serialise([]):
                self._put(piece)
        if self._container:
            self._container.close()

    def _is_overdue(self) -> bool:
        """Whether a kill would lose too much work, in a long run of slow boards."""
        now, (least, most) = time.monotonic(), _SECONDS_UNWRITTEN
        patience = min(max(least, (now - self._began) / 100), most)
        return self._threads > 0 and now - self._sent > patience

    def _send(self) -> None:
        block, self._block, self._room = self._block, [], self._block_cells
        self._sent = time.monotonic()
        if block and self._threads:
            ahead = self._pending[-1] if self._pending else None
            self._pending.append(self._pool.submit(self._write_in_turn, block, ahead))
        elif block:
            self._write_block(block, self.format.serialise(block))

    def _write_in_turn(self, block: Block, ahead: Future[None] | None) -> None:
        pieces = list(self.format.serialise(block))
        if ahead:
            ahead.result()  # If that block failed, so must this, or it would leave a gap.
        with self._writing:
            if not self._is_stopped:
                self._write_block(block, pieces)

    def _write_block(self, block: Block, pieces: Iterable[Any]) -> None:
        for piece in pieces:
            self._put(piece)

    def _catch_up(self, most_pending: int) -> None:
        """Wait until few enough blocks are on their way, and raise if one could not be written."""
        while self._pending and (len(self._pending) > most_pending or self._pending[0].done()):
            self._pending[0].result()
            self._pending.popleft()
