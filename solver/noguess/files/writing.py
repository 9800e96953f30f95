"""Writing boards in any format, and the results of any bulk job."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from noguess.files.blocks import BlockWriter
from noguess.files.losses import Losses
from noguess.files.output import Device, NumberedFiles, OutputFile, explained, file_or_device
from noguess.files.results import Result
from noguess.formats.interface import Format, Holds
from noguess.formats.registry import all_formats, choose_format
from noguess.formats.source import PathLike, as_path
from noguess.model.batch import Batch, packed_in
from noguess.model.board import Board, check_board
from noguess.model.errors import GaveUpError, InputError, is_iterable, yes_or_no
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Shape, shape_of

Writable = Board | Position | Iterable[Board | Position]

_SPOOLED_IN_MEMORY = 1 << 22
_SECONDS_FOR_LAST_BLOCKS = 0.6  # After Ctrl-C.


class RefusedError(InputError):
    """The format cannot hold this board. Nothing of it was written, and others still can be."""


def write(
    boards: Writable, path: PathLike, format: str | None = None, *, force: bool = False
) -> None:
    """Write boards or positions in a format: by default, whichever the path's extension names.

    A format that holds one board writes several as a folder of numbered files. One that loses the
    start, the givens or the mines gives a UserWarning. Data is replaced only with `force`, and only
    once the new data is whole.
    """
    from noguess.generation.run import BoardStream, remaining_batches

    force = yes_or_no(force, "force")
    target = path if isinstance(path, str) else as_path(path)  # A final slash names a folder.
    with Writer(target, format, force, draft=True) as writer:
        for some in remaining_batches(boards) if isinstance(boards, BoardStream) else [boards]:
            writer.write(some)
    for loss in writer.losses.major():
        warnings.warn(loss, stacklevel=2)


class Writer:
    """Takes boards or results piece by piece: for a path, an open output, or a function of bytes.

    However its `with` block ends, the boards that it took are kept. With `draft`, or if they are to
    replace data, they are kept only if it ends well, and until then the path is left alone. `count`
    and `shape`, if known, let it refuse at once what it would have to refuse later.
    """

    def __init__(
        self,
        target: PathLike | OutputFile | Callable[[bytes], object],
        format: str | Format | None = None,
        force: bool = False,
        *,
        draft: bool = False,
        count: int = 0,
        shape: Shape | None = None,
        threads: int = 1,
    ) -> None:
        names_folder = isinstance(target, str) and target.endswith(("/", os.sep))
        target = target if callable(target) or isinstance(target, OutputFile) else as_path(target)
        path = target if isinstance(target, Path) else None
        self.format = format if isinstance(format, Format) else choose_format(format, path)
        self.losses = Losses(self.format)
        self.count = 0  # Of the boards and positions taken so far.
        self._target, self._force, self._draft = target, force, draft
        self._shape = shape
        self._parts: _Spool | None = None  # All the boards of a whole-file format.
        self._only: bytes | None = None  # A file, unless a second board makes it a folder's first.
        file = target if isinstance(target, OutputFile) else None
        self._sink: OutputFile | Device | NumberedFiles | None = file
        self.is_wanted = True  # If not, it is dropped in the end, where that can be done.

        self.format.prepare()
        self._blocks = BlockWriter(
            self.format,
            self._put,
            threads,
            getattr(file, "vouching", None),
            bool(file and file.length),
        )
        self.format.check_count(count)
        if shape:
            self.format.check_shape(shape)
        is_folder = names_folder or (isinstance(target, Path) and os.path.isdir(target))  # noqa: PTH112
        if self.format.holds is Holds.ONE and (count > 1 or is_folder):
            self._sink = self._folder(count)
        elif names_folder:
            raise InputError(
                f"{target}{os.sep} names a folder, but {self.format.name} is written as one file."
            )
        elif isinstance(target, Path):
            self._sink = file_or_device(target, force)

    def write(self, boards: Writable | Result) -> None:
        if isinstance(boards, Result):
            if isinstance(boards.content, PackedBoards):
                self.write(boards.content)
            else:
                self._blocks.write_report(boards)
                self.count += boards.progress.boards
            return
        if isinstance(boards, Batch):
            boards = packed_in(boards)
        if isinstance(boards, PackedBoards) and self.format.holds is not Holds.ONE:
            if boards:
                self._take(boards)
            return
        for item in boards if is_iterable(boards) else [boards]:
            if isinstance(item, Position):
                self._take_position(item)
            else:
                self._take([check_board(item)])

    def flush(self) -> None:
        self._blocks.flush()

    def replaced_files(self) -> list[Path]:
        """Those that the boards so far would take the place of, if they exist."""
        if isinstance(self._sink, NumberedFiles):
            return self._sink.replaced_files()
        return [self._target] if isinstance(self._target, Path) else []

    @property
    def is_published(self) -> bool:
        """Whether the target has the boards, once the `with` block has ended."""
        return self._sink is None or self._sink.is_published

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        is_stream, is_whole, is_ended = self.format.holds is Holds.STREAM, False, False
        try:
            try:
                if failure is None or (self.count and not (self._draft or is_stream)):
                    self._finish()
                    is_whole, is_ended = failure is None, True
            finally:
                if is_stream and self.count and not (is_ended or self._draft):
                    is_ended = self._end_early()
        finally:
            self._blocks.stop()
            if self._parts:
                self._parts.file.close()
            if self._sink:
                is_readable = is_stream and not (self.format.container or self._draft)
                self._sink.close((is_ended or is_readable) and self.is_wanted, is_whole)

    def _end_early(self) -> bool:
        """Keep what can be kept, and say whether it makes a valid file."""
        is_interrupted = isinstance(sys.exception(), KeyboardInterrupt)
        with suppress(InputError, GaveUpError):  # The first failure is the one to report.
            self._blocks.flush(_SECONDS_FOR_LAST_BLOCKS if is_interrupted else None)
        self._blocks.stop()
        with suppress(InputError):  # There may be no room even for a footer.
            self._blocks.end()
            return True
        return False

    def _take(self, boards: Sequence[Board]) -> None:
        self._admit(shape_of(boards[0]), len(boards))
        if self.format.holds is Holds.WHOLE:
            with explained("a temporary file"):
                self._parts = self._parts or _Spool()
                self._parts.append(boards)
        elif self.format.holds is Holds.ONE:
            with _refusing():
                content = b"".join(self.format.serialise([boards]))
            self._put_file(content)
        else:
            self._blocks.write(boards)
        self.losses.add(boards, self.count)
        self.count += len(boards)

    def _take_position(self, position: Position) -> None:
        if not self.format.serialise_position or self.format.holds is Holds.WHOLE:
            able = ", ".join(each.name for each in all_formats() if each.serialise_position)
            raise RefusedError(
                f"This is a position, which does not say where the mines are, and "
                f"{self.format.name} needs them. These formats hold positions: {able}. "
                "Or solve it as a paper puzzle, with convert --paper."
            )
        self._admit(shape_of(position), 1)
        with _refusing():
            self.format.check_position(position)
            content = self.format.serialise_position(position)
        put = self._put_file if self.format.holds is Holds.ONE else self._blocks.write_bytes
        put(content)
        self.losses.warn_of(position)
        self.count += 1

    def _admit(self, shape: Shape, count: int) -> None:
        self.format.check_count(self.count + count)
        with _refusing():
            self.format.check_shape(shape)
        self._shape = self._shape or shape
        if self.format.one_size and shape != self._shape:
            kind, before = "size", str(self._shape)
            if str(shape) == before:
                kind, before = "outline", "one with other holes"
            raise RefusedError(
                f"{self.format.name} holds boards of one {kind}, and this {shape} board follows "
                f"{before}. Write it to another file, or choose another format, such as jsonl."
            )

    def _put(self, piece: bytes) -> None:
        if self._sink:
            self._sink.write(piece)
        elif callable(self._target):
            self._target(piece)

    def _put_file(self, content: bytes) -> None:
        if not isinstance(self._sink, NumberedFiles):
            if self._only is None:
                self._only = content
                return
            first, self._only = self._only, None
            if self._sink:
                self._sink.close(keep=False)
            self._sink = self._folder()
            self._put(first)
        self._put(content)

    def _folder(self, count: int = 0) -> NumberedFiles:
        if not isinstance(self._target, Path):
            raise InputError(
                f"{self.format.name} holds one board, so a batch is written as numbered files. "
                "Name a folder for them with --output."
            )
        suffix = (*self.format.extensions, self.format.suffix)[0]
        return NumberedFiles(self._target, self._force, self._draft, suffix, count)

    def _finish(self) -> None:
        if self._only is not None:
            self._put(self._only)
        elif self._parts:
            with explained("a temporary file"):  # The output explains its own failures.
                for piece in self.format.serialise(self._parts):
                    self._put(piece)
        elif self.format.holds is Holds.STREAM:
            self._blocks.flush()
            self._blocks.end()
            self._put(b"")  # Even no boards make a file.
        elif not self.count:
            raise InputError(f"There are no boards to write, and {self.format.name} needs one.")


@contextmanager
def _refusing() -> Iterator[None]:
    """For work that writes nothing, and so may fail without harm to the rest."""
    try:
        yield
    except InputError as error:
        raise RefusedError(str(error)) from None


class _Spool:
    """Boards that wait on disk, for a format that must count them all before it can begin."""

    def __init__(self) -> None:
        import tempfile

        self.file = tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY)  # noqa: SIM115
        self._count = 0

    def append(self, part: Sequence[Board]) -> None:
        import pickle

        self.file.write(pickle.dumps(part))
        self._count += 1

    def __iter__(self) -> Iterator[Sequence[Board]]:
        import pickle

        self.file.seek(0)
        return (pickle.load(self.file) for _ in range(self._count))
