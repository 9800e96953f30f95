"""A part of a step: one link of its argument, in words and as a claim that a program can check."""

from dataclasses import dataclass
from typing import Any

from noguess.model.shape import Cell


@dataclass(frozen=True)
class Part:
    """The claim that `cells` hold from `at_least` to `at_most` mines, and its reason in `text`.

    It follows from `clues`, the total if `uses_total`, and the earlier parts whose places are in
    `rests_on`. Inside a case split it holds only `supposing` that some cells are mines (True) or
    safe (False). `group` is the letter by which the text calls the cells, or None.
    """

    text: str
    clues: tuple[Cell, ...]
    uses_total: bool
    cells: frozenset[Cell]
    at_least: int
    at_most: int
    group: str | None = None
    rests_on: tuple[int, ...] = ()
    supposing: tuple[tuple[Cell, bool], ...] = ()

    def __str__(self) -> str:
        return self.text


def part_fields(part: Part) -> dict[str, Any]:
    """Its keys in a record."""
    return vars(part) | {"cells": sorted(part.cells)}
