"""A bulk job's inputs, cut into stretches that workers can take.

The records of a Parquet file or a long JSONL file are left `Unread`, for whoever works on them to
read. Any other format must be read from its beginning. That is done here, and its boards travel
packed.
"""

from __future__ import annotations

import stat
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, groupby, islice
from pathlib import Path

from noguess.files.blocks import LEAST_CELLS
from noguess.files.marker import why_unfinished
from noguess.files.reading import Item, called, is_pasted, items, located
from noguess.formats.source import as_path, files_under, opened
from noguess.model.board import Board
from noguess.model.errors import InputError
from noguess.model.packed import PackedBoards
from noguess.model.shape import shape_of
from noguess.notation.content import ReadOptions, Unread, View
from noguess.parallel.pool import WorkerPool

_ITEMS_READ_AHEAD = 64
_SECONDS_OF_SILENCE = 0.005  # After which a pipe's writer may be waiting for our answers.
_ITEMS_UNPACKED_AHEAD = 16  # Of a row group or a block. The rest are read when their turn comes.
_LEAST_CELLS_UNPACKED = 1 << 12  # Such a board takes as long to read as a large one.


class Stretch:
    """Some entries in a row. A slice of it is another."""

    def __init__(self, items: list[Item]) -> None:
        self._items, self._length = items, sum(item.size for item in items)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __getitem__(self, some: slice) -> Stretch:
        start, stop, _ = some.indices(self._length)
        kept = []
        for item in self._items:
            if start < item.size and stop > 0:
                kept.append(item.part(max(start, 0), stop))
            start, stop = start - item.size, stop - item.size
        return Stretch(kept)


class Inputs:
    """What a command was given to read. It can be gone through once."""

    def __init__(self, names: Sequence[str], options: ReadOptions, is_awaited: bool) -> None:
        """`is_awaited` says that whoever writes to us may wait for the answers before going on."""
        self._names, self._options = names, options
        self._files = [file for name in names for file in self._files_of(name)]
        self.pipe = next(filter(_is_pipe, names), None)
        self._is_awaited = is_awaited and self.pipe is not None
        self._items: Iterator[Item] = items(names, options._replace(leaves_unread=True))
        self.size: int | None = None  # Only Parquet says how many entries it has.
        if self._files and not self.pipe and all(file.suffix == ".parquet" for file in self._files):
            listed = list(self._items)
            self._items, self.size = iter(listed), sum(item.size for item in listed)

    def __iter__(self) -> Iterator[Item | None]:
        """A None says that the next item may be long in coming."""
        return _with_pauses(self._items) if self._is_awaited else self._items

    def first(self) -> Item | None:
        for item in self._items:
            self._items = chain([item], self._items)
            return next(_read(item.part(0, 1)))
        return None

    def described(self) -> str:
        """Words that differ if the inputs do, or if one of their files has been written to."""
        import hashlib

        facts: list[object] = list(self._names)
        for file in self._files:
            with suppress(OSError):
                facts += str(file), (about := file.stat()).st_size, about.st_mtime_ns
        # An unfinished input ends with an error, which moves every later entry on by one.
        named = set(map(Path, self._names))
        outputs = dict.fromkeys(file if file in named else file.parent for file in self._files)
        facts += (why_unfinished(path) is None for path in outputs)
        checksum = hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]
        more = f" and {len(self._names) - 1:,} more" if len(self._names) > 1 else ""
        return f"the input {called(self._names[0])}{more} (sizes and dates {checksum})"

    def _files_of(self, name: str) -> Iterator[Path]:
        with suppress(InputError):  # Reading it will say what is wrong.
            if name != "-" and not is_pasted(name, self._options.legend):
                yield from files_under(as_path(name))


def _is_pipe(name: str) -> bool:
    """Whether it can be read only once."""
    if name == "-":
        return True
    try:
        mode = Path(name).stat().st_mode
    except (OSError, ValueError):
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))


