"""NumPy's `.npz`: `layouts` is (count, height, width) and true at mines; `starts` is (count, 2).

With givens or holes, `starts` is like `layouts`, and true at each board's start or givens: an older
release refuses that, where it would pass by a new array. The arrays in `_RULES` then have a boolean
for each board, and `outline` is true for a cell.

Any other array of boards is read too, from `.npz` or `.npy`. Nothing is ever unpickled.
"""

import io
import math
import tempfile
import tokenize
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from noguess.formats.interface import Format, Holds, Keeps, Parts, Reader
from noguess.formats.source import Source, joined_files
from noguess.model import packing
from noguess.model.board import Board, rules_of
from noguess.model.errors import InputError
from noguess.model.packed import PackedBoards
from noguess.model.shape import Mask, Shape, shape_of
from noguess.notation.content import Content, Found, attempt
from noguess.notation.legends import AMBIGUOUS
from noguess.notation.lines import MAX_TEXT

_CELLS_AT_A_TIME = 1 << 20
_END_RECORD_SIZE = 22  # Of a zip archive, before its comment.
_MASKS = ("layouts", "layout", "masks", "mask", "mines")  # Names that settle what 1 means.
_RULES = ("has_givens", "paper", "tells_total")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError)
_DAMAGE_TO_ARRAY = (ValueError, SyntaxError, TypeError, OverflowError, tokenize.TokenError)


