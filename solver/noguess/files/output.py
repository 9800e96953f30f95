"""Files and folders that are written piece by piece, and that lose nothing: neither old nor new."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from noguess.files.marker import PARTIAL, Marker, append, beside
from noguess.formats.source import OPEN_FILE
from noguess.model.errors import InputError

_USE_FORCE = "Choose another name, or replace it with --force (in Python, force=True)."
_BYTES_BETWEEN_NUDGES = 1 << 25


def check_free(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a path that cannot be written or that holds data."""
    with explained(path):
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        with suppress(FileNotFoundError):
            path.stat()  # Unlike `is_file`, it objects to links that go round in a loop.
        if not force and holds_data(path):
            raise InputError(f"{path} already exists. {_USE_FORCE}")


def holds_data(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def is_device(path: Path) -> bool:
    """Whether it is something like a pipe, which can be neither replaced nor marked."""
    with explained(path):
        if OPEN_FILE.match(str(path)):
            return True
        return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def explained(path: Path | str) -> Iterator[None]:
    """Turns the system's refusal to write into our own error."""
    try:
        yield
    except BrokenPipeError:  # The reader has had enough, which is no fault.
        raise
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


class OutputFile:
    """Grows as a partial file, in whole pieces. Then it is published, discarded or left."""

    def __init__(self, path: Path, force: bool = True) -> None:
        check_free(path, force=True)
        self.path = path
        self._file: FileIO | None = None
        self.length = self._nudged = 0
        self.is_published = False
        self._is_begun_anew = False  # Whether all that the partial file holds is from this run.
        with explained(path):
            self.partial = beside(path, PARTIAL)
            self.marker = Marker(path)
        try:
            if not force:
                self.check_free()
        except InputError:
            self.discard()
            raise

    def check_free(self) -> None:
        """Refuse to lose the output, a stopped run's boards, or a file that is not ours."""
        with explained(self.path):
            if self.marker.has_receipts() and (holds_data(self.partial) or holds_data(self.path)):
                raise InputError(
                    f"{self.path} already exists, and is unfinished. "
                    "Carry on with --resume, or start again with --force."
                )
            self.check_partial()
        check_free(self.path, force=False)

    def check_partial(self) -> None:
        if holds_data(self.partial):
            why = ": it has what a stopped run wrote" if self.marker.was_set else ""
            raise InputError(f"{self.partial} is in the way{why}. Move it, or use --force.")

    def open(self, length: int = 0) -> FileIO:
        """Begin to write, after so many bytes of what is there."""
        if not self.marker.is_set():
            self.marker.set()
        self._close_file()
        self._file = FileIO(self.partial, "a")
        self._is_begun_anew = length == 0
        self.length = self._nudged = self._file.truncate(length)
        if self.path.exists():
            shutil.copymode(self.path, self.partial)
        return self._file

    def write(self, piece: bytes) -> None:
        with explained(self.path):
            file = self._file or self.open()
            append(file, piece)
        self.length += len(piece)
        if self.length - self._nudged > _BYTES_BETWEEN_NUDGES and hasattr(os, "posix_fadvise"):
            # This starts the disk on its work, so that `publish` has little to wait for.
            os.posix_fadvise(file.fileno(), self._nudged, 0, os.POSIX_FADV_DONTNEED)
            self._nudged = self.length

    def close(self, keep: bool, whole: bool = True) -> None:
        """Publish it, if it is to be kept and there was a piece. Only a whole one replaces data."""
        with explained(self.path):
            try:
                if self._file and keep and (whole or not holds_data(self.path)):
                    if self.marker.was_set and not whole:
                        self.marker.set()  # The marker was about the old file.
                    self.publish(whole)
                else:
                    self.discard()
            finally:
                self.leave()

    def cut_to(self, length: int) -> None:
        assert self._file
        self.length = self._file.truncate(length)

    def publish(self, is_whole: bool) -> None:
        """Give the file its own name. Unless it is whole, the marker stays."""
        assert self._file
        # Or a power cut could leave a long file short and unmarked, or neither old nor new whole.
        if is_whole and (self._nudged or holds_data(self.path)):
            os.fsync(self._file.fileno())
        self._file.close()
        self.partial.replace(self.path.resolve())
        self.is_published = True
        self.marker.release(keep=not is_whole)

    def discard(self) -> None:
        """Leave the output as it was before. An earlier run's partial file is never removed."""
        self._close_file()  # Windows cannot remove a file that is open.
        if self._is_begun_anew:
            self.partial.unlink(missing_ok=True)
        is_anything_left = self.path.exists() or not self._is_begun_anew
        self.marker.release(keep=self.marker.was_set and is_anything_left)

    def leave(self) -> None:
        """Let go of both files as they are."""
        self._close_file()
        self.marker.release(keep=True)

    def _close_file(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()


class Device:
    """Something like a pipe. It is opened for the first piece, and nothing can be taken back."""

    is_published = True

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: FileIO | None = None

    def write(self, piece: bytes) -> None:
        with explained(self._path):
            self._file = self._file or FileIO(self._path, "w")
            append(self._file, piece)

    def close(self, keep: bool, whole: bool = True) -> None:
        if self._file:
            self._file.close()


def file_or_device(path: Path, force: bool) -> OutputFile | Device:
    if not is_device(path):
        return OutputFile(path, force)
    check_free(path, force)
    return Device(path)


class NumberedFiles:
    """A folder in which each piece is a file. Only files named as ours are ever replaced.

    With `draft`, or if there is anything to replace, they wait in a hidden folder until the end.
    """

    def __init__(self, path: Path, force: bool, draft: bool, suffix: str, most: int = 0) -> None:
        self._path, self._suffix = path, suffix
        self._digits = max(6, len(str(most - 1)))  # So that they sort in order.
        self._count = 0
        self.is_published = False
        self._force = force
        self._marker: Marker | None = None
        with explained(path):
            if not path.is_dir():
                check_free(path, force)
                if path.exists() and not path.is_file():
                    raise InputError(f"Cannot write {path}: a batch in this format needs a folder.")
            else:
                self._check_no_old_files()
            home = path if path.is_dir() else path.parent
            draft |= any(map(holds_data, self.replaced_files()))
        self._draft = home / f".noguess-{os.urandom(8).hex()}" if draft else None

    def replaced_files(self) -> list[Path]:
        return list(self._old_files()) if self._path.is_dir() else [self._path]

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

    def close(self, keep: bool, whole: bool = True) -> None:
        """A folder that is not `whole` is left marked as unfinished."""
        is_marked = True
        with explained(self._path):
            try:
                if self._draft and keep and whole and self._count:
                    self._make_way()
                    for file in list(self._draft.iterdir()):
                        file.replace(self._path / file.name)
                is_marked = not whole
            finally:
                if self._draft:
                    shutil.rmtree(self._draft, ignore_errors=True)
                if self._marker:
                    self._marker.release(keep=is_marked)

    def _make_way(self) -> None:
        """What is left of an older, longer batch would be read as part of this one."""
        if self._path.is_file():
            self._path.unlink()
        self._path.mkdir(exist_ok=True)
        marker = Marker(self._path)
        try:
            self._check_no_old_files()  # Again, as another run may have got there first.
        except InputError:
            marker.release(keep=True)
            raise
        self._marker = marker
        marker.set()
        self.is_published = True
        for file in list(self._old_files()):
            file.unlink()

    def _check_no_old_files(self) -> None:
        if not self._force and any(self._old_files()):
            raise InputError(
                f"{self._path} already holds numbered {self._suffix} files. {_USE_FORCE}"
            )

    def _old_files(self) -> Iterator[Path]:
        ours = re.compile(r"[0-9]{6,}" + re.escape(self._suffix))
        return (file for file in self._path.iterdir() if ours.fullmatch(file.name))
