"""Files and folders that are written piece by piece, and that lose nothing: neither old nor new."""

import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from noguess.model.errors import InputError

_USE_FORCE = "Choose another name, or replace it with --force (in Python, force=True)."


def check_free(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a path that cannot be written or that holds data."""
    with explained(path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not force and path.is_file() and path.stat().st_size:
            raise InputError(f"{path} already exists. {_USE_FORCE}")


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
    """Holds whole pieces at every moment. An old file is replaced only once there is a piece.

    With `draft`, the pieces go to a hidden file, which takes the old one's place at `close`.
    """

    def __init__(self, path: Path, force: bool, draft: bool = False) -> None:
        check_free(path, force)
        self._path = path
        self._file: FileIO | None = None
        self._length = 0
        with explained(path):  # A pipe or a device cannot be replaced.
            draft = draft and (path.is_file() or not path.exists())
            self._draft = _hidden_in(path.resolve().parent) if draft else None

    def write(self, piece: bytes) -> None:
        with explained(self._path):
            self._file = self._file or FileIO(self._draft or self._path, "w")
            try:
                rest = memoryview(piece)
                while rest:
                    rest = rest[self._file.write(rest) :]
            except BaseException:  # A full disk, or Ctrl-C.
                with suppress(OSError):  # Pipes and devices cannot be cut.
                    os.ftruncate(self._file.fileno(), self._length)
                raise
        self._length += len(piece)

    def close(self, keep_draft: bool = True) -> None:
        if not self._file:
            return
        with explained(self._path):
            try:
                self._file.close()
                if self._draft and keep_draft:
                    if self._path.exists():
                        shutil.copymode(self._path, self._draft)
                    self._draft.replace(self._path.resolve())
            finally:
                if self._draft:
                    self._draft.unlink(missing_ok=True)


class NumberedFiles:
    """A folder in which each piece is a file. Only files named as ours are ever replaced.

    With `draft`, they wait in a hidden folder until `close`.
    """

    def __init__(self, path: Path, force: bool, draft: bool, suffix: str, most: int = 0) -> None:
        self._path, self._suffix = path, suffix
        self._digits = max(6, len(str(most - 1)))  # So that they sort in order.
        self._count = 0
        with explained(path):
            if not path.is_dir():
                check_free(path, force)
                if path.exists() and not path.is_file():
                    raise InputError(f"Cannot write {path}: a batch in this format needs a folder.")
            elif not force and any(self._old_files()):
                raise InputError(f"{path} already holds numbered {suffix} files. {_USE_FORCE}")
            self._draft = _hidden_in(path if path.is_dir() else path.parent) if draft else None

    def write(self, piece: bytes) -> None:
        file = (self._draft or self._path) / f"{self._count:0{self._digits}}{self._suffix}"
        with explained(self._path):
            if not self._count:
                self._draft.mkdir() if self._draft else self._make_way()
            try:
                file.write_bytes(piece)
            except BaseException:  # A full disk, or Ctrl-C.
                file.unlink(missing_ok=True)
                raise
        self._count += 1

    def close(self, keep_draft: bool = True) -> None:
        if not self._draft:
            return
        with explained(self._path):
            try:
                if keep_draft and self._count:
                    self._make_way()
                    for file in list(self._draft.iterdir()):
                        file.replace(self._path / file.name)
            finally:
                shutil.rmtree(self._draft, ignore_errors=True)

    def _make_way(self) -> None:
        """What is left of an older, longer batch would be read as part of this one."""
        if self._path.is_file():
            self._path.unlink()
        self._path.mkdir(exist_ok=True)
        for file in list(self._old_files()):
            file.unlink()

    def _old_files(self) -> Iterator[Path]:
        ours = re.compile(r"[0-9]{6,}" + re.escape(self._suffix))
        return (file for file in self._path.iterdir() if ours.fullmatch(file.name))


def _hidden_in(folder: Path) -> Path:
    return folder / f".noguess-{secrets.token_hex(8)}"