def _with_pauses(items: Iterator[Item]) -> Iterator[Item | None]:
    """Read on another thread, since nothing else can tell whether a read would wait."""
    from queue import Empty, Queue

    queue: Queue[Item | BaseException] = Queue(_ITEMS_READ_AHEAD)

    def read() -> None:
        try:
            while True:
                queue.put(next(items))
        except BaseException as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    while True:
        try:
            item = queue.get(timeout=_SECONDS_OF_SILENCE)
        except Empty:
            yield None
            item = queue.get()
        if isinstance(item, StopIteration):
            return
        if isinstance(item, BaseException):
            raise item
        yield item


def parts_of(items: Iterable[Item | None], size: int) -> Iterator[Stretch]:
    """Stretches of so many entries, still unread. Even no entries make a data set."""
    parts = filter(None, _stretches(filter(None, items), size, lambda item: 1))
    yield next(parts, Stretch([]))
    yield from parts


def blocks_of(
    items: Iterable[Item | None], skipped: int, cells: int, pool: WorkerPool
) -> Iterator[Stretch | None]:
    """The entries after the first few, read, in stretches of about so many cells."""
    return _stretches(_all_read(_after(items, skipped), pool), cells, _weight)


def cells_of(item: Item) -> int:
    """The size of each of its boards."""
    content = item.content.position if isinstance(item.content, View) else item.content
    if isinstance(content, PackedBoards):
        return content.shape.size
    return 0 if isinstance(content, InputError | Unread) else shape_of(content).size


def has_givens(item: Item) -> bool:
    content = item.content
    if isinstance(content, View):
        return content.is_puzzle
    if isinstance(content, PackedBoards):
        return content.givens is not None
    return isinstance(content, Board) and content.given is not None


def _weight(item: Item) -> int:
    is_packed = isinstance(item.content, PackedBoards)
    return max(cells_of(item), LEAST_CELLS if is_packed else _LEAST_CELLS_UNPACKED)


def _stretches(
    items: Iterable[Item | None], room: int, weigh: Callable[[Item], int]
) -> Iterator[Stretch | None]:
    held: list[Item] = []
    left = room
    for item in items:
        if item is None:
            yield from (Stretch(held), None)
            held, left = [], room
            continue
        weight, done = weigh(item), 0
        while done < item.size:
            held.append(some := item.part(done, done - (-left // weight)))
            done, left = done + some.size, left - some.size * weight
            if left <= 0:
                yield Stretch(held)
                held, left = [], room
    yield Stretch(held)


def _after(items: Iterable[Item | None], skipped: int) -> Iterator[Item | None]:
    for item in items:
        if item is None or skipped <= 0:
            yield item
            continue
        if skipped < item.size:
            yield item.part(skipped, item.size)
        skipped -= item.size


def _all_read(items: Iterable[Item | None], pool: WorkerPool) -> Iterator[Item | None]:
    def is_unread(item: Item | None) -> bool:
        return item is not None and isinstance(item.content, Unread)

    for are_unread, run in groupby(items, is_unread):
        if not are_unread:
            yield from run
            continue
        with closing(pool.local.map(_read_ahead, run)) as groups:
            yield from chain.from_iterable(groups)


def _read_ahead(item: Item, _: object) -> Iterable[Item]:
    return chain(list(islice(rest := _read(item), _ITEMS_UNPACKED_AHEAD)), rest)


def _read(item: Item) -> Iterator[Item]:
    if not isinstance(unread := item.content, Unread):
        yield item
        return
    place, path = item.place, Path(unread.path)
    if not (path.is_file() and path.stat().st_size == unread.length):
        raise InputError(
            f"A worker cannot see {path}, or the file has changed. "
            "Every worker must have it at that path, as on a shared disk."
        )
    with opened(path) as file:
        for (line, content), rows in unread.read(file, unread.rows):
            if isinstance(content, InputError):
                yield Item(item.source, place, located(content, item.source, line), line, rows - 1)
            else:
                yield Item(item.source, place, content, line)
            place += rows
