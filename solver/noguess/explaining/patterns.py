"""The patterns that players know by name. They are clues side by side on a square grid.

A 1-2-1 and a 1-2-2-1 each hold a 1-2, which proves a mine, and single clues do the rest. So they
are found as proofs of two clues, and are no deeper, but a step that bears their name does it all.
"""

from typing import NamedTuple

from noguess.deduction.knowledge import Knowledge, Proof
from noguess.model.shape import Cell, Shape

_SQUARE_KINDS = ("grid", "torus")
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))


class Pattern(NamedTuple):
    clues: tuple[int, ...]  # In their line.
    needs: str  # What each still needs, as in "1-2-1".
    reduced: bool  # Whether they show higher numbers, since some of their mines are found.

    @property
    def name(self) -> str:
        return f"{self.needs} reduced" if self.reduced else self.needs


def pattern_of(proof: Proof, knowledge: Knowledge) -> Pattern | None:
    shape, says = knowledge.shape, knowledge.clues
    if len(proof.constraints) != 2 or proof.uses_total or shape.kind not in _SQUARE_KINDS:
        return None
    first, second = sorted(proof.clues, key=lambda clue: says[clue].mines)
    way = next((way for way in _SIDES if _moved(shape, first, way) == second), None)
    if way is None or says[first].mines != 1 or says[second].mines > 2:
        return None
    line = [first, second]
    if says[second].mines == 2:
        rest = _rest_of_line(knowledge, second, way)
        line += [] if first in rest else rest  # On a narrow torus, the line may come round again.
    needs = "-".join(str(says[clue].mines) for clue in line)
    reduced = any(knowledge.shown[clue] != says[clue].mines for clue in line)
    return Pattern(tuple(line), needs, reduced)


def with_whole_pattern(proof: Proof, knowledge: Knowledge) -> Proof:
    """If a proof begins a longer pattern, add the cells that the rest of its line then decides.

    The constraints stay the two that it needs at once.
    """
    pattern = pattern_of(proof, knowledge)
    if pattern is None or len(pattern.clues) == 2:
        return proof
    safe, mines = proof.safe, proof.mines
    for clue in reversed(pattern.clues):  # The 1-2's mine satisfies the far 1, and so on back.
        cells, needs = knowledge[clue].given(mines, safe)
        safe, mines = (safe, mines | cells) if needs else (safe | cells, mines)
    return Proof(proof.constraints, safe, mines)


def _rest_of_line(knowledge: Knowledge, two: int, way: Cell) -> list[int]:
    """The clues that make a 1-2 into a 1-2-1 or a 1-2-2-1, if any do."""
    shape, says = knowledge.shape, knowledge.clues

    def faces_wall(clue: int, side: Cell) -> bool:
        """Whether its undecided cells are the three along that side."""
        ahead = [(side[0] + along * way[0], side[1] + along * way[1]) for along in (-1, 0, 1)]
        return says[clue].cells == {_moved(shape, clue, offset) for offset in ahead}

    for side in (way[::-1], (-way[1], -way[0])):
        rest: list[int] = []
        clue = two
        while len(rest) < 2 and says[clue].mines == 2 and faces_wall(clue, side):
            after = _moved(shape, clue, way)
            if after is None or after not in says:
                break
            rest.append(clue := after)
            if says[clue].mines == 1:
                return rest
    return []


def _moved(shape: Shape, cell: int, offset: Cell) -> int | None:
    row, column = shape.cell(cell)
    row, column = row + offset[0], column + offset[1]
    if shape.kind == "torus":
        row, column = row % shape.height, column % shape.width
    on_board = 0 <= row < shape.height and 0 <= column < shape.width
    return shape.number((row, column)) if on_board else None
