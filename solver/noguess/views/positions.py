"""A labelled position as a record, and as text."""

from typing import Any

from noguess.model.shape import shape_of
from noguess.probability.positions import LabelledPosition
from noguess.probability.probabilities import rows_of
from noguess.views.words import named


def fields_of(labelled: LabelledPosition) -> dict[str, Any]:
    fields = {"step": labelled.step, "view": labelled.view, "depth": labelled.depth}
    fields |= {"safe_cells": sorted(labelled.safe_cells), "mine_cells": sorted(labelled.mine_cells)}
    fields["mines"] = labelled.position.mines  # None, if the labels were found without it.
    if labelled.probabilities is not None:
        fields["probabilities"] = rows_of(labelled.probabilities)
    return fields


def describe(labelled: LabelledPosition, name: str) -> str:
    """A position as in a `.mine` file, under its labels as comments."""
    board = labelled.board
    depth = f"depth {labelled.depth}" if labelled.depth else "no safe cell"
    notes = [
        f"{name}, step {labelled.step}: {depth}",
        f"safe: {named(sorted(labelled.safe_cells)) or 'none'}",
        f"mines: {named(sorted(labelled.mine_cells)) or 'none'}",
    ]
    if labelled.probabilities is not None:
        for number, row in enumerate(rows_of(labelled.probabilities)):
            chances = ("-" if chance is None else f"{chance}" for chance in row)
            notes.append(f"chances in row {number}: {' '.join(chances)}")
    # That format has no other shape, so one is named where no reader can overlook it.
    kind = "" if shape_of(board).is_grid else f" {shape_of(board).kind}"
    header = f"{board.width}x{board.height}x{board.mines}{kind}"
    return "\n".join([*(f"# {note}" for note in notes), header, *labelled.view, ""])
