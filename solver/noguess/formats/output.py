"""A file that is written piece by piece, and that loses nothing: neither old nor new."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from noguess.model.errors import InputError


def check_free(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a path that cannot be written or that holds data."""
    with explained(path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not force and path.is_file() and path.stat().st_size:
            raise InputError(
                f"{path} already exists. Choose another name, "
                "or replace it with --force (in Python, force=True)."
            )


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turns the system's refusal to write into our own error."""
    try:
        yield
    except BrokenPipeError:  # The reader has had enough, which is no fault.
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


class GrowingFile:
    """Holds whole pieces at every moment. An old file is replaced only once there is a piece."""

    def __init__(self, path: Path, force: bool) -> None:
        check_free(path, force)
        self._path = path
        self._file: FileIO | None = None
        self._length = 0

    def write(self, piece: bytes) -> None:
        with explained(self._path):
            self._file = self._file or FileIO(self._path, "w")
            try:
                rest = memoryview(piece)
                while rest:
                    rest = rest[self._file.write(rest) :]
            except BaseException:  # A full disk, or Ctrl-C.
                with suppress(OSError):  # Pipes and devices cannot be cut.
                    os.ftruncate(self._file.fileno(), self._length)
                raise
        self._length += len(piece)

    def close(self) -> None:
        if self._file:
            with explained(self._path):
                self._file.close()
