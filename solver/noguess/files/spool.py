"""Boards that wait on disk, for a format that must count them all before it can begin."""

import pickle
import tempfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import IO, Any

from noguess.model.board import Board

_KEPT_IN_MEMORY = 1 << 22


class Spool(Sequence[Sequence[Board]]):
    """Parts that can be added to, and gone through any number of times."""

    def __init__(self) -> None:
        self._count = self._end = 0

    @cached_property
    def _file(self) -> IO[bytes]:
        return tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)

    def append(self, part: Sequence[Board]) -> None:
        self._file.seek(self._end)
        self._end += self._file.write(pickle.dumps(part))
        self._count += 1

    def close(self) -> None:
        if "_file" in vars(self):
            self._file.close()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Sequence[Board]]:
        at = 0
        while at < self._end:
            self._file.seek(at)
            part, at = pickle.load(self._file), self._file.tell()
            yield part

    def __getitem__(self, at: Any) -> Any:
        return next(islice(self, range(self._count)[at], None))
