"""Users' files as lines of text, however they were saved, and within the limit on size."""

import codecs
import gzip
import io
import os
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from noguess.model.errors import InputError, brief
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line, line_of

PathLike = str | os.PathLike[str]

_HEAD = 1 << 17  # Enough for the longest MBF file, which only its length gives away.
_LINES_IN_HEAD = 200
# So that a program which feeds us records one by one is not kept waiting for its answers.
_PLAINLY_OURS = re.compile(rb'(\{"[ -~]*\}|# \d+x\d+/\d[ -~]*)\r?\n')
_GZIP = b"\x1f\x8b\x08"


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not (name := os.fspath(path)) or "\0" in name:
        raise InputError(f"Expected the path of a file, not {brief(path)}.")
    return Path(name)


def files_under(path: Path) -> Iterator[Path]:
    """The path itself or, for a folder, the files below it in sorted order, without hidden ones."""
    try:
        inside = sorted(path.iterdir())
    except OSError:  # It is a file, or else opening it will say what is wrong with it.
        yield path
        return
    for child in inside:
        # A link to a folder could lead round in a circle, and a pipe might never speak.
        if not child.name.startswith("."):
            if child.is_file():
                yield child
            elif child.is_dir() and not child.is_symlink():
                yield from files_under(child)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror or error}.") from None


class Source:
    """A stream whose beginning can be looked at before it is read, once, as bytes or as lines."""

    def __init__(self, stream: BinaryIO, name: str = "", format: str | None = None) -> None:
        self.name = name
        self.format = format  # If the user named it.
        self.seekable = stream if stream.seekable() else None  # For a format that jumps about.
        self._rest = stream
        self.head = b""
        while len(self.head) < _HEAD and not _PLAINLY_OURS.match(self.head):
            try:
                piece = _some(stream, _HEAD - len(self.head))
            except InputError:  # Damaged gzip. It will say so again when its turn comes.
                if not self.head:
                    raise
                break
            if not piece:
                break
            self.head += piece
        self.encoding = _encoding(self.head)

    def unzipped(self) -> "Source":
        # An MBF file 31 wide and 139 high can begin in the same way, but has its own length.
        is_mbf = len(self.head) == 4 + 2 * int.from_bytes(self.head[2:4])
        if is_mbf or not self.head.startswith(_GZIP):
            return self
        stream = io.BufferedReader(_Unzipped(self.stream()))
        return Source(stream, self.name.removesuffix(".gz"), self.format)

    @contextmanager
    def file(self) -> Iterator[BinaryIO]:
        """The whole stream, in a form that can be read in any order."""
        if self.seekable:
            self.seekable.seek(0)
            yield self.seekable
            return
        with tempfile.TemporaryFile() as file:
            shutil.copyfileobj(self.stream(), file)
            file.seek(0)
            yield file

    def stream(self) -> io.BufferedReader:
        return rejoined(self.head, self._rest)

    def lines(self) -> Iterator[Line]:
        return lines_of(self.stream(), self.encoding)

    def whole(self) -> bytes:
        """All the bytes of a file that holds one board."""
        data, stream = bytearray(), self.stream()
        while piece := stream.read(_HEAD):
            data += piece
            if len(data) > MAX_TEXT:
                raise InputError(TOO_LONG)
        return bytes(data)

    def text(self) -> str:
        data = self.whole()
        if max(data.count(b"\n"), data.count(b"\r")) > 2 * MAX_LINES:  # A layout and a view.
            raise InputError(TOO_MANY_LINES)
        return "\n".join(line.text for line in lines_of(io.BytesIO(data), self.encoding))

    def is_text(self) -> bool:
        return not re.search(r"[\x00-\x08]", "".join(self.first_lines[:3]))

    @cached_property
    def first_lines(self) -> list[str]:
        """Some lines that are not blank. The last may be cut short."""
        lines = (line.text for line in lines_of(io.BytesIO(self.head), self.encoding) if line.text)
        return list(islice(lines, _LINES_IN_HEAD))


def rejoined(head: bytes, rest: BinaryIO) -> io.BufferedReader:
    """Bytes that were read already, and then the rest of their stream."""
    return io.BufferedReader(_Rejoined(head, rest), _HEAD)


def lines_of(stream: BinaryIO, encoding: str, first: int = 1) -> Iterator[Line]:
    """Each line, with any line endings."""
    # A byte that is not text shows up later, as a bad character with its line.
    with io.TextIOWrapper(stream, encoding, errors="replace") as text:
        for number, raw in enumerate(iter(lambda: text.readline(MAX_TEXT + 1), ""), first):
            if len(raw) > MAX_TEXT:
                raise InputError(TOO_LONG)
            yield line_of(number, raw)


def _encoding(head: bytes) -> str:
    opening = head[:2]
    if opening == codecs.BOM_UTF16_LE or (len(opening) == 2 and opening[0] and not opening[1]):
        return "utf-16-le"
    if opening == codecs.BOM_UTF16_BE or (len(opening) == 2 and opening[1] and not opening[0]):
        return "utf-16-be"
    return "utf-8"


def _some(stream: BinaryIO, most: int) -> bytes:
    """What has arrived, without waiting for more."""
    piece: bytes = getattr(stream, "read1", stream.read)(most)
    return piece


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece, self._head = self._head[: len(buffer)], self._head[len(buffer) :]
        piece = piece or _some(self._rest, len(buffer))
        buffer[: len(piece)] = piece
        return len(piece)


class _Unzipped(io.RawIOBase):
    def __init__(self, stream: BinaryIO) -> None:
        self._file = gzip.GzipFile(fileobj=stream, mode="rb")
        self._fault: InputError | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        """What comes before a fault is given out first, since its records are good."""
        view, filled = memoryview(buffer), 0
        try:
            while not self._fault and (count := self._file.readinto1(view[filled:])):
                if (filled := filled + count) == len(view):
                    break
        except EOFError:
            self._fault = InputError("The gzipped file is cut short, so its end is missing.")
        except (gzip.BadGzipFile, zlib.error) as error:
            self._fault = InputError(f"The gzipped file is damaged ({error}).")
        if self._fault and not filled:
            raise self._fault
        return filled
