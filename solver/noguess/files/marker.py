"""How an output is known to be unfinished, and how only one run at a time may write it.

An output FILE grows as FILE.partial, and gets its own name only when its run ends. Beside it is the
marker FILE.unfinished, which the run holds locked. The marker goes once the output is whole.
"""

import errno
import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

from noguess.model.errors import InputError

MARKER, PARTIAL = ".unfinished", ".partial"
# A marker's first line is one of these. They tell it from a user's file, so they must not change.
REDO = "To make it whole, run the command again with --force."
RESUME = "To finish it, run the same command with --resume."

_LONGEST_NAME = 240  # Bytes, to leave room for an ending within the usual limit of 255.
_ours: set[Path] = set()  # Markers that this process made, and holds.


class UnfinishedError(InputError):
    """The boards that were read are sound, but their run meant to write more."""


def beside(path: Path, ending: str) -> Path:
    """The marker or the partial file of an output. A folder's marker is inside it."""
    path = Path(os.path.realpath(path))
    if path.is_dir():
        return path / ending
    name = os.fsencode(path.name)
    stem = path.name
    if len(name) > _LONGEST_NAME:
        import hashlib  # It is slow to load.

        stem = hashlib.sha256(name).hexdigest()
    return path.with_name(stem + ending)


def output_of(path: Path) -> Path | None:
    """If this is a marker or a partial file, the output that it belongs to."""
    if path.suffix not in (MARKER, PARTIAL):
        return None
    output = path.with_suffix("")
    return output if beside(output, MARKER).is_file() else None


def why_unfinished(path: Path) -> UnfinishedError | None:
    """What a reader must be told of an output, if it is marked. A marker's first line says it."""
    try:
        marker = beside(path, MARKER)
        if marker in _ours:
            return None
        if not marker.is_file():
            return _why_incomplete(path) if path.is_dir() else None
        advice = _advice_in(marker)
    except OSError:
        return None
    if not advice:
        return None
    if path.exists() and (partial := beside(path, PARTIAL)).exists():
        return UnfinishedError(
            f"{path} is the old {'data set' if path.is_dir() else 'file'}. The new one is "
            f"unfinished, in {partial}: its run was stopped, or is still going. {advice} "
            f"To keep the old one, delete {partial} and {marker}."
        )
    return UnfinishedError(
        f"{path} is unfinished: its run was stopped, or is still going. {advice}"
        + (f" To take it as it is, delete {marker}." if path.exists() else "")
    )


def _why_incomplete(folder: Path) -> UnfinishedError | None:
    """A receipt with no part shows that a folder has lost one, perhaps in being copied."""
    stems = {file.name.partition(".")[0] for file in folder.glob("part-*")}
    for receipt in sorted(folder.glob(".part-*.receipt")):
        if (stem := receipt.stem[1:]) not in stems:
            return UnfinishedError(
                f"{folder} is unfinished: it has lost {stem}. {RESUME} "
                f"To take it as it is, delete {receipt}."
            )
    return None


def _advice_in(marker: Path) -> str | None:
    with marker.open(errors="replace") as file:
        line = file.readline(200).strip()
    return line if line in (REDO, RESUME) else None


class Marker:
    """The sole right to write an output. The system lets go of it if the process is killed."""

    def __init__(self, output: Path) -> None:
        self.path = beside(output, MARKER)
        while True:
            self.file = FileIO(self.path, "a+")
            if not _lock(self.file):
                self.file.close()
                raise InputError(
                    f"Another run is writing {output}. Wait for it to end, or choose another name."
                )
            with suppress(FileNotFoundError):  # Its last holder may have removed it meanwhile.
                if os.path.samestat(os.fstat(self.file.fileno()), self.path.stat()):
                    break
            self.file.close()
        self.was_set = self.is_set()
        if not self.was_set:
            _ours.add(self.path)
        elif not self.advice():
            self.file.close()
            raise InputError(f"{self.path} is in the way. Move it, or choose another name.")

    def is_set(self) -> bool:
        """An empty marker is only a lock."""
        return os.fstat(self.file.fileno()).st_size > 0

    def advice(self) -> str | None:
        return _advice_in(self.path)

    def has_receipts(self) -> bool:
        """Whether it goes on past its advice and a plan, to vouch for boards. See `journal`."""
        with self.path.open("rb") as file:
            return all(file.readline(1 << 16) for _ in range(3))

    def set(self, advice: str = REDO) -> None:
        self.file.truncate(0)
        append(self.file, f"{advice}\n".encode())

    def release(self, keep: bool) -> None:
        if self.file.closed:
            return
        _ours.discard(self.path)
        with self.file:
            if keep and self.is_set():
                return
            try:
                self.path.unlink(missing_ok=True)  # While it is locked, so that no run takes it.
            except PermissionError:  # Windows cannot remove a file that is open.
                self.file.truncate(0)
                self.file.close()
                with suppress(PermissionError):  # Another run has it now. Empty, it marks nothing.
                    self.path.unlink(missing_ok=True)


def append(file: FileIO, piece: bytes) -> None:
    """Write all of a piece or, on a full disk or Ctrl-C, none of it."""
    length = os.fstat(file.fileno()).st_size
    try:
        rest = memoryview(piece)
        while rest:
            rest = rest[file.write(rest) :]
    except BaseException:
        with suppress(OSError):  # Pipes and devices cannot be cut.
            file.truncate(length)
        raise


def _lock(file: FileIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(1 << 30)  # A byte past the end, so that the text can still be read.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:  # Any other means a file system with no locks, so go without.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True