def _serialise(parts: Parts) -> Iterator[bytes]:
    shape, count = shape_of(next(iter(parts))[0]), sum(map(len, parts))
    step = max(1, _CELLS_AT_A_TIME // shape.size)

    def slices() -> Iterator[Sequence[Board]]:
        return (part[at : at + step] for part in parts for at in range(0, len(part), step))

    with tempfile.SpooledTemporaryFile(_CELLS_AT_A_TIME) as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            size = count, shape.height, shape.width
            _write(archive, "layouts", "|b1", size, map(_layouts, slices()))
            rules = np.concatenate([_rules(boards) for boards in slices()])
            if shape.holes or rules[:, 0].any():
                _write(archive, "starts", "|b1", size, map(_opened, slices()))
                _write(archive, "outline", "|b1", size[1:], [~shape.is_hole])
                for name, column in zip(_RULES, rules.T, strict=True):
                    _write(archive, name, "|b1", (count,), [column])
            else:
                _write(archive, "starts", "<i4", (count, 2), map(_starts, slices()))
        file.seek(0)
        while piece := file.read(_CELLS_AT_A_TIME):
            yield piece


def _write(
    archive: zipfile.ZipFile, name: str, kind: str, size: tuple[int, ...], parts: Iterable[Any]
) -> None:
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        npy.write_array_header_1_0(member, {"descr": kind, "fortran_order": False, "shape": size})
        for part in parts:
            member.write(np.asarray(part, kind).tobytes())


def _layouts(boards: Any) -> Any:
    if isinstance(boards, PackedBoards):
        return packing.unpack(boards.shape, boards.words)
    return [board.layout for board in boards]


def _starts(boards: Any) -> Any:
    if isinstance(boards, PackedBoards):
        cells = np.stack(np.divmod(boards.starts, boards.shape.width), axis=1)
        return np.where(boards.starts[:, None] < 0, -1, cells)
    return [board.start or (-1, -1) for board in boards]


def _opened(boards: Sequence[Board]) -> Mask:
    if isinstance(boards, PackedBoards):
        return boards.is_given
    return np.concatenate([PackedBoards.packing([board]).is_given for board in boards])


def _rules(boards: Sequence[Board]) -> Mask:
    """A row of `_RULES` for each."""
    if isinstance(boards, PackedBoards):
        return np.tile([boards.givens is not None, *boards.rules], (len(boards), 1))
    return np.array([(board.given is not None, *rules_of(board)) for board in boards])


class _Array:
    """An array in a file, whose size is known before anything is allocated for it."""

    def __init__(self, file: IO[bytes]) -> None:
        is_first = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first else npy.read_array_header_2_0
        self.size, self._by_columns, self.kind = read_header(file)
        self._file = file

    def slices(self, each: tuple[int, ...], step: int) -> Iterator[NDArray[Any]]:
        """Its items, which each have this size, so many at a time."""
        if self.kind.kind not in "biuf":
            raise InputError(f"The array must hold booleans or numbers, not {self.kind}.")
        count = math.prod(self.size) // math.prod(each)
        if self._by_columns:
            if math.prod(self.size) * self.kind.itemsize > MAX_TEXT:
                raise InputError("The array is big and in Fortran order. Save it in C order.")
            whole = (
                self._take(math.prod(self.size)).reshape(self.size, order="F").reshape(-1, *each)
            )
            yield from (whole[at : at + step] for at in range(0, count, step))
            return
        for at in range(0, count, step):
            yield self._take(min(step, count - at) * math.prod(each)).reshape(-1, *each)

    def _take(self, count: int) -> NDArray[Any]:
        if len(data := self._file.read(count * self.kind.itemsize)) < count * self.kind.itemsize:
            raise InputError("The array is cut short.")
        return np.frombuffer(data, self.kind)


def _read(source: Source) -> Iterator[Found]:
    is_mask = source.format == "mask"
    try:
        if source.head.startswith(npy.MAGIC_PREFIX):
            stream = source.stream()
            while stream.peek(1):  # NumPy can save one array after another in a file.
                yield from _boards(_Array(stream), None, is_mask)
            return
        with source.file() as file, zipfile.ZipFile(file) as archive:
            if not _fills(archive, file):
                raise joined_files("npz")
            names = [name[:-4] for name in archive.namelist() if name.endswith(".npy")]
            if {"layouts", "starts", "outline", *_RULES} <= set(names):
                yield from _outlined_boards(lambda name: _Array(archive.open(f"{name}.npy")))
                return
            name = _chosen([name for name in names if name not in ("starts", "start")])
            starts = next((f"{name}.npy" for name in ("starts", "start") if name in names), None)
            yield from _boards(
                _Array(archive.open(f"{name}.npy")),
                _Array(archive.open(starts)) if starts else None,
                is_mask or name in _MASKS,
            )
    except InputError:
        raise
    except (*_DAMAGE, *_DAMAGE_TO_ARRAY) as error:
        raise InputError(f"This is not a sound .npz or .npy file ({error}).") from None


def _fills(archive: zipfile.ZipFile, file: IO[bytes]) -> bool:
    """Whether the archive is all of the file. `zipfile` passes by what comes before or after."""
    file.seek(-_END_RECORD_SIZE - len(archive.comment), io.SEEK_END)
    first = min((member.header_offset for member in archive.infolist()), default=0)
    return first == 0 and file.read(4) == b"PK\5\6"


def _chosen(names: list[str]) -> str:
    for name in (*_MASKS[:-1], "boards", "board", _MASKS[-1]):
        if name in names:
            return name
    if not names:
        raise InputError("This is a zip archive with no arrays. Unpack it, or save a sheet as CSV.")
    if len(names) != 1:
        raise InputError(f"It holds {len(names)} arrays, and none of them is named layouts.")
    return names[0]


def _boards(layouts: _Array, starts: _Array | None, is_mask: bool) -> Iterator[Found]:
    if len(layouts.size) not in (2, 3) or min(layouts.size) < 0:
        raise InputError(f"The array must be (count, height, width), but is {layouts.size}.")
    *counted, height, width = layouts.size
    shape, count = Shape(width, height), math.prod(counted)
    if starts and starts.size not in ((count, 2), (*counted, 2)):
        raise InputError(f"starts must be ({count}, 2), for row and column, but is {starts.size}.")
    step = max(1, _CELLS_AT_A_TIME // max(shape.size, 64))
    start_slices = starts.slices((2,), step) if starts else None
    for values in layouts.slices((height, width), step):
        cells = next(start_slices) if start_slices else np.full((len(values), 2), -1)
        is_mask |= values.dtype == np.bool_
        if is_mask and (boards := _packed(shape, values, cells)):
            yield Found(0, boards)
        else:
            pairs = zip(values, cells.tolist(), strict=True)
            yield from (attempt(0, _board, grid, cell, is_mask) for grid, cell in pairs)


def _outlined_boards(array: Callable[[str], _Array]) -> Iterator[Found]:
    """The boards of a file that has an outline and rules, and a grid of starts for each board."""
    size = array("layouts").size
    if len(size) != 3 or min(size) < 0:
        raise InputError(f"layouts must be (count, height, width), but is {size}.")
    sizes = {"layouts": size, "starts": size} | dict.fromkeys(_RULES, size[:1])
    for name, wanted in (sizes | {"outline": size[1:]}).items():
        if array(name).size != wanted or array(name).kind != np.bool_:
            raise InputError(f"{name} must be an array of booleans whose shape is {wanted}.")
    step = max(1, _CELLS_AT_A_TIME // Shape(size[2], size[1]).size)
    outline = next(array("outline").slices(size[1:], 1))[0]
    for columns in zip(*(array(name).slices(sizes[name][1:], step) for name in sizes), strict=True):
        yield from (attempt(0, _outlined, outline, *row) for row in zip(*columns, strict=True))


def _outlined(
    outline: Mask, layout: Mask, opened: Mask, has_givens: bool, paper: bool, tells_total: bool
) -> Board:
    cells: Any = np.argwhere(opened).tolist()
    start = cells if has_givens or cells[1:] else cells[0] if cells else None
    return Board.from_array(
        layout, start, outline=outline, paper=bool(paper), tells_total=bool(tells_total)
    )


def _packed(shape: Shape, values: NDArray[Any], cells: NDArray[Any]) -> PackedBoards | None:
    """None if anything is amiss, which the boards will then say one by one."""
    layouts, lacking = values != 0, (cells == -1).all(axis=1)
    inside = ((cells >= 0) & (cells < (shape.height, shape.width))).all(axis=1)
    if cells.dtype.kind not in "iu" or not (inside | lacking).all() or (layouts != values).any():
        return None
    rows, columns = cells.astype(np.int32).T
    if (layouts[np.arange(len(layouts)), rows, columns] & inside).any():
        return None
    starts = np.where(lacking, np.int32(-1), rows * shape.width + columns)
    return PackedBoards.of(shape, packing.pack(shape, layouts), starts)


def _board(values: NDArray[Any], cell: list[float], is_mask: bool) -> Content:
    whole: Any = [int(part) if float(part).is_integer() else part for part in cell]
    start = None if whole == [-1, -1] else whole
    mines = (values == -1) | (values == 9)
    if not mines.any() and np.isin(values, (0, 1)).all():
        if values.any() and not is_mask:
            raise InputError(AMBIGUOUS)
        return Board.from_array(values, start)
    board = Board.from_array(mines, start)
    if (wrong := ~mines & (values != board.numbers)).any():
        row, column = shape_of(board).cell(int(wrong.argmax()))
        raise InputError(
            f"The numbers contradict the mines: cell {row},{column} shows {values[row, column]}, "
            f"but it is next to {board.numbers[row, column]}."
        )
    return board


NPZ = Format(
    "npz",
    _serialise,
    Holds.WHOLE,
    Keeps.GIVENS,
    (".npz",),
    binary=True,
    holds_holes=True,
    one_size=True,
)
READER = Reader(lambda source: source.head.startswith((b"PK\3\4", npy.MAGIC_PREFIX)), _read)
