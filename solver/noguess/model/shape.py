"""Which cells exist, and which are neighbours.

Users name a cell as (row, column). Inside, it is often its *cell number*, `row * width + column`.
"""

import functools
import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError, brief

Cell = tuple[int, int]
Mask = NDArray[np.bool_]

MAX_CELLS = 1_000_000

_AROUND = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]


@dataclass(frozen=True)
class Shape:
    """A grid in which a cell has up to eight neighbours."""

    width: int
    height: int

    def __post_init__(self) -> None:
        if self.width < 1 or self.height < 1:
            raise InputError(f"A board needs at least one row and one column, and {self} has not.")
        if self.size > MAX_CELLS:
            raise InputError(f"{self} is {self.size:,} cells, and the limit is {MAX_CELLS:,}.")

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Cell:
        return self.height // 2, self.width // 2

    @property
    def neighbours(self) -> NDArray[np.int32]:
        """Cell numbers, (size + 1, 8), padded with the spare cell `size`. Shared: never write."""
        return _neighbour_table(self)

    def check(self, cell: Any, role: str = "cell") -> Cell:
        """A user's cell as plain ints, or an error that calls it by its `role`."""
        try:
            row, column = map(operator.index, cell)
        except (TypeError, ValueError):
            raise InputError(
                f"The {role} must be (row, column) in whole numbers, not {brief(cell)}."
            ) from None
        if not (0 <= row < self.height and 0 <= column < self.width):
            raise InputError(
                f"The {role} {row},{column} is off the {self} board. Cells are ROW,COL, "
                f"with rows from 0 to {self.height - 1} and columns from 0 to {self.width - 1}."
            )
        return row, column

    def number(self, cell: Cell) -> int:
        return cell[0] * self.width + cell[1]

    def cell(self, number: int) -> Cell:
        return divmod(int(number), self.width)

    def cells(self, numbers: NDArray[np.integer[Any]]) -> Iterable[Cell]:
        rows, columns = np.divmod(numbers, self.width)
        return zip(rows.tolist(), columns.tolist(), strict=True)

    def around(self, number: int) -> list[int]:
        """The cell numbers of a cell's neighbours."""
        spare = self.size
        return [other for other in self.neighbours[number].tolist() if other != spare]

    def count_around(self, marked: Mask) -> NDArray[np.uint8]:
        """How many of each cell's neighbours are marked. Both arrays are (height, width)."""
        padded = np.zeros((self.height + 2, self.width + 2), np.uint8)
        padded[1:-1, 1:-1] = marked
        across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        block: NDArray[np.uint8] = across[:-2] + across[1:-1] + across[2:]
        return block - padded[1:-1, 1:-1]


def parse_cell(text: str, role: str, other_choices: str = "") -> Cell:
    """A cell as people type it. Whether it is on the board is for `Shape.check` to say."""
    found = re.fullmatch(r"[(\[]? ?(-?\d{1,18}) ?, ?(-?\d{1,18}) ?[)\]]?", text.strip())
    if not found:
        raise InputError(
            f"Cannot read the {role} {brief(text)}. Write ROW,COL, as in 3,4{other_choices}."
        )
    return int(found[1]), int(found[2])


@functools.lru_cache(maxsize=8)
def _neighbour_table(shape: Shape) -> NDArray[np.int32]:
    height, width, spare = shape.height, shape.width, shape.size
    padded = np.full((height + 2, width + 2), spare, np.int32)
    padded[1:-1, 1:-1] = np.arange(spare).reshape(height, width)
    table = np.full((spare + 1, len(_AROUND)), spare, np.int32)
    for place, (down, right) in enumerate(_AROUND):
        table[:spare, place] = padded[1 + down :, 1 + right :][:height, :width].ravel()
    return table
