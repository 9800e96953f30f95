"""A labelled position as a record, and as text."""

from typing import Any

from noguess.model.shape import shape_of
from noguess.notation.records import version_of
from noguess.probability.positions import LabelledPosition
from noguess.probability.probabilities import rows_of
from noguess.views.words import named


def fields_of(labelled: LabelledPosition) -> dict[str, Any]:
    fields = {"step": labelled.step, "view": labelled.view, "depth": labelled.depth}
    fields |= {"safe_cells": sorted(labelled.safe_cells), "mine_cells": sorted(labelled.mine_cells)}
    fields["mines"] = labelled.position.mines  # None, if the labels were found without it.
    if labelled.text is not None:
        fields["text"] = labelled.text
    if labelled.probabilities is not None:
        fields["probabilities"] = rows_of(labelled.probabilities)
    return fields


def describe(labelled: LabelledPosition, name: str) -> str:
    """A position, as in a `.mine` file if it can be, under its labels as comments."""
    board = labelled.board
    depth = f"depth {labelled.depth}" if labelled.depth else "no safe cell"
    notes = [
        f"{name}, step {labelled.step}: {depth}",
        f"safe: {named(sorted(labelled.safe_cells)) or 'none'}",
        f"mines: {named(sorted(labelled.mine_cells)) or 'none'}",
    ]
    notes += [f"hint: {line}" for line in (labelled.text or "").splitlines()]
    if labelled.probabilities is not None:
        for number, row in enumerate(rows_of(labelled.probabilities)):
            chances = ("-" if chance is None else f"{chance}" for chance in row)
            notes.append(f"chances in row {number}: {' '.join(chances)}")
    shape, total = shape_of(board), labelled.position.mines
    if version_of(board) > 1:  # That format has no hole, no blank cell and always a total.
        kind = "" if shape.is_grid else f" shape={shape.kind}"
        header = f"# {shape}/{'?' if total is None else total}{kind}"
    else:  # Nor has it another shape, so one is named where no reader can overlook it.
        header = f"{shape}x{total}{'' if shape.is_grid else f' {shape.kind}'}"
    return "\n".join([*(f"# {note}" for note in notes), header, *labelled.view, ""])
