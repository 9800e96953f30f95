"""Users' files as lines of text, however they were saved, and within the limit on size."""

import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import webencodings

from noguess.formats.cursor import Cursor
from noguess.model.errors import InputError, brief
from noguess.notation.content import NO_OPTIONS, ReadOptions
from noguess.notation.lines import MAX_LINES, MAX_TEXT, TOO_LONG, TOO_MANY_LINES, Line

PathLike = str | os.PathLike[str]

PLAN = ".plan"  # The file in which a folder of parts says what it was asked to hold.
OPEN_FILE = re.compile(r"/dev/std(in|out|err)$|/dev/fd/|/proc/")  # Names for a file that is open.

_HEAD = 1 << 17  # Enough for the longest MBF file, which only its length gives away.
_CHUNK = 1 << 20
_LINES_IN_HEAD = 200
# So that a program which feeds us records one by one is not kept waiting for its answers.
_PLAINLY_OURS = re.compile(rb'(\{"[ -~]*\}|# \d+x\d+/\d[ -~]*)\r?\n')
# What Spark, Hadoop and Dask put beside the parts of a data set. Other names with _ may be users'.
_BOOKKEEPING = re.compile(r"_(SUCCESS|(common_)?metadata|(started|committed)_(vacuum)?\d+)")
_PART = re.compile(r"^part-(\d{5,})(?=\.)")
_CONTROL = re.compile(r"[\x00-\x08]")
_GZIP = b"\x1f\x8b\x08"


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not (name := os.fspath(path)) or "\0" in name:
        raise InputError(f"Expected the path of a file, not {brief(path)}.")
    return Path(name)


def files_under(path: Path) -> Iterator[Path]:
    """The path itself or, for a folder, the files below it in sorted order.

    Hidden files are left out, and so is the bookkeeping of a data set.
    """
    try:
        inside = sorted(path.iterdir(), key=_in_order)
    except OSError:  # It is a file, or else opening it will say what is wrong with it.
        yield path
        return
    for child in inside:
        # A link to a folder could lead round in a circle, and a pipe might never speak.
        if not (child.name.startswith(".") or _BOOKKEEPING.fullmatch(child.name)):
            if child.is_file():
                yield child
            elif child.is_dir() and not child.is_symlink():
                yield from files_under(child)


def _in_order(path: Path) -> Path:
    """After part-99999 comes part-100000."""
    return path.with_name(_PART.sub(lambda part: f"part-{part[1]:0>20}", path.name))


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror or error}.") from None


def joined_files(kind: str) -> InputError:
    """For a format whose library would read one of them, and say nothing of the rest."""
    return InputError(
        f"This is more than one {kind} file, as if several were joined with cat. "
        "Give the separate files, or their folder."
    )


class Source:
    """A stream whose beginning can be looked at before it is read, once, as bytes or as lines."""

    def __init__(self, stream: BinaryIO, name: str = "", options: ReadOptions = NO_OPTIONS) -> None:
        self.name = name
        self.options = options
        self.format = options.format  # If the user named it.
        self.seekable = stream if stream.seekable() else None  # For a format that jumps about.
        # `read1` gives what has arrived, without waiting for more.
        self._rest: Iterator[bytes] = iter(
            partial(getattr(stream, "read1", stream.read), _CHUNK), b""
        )
        self._fault: InputError | None = None  # Damaged gzip, reported after what comes before it.
        self._begun = b""
        try:
            for chunk in self._rest:
                self._begun += chunk
                if len(self._begun) >= _HEAD or _PLAINLY_OURS.match(self._begun):
                    break
        except InputError as error:
            if not self._begun:
                raise
            self._fault = error
        self.head = self._begun[:_HEAD]

    def unzipped(self) -> "Source":
        # An MBF file 31 wide and 139 high can begin in the same way, but has its own length.
        is_mbf = len(self.head) == 4 + 2 * int.from_bytes(self.head[2:4])
        if is_mbf or not self.head.startswith(_GZIP):
            return self
        stream = io.BufferedReader(_ChunkStream(_unzipped(self.stream())))
        return Source(stream, self.name.removesuffix(".gz"), self.options)

    @contextmanager
    def file(self) -> Iterator[BinaryIO]:
        """The whole stream, in a form that can be read in any order."""
        if self.seekable:
            self.seekable.seek(0)
            yield self.seekable
            return
        import tempfile

        with tempfile.TemporaryFile() as file:
            file.writelines(self._chunks())
            file.seek(0)
            yield file

    def path_to_leave(self) -> Path | None:
        """Where workers will find the file, if its records may be left `Unread`."""
        is_ours_alone = self.name == "-" or OPEN_FILE.match(self.name)
        may_leave = self.options.leaves_unread and self.seekable and not is_ours_alone
        return Path(self.name).absolute() if may_leave and os.path.isfile(self.name) else None  # noqa: PTH113

    def stream(self) -> io.BufferedReader:
        return io.BufferedReader(_ChunkStream(self._chunks()))

    def cursor(self, line: int = 1) -> Cursor:
        return Cursor(_decoded(self._chunks()), line)

    def lines(self) -> Iterator[Line]:
        return self.cursor().lines()

    def whole(self) -> bytes:
        """All the bytes of a file that holds one board."""
        data = bytearray()
        for chunk in self._chunks():
            data += chunk
            if len(data) > MAX_TEXT:
                raise InputError(TOO_LONG)
        return bytes(data)

    def text(self) -> str:
        data = self.whole()
        if max(data.count(b"\n"), data.count(b"\r")) > 2 * MAX_LINES:  # A layout and a view.
            raise InputError(TOO_MANY_LINES)
        return "\n".join(line.text for line in Cursor(_decoded([data])).lines())

    @cached_property
    def is_text(self) -> bool:
        """A text may have a stray control character. Other files have many, if only at the top."""
        text = "".join(_decoded([self.head])).rstrip("\0") or "\0" * len(self.head)
        return all(100 * len(_CONTROL.findall(part)) <= len(part) for part in (text[:500], text))

    @cached_property
    def first_lines(self) -> list[str]:
        """Some lines that are not blank. The last may be cut short."""
        lines = (line.text for line in Cursor(_decoded([self.head])).lines() if line.text)
        return list(islice(lines, _LINES_IN_HEAD))

    def _chunks(self) -> Iterator[bytes]:
        yield self._begun
        if self._fault:
            raise self._fault
        yield from self._rest


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8, unless a byte-order mark says otherwise. A bad byte becomes a bad character."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, webencodings.iter_decode(chunks, "utf-8")[0])
    yield newlines.decode("", final=True)


def _unzipped(stream: BinaryIO) -> Iterator[bytes]:
    """What comes before a fault is given out first, since its records are good."""
    chunk, fault = bytearray(), ""
    try:
        with gzip.GzipFile(fileobj=stream, mode="rb") as file:
            while piece := file.read1(_CHUNK):
                chunk += piece
                if len(chunk) >= _CHUNK:
                    yield bytes(chunk)
                    chunk.clear()
    except EOFError:
        fault = "The gzipped file is cut short, so its end is missing."
    except (gzip.BadGzipFile, zlib.error) as error:
        fault = f"The gzipped file is damaged ({error})."
    if chunk:
        yield bytes(chunk)
    if fault:
        raise InputError(fault)


class _ChunkStream(io.RawIOBase):
    """Chunks as a file, for the libraries that want one."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._chunk = chunks, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._chunk or memoryview(next(self._chunks, b""))
        piece, self._chunk = chunk[: len(buffer)], chunk[len(buffer) :]
        buffer[: len(piece)] = piece
        return len(piece)
